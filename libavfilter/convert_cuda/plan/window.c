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

#include "libavutil/intfloat.h"

#include "libavfilter/convert_cuda/resample/taps.h"

#include "window.h"

#define MAX_TAPS 64 ///< more than any filter has at the same size

/** A mask of `count` bits, from bit `first`. */
#define BITS(first, count) (((1 << (count)) - 1) << (first))

int ff_convert_suits_windows(const ConvertStructure *structure, const ConvertGeometry *geometry)
{
    const ConvertAxis luma_rows =
        ff_convert_axis(structure, geometry, 0, CONVERT_GRID_FULL, CONVERT_DOWN);

    return !structure->resizes && !geometry->out.area.left && !geometry->out.area.top &&
           ff_convert_axis_is_copy(&luma_rows);
}

int ff_convert_fit_columns(ConvertWindowWeights *weights, const ConvertAxis *axis)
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

int ff_convert_fit_rows(ConvertWindowWeights *weights, const ConvertAxis *axis, int rows, int lag)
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

/** Where rows are only copied, fields make no difference, and would only call for taller bricks. */
static int needs_fields(const ConvertStructurePlan *structure, const ConvertGeometry *geometry)
{
    const ConvertAxis chroma_rows =
        ff_convert_axis(&structure->key, geometry, 1, CONVERT_GRID_CHROMA, CONVERT_DOWN);
    const int upsamples = structure->spec.in.log2_chroma_h &&
                          structure->reads[CONVERT_GRID_FULL] & CONVERT_CHROMA_MASK;

    return structure->key.interlaced && (upsamples || !ff_convert_axis_is_copy(&chroma_rows));
}

/** One filter serves each grid: U and V go through it, and so does Y on its way to chroma. */
static int fit_grid(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                    enum ConvertGrid grid)
{
    ConvertWindowSpec *window = &plan->spec.window;
    const int reads = structure->reads[grid], rows = plan->spec.rows;
    const int filtered =
        reads & (grid == CONVERT_GRID_FULL ? CONVERT_CHROMA_MASK : CONVERT_COLOUR_MASK);
    const ConvertAxis across =
        ff_convert_axis(&structure->key, &plan->key, 1, grid, CONVERT_ACROSS);
    ConvertAxis down = ff_convert_axis(&structure->key, &plan->key, 1, grid, CONVERT_DOWN);
    int columns_read = 0, rows_read = 0;

    down.interlaced = plan->spec.interlaced;
    if (filtered &&
        (!(columns_read = ff_convert_fit_columns(&window->weights[grid], &across)) ||
         !(rows_read = ff_convert_fit_rows(&window->weights[grid], &down, rows, window->lag))))
        return 0;
    for (int c = 0; c < 4; c++) {
        if (filtered >> c & 1) {
            window->rows_read[c] |= rows_read;
            window->columns_read[c] |= columns_read;
        } else if (reads >> c & 1) {
            window->rows_read[c] |= BITS(CONVERT_OWN_ROW, rows);
            window->columns_read[c] |= BITS(CONVERT_OWN_COLUMN, CONVERT_GROUP);
        }
    }
    return 1;
}

int ff_convert_fit_window(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                          int rows, int lag)
{
    ConvertSpec *spec = &plan->spec;

    spec->rows       = rows;
    spec->interlaced = needs_fields(structure, &plan->key);
    spec->window     = (ConvertWindowSpec){ .lag = lag };
    return rows >= 1 << spec->out.log2_chroma_h && fit_grid(plan, structure, CONVERT_GRID_FULL) &&
           fit_grid(plan, structure, CONVERT_GRID_CHROMA);
}

int ff_convert_is_near(int columns, int rows, int brick_rows)
{
    const int reach = CONVERT_NEAR_REACH;

    return !(columns & ~BITS(CONVERT_OWN_COLUMN - reach, CONVERT_GROUP + 2 * reach)) &&
           !(rows & ~BITS(CONVERT_OWN_ROW - reach, brick_rows + 2 * reach));
}

int ff_convert_window_is_near(const ConvertWindowSpec *window, int brick_rows)
{
    for (int c = 0; c < 4; c++)
        if (!ff_convert_is_near(window->columns_read[c], window->rows_read[c], brick_rows))
            return 0;
    return 1;
}

void ff_convert_plan_coalescing(ConvertGeometryPlan *plan, const ConvertStructure *structure)
{
    const int step = plan->spec.out.field[0].step;
    // Such a tensor's rows start at any address.
    const int is_staggered = structure->tensor && plan->key.turned.width % CONVERT_GROUP;

    // A group that is too wide for one store would leave gaps between the lanes' stores.
    plan->spec.coalescing = CONVERT_GROUP * step > CONVERT_VECTOR_BYTES || is_staggered;
    plan->shape.shared_bytes =
        plan->spec.coalescing ? convert_coalescing_bytes(plan->shape.threads, step) : 0;
}
