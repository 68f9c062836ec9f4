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
 * Prints the rows of convert_cuda's tile of blue noise, made by Ulichney's void-and-cluster method.
 * It counts in integers, so that every machine makes the same tile.
 */

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "libavutil/common.h"
#include "libavutil/lfg.h"

#include "cuda/convert/interface.h"

#define SIDE  CONVERT_NOISE_SIDE
#define CELLS (SIDE * SIDE)
#define SIGMA 1.5 ///< of the blur by which cells are judged crowded, in cells
#define SEEDS (CELLS / 10)

typedef struct Pattern {
    uint8_t is_set[CELLS];
    int64_t crowding[CELLS];
} Pattern;

static int64_t blur[SIDE][SIDE];

/** The tile repeats, so distances go round its edges. */
static void make_blur(void)
{
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double distance = hypot(FFMIN(x, SIDE - x), FFMIN(y, SIDE - y));

            blur[y][x] = llround(ldexp(exp(-distance * distance / (2 * SIGMA * SIGMA)), 36));
        }
    }
}

static int toggle(Pattern *pattern, int cell)
{
    const int sign = (pattern->is_set[cell] ^= 1) ? 1 : -1;

    for (int i = 0; i < CELLS; i++)
        pattern->crowding[i] +=
            sign * blur[abs(i / SIDE - cell / SIDE)][abs(i % SIDE - cell % SIDE)];
    return cell;
}

/** The most crowded cell that is set, or the least crowded one that is not. */
static int find_extreme(const Pattern *pattern, int is_set)
{
    const int sign = is_set ? 1 : -1;
    int best       = -1;

    for (int i = 0; i < CELLS; i++)
        if (pattern->is_set[i] == is_set &&
            (best < 0 || sign * pattern->crowding[i] > sign * pattern->crowding[best]))
            best = i;
    return best;
}

static int thin_tightest_cluster(Pattern *pattern)
{
    return toggle(pattern, find_extreme(pattern, 1));
}

static int fill_largest_void(Pattern *pattern)
{
    return toggle(pattern, find_extreme(pattern, 0));
}

static void scatter_evenly(Pattern *pattern)
{
    AVLFG random;
    int cell;

    av_lfg_init(&random, 1);
    for (int count = 0; count < SEEDS;) {
        cell = (int)(av_lfg_get(&random) % CELLS);
        if (!pattern->is_set[cell]) {
            toggle(pattern, cell);
            count++;
        }
    }
    do
        cell = thin_tightest_cluster(pattern);
    while (fill_largest_void(pattern) != cell);
}

int main(void)
{
    static Pattern fewer, more;
    static int ranks[CELLS];

    make_blur();
    scatter_evenly(&fewer);
    more = fewer;
    for (int rank = SEEDS - 1; rank >= 0; rank--)
        ranks[thin_tightest_cluster(&fewer)] = rank;
    for (int rank = SEEDS; rank < CELLS; rank++)
        ranks[fill_largest_void(&more)] = rank;
    for (int i = 0; i < CELLS; i++)
        printf("%s%4d,%s", i % 16 ? "" : "   ", ranks[i] * 256 / CELLS, i % 16 == 15 ? "\n" : "");
    return 0;
}
