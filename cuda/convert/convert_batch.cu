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
 * Many crops in one launch. A block plans its item, and then makes some of its tiles with the steps
 * of the tile kernels. There is no second pass, so the pieces of a long filter are added up in
 * turn.
 */

#include "batch_tile.cuh"
#include "tile_light.cuh"

/** Starts fetching what a component's step down will read, while the weights are made. */
CUDA_INLINE void prefetch_component(const Tile &tile, int component)
{
    const int route                = convert_route_of(CONVERT_GRID_FULL, component),
              path                 = convert_route_path(route);
    const ConvertPathShape &shape  = tile.shape.path[path];
    const ConvertBandPlace &across = tile.args.places[path][CONVERT_ACROSS];
    const ConvertBandPlace &down   = tile.args.places[path][CONVERT_DOWN];
    const ConvertBandShape &bands  = shape.axis[CONVERT_DOWN];
    const int step                 = tile.spec.in.field[component].step;
    const int start                = band_start(tile, path, CONVERT_ACROSS, 0);
    const int left                 = clip(start, across.lowest, across.highest) * step;
    const int right =
        clip(start + CONVERT_GROUP * shape.source_groups.value, across.lowest, across.highest) *
        step;
    const int end = smaller(band_start(tile, path, CONVERT_DOWN, bands.count - 1) + bands.span,
                            down.highest + 1);
    // The first threads make the weights.
    const int rank = tile.shape.threads - 1 - thread_index();

    ROLLED for (int row = larger(band_start(tile, path, CONVERT_DOWN, 0), down.lowest) + rank;
                row < end; row += tile.shape.threads)
        ROLLED for (int x = left; x < right + CONVERT_PREFETCH_LINE; x += CONVERT_PREFETCH_LINE)
            prefetch_global(locate(tile.args.frame.in[component], row, smaller(x, right)));
}

/** @param keeps_across  the weights across are those of the tile above */
CUDA_INLINE void provide_weights(const ConvertSpec &spec, const ConvertBatchArgs &batch,
                                 const Progress &progress, bool keeps_across)
{
    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        if (spec.tile.moves &&
            spec.tile.route[convert_route_of(CONVERT_GRID_FULL, c)] == CONVERT_ROUTE_RESAMPLE &&
            !(c && shares_previous_plane(spec, c)))
            run_step(spec, batch, progress,
                     [&](const Tile &tile) CUDA_LAMBDA { prefetch_component(tile, c); });
    });
    Repeat<ITEM_AXES>::run([&](int n) CUDA_LAMBDA {
        if (n % CONVERT_DIRECTIONS == CONVERT_DOWN || !keeps_across)
            run_step(spec, batch, progress, [&](const Tile &tile) CUDA_LAMBDA {
                compute_weights(tile, n / CONVERT_DIRECTIONS, n % CONVERT_DIRECTIONS);
            });
    });
    if (!spec.tile.moves)
        run_step(spec, batch, progress,
                 [&](const Tile &tile) CUDA_LAMBDA { copy_tables<true>(tile); });
    if (spec.tile.moves || spec.tile.shape.table_vectors[CONVERT_DOWN])
        sync_block();
}

CUDA_INLINE void resample_piece(const ConvertSpec &spec, const ConvertBatchArgs &batch,
                                const Progress &progress)
{
    const bool adds =
        choose(spec.tile.moves, progress.piece[CONVERT_ACROSS] | progress.piece[CONVERT_DOWN], 0);

    Repeat<CONVERT_BATCH_ROUTES>::run([&](int route) CUDA_LAMBDA {
        run_step(spec, batch, progress, [&](const Tile &tile) CUDA_LAMBDA {
            if (convert_route_components(route) == 1)
                resample_down_from_frame<1>(tile, route);
            else
                resample_down_from_frame<2>(tile, route);
        });
    });
    sync_block();
    if (!keeps_results(spec, load_tiles(spec)))
        return;
    Repeat<CONVERT_BATCH_ROUTES>::run([&](int route) CUDA_LAMBDA {
        if (spec.tile.route[route] == CONVERT_ROUTE_RESAMPLE)
            run_step(spec, batch, progress,
                     [&](const Tile &tile) CUDA_LAMBDA { resample_to_result(tile, route, adds); });
    });
    sync_block();
}

CUDA_INLINE void resample_tile(const ConvertSpec &spec, const ConvertBatchArgs &batch,
                               Progress progress, bool follows_above)
{
    int *piece = progress.piece;

    ROLLED do
    {
        provide_weights(spec, batch, progress,
                        piece[CONVERT_DOWN] ||
                            (follows_above && load_tiles(spec).pieces[CONVERT_ACROSS] == 1));
        resample_piece(spec, batch, progress);

        const bool wraps = ++piece[CONVERT_DOWN] == load_tiles(spec).pieces[CONVERT_DOWN];

        piece[CONVERT_DOWN] = choose(wraps, 0, piece[CONVERT_DOWN]);
        piece[CONVERT_ACROSS] += wraps;
    }
    while (spec.tile.moves && piece[CONVERT_ACROSS] < load_tiles(spec).pieces[CONVERT_ACROSS])
        ;
    if (spec.batch.via_rgb)
        run_step(spec, batch, progress, [&](const Tile &tile) CUDA_LAMBDA { light_tile(tile); });
}

/** The step across of a route, for one brick of the full height. */
template <int N>
CUDA_INLINE void fill_from_columns(Brick &brick, const Tile &tile, int component, int across,
                                   int down)
{
    const int route = convert_route_of(CONVERT_GRID_FULL, component);
    f32x4 squares[N][CONVERT_GROUP];

    if (tile.spec.tile.route[route] != CONVERT_ROUTE_RESAMPLE)
        return;
    make_squares(squares, tile, route, down, across);
    EACH (n, N)
        EACH (row, CONVERT_GROUP)
            EACH (i, CONVERT_GROUP)
                brick.at[CONVERT_GRID_FULL][component + n][row][i] = squares[n][row].v[i];
}

CUDA_INLINE void finish_picture(const Tile &tile)
{
    const bool has_results = keeps_results(tile.spec, load_tiles(tile.spec));

    finish_bricks(tile, [&](Brick &brick, int across, int down) CUDA_LAMBDA {
        if (has_results) {
            fill_from_tile(brick, tile, across, down);
        } else {
            fill_from_columns<2>(brick, tile, 1, across, down);
            fill_from_columns<1>(brick, tile, 0, across, down);
            fill_from_columns<1>(brick, tile, CONVERT_ALPHA, across, down);
        }
    });
    // The next tile's weights will replace those that were just read.
    if (!has_results)
        sync_block();
}

/** @return whether it had any picture */
CUDA_INLINE bool make_tile(ConvertSpec &spec, const ConvertBatchArgs &batch,
                           const Progress &progress, bool follows_above)
{
    // Any item may be empty, but a picture that fills its slot needs no test for padding.
    const int pads_picture = spec.pad;
    bool has_picture;

    spec.pad = 1;
    run_step(spec, batch, progress,
             [&](const Tile &tile) CUDA_LAMBDA { has_picture = tile_has_picture(tile); });
    if (!has_picture)
        run_step(
            spec, batch, progress,
            [&](const Tile &tile)
                CUDA_LAMBDA { finish_bricks(tile, [](Brick &, int, int) CUDA_LAMBDA {}); },
            true);
    spec.pad = pads_picture;
    if (has_picture) {
        resample_tile(spec, batch, progress, follows_above);
        run_step(spec, batch, progress,
                 [&](const Tile &tile) CUDA_LAMBDA { finish_picture(tile); });
    }
    return has_picture;
}

CUDA_KERNEL(convert_batch, ConvertBatchArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const bool moves  = read_spec(storage).tile.moves;
    ConvertSpec &spec = storage.spec;

    if (moves) {
        if (thread_index() < CONVERT_WARP)
            plan_item(spec, args);
        share_light_tables(spec.light, args.frame.colour.light, spec.tile.shape.threads);
        sync_block();
    } else if (args.items.placements && !block_x()) {
        place_item(spec, args, listed_item(args.items));
    }

    const ItemFrame frame = load_shared<ItemFrame>(item_offset(spec), ITEM_FRAME_AT);
    const ItemTiles tiles = load_tiles(spec);
    const int still_row   = (int)(block_x() * args.still.row_factor >> CONVERT_ROW_FACTOR_BITS);
    Progress progress     = {};
    bool follows_above    = false;
    int left              = tiles.count;

    progress.tile[CONVERT_ACROSS] =
        choose(moves, tiles.first[CONVERT_ACROSS], block_x() - still_row * args.still.tiles_across);
    progress.tile[CONVERT_DOWN] = choose(moves, tiles.first[CONVERT_DOWN], still_row);
    // A box with a single row in some plane is progressive.
    EACH (path, CONVERT_BATCH_PATHS) {
        int &by_field = spec.tile.bands[path][CONVERT_DOWN].by_field;

        by_field = choose(moves && by_field, frame.by_field, by_field);
    }
    if (moves && left <= 0)
        return;
    ROLLED do
    {
        const bool has_picture = make_tile(spec, args, progress, follows_above);
        const bool wraps       = ++progress.tile[CONVERT_DOWN] == tiles.rows;

        progress.tile[CONVERT_DOWN] = choose(wraps, 0, progress.tile[CONVERT_DOWN]);
        progress.tile[CONVERT_ACROSS] += wraps;
        follows_above = has_picture && !wraps;
    }
    while (moves && --left)
        ;
}
