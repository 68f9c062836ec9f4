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
 * Resampling weights along one axis.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_TAPS_H
#define AVFILTER_CONVERT_CUDA_PLAN_TAPS_H

#include "libavfilter/convert_cuda/request/request.h"

/** A plane's samples along the axis. */
typedef struct ConvertSampling {
    int start, size; ///< of the picture, in luma pixels
    int log2_step;
    int siting; ///< 0 at the first pixel of its cell, 1 in the middle, 2 at the last
} ConvertSampling;

typedef struct ConvertAxis {
    ConvertSampling in, out;
    int interp, antialias, interlaced;
} ConvertAxis;

/** The axis along which an input component goes to an output grid. */
ConvertAxis ff_convert_axis(const ConvertRequest *request, int component, enum ConvertGrid grid,
                            int vertical);

/** The axis from the output's own full grid to its chroma grid. */
ConvertAxis ff_convert_subsampling_axis(const ConvertRequest *request, int vertical);

/** Whether each output sample is an input sample, one for one. */
int ff_convert_axis_is_copy(const ConvertAxis *axis);

/** The most weights that ff_convert_taps() writes. */
int ff_convert_max_taps(const ConvertAxis *axis);

/**
 * The weights of consecutive input samples, from *first, for one output sample. Indices count from
 * the planes' own corners. The first and last weight are not 0.
 *
 * @param fold  give the weight of samples outside the picture to those at its edge
 * @return the number of weights
 */
int ff_convert_taps(double *weights, int *first, const ConvertAxis *axis, int index, int fold);

static inline int convert_first_sample(const ConvertSampling *sampling)
{
    return sampling->start >> sampling->log2_step;
}

static inline int convert_last_sample(const ConvertSampling *sampling)
{
    return (sampling->start + sampling->size - 1) >> sampling->log2_step;
}

#endif /* AVFILTER_CONVERT_CUDA_PLAN_TAPS_H */
