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
 * Conversions that keep the size and leave light alone. A thread takes one brick from load to
 * store in registers, and a warp takes 32 bricks side by side, or a patch of them.
 */

#ifndef CUDA_CONVERT_DIRECT_CUH
#define CUDA_CONVERT_DIRECT_CUH

#include "finish.cuh"
#include "mosaic.cuh"
#include "turn.cuh"
#include "window.cuh"

template <bool FAR>
CUDA_INLINE void convert_brick(const ConvertArgs &args)
{
    Specialisation storage;
    const ConvertSpec &spec = read_spec(storage);
    const u32 thread        = thread_index();
    const u32 lanes         = swaps_axes(spec) ? CONVERT_PATCH_LONG : CONVERT_WARP;
    const int across        = block_x() * lanes + (thread & (lanes - 1));
    const int down          = block_y() * (CONVERT_DIRECT_THREADS / lanes) + thread / lanes;
    const Corner out        = { across * CONVERT_GROUP, down * spec.rows };
    const Corner in         = mirror_corner(spec, args, CONVERT_GRID_FULL, swap_corner(spec, out));
    Brick brick             = {};

    if (!FAR && spec.mosaic.demosaic)
        fill_from_mosaic<CONVERT_BRICK_ROWS>(brick, spec, args, in.x, in.y);
    else
        fill_from_windows<WindowShape<CONVERT_BRICK_ROWS, FAR>, CONVERT_GRIDS>(brick, spec, args,
                                                                               in.x, in.y);
    turn_brick(brick, spec);
    finish_brick<CONVERT_BRICK_ROWS>(spec, args, brick, out.x, out.y, 0);
}

#endif /* CUDA_CONVERT_DIRECT_CUH */
