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
 * The routes that read the frame, up to their column buffers. Tiles and the reduce kernel share
 * them.
 */

#ifndef CUDA_CONVERT_SOURCE_CUH
#define CUDA_CONVERT_SOURCE_CUH

#include "bands.cuh"
#include "share.cuh"
#include "weights.cuh"

/**
 * Starts fetching input for the blocks that will follow those now running. Blocks start together
 * and keep in step, so memory would otherwise rest while they all compute.
 */
CUDA_INLINE void prefetch_frame(const Tile &tile)
{
    EACH (i, CONVERT_PREFETCH_PLANES) {
        const ConvertPrefetch &plane = tile.args.prefetch[i];
        const int first              = (block_y() * blocks_across() + block_x()) * plane.share;
        const int end                = smaller(first + plane.share, plane.lines);

        if (i < tile.spec.tile.prefetched_planes)
            ROLLED for (int line = first + thread_index(); line < end; line += tile.shape.threads)
                prefetch_global(add_product(plane.address, line, CONVERT_PREFETCH_LINE));
    }
}

/** Puts the tables of light and of weights in shared memory. */
template <bool LIGHT>
CUDA_INLINE void copy_tables(const Tile &tile)
{
    const ConvertLightArgs &light = tile.args.frame.colour.light;
    const int *vectors            = tile.shape.table_vectors;
    const bool moves              = tile.spec.tile.moves;
    const Table tables[]          = {
                 light_table(0, tile.spec.light, light, LIGHT),
                 light_table(1, tile.spec.light, light, LIGHT),
                 light_table(2, tile.spec.light, light, LIGHT),
                 { add_product(tile.args.tables[CONVERT_ACROSS], tile.place[CONVERT_ACROSS],
                               vectors[CONVERT_ACROSS] * CONVERT_VECTOR_BYTES),
          moves ? 0 : vectors[CONVERT_ACROSS] },
                 { add_product(tile.args.tables[CONVERT_DOWN], tile.place[CONVERT_DOWN],
                               vectors[CONVERT_DOWN] * CONVERT_VECTOR_BYTES),
          moves ? 0 : vectors[CONVERT_DOWN] },
    };

    share_tables(tables, tile.shape.threads);
}

/** Where a component's plane starts for a path, whose rows are counted from the crop's top. */
CUDA_INLINE ConvertPlane cropped_plane(const Tile &tile, int path, int component)
{
    ConvertPlane plane = tile.args.frame.in[component];

    plane.address = locate(plane, tile.args.places[path][CONVERT_DOWN].lowest, 0);
    return plane;
}

/** The group at (x, row) of the N components of a route, as it resamples them. */
template <int N>
CUDA_INLINE void load_route(Group (&samples)[N], const Tile &tile, int route, int row, int x)
{
    const ConvertSpec &spec         = tile.spec;
    const ConvertColourArgs &colour = tile.args.frame.colour;
    const int path = convert_route_path(route), first = convert_route_component(route);
    const bool mixes      = spec.mixes_first && first == convert_route_grid(route);
    const bool multiplies = first != CONVERT_ALPHA && spec.tile.multiplies_input;
    GroupWords words      = { 0 };
    Group loaded[4]       = {};

    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        const bool own = c >= first && c < first + N;

        if (own || (c == CONVERT_ALPHA ? multiplies : mixes))
            load_group(loaded[c], spec, c, cropped_plane(tile, path, c), row, x, CONVERT_GROUP,
                       words, (c > first || (mixes && c)) && shares_previous_plane(spec, c));
    });
    EACH (n, N) {
        EACH (i, CONVERT_GROUP) {
            float sample = loaded[first + n][i];

            if (first == CONVERT_ALPHA) {
                // Its weights are those of Y, which may be meant for subnormal samples.
                const int gain = spec.tile.bands[path][CONVERT_DOWN].log2_gain;

                sample = choose(gain, multiply(sample, float_from_bits(power_of_two_bits(-gain))),
                                sample);
            } else if (mixes && first) {
                sample = subtract(loaded[2 * n][i], loaded[1][i]);
            } else if (mixes) {
                const float *weights = colour.matrix.m[0];

                sample = multiply_add(
                    weights[2], loaded[2][i],
                    multiply_add(weights[1], loaded[1][i], multiply(weights[0], loaded[0][i])));
            }
            samples[n][i] = choose(
                multiplies,
                multiply(sample, saturate(multiply(loaded[CONVERT_ALPHA][i], colour.alpha_scale))),
                sample);
        }
    }
}

template <int N>
CUDA_INLINE void resample_down_from_frame(const Tile &tile, int route)
{
    if (tile.spec.tile.route[route] == CONVERT_ROUTE_RESAMPLE)
        resample_down<N>(tile, route, [&](Group(&samples)[N], int row, int x) CUDA_LAMBDA {
            load_route(samples, tile, route, row, x);
        });
}

/**
 * Prepares the tables, runs the step down of each route that reads the frame, and waits for the
 * block.
 * @tparam LIGHT  the light stage follows, so only the full grid has such routes
 */
template <bool LIGHT>
CUDA_INLINE void resample_frame_down(const Tile &tile)
{
    const bool tables_first = tile.spec.tile.moves || tile.shape.table_vectors[CONVERT_DOWN];

    if (tables_first) {
        copy_tables<LIGHT>(tile);
        Repeat<CONVERT_PATHS * CONVERT_DIRECTIONS>::run([&](int n) CUDA_LAMBDA {
            compute_weights(tile, n / CONVERT_DIRECTIONS, n % CONVERT_DIRECTIONS);
        });
        sync_block();
    }
    Repeat<LIGHT ? 1 : CONVERT_GRIDS>::run([&](int grid) CUDA_LAMBDA {
        resample_down_from_frame<1>(tile, convert_route_of(grid, 0));
        resample_down_from_frame<2>(tile, convert_route_of(grid, 1));
        resample_down_from_frame<1>(tile, convert_route_of(grid, CONVERT_ALPHA));
    });
    prefetch_frame(tile);
    if (!tables_first)
        copy_tables<LIGHT>(tile);
    sync_block();
}

#endif /* CUDA_CONVERT_SOURCE_CUH */
