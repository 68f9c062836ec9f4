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

#include "libavfilter/buffersink.h"
#include "libavfilter/buffersrc.h"
#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"

#include "graph.h"
#include "lib/check.h"

enum AVPixelFormat frame_sw_format(const AVFrame *frame)
{
    return ((AVHWFramesContext *)frame->hw_frames_ctx->data)->sw_format;
}

static void add_slot(Graph *graph)
{
    AVFrame *input = av_frame_alloc(), *output = av_frame_alloc();

    CHECK(input && output);
    CHECK_OK(av_hwframe_get_buffer(graph->frames, input, 0));
    input->sample_aspect_ratio = (AVRational){ 1, 1 };
    gpu_fill(input);
    graph->inputs[graph->nb_slots]    = input;
    graph->outputs[graph->nb_slots++] = output;
}

int graph_prepare(Graph *graph, const Job *job)
{
    AVHWFramesContext *frames;
    int ret;

    *graph = (Graph){ .frames = av_hwframe_ctx_alloc(gpu.device) };
    CHECK(graph->frames);
    frames            = (AVHWFramesContext *)graph->frames->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = job->format;
    frames->width     = job->width;
    frames->height    = job->height;
    ret               = av_hwframe_ctx_init(graph->frames);
    if (ret >= 0)
        add_slot(graph);
    return ret;
}

static void add_source(Graph *graph)
{
    AVBufferSrcParameters *parameters = av_buffersrc_parameters_alloc();

    graph->source = avfilter_graph_alloc_filter(graph->graph, avfilter_get_by_name("buffer"), "in");
    CHECK(parameters && graph->source);
    parameters->format              = AV_PIX_FMT_CUDA;
    parameters->width               = graph->inputs[0]->width;
    parameters->height              = graph->inputs[0]->height;
    parameters->sample_aspect_ratio = graph->inputs[0]->sample_aspect_ratio;
    parameters->time_base           = (AVRational){ 1, 25 };
    parameters->hw_frames_ctx       = graph->frames;
    CHECK_OK(av_buffersrc_parameters_set(graph->source, parameters));
    av_free(parameters);
    CHECK_OK(avfilter_init_str(graph->source, NULL));
}

int graph_start(Graph *graph, const char *filter, const char *options)
{
    AVFilterContext *context;
    int ret;

    graph->graph = avfilter_graph_alloc();
    CHECK(graph->graph);
    graph->graph->nb_threads = 1;
    add_source(graph);
    CHECK_OK(avfilter_graph_create_filter(&graph->sink, avfilter_get_by_name("buffersink"), "out",
                                          NULL, NULL, graph->graph));
    ret = avfilter_graph_create_filter(&context, avfilter_get_by_name(filter), filter, options,
                                       NULL, graph->graph);
    if (ret < 0)
        return ret;
    CHECK_OK(avfilter_link(graph->source, 0, context, 0));
    CHECK_OK(avfilter_link(context, 0, graph->sink, 0));
    ret = avfilter_graph_config(graph->graph, NULL);
    return ret < 0 ? ret : graph_filter_frame(graph);
}

int graph_fill_ring(Graph *graph)
{
    const size_t slot_bytes = graph->inputs[0]->buf[0]->size + graph->outputs[0]->buf[0]->size;
    const int slots = av_clip64(gpu.method.rotated_bytes / slot_bytes, 2, gpu.method.max_slots);
    int ret         = 0;

    while (graph->nb_slots < slots && ret >= 0) {
        add_slot(graph);
        ret = graph_filter_frame(graph);
    }
    return ret;
}

int graph_advance(Graph *graph)
{
    return graph->last_slot = (graph->last_slot + 1) % graph->nb_slots;
}

int graph_filter_frame(void *opaque)
{
    Graph *graph   = opaque;
    const int slot = graph_advance(graph);
    int ret;

    av_frame_unref(graph->outputs[slot]);
    graph->inputs[slot]->pts = graph->pts++;
    ret                      = av_buffersrc_write_frame(graph->source, graph->inputs[slot]);
    return ret < 0 ? ret : av_buffersink_get_frame(graph->sink, graph->outputs[slot]);
}

void graph_free(Graph *graph)
{
    gpu_wait();
    for (int i = 0; i < graph->nb_slots; i++) {
        av_frame_free(&graph->inputs[i]);
        av_frame_free(&graph->outputs[i]);
    }
    avfilter_graph_free(&graph->graph);
    av_buffer_unref(&graph->frames);
}
