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

#include "reduction.h"
#include "tiling.h"

#define LONGEST_BAND       128
#define ALWAYS_FITTING     16         ///< bands this short fit any GPU, in any format
#define LARGEST_LEAST_TILE (31 << 10) ///< so that two fit where a multiprocessor has 64 KiB
#define LAUNCH_CYCLES      2000

static const ConvertLimits typical_gpu = { 96, 99 << 10, 100 << 10 };

static int has_pieces(const ConvertRoutes *routes)
{
    for (int path = 0; path < CONVERT_PATHS; path++)
        for (int d = 0; d < CONVERT_DIRECTIONS; d++)
            if (routes->bands[path][d].pieces.reach)
                return 1;
    return 0;
}

/** The longest whole band that could be cut, or 0. */
static int longest_uncut(const ConvertRoutes *routes)
{
    int longest = 0;

    for (int i = 0; i < CONVERT_PATHS * CONVERT_DIRECTIONS; i++) {
        const ConvertBands *bands = &routes->bands[i / CONVERT_DIRECTIONS][i % CONVERT_DIRECTIONS];

        if (bands->span && !bands->pieces.reach && ff_convert_axis_ratio(&bands->axis) >= 2)
            longest = FFMAX(longest, ff_convert_whole_span(&bands->axis));
    }
    return longest;
}

/** @return INT64_MAX if its tiles are too large */
static int64_t stage_cost(const ConvertStructurePlan *structure, ConvertGeometry geometry,
                          enum ConvertStage stage)
{
    ConvertSpec spec = { 0 };
    ConvertRoutes routes;
    ConvertTiling tiling;

    geometry.stage = stage;
    // A crop that moves has no time for a search, and takes the first way that fits.
    if (geometry.moves)
        ff_convert_plan_routes(&routes, structure, &geometry);
    else if (ff_convert_plan_still_routes(&routes, &spec, structure, &geometry) < 0)
        return AVERROR(ENOMEM);
    if (stage != CONVERT_STAGE_GATHER && ff_convert_least_tile_bytes(&routes) > LARGEST_LEAST_TILE)
        return INT64_MAX;
    return geometry.moves ? 0 : ff_convert_search_tilings(&tiling, &routes, &typical_gpu);
}

int ff_convert_plan_reduction(const ConvertStructurePlan *structure, const ConvertGeometry *geometry)
{
    ConvertGeometry trial = *geometry;
    int64_t least         = INT64_MAX;
    int best              = ALWAYS_FITTING;

    if (!structure->key.resizes)
        return 0;
    trial.stage        = CONVERT_STAGE_REDUCE;
    trial.longest_band = LONGEST_BAND;
    // Each round cuts the longest bands that the last one left whole.
    for (;;) {
        ConvertRoutes routes;
        int64_t cost, gathering = 0;
        int is_cut;

        ff_convert_plan_routes(&routes, structure, &trial);
        is_cut = has_pieces(&routes);
        cost   = stage_cost(structure, trial, is_cut ? CONVERT_STAGE_REDUCE : CONVERT_STAGE_WHOLE);
        if (is_cut && !geometry->moves && cost >= 0 && cost < INT64_MAX)
            gathering = stage_cost(structure, trial, CONVERT_STAGE_GATHER);
        if (cost < 0 || gathering < 0)
            return AVERROR(ENOMEM);
        if (cost < INT64_MAX && (cost += gathering + (int64_t)is_cut * LAUNCH_CYCLES) < least) {
            least = cost;
            best  = is_cut ? trial.longest_band : 0;
        }
        trial.longest_band = longest_uncut(&routes) - 1;
        if ((geometry->moves && least < INT64_MAX) || trial.longest_band < ALWAYS_FITTING)
            return best;
    }
}
