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
 * Fills a brick straight from the frame, resampling chroma in registers.
 */

#ifndef CUDA_CONVERT_WINDOW_CUH
#define CUDA_CONVERT_WINDOW_CUH

#include "load.cuh"

typedef float WindowRow[CONVERT_WINDOW_COLUMNS];

/** The size of a kernel's largest brick, and how many samples beyond it its filters can reach. */
template <int BRICK_ROWS, bool FAR>
struct WindowShape {
    static const int ROWS         = BRICK_ROWS;
    static const int REACH_Y      = FAR ? CONVERT_OWN_ROW : CONVERT_NEAR_REACH;
    static const int REACH_X      = FAR ? CONVERT_GROUP : CONVERT_NEAR_REACH;
    static const int FIRST_ROW    = CONVERT_OWN_ROW - REACH_Y;
    static const int FIRST_COLUMN = CONVERT_OWN_COLUMN - REACH_X;
    static const int COLUMNS      = CONVERT_GROUP + 2 * REACH_X;
};

/** A weight of exactly 1 is the only one of its sum, and hands the bits on untouched. */
CUDA_INLINE float add_tap(float sum, u32 weight, float sample)
{
    return choose(weight == power_of_two_bits(0), sample,
                  multiply_add(float_from_bits(weight), sample, sum));
}

template <typename Shape>
CUDA_INLINE void filter_across(Group &result, const ConvertWindowWeights &weights,
                               const WindowRow &samples)
{
    Repeat<CONVERT_GROUP>::run([&](int i) CUDA_LAMBDA {
        result[i] = -0.0f;
        EACH (n, Shape::COLUMNS) {
            const int k = Shape::FIRST_COLUMN + n;

            result[i] =
                choose(weights.x[i][k], add_tap(result[i], weights.x[i][k], samples[k]), result[i]);
        }
    });
}

/** What has been read of a row of the plane in hand, for the components that share it. */
struct RowCache {
    u64 address;
    int pitch;
    int columns; ///< mask of those that have been loaded
    GroupWords before, own, after;
};

#define COLUMNS_BEFORE ((1 << CONVERT_OWN_COLUMN) - 1)
#define COLUMNS_AFTER  (COLUMNS_BEFORE << CONVERT_NEXT_COLUMN)

static_assert(CONVERT_NEAR_REACH == 1, "a near window loads one sample on each side");

/** Sample i of a group in which the first `count` samples, 1, 2 or 4, are taken to repeat. */
CUDA_INLINE float repeated(const Group &group, int i, int count)
{
    return choose(count == CONVERT_GROUP, group[i], choose(count == 2, group[i & 1], group[0]));
}

/** A far window reads its neighbours as whole groups, and a near one as single samples. */
template <typename Shape>
CUDA_INLINE void load_neighbours(WindowRow &window, RowCache &cache, const ConvertSpec &spec,
                                 int component, const ConvertPlane &plane, int row, int left,
                                 int columns)
{
    const int count = CONVERT_GROUP >> log2_step_x(spec.in, component);
    const int right = left + count;
    const bool far  = Shape::REACH_X > CONVERT_NEAR_REACH;
    Group group;

    if (far && columns & COLUMNS_BEFORE) {
        load_group(group, spec, component, plane, row, larger(left - count, 0), count, cache.before,
                   cache.columns & COLUMNS_BEFORE);
        EACH (i, CONVERT_GROUP)
            window[i] = choose(left > 0, repeated(group, i, count), group[0]);
    } else if (!far && columns & COLUMNS_BEFORE) {
        const float sample = load_sample(spec, component, plane, row, larger(left - 1, 0),
                                         cache.before[0], cache.columns & COLUMNS_BEFORE);

        EACH (i, CONVERT_GROUP)
            window[i] = sample;
    }

    if (far && columns & COLUMNS_AFTER) {
        const int start = choose(right < plane.width, right, left);

        load_group(group, spec, component, plane, row, start, count, cache.after,
                   cache.columns & COLUMNS_AFTER);
        repeat_last_sample(group, spec, start, plane.width);
        EACH (i, CONVERT_GROUP)
            window[CONVERT_NEXT_COLUMN + i] =
                choose(right < plane.width, group[i], repeated(group, CONVERT_GROUP - 1, count));
    } else if (!far && columns & COLUMNS_AFTER) {
        const float sample =
            load_sample(spec, component, plane, row, smaller(right, plane.width - 1),
                        cache.after[0], cache.columns & COLUMNS_AFTER);

        EACH (i, CONVERT_GROUP)
            window[CONVERT_NEXT_COLUMN + i] = sample;
    }
}

/** Row k of a component's window. Components come in order. */
template <typename Shape>
CUDA_INLINE void load_window_row(WindowRow &window, RowCache &cache, const ConvertSpec &spec,
                                 const ConvertArgs &args, int component, int k, int x, int y)
{
    // Telling the compiler which planes are alike lets it share their addressing too.
    const bool shared = shares_previous_plane(spec, component);
    const bool halved = convert_is_chroma(component) && is_subsampled(spec.in);
    const int columns =
        has_bit(spec.window.rows_read[component], k) ? spec.window.columns_read[component] : 0;
    const int shift_x = log2_step_x(spec.in, component), shift_y = log2_step_y(spec.in, component);

    cache.address = choose(shared, cache.address, args.in[component].address);
    cache.pitch   = choose(shared, cache.pitch, args.in[component].pitch);
    cache.columns = choose(shared, cache.columns, 0);
    if (columns) {
        const ConvertPlane plane = { cache.address, cache.pitch,
                                     choose(halved, args.in[1].width, args.in[0].width),
                                     choose(halved, args.in[1].height, args.in[0].height),
                                     args.in[component].bias };
        const int row =
            nearest_row((shift_y ? y >> shift_y : y + spec.window.lag) + k - CONVERT_OWN_ROW,
                        plane.height, spec.interlaced);
        Group own;

        load_group(own, spec, component, plane, row, x >> shift_x, CONVERT_GROUP >> shift_x,
                   cache.own, cache.columns);
        repeat_last_sample(own, spec, x >> shift_x, plane.width);
        EACH (i, CONVERT_GROUP)
            window[CONVERT_OWN_COLUMN + i] = own[i];
        if (component != CONVERT_ALPHA)
            load_neighbours<Shape>(window, cache, spec, component, plane, row, x >> shift_x,
                                   columns);
    }
    cache.columns |= columns;
}

/** Luma and alpha go to the full grid as they are, and alpha goes nowhere else. */
CUDA_INLINE bool is_filtered(int component, int grid)
{
    return grid == CONVERT_GRID_FULL ? convert_is_chroma(component) : component != CONVERT_ALPHA;
}

template <typename Shape>
CUDA_INLINE void add_row(WindowRow (&sums)[CONVERT_BRICK_ROWS], const ConvertWindowWeights &weights,
                         int k, const WindowRow &samples)
{
    Repeat<Shape::ROWS>::run([&](int row) CUDA_LAMBDA {
        if (weights.y[row][k])
            EACH (n, Shape::COLUMNS) {
                const int i = Shape::FIRST_COLUMN + n;

                sums[row][i] = add_tap(sums[row][i], weights.y[row][k], samples[i]);
            }
    });
}

/** Fills the first GRIDS grids. A brick outside the picture gets the samples of one inside. */
template <typename Shape, int GRIDS>
CUDA_INLINE void fill_from_windows(Brick &brick, const ConvertSpec &spec, const ConvertArgs &args,
                                   int x, int y)
{
    WindowRow sums[GRIDS][3][CONVERT_BRICK_ROWS] = {};

    x = clip(x, 0, (args.in[0].width - 1) & -CONVERT_GROUP);
    Repeat<Shape::ROWS + 2 * Shape::REACH_Y>::run([&](int n) CUDA_LAMBDA {
        const int k = Shape::FIRST_ROW + n, own_row = k - CONVERT_OWN_ROW;
        const bool is_own = own_row >= 0 && own_row < Shape::ROWS;
        RowCache cache    = {};

        Repeat<4>::run([&](int c) CUDA_LAMBDA {
            WindowRow window = { 0 };

            if (c == CONVERT_ALPHA && !is_own)
                return;
            load_window_row<Shape>(window, cache, spec, args, c, k, x, y);
            EACH (grid, GRIDS)
                if (is_filtered(c, grid))
                    add_row<Shape>(sums[grid][c], spec.window.weights[grid], k, window);
            if (is_own && !convert_is_chroma(c))
                EACH (i, CONVERT_GROUP)
                    brick.at[CONVERT_GRID_FULL][c][own_row][i] = window[CONVERT_OWN_COLUMN + i];
        });
    });
    Repeat<3 * GRIDS>::run([&](int n) CUDA_LAMBDA {
        const int grid = n / 3, c = n % 3;

        EACH (row, Shape::ROWS)
            if (is_filtered(c, grid) && row < spec.rows && spec.window.columns_read[c])
                filter_across<Shape>(brick.at[grid][c][row], spec.window.weights[grid],
                                     sums[grid][c][row]);
    });
}

#endif /* CUDA_CONVERT_WINDOW_CUH */
