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
 * A model of the time that a tile or reduce kernel takes. It has only to rank tilings and passes.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_COST_H
#define AVFILTER_CONVERT_CUDA_PLAN_COST_H

#include "layout.h"

/** How many blocks of the launch a multiprocessor holds at once. */
int ff_convert_resident_blocks(const ConvertLaunchShape *launch, const ConvertLimits *limits);

/** In cycles of the GPU's clock. It is made of whole numbers, so every host chooses alike. */
int64_t ff_convert_tiling_cost(const ConvertTiling *tiling, const ConvertRoutes *routes,
                               const ConvertLimits *limits);

/** What it costs besides to launch a second pass, which reads this much that the first has written.
 */
int64_t ff_convert_handover_cost(size_t bytes, const ConvertLimits *limits);

/** The registers that a thread can have without crowding out a block. At least two blocks fit. */
int ff_convert_tile_registers(const ConvertLaunchShape *launch, const ConvertLimits *limits);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_COST_H */
