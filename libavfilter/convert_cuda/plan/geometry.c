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
 * Plans a geometry: chooses the kernel, and places the planes that it reads and writes.
 */

#include <string.h>

#include "libavfilter/convert_cuda/resample/axis.h"

#include "direct.h"
#include "measure.h"
#include "strip.h"
#include "tile.h"
#include "window.h"

static int unmoved_components(const ConvertStructure *structure, const ConvertGeometry *geometry)
{
    int mask = 0;

    for (int c = 0; c < 4 && !structure->resizes; c++) {
        const enum ConvertGrid grid = convert_grid_of(&structure->out.format, c);
        const ConvertAxis across    = ff_convert_axis(structure, geometry, c, grid, CONVERT_ACROSS);
        const ConvertAxis down      = ff_convert_axis(structure, geometry, c, grid, CONVERT_DOWN);

        mask |= (ff_convert_axis_is_copy(&across) && ff_convert_axis_is_copy(&down)) << c;
    }
    return mask;
}

/** Windows see only the crop. Tiles see the plane from its corner, to keep their loads aligned. */
static void place_input(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure)
{
    const ConvertFormat *format = &structure->key.in.format;
    const ConvertRect *crop     = &plan->key.in.area;

    for (int c = 0; c < 4; c++) {
        const int log2_w = convert_log2_w(format, c), log2_h = convert_log2_h(format, c);
        ConvertView *view   = &plan->views[c];
        ConvertPlane *plane = &plan->args.frame.in[c];

        if (convert_is_tiled(plan->kernel))
            *view = (ConvertView){ 0, 0, CONVERT_GROUP };
        else
            *view =
                (ConvertView){ crop->left >> log2_w, crop->top >> log2_h, CONVERT_GROUP >> log2_w };
        plane->width  = AV_CEIL_RSHIFT(crop->right, log2_w) - view->x;
        plane->height = AV_CEIL_RSHIFT(crop->bottom, log2_h) - view->y;
        plane->bias   = structure->bias[c];
        // Resampling repeats the edge by itself.
        plan->spec.ragged_in |= !structure->key.resizes && plane->width % view->group != 0;
    }
}

static void place_mosaic(ConvertGeometryPlan *plan, const ConvertFormat *format)
{
    const ConvertExtent *in = &plan->key.in;

    plan->spec.mosaic.red_x = (format->red_x ^ in->area.left) & 1;
    plan->spec.mosaic.red_y = (format->red_y ^ in->area.top) & 1;
    plan->args.frame.mosaic =
        (ConvertMosaicFrame){ in->area.left, in->area.top, in->width - 1, in->height - 1 };
}

/** All else is planned in the source's orientation, but finishing needs the output's own. */
static void place_output(ConvertGeometryPlan *plan, const ConvertStructure *structure)
{
    const ConvertFormat turned  = convert_turn_format(structure->out.format, structure->turn);
    const ConvertFormat *format = &turned;
    const ConvertExtent *out    = &plan->key.turned;
    ConvertSpec *spec           = &plan->spec;

    spec->out                               = format->layout;
    plan->args.frame.canvas[CONVERT_ACROSS] = plan->key.out.width;
    plan->args.frame.canvas[CONVERT_DOWN]   = plan->key.out.height;
    plan->args.frame.canvas_picture         = plan->key.out.area;
    for (int c = 0; c < 4; c++) {
        plan->args.frame.out[c].width  = AV_CEIL_RSHIFT(out->width, convert_log2_w(format, c));
        plan->args.frame.out[c].height = AV_CEIL_RSHIFT(out->height, convert_log2_h(format, c));
    }
    plan->args.frame.picture[CONVERT_GRID_FULL]   = out->area;
    plan->args.frame.picture[CONVERT_GRID_CHROMA] = (ConvertRect){
        .left   = out->area.left >> spec->out.log2_chroma_w,
        .top    = out->area.top >> spec->out.log2_chroma_h,
        .right  = AV_CEIL_RSHIFT(out->area.right, spec->out.log2_chroma_w),
        .bottom = AV_CEIL_RSHIFT(out->area.bottom, spec->out.log2_chroma_h),
    };
    spec->ragged_out =
        out->width % CONVERT_GROUP || out->height % spec->rows ||
        (spec->coalescing && out->width * spec->out.field[0].step % CONVERT_VECTOR_BYTES) ||
        (spec->tile.by_plane &&
         (plan->args.frame.out[1].width | plan->args.frame.out[1].height) % CONVERT_GROUP);
}

static int choose_kernel(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                         const ConvertLimits *limits)
{
    if (!ff_convert_suits_windows(&structure->key, &plan->key))
        return ff_convert_plan_tiles(plan, structure, limits);
    if ((structure->key.via_rgb ? ff_convert_plan_strips(plan, structure, limits)
                                : ff_convert_plan_direct(plan, structure, limits))) {
        plan->spec.raw = structure->may_be_raw & plan->unmoved;
        // A window's weights add up to 1, so its samples are still subnormal at the matrix.
        plan->log2_subnormal_gain = CONVERT_SUBNORMAL_SCALE;
        return 0;
    }
    // An attempt that failed has left its traces here.
    plan->spec = structure->spec;
    return ff_convert_plan_tiles(plan, structure, limits);
}

int ff_convert_plan_geometry(ConvertGeometryPlan *plan, const ConvertGeometry *key,
                             const ConvertStructurePlan *structure, const ConvertLimits *limits)
{
    int ret;

    ff_convert_free_tables(&plan->tables);
    memset(plan, 0, sizeof(*plan));
    plan->key  = *key;
    plan->spec = structure->spec;
    if (convert_only_measures(key->stage)) {
        ff_convert_plan_measuring(plan, structure, limits);
        return 0;
    }
    plan->unmoved = unmoved_components(&structure->key, key);
    if ((ret = choose_kernel(plan, structure, limits)) < 0)
        return ret;
    place_input(plan, structure);
    if (structure->key.demosaic)
        place_mosaic(plan, &structure->key.in.format);
    place_output(plan, &structure->key);
    return 0;
}
