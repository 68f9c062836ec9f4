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
 * What the plans of the direct and strip kernels share: fitting filters into a brick's window.
 * See cuda/convert/interface/window.h.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_WINDOW_H
#define AVFILTER_CONVERT_CUDA_PLAN_WINDOW_H

#include "libavfilter/convert_cuda/resample/axis.h"

#include "parts.h"

/** Whether each pixel stays in its row and column, counted from the crop's corner. */
int ff_convert_suits_windows(const ConvertStructure *structure, const ConvertGeometry *geometry);

/**
 * Sets spec.rows, spec.interlaced and spec.window, for bricks of this many rows.
 * @param lag  see ConvertWindowSpec
 * @return whether all filters fit the window
 */
int ff_convert_fit_window(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                          int rows, int lag);

/* These two set the weights for one axis. They return the mask of the window's columns or rows that
 * are read, or 0 if the filter does not fit. */
int ff_convert_fit_columns(ConvertWindowWeights *weights, const ConvertAxis *axis);
int ff_convert_fit_rows(ConvertWindowWeights *weights, const ConvertAxis *axis, int rows, int lag);

/** Whether a near window has these columns and rows, around a brick of brick_rows. */
int ff_convert_is_near(int columns, int rows, int brick_rows);

/** The same for all that the components read. */
int ff_convert_window_is_near(const ConvertWindowSpec *window, int brick_rows);

/** Sets spec.coalescing, and the shared memory that it takes for the launch's threads. */
void ff_convert_plan_coalescing(ConvertGeometryPlan *plan, const ConvertStructure *structure);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_WINDOW_H */
