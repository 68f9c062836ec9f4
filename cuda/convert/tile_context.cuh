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
 * What every step of a tile knows, and how a step's items are shared among the block's threads.
 */

#ifndef CUDA_CONVERT_TILE_CONTEXT_CUH
#define CUDA_CONVERT_TILE_CONTEXT_CUH

#include "common.cuh"

#define SHAPE_WORDS (int)(sizeof(ConvertTileShape) / sizeof(int))

struct Tile {
    const ConvertSpec &spec;
    const ConvertTileArgs &args;
    const ConvertTileShape &shape;
    int place[CONVERT_DIRECTIONS]; ///< its column and row among the tiles
};

/** The spec's shape makes every offset and count a constant. */
CUDA_INLINE const ConvertTileShape &pick_shape(ConvertTileShape &storage, const ConvertSpec &spec,
                                               const ConvertTileArgs &args)
{
    EACH (i, SHAPE_WORDS)
        ((int *)&storage)[i] = choose(spec.tile.moves, ((const int *)&args.shape)[i],
                                      ((const int *)&spec.tile.shape)[i]);
    return storage;
}

/** The number of the tile's first band, among all of that axis. */
CUDA_INLINE int first_band(const Tile &tile, int path, int direction)
{
    return tile.place[direction] * tile.shape.path[path].axis[direction].step;
}

/** Calls body(item) for `count` items, of which thread `first_thread` takes the first. */
template <typename Body>
CUDA_INLINE void share_items(const Tile &tile, int count, int first_thread, Body body)
{
    const int threads = tile.shape.threads;
    int item          = thread_index() - first_thread;

    ROLLED for (item += first_thread && item < 0 ? threads : 0; item < count; item += threads)
    {
        body(item);
        if (!tile.spec.tile.moves && count <= threads)
            break;
    }
}

/**
 * The same for `rows` rows of `across` items, with body(row, column).
 * @param by_patches  each warp takes a patch; see CONVERT_PATCH_LONG
 */
template <typename Body>
CUDA_INLINE void share_patches(const Tile &tile, const ConvertDivisor &across, int rows,
                               int first_thread, bool by_patches, Body body)
{
    const int count =
        choose(by_patches, convert_patch_items(across.value, rows), across.value * rows);

    share_items(tile, count, first_thread, [&](int item) CUDA_LAMBDA {
        const u32 warp = (u32)item / CONVERT_WARP, lane = (u32)item % CONVERT_WARP;
        const int place =
            choose<int>(by_patches, warp * CONVERT_PATCH_SHORT + lane % CONVERT_PATCH_SHORT, item);
        const int line = convert_divide(place, &across);
        const int row =
            choose<int>(by_patches, line * CONVERT_PATCH_LONG + lane / CONVERT_PATCH_SHORT, line);

        if (!by_patches || row < rows)
            body(row, place - line * across.value);
    });
}

template <typename Body>
CUDA_INLINE void share_rows(const Tile &tile, const ConvertDivisor &across, int rows,
                            int first_thread, Body body)
{
    share_patches(tile, across, rows, first_thread, false, body);
}

/** From one row of a route's result to the next. */
CUDA_INLINE int result_pitch(const Tile &tile, int route)
{
    return tile.shape.path[convert_route_path(route)].groups.value * CONVERT_VECTOR_BYTES;
}

/** Where a group of a component's result is. The rows of V can be reached as further ones of U. */
CUDA_INLINE int result_offset(const Tile &tile, int grid, int component, int row, int group)
{
    const int route              = convert_route_of(grid, component);
    const ConvertPathShape &path = tile.shape.path[convert_route_path(route)];

    row += component == 2 ? CONVERT_GROUP * path.axis[CONVERT_DOWN].count : 0;
    return tile.shape.route[route].result +
           (row * path.groups.value + group) * CONVERT_VECTOR_BYTES;
}

#endif /* CUDA_CONVERT_TILE_CONTEXT_CUH */
