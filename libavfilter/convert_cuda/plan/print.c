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

#include "libavutil/bprint.h"
#include "libavutil/log.h"

#include "print.h"
#include "resident.h"

#define KERNEL_NAME(NAME, name) #name,

static void print_side(AVBPrint *text, const ConvertSide *side, const ConvertExtent *extent,
                       int light)
{
    av_bprintf(text, "%s %dx%d", ff_convert_format_name(&side->format), extent->width,
               extent->height);
    if (!convert_fills_frame(extent))
        av_bprintf(text, " [%dx%d at %d,%d]", convert_rect_width(&extent->area),
                   convert_rect_height(&extent->area), extent->area.left, extent->area.top);
    av_bprintf(text, " %s %s", av_color_space_name(side->tags.matrix),
               av_color_range_name(side->tags.range));
    if (convert_is_subsampled(&side->format))
        av_bprintf(text, " %s", av_chroma_location_name(side->tags.chroma_loc));
    if (light)
        av_bprintf(text, " %s %s", av_color_primaries_name(side->tags.primaries),
                   av_color_transfer_name(side->tags.transfer));
}

static void print_conversion(AVBPrint *text, const ConvertPass *pass, int is_noop)
{
    static const char *const turns[]    = { NULL,         "hflip",
                                            "vflip",      "rotated 180",
                                            "transposed", "rotated 270",
                                            "rotated 90", "transposed and rotated 180" };
    const ConvertStructure *structure   = &pass->structure.key;
    const ConvertGeometryPlan *geometry = &pass->geometry;

    print_side(text, &structure->in, &geometry->key.in, structure->via_light);
    av_bprintf(text, " -> ");
    print_side(text, &structure->out, &geometry->key.turned, structure->via_light);
    if (is_noop)
        av_bprintf(text, ", no sample changes");
    if (structure->turn)
        av_bprintf(text, ", %s", turns[structure->turn]);
    if (structure->interlaced)
        av_bprintf(text, ", by field");
    if (structure->demosaic)
        av_bprintf(text, ", demosaiced");
    if (structure->reshapes)
        av_bprintf(text, ", Dolby Vision applied");
    if (structure->measures)
        av_bprintf(text, ", tone mapped as measured");
    else if (structure->tonemap != CONVERT_TONEMAP_NONE)
        av_bprintf(text, ", tone mapped from %g nits", pass->values.key.brightness.peak);
    if (geometry->spec.dither_bits)
        av_bprintf(text, ", dithered");
}

static void print_pass(void *log, const ConvertPlan *plan, int index)
{
    static const char *const kernels[]  = { CONVERT_EACH_KERNEL(KERNEL_NAME) };
    const ConvertPass *pass             = &plan->passes[index];
    const ConvertGeometryPlan *geometry = &pass->geometry;
    const ConvertLaunchShape *shape     = &geometry->shape;
    AVBPrint text;

    av_bprint_init(&text, 0, AV_BPRINT_SIZE_AUTOMATIC);
    if (convert_only_measures(geometry->key.stage))
        av_bprintf(&text, "choosing the tone curve");
    else
        print_conversion(&text, pass, plan->is_noop);
    av_bprintf(&text, "; %s kernel, %dx%d blocks of %d threads, %d bytes shared, %zu of tables",
               kernels[geometry->kernel], shape->blocks_across, shape->blocks_down, shape->threads,
               shape->shared_bytes, geometry->tables.size);
    if (pass->scratch.bytes)
        av_bprintf(&text, ", %zu of scratch", pass->scratch.bytes);
    for (int i = 0; i < CONVERT_RESIDENTS; i++)
        if (pass->structure.residents >> i & 1)
            av_bprintf(&text, ", resident %s", ff_convert_residents[i].name);
    av_log(log, AV_LOG_VERBOSE, "Pass %d of %d: %s\n", index + 1, plan->nb_passes, text.str);
}

void ff_convert_print_plan(void *log, const ConvertPlan *plan, int remade)
{
    const ConvertValues *values = &plan->request.values;

    if (remade & CONVERT_PART_GEOMETRY) {
        for (int i = 0; i < plan->nb_passes; i++)
            print_pass(log, plan, i);
    } else if (remade) {
        // This can come with every frame, and costs nothing unless it is shown.
        av_log(
            log, AV_LOG_VERBOSE,
            "New values: peak %g, average %g, hue %g, saturation %g, contrast %g, brightness %g\n",
            values->brightness.peak, values->brightness.average, values->controls.hue,
            values->controls.saturation, values->controls.contrast, values->controls.brightness);
    }
}
