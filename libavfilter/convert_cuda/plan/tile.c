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

#include <string.h>

#include "libavutil/mem.h"

#include "cost.h"
#include "tile.h"
#include "tiling.h"

#define MOVING_REGISTERS 80 ///< three blocks of the threads that such tiles have

static int tiles_along(const ConvertLaunchShape *launch, enum ConvertDirection direction)
{
    return direction == CONVERT_DOWN ? launch->blocks_down : launch->blocks_across;
}

/** Copies a path's weights to where each tile has them. Bands beyond the picture stay 0. */
static int deal_weights(uint8_t *to, size_t tile_bytes, int tiles, const ConvertBands *bands,
                        const ConvertBandShape *axis)
{
    const size_t band_bytes = (size_t)bands->span * CONVERT_VECTOR_BYTES;
    uint8_t *weights        = (uint8_t *)ff_convert_tabulate_bands(bands);

    if (!weights)
        return AVERROR(ENOMEM);
    for (int tile = 0; tile < tiles; tile++)
        for (int i = 0; i < FFMIN(axis->count, bands->count - tile * axis->step); i++)
            memcpy(to + tile * tile_bytes + (size_t)i * convert_weights_pitch(bands->span),
                   weights + (tile * axis->step + i) * band_bytes, band_bytes);
    av_free(weights);
    return 0;
}

/** Each column, or each row, of tiles has a run of the table, laid out as in shared memory. */
static int make_table(ConvertGeometryPlan *plan, const ConvertRoutes *routes,
                      const ConvertTileShape *shape, enum ConvertDirection direction)
{
    const size_t tile_bytes = (size_t)shape->table_vectors[direction] * CONVERT_VECTOR_BYTES;
    const int tiles         = tiles_along(&plan->shape, direction);
    int at = tile_bytes ? ff_convert_grow_tables(&plan->tables, tiles * tile_bytes) : 0, ret = at;

    plan->args.tile.tables[direction] = at;
    for (int path = 0; path < CONVERT_PATHS && ret >= 0; path++) {
        const ConvertBands *bands    = &routes->bands[path][direction];
        const ConvertBandShape *axis = &shape->path[path].axis[direction];

        if (bands->spec.weights != CONVERT_WEIGHTS_TABLE)
            continue;
        ret = deal_weights(plan->tables.data + at, tile_bytes, tiles, bands, axis);
        at += axis->count * convert_weights_pitch(bands->span);
    }
    return FFMIN(ret, 0);
}

static void describe_bands(ConvertGeometryPlan *plan, const ConvertRoutes *routes,
                           const ConvertTileShape *shape)
{
    for (int i = 0; i < CONVERT_PATHS * CONVERT_DIRECTIONS; i++) {
        const int path = i / CONVERT_DIRECTIONS, d = i % CONVERT_DIRECTIONS;
        const ConvertBands *bands = &routes->bands[path][d];
        ConvertBandSpec *spec     = &plan->spec.tile.bands[path][d];

        *spec                           = bands->spec;
        plan->args.tile.places[path][d] = bands->place;
        if (spec->weights == CONVERT_WEIGHTS_FIXED && d == CONVERT_ACROSS)
            spec->lead = convert_has_same_lead(bands, &shape->path[path].axis[d])
                             ? bands->place.first & (CONVERT_GROUP - 1)
                             : -1;
        if (spec->weights == CONVERT_WEIGHTS_COMPUTED)
            plan->args.tile.filters[path][d] =
                convert_describe_filter(&bands->axis, bands->first_output);
    }
}

/** Both passes of a reduction find the same places. Addresses are offsets until they are bound. */
static void place_partials(ConvertGeometryPlan *plan, const ConvertRoutes *routes,
                           const ConvertTileShape *shape)
{
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        const int path = convert_route_path(route), kind = routes->kinds[route];
        const ConvertBands *bands = routes->bands[path];
        ConvertPartials *partials = &plan->args.tile.partials[path];

        if (kind != CONVERT_ROUTE_RESAMPLE && kind != CONVERT_ROUTE_GATHER)
            continue;
        for (int d = 0; d < CONVERT_DIRECTIONS; d++) {
            partials->bands[d]        = bands[d].count;
            partials->first_output[d] = bands[d].first_output;
            partials->outputs[d] =
                convert_last_sample(&bands[d].axis.out) + 1 - bands[d].first_output;
        }
        plan->args.tile.partials_at[route] = plan->partials_bytes;
        plan->partials_bytes += ff_convert_partials_bytes(routes, route);
        if (kind == CONVERT_ROUTE_GATHER)
            plan->spec.tile.compensates |=
                plan->key.moves ||
                AV_CEIL_RSHIFT(convert_piece_count(&bands[CONVERT_ACROSS].pieces),
                               shape->path[path].log2_lanes) *
                        convert_piece_count(&bands[CONVERT_DOWN].pieces) >
                    CONVERT_SHORT_GATHER;
    }
}

/** The full grid then holds component 0, and the chroma grid the next two. */
static void mix_first(ConvertGeometryPlan *plan)
{
    ConvertSpec *spec = &plan->spec;

    spec->mixes_first = 1;
    spec->used[CONVERT_GRID_FULL] &= CONVERT_ALPHA_MASK;
    spec->used[CONVERT_GRID_FULL] |= 1 << 0;
    if (spec->used[CONVERT_GRID_CHROMA])
        spec->used[CONVERT_GRID_CHROMA] =
            (spec->used[CONVERT_GRID_CHROMA] & CONVERT_ALPHA_MASK) | CONVERT_CHROMA_MASK;
    plan->log2_subnormal_gain = CONVERT_SUBNORMAL_SCALE;
}

static void complete_spec(ConvertGeometryPlan *plan, const ConvertRoutes *routes)
{
    const ConvertStructure *structure = &routes->structure->key;
    const enum ConvertStage stage     = plan->key.stage;
    ConvertTileSpec *spec             = &plan->spec.tile;

    plan->kernel    = stage == CONVERT_STAGE_REDUCE ? CONVERT_KERNEL_REDUCE
                      : structure->via_rgb          ? CONVERT_KERNEL_TILE_LIGHT
                                                    : CONVERT_KERNEL_TILE;
    plan->spec.rows = ff_convert_tile_brick_rows(routes);
    memcpy(spec->route, routes->kinds, sizeof(spec->route));
    spec->copy_rows = CONVERT_GROUP;
    spec->moves     = plan->key.moves;
    spec->by_plane  = routes->by_plane;
    if (routes->mixes_first)
        mix_first(plan);
}

/** Blocks come in the order of the source's rows, unless some are only padding. */
static void plan_prefetch(ConvertGeometryPlan *plan, const ConvertStructure *structure,
                          const ConvertLimits *limits)
{
    plan->first_blocks = ff_convert_resident_blocks(&plan->shape, limits) * limits->multiprocessors;
    if (plan->key.stage == CONVERT_STAGE_WHOLE && !plan->key.moves &&
        convert_fills_frame(&plan->key.turned) &&
        plan->shape.blocks_across * plan->shape.blocks_down > plan->first_blocks)
        plan->spec.tile.prefetched_planes =
            FFMIN(structure->in.format.nb_planes, CONVERT_PREFETCH_PLANES);
}

int ff_convert_plan_tiles(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                          const ConvertLimits *limits)
{
    const ConvertGeometry *key = &plan->key;
    ConvertTileArgs *args      = &plan->args.tile;
    ConvertTiling tiling;
    ConvertRoutes routes;
    int ret;

    if (key->moves) {
        ff_convert_plan_routes(&routes, structure, key);
        ff_convert_guess_tiling(&tiling, &routes, limits);
        args->shape = tiling.shape;
    } else {
        if ((ret = ff_convert_plan_still_routes(&routes, &plan->spec, structure, key)) < 0)
            return ret;
        ff_convert_search_tilings(&tiling, &routes, limits);
        plan->spec.tile.shape = tiling.shape;
    }
    if (tiling.launch.shared_bytes > limits->shared_bytes)
        return AVERROR_BUG;

    plan->shape = tiling.launch;
    plan->spec.registers =
        key->moves ? MOVING_REGISTERS : ff_convert_tile_registers(&tiling.launch, limits);
    args->copy_from[CONVERT_ACROSS] = key->in.area.left - key->out.area.left;
    args->copy_from[CONVERT_DOWN]   = key->in.area.top - key->out.area.top;
    complete_spec(plan, &routes);
    plan_prefetch(plan, &structure->key, limits);
    describe_bands(plan, &routes, &tiling.shape);
    if (key->stage != CONVERT_STAGE_WHOLE)
        place_partials(plan, &routes, &tiling.shape);
    ret = make_table(plan, &routes, &tiling.shape, CONVERT_ACROSS);
    return ret < 0 ? ret : make_table(plan, &routes, &tiling.shape, CONVERT_DOWN);
}
