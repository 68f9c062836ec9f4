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

#include "finish.h"
#include "links.h"
#include "roles.h"
#include "summary.h"

typedef struct Summary {
    const CUDAFilterSet *deferred;
    CUDAFilterSet seen;
    AVBPrint work, exits; ///< lists of names
} Summary;

static void add_name(AVBPrint *list, const char *name)
{
    av_bprintf(list, "%s%s", list->len ? ", " : "", name);
}

static int is_cuda(const AVFilterLink *link)
{
    return link->type == AVMEDIA_TYPE_VIDEO && link->format == AV_PIX_FMT_CUDA;
}

static int works_on_gpu(const Summary *summary, const AVFilterContext *ctx)
{
    if (cuda_set_has(summary->deferred, ctx))
        return ff_cuda_role(ctx) == CUDA_ROLE_DEFERS;
    return ctx->nb_inputs && is_cuda(ctx->inputs[0]) && strstr(ctx->filter->name, "_cuda");
}

static int downloads(const AVFilterContext *ctx)
{
    return cuda_filter_is(ctx, "hwdownload")
               ? is_cuda(ctx->inputs[0])
               : cuda_filter_is(ctx, CUDA_FINISH_NAME) && !is_cuda(ctx->outputs[0]);
}

/** Names come in the order of the frames' way, since each filter follows those that feed it. */
static int add_filter(Summary *summary, AVFilterContext *ctx)
{
    int ret = cuda_set_add(&summary->seen, ctx);

    if (ret <= 0)
        return ret;
    for (unsigned i = 0; i < ctx->nb_inputs && ret >= 0; i++)
        ret = add_filter(summary, ctx->inputs[i]->src);
    if (works_on_gpu(summary, ctx))
        add_name(&summary->work, ctx->filter->name);
    if (downloads(ctx)) {
        const AVFilterContext *next = ctx->outputs[0]->dst;

        add_name(&summary->exits, next->name ? next->name : next->filter->name);
    }
    return ret;
}

int ff_cuda_summarise(AVFilterGraph *graph, const CUDAFilterSet *deferred)
{
    Summary summary = { deferred };
    int ret         = 0;

    av_bprint_init(&summary.work, 0, AV_BPRINT_SIZE_AUTOMATIC);
    av_bprint_init(&summary.exits, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (unsigned i = 0; i < graph->nb_filters && ret >= 0; i++)
        ret = add_filter(&summary, graph->filters[i]);
    av_free(summary.seen.filters);
    if (ret < 0)
        return ret;
    av_log(graph, AV_LOG_INFO, "Filters on the GPU: %s. Frames %s%s.\n",
           summary.work.len ? summary.work.str : "none",
           summary.exits.len ? "leave it before " : "stay there", summary.exits.str);
    return 0;
}
