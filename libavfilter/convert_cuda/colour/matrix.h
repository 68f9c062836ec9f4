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
 * The linear part of colour: codes, Y'CbCr matrices and picture controls.
 *
 * Between codes and matrices, a side's components have 0 for black or neutral and span 1.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H
#define AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H

#include "affine.h"
#include "libavfilter/convert_cuda/request/request.h"

static inline int convert_matrix_needs_light(int matrix)
{
    return matrix == AVCOL_SPC_BT2020_CL || matrix == AVCOL_SPC_ICTCP;
}

int ff_convert_knows_matrix(int matrix);
int ff_convert_same_matrix(int a, int b);

/** The code that loading subtracts from a component. */
double ff_convert_bias(const ConvertSide *side, int component);

/** 1 for floats. */
double ff_convert_largest_code(const ConvertFormat *format, int component);

/** From loaded samples to components. */
ConvertAffine ff_convert_from_codes(const ConvertSide *side);

/** From components to shares of the largest code. */
ConvertAffine ff_convert_to_codes(const ConvertSide *side);

/**
 * From R'G'B' (L'M'S' for ICtCp) to the side's components. It is the identity for constant
 * luminance, which no matrix can express.
 */
ConvertAffine ff_convert_from_rgb(const ConvertSide *side);
ConvertAffine ff_convert_to_rgb(const ConvertSide *side);

/** The picture controls, as a map of the side's components. */
ConvertAffine ff_convert_adjust(const ConvertSide *side, const ConvertControls *controls);

/** From input to output components, for a request that does not convert light. */
ConvertAffine ff_convert_between(const ConvertRequest *request, const ConvertControls *controls);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H */
