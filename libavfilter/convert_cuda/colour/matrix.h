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
 * Y'CbCr matrices and the picture controls, as maps of the components that codes.h defines.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H
#define AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H

#include "libavfilter/convert_cuda/request/request.h"

#include "affine.h"

/** Whether the side's components are luma and two differences, under any matrix. */
static inline int convert_is_ycbcr(const ConvertSide *side)
{
    return side->tags.matrix != AVCOL_SPC_RGB;
}

static inline int convert_matrix_needs_light(int matrix)
{
    return matrix == AVCOL_SPC_BT2020_CL || matrix == AVCOL_SPC_ICTCP;
}

int ff_convert_knows_matrix(int matrix);
int ff_convert_same_matrix(int a, int b);

/** The matrix that goes with these primaries, or AVCOL_SPC_UNSPECIFIED. */
int ff_convert_matrix_for_primaries(int primaries);

/**
 * From R'G'B' (L'M'S' for ICtCp) to the side's components. It is the identity for constant
 * luminance, which no matrix can express.
 */
ConvertAffine ff_convert_from_rgb(const ConvertSide *side);
ConvertAffine ff_convert_to_rgb(const ConvertSide *side);

/** The picture controls, as a map of the side's components. */
ConvertAffine ff_convert_adjust(const ConvertSide *side, const ConvertControls *controls);

/** From input to output components, where they do not go through light. */
ConvertAffine ff_convert_between(const ConvertSide *in, const ConvertSide *out,
                                 const ConvertControls *controls);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_MATRIX_H */
