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
 * The first pass of a large reduction. Its few outputs could not keep a GPU busy, so blocks share
 * out the source instead. Each band is a short piece of some outputs' filters, and leaves partial
 * sums, which a tile kernel then gathers.
 */

#include "partials.cuh"
#include "source.cuh"

CUDA_INLINE void store_partials(const Tile &tile, int route)
{
    const int path   = convert_route_path(route);
    const int *bands = tile.args.partials[path].bands;
    const int count  = tile.shape.path[path].axis[CONVERT_DOWN].count;

    resample_across<1>(
        tile, route, [&](const f32x4(*squares)[CONVERT_GROUP], int row, int band) CUDA_LAMBDA {
            const bool is_v = convert_route_components(route) > 1 && row >= count;
            const int x     = first_band(tile, path, CONVERT_ACROSS) + band;
            const int y     = first_band(tile, path, CONVERT_DOWN) + row - (is_v ? count : 0);

            if (x < bands[CONVERT_ACROSS] && y < bands[CONVERT_DOWN])
                EACH (i, CONVERT_GROUP)
                    store_global(
                        locate_partial(tile, route, is_v, CONVERT_GROUP * y + i, CONVERT_GROUP * x),
                        squares[0][i]);
        });
}

CUDA_KERNEL(convert_reduce, ConvertTileArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    ConvertTileShape shape;
    const ConvertSpec &spec = read_spec(storage);
    const Tile tile = { spec, args, pick_shape(shape, spec, args), { block_x(), block_y() } };

    resample_frame_down<false>(tile);
    Repeat<CONVERT_ROUTES>::run([&](int route) CUDA_LAMBDA {
        if (spec.tile.route[route] == CONVERT_ROUTE_RESAMPLE)
            store_partials(tile, route);
    });
}
