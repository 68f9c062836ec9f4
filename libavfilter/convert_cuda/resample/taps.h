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
 * The taps of a filter: the weights of the input samples that make one output sample.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESAMPLE_TAPS_H
#define AVFILTER_CONVERT_CUDA_RESAMPLE_TAPS_H

#include "axis.h"

/** The factor by which the filter is stretched, or the width of a box, in input samples. */
double ff_convert_filter_width(const ConvertAxis *axis);

/** How far from its centre the filter can have weight, in input samples of one field. */
double ff_convert_reach(const ConvertAxis *axis);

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

#endif /* AVFILTER_CONVERT_CUDA_RESAMPLE_TAPS_H */
