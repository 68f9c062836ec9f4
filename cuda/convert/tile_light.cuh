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
 * The light stage of a tile, which converts its full grid in place.
 */

#ifndef CUDA_CONVERT_TILE_LIGHT_CUH
#define CUDA_CONVERT_TILE_LIGHT_CUH

#include "light.cuh"
#include "tile.cuh"

CUDA_INLINE void light_tile(const Tile &tile)
{
    const int grid                  = CONVERT_GRID_FULL;
    const ConvertColourArgs &colour = tile.args.frame.colour;
    const ConvertTone tone          = current_tone(tile.spec.light, colour.light);

    share_items(tile, tile.shape.path[FULL_PATH].groups.value * tile.shape.lit_rows, 0,
                [&](int group) CUDA_LAMBDA {
                    Group samples[4] = {};

                    EACH (c, 4)
                        if (tile.spec.tile.route[convert_route_of(grid, c)] != CONVERT_ROUTE_NONE)
                            load_shared_group(samples[c], group * CONVERT_VECTOR_BYTES,
                                              result_offset(tile, grid, c, 0, 0));
                    convert_light<true>(samples, tone, tile.spec.light, colour);
                    EACH (c, 3)
                        store_shared(
                            group * CONVERT_VECTOR_BYTES,
                            f32x4{ { samples[c][0], samples[c][1], samples[c][2], samples[c][3] } },
                            result_offset(tile, grid, c, 0, 0));
                });
    sync_block();
}

#endif /* CUDA_CONVERT_TILE_LIGHT_CUH */
