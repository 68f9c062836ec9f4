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
 * Plans a tile's routes: how each component gets to each grid, and with which bands.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H
#define AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H

#include "libavfilter/convert_cuda/resample/bands.h"

#include "parts.h"

/* Tables reach this far beyond the output, so they serve tiles of any size up to it. */
#define CONVERT_MAX_TILE_WIDTH  128
#define CONVERT_MAX_TILE_HEIGHT 32

#define CONVERT_ROUTES (CONVERT_GRIDS * 4)

typedef struct ConvertRoutes {
    ConvertBandTable tables[CONVERT_ROUTES * CONVERT_DIRECTIONS];
    int nb_tables;
    int fixed_weights; ///< how many of the spec's are taken
    /** Each route's entries in `tables`, or NULL if it does not resample. */
    const ConvertBandTable *bands[CONVERT_GRIDS][4][CONVERT_DIRECTIONS];
    int halo_before[CONVERT_DIRECTIONS], halo_after[CONVERT_DIRECTIONS]; ///< in pixels
} ConvertRoutes;

/** Chroma that is subsampled after the light stage needs converted pixels around the tile. */
static inline int convert_has_halo(const ConvertStructure *structure)
{
    return structure->via_light && convert_is_subsampled(&structure->out.format);
}

/**
 * Makes the plan's tables, and sets the kind and the bands of each route in its spec and arguments.
 * @param may_fix  bands may be fixed ones, where the ratio allows
 */
int ff_convert_plan_routes(ConvertRoutes *routes, ConvertGeometryPlan *plan,
                           const ConvertStructurePlan *structure, int may_fix);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H */
