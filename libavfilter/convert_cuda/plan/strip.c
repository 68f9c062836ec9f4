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

#define LEAST_BLOCK_STEPS 20
#define CURVE_REGISTERS   80 ///< let the loads from a LUT's curves overlap, which saves a fifth

/** Sets the weights that make the output's chroma from converted pixels. @return whether they fit
 */
static int fit_output(ConvertWindowWeights *weights, const ConvertStructure *structure,
                      const ConvertGeometry *geometry, int by_field)
{
    const ConvertLayout *out = &structure->out.format.layout;
    const ConvertAxis across = ff_convert_subsampling_axis(structure, geometry, CONVERT_ACROSS);
    ConvertAxis down         = ff_convert_subsampling_axis(structure, geometry, CONVERT_DOWN);
    int columns = 0, rows = 0;

    down.interlaced &= by_field;
    if (structure->turn || structure->out.tags.matrix == AVCOL_SPC_BT2020_CL ||
        out->log2_chroma_w > 1)
        return 0;
    if (out->log2_chroma_w && !(columns = ff_convert_fit_columns(weights, &across)))
        return 0;
    if (out->log2_chroma_h && !(rows = ff_convert_fit_rows(weights, &down, CONVERT_STRIP_STEP, 0)))
        return 0;
    return ff_convert_is_near(columns, rows, CONVERT_STRIP_STEP);
}

int ff_convert_suits_strips(const ConvertStructure *structure, const ConvertGeometry *geometry)
{
    ConvertWindowWeights unused;

    // Rows of chroma that are halved by field would need taller steps.
    return !(structure->interlaced && structure->out.format.layout.log2_chroma_h) &&
           fit_output(&unused, structure, geometry, 0);
}

/** Where chroma rows are halved, a block converts two rows again, so it must not be too short. */
static int blocks_per_multiprocessor(const ConvertGeometryPlan *plan, int warp_steps,
                                     const ConvertLimits *limits)
{
    const int resident   = CONVERT_REGISTERS / plan->spec.registers / CONVERT_STRIP_THREADS;
    const int affordable = warp_steps / (LEAST_BLOCK_STEPS * limits->multiprocessors);
    // A cube's time depends on the picture, and a second round lets idle multiprocessors take more.
    const int rounds = !plan->spec.out.log2_chroma_h          ? 3
                       : plan->spec.light.lut.shape.cube_size ? 2
                                                              : 1;

    return av_clip(affordable, 2, rounds * resident);
}

/** Gives every multiprocessor as many blocks, and every block as many rows. */
static void share_rows(ConvertGeometryPlan *plan, int lanes, const ConvertLimits *limits)
{
    const int steps           = convert_divide_up(plan->key.out.height, CONVERT_STRIP_STEP);
    const int warps           = CONVERT_STRIP_THREADS / CONVERT_WARP;
    ConvertLaunchShape *shape = &plan->shape;

    shape->threads       = CONVERT_STRIP_THREADS;
    shape->blocks_across = convert_divide_up(plan->key.out.width, lanes * CONVERT_GROUP);
    shape->blocks_down =
        av_clip(limits->multiprocessors *
                    blocks_per_multiprocessor(plan, steps * shape->blocks_across, limits) /
                    shape->blocks_across,
                1, convert_divide_up(steps, warps));
    // A warp borrows from the next, so none before the picture's end may be idle.
    plan->args.strip.steps =
        FFMAX(convert_divide_up(steps << CONVERT_STEPS_POINT, warps * shape->blocks_down),
              1 << CONVERT_STEPS_POINT);
}

int ff_convert_plan_strips(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                           const ConvertLimits *limits)
{
    const ConvertSpec *spec = &plan->spec;

    if (spec->light.in_constant_luminance ||
        !ff_convert_fit_window(plan, structure, CONVERT_STRIP_STEP, spec->out.log2_chroma_h) ||
        !ff_convert_window_is_near(&spec->window, CONVERT_STRIP_STEP) ||
        !fit_output(&plan->spec.window.weights[CONVERT_GRID_CHROMA], &structure->key, &plan->key,
                    spec->interlaced))
        return 0;

    plan->kernel = CONVERT_KERNEL_STRIP;
    plan->spec.registers =
        spec->light.lut.shape.curve_size ? CURVE_REGISTERS : CONVERT_LEAST_REGISTERS;
    share_rows(plan, convert_strip_lanes(&spec->window.weights[CONVERT_GRID_CHROMA]), limits);
    ff_convert_plan_coalescing(plan, &structure->key);
    plan->shape.shared_bytes += convert_light_tables_bytes(&spec->light);
    if (spec->out.log2_chroma_h)
        plan->shape.shared_bytes +=
            convert_loan_offset(spec->used[CONVERT_GRID_FULL] & CONVERT_ALPHA_MASK ? 4 : 3, 0);
    return 1;
}
