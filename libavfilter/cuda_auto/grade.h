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
 * A grade: the tables of a lut3d or lut1d filter, as that has read them.
 */

#ifndef AVFILTER_CUDA_AUTO_GRADE_H
#define AVFILTER_CUDA_AUTO_GRADE_H

#include "libavfilter/convert_cuda/request/lut.h"

struct rgbvec;

/** Its pointers are the filter's. */
typedef struct CUDAGrade {
    const float *curves[3];
    const struct rgbvec *cube; ///< with blue varying fastest
    int curve_size, cube_size; ///< both 0 for no grade
    int clips;                 ///< as in ConvertLutShape
    ConvertDomain curve_domain, cube_domain;
} CUDAGrade;

static inline int cuda_is_grade(const CUDAGrade *grade)
{
    return grade->curve_size || grade->cube_size;
}

/** @return a LUT to be freed with av_free(), or NULL if out of memory */
ConvertLut *ff_cuda_make_lut(const CUDAGrade *grade);

/** Whether its domain lies within 0..1. */
int ff_cuda_clips_input(const CUDAGrade *grade);

#endif /* AVFILTER_CUDA_AUTO_GRADE_H */
