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
 * Shows a tile of a batch to the steps of the tile kernels, whichever way it was planned.
 */

#ifndef CUDA_CONVERT_BATCH_TILE_CUH
#define CUDA_CONVERT_BATCH_TILE_CUH

#include "item.cuh"
#include "tile_context.cuh"

/** Where a block is in its work. */
struct Progress {
    int tile[CONVERT_DIRECTIONS];
    int piece[CONVERT_DIRECTIONS]; ///< of the filters, which is being applied
};

/** Word by word, which keeps both in registers and branches out of the PTX. */
template <typename T>
CUDA_INLINE T choose_words(bool first, const T &a, const T &b)
{
    T chosen;

    EACH (i, (int)(sizeof(T) / sizeof(int)))
        ((int *)&chosen)[i] = choose(first, ((const int *)&a)[i], ((const int *)&b)[i]);
    return chosen;
}

CUDA_INLINE ItemTiles load_tiles(const ConvertSpec &spec)
{
    return load_shared<ItemTiles>(item_offset(spec), ITEM_TILES_AT);
}

CUDA_INLINE void fill_frame(ConvertArgs &frame, const ConvertSpec &spec,
                            const ConvertBatchArgs &batch)
{
    const bool moves        = spec.tile.moves;
    const ItemFrame planned = load_shared<ItemFrame>(item_offset(spec), ITEM_FRAME_AT);
    const ConvertRect none  = { 0, 0, 0, 0 };
    // A still plan's items are listed. Others can be more than the list holds.
    const ConvertListedItem &listed  = batch.items.list[choose(moves, 0, block_y())];
    const bool has_source            = listed.source != CONVERT_NO_SOURCE;
    const ConvertBatchSource &source = batch.items.sources[listed.source % CONVERT_BATCH_SOURCES];

    frame = batch.frame;
    EACH (c, 4) {
        frame.in[c].address = choose(moves, planned.in[c].address, source.address[c]);
        frame.in[c].pitch   = choose(moves, planned.in[c].pitch, source.pitch[c]);
        frame.in[c].width   = choose(moves, planned.in[c].width, frame.in[c].width);
        frame.out[c].address +=
            choose(moves, planned.slot_offset, listed.slot * batch.items.slot_bytes);
    }
    frame.picture[CONVERT_GRID_CHROMA] = frame.picture[CONVERT_GRID_FULL] =
        choose_words(moves, planned.picture, frame.picture[CONVERT_GRID_FULL]);
    frame.canvas_picture = choose_words(moves, planned.canvas_picture,
                                        choose_words(has_source, frame.canvas_picture, none));
}

CUDA_INLINE void fill_bands(ConvertTileArgs &args, const ConvertSpec &spec,
                            const ConvertBatchStill &still, const ItemTiles &tiles,
                            const Progress &progress)
{
    EACH (d, CONVERT_DIRECTIONS) {
        args.tables[d] = still.tables[d];
        EACH (path, CONVERT_BATCH_PATHS) {
            ItemAxis axis = load_axis(spec, path, d);

            axis.filter.first_output = 0;
            axis.place.first += progress.piece[d] * tiles.path[path].axis[d].span;
            args.filters[path][d] = axis.filter;
            args.places[path][d] = choose_words(spec.tile.moves, axis.place, still.places[path][d]);
        }
    }
}

/** What is the same for all items is set here, and not loaded, so that it folds. */
CUDA_INLINE ConvertTileShape planned_shape(const ConvertSpec &spec, const ItemTiles &tiles)
{
    ConvertTileShape shape = {};

    // Unsigned, because a still plan leaves any bits in tiles, and drops this shape.
    shape.lit_rows      = CONVERT_GROUP * (u32)tiles.path[0].axis[CONVERT_DOWN].count;
    shape.threads       = spec.tile.shape.threads;
    shape.bricks_across = tiles.path[0].groups;
    shape.bricks_down   = choose(spec.rows == 2, shape.lit_rows >> 1, shape.lit_rows >> 2);
    EACH (path, CONVERT_BATCH_PATHS) {
        shape.path[path] = tiles.path[path];
        EACH (d, CONVERT_DIRECTIONS)
            shape.path[path].axis[d].pieces = ConvertPieces{ 0, 1, 0 };
    }
    EACH (route, CONVERT_BATCH_ROUTES)
        shape.route[route] = tiles.route[route];
    return shape;
}

/**
 * Calls step(tile). Each step loads what it needs of the plan anew, since all of it would not fit
 * the registers. Compilers drop the rest of these copies.
 * @param is_blank  the step is told that all is padding, and so computes nothing
 */
template <typename Step>
CUDA_INLINE void run_step(const ConvertSpec &spec, const ConvertBatchArgs &batch,
                          const Progress &progress, Step step, bool is_blank = false)
{
    const ItemTiles tiles = load_tiles(spec);
    const ConvertTileShape shape =
        choose_words(spec.tile.moves, planned_shape(spec, tiles), spec.tile.shape);
    ConvertTileArgs args;

    fill_frame(args.frame, spec, batch);
    fill_bands(args, spec, batch.still, tiles, progress);
    if (is_blank)
        EACH (grid, CONVERT_GRIDS)
            args.frame.picture[grid] = ConvertRect{ 0, 0, 0, 0 };
    step(Tile{ spec, args, shape, { progress.tile[CONVERT_ACROSS], progress.tile[CONVERT_DOWN] } });
}

#endif /* CUDA_CONVERT_BATCH_TILE_CUH */
