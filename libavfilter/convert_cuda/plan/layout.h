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
 * Lays out a tile of a given size: its counts of bands, its shared memory and its threads.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_LAYOUT_H
#define AVFILTER_CONVERT_CUDA_PLAN_LAYOUT_H

#include "routes.h"

/** So many partial sums are added up by one thread, with no compensation for rounding. */
#define CONVERT_SHORT_GATHER 36

typedef struct ConvertTiling {
    ConvertTileShape shape;
    ConvertLaunchShape launch;
} ConvertTiling;

/** Whether the first band of every tile starts at the same column of a group. */
static inline int convert_has_same_lead(const ConvertBands *bands, const ConvertBandShape *axis)
{
    return bands->spec.weights == CONVERT_WEIGHTS_FIXED &&
           bands->spec.step * axis->step % CONVERT_GROUP == 0;
}

/** A tile's sides are multiples of this, so that each grid has whole bands. */
int ff_convert_tile_unit(const ConvertRoutes *routes, enum ConvertDirection direction);

/** What tiles must cover along a side: the outputs, or in the reduce kernel the partial sums. */
int ff_convert_tiled_length(const ConvertRoutes *routes, enum ConvertDirection direction);

/**
 * Does all but share out the threads.
 * @param rows  of a brick
 * @return whether a kernel can run so, given enough shared memory
 */
int ff_convert_lay_out_tile(ConvertTiling *tiling, const ConvertRoutes *routes,
                            const int size[CONVERT_DIRECTIONS], int rows);

void ff_convert_share_threads(ConvertTiling *tiling, const ConvertRoutes *routes, int threads);

/** The items of a route's step down, which for one that copies or gathers is its only step. */
int ff_convert_items_down(const ConvertTileShape *shape, const ConvertRoutes *routes, int route);
int ff_convert_items_across(const ConvertTileShape *shape, const ConvertRoutes *routes, int route);
int ff_convert_items_to_finish(const ConvertTileShape *shape, const ConvertRoutes *routes);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_LAYOUT_H */
