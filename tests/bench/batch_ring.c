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

#include "libavutil/mem.h"

#include "batch_ring.h"
#include "convert/harness.h"

static AVBufferRef *open_pool(const Job *job, int source, enum AVPixelFormat format)
{
    AVBufferRef *pool = av_hwframe_ctx_alloc(gpu.device);
    AVFrame described = { 0 };
    AVHWFramesContext *frames;

    CHECK(pool);
    describe_batch_source(&described, job, source);
    frames            = (AVHWFramesContext *)pool->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = format;
    frames->width     = described.width;
    frames->height    = described.height;
    CHECK_OK(av_hwframe_ctx_init(pool));
    return pool;
}

/** Returns the bytes that it allocated. */
static size_t add_call(BatchRing *ring, const Job *job, AVBufferRef **pools, size_t output_bytes)
{
    BatchBuffers *call = &ring->calls[ring->nb_calls++];
    size_t bytes       = output_bytes;

    for (int source = 0; source < job->batch.nb_sources; source++) {
        AVFrame *frame = call->frames[source] = av_frame_alloc();

        CHECK(frame);
        CHECK_OK(av_hwframe_get_buffer(pools[source], frame, 0));
        describe_batch_source(frame, job, source);
        gpu_fill(frame);
        bytes += frame->buf[0]->size;
    }
    call->output = gpu_alloc(output_bytes);
    return bytes;
}

void batch_ring_fill(BatchRing *ring, const Job *job, enum AVPixelFormat format,
                     size_t output_bytes)
{
    AVBufferRef *pools[MAX_BATCH_SOURCES] = { 0 };
    // Before gpu_prepare_timing() the method is empty.
    const int max_calls = FFMAX(gpu.method.max_slots, 2);
    size_t call_bytes;
    int calls;

    *ring = (BatchRing){ av_calloc(max_calls, sizeof(*ring->calls)) };
    CHECK(ring->calls);
    for (int source = 0; source < job->batch.nb_sources; source++)
        pools[source] = open_pool(job, source, format);
    call_bytes = add_call(ring, job, pools, output_bytes);
    calls      = av_clip64(gpu.method.rotated_bytes / call_bytes, 2, max_calls);
    while (ring->nb_calls < calls)
        add_call(ring, job, pools, output_bytes);
    for (int source = 0; source < job->batch.nb_sources; source++)
        av_buffer_unref(&pools[source]);
}

int batch_ring_advance(BatchRing *ring)
{
    return ring->last_call = (ring->last_call + 1) % ring->nb_calls;
}

void batch_ring_free(BatchRing *ring)
{
    gpu_wait();
    for (BatchBuffers *call = ring->calls; call < ring->calls + ring->nb_calls; call++) {
        for (int source = 0; source < MAX_BATCH_SOURCES; source++)
            av_frame_free(&call->frames[source]);
        gpu_free(call->output);
    }
    av_freep(&ring->calls);
}
