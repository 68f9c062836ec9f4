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

#include "light.cuh"
#include "tile.cuh"

CUDA_INLINE void light_tile(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    const int grid = CONVERT_GRID_FULL;

    share_items(args.grid[grid].groups, args.lit_rows, 0, [&](int row, int group) CUDA_LAMBDA {
        f32x4 samples[4] = {};

        EACH (c, 4)
            if (spec.tile.route[grid][c].kind != CONVERT_ROUTE_NONE)
                samples[c] = load_shared<f32x4>(result_offset(args, grid, c, row, group));
        Repeat<CONVERT_GROUP>::run([&](int i) CUDA_LAMBDA {
            Colour colour = { samples[0].v[i], samples[1].v[i], samples[2].v[i] };

            convert_light<false>(
                colour, multiply(samples[CONVERT_ALPHA].v[i], args.frame.colour.alpha_scale),
                spec.light, args.frame.colour.light);
            EACH (c, 3)
                samples[c].v[i] = colour[c];
        });
        EACH (c, 3)
            store_shared<f32x4>(result_offset(args, grid, c, row, group), samples[c]);
    });
    sync_block();
}

CUDA_INLINE void subsample_tile(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    ROLLED for (int chunk = 0; chunk < count_chunks(spec, args); chunk++)
    {
        EACH (n, 2)
            resample_down_from_tile(spec, args, n + 1, chunk);
        sync_block();
        EACH (n, 2)
            resample_across(spec, args, CONVERT_GRID_CHROMA, n + 1, chunk);
        sync_block();
    }
}

CUDA_KERNEL(convert_tile_light, ConvertTileArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const ConvertSpec &spec = read_spec(storage);

    prefetch_frame(spec, args);
    if (tile_has_picture(spec, args)) {
        resample_tile<1>(spec, args);
        light_tile(spec, args);
        if (is_subsampled(spec.out))
            subsample_tile(spec, args);
    }
    finish_tile(spec, args);
}
