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
 * Conversions of light that the strip kernel cannot do. The tile is resampled to the full grid,
 * with a halo for the output's chroma filter, converted in place, and then subsampled.
 */

#include "tile_light.cuh"

CUDA_INLINE void subsample_tile(const Tile &tile)
{
    const int route = convert_route_of(CONVERT_GRID_CHROMA, 1);
    const int left  = tile_start(tile, CONVERT_ACROSS) - tile.shape.halo[CONVERT_ACROSS];
    const int top   = tile_start(tile, CONVERT_DOWN) - tile.shape.halo[CONVERT_DOWN] -
                    tile.args.places[convert_route_path(route)][CONVERT_DOWN].lowest;

    resample_down<2>(tile, route, [&](Group(&samples)[2], int row, int x) CUDA_LAMBDA {
        // The column buffer can have a group more than the bands read.
        const int group = smaller((x - left) >> 2, tile.shape.path[FULL_PATH].groups.value - 1);

        EACH (n, 2)
            load_shared_group(samples[n],
                              (row - top) * result_pitch(tile, 1) + group * CONVERT_VECTOR_BYTES,
                              result_offset(tile, CONVERT_GRID_FULL, n + 1, 0, 0));
    });
    sync_block();
    resample_to_result(tile, route);
    sync_block();
}

CUDA_KERNEL(convert_tile_light, ConvertTileArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    ConvertTileShape shape;
    const ConvertSpec &spec = read_spec(storage);
    const Tile tile = { spec, args, pick_shape(shape, spec, args), { block_x(), block_y() } };

    if (tile_has_picture(tile)) {
        load_tile<true>(tile);
        fill_tile<true>(tile);
        light_tile(tile);
        if (is_subsampled(spec.out))
            subsample_tile(tile);
    }
    finish_tile(tile);
}
