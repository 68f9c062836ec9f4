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

#include "cost.h"
#include "tiling.h"

#define MAX_WIDTH       256
#define MAX_HEIGHT      64
#define MIN_THREADS     64
#define GUESSED_THREADS 256

int ff_convert_tile_brick_rows(const ConvertRoutes *routes)
{
    const ConvertStructurePlan *structure = routes->structure;

    return routes->by_plane || convert_turns_rows(&structure->key)
               ? CONVERT_BRICK_ROWS
               : FFMAX(1 << structure->spec.out.log2_chroma_h, 2);
}

/** The most shared memory with which two blocks fit, so that one works while the other waits. */
static int budget(const ConvertLimits *limits)
{
    return limits->multiprocessor_bytes / 2 - convert_reserved_bytes(limits) - 1;
}

static int lay_out(ConvertTiling *tiling, const ConvertRoutes *routes, int width, int height)
{
    return ff_convert_lay_out_tile(tiling, routes, (const int[]){ width, height },
                                   ff_convert_tile_brick_rows(routes));
}

int ff_convert_can_be_tiled(const ConvertRoutes *routes, const ConvertLimits *limits)
{
    ConvertTiling tiling;

    lay_out(&tiling, routes, ff_convert_tile_unit(routes, CONVERT_ACROSS),
            ff_convert_tile_unit(routes, CONVERT_DOWN));
    return tiling.launch.shared_bytes <= budget(limits);
}

/** Sides grow by a unit, and once they are long by what keeps a warp's stores in whole sectors. */
static int next_side(int side, int unit)
{
    return side + FFMAX(unit, side < 32 ? 4 : side < 128 ? 8 : 16);
}

static int longest_side(const ConvertRoutes *routes, enum ConvertDirection direction)
{
    return FFMIN(direction == CONVERT_DOWN ? MAX_HEIGHT : MAX_WIDTH,
                 FFALIGN(ff_convert_tiled_length(routes, direction),
                         ff_convert_tile_unit(routes, direction)));
}

static int64_t search_sizes(ConvertTiling *best, const ConvertRoutes *routes,
                            const ConvertLimits *limits)
{
    const int unit_x = ff_convert_tile_unit(routes, CONVERT_ACROSS);
    const int unit_y = ff_convert_tile_unit(routes, CONVERT_DOWN);
    int64_t least    = INT64_MAX;

    for (int height = unit_y; height <= longest_side(routes, CONVERT_DOWN);
         height     = next_side(height, unit_y)) {
        for (int width = unit_x; width <= longest_side(routes, CONVERT_ACROSS);
             width     = next_side(width, unit_x)) {
            ConvertTiling tiling;
            const int runs = lay_out(&tiling, routes, width, height);

            // The smallest is taken even if it is too large for two.
            if (least < INT64_MAX && (!runs || tiling.launch.shared_bytes > budget(limits)))
                break;
            for (int threads = MIN_THREADS; threads <= CONVERT_TILE_THREADS;
                 threads += threads < CONVERT_TILE_THREADS / 2 ? CONVERT_WARP : 2 * CONVERT_WARP) {
                int64_t cost;

                ff_convert_share_threads(&tiling, routes, threads);
                if ((cost = ff_convert_tiling_cost(&tiling, routes, limits)) < least) {
                    least = cost;
                    *best = tiling;
                }
            }
        }
    }
    return least;
}

int64_t ff_convert_search_tilings(ConvertTiling *best, ConvertRoutes *routes,
                                  const ConvertLimits *limits)
{
    int64_t least = search_sizes(best, routes, limits), cost;
    ConvertTiling other;

    if (!routes->by_plane)
        return least;
    // A small picture can be better off with a step more, which is shared among more threads.
    routes->by_plane = 0;
    cost             = search_sizes(&other, routes, limits);
    routes->by_plane = least <= cost;
    if (!routes->by_plane)
        *best = other;
    return FFMIN(least, cost);
}

/**
 * Halves the side that leaves a tile about four times as wide as it is high.
 * @return 0 if the tile is already the smallest
 */
static int halve(int size[CONVERT_DIRECTIONS], const ConvertRoutes *routes)
{
    const int can_narrow = size[CONVERT_ACROSS] > ff_convert_tile_unit(routes, CONVERT_ACROSS);
    const int can_lower  = size[CONVERT_DOWN] > ff_convert_tile_unit(routes, CONVERT_DOWN);

    if (!can_narrow && !can_lower)
        return 0;
    size[can_lower && (!can_narrow || 4 * size[CONVERT_DOWN] > size[CONVERT_ACROSS])
             ? CONVERT_DOWN
             : CONVERT_ACROSS] /= 2;
    return 1;
}

void ff_convert_guess_tiling(ConvertTiling *tiling, const ConvertRoutes *routes,
                             const ConvertLimits *limits)
{
    const int width  = ff_convert_tiled_length(routes, CONVERT_ACROSS);
    const int height = ff_convert_tiled_length(routes, CONVERT_DOWN);
    const int bytes  = FFMIN(budget(limits), CONVERT_BASIC_SHARED_BYTES);
    int size[]       = { MAX_WIDTH / 2, MAX_HEIGHT / 2 };

    while (convert_divide_up(width, size[0]) * convert_divide_up(height, size[1]) <
               limits->multiprocessors &&
           halve(size, routes))
        continue;
    while ((!lay_out(tiling, routes, size[0], size[1]) || tiling->launch.shared_bytes > bytes) &&
           halve(size, routes))
        continue;
    ff_convert_share_threads(tiling, routes, GUESSED_THREADS);
}
