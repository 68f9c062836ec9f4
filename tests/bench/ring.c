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

#include "libavfilter/buffersrc.h"
#include "libavutil/mastering_display_metadata.h"
#include "libavutil/mem.h"

#include "grading.h"
#include "ring.h"

enum AVPixelFormat frame_sw_format(const AVFrame *frame)
{
    return ((AVHWFramesContext *)frame->hw_frames_ctx->data)->sw_format;
}

static void add_slot(Ring *ring)
{
    AVFrame *input = av_frame_alloc(), *output = av_frame_alloc();

    CHECK(input && output);
    CHECK_OK(av_hwframe_get_buffer(ring->frames, input, 0));
    input->sample_aspect_ratio = (AVRational){ 1, 1 };
    if (ring->change == CHANGE_PEAK)
        CHECK(av_content_light_metadata_create_side_data(input));
    if (ring->rpu_profile)
        attach_rpu(input, ring->rpu_profile, 0);
    if (ring->on_footage)
        upload_footage(input);
    else
        gpu_fill(input);
    ring->inputs[ring->nb_slots]    = input;
    ring->outputs[ring->nb_slots++] = output;
}

int ring_prepare(Ring *ring, const Job *job)
{
    AVHWFramesContext *frames;
    int ret;

    *ring = (Ring){ .frames      = av_hwframe_ctx_alloc(gpu.device),
                    .change      = job->change,
                    .on_footage  = job->on_footage,
                    .rpu_profile = job->rpu_profile };
    CHECK(ring->frames);
    frames            = (AVHWFramesContext *)ring->frames->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = job->format;
    frames->width     = job->width;
    frames->height    = job->height;
    ret               = av_hwframe_ctx_init(ring->frames);
    if (ret >= 0)
        add_slot(ring);
    return ret;
}

int ring_start(Ring *ring, const char *filter, const char *options)
{
    char *filters = options ? av_asprintf("%s='%s'", filter, options) : av_strdup(filter);
    int ret;

    CHECK(filters);
    ret = graph_open(&ring->graph, ring->inputs[0], filters);
    av_free(filters);
    if (ret >= 0)
        ret = ring_filter_frame(ring);
    ring->first_compiles = gpu.compiles;
    ring->first_waits    = gpu.waits;
    ring->first_uploads  = gpu.uploads;
    return ret;
}

int ring_fill(Ring *ring)
{
    const size_t slot_bytes = ring->inputs[0]->buf[0]->size + ring->outputs[0]->buf[0]->size;
    const int slots = av_clip64(gpu.method.rotated_bytes / slot_bytes, 2, gpu.method.max_slots);
    int ret         = 0;

    while (ring->nb_slots < slots && ret >= 0) {
        add_slot(ring);
        ret = ring_filter_frame(ring);
    }
    return ret;
}

int ring_advance(Ring *ring)
{
    return ring->last_slot = (ring->last_slot + 1) % ring->nb_slots;
}

/** No two frames in a row get the same value, and the first gets no command. */
static int make_change(Ring *ring, AVFrame *frame)
{
    if (ring->change == CHANGE_PEAK) {
        ((AVContentLightMetadata *)frame->side_data[0]->data)->MaxCLL = 100 + ring->pts * 37 % 3900;
    } else if (ring->change == CHANGE_RPU) {
        AVDOVIMetadata *rpu = (void *)frame->side_data[0]->data;

        av_dovi_get_mapping(rpu)->curves[0].poly_coef[0][0] = ring->pts % 1000;
        set_level_1(rpu, (double)(100 + ring->pts * 37 % 3900), 30);
    } else if (ring->change == CHANGE_HUE && ring->pts) {
        char degrees[16];

        snprintf(degrees, sizeof(degrees), "%d.5", (int)(ring->pts % 360));
        return avfilter_graph_send_command(ring->graph.graph, "convert_cuda", "hue", degrees, NULL,
                                           0, 0);
    }
    return 0;
}

int ring_filter_frame(void *opaque)
{
    Ring *ring     = opaque;
    const int slot = ring_advance(ring);
    int ret;

    av_frame_unref(ring->outputs[slot]);
    if ((ret = make_change(ring, ring->inputs[slot])) < 0)
        return ret;
    ring->inputs[slot]->pts = ring->pts++;
    ret                     = av_buffersrc_write_frame(ring->graph.source, ring->inputs[slot]);
    return ret < 0 ? ret : av_buffersink_get_frame(ring->graph.sink, ring->outputs[slot]);
}

void ring_free(Ring *ring)
{
    gpu_wait();
    for (int i = 0; i < ring->nb_slots; i++) {
        av_frame_free(&ring->inputs[i]);
        av_frame_free(&ring->outputs[i]);
    }
    graph_close(&ring->graph);
    av_buffer_unref(&ring->frames);
}
