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
 * Decides where frames leave the GPU, and in what format, once negotiation is done. See graph.h.
 */

#include "libavutil/mem.h"
#include "libavutil/opt.h"
#include "libavutil/pixdesc.h"

#include "libavfilter/convert_cuda/compat.h"

#include "finish.h"
#include "graph.h"
#include "links.h"
#include "roles.h"
#include "summary.h"

static int is_cuda_download(const AVFilterContext *ctx)
{
    return cuda_filter_is(ctx, "hwdownload") && ff_cuda_carries_cuda(ctx->inputs[0]);
}

void ff_cuda_choose_downloads(AVFilterGraph *graph, int converts)
{
    for (unsigned i = 0; i < graph->nb_filters && converts; i++) {
        const AVFilterContext *ctx = graph->filters[i];
        const enum AVPixelFormat held =
            is_cuda_download(ctx) ? ff_cuda_predict_format(ctx->inputs[0]) : AV_PIX_FMT_NONE;
        AVFilterFormats *list = held != AV_PIX_FMT_NONE ? ctx->outputs[0]->incfg.formats : NULL;
        const enum AVPixelFormat best = list ? ff_cuda_nearest_format(list, held) : AV_PIX_FMT_NONE;

        if (best != AV_PIX_FMT_NONE) {
            list->formats[0] = best;
            list->nb_formats = 1;
        }
    }
}

/** Gives the link after a new filter what negotiation has settled for another. */
static void copy_negotiated(AVFilterLink *to, const AVFilterLink *from, enum AVPixelFormat format)
{
    to->format      = format;
    to->colorspace  = from->colorspace;
    to->color_range = from->color_range;
    ff_compat_set_alpha_mode(to, ff_compat_get_alpha_mode(from));
}

static int keeps_on_gpu(const AVFilterLink *link)
{
    uint8_t *formats = NULL;
    const int does   = cuda_filter_is(link->dst, "buffersink") && ff_cuda_can_hold(link->format) &&
                     av_opt_get(link->dst->priv, "cuda_formats", 0, &formats) >= 0 &&
                     !strcmp((const char *)formats, "any");

    av_free(formats);
    return does;
}

/** Whether anything after this link is done on the GPU, or wants its frames there. */
static int leads_to_gpu(const AVFilterLink *link, unsigned depth)
{
    const AVFilterContext *dst = link->dst;
    const enum CUDARole role   = ff_cuda_role(dst);

    if (role != CUDA_ROLE_PASSES || !depth)
        return role == CUDA_ROLE_DEFERS || cuda_filter_is(dst, CUDA_FINISH_NAME) ||
               keeps_on_gpu(link);
    for (unsigned i = 0; i < dst->nb_outputs; i++)
        if (dst->outputs[i]->type == AVMEDIA_TYPE_VIDEO && leads_to_gpu(dst->outputs[i], depth - 1))
            return 1;
    return 0;
}

static int end_run(AVFilterLink *link)
{
    const int stays = keeps_on_gpu(link);
    const int ret   = ff_cuda_insert_finish(link, "any", 0);

    if (ret >= 0)
        copy_negotiated(link->dst->outputs[0], link, stays ? AV_PIX_FMT_CUDA : link->format);
    return ret;
}

/**
 * Follows deferred frames as far as they can go. The later they are finished, the fewer may be
 * left.
 * @param deferred  gains the filters that are given them
 */
static int follow(CUDAFilterSet *deferred, AVFilterLink *link)
{
    AVFilterContext *dst = link->dst;
    int ret;

    if (link->type != AVMEDIA_TYPE_VIDEO || cuda_filter_is(dst, CUDA_FINISH_NAME))
        return 0;
    // After a split, each branch would do the same work again.
    if (ff_cuda_role(dst) == CUDA_ROLE_READS ||
        (cuda_filter_is(dst, "split") && !leads_to_gpu(link, dst->graph->nb_filters)))
        return end_run(link);
    if ((ret = cuda_set_add(deferred, dst)) <= 0)
        return ret;
    for (unsigned i = 0; i < dst->nb_outputs && ret >= 0; i++)
        ret = follow(deferred, dst->outputs[i]);
    return ret;
}

/** @return 1 if its frames need another format and now get that on the GPU, 0, or an AVERROR */
static int convert_download(AVFilterContext *ctx)
{
    const AVFilter *convert = avfilter_get_by_name("convert_cuda");
    AVFilterLink *link = ctx->inputs[0], *out = ctx->outputs[0];
    const enum AVPixelFormat held = ff_cuda_predict_format(link);
    int ret;

    if (!convert || held == AV_PIX_FMT_NONE || held == out->format ||
        !ff_cuda_can_write(out->format))
        return 0;
    if ((ret = ff_cuda_insert_filter(link, convert, av_get_pix_fmt_name(out->format))) < 0)
        return ret;
    copy_negotiated(ctx->inputs[0], link, AV_PIX_FMT_CUDA);
    return 1;
}

int ff_cuda_place_exits(AVFilterGraph *graph, int converts)
{
    const unsigned count   = graph->nb_filters;
    CUDAFilterSet deferred = { 0 };
    int is_used = 0, ret = 0;

    for (unsigned i = 0; i < count && ret >= 0; i++) {
        AVFilterContext *ctx = graph->filters[i];

        if (cuda_filter_is(ctx, "cuda_defer")) {
            is_used = 1;
            ret     = follow(&deferred, ctx->outputs[0]);
        } else if (converts && is_cuda_download(ctx)) {
            ret = convert_download(ctx);
            is_used |= ret > 0;
        }
    }
    if (ret >= 0 && is_used)
        ret = ff_cuda_summarise(graph, &deferred);
    av_free(deferred.filters);
    return FFMIN(ret, 0);
}
