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
 * Fills a block straight from the frame, resampling chroma in registers.
 */

#ifndef CUDA_CONVERT_WINDOW_CUH
#define CUDA_CONVERT_WINDOW_CUH

#include "load.cuh"

typedef float WindowRow[CONVERT_WINDOW];

/** A lone weight of 1 hands the bits on untouched. */
CUDA_INLINE float add_tap(float sum, u32 weight, float sample)
{
    const float weighted = multiply_add(float_from_bits(weight), sample, sum);

    return choose(weight == 0x3F800000, sample, choose(weight, weighted, sum));
}

CUDA_INLINE void filter_across(Group &result, const ConvertWindowFilter &filter,
                               const WindowRow &samples)
{
    EACH (i, CONVERT_GROUP) {
        result[i] = -0.0f;
        EACH (k, CONVERT_WINDOW)
            result[i] = add_tap(result[i], filter.x[i][k], samples[k]);
    }
}

template <int ROWS>
CUDA_INLINE void filter_window(Group (&result)[CONVERT_BLOCK_ROWS],
                               const ConvertWindowFilter &filter,
                               const WindowRow (&window)[ROWS + 2])
{
    EACH (row, ROWS) {
        WindowRow sums;

        EACH (i, CONVERT_WINDOW) {
            sums[i] = -0.0f;
            EACH (k, ROWS + 2)
                sums[i] = add_tap(sums[i], filter.y[row][k], window[k][i]);
        }
        filter_across(result[row], filter, sums);
    }
}

/** The nearest row of the plane, in the same field. */
CUDA_INLINE int nearest_row(const ConvertSpec &spec, int row, int height)
{
    const int field = spec.interlaced ? row & 1 : 0;
    const int last  = height - 1 - (spec.interlaced ? (height - 1 - row) & 1 : 0);

    return clip(row, field, last);
}

CUDA_INLINE bool shares_previous_plane(const ConvertLayout &layout, int component)
{
    return layout.packing == CONVERT_SEMI_PLANAR ? component == 2 : layout.packing != CONVERT_PLANAR && component > 0;
}

/** Row k of each component's window. What components share is read once. */
template <int ROWS>
CUDA_INLINE void load_window_row(WindowRow (&windows)[4][ROWS + 2], const ConvertSpec &spec, const ConvertArgs &args, int k, int x, int y)
{
    GroupWords words = { 0 };
    u32 before = 0, after = 0;
    u64 address = 0;
    int pitch = 0, fetched = 0; // a mask of columns

    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        // Telling the compiler which planes are alike lets it share their addressing too.
        const bool shared         = shares_previous_plane(spec.in, c) && !spec.narrow_in;
        const ConvertPlane &sized = args.in[c == CONVERT_ALPHA ? 0 : c == 2 ? 1 : c];
        const int columns = has_bit(spec.window.rows_read[c], k) ? spec.window.columns_read[c] : 0;
        const int shift   = log2_step_x(spec.in, c);
        const int count   = CONVERT_GROUP >> shift;
        const int left    = x >> shift;
        const int top     = (y >> log2_step_y(spec.in, c)) + spec.window.first_row[c];
        WindowRow &window = windows[c][k];

        address = choose(shared, address, args.in[c].address);
        pitch   = choose(shared, pitch, args.in[c].pitch);
        fetched = choose(shared, fetched, 0);

        const bool full          = !is_subsampled(spec.in);
        const int height         = choose(full, args.in[0].height, sized.height);
        const ConvertPlane plane = { address, pitch, choose(full, args.in[0].width, sized.width), height, args.in[c].bias };
        const int row            = nearest_row(spec, top + k, height);

        if (columns && (c != CONVERT_ALPHA || (k > 0 && k <= ROWS))) {
            Group own;

            load_group(own, spec, c, plane, row, left, count, words, fetched);
            repeat_last_sample(own, spec, left, plane.width);
            EACH (i, CONVERT_GROUP)
                window[i + 1] = own[i];
        }
        if (c != CONVERT_ALPHA && has_bit(columns, 0))
            window[0] = load_sample(spec, c, plane, row, larger(left - 1, 0), before, has_bit(fetched, 0));
        if (c != CONVERT_ALPHA && has_bit(columns, CONVERT_WINDOW - 1))
            window[CONVERT_WINDOW - 1] = load_sample(spec, c, plane, row, smaller(left + count, plane.width - 1), after, has_bit(fetched, CONVERT_WINDOW - 1));
        fetched |= columns;
    });
}

/**
 * Fills up to ROWS rows of the first GRIDS grids. Alpha goes to the full grid only. A block that
 * is outside the picture gets the samples of one that is inside.
 */
template <int ROWS, int GRIDS>
CUDA_INLINE void fill_from_windows(Block &block, const ConvertSpec &spec, const ConvertArgs &args,
                                   int x, int y)
{
    WindowRow windows[4][ROWS + 2] = {};

    x = clip(x, 0, (args.in[0].width - 1) & -CONVERT_GROUP);
    Repeat<ROWS + 2>::run([&](int k) CUDA_LAMBDA { load_window_row<ROWS>(windows, spec, args, k, x, y); });
    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        const WindowRow(&window)[ROWS + 2] = windows[c];

        if (is_chroma(c)) {
            filter_window<ROWS>(block.at[CONVERT_GRID_FULL][c], spec.window.filter[CONVERT_GRID_FULL], window);
        } else {
            EACH (row, ROWS)
                EACH (i, CONVERT_GROUP)
                    block.at[CONVERT_GRID_FULL][c][row][i] = window[row + 1][i + 1];
        }
        if (GRIDS > 1 && c != CONVERT_ALPHA)
            filter_window<ROWS>(block.at[CONVERT_GRID_CHROMA][c], spec.window.filter[CONVERT_GRID_CHROMA], window);
    });
}

#endif /* CUDA_CONVERT_WINDOW_CUH */
