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

#include "measure.h"

#define MOST_PIXELS                    (1 << 19) ///< that are measured in a frame
#define BLOCKS_FOR_EACH_MULTIPROCESSOR 2         ///< more would queue for the scene's counts

/** Loads are counted from the frame's corner, so that they stay aligned wherever the crop moves. */
static void place_input(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure)
{
    const ConvertFormat *format = &structure->key.in.format;
    const ConvertRect *crop     = &plan->key.in.area;

    for (int c = 0; c < 4; c++) {
        ConvertPlane *plane = &plan->args.frame.in[c];

        plan->views[c] = (ConvertView){ 0, 0, CONVERT_GROUP >> convert_log2_w(format, c) };
        plane->width   = AV_CEIL_RSHIFT(crop->right, convert_log2_w(format, c));
        plane->height  = AV_CEIL_RSHIFT(crop->bottom, convert_log2_h(format, c));
        plane->bias    = structure->bias[c];
    }
}

static void share_rows(ConvertGeometryPlan *plan, const ConvertLimits *limits)
{
    const ConvertRect *crop   = &plan->key.in.area;
    const int warps           = CONVERT_MEASURE_THREADS / CONVERT_WARP;
    ConvertMeasureArgs *args  = &plan->args.measure;
    ConvertLaunchShape *shape = &plan->shape;

    args->crop     = *crop;
    args->row_step = 1;
    while (convert_rect_width(crop) * convert_rect_height(crop) > MOST_PIXELS * args->row_step)
        args->row_step *= 2;

    shape->threads = CONVERT_MEASURE_THREADS;
    shape->shared_bytes =
        convert_light_tables_bytes(&plan->spec.light) + CONVERT_BINS * (int)sizeof(unsigned);
    shape->blocks_across =
        convert_divide_up(crop->right, CONVERT_MEASURED_RUN) - crop->left / CONVERT_MEASURED_RUN;
    shape->blocks_down =
        av_clip(BLOCKS_FOR_EACH_MULTIPROCESSOR * limits->multiprocessors / shape->blocks_across, 1,
                convert_divide_up(convert_rect_height(crop), warps * args->row_step));
    args->warps_down = shape->blocks_down * warps;
}

void ff_convert_plan_measuring(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                               const ConvertLimits *limits)
{
    if (plan->key.stage == CONVERT_STAGE_ADAPT) {
        plan->kernel = CONVERT_KERNEL_ADAPT;
        plan->spec   = (ConvertSpec){ .fitted_tonemap = structure->key.tonemap };
        plan->shape  = (ConvertLaunchShape){ 1, 1, CONVERT_WARP };
        return;
    }
    plan->kernel                       = CONVERT_KERNEL_MEASURE;
    plan->spec.registers               = CONVERT_LEAST_REGISTERS;
    plan->spec.used[CONVERT_GRID_FULL] = structure->reads[CONVERT_GRID_FULL];
    place_input(plan, structure);
    share_rows(plan, limits);
}
