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

#include "cost.h"
#include "reduction.h"
#include "tiling.h"

#define IMPOSSIBLE     INT64_MAX
#define LONGEST_BAND   128
#define ALWAYS_FITTING 16 ///< bands this short fit any GPU, in any format

/* Cutting a filter changes the order of summing, so these stand in for the GPU where results must
 * be the same on all: the one on which the time is judged, and the least that two tiles must fit.
 */
static const ConvertLimits typical_gpu = { 96, 99 << 10, 100 << 10 };
static const ConvertLimits small_gpu   = { 40, 64 << 10, 64 << 10 };

typedef struct Judge {
    const ConvertStructurePlan *structure;
    const ConvertLimits *for_time, *for_size;
} Judge;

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

/** @return IMPOSSIBLE if its tiles are too large, or an AVERROR */
static int64_t stage_cost(const Judge *judge, ConvertGeometry geometry, enum ConvertStage stage)
{
    ConvertSpec spec = { 0 };
    size_t partials  = 0;
    ConvertRoutes routes;
    ConvertTiling tiling;

    geometry.stage = stage;
    if (geometry.moves)
        ff_convert_plan_routes(&routes, judge->structure, &geometry);
    else if (ff_convert_plan_still_routes(&routes, &spec, judge->structure, &geometry) < 0)
        return AVERROR(ENOMEM);
    if (stage != CONVERT_STAGE_GATHER && !ff_convert_can_be_tiled(&routes, judge->for_size))
        return IMPOSSIBLE;
    if (geometry.moves)
        return 0;
    for (int route = 0; route < CONVERT_ROUTES && stage == CONVERT_STAGE_GATHER; route++)
        partials += ff_convert_partials_bytes(&routes, route);
    return ff_convert_search_tilings(&tiling, &routes, judge->for_time) +
           (partials ? ff_convert_handover_cost(partials, judge->for_time) : 0);
}

static int64_t cost_of_two(const Judge *judge, const ConvertGeometry *geometry)
{
    const int64_t first  = stage_cost(judge, *geometry, CONVERT_STAGE_REDUCE);
    const int64_t second = first < 0 || first == IMPOSSIBLE || geometry->moves
                               ? 0
                               : stage_cost(judge, *geometry, CONVERT_STAGE_GATHER);

    return second < 0 ? second : first + second;
}

int ff_convert_plan_reduction(const ConvertStructurePlan *structure,
                              const ConvertGeometry *geometry, const ConvertLimits *limits)
{
    const int via_light   = structure->key.via_light;
    const Judge judge     = { structure, via_light ? limits : &typical_gpu,
                          via_light ? limits : &small_gpu };
    ConvertGeometry trial = *geometry;
    int64_t least         = IMPOSSIBLE;
    int best              = ALWAYS_FITTING;

    if (!structure->key.resizes)
        return 0;
    trial.stage        = CONVERT_STAGE_REDUCE;
    trial.longest_band = LONGEST_BAND;
    // Each round cuts the longest bands that the last one left whole.
    do {
        ConvertRoutes routes;

        ff_convert_plan_routes(&routes, structure, &trial);
        // With nothing cut, a second pass can still spare the light stage a halo in the source.
        for (int passes = 1 + has_pieces(&routes);
             passes <= 1 + (structure->key.via_rgb || has_pieces(&routes)); passes++) {
            const int64_t cost = passes == 1 ? stage_cost(&judge, trial, CONVERT_STAGE_WHOLE)
                                             : cost_of_two(&judge, &trial);

            if (cost < 0)
                return (int)cost;
            if (cost < least) {
                least = cost;
                best  = passes == 1 ? 0 : trial.longest_band;
            }
            // A crop that moves has no time for a search, and takes the first way that fits.
            if (geometry->moves && least < IMPOSSIBLE)
                return best;
        }
        trial.longest_band = longest_uncut(&routes) - 1;
    } while (trial.longest_band >= ALWAYS_FITTING);
    return best;
}
