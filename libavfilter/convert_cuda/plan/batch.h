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
 * Plans batches, as far as the host can: the kernel plans each item by itself.
 *
 * A batch borrows the pass of a crop that moves, which has the routes, the colour and the output.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_BATCH_H
#define AVFILTER_CONVERT_CUDA_PLAN_BATCH_H

#include "plan.h"

/** Makes a request for one source serve all boxes of all sources that differ only in size. */
void ff_convert_generalise_request(ConvertRequest *request, const ConvertExtent *slot);

/** Turns the spec of a batch's pass into that of the batch kernel. */
void ff_convert_make_batch_spec(ConvertSpec *spec, const ConvertPass *pass,
                                const ConvertFitting *fitting);

/**
 * Sets all of the rules but their fitting, and shapes a launch for so many items.
 * @param largest_box  in pixels, or 0 if it is unknown
 */
ConvertLaunchShape ff_convert_plan_batch(ConvertBatchRules *rules, const ConvertPass *pass,
                                         int items, int largest_box, const ConvertLimits *limits);

/**
 * Plans a pass, less its values, for whole sources of one size. Their weights and tiles are then
 * compiled in, which makes it about twice as fast.
 * @param pass   zeroed. Its geometry's tables must be freed, even after an error.
 * @param items  how many a launch is expected to have
 * @return 1, or 0 if the reduction is too large for that, or an AVERROR
 */
int ff_convert_plan_still_batch(ConvertPass *pass, const ConvertRequest *request, int items,
                                const ConvertLimits *limits);

/** The arguments and the launch of such a pass. @param args  as they were bound */
ConvertLaunchShape ff_convert_describe_still(ConvertBatchStill *still, const ConvertPass *pass,
                                             const ConvertTileArgs *args, int items);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_BATCH_H */
