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

#include "libavutil/imgutils.h"

#include "graph.h"
#include "measure.h"
#include "npp.h"
#include "pixels.h"

static size_t picture_bytes(const AVFrame *frame)
{
    return av_image_get_buffer_size(frame_sw_format(frame), frame->width, frame->height, 1);
}

/** Frames come from the benchmark's own block, so whatever else appears is the filter's. */
static void measure_memory(Job *job, const Graph *graph, size_t used_before)
{
    job->own_bytes = gpu.allocated;
    for (int i = 0; i < graph->nb_slots; i++) {
        const AVBufferRef *in = graph->inputs[i]->buf[0], *out = graph->outputs[i]->buf[0];

        job->own_bytes -= in->size + (out->data == in->data ? 0 : out->size);
    }
    job->driver_bytes = (long)(gpu_used_bytes() - used_before);
}

/** The graph is left for the caller to look at and free, also on failure. */
static int time_filter(Timing *timing, Graph *graph, const Job *job, const char *filter,
                       const char *options)
{
    int ret = graph_prepare(graph, job);

    if (ret >= 0)
        ret = graph_start(graph, filter, options);
    if (ret >= 0)
        ret = graph_fill_ring(graph);
    return ret < 0 ? ret : gpu_time(timing, graph_filter_frame, graph);
}

/** A peer that fails is left out of the table. */
static void time_peer(Timing *timing, const Job *job, const char *filter, const char *options)
{
    Graph graph;

    time_filter(timing, &graph, job, filter, options);
    graph_free(&graph);
}

void measure_job(Job *job, int extras)
{
    const size_t used_before = gpu_used_bytes();
    size_t bytes;
    Graph graph;

    job->failed = time_filter(&job->filter, &graph, job, "convert_cuda", job->options) < 0;
    if (job->failed) {
        graph_free(&graph);
        return;
    }
    bytes = picture_bytes(graph.inputs[0]) + picture_bytes(graph.outputs[0]);
    measure_memory(job, &graph, used_before);
    if (extras & (MEASURE_PIXELS | MEASURE_SAMPLED_PIXELS))
        start_checking_pixels(job, graph.inputs[graph.last_slot], graph.outputs[graph.last_slot],
                              extras & MEASURE_SAMPLED_PIXELS);
    // A peer may be bound by the host, so it gets a quiet one.
    if (job->with_npp || job->scale_cuda)
        finish_checking_pixels();
    if (job->with_npp)
        npp_time(&job->npp, &graph);
    graph_free(&graph);

    job->copy = gpu_time_copy(bytes);
    if (job->scale_cuda)
        time_peer(&job->scale, job, "scale_cuda", job->scale_cuda);
    if (extras & MEASURE_EMPTY_GRAPH)
        time_peer(&job->empty_graph, job, "null", NULL);
}
