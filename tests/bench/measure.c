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

#include "ring.h"
#include "measure.h"
#include "npp.h"
#include "pixels.h"

#define FRAMES_TO_FORGET 150

/** What the job reads and writes. Only the crop of the input counts. */
static size_t bytes_moved(const Job *job, const AVFrame *in, const AVFrame *out)
{
    RefJob plan;

    if (plan_reference(&plan, job, in) < 0)
        plan.in.picture = (RefRect){ .w = job->width, .h = job->height };
    return (size_t)av_image_get_buffer_size(job->format, plan.in.picture.w, plan.in.picture.h, 1) +
           av_image_get_buffer_size(frame_sw_format(out), out->width, out->height, 1);
}

/** Frames come from the benchmark's own block, so whatever else appears is the filter's. */
static void measure_memory(Job *job, const Ring *ring, size_t used_before)
{
    job->own_bytes = gpu.allocated;
    for (int i = 0; i < ring->nb_slots; i++) {
        const AVBufferRef *in = ring->inputs[i]->buf[0], *out = ring->outputs[i]->buf[0];

        job->own_bytes -= in->size + (out->data == in->data ? 0 : out->size);
    }
    job->driver_bytes = (long)(gpu_used_bytes() - used_before);
}

/** The ring is left for the caller to look at and free, also on failure. */
static int time_filter(Timing *timing, Ring *ring, const Job *job, const char *filter,
                       const char *options)
{
    int ret = ring_prepare(ring, job);

    if (ret >= 0)
        ret = ring_start(ring, filter, options);
    if (ret >= 0)
        ret = ring_fill(ring);
    return ret < 0 ? ret : gpu_time(timing, ring_filter_frame, ring);
}

/** The check knows only the last frame, so a filter that measures must forget the others. */
static void repeat_last_frame(Ring *ring, const Job *job)
{
    RefJob plan;

    if (plan_reference(&plan, job, ring->inputs[0]) < 0 || !plan.measures)
        return;
    for (int i = 0; i < FRAMES_TO_FORGET; i++) {
        ring->last_slot--;
        CHECK_OK(ring_filter_frame(ring));
    }
}

/** A peer that fails is left out of the table. */
static void time_peer(Timing *timing, const Job *job, const char *filter, const char *options)
{
    Ring ring;

    time_filter(timing, &ring, job, filter, options);
    ring_free(&ring);
}

void measure_job(Job *job, int extras)
{
    const size_t used_before = gpu_used_bytes();
    char unturned[sizeof(job->options) + 64];
    size_t bytes;
    Ring ring;

    job->failed = time_filter(&job->filter, &ring, job, "convert_cuda", job->options) < 0;
    if (job->failed) {
        ring_free(&ring);
        return;
    }
    job->compiles = gpu.compiles - ring.first_compiles;
    job->waits    = gpu.waits - ring.first_waits;
    job->uploads  = gpu.uploads - ring.first_uploads;
    bytes         = bytes_moved(job, ring.inputs[0], ring.outputs[0]);
    measure_memory(job, &ring, used_before);
    // The sides change places, so that each axis of the source keeps its ratio.
    snprintf(unturned, sizeof(unturned), "%s:rotate=0:w=%d:h=%d", job->options,
             ring.outputs[0]->height, ring.outputs[0]->width);
    repeat_last_frame(&ring, job);
    if (extras & (MEASURE_PIXELS | MEASURE_SAMPLED_PIXELS))
        start_checking_pixels(job, ring.inputs[ring.last_slot], ring.outputs[ring.last_slot],
                              extras & MEASURE_SAMPLED_PIXELS);
    // A peer may be bound by the host, so it gets a quiet one.
    if (job->with_npp || *job->scale_cuda || job->transpose_cuda)
        finish_checking_pixels();
    if (job->with_npp)
        npp_time(&job->npp, &ring);
    ring_free(&ring);

    job->copy = gpu_time_copy(bytes);
    if (*job->scale_cuda)
        time_peer(&job->scale, job, "scale_cuda", job->scale_cuda);
    if (job->transpose_cuda)
        time_peer(&job->transpose, job, "transpose_cuda", job->transpose_cuda);
    if (job->max_unturned)
        time_peer(&job->unturned, job, "convert_cuda", unturned);
    if (extras & MEASURE_EMPTY_GRAPH) {
        Job plain = *job;

        // All that a change costs is then counted as the filter's.
        plain.change = CHANGE_NOTHING;
        time_peer(&job->empty_graph, &plain, "null", NULL);
    }
}
