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
 * A filter graph as an application builds it. Errors are returned, since tests provoke them.
 */

#include "libavfilter/buffersrc.h"
#include "libavutil/mem.h"

#include "harness.h"

static int add_source(Graph *graph, const AVFrame *first)
{
    AVBufferSrcParameters *parameters = av_buffersrc_parameters_alloc();
    int ret                           = AVERROR(ENOMEM);

    graph->source = avfilter_graph_alloc_filter(graph->graph, avfilter_get_by_name("buffer"), "in");
    if (parameters && graph->source) {
        parameters->format              = first->format;
        parameters->width               = first->width;
        parameters->height              = first->height;
        parameters->time_base           = (AVRational){ 1, 25 };
        parameters->sample_aspect_ratio = first->sample_aspect_ratio;
        parameters->hw_frames_ctx       = first->hw_frames_ctx;
        parameters->color_space         = first->colorspace;
        parameters->color_range         = first->color_range;
#if HAVE_ALPHA_MODE
        parameters->alpha_mode = first->alpha_mode;
#endif
#if HAVE_LINK_SIDE_DATA
        parameters->side_data    = first->side_data;
        parameters->nb_side_data = first->nb_side_data;
#endif
        ret = av_buffersrc_parameters_set(graph->source, parameters);
    }
    av_free(parameters);
    return ret < 0 ? ret : avfilter_init_str(graph->source, NULL);
}

static int link_ends(Graph *graph)
{
    AVFilterInOut *input = NULL, *output = NULL;
    int ret = avfilter_graph_segment_link(graph->segment, 0, &input, &output);

    if (ret >= 0 && (!input || !output))
        ret = AVERROR(EINVAL);
    if (ret >= 0)
        ret = avfilter_link(output->filter_ctx, output->pad_idx, graph->sink, 0);
    if (ret >= 0)
        ret = avfilter_link(graph->source, 0, input->filter_ctx, input->pad_idx);
    avfilter_inout_free(&input);
    avfilter_inout_free(&output);
    return ret;
}

int graph_parse(Graph *graph, const AVFrame *first, const char *filters)
{
    int ret;

    *graph = (Graph){ avfilter_graph_alloc() };
    if (!graph->graph)
        return AVERROR(ENOMEM);
    graph->graph->nb_threads = 1;
    if ((ret = add_source(graph, first)) < 0 ||
        (ret = avfilter_graph_segment_parse(graph->graph, filters, 0, &graph->segment)) < 0 ||
        (ret = avfilter_graph_segment_create_filters(graph->segment, 0)) < 0 ||
        (ret = avfilter_graph_segment_apply_opts(graph->segment, 0)) < 0)
        return ret;
    return avfilter_graph_create_filter(&graph->sink, avfilter_get_by_name("buffersink"), "out",
                                        NULL, NULL, graph->graph);
}

int graph_start(Graph *graph)
{
    int ret;

    if ((ret = avfilter_graph_segment_init(graph->segment, 0)) < 0 || (ret = link_ends(graph)) < 0)
        return ret;
    return avfilter_graph_config(graph->graph, NULL);
}

int graph_open(Graph *graph, const AVFrame *first, const char *filters)
{
    const int ret = graph_parse(graph, first, filters);

    return ret < 0 ? ret : graph_start(graph);
}

int graph_run(Graph *graph, const AVFrame *in, AVFrame **out)
{
    int ret;

    *out = av_frame_alloc();
    if (!*out)
        return AVERROR(ENOMEM);
    ret = av_buffersrc_write_frame(graph->source, in);
    if (ret >= 0)
        ret = av_buffersink_get_frame(graph->sink, *out);
    if (ret < 0)
        av_frame_free(out);
    return ret;
}

void graph_close(Graph *graph)
{
    avfilter_graph_segment_free(&graph->segment);
    avfilter_graph_free(&graph->graph);
}
