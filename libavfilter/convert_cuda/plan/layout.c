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

#include "layout.h"

#define ALL_BANKS 128 ///< bytes of shared memory, after which its banks repeat

static ConvertDivisor divisor(int value)
{
    return value ? convert_divisor(value) : (ConvertDivisor){ 0 };
}

/** Whether convert_divide() is exact for every item. Its error grows, so the last one tells. */
static int divides_exactly(const ConvertDivisor *across, int rows)
{
    return !across->value || convert_divide(across->value * rows - 1, across) == rows - 1;
}

static int is_reducing(const ConvertRoutes *routes)
{
    return routes->geometry->stage == CONVERT_STAGE_REDUCE;
}

static int log2_chroma(const ConvertRoutes *routes, enum ConvertDirection direction)
{
    const ConvertLayout *out = &routes->structure->spec.out;

    return direction == CONVERT_DOWN ? out->log2_chroma_h : out->log2_chroma_w;
}

int ff_convert_tile_unit(const ConvertRoutes *routes, enum ConvertDirection direction)
{
    return CONVERT_GROUP << (is_reducing(routes) ? 0 : log2_chroma(routes, direction));
}

int ff_convert_tiled_length(const ConvertRoutes *routes, enum ConvertDirection direction)
{
    int most = 0;

    if (!is_reducing(routes))
        return direction == CONVERT_DOWN ? routes->geometry->out.height
                                         : routes->geometry->out.width;
    for (int path = 0; path < CONVERT_PATHS; path++)
        most = FFMAX(most, routes->bands[path][direction].count);
    return CONVERT_GROUP * most;
}

/** Sets each path's bands in a tile. @return the number of tiles along that side */
static int count_bands(ConvertTileShape *shape, const ConvertRoutes *routes, int size,
                       enum ConvertDirection direction)
{
    const int tiles = convert_divide_up(ff_convert_tiled_length(routes, direction), size);
    const int halo  = routes->halo_before[direction] + routes->halo_after[direction];

    for (int path = 0; path < CONVERT_PATHS; path++) {
        const ConvertBands *bands = &routes->bands[path][direction];
        ConvertBandShape *axis    = &shape->path[path].axis[direction];

        if (is_reducing(routes)) {
            axis->count = axis->step = convert_divide_up(bands->count, tiles);
        } else if (path / 2 == CONVERT_GRID_FULL) {
            axis->count = convert_divide_up(size + halo, CONVERT_GROUP);
            axis->step  = size / CONVERT_GROUP;
        } else {
            axis->count = axis->step = size / ff_convert_tile_unit(routes, direction);
        }
        axis->span   = bands->span;
        axis->pieces = bands->pieces;
    }
    shape->halo[direction] = routes->halo_before[direction];
    return tiles;
}

/** The most groups of source columns that the bands of any one tile read. */
static int source_groups(const ConvertBands *bands, const ConvertBandShape *axis)
{
    const int runs = AV_CEIL_RSHIFT(axis->count - 1, bands->pieces.log2_bands);
    const int lead =
        convert_has_same_lead(bands, axis) ? bands->place.first & 3 : CONVERT_GROUP - 1;

    return convert_source_groups(&bands->place, runs, bands->span, lead);
}

/** Pads a column buffer's rows so that, to the banks, each row of a patch continues the one above.
 */
static int pitch_for_patches(int pitch, const ConvertBands *across)
{
    const int patch_columns = CONVERT_PATCH_SHORT * CONVERT_GROUP;
    const double columns    = patch_columns * ff_convert_axis_ratio(&across->axis);

    return pitch + ((convert_column_offset((int)lrint(columns)) - pitch) & (ALL_BANKS - 1));
}

static void shape_path(ConvertPathShape *shape, const ConvertRoutes *routes, int path)
{
    const ConvertBands *bands = routes->bands[path];
    const int across          = convert_piece_count(&bands[CONVERT_ACROSS].pieces);

    shape->groups = divisor(shape->axis[CONVERT_ACROSS].count);
    if (bands[CONVERT_ACROSS].spec.weights != CONVERT_WEIGHTS_NONE) {
        shape->source_groups =
            divisor(source_groups(&bands[CONVERT_ACROSS], &shape->axis[CONVERT_ACROSS]));
        shape->columns_pitch = convert_column_offset(CONVERT_GROUP * shape->source_groups.value);
        if (routes->by_plane && routes->structure->key.turn & CONVERT_TURN_SWAP)
            shape->columns_pitch = pitch_for_patches(shape->columns_pitch, &bands[CONVERT_ACROSS]);
    } else if (across * convert_piece_count(&bands[CONVERT_DOWN].pieces) > CONVERT_SHORT_GATHER) {
        shape->log2_lanes = av_ceil_log2(FFMIN(across, CONVERT_WARP));
    }
}

/** Those across come first, then those down, as in the tables. @return where they end */
static int place_weights(ConvertTileShape *shape, const ConvertRoutes *routes, int end)
{
    for (int d = 0; d < CONVERT_DIRECTIONS; d++) {
        for (int path = 0; path < CONVERT_PATHS; path++) {
            const int weights      = routes->bands[path][d].spec.weights;
            ConvertBandShape *axis = &shape->path[path].axis[d];
            const int bytes        = axis->count * convert_weights_pitch(axis->span);

            if (weights == CONVERT_WEIGHTS_SHARED)
                axis->weights = shape->path[path & ~1].axis[d].weights;
            if (weights != CONVERT_WEIGHTS_TABLE && weights != CONVERT_WEIGHTS_COMPUTED)
                continue;
            axis->weights = end;
            end += bytes;
            if (weights == CONVERT_WEIGHTS_TABLE)
                shape->table_vectors[d] += bytes / CONVERT_VECTOR_BYTES;
        }
    }
    return end;
}

static int bands_down(const ConvertTileShape *shape, int route)
{
    return shape->path[convert_route_path(route)].axis[CONVERT_DOWN].count;
}

static int place_results(ConvertTileShape *shape, const ConvertRoutes *routes, int end)
{
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        // The light stage writes all three colours, even if it reads only gray.
        const int lit = routes->structure->key.via_rgb && route < 2;

        if (!lit && routes->kinds[route] == CONVERT_ROUTE_NONE)
            continue;
        shape->route[route].result = end;
        end += convert_route_components(route) * CONVERT_GROUP * bands_down(shape, route) *
               shape->path[convert_route_path(route)].groups.value * CONVERT_VECTOR_BYTES;
    }
    return end;
}

static int place_columns(ConvertTileShape *shape, const ConvertRoutes *routes,
                         enum ConvertRouteKind kind, int end)
{
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        if (routes->kinds[route] != kind)
            continue;
        shape->route[route].columns = end;
        end += convert_route_components(route) * bands_down(shape, route) *
               shape->path[convert_route_path(route)].columns_pitch;
    }
    return end;
}

/** The items of the step that stores, which goes by patches if the turn swaps the axes. */
static int storing_items(const ConvertRoutes *routes, int across, int rows)
{
    return routes->structure->key.turn & CONVERT_TURN_SWAP ? convert_patch_items(across, rows)
                                                           : across * rows;
}

static int all_divide_exactly(const ConvertTileShape *shape, const ConvertRoutes *routes)
{
    int exact = divides_exactly(&shape->bricks_across, shape->bricks_down);

    for (int route = 0; route < CONVERT_ROUTES; route++) {
        const ConvertPathShape *path = &shape->path[convert_route_path(route)];
        const int bands              = bands_down(shape, route);
        // Gathering divides by rows, and goes on to the end of a warp.
        const int rows =
            routes->kinds[route] == CONVERT_ROUTE_GATHER ? CONVERT_GROUP * (bands + 2) : bands;

        if (routes->kinds[route] != CONVERT_ROUTE_NONE)
            exact &= divides_exactly(&path->groups, convert_route_components(route) * rows) &&
                     divides_exactly(&path->source_groups, bands);
    }
    return exact;
}

int ff_convert_lay_out_tile(ConvertTiling *tiling, const ConvertRoutes *routes,
                            const int size[CONVERT_DIRECTIONS], int rows)
{
    ConvertTileShape *shape    = &tiling->shape;
    ConvertLaunchShape *launch = &tiling->launch;
    int end                    = 0, resampling, subsampling;

    *tiling               = (ConvertTiling){ 0 };
    launch->blocks_across = count_bands(shape, routes, size[CONVERT_ACROSS], CONVERT_ACROSS);
    launch->blocks_down   = count_bands(shape, routes, size[CONVERT_DOWN], CONVERT_DOWN);
    for (int path = 0; path < CONVERT_PATHS; path++)
        shape_path(&shape->path[path], routes, path);

    if (is_reducing(routes) || routes->by_plane) {
        end = place_weights(shape, routes, end);
    } else {
        shape->lit_rows = routes->halo_before[CONVERT_DOWN] + size[CONVERT_DOWN] +
                          routes->halo_after[CONVERT_DOWN];
        shape->bricks_across = divisor(size[CONVERT_ACROSS] / CONVERT_GROUP);
        shape->bricks_down   = size[CONVERT_DOWN] / rows;
        end                  = place_weights(shape, routes,
                                             convert_light_tables_bytes(&routes->structure->spec.light));
        end                  = place_results(shape, routes, end);
    }
    // Subsampling starts after resampling has ended, so their buffers overlap.
    resampling           = place_columns(shape, routes, CONVERT_ROUTE_RESAMPLE, end);
    subsampling          = place_columns(shape, routes, CONVERT_ROUTE_SUBSAMPLE, end);
    launch->shared_bytes = FFMAX(resampling, subsampling);
    return all_divide_exactly(shape, routes);
}

int ff_convert_items_down(const ConvertTileShape *shape, const ConvertRoutes *routes, int route)
{
    const ConvertPathShape *path = &shape->path[convert_route_path(route)];
    const int squares            = bands_down(shape, route) * path->groups.value;

    switch (routes->kinds[route]) {
    case CONVERT_ROUTE_NONE:
        return 0;
    case CONVERT_ROUTE_COPY:
        return squares;
    case CONVERT_ROUTE_GATHER:
        return convert_route_components(route) * CONVERT_GROUP * CONVERT_GROUP * squares
               << path->log2_lanes;
    default:
        return bands_down(shape, route) * path->source_groups.value;
    }
}

int ff_convert_items_across(const ConvertTileShape *shape, const ConvertRoutes *routes, int route)
{
    const int kind   = routes->kinds[route];
    const int across = shape->path[convert_route_path(route)].groups.value;

    if (kind != CONVERT_ROUTE_RESAMPLE && kind != CONVERT_ROUTE_SUBSAMPLE)
        return 0;
    return routes->by_plane ? storing_items(routes, across, bands_down(shape, route))
                            : convert_route_components(route) * bands_down(shape, route) * across;
}

int ff_convert_items_to_finish(const ConvertTileShape *shape, const ConvertRoutes *routes)
{
    return storing_items(routes, shape->bricks_across.value, shape->bricks_down);
}

/** Starts a step at the warp after the last step's. */
static int take_threads(int *next, int items, int threads)
{
    const int first = *next;

    *next = (first + FFALIGN(items, CONVERT_WARP)) % threads;
    return first;
}

void ff_convert_share_threads(ConvertTiling *tiling, const ConvertRoutes *routes, int threads)
{
    ConvertTileShape *shape = &tiling->shape;
    int down = 0, across = 0, computing = 0;

    tiling->launch.threads = shape->threads = threads;
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        int *first = shape->route[route].first_thread;

        if (routes->kinds[route] == CONVERT_ROUTE_NONE ||
            routes->kinds[route] == CONVERT_ROUTE_SUBSAMPLE)
            continue;
        first[CONVERT_DOWN] =
            take_threads(&down, ff_convert_items_down(shape, routes, route), threads);
        first[CONVERT_ACROSS] =
            take_threads(&across, ff_convert_items_across(shape, routes, route), threads);
    }
    for (int i = 0; i < CONVERT_PATHS * CONVERT_DIRECTIONS; i++) {
        const int path = i / CONVERT_DIRECTIONS, d = i % CONVERT_DIRECTIONS;
        ConvertBandShape *axis = &shape->path[path].axis[d];

        if (routes->bands[path][d].spec.weights == CONVERT_WEIGHTS_COMPUTED)
            axis->first_thread = take_threads(&computing, CONVERT_GROUP * axis->count, threads);
    }
}
