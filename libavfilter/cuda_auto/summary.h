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
 * The line that tells the user which filters run on the GPU, and where frames leave it.
 */

#ifndef AVFILTER_CUDA_AUTO_SUMMARY_H
#define AVFILTER_CUDA_AUTO_SUMMARY_H

#include "filter_set.h"

/** @param deferred  the filters that are given deferred frames */
int ff_cuda_summarise(AVFilterGraph *graph, const CUDAFilterSet *deferred);

#endif /* AVFILTER_CUDA_AUTO_SUMMARY_H */
