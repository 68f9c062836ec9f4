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
 * The general conversion. A block brings each component of one output tile to its grids in shared
 * memory, with any filter and any ratio, and then finishes the tile from there.
 */

#ifndef CUDA_CONVERT_TILE_CUH
#define CUDA_CONVERT_TILE_CUH

#include "bands.cuh"
#include "finish.cuh"

/** A component whose positions on the full grid do not change. */
CUDA_INLINE void copy_to_tile(const ConvertSpec &spec, const ConvertTileArgs &args, int component)
{
    const int grid              = CONVERT_GRID_FULL;
    const ConvertTileGrid &tile = args.grid[grid];
    const ConvertPlane &plane   = args.frame.in[component];
    const int left = block_x() * tile.step_x * CONVERT_GROUP - args.halo_x + args.copy_x;
    const int top  = block_y() * tile.step_y * CONVERT_GROUP - args.halo_y + args.copy_y;

    share_items(
        tile.groups, tile.row_groups, args.route[grid][component].first_thread_down,
        [&](int row_group, int group) CUDA_LAMBDA {
            const int x = clip(left + CONVERT_GROUP * group, 0, (plane.width - 1) & -CONVERT_GROUP);

            for (int i = 0; i < spec.tile.copy_rows; i++) {
                const int row    = CONVERT_GROUP * row_group + i;
                GroupWords words = { 0 };
                f32x4 samples;

                load_group(samples.v, spec, component, plane, clip(top + row, 0, plane.height - 1),
                           x, CONVERT_GROUP, words, false);
                EACH (k, CONVERT_GROUP)
                    samples.v[k] = choose(has_bit(spec.subnormal, component),
                                          multiply(samples.v[k], float_from_bits(power_of_two_bits(
                                                                     CONVERT_SUBNORMAL_SCALE))),
                                          samples.v[k]);
                repeat_last_sample(samples.v, spec, x, plane.width);
                store_shared<f32x4>(result_offset(args, grid, component, row, group), samples);
            }
        });
}

/**
 * Starts fetching the block's share of the input. Its routes would ask for their planes one after
 * another, and wait for each.
 */
CUDA_INLINE void prefetch_frame(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    EACH (i, CONVERT_PREFETCH_PLANES) {
        const ConvertPrefetch &plane = args.prefetch[i];
        const int line = (block_y() * blocks_across() + block_x()) * plane.share + thread_index();

        if (i < spec.tile.prefetched_planes && thread_index() < plane.share && line < plane.lines)
            prefetch_global(add_product(plane.address, line, CONVERT_PREFETCH_LINE));
    }
}

CUDA_INLINE int count_chunks(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    return spec.tile.chunked ? args.chunks : 1;
}

/** Runs the routes that read the frame, on the first GRIDS grids. */
template <int GRIDS>
CUDA_INLINE void resample_tile(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        if (spec.tile.route[CONVERT_GRID_FULL][c].kind == CONVERT_ROUTE_COPY)
            copy_to_tile(spec, args, c);
    });
    ROLLED for (int chunk = 0; chunk < count_chunks(spec, args); chunk++)
    {
        Repeat<GRIDS>::run([&](int grid) CUDA_LAMBDA {
            resample_down_from_frame<1>(spec, args, grid, 0, chunk);
            resample_down_from_frame<2>(spec, args, grid, 1, chunk);
            resample_down_from_frame<1>(spec, args, grid, CONVERT_ALPHA, chunk);
        });
        sync_block();
        Repeat<4 * GRIDS>::run([&](int n) CUDA_LAMBDA {
            if (spec.tile.route[n / 4][n % 4].kind == CONVERT_ROUTE_RESAMPLE)
                resample_across(spec, args, n / 4, n % 4, chunk);
        });
        sync_block();
    }
}

/** False for a tile of nothing but padding. */
CUDA_INLINE bool tile_has_picture(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    const ConvertRect &picture = args.frame.picture[CONVERT_GRID_FULL];
    const int width            = args.grid[CONVERT_GRID_FULL].step_x * CONVERT_GROUP;
    const int height           = args.grid[CONVERT_GRID_FULL].step_y * CONVERT_GROUP;
    const int x = block_x() * width, y = block_y() * height;

    return !spec.pad || (x < picture.right && x + width > picture.left && y < picture.bottom &&
                         y + height > picture.top);
}

template <int COUNT>
CUDA_INLINE void read_samples(Group &samples, int offset)
{
    const Vector<float, COUNT> vector = load_shared<Vector<float, COUNT>>(offset);

    EACH (i, COUNT)
        samples[i] = vector.v[i];
}

/** @param x,y  the brick's corner, from the tile's */
CUDA_INLINE void fill_from_tile(Brick &brick, const ConvertSpec &spec, const ConvertTileArgs &args,
                                int x, int y)
{
    EACH (grid, CONVERT_GRIDS) {
        const int shift_x = grid ? spec.out.log2_chroma_w : 0;
        const int shift_y = grid ? spec.out.log2_chroma_h : 0;
        const int left    = grid ? x >> shift_x : x + args.halo_x;
        const int top     = grid ? y >> shift_y : y + args.halo_y;

        EACH (c, 4) {
            EACH (row, CONVERT_BRICK_ROWS) {
                const int at =
                    result_offset(args, grid, c, top + row, 0) + left * (int)sizeof(float);

                if (!has_bit(spec.used[grid], c) || row >= spec.rows >> shift_y)
                    continue;
                if (shift_x == 0)
                    read_samples<4>(brick.at[grid][c][row], at);
                else if (shift_x == 1)
                    read_samples<2>(brick.at[grid][c][row], at);
                else
                    read_samples<1>(brick.at[grid][c][row], at);
            }
        }
    }
}

CUDA_INLINE void finish_tile(const ConvertSpec &spec, const ConvertTileArgs &args)
{
    const int width  = args.grid[CONVERT_GRID_FULL].step_x * CONVERT_GROUP;
    const int height = args.grid[CONVERT_GRID_FULL].step_y * CONVERT_GROUP;

    share_items(args.bricks_across, args.bricks_down, 0, [&](int row, int group) CUDA_LAMBDA {
        const int x = group * CONVERT_GROUP, y = row * spec.rows;
        Brick brick = {};

        fill_from_tile(brick, spec, args, x, y);
        finish_brick<CONVERT_BRICK_ROWS>(spec, args.frame, brick, block_x() * width + x,
                                         block_y() * height + y, NO_EXCHANGE);
    });
}

#endif /* CUDA_CONVERT_TILE_CUH */
