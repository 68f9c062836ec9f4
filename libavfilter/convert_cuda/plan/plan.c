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

#include <string.h>

#include "libavutil/common.h"
#include "libavutil/mem.h"

#include "light.h"
#include "stages.h"

#define TABLE_ALIGNMENT 128

int ff_convert_grow_tables(ConvertTables *tables, size_t size)
{
    const size_t start = FFALIGN(tables->size, TABLE_ALIGNMENT);
    uint8_t *data      = av_realloc(tables->data, start + size);

    if (!data)
        return AVERROR(ENOMEM);
    memset(data + tables->size, 0, start + size - tables->size);
    *tables = (ConvertTables){ data, start + size };
    return (int)start;
}

/** Windows see only the crop. Tiles see the plane from its corner, to keep their loads aligned. */
static void plan_sources(ConvertPlan *plan, const ConvertRequest *request, int windowed)
{
    const ConvertSide *in = &request->in;

    for (int c = 0; c < 4; c++) {
        const int log2_w = convert_log2_w(&in->format, c), log2_h = convert_log2_h(&in->format, c);
        ConvertSource *source = &plan->source[c];
        ConvertPlane *plane   = &plan->args.frame.in[c];

        source->x     = windowed ? in->area.left >> log2_w : 0;
        source->y     = windowed ? in->area.top >> log2_h : 0;
        source->group = windowed ? CONVERT_GROUP >> log2_w : CONVERT_GROUP;
        plane->width  = AV_CEIL_RSHIFT(in->area.right, log2_w) - source->x;
        plane->height = AV_CEIL_RSHIFT(in->area.bottom, log2_h) - source->y;
        plan->spec.ragged_in |= plane->width % source->group != 0;
    }
    plan->spec.ragged_out =
        request->out.width % CONVERT_GROUP || request->out.height % plan->spec.rows ||
        (plan->spec.coalescing && request->out.width * plan->spec.out.field[0].step % 16);
}

static int plan_light(ConvertPlan *plan, ConvertLightArgs *args, const ConvertRequest *request,
                      int reads[CONVERT_GRIDS])
{
    ConvertLightSpec *spec = &plan->spec.light;
    int offset;

    ff_convert_plan_light(spec, args, request);
    reads[CONVERT_GRID_CHROMA] = 0;
    reads[CONVERT_GRID_FULL] &= 1 << CONVERT_ALPHA;
    reads[CONVERT_GRID_FULL] |= (spec->premultiply || spec->unpremultiply) << CONVERT_ALPHA;
    for (int row = 0; row < 3; row++)
        reads[CONVERT_GRID_FULL] |= convert_columns_of(spec->in_terms, row);

    if (spec->in_curve != CONVERT_CURVE_PQ)
        return 0;
    if ((offset = ff_convert_grow_tables(&plan->tables, CONVERT_PQ_TABLE_BYTES)) < 0)
        return offset;
    ff_convert_make_pq_table((void *)(plan->tables.data + offset));
    args->pq_table = offset;
    return 0;
}

int ff_convert_make_plan(ConvertPlan *plan, const ConvertRequest *request,
                         const ConvertLimits *limits)
{
    ConvertLightArgs light = { 0 };
    int reads[CONVERT_GRIDS], windowed, ret;

    ff_convert_free_plan(plan);
    ff_convert_plan_layouts(plan, request);
    ff_convert_plan_colour(plan, request);
    ff_convert_plan_padding(plan, request);
    plan->is_noop = ff_convert_is_noop(plan, request);

    memcpy(reads, plan->spec.used, sizeof(reads));
    if (request->via_light && (ret = plan_light(plan, &light, request, reads)) < 0)
        return ret;

    plan->spec.subnormal = ff_convert_subnormal_components(request);
    windowed             = ff_convert_plan_window(plan, request, reads, limits);
    if (!windowed && (ret = ff_convert_plan_tiles(plan, request, reads, limits)) < 0)
        return ret;
    plan_sources(plan, request, windowed);
    if (plan->spec.subnormal &&
        !ff_convert_scale_for_subnormals(request->via_light ? &light.in : &plan->args.frame.matrix,
                                         plan, windowed ? CONVERT_SUBNORMAL_SCALE : 0))
        plan->spec.subnormal = 0;

    if (windowed && !request->via_light)
        plan->spec.raw = ff_convert_raw_components(plan, request);
    else if (plan->kernel == CONVERT_KERNEL_STRIP)
        plan->args.strip.light = light;
    else
        plan->args.tile.light = light;
    return 0;
}

void ff_convert_free_plan(ConvertPlan *plan)
{
    av_free(plan->tables.data);
    memset(plan, 0, sizeof(*plan));
}

void ff_convert_place_tables(ConvertPlan *plan, uint64_t address)
{
    if (plan->kernel == CONVERT_KERNEL_STRIP)
        plan->args.strip.light.pq_table += address;
    if (plan->kernel != CONVERT_KERNEL_TILE && plan->kernel != CONVERT_KERNEL_TILE_LIGHT)
        return;
    plan->args.tile.light.pq_table += address;
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        for (int c = 0; c < 4; c++) {
            plan->args.tile.route[grid][c].x.groups += address;
            plan->args.tile.route[grid][c].y.groups += address;
        }
    }
}

static void print_side(AVBPrint *text, const ConvertSide *side, int light)
{
    av_bprintf(text, "%s %dx%d", av_get_pix_fmt_name(side->format.id), side->width, side->height);
    if (!convert_fills_frame(side))
        av_bprintf(text, " [%dx%d at %d,%d]", convert_rect_width(&side->area),
                   convert_rect_height(&side->area), side->area.left, side->area.top);
    av_bprintf(text, " %s %s", av_color_space_name(side->tags.matrix),
               av_color_range_name(side->tags.range));
    if (convert_is_subsampled(&side->format))
        av_bprintf(text, " %s", av_chroma_location_name(side->tags.chroma_loc));
    if (light)
        av_bprintf(text, " %s %s", av_color_primaries_name(side->tags.primaries),
                   av_color_transfer_name(side->tags.transfer));
}

void ff_convert_print_plan(AVBPrint *text, const ConvertPlan *plan, const ConvertRequest *request)
{
    static const char *const kernels[CONVERT_KERNELS] = { "direct", "direct_far", "strip", "tile",
                                                          "tile_light" };

    print_side(text, &request->in, request->via_light);
    av_bprintf(text, " -> ");
    print_side(text, &request->out, request->via_light);
    if (plan->is_noop)
        av_bprintf(text, ", no sample changes");
    if (request->interlaced)
        av_bprintf(text, ", by field");
    if (request->tonemap != CONVERT_TONEMAP_NONE)
        av_bprintf(text, ", tone mapped from %g nits", request->peak);
    if (plan->spec.dither_bits)
        av_bprintf(text, ", dithered");
    av_bprintf(text, "; %s kernel, %dx%d blocks of %d threads, %d bytes shared, %zu of tables",
               kernels[plan->kernel], plan->blocks_across, plan->blocks_down, plan->threads,
               plan->shared_bytes, plan->tables.size);
}
