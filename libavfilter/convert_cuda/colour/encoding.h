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
 * The two encodings that are more than a matrix of R'G'B': constant luminance and ICtCp.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_ENCODING_H
#define AVFILTER_CONVERT_CUDA_COLOUR_ENCODING_H

#include "libavfilter/convert_cuda/request/request.h"

#include "affine.h"

/** The constants of BT.2020's constant luminance. */
typedef struct ConvertConstantLuminance {
    double luma[3];     ///< Kr, Kg, Kb
    double reach[2][2]; ///< twice the range of B' - Y' and R' - Y', downward and upward
} ConvertConstantLuminance;

ConvertConstantLuminance ff_convert_constant_luminance(void);

/** From linear RGB to the channels that the side's transfer is applied to: LMS for ICtCp. */
ConvertAffine ff_convert_channels_from_rgb(const ConvertSide *side);

/** Turns one R'G'B' colour into the side's components, under any matrix. */
void ff_convert_encode_colour(const ConvertSide *side, double colour[3]);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_ENCODING_H */
