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
 * A LUT in host memory.
 */

#ifndef AVFILTER_CONVERT_CUDA_REQUEST_LUT_H
#define AVFILTER_CONVERT_CUDA_REQUEST_LUT_H

#include "cuda/convert/interface.h"

#define CONVERT_MAX_CURVE_SIZE 65536
#define CONVERT_MAX_CUBE_SIZE  256

/** The distance between two values that a packed point can have. */
#define CONVERT_PACKED_STEP ((1 << CONVERT_LOG2_PACKED_SPAN) / 65536.0)

typedef struct ConvertLut {
    ConvertLutShape shape;
    ConvertLutValues values;
    float rows[][3]; ///< of the curves, and then of the cube, with red varying fastest
} ConvertLut;

/**
 * The caller sets its domains and rows, completes it, and in the end frees it with av_free().
 * @return NULL if out of memory
 */
ConvertLut *ff_convert_alloc_lut(int curve_size, int cube_size);
void ff_convert_complete_lut(ConvertLut *lut);

static inline int convert_lut_rows(const ConvertLutShape *shape)
{
    return shape->curve_size + shape->cube_size * shape->cube_size * shape->cube_size;
}

#endif /* AVFILTER_CONVERT_CUDA_REQUEST_LUT_H */
