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
 * Partial sums: where the reduce kernel leaves them, and how a tile gathers its samples from them.
 */

#ifndef CUDA_CONVERT_PARTIALS_CUH
#define CUDA_CONVERT_PARTIALS_CUH

#include "tile_context.cuh"

#define LOG2_GATHER_BURST 4
#define GATHER_BURST      (1 << LOG2_GATHER_BURST) ///< loads in flight together

/** The address of one. The rows of V follow those of U. */
CUDA_INLINE u64 locate_partial(const Tile &tile, int route, bool is_v, int row, int column)
{
    const int *bands = tile.args.partials[convert_route_path(route)].bands;

    return add_product(tile.args.partials_at[route] + (u32)column * (u32)sizeof(float),
                       row + (is_v ? CONVERT_GROUP * bands[CONVERT_DOWN] : 0),
                       bands[CONVERT_ACROSS] * CONVERT_VECTOR_BYTES);
}

/** A sum that carries what rounding has lost, if the spec asks for that (Kahan's summation). */
struct Total {
    float sum, lost;
};

CUDA_INLINE void add_to(Total &total, const ConvertSpec &spec, float term)
{
    const float carried = choose(spec.tile.compensates, add(term, total.lost), term);
    const float sum     = add(total.sum, carried);
    const float lost    = subtract(carried, subtract(sum, total.sum));

    // An infinite sum loses NaN, which must not be carried on.
    total = Total{ sum, choose(lost == lost, lost, 0.0f) }; // NOLINT(misc-redundant-expression)
}

/** A lane's part of an output: every partial sum down, of its share of those across. */
CUDA_INLINE float gather_lane(const Tile &tile, int route, bool is_v, int x, int y, int lane)
{
    const ConvertPathShape &shape = tile.shape.path[convert_route_path(route)];
    const ConvertPieces &across   = shape.axis[CONVERT_ACROSS].pieces;
    const ConvertPieces &down     = shape.axis[CONVERT_DOWN].pieces;
    const int columns             = convert_piece_count(&across);
    const int rows                = convert_piece_count(&down);
    Total total                   = { 0, 0 };

    // The counts are constant unless the crop moves, and the driver's compiler unrolls short loops.
    for (int done = 0; done < columns; done += 1 << shape.log2_lanes) {
        const int n = smaller(done + lane, columns - 1), interval = n / across.parts;
        const int column = convert_partial_index(&across, x, interval, n - interval * across.parts);
        int row_interval = 0, part = 0;

        ROLLED for (int left = rows; left > 0; left -= GATHER_BURST)
        {
            float terms[GATHER_BURST] = { 0 };

            EACH (k, GATHER_BURST) {
                const int row      = convert_partial_index(&down, y, row_interval, part);
                const bool is_last = ++part == down.parts;

                if (k < left && k < rows)
                    terms[k] = load_global<float>(locate_partial(tile, route, is_v, row, column));
                row_interval += is_last;
                part = choose(is_last, 0, part);
            }
            // Adding in pairs loses little, and is far shorter than compensating each term.
            // Both counts are constant, or nvcc would keep the terms in local memory.
            EACH (level, LOG2_GATHER_BURST)
                EACH (k, GATHER_BURST / 2)
                    if (k < GATHER_BURST >> (level + 1))
                        terms[k] = choose((2 * k + 1) << level < rows,
                                          add(terms[2 * k], terms[2 * k + 1]), terms[2 * k]);
            add_to(total, tile.spec, choose(done + lane < columns, terms[0], 0.0f));
            if (!tile.spec.tile.moves && rows <= GATHER_BURST)
                break;
        }
    }
    return total.sum;
}

/** The output that a sample of a tile is, or the nearest one, counted from the picture's first. */
CUDA_INLINE int gathered_output(const Tile &tile, int route, int direction, int sample)
{
    const int path                  = convert_route_path(route);
    const ConvertPartials &partials = tile.args.partials[path];
    const int halo =
        convert_route_grid(route) == CONVERT_GRID_FULL ? tile.shape.halo[direction] : 0;

    return clip(CONVERT_GROUP * first_band(tile, path, direction) - halo + sample -
                    partials.first_output[direction],
                0, partials.outputs[direction] - 1);
}

/** Fills a route's result. The order of adding depends on the job alone, never on the GPU. */
CUDA_INLINE void gather_route(const Tile &tile, int route)
{
    const ConvertPathShape &shape = tile.shape.path[convert_route_path(route)];
    const int rows                = CONVERT_GROUP * shape.axis[CONVERT_DOWN].count;
    const int samples = convert_route_components(route) * rows * CONVERT_GROUP * shape.groups.value;
    // Shuffles need whole warps.
    const int items = ((samples << shape.log2_lanes) + CONVERT_WARP - 1) & -CONVERT_WARP;

    share_items(
        tile, items, tile.shape.route[route].first_thread[CONVERT_DOWN], [&](int item) CUDA_LAMBDA {
            const int sample = item >> shape.log2_lanes, lane = item - (sample << shape.log2_lanes);
            const int row    = convert_divide(sample >> 2, &shape.groups);
            const int column = sample - CONVERT_GROUP * row * shape.groups.value;
            const bool is_v  = convert_route_components(route) > 1 && row >= rows;
            float sum        = gather_lane(
                       tile, route, is_v, gathered_output(tile, route, CONVERT_ACROSS, column),
                       gathered_output(tile, route, CONVERT_DOWN, row - (is_v ? rows : 0)), lane);

            for (int distance = 1; distance < 1 << shape.log2_lanes; distance *= 2)
                sum = add(sum, float_from_bits(shuffle(float_bits(sum), item ^ distance)));
            if (!lane && sample < samples)
                store_shared(tile.shape.route[route].result + sample * (int)sizeof(float), sum);
        });
}

#endif /* CUDA_CONVERT_PARTIALS_CUH */
