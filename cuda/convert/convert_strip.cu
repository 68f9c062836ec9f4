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
 * Conversions through the light stage that keep the size. Subsampled output needs the converted
 * neighbours of each pixel, and converting them again would be dear. So a warp walks down a strip
 * two rows at a time, remembering the rows above and shuffling in the columns beside.
 */

#include "finish.cuh"
#include "light.cuh"
#include "mosaic.cuh"
#include "share.cuh"
#include "window.cuh"

typedef WindowShape<CONVERT_STRIP_STEP, false> Shape;

CUDA_INLINE void light_rows(Brick &brick, const ConvertSpec &spec, const ConvertStripArgs &args)
{
    Group(&full)[4][CONVERT_BRICK_ROWS] = brick.at[CONVERT_GRID_FULL];
    const ConvertTone tone              = current_tone(spec.light, args.frame.colour.light);

    Repeat<CONVERT_STRIP_STEP>::run([&](int row) CUDA_LAMBDA {
        Group samples[4];

        EACH (c, 4)
            EACH (i, CONVERT_GROUP)
                samples[c][i] = full[c][row][i];
        convert_light<false>(samples, tone, spec.light, args.frame.colour);
        EACH (c, 3)
            EACH (i, CONVERT_GROUP)
                full[c][row][i] = samples[c][i];
    });
}

/**
 * The weights of rows y - 1 to y + 2 in a row of halved chroma. A row outside the picture gives its
 * weight to the one next to it.
 */
CUDA_INLINE void halving_weights(float (&weight)[4], const ConvertSpec &spec, int y, int height)
{
    EACH (k, 4)
        weight[k] =
            float_from_bits(spec.window.weights[CONVERT_GRID_CHROMA].y[0][Shape::FIRST_ROW + k]);
    weight[1] = choose(y == 0, add(weight[1], weight[0]), weight[1]);
    weight[0] = choose(y == 0, 0.0f, weight[0]);
    EACH (n, 2) {
        const bool outside = (n == 0 || spec.ragged_out || spec.pad) && y + 2 - n >= height;

        weight[2 - n] = choose(outside, add(weight[2 - n], weight[3 - n]), weight[2 - n]);
        weight[3 - n] = choose(outside, 0.0f, weight[3 - n]);
    }
}

/**
 * When chroma rows are halved, the step at y converts rows y + 1 and y + 2, and writes y and y + 1.
 * It gets the rest from the step above, as one group of each component: row y of luma and alpha,
 * and of chroma the weighted sum of rows y - 1 and y. It leaves the same for the step below.
 * @param brick  comes with the converted rows, and is left ready for subsample_across()
 */
CUDA_INLINE void halve_rows(Brick &brick, Group (&above)[4], const ConvertSpec &spec, int y,
                            int height)
{
    const unsigned *taps = spec.window.weights[CONVERT_GRID_CHROMA].y[0] + Shape::FIRST_ROW;
    // Summing as a borrower does costs an addition, and gives the same bits wherever strips end.
    const bool as_borrower = !spec.light.via_light;
    float own[4], next[4];

    halving_weights(own, spec, y, height);
    halving_weights(next, spec, y + CONVERT_STRIP_STEP, height);
    EACH (c, 4) {
        Group *rows = brick.at[CONVERT_GRID_FULL][c];

        EACH (i, CONVERT_GROUP) {
            const float upper = rows[0][i], lower = rows[1][i];

            if (convert_is_chroma(c)) {
                const float sum =
                    multiply_add(own[2], upper, choose(as_borrower, 0.0f, above[c][i]));
                const float both = choose(taps[3], multiply_add(own[3], lower, sum), sum);
                const float rest = multiply(next[1], lower);

                brick.at[CONVERT_GRID_CHROMA][c][0][i] =
                    choose(as_borrower, add(above[c][i], both), both);
                above[c][i] = choose(taps[0], multiply_add(next[0], upper, rest), rest);
            } else {
                rows[0][i]  = above[c][i];
                rows[1][i]  = upper;
                above[c][i] = lower;
            }
        }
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
 * the lower warp lends what those rows give to that brick. */

CUDA_INLINE bool is_lent(const ConvertSpec &spec, int component)
{
    return component != CONVERT_ALPHA || has_bit(spec.used[CONVERT_GRID_FULL], CONVERT_ALPHA);
}

CUDA_INLINE void lend_rows(const Brick &brick, const ConvertSpec &spec, int exchange)
{
    EACH (c, 4) {
        const Group &samples = convert_is_chroma(c) ? brick.at[CONVERT_GRID_CHROMA][c][0]
                                                    : brick.at[CONVERT_GRID_FULL][c][1];

        if (thread_index() >= CONVERT_WARP && is_lent(spec, c))
            store_shared(exchange + convert_loan_offset(c, thread_index() - CONVERT_WARP),
                         f32x4{ { samples[0], samples[1], samples[2], samples[3] } });
    }
    sync_block();
}

CUDA_INLINE void borrow_rows(Brick &brick, const Group (&above)[4], const ConvertSpec &spec,
                             int exchange)
{
    EACH (c, 4) {
        Group lent = { 0 };

        if (is_lent(spec, c))
            load_shared_group(lent, exchange + convert_loan_offset(c, thread_index()));
        EACH (i, CONVERT_GROUP) {
            if (convert_is_chroma(c)) {
                brick.at[CONVERT_GRID_CHROMA][c][0][i] = add(above[c][i], lent[i]);
            } else {
                brick.at[CONVERT_GRID_FULL][c][0][i] = above[c][i];
                brick.at[CONVERT_GRID_FULL][c][1][i] = lent[i];
            }
        }
    }
}

CUDA_INLINE int strip_top(const ConvertStripArgs &args, int warp)
{
    return CONVERT_STRIP_STEP * (int)((u32)warp * args.steps >> CONVERT_STEPS_POINT);
}

CUDA_KERNEL(convert_strip, ConvertStripArgs, CONVERT_STRIP_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const ConvertSpec &spec             = read_spec(storage);
    const ConvertWindowWeights &weights = spec.window.weights[CONVERT_GRID_CHROMA];
    const ConvertPlane &picture         = args.frame.in[0];
    const int exchange                  = convert_light_tables_bytes(&spec.light);
    const bool halving                  = spec.out.log2_chroma_h;

    const u32 thread = thread_index();
    const int lanes  = convert_strip_lanes(&weights);
    const int lane =
        (int)(thread % CONVERT_WARP) - convert_strip_reads(&weights, CONVERT_COLUMN_BEFORE);
    const int x      = (block_x() * lanes + lane) * CONVERT_GROUP;
    const int out_x  = (u32)lane < (u32)lanes ? x : (args.frame.out[0].width + 3) & -CONVERT_GROUP;
    const int warp   = block_y() * (CONVERT_STRIP_THREADS / CONVERT_WARP) + thread / CONVERT_WARP;
    const int top    = strip_top(args, warp);
    const int bottom = smaller(strip_top(args, warp + 1), args.frame.out[0].height);
    const bool borrows = halving && thread < CONVERT_BORROWERS && bottom < args.frame.out[0].height;
    Group above[4]     = {};

    if (exchange) {
        share_light_tables(spec.light, args.frame.colour.light, CONVERT_STRIP_THREADS);
        sync_block();
    }
    if (top >= bottom)
        return;

    ROLLED for (int y = halving ? top - CONVERT_STRIP_STEP : top; y < bottom;
                y += CONVERT_STRIP_STEP)
    {
        Brick brick = {};

        if (borrows && y + CONVERT_STRIP_STEP >= bottom) {
            borrow_rows(brick, above, spec, exchange);
        } else {
            if (spec.mosaic.demosaic)
                fill_from_mosaic<CONVERT_STRIP_STEP>(brick, spec, args.frame, x, y);
            else
                fill_from_windows<Shape, 1>(brick, spec, args.frame, x, y);
            light_rows(brick, spec, args);
            EACH (c, 4)
                EACH (row, CONVERT_STRIP_STEP)
                    EACH (i, CONVERT_GROUP)
                        brick.at[CONVERT_GRID_CHROMA][c][row][i] =
                            brick.at[CONVERT_GRID_FULL][c][row][i];
            if (halving)
                halve_rows(brick, above, spec, y, picture.height);
        }
        if (halving && y < top) {
            lend_rows(brick, spec, exchange);
            continue;
        }
        EACH (n, 2)
            EACH (row, CONVERT_STRIP_STEP)
                if (spec.out.log2_chroma_w && (row == 0 || !halving))
                    subsample_across(brick.at[CONVERT_GRID_CHROMA][n + 1][row], spec, x,
                                     picture.width);
        finish_brick<CONVERT_STRIP_STEP>(spec, args.frame, brick, out_x, y, exchange);
    }
}
