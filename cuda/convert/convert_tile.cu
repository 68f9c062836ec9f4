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

CUDA_KERNEL(convert_tile, ConvertTileArgs, CONVERT_TILE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    ConvertTileShape shape;
    const ConvertSpec &spec = read_spec(storage);
    const Tile tile         = { spec, args, pick_shape(shape, spec, args) };

    prefetch_frame(tile);
    if (tile_has_picture(tile)) 
        fill_tile<false>(tile);
    finish_tile(tile);
}
