/*
 * This file is part of FFmpeg.
 *
 * FFmpeg is free software; you can redistribute it and/or
 * modify it under the terms of the GNU Lesser General Public
 * License as published by the Free Software Foundation; either
 * version 2.1 of the License, or (at your option) any later version.
 *
 * FFmpeg is distributed in the hope that it will be useful,
 * but WITHOUT ANY WARRANTY; without even the implied warranty of
 * MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the GNU
 * Lesser General Public License for more details.
 *
 * You should have received a copy of the GNU Lesser General Public
 * License along with FFmpeg; if not, write to the Free Software
 * Foundation, Inc., 51 Franklin Street, Fifth Floor, Boston, MA 02110-1301 USA
 */

/**
 * @file
 * Between stored codes and components, which have 0 for black or neutral and span 1.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_CODES_H
#define AVFILTER_CONVERT_CUDA_COLOUR_CODES_H

#include "libavfilter/convert_cuda/request/request.h"

#include "affine.h"

/** The code that loading subtracts from a component. */
double ff_convert_bias(const ConvertSide *side, int component);

/** 2^depth - 1, or 1 for floats. */
double ff_convert_largest_code(const ConvertFormat *format, int component);

/** From codes less their bias to components. */
ConvertAffine ff_convert_from_codes(const ConvertSide *side);

/** From the samples that a kernel has loaded, and perhaps demosaiced, to components. */
static inline ConvertAffine convert_from_loaded(const ConvertStructure *structure)
{
    return structure->demosaic ? convert_identity() : ff_convert_from_codes(&structure->in);
}

/** From components to shares of the largest code. */
ConvertAffine ff_convert_to_codes(const ConvertSide *side);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_CODES_H */
