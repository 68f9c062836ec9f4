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

#include "plan.h"
#include "taps.h"

#define MAX_TAPS     64 ///< more than any filter has at the same size
#define STRIP_STEP   2
#define LAST_COLUMN  (CONVERT_WINDOW - 1)
#define OWN_COLUMNS  (((1 << CONVERT_GROUP) - 1) << 1)

/** @return the mask of the columns read, or 0 if the filter does not fit */
static int fit_columns(ConvertWindowFilter *filter, const ConvertAxis *axis)
{
    const int own = CONVERT_GROUP >> axis->in.log2_step;
    int mask      = 0;

    for (int i = 0; i < CONVERT_GROUP >> axis->out.log2_step; i++) {
        double weights[MAX_TAPS];
        int first;
        const int count = ff_convert_taps(weights, &first, axis, i, 0);

        first -= convert_first_sample(&axis->in);
        if (first < -1 || first + count > own + 1)
            return 0;
        for (int k = 0; k < count; k++) {
            const int column = first + k == own ? LAST_COLUMN : first + k + 1;

            filter->x[i][column] = av_float2int((float)weights[k]);
            mask |= 1 << column;
        }
    }
    return mask;
}

/** The rows that a thread makes, and the window of source rows that it has for them. */
typedef struct RowWindow {
    int first_output, outputs; ///< on the full grid
    int first_source, sources;
} RowWindow;

/** @return the mask of the rows read, or 0 if the filter does not fit */
static int fit_rows(ConvertWindowFilter *filter, const ConvertAxis *axis, const RowWindow *window)
{
    const int period = 1 << (FFMAX(axis->in.log2_step, axis->out.log2_step) + axis->interlaced);
    int mask         = 0;

    if (window->outputs % period)
        return 0;
    memset(filter->y, 0, sizeof(filter->y));
    for (int i = 0; i < window->outputs >> axis->out.log2_step; i++) {
        double weights[MAX_TAPS];
        int first;
        const int count = ff_convert_taps(weights, &first, axis, window->first_output + i, 0);

        first -= convert_first_sample(&axis->in) + window->first_source;
        if (first < 0 || first + count > window->sources)
            return 0;
        for (int k = 0; k < count; k++) {
            filter->y[i][first + k] = av_float2int((float)weights[k]);
            mask |= (weights[k] != 0) << (first + k);
        }
    }
    return mask;
}

/** Components 1 and 2 go through the filters; so does component 0, to the chroma grid. */
static int fit_filters(ConvertWindowSpec *spec, const ConvertRequest *request, const int reads[CONVERT_GRIDS], const RowWindow *window)
{
    memset(spec, 0, sizeof(*spec));
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        const int filtered = reads[grid] & (grid == CONVERT_GRID_FULL ? 6 : 7);
        const ConvertAxis across = ff_convert_axis(request, 1, grid, 0), down = ff_convert_axis(request, 1, grid, 1);
        const int columns = filtered ? fit_columns(&spec->filter[grid], &across) : 0;
        const int rows    = filtered ? fit_rows(&spec->filter[grid], &down, window) : 0;

        if (filtered && (!columns || !rows))
            return 0;
        for (int c = 0; c < 4; c++) {
            const int through_filter = filtered >> c & 1;

            spec->first_row[c] = convert_is_chroma(c) ? window->first_source : window->first_output - 1;
            if (reads[grid] >> c & 1) {
                spec->rows_read[c] |= through_filter ? rows : ((1 << window->outputs) - 1) << 1;
                spec->columns_read[c] |= through_filter ? columns : OWN_COLUMNS;
            }
        }
    }
    return 1;
}

/** Tries each place for the window. That of unsubsampled rows is fixed, one row above their own. */
static int fit_window(ConvertSpec *spec, const ConvertRequest *request, const int reads[CONVERT_GRIDS], int first_output, int rows, int max_rows)
{
    RowWindow window = { first_output, rows, first_output - 1, max_rows + 2 };

    spec->rows = rows;
    if (rows < 1 << spec->out.log2_chroma_h)
        return 0;
    if (fit_filters(&spec->window, request, reads, &window))
        return 1;
    window.first_source--;
    return spec->in.log2_chroma_h && fit_filters(&spec->window, request, reads, &window);
}

/** Whether a thread's pixels are too wide for one store, which would leave gaps between lanes. */
static int needs_transposing(const ConvertLayout *out)
{
    return CONVERT_GROUP * out->field[0].step > 16 || (out->field[0].step == 3 && tune("T3", 0));
}

static void shape_launch(ConvertPlan *plan, const ConvertSide *out, int lanes, int warp_rows, int warps)
{
    plan->spec.transposed = needs_transposing(&plan->spec.out) && tune("TR", 1);
    plan->threads         = warps * CONVERT_WARP;
    plan->grid_width      = convert_divide_up(out->width, lanes * CONVERT_GROUP);
    plan->grid_height     = convert_divide_up(out->height, warps * warp_rows);
    if (plan->spec.transposed)
        plan->shared_bytes += plan->threads * CONVERT_GROUP * plan->spec.out.field[0].step;
}

static int plan_direct(ConvertPlan *plan, const ConvertRequest *request, const int reads[CONVERT_GRIDS])
{
    const int bits = av_get_padded_bits_per_pixel(av_pix_fmt_desc_get(request->in.format.id)) + av_get_padded_bits_per_pixel(av_pix_fmt_desc_get(request->out.format.id));
    // Enough bytes in flight to cover the memory's latency, and no more registers than that takes.
    int rows = tune("ROWS", bits > 96 ? 2 : CONVERT_BLOCK_ROWS);

    if (reads[CONVERT_GRID_CHROMA] >> CONVERT_ALPHA)
        return 0;
    while (!fit_window(&plan->spec, request, reads, 0, rows, CONVERT_BLOCK_ROWS))
        if ((rows *= 2) > CONVERT_BLOCK_ROWS)
            return 0;
    plan->kernel = CONVERT_KERNEL_DIRECT;
    shape_launch(plan, &request->out, CONVERT_WARP, rows, tune("WARPS", 4));
    return 1;
}

static int plan_strips(ConvertPlan *plan, const ConvertRequest *request, const int reads[CONVERT_GRIDS], int multiprocessors)
{
    ConvertSpec *spec           = &plan->spec;
    ConvertWindowFilter *filter = &spec->window.filter[CONVERT_GRID_CHROMA];
    const ConvertAxis across = ff_convert_subsampling_axis(request, 0), down = ff_convert_subsampling_axis(request, 1);
    const RowWindow window = { 0, STRIP_STEP, -1, STRIP_STEP + 2 };
    const int warps        = tune("WARPS", 4);
    int columns = 0, lanes, strips;

    if (spec->light.in_constant_luminance || spec->light.out_constant_luminance || spec->out.log2_chroma_w > 1)
        return 0;
    if (!fit_window(spec, request, reads, spec->out.log2_chroma_h, STRIP_STEP, STRIP_STEP))
        return 0;
    if (spec->out.log2_chroma_w && !(columns = fit_columns(filter, &across)))
        return 0;
    if (spec->out.log2_chroma_h && !fit_rows(filter, &down, &window))
        return 0;

    // Strips are as long as they can be, since each converts two rows again, yet fill the GPU.
    lanes  = CONVERT_WARP - (columns & 1) - (columns >> LAST_COLUMN);
    strips = warps * FFMAX(multiprocessors * tune("SB", 6) / convert_divide_up(request->out.width, lanes * CONVERT_GROUP), 1);
    plan->args.strip.strip_rows = FFALIGN(convert_divide_up(request->out.height, strips), STRIP_STEP);
    plan->kernel                = CONVERT_KERNEL_STRIP;
    plan->shared_bytes          = spec->light.in_curve == CONVERT_CURVE_PQ ? CONVERT_PQ_TABLE_BYTES : 0;
    shape_launch(plan, &request->out, lanes, plan->args.strip.strip_rows, warps);
    return 1;
}

int ff_convert_plan_window(ConvertPlan *plan, const ConvertRequest *request, const int reads[CONVERT_GRIDS], int multiprocessors)
{
    const ConvertAxis luma_rows   = ff_convert_axis(request, 0, CONVERT_GRID_FULL, 1);
    const ConvertAxis chroma_rows = ff_convert_axis(request, 1, CONVERT_GRID_CHROMA, 1);
    ConvertSpec *spec             = &plan->spec;
    ConvertRequest fields         = *request;

    if (convert_resizes(request) || request->out.area.left || request->out.area.top || !ff_convert_axis_is_copy(&luma_rows) || tune("TILE", 0))
        return 0;
    // Where rows are only copied, fields make no difference, and would only lengthen the period.
    if (ff_convert_axis_is_copy(&chroma_rows) && (!spec->in.log2_chroma_h || !(reads[CONVERT_GRID_FULL] & 6)))
        fields.interlaced = 0;

    spec->interlaced = fields.interlaced;
    if (request->converts_light ? plan_strips(plan, &fields, reads, multiprocessors) : plan_direct(plan, &fields, reads))
        return 1;
    spec->interlaced = 0;
    memset(&spec->window, 0, sizeof(spec->window));
    return 0;
}
