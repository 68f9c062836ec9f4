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

#include "strip.h"
#include "window.h"

#define BLOCKS_PER_MULTIPROCESSOR 8

/** Sets the weights that make the output's chroma from converted pixels. @return whether they fit
 */
static int fit_subsampling(ConvertGeometryPlan *plan, const ConvertStructure *structure)
{
    const ConvertLayout *out      = &plan->spec.out;
    ConvertWindowWeights *weights = &plan->spec.window.weights[CONVERT_GRID_CHROMA];
    const ConvertAxis across = ff_convert_subsampling_axis(structure, &plan->key, CONVERT_ACROSS);
    ConvertAxis down         = ff_convert_subsampling_axis(structure, &plan->key, CONVERT_DOWN);
    int columns = 0, rows = 0;

    down.interlaced &= plan->spec.interlaced;
    if (out->log2_chroma_w && !(columns = ff_convert_fit_columns(weights, &across)))
        return 0;
    if (out->log2_chroma_h && !(rows = ff_convert_fit_rows(weights, &down, CONVERT_STRIP_STEP, 0)))
        return 0;
    return ff_convert_is_near(columns, rows, CONVERT_STRIP_STEP);
}

/** Rows for each warp. A block converts two rows again, so there are only enough to fill the GPU.
 */
static int strip_rows(const ConvertExtent *out, int lanes, const ConvertLimits *limits)
{
    const int blocks_across = convert_divide_up(out->width, lanes * CONVERT_GROUP);
    const int blocks_down =
        FFMAX(limits->multiprocessors * BLOCKS_PER_MULTIPROCESSOR / blocks_across, 1);

    return FFALIGN(convert_divide_up(out->height, CONVERT_WARPS * blocks_down), CONVERT_STRIP_STEP);
}

int ff_convert_plan_strips(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                           const ConvertLimits *limits)
{
    const ConvertSpec *spec = &plan->spec;
    int lanes;

    if (spec->light.in_constant_luminance || spec->light.out_constant_luminance ||
        spec->out.log2_chroma_w > 1 ||
        !ff_convert_fit_window(plan, structure, CONVERT_STRIP_STEP, spec->out.log2_chroma_h) ||
        !ff_convert_window_is_near(&spec->window, CONVERT_STRIP_STEP) ||
        !fit_subsampling(plan, &structure->key))
        return 0;

    lanes                       = convert_strip_lanes(&spec->window.weights[CONVERT_GRID_CHROMA]);
    plan->kernel                = CONVERT_KERNEL_STRIP;
    plan->args.strip.strip_rows = strip_rows(&plan->key.out, lanes, limits);
    ff_convert_shape_warps(plan, &structure->key, lanes, plan->args.strip.strip_rows);
    plan->shape.shared_bytes += convert_light_tables_bytes(&spec->light);
    if (spec->out.log2_chroma_h)
        plan->shape.shared_bytes += CONVERT_LOAN_BYTES;
    return 1;
}
