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
 * Splits off the steps of a request that need a pass of their own. reduction.h may split the last.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PASSES_H
#define AVFILTER_CONVERT_CUDA_PLAN_PASSES_H

#include "libavfilter/convert_cuda/request/request.h"

/** One may demosaic or premultiply, two measure, and two reduce. */
#define CONVERT_MAX_PASSES 5

/**
 * Makes a request for each pass. One kernel can serve any of them, and each but the last has
 * scratch as its output. The output's extent and subsampling are those before the turn.
 * @return their number
 */
int ff_convert_split_request(ConvertRequest steps[CONVERT_MAX_PASSES],
                             const ConvertRequest *request);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PASSES_H */
