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
 * Plans the direct and strip kernels, which keep the size and filter chroma in registers.
 */

#include "libavutil/common.h"
#include "libavutil/intfloat.h"

#include "stages.h"
#include "taps.h"

#define MAX_TAPS     64 ///< more than any filter has at the same size
#define STRIP_STEP   2
#define STRIP_BLOCKS 8 ///< for each multiprocessor
#define STEP_SAMPLES (STRIP_STEP * CONVERT_GROUP)
#define WARPS        (CONVERT_THREADS / CONVERT_WARP)

#define SPAN(first, count) (((1 << (count)) - 1) << (first))
#define NEAR_COLUMNS       SPAN(CONVERT_OWN_COLUMN - 1, CONVERT_GROUP + 2)
#define NEAR_ROWS(rows)    SPAN(CONVERT_OWN_ROW - 1, (rows) + 2)

/** @return the mask of the columns read, or 0 if the filter does not fit */
static int fit_columns(ConvertWindowWeights *weights, const ConvertAxis *axis)
{
    const int own = CONVERT_GROUP >> axis->in.log2_step;
    int mask      = 0;

    for (int i = 0; i < CONVERT_GROUP >> axis->out.log2_step; i++) {
        double taps[MAX_TAPS];
        int first;
        const int count = ff_convert_taps(taps, &first, axis, i, 0);

        first -= convert_first_sample(&axis->in);
        if (first < -own || first + count > 2 * own)
            return 0;
        for (int k = 0; k < count; k++) {
            const int column =
                first + k + (first + k < own ? CONVERT_OWN_COLUMN : CONVERT_NEXT_COLUMN - own);

            weights->x[i][column] = av_float2int((float)taps[k]);
            mask |= 1 << column;
        }
    }
    return mask;
}

/**
 * @param rows,lag  the full-grid rows that a thread makes, and the first of them
 * @return the mask of the rows read, or 0 if the filter does not fit
 */
static int fit_rows(ConvertWindowWeights *weights, const ConvertAxis *axis, int rows, int lag)
{
    const int period = 1 << (FFMAX(axis->in.log2_step, axis->out.log2_step) + axis->interlaced);
    int mask         = 0;

    if (rows % period)
        return 0;
    for (int i = 0; i < rows >> axis->out.log2_step; i++) {
        double taps[MAX_TAPS];
        int first;
        const int count = ff_convert_taps(taps, &first, axis, lag + i, 0);

        first += CONVERT_OWN_ROW - convert_first_sample(&axis->in) - (axis->in.log2_step ? 0 : lag);
        if (first < 0 || first + count > CONVERT_WINDOW_ROWS)
            return 0;
        for (int k = 0; k < count; k++) {
            weights->y[i][first + k] = av_float2int((float)taps[k]);
            mask |= (taps[k] != 0) << (first + k);
        }
    }
    return mask;
}

/** Components 1 and 2 go through the filters; so does component 0, to the chroma grid. */
static int fit_window(ConvertSpec *spec, const ConvertRequest *request,
                      const int reads[CONVERT_GRIDS], int rows, int lag)
{
    ConvertWindowSpec *window = &spec->window;

    spec->rows = rows;
    *window    = (ConvertWindowSpec){ .lag = lag };
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        const int filtered       = reads[grid] & (grid == CONVERT_GRID_FULL ? 6 : 7);
        const ConvertAxis across = ff_convert_axis(request, 1, grid, 0),
                          down   = ff_convert_axis(request, 1, grid, 1);
        const int columns_read   = filtered ? fit_columns(&window->weights[grid], &across) : 0;
        const int rows_read = filtered ? fit_rows(&window->weights[grid], &down, rows, lag) : 0;

        if (filtered && (!columns_read || !rows_read))
            return 0;
        for (int c = 0; c < 4; c++) {
            if (reads[grid] >> c & 1) {
                window->rows_read[c] |= filtered >> c & 1 ? rows_read : SPAN(CONVERT_OWN_ROW, rows);
                window->columns_read[c] |=
                    filtered >> c & 1 ? columns_read : SPAN(CONVERT_OWN_COLUMN, CONVERT_GROUP);
            }
        }
    }
    return rows >= 1 << spec->out.log2_chroma_h;
}

/** Whether the windows end one sample beyond a block of this many rows. */
static int is_near(const ConvertWindowSpec *window, int rows)
{
    for (int c = 0; c < 4; c++)
        if (window->rows_read[c] & ~NEAR_ROWS(rows) || window->columns_read[c] & ~NEAR_COLUMNS)
            return 0;
    return 1;
}

/** Whether a thread's pixels are too wide for one store, which would leave gaps between lanes. */
static int needs_coalescing(const ConvertLayout *out)
{
    return CONVERT_GROUP * out->field[0].step > 16;
}

static void shape_launch(ConvertPlan *plan, const ConvertSide *out, int lanes, int warp_rows)
{
    plan->spec.coalescing = needs_coalescing(&plan->spec.out);
    plan->threads         = CONVERT_THREADS;
    plan->blocks_across   = convert_divide_up(out->width, lanes * CONVERT_GROUP);
    plan->blocks_down     = convert_divide_up(out->height, WARPS * warp_rows);
    if (plan->spec.coalescing)
        plan->shared_bytes += plan->threads * CONVERT_GROUP * plan->spec.out.field[0].step;
}

static int plan_direct(ConvertPlan *plan, const ConvertRequest *request,
                       const int reads[CONVERT_GRIDS])
{
    const int bits = av_get_padded_bits_per_pixel(av_pix_fmt_desc_get(request->out.format.id));
    // Enough bytes in flight to cover the memory's latency, and no more registers than that takes.
    int rows = bits > 64 ? 2 : CONVERT_BRICK_ROWS;

    if (reads[CONVERT_GRID_CHROMA] >> CONVERT_ALPHA)
        return 0;
    while (!fit_window(&plan->spec, request, reads, rows, 0))
        if ((rows *= 2) > CONVERT_BRICK_ROWS)
            return 0;
    plan->kernel = is_near(&plan->spec.window, CONVERT_BRICK_ROWS) ? CONVERT_KERNEL_DIRECT
                                                                   : CONVERT_KERNEL_DIRECT_FAR;
    // Wide pixels need more registers than the compiler would give them, to be loaded together.
    plan->spec.min_blocks = plan->spec.in.field[0].step > 8 ? 3 : 0;
    shape_launch(plan, &request->out, CONVERT_WARP, rows);
    return 1;
}

static int plan_strips(ConvertPlan *plan, const ConvertRequest *request,
                       const int reads[CONVERT_GRIDS], const ConvertLimits *limits)
{
    ConvertSpec *spec             = &plan->spec;
    ConvertWindowWeights *weights = &spec->window.weights[CONVERT_GRID_CHROMA];
    const ConvertAxis across      = ff_convert_subsampling_axis(request, 0),
                      down        = ff_convert_subsampling_axis(request, 1);
    int columns                   = 0, rows, lanes, strips;

    if (spec->light.in_constant_luminance || spec->light.out_constant_luminance ||
        spec->out.log2_chroma_w > 1)
        return 0;
    if (!fit_window(spec, request, reads, STRIP_STEP, spec->out.log2_chroma_h) ||
        !is_near(&spec->window, STRIP_STEP))
        return 0;
    if (spec->out.log2_chroma_w &&
        (!(columns = fit_columns(weights, &across)) || columns & ~NEAR_COLUMNS))
        return 0;
    if (spec->out.log2_chroma_h &&
        (!(rows = fit_rows(weights, &down, STRIP_STEP, 0)) || rows & ~NEAR_ROWS(STRIP_STEP)))
        return 0;

    // Each block converts two rows again, so there are no more than it takes to balance the GPU.
    lanes =
        CONVERT_WARP - (columns >> (CONVERT_OWN_COLUMN - 1) & 1) - (columns >> CONVERT_NEXT_COLUMN);
    strips = WARPS * FFMAX(limits->multiprocessors * STRIP_BLOCKS /
                               convert_divide_up(request->out.width, lanes * CONVERT_GROUP),
                           1);
    plan->args.strip.strip_rows =
        FFALIGN(convert_divide_up(request->out.height, strips), STRIP_STEP);
    plan->kernel       = CONVERT_KERNEL_STRIP;
    plan->shared_bytes = spec->light.in_curve == CONVERT_CURVE_PQ ? CONVERT_PQ_TABLE_BYTES : 0;
    // Room for the rows that one warp lends another, in all four components.
    if (spec->out.log2_chroma_h)
        plan->shared_bytes +=
            (CONVERT_THREADS - CONVERT_WARP) * 4 * STEP_SAMPLES * (int)sizeof(float);
    shape_launch(plan, &request->out, lanes, plan->args.strip.strip_rows);
    return 1;
}

int ff_convert_plan_window(ConvertPlan *plan, const ConvertRequest *request,
                           const int reads[CONVERT_GRIDS], const ConvertLimits *limits)
{
    const ConvertAxis luma_rows   = ff_convert_axis(request, 0, CONVERT_GRID_FULL, 1);
    const ConvertAxis chroma_rows = ff_convert_axis(request, 1, CONVERT_GRID_CHROMA, 1);
    ConvertSpec *spec             = &plan->spec;
    ConvertRequest fields         = *request;

    if (convert_resizes(request) || request->out.area.left || request->out.area.top ||
        !ff_convert_axis_is_copy(&luma_rows))
        return 0;
    // Where rows are only copied, fields make no difference, and would only lengthen the period.
    if (ff_convert_axis_is_copy(&chroma_rows) &&
        (!spec->in.log2_chroma_h || !(reads[CONVERT_GRID_FULL] & 6)))
        fields.interlaced = 0;

    spec->interlaced = fields.interlaced;
    if (request->via_light ? plan_strips(plan, &fields, reads, limits)
                           : plan_direct(plan, &fields, reads))
        return 1;
    spec->interlaced = 0;
    memset(&spec->window, 0, sizeof(spec->window));
    return 0;
}
