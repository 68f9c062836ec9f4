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
 * Joins CUDA filters and software filters before their formats are merged. See graph.h.
 */

#include "libavutil/avstring.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"

#include "finish.h"
#include "graph.h"
#include "links.h"
#include "roles.h"

enum Frames {
    FRAMES_SOFTWARE, ///< or those of other hardware
    FRAMES_CUDA,
    FRAMES_MAPPED,   ///< hwmap's, which are CUDA frames if a later filter asks for that
    FRAMES_DEFERRED, ///< as far as can be told before the formats are known
};

typedef struct Flow {
    enum Frames frames;
    int is_pinned; ///< a format filter has named the software format of these deferred frames
} Flow;

typedef struct Visit {
    int is_begun;
    Flow in; ///< what the filter's inputs bring it, taken together
} Visit;

typedef struct Bridge {
    AVFilterGraph *graph;
    CUDAQuery query;
    int converts;
    Visit *visits; ///< of each filter that the graph had at first
} Bridge;

/** Both of these leave `link` at the new filter's output. */
static int insert_defer(AVFilterLink **link, CUDAQuery query)
{
    AVFilterLink *before = *link;
    const int ret        = ff_cuda_insert_filter(before, avfilter_get_by_name("cuda_defer"), NULL);

    if (ret < 0)
        return ret;
    *link = before->dst->outputs[0];
    return query(before->dst);
}

static int insert_finish(AVFilterLink **link, CUDAQuery query, const char *formats,
                         int prefers_source)
{
    AVFilterLink *before = *link;
    const int ret        = ff_cuda_insert_finish(before, formats, prefers_source);

    if (ret < 0)
        return ret;
    *link = before->dst->outputs[0];
    return query(before->dst);
}

static int takes_cuda(const AVFilterLink *link)
{
    return ff_cuda_list_has(link->outcfg.formats, AV_PIX_FMT_CUDA);
}

/** What the filter's output gets, given what its inputs bring. */
static Flow flow_out(const AVFilterLink *link, Flow in)
{
    const AVFilterContext *src = link->src;
    const int offers_cuda      = ff_cuda_list_has(link->incfg.formats, AV_PIX_FMT_CUDA);

    if (link->type != AVMEDIA_TYPE_VIDEO)
        return (Flow){ FRAMES_SOFTWARE };
    if (ff_cuda_carries_cuda(link))
        return (Flow){ FRAMES_CUDA };
    if (cuda_filter_is(src, "cuda_defer"))
        return (Flow){ FRAMES_DEFERRED };
    if (in.frames == FRAMES_DEFERRED && ff_cuda_role(src) != CUDA_ROLE_READS)
        return (Flow){ FRAMES_DEFERRED,
                       in.is_pinned ||
                           (av_match_name(src->filter->name, "format,noformat") && !offers_cuda) };
    if (offers_cuda && (cuda_filter_is(src, "hwmap") || in.frames == FRAMES_MAPPED))
        return (Flow){ FRAMES_MAPPED };
    return (Flow){ FRAMES_SOFTWARE };
}

static int works_on_cuda(const AVFilterLink *link, const Flow *flows)
{
    const AVFilterContext *dst = link->dst;

    if (!takes_cuda(link) || ff_cuda_is_misread_by(dst))
        return 0;
    // Inputs that must have one format, as those of concat must, cannot all be CUDA frames.
    for (unsigned i = 0; i < dst->nb_inputs && ff_cuda_list_has_software(link->outcfg.formats); i++)
        if (dst->inputs[i]->outcfg.formats == link->outcfg.formats &&
            flows[i].frames != FRAMES_CUDA && flows[i].frames != FRAMES_MAPPED)
            return 0;
    return 1;
}

static int upload(const Bridge *bridge, AVFilterLink **link, Flow *flow)
{
    if (!ff_cuda_find_device(*link)) {
        av_log(
            (*link)->dst, AV_LOG_ERROR,
            "This filter needs CUDA frames, and gets others. Put -cuda before the input's -i, or "
            "hwupload_cuda=all_formats=1 before the filter.\n");
        return 0;
    }
    *flow = (Flow){ FRAMES_CUDA };
    return insert_finish(link, bridge->query, "any", 0);
}

/** @param flows  of all the filter's inputs, as their sources give them */
static int bridge_input(const Bridge *bridge, AVFilterLink *link, Flow *flow, const Flow *flows)
{
    const AVFilterFormats *wanted = link->outcfg.formats;
    const int prefers_source      = !flow->is_pinned;

    if (flow->frames == FRAMES_CUDA && bridge->converts && !works_on_cuda(link, flows)) {
        // One for other hardware fails in the usual way.
        if (wanted && !ff_cuda_list_has_software(wanted))
            return 0;
        *flow = (Flow){ FRAMES_DEFERRED };
        return insert_defer(&link, bridge->query);
    }
    if (flow->frames == FRAMES_DEFERRED && takes_cuda(link) && !ff_cuda_list_has_software(wanted)) {
        *flow = (Flow){ FRAMES_CUDA };
        return insert_finish(&link, bridge->query, "any", prefers_source);
    }
    if (flow->frames == FRAMES_SOFTWARE && bridge->converts && ff_cuda_list_is_cuda(wanted))
        return upload(bridge, &link, flow);
    return 0;
}

/**
 * Follows the sink's cuda_formats. If that is unset it is settled here, for ff_cuda_place_exits(),
 * which can no longer see the lists.
 */
static int bridge_sink(const Bridge *bridge, AVFilterContext *sink, Flow flow, const char *formats)
{
    AVFilterLink *link = sink->inputs[0];
    const int is_none  = !strcmp(formats, "none") || !takes_cuda(link);
    int ret            = ff_cuda_check_formats(formats, sink);

    if (ret < 0)
        return ret;
    if (flow.frames == FRAMES_CUDA && bridge->converts && *formats &&
        (is_none ? ff_cuda_list_has_software(link->outcfg.formats)
                 : !ff_cuda_is_listed(formats, ff_cuda_predict_format(link)))) {
        if ((ret = insert_defer(&link, bridge->query)) < 0)
            return ret;
        flow.frames = FRAMES_DEFERRED;
    }
    if (flow.frames != FRAMES_DEFERRED)
        return 0;
    if (is_none || !*formats)
        return av_opt_set(sink->priv, "cuda_formats", is_none || flow.is_pinned ? "none" : "any",
                          0);
    return strcmp(formats, "any") ? insert_finish(&link, bridge->query, formats, 1) : 0;
}

/** hwdownload offers every format. Those that it cannot be given are left to a scale after it. */
static void limit_download(const AVFilterContext *ctx)
{
    const enum AVPixelFormat held = ff_cuda_predict_format(ctx->inputs[0]);
    AVFilterFormats *list         = ctx->outputs[0]->incfg.formats;
    unsigned kept                 = 0;

    if (!list || held == AV_PIX_FMT_NONE)
        return;
    for (unsigned i = 0; i < list->nb_formats; i++)
        if (list->formats[i] == held ||
            (ff_cuda_can_read(held) && ff_cuda_can_write(list->formats[i])))
            list->formats[kept++] = list->formats[i];
    list->nb_formats = kept;
}

static int visit_filter(const Bridge *bridge, AVFilterContext *ctx, Flow *in);

static int visit_inputs(const Bridge *bridge, AVFilterContext *ctx, Flow *flows, Flow *in)
{
    int ret;

    for (unsigned i = 0; i < ctx->nb_inputs; i++) {
        if ((ret = visit_filter(bridge, ctx->inputs[i]->src, &flows[i])) < 0)
            return ret;
        flows[i] = flow_out(ctx->inputs[i], flows[i]);
    }
    for (unsigned i = 0; i < ctx->nb_inputs; i++) {
        Flow flow = flows[i];

        if (ctx->inputs[i]->type == AVMEDIA_TYPE_VIDEO &&
            (ret = bridge_input(bridge, ctx->inputs[i], &flow, flows)) < 0)
            return ret;
        in->frames = FFMAX(in->frames, flow.frames);
        in->is_pinned |= flow.is_pinned;
    }
    return 0;
}

/** Bridges the inputs of the filters before this one, and then its own. */
static int visit_filter(const Bridge *bridge, AVFilterContext *ctx, Flow *in)
{
    Visit *visit     = bridge->visits;
    uint8_t *formats = NULL;
    int ret          = 0;

    for (unsigned i = 0; bridge->graph->filters[i] != ctx; i++)
        visit++;
    if (!visit->is_begun) {
        Flow *flows = av_calloc(ctx->nb_inputs, sizeof(*flows));

        visit->is_begun = 1;
        ret             = flows ? visit_inputs(bridge, ctx, flows, &visit->in) : AVERROR(ENOMEM);
        av_free(flows);
        if (bridge->converts && visit->in.frames == FRAMES_CUDA &&
            cuda_filter_is(ctx, "hwdownload"))
            limit_download(ctx);
        if (ret >= 0 && cuda_filter_is(ctx, "buffersink") &&
            (ret = av_opt_get(ctx->priv, "cuda_formats", 0, &formats)) >= 0)
            ret = bridge_sink(bridge, ctx, visit->in, (const char *)formats);
        av_free(formats);
    }
    *in = visit->in;
    return ret;
}

/** Whether this is negotiation's first round, in a graph that has something to do with CUDA. */
static int needs_bridges(const AVFilterGraph *graph)
{
    int has_cuda = 0;

    for (unsigned i = 0; i < graph->nb_filters; i++) {
        const AVFilterContext *ctx = graph->filters[i];

        has_cuda |= cuda_filter_is(ctx, "cuda_defer");
        for (unsigned n = 0; n < ctx->nb_inputs; n++) {
            const AVFilterLink *link = ctx->inputs[n];

            if (link->type != AVMEDIA_TYPE_VIDEO)
                continue;
            if (link->format != AV_PIX_FMT_NONE ||
                (link->incfg.formats && link->incfg.formats == link->outcfg.formats))
                return 0;
            has_cuda |= ff_cuda_list_is_cuda(link->incfg.formats) ||
                        ff_cuda_list_is_cuda(link->outcfg.formats);
        }
    }
    return has_cuda;
}

int ff_cuda_bridge_graph(AVFilterGraph *graph, CUDAQuery query, int converts)
{
    const unsigned count = graph->nb_filters;
    Bridge bridge        = { graph, query, converts };
    int ret              = 0;
    Flow unused;

    if (!needs_bridges(graph))
        return 0;
    if (!(bridge.visits = av_calloc(count, sizeof(*bridge.visits))))
        return AVERROR(ENOMEM);
    for (unsigned i = 0; i < count && ret >= 0; i++)
        ret = visit_filter(&bridge, graph->filters[i], &unused);
    av_free(bridge.visits);
    return ret;
}

static int has_conflict(AVFilterLink *link)
{
    const AVFilterNegotiation *negotiation = ff_filter_get_negotiation(link);

    for (unsigned i = 0; i < negotiation->nb_mergers; i++) {
        const AVFilterFormatsMerger *merger = &negotiation->mergers[i];
        void *offered                       = *(void **)((uint8_t *)&link->incfg + merger->offset);
        void *wanted                        = *(void **)((uint8_t *)&link->outcfg + merger->offset);

        if (offered && wanted && offered != wanted && !merger->can_merge(offered, wanted))
            return 1;
    }
    return 0;
}

int ff_cuda_bridge_conflict(AVFilterLink **link, CUDAQuery query, int converts)
{
    int ret;

    if (!converts || !ff_cuda_carries_cuda(*link) || !takes_cuda(*link) || !has_conflict(*link))
        return 0;
    // The conflict is one of range, matrix or alpha, and negotiation now finds it between these
    // two.
    return (ret = insert_defer(link, query)) < 0 ? ret : insert_finish(link, query, "any", 0);
}
