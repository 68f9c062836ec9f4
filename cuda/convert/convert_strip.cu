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
 * Conversions of light that keep the size. Subsampled output needs the converted neighbours of
 * each pixel, and converting them again would be dear. So a warp walks down a strip two rows at a
 * time, remembering the rows above and shuffling in the columns beside.
 */

#include "finish.cuh"
#include "light.cuh"
#include "share.cuh"
#include "window.cuh"

typedef WindowShape<CONVERT_STRIP_STEP, false> Shape;

CUDA_INLINE void share_light_tables(const ConvertLightSpec &spec, const ConvertLightArgs &args)
{
    const Table tables[] = { light_table(args.decoding_table, convert_decodes_by_table(&spec)),
                             light_table(args.encoding_table, convert_encodes_by_table(&spec)) };

    share_tables(tables, CONVERT_THREADS);
    sync_block();
}

CUDA_INLINE void copy_rows(Brick &to, const Brick &from)
{
    EACH (c, 4)
        EACH (row, CONVERT_STRIP_STEP)
            EACH (i, CONVERT_GROUP)
                to.at[CONVERT_GRID_FULL][c][row][i] = from.at[CONVERT_GRID_FULL][c][row][i];
}

CUDA_INLINE void light_rows(Brick &brick, const ConvertSpec &spec, const ConvertStripArgs &args)
{
    Group(&full)[4][CONVERT_BRICK_ROWS] = brick.at[CONVERT_GRID_FULL];

    Repeat<CONVERT_STRIP_STEP * CONVERT_GROUP>::run([&](int n) CUDA_LAMBDA {
        const int row = n / CONVERT_GROUP, i = n % CONVERT_GROUP;
        Colour colour = { full[0][row][i], full[1][row][i], full[2][row][i] };

        convert_light<false>(colour,
                            multiply(full[CONVERT_ALPHA][row][i], args.frame.colour.alpha_scale),
                            spec.light, args.frame.colour.light);
        EACH (c, 3)
            full[c][row][i] = colour[c];
    });
}

/** Filters rows y - 1 to y + 2. A row outside the picture gives its weight to the one next to it.
 */
CUDA_INLINE void halve_rows(Group &result, const ConvertWindowWeights &weights, const Group *above,
                            const Group *below, int y, int height)
{
    const unsigned *taps = weights.y[0] + Shape::FIRST_ROW;
    float weight[4];

    EACH (k, 4)
        weight[k] = float_from_bits(taps[k]);
    weight[1] = add(weight[1], choose(y == 0, weight[0], 0.0f));
    weight[0] = choose(y == 0, 0.0f, weight[0]);
    EACH (n, 2) {
        const bool outside = y + 2 - n >= height;

        weight[2 - n] = add(weight[2 - n], choose(outside, weight[3 - n], 0.0f));
        weight[3 - n] = choose(outside, 0.0f, weight[3 - n]);
    }
    EACH (i, CONVERT_GROUP) {
        float sum = multiply(weight[1], above[1][i]);

        sum       = choose(taps[0], multiply_add(weight[0], above[0][i], sum), sum);
        sum       = multiply_add(weight[2], below[0][i], sum);
        result[i] = choose(taps[3], multiply_add(weight[3], below[1][i], sum), sum);
    }
}

CUDA_INLINE float from_lane(float value, int distance)
{
    return float_from_bits(shuffle(float_bits(value), thread_index() + distance));
}

CUDA_INLINE void subsample_across(Group &samples, const ConvertSpec &spec, int x, int width)
{
    const ConvertWindowWeights &weights = spec.window.weights[CONVERT_GRID_CHROMA];
    WindowRow row                       = { 0 };

    repeat_last_sample(samples, spec, x, width);
    EACH (i, CONVERT_GROUP)
        row[CONVERT_OWN_COLUMN + i] = samples[i];
    if (convert_strip_reads(&weights, CONVERT_COLUMN_BEFORE))
        row[CONVERT_COLUMN_BEFORE] = choose(x > 0, from_lane(samples[3], -1), samples[0]);
    if (convert_strip_reads(&weights, CONVERT_NEXT_COLUMN))
        row[CONVERT_NEXT_COLUMN] =
            choose(x + CONVERT_GROUP < width, from_lane(samples[0], 1), samples[3]);
    filter_across<Shape>(samples, weights, row);
}

/* A strip's last step converts the same rows as the first step of the strip below. Within a block,
 * the lower warp lends them. */

CUDA_INLINE void lend_rows(const Brick &brick, const ConvertSpec &spec, int exchange)
{
    EACH (c, 4) {
        EACH (row, CONVERT_STRIP_STEP) {
            const Group &samples = brick.at[CONVERT_GRID_FULL][c][row];

            if (thread_index() >= CONVERT_WARP &&
                (c != CONVERT_ALPHA || has_bit(spec.used[CONVERT_GRID_FULL], c)))
                store_shared(exchange + convert_loan_offset(c, row, thread_index() - CONVERT_WARP),
                             f32x4{ { samples[0], samples[1], samples[2], samples[3] } });
        }
    }
    sync_block();
}

CUDA_INLINE void borrow_rows(Brick &brick, const ConvertSpec &spec, int exchange)
{
    EACH (c, 4)
        EACH (row, CONVERT_STRIP_STEP)
            if (c != CONVERT_ALPHA || has_bit(spec.used[CONVERT_GRID_FULL], c))
                load_shared_group(brick.at[CONVERT_GRID_FULL][c][row],
                                  exchange + convert_loan_offset(c, row, thread_index()));
}

CUDA_KERNEL(convert_strip, ConvertStripArgs, CONVERT_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const ConvertSpec &spec             = read_spec(storage);
    const ConvertWindowWeights &weights = spec.window.weights[CONVERT_GRID_CHROMA];
    const ConvertPlane &picture         = args.frame.in[0];
    const int exchange                  = convert_light_tables_bytes(&spec.light);
    const bool has_table                = exchange;
    // When chroma rows are halved, the step at y converts rows y + 1 and y + 2, and writes y and y
    // + 1.
    const bool halving = spec.out.log2_chroma_h;

    const u32 thread = thread_index();
    const int lanes  = convert_strip_lanes(&weights);
    const int lane =
        (int)(thread % CONVERT_WARP) - convert_strip_reads(&weights, CONVERT_COLUMN_BEFORE);
    const int x      = (block_x() * lanes + lane) * CONVERT_GROUP;
    const int out_x  = (u32)lane < (u32)lanes ? x : (args.frame.out[0].width + 3) & -CONVERT_GROUP;
    const int warp   = block_y() * (CONVERT_THREADS / CONVERT_WARP) + thread / CONVERT_WARP;
    const int top    = warp * args.strip_rows;
    const int bottom = smaller(top + args.strip_rows, args.frame.out[0].height);
    const int first  = halving ? top - CONVERT_STRIP_STEP : top;
    const bool borrows = halving && thread < CONVERT_BORROWERS && bottom < args.frame.out[0].height;
    Brick above = {}, next = {};

    fill_from_windows<Shape, 1>(next, spec, args.frame, x, first);
    if (has_table)
        share_light_tables(spec.light, args.frame.colour.light);
    if (top >= bottom)
        return;

    ROLLED for (int y = first; y < bottom; y += CONVERT_STRIP_STEP)
    {
        Brick fresh = {}, brick = {};

        if (borrows && y + CONVERT_STRIP_STEP >= bottom) {
            borrow_rows(fresh, spec, exchange);
        } else {
            // Asked for a step early, rows arrive while the previous ones are converted.
            copy_rows(fresh, next);
            fill_from_windows<Shape, 1>(next, spec, args.frame, x, y + CONVERT_STRIP_STEP);
            light_rows(fresh, spec, args);
        }
        if (y < top)
            lend_rows(fresh, spec, exchange);
        EACH (c, 4) {
            const Group *old_rows = above.at[CONVERT_GRID_FULL][c];
            const Group *new_rows = fresh.at[CONVERT_GRID_FULL][c];

            EACH (i, CONVERT_GROUP) {
                brick.at[CONVERT_GRID_FULL][c][0][i] =
                    choose(halving, old_rows[1][i], new_rows[0][i]);
                brick.at[CONVERT_GRID_FULL][c][1][i] =
                    choose(halving, new_rows[0][i], new_rows[1][i]);
                EACH (row, CONVERT_STRIP_STEP)
                    brick.at[CONVERT_GRID_CHROMA][c][row][i] = new_rows[row][i];
            }
        }
        if (y >= top) {
            EACH (n, 2) {
                Group *rows = brick.at[CONVERT_GRID_CHROMA][n + 1];

                if (halving)
                    halve_rows(rows[0], weights, above.at[CONVERT_GRID_FULL][n + 1],
                               fresh.at[CONVERT_GRID_FULL][n + 1], y, picture.height);
                EACH (row, CONVERT_STRIP_STEP)
                    if (spec.out.log2_chroma_w && (row == 0 || !halving))
                        subsample_across(rows[row], spec, x, picture.width);
            }
            finish_brick<CONVERT_STRIP_STEP>(spec, args.frame, brick, out_x, y, exchange);
        }
        copy_rows(above, fresh);
    }
}
