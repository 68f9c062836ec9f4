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
 * Chooses the size of tiles, and the threads of each.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_TILING_H
#define AVFILTER_CONVERT_CUDA_PLAN_TILING_H

#include "layout.h"

/** The rows of a tile kernel's bricks. */
int ff_convert_tile_brick_rows(const ConvertRoutes *routes);

/** Whether two of the smallest tiles that these routes can have fit a multiprocessor. */
int ff_convert_can_be_tiled(const ConvertRoutes *routes, const ConvertLimits *limits);

/**
 * Tries many tilings, of which at least two blocks fit a multiprocessor if any do.
 * It clears routes->by_plane if that is faster.
 * @return the cost of the best
 */
int64_t ff_convert_search_tilings(ConvertTiling *best, ConvertRoutes *routes,
                                  const ConvertLimits *limits);

/** Finds a fair one by rule, which is fast enough for every frame. */
void ff_convert_guess_tiling(ConvertTiling *tiling, const ConvertRoutes *routes,
                             const ConvertLimits *limits);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_TILING_H */
