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
 * Affine maps of three components, in double precision.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_AFFINE_H
#define AVFILTER_CONVERT_CUDA_COLOUR_AFFINE_H

#include "cuda/convert/interface.h"

typedef struct ConvertAffine {
    double m[3][4]; ///< the last column is added
} ConvertAffine;

ConvertAffine ff_convert_diagonal(double a, double b, double c);

static inline ConvertAffine convert_identity(void)
{
    return ff_convert_diagonal(1, 1, 1);
}

/** The map that applies `first`, then `second`. */
ConvertAffine ff_convert_chain(ConvertAffine first, ConvertAffine second);

/** The inverse of an invertible map with no offset. */
ConvertAffine ff_convert_invert(ConvertAffine map);

void ff_convert_apply(const ConvertAffine *map, double colour[3]);

/** The mask of non-zero coefficients, by convert_term_bit(). */
int ff_convert_terms(const ConvertAffine *map);

/** The mask of the components that a row reads, in a matrix with these terms. */
static inline int convert_columns_of(int terms, int row)
{
    return terms >> convert_term_bit(row, 0) & CONVERT_COLOUR_MASK;
}

ConvertMatrix ff_convert_to_float(const ConvertAffine *map);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_AFFINE_H */
