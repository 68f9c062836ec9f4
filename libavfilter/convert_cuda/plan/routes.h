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
 * Plans the routes of a tile: how each component gets to each grid, and with which bands.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H
#define AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H

#include "libavfilter/convert_cuda/resample/bands.h"

#include "parts.h"

typedef struct ConvertRoutes {
    const ConvertStructurePlan *structure;
    const ConvertGeometry *geometry;
    int mixes_first;           ///< see ConvertSpec
    int by_plane;              ///< see ConvertTileSpec
    int kinds[CONVERT_ROUTES]; ///< enum ConvertRouteKind
    /** Those of a path that no route resamples or gathers by have a span of 0. */
    ConvertBands bands[CONVERT_PATHS][CONVERT_DIRECTIONS];
    int halo_before[CONVERT_DIRECTIONS], halo_after[CONVERT_DIRECTIONS]; ///< in pixels
} ConvertRoutes;

/** Chroma that is subsampled after the light stage needs converted pixels around the tile. */
static inline int convert_has_halo(const ConvertStructure *structure)
{
    return structure->via_rgb && convert_is_subsampled(&structure->out.format);
}

/**
 * Plans the routes by arithmetic alone, with weights that the kernel computes. This is fast enough
 * for every frame. It keeps the two pointers.
 */
void ff_convert_plan_routes(ConvertRoutes *routes, const ConvertStructurePlan *structure,
                            const ConvertGeometry *geometry);

/**
 * The same for a geometry that stays, with fixed weights or tables.
 * @param spec  takes the fixed weights
 */
int ff_convert_plan_still_routes(ConvertRoutes *routes, ConvertSpec *spec,
                                 const ConvertStructurePlan *structure,
                                 const ConvertGeometry *geometry);

/** The most taps that floats can add up one after another, within the output's accuracy. */
int ff_convert_longest_sum(const ConvertFormat *out);

/** The partial sums that a route of either pass of a reduction has. */
size_t ff_convert_partials_bytes(const ConvertRoutes *routes, int route);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_ROUTES_H */
