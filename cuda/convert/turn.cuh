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
 * Turns samples, and their place, from the source's orientation to the output's.
 */

#ifndef CUDA_CONVERT_TURN_CUH
#define CUDA_CONVERT_TURN_CUH

#include "common.cuh"

static_assert(CONVERT_BRICK_ROWS == CONVERT_GROUP, "the tallest brick is square");

struct Corner {
    int x, y;
};

CUDA_INLINE bool swaps_axes(const ConvertSpec &spec)
{
    return spec.turn & CONVERT_TURN_SWAP;
}

/** The output's subsampling on a grid, along an axis of the source. */
CUDA_INLINE int log2_grid_step(const ConvertSpec &spec, int grid, int direction)
{
    const bool down = (direction == CONVERT_DOWN) != swaps_axes(spec);

    return grid == CONVERT_GRID_FULL ? 0
                                     : choose(down, spec.out.log2_chroma_h, spec.out.log2_chroma_w);
}

CUDA_INLINE Corner swap_corner(const ConvertSpec &spec, Corner corner)
{
    return Corner{ choose(swaps_axes(spec), corner.y, corner.x),
                   choose(swaps_axes(spec), corner.x, corner.y) };
}

/** Mirrors the corner of 4x4 samples of a grid. One beyond the canvas becomes negative. */
CUDA_INLINE Corner mirror_corner(const ConvertSpec &spec, const ConvertArgs &args, int grid,
                                 Corner corner)
{
    const int width  = args.canvas[CONVERT_ACROSS] >> log2_grid_step(spec, grid, CONVERT_ACROSS);
    const int height = args.canvas[CONVERT_DOWN] >> log2_grid_step(spec, grid, CONVERT_DOWN);

    return Corner{
        choose(spec.turn & CONVERT_TURN_MIRROR_X, width - CONVERT_GROUP - corner.x, corner.x),
        choose(spec.turn & CONVERT_TURN_MIRROR_Y, height - CONVERT_GROUP - corner.y, corner.y)
    };
}

/** @return whether the corner is on the canvas */
CUDA_INLINE bool turn_corner(Corner &corner, const ConvertSpec &spec, const ConvertArgs &args,
                             int grid)
{
    corner = swap_corner(spec, mirror_corner(spec, args, grid, corner));
    return !spec.turn || (corner.x | corner.y) >= 0;
}

/** Reverses the first 4 >> shift of four samples. The rest are left undefined. */
CUDA_INLINE void reverse(float &a, float &b, float &c, float &d, int shift)
{
    const Group old = { a, b, c, d };

    a = choose(shift == 0, old[3], choose(shift == 1, old[1], old[0]));
    b = choose(shift == 0, old[2], old[0]);
    c = old[1];
    d = old[0];
}

/** Turns the samples in the corner of a square: 4 >> shift_x across, and 4 >> shift_y down. */
CUDA_INLINE void turn_square(Group (&rows)[CONVERT_GROUP], int turn, int shift_x, int shift_y)
{
    if (turn & CONVERT_TURN_MIRROR_X)
        EACH (k, CONVERT_GROUP)
            reverse(rows[k][0], rows[k][1], rows[k][2], rows[k][3], shift_x);
    if (turn & CONVERT_TURN_MIRROR_Y)
        EACH (k, CONVERT_GROUP)
            reverse(rows[0][k], rows[1][k], rows[2][k], rows[3][k], shift_y);
    if (turn & CONVERT_TURN_SWAP) {
        EACH (row, CONVERT_GROUP) {
            EACH (i, CONVERT_GROUP) {
                const float sample = rows[row][i];

                if (i < row) {
                    rows[row][i] = rows[i][row];
                    rows[i][row] = sample;
                }
            }
        }
    }
}

/** The brick must have all four rows, unless it is only mirrored across. */
CUDA_INLINE void turn_brick(Brick &brick, const ConvertSpec &spec)
{
    EACH (grid, CONVERT_GRIDS)
        EACH (c, 4)
            turn_square(brick.at[grid][c], spec.turn, log2_grid_step(spec, grid, CONVERT_ACROSS),
                        log2_grid_step(spec, grid, CONVERT_DOWN));
}

#endif /* CUDA_CONVERT_TURN_CUH */
