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
 * Resizing, and chroma filters that are too long for a window.
 */

#include "tile.cuh"

/** The step across of a route whose N components are whole planes of the output. */
template <int N>
CUDA_INLINE void resample_to_frame(const Tile &tile, int route)
{
    const int path = convert_route_path(route);

    if (tile.spec.tile.route[route] == CONVERT_ROUTE_RESAMPLE)
        resample_across<N>(
            tile, route, [&](const f32x4(*squares)[CONVERT_GROUP], int row, int band) CUDA_LAMBDA {
                finish_squares<N>(tile.spec, tile.args.frame, squares,
                                  { CONVERT_GROUP * (first_band(tile, path, CONVERT_ACROSS) + band),
                                    CONVERT_GROUP * (first_band(tile, path, CONVERT_DOWN) + row) });
            });
}

CUDA_KERNEL(convert_tile, ConvertTileArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    ConvertTileShape shape;
    const ConvertSpec &spec = read_spec(storage);
    const Tile tile = { spec, args, pick_shape(shape, spec, args), { block_x(), block_y() } };

    if (tile_has_picture(tile)) {
        load_tile<false>(tile);
        if (spec.tile.by_plane) {
            resample_to_frame<1>(tile, convert_route_of(CONVERT_GRID_FULL, 0));
            EACH (grid, CONVERT_GRIDS)
                resample_to_frame<2>(tile, convert_route_of(grid, 1));
            return;
        }
        fill_tile<false>(tile);
    }
    finish_tile(tile);
}
