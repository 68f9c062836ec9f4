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

#include <stddef.h>

#include "libavutil/crc.h"
#include "libavutil/mem.h"
#include "libavutil/parseutils.h"

#include "libavfilter/convert_cuda/resolve/framing.h"
#include "libavfilter/convert_cuda/resolve/resolve.h"
#include "libavfilter/convert_cuda/resolve/turn.h"

#include "support.h"

/* Above 64 KB, the driver keeps 1 KB of a multiprocessor's shared memory from each block. */
const GpuModel gpu_models[GPU_MODELS] = {
    { "64KB-few", { 2, 64 << 10, 64 << 10 } },     { "64KB-many", { 72, 64 << 10, 64 << 10 } },
    { "100KB-few", { 4, 99 << 10, 100 << 10 } },   { "100KB-many", { 170, 99 << 10, 100 << 10 } },
    { "228KB-few", { 16, 227 << 10, 228 << 10 } }, { "228KB-many", { 132, 227 << 10, 228 << 10 } },
};

static const AVClass options_class = {
    .class_name = "plan",
    .item_name  = av_default_item_name,
    .option     = ff_convert_options,
    .version    = LIBAVUTIL_VERSION_INT,
};

ConvertRequest request_for(const char *job)
{
    const ConvertDemand any     = { .allowed = ~0U };
    ConvertFrameInfo info       = { .pixel_aspect = 1 };
    ConvertOptions options      = { &options_class };
    ConvertFraming framing      = { &options };
    ConvertResolver resolver    = { &options, { any, any, any }, { NULL, CONVERT_ALL_NOTICES } };
    ConvertRequest request      = { 0 };
    ConvertStructure *structure = &request.structure;
    AVFrame *frame              = av_frame_alloc();
    char format[32], in_size[32], out_size[32];
    int width, height, length;
    ConvertTags stamp;

    CHECK(frame);
    CHECK_EQUAL(sscanf(job, "%31s %31s %31s %n", format, in_size, out_size, &length), 3);
    CHECK_OK(av_parse_video_size(&frame->width, &frame->height, in_size));
    CHECK_OK(av_parse_video_size(&width, &height, out_size));
    av_opt_set_defaults(&options);
    CHECK_OK(av_set_options_string(&options, job + length, "=", ":"));
    CHECK_OK(ff_convert_parse_options(&options, NULL));
    CHECK_OK(ff_convert_describe_format(&structure->in.format, av_get_pix_fmt(format)));
    structure->out.format = options.format_name ? options.format : structure->in.format;

    info.turn = ff_convert_choose_turn(&options, NULL, &resolver.notices);
    CHECK_OK(ff_convert_parse_crop(&framing.crop, &options, NULL));
    CHECK_OK(ff_convert_set_size(&framing, width, height));
    CHECK_OK(ff_convert_place_frame(&framing, &request, frame, &info));
    ff_convert_track_movement(&framing, &request.geometry);
    CHECK_OK(ff_convert_resolve(&resolver, &request, &stamp, frame));

    ff_convert_free_crop(&framing.crop);
    av_opt_free(&options);
    av_frame_free(&frame);
    return request;
}

ConvertPlan *plan_for(const char *job, const ConvertLimits *limits)
{
    const ConvertRequest request = request_for(job);
    ConvertPlan *plan            = av_mallocz(sizeof(*plan));

    CHECK(plan);
    if (ff_convert_update_plan(plan, &request, limits) < 0)
        FAIL("there is no plan for %s", job);
    return plan;
}

void drop_plan(ConvertPlan *plan)
{
    ff_convert_free_plan(plan);
    av_free(plan);
}

static uint32_t add_bytes(uint32_t crc, const void *data, size_t size)
{
    return size ? av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), crc, data, size) : crc;
}

#define ADD(value) (crc = add_bytes(crc, &(value), sizeof(value)))
/** The members from `first` to `last`, which have no padding between them. */
#define ADD_MEMBERS(object, first, last)    \
    (crc = add_bytes(crc, &(object)->first, \
                     (const char *)(&(object)->last + 1) - (const char *)&(object)->first))

static uint32_t add_tiles(uint32_t crc, const ConvertTileArgs *args)
{
    ADD_MEMBERS(args, tables, partials_at);
    return ADD_MEMBERS(args, filters, shape);
}

uint32_t add_plan_to_crc(uint32_t crc, const ConvertPlan *plan)
{
    ADD(plan->nb_passes);
    ADD(plan->residents);
    ADD(plan->is_noop);
    for (const ConvertPass *pass = plan->passes; pass < plan->passes + plan->nb_passes; pass++) {
        const ConvertGeometryPlan *geometry = &pass->geometry;

        ADD(pass->structure.in_plane);
        ADD(pass->values.subnormal);
        ADD(pass->scratch.pitch);
        ADD_MEMBERS(geometry, kernel, spec);
        ADD_MEMBERS(&geometry->args.frame, in, picture);
        ADD_MEMBERS(&geometry->args.frame, canvas, canvas_picture);
        ADD(geometry->views);
        crc = add_bytes(crc, geometry->tables.data, geometry->tables.size);
        if (geometry->kernel == CONVERT_KERNEL_STRIP)
            ADD(geometry->args.strip.steps);
        if (geometry->kernel == CONVERT_KERNEL_MEASURE)
            ADD_MEMBERS(&geometry->args.measure, crop, warps_down);
        if (convert_is_tiled(geometry->kernel))
            crc = add_tiles(crc, &geometry->args.tile);
    }
    return crc;
}
