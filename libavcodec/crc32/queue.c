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

#include <inttypes.h>

#include "libavutil/common.h"
#include "libavutil/mathematics.h"
#include "libavutil/mem.h"
#include "libavutil/time.h"

#include "libavcodec/bsf_internal.h"

#include "queue.h"

#define AUTO_PACKETS 1024
/** Frames may be from a pool that a decoder is waiting to have back. */
#define AUTO_FRAMES 8
/** Within the 10 seconds for which muxers wait for a stream in order to interleave it. */
#define AUTO_SECONDS 8
/**
 * A packet that was awaited this long is from a live source or a slow one. Waiting for its sum
 * then costs next to nothing, and holding it would delay it, or lose it if the caller stops.
 */
#define AUTO_IDLE_MICROSECONDS 2000

#define MAX_HOST_BYTES  (32 << 20)
#define MAX_FRAME_BYTES (256 << 20)
/**
 * A source slower than 16 GB/s, as any file is, gains nothing by large batches. If it got much
 * memory back at once, malloc() would return that to the system, and each new packet would fault
 * its pages in.
 */
#define FAST_BYTES_A_MICROSECOND 16000
#define SLOW_HOST_BYTES          (4 << 20)

static int is_wrapped(const AVCodecParameters *par)
{
    return par->codec_id == AV_CODEC_ID_WRAPPED_AVFRAME;
}

static int expects_cuda_frames(const AVCodecParameters *par)
{
    return is_wrapped(par) && par->format == AV_PIX_FMT_CUDA;
}

static CRC32Amount choose_limit(const AVBSFContext *bsf, int batch)
{
    const AVCodecParameters *par = bsf->par_in;
    const AVRational tb          = bsf->time_base_in;
    CRC32Amount limit = { batch, expects_cuda_frames(par) ? MAX_FRAME_BYTES : MAX_HOST_BYTES,
                          INT64_MAX };

    if (batch)
        return limit;
    // In a sparse stream, the packet that would push another out may be minutes away.
    if (par->codec_type == AVMEDIA_TYPE_SUBTITLE || par->codec_type == AVMEDIA_TYPE_DATA)
        limit.packets = 1;
    else
        limit.packets = is_wrapped(par) ? AUTO_FRAMES : AUTO_PACKETS;
    if (tb.num > 0 && tb.den > 0)
        limit.time = av_rescale(AUTO_SECONDS, tb.den, tb.num);
    return limit;
}

static int open_engine(CRC32Queue *q, CRC32Engine **engine, AVBufferRef *frames)
{
    return ff_crc32_engine_alloc(engine, frames, q->device, q->cpu->algorithm, q->threads, q->bsf);
}

int ff_crc32_queue_init(CRC32Queue *q, AVBSFContext *bsf, const CRC32CPU *cpu)
{
    const int on_cpu = q->device == CRC32_DEVICE_CPU;

    q->bsf   = bsf;
    q->cpu   = cpu;
    q->limit = choose_limit(bsf, on_cpu ? 1 : q->batch);
    q->jobs  = av_calloc(q->limit.packets, sizeof(*q->jobs));
    if (!q->jobs)
        return AVERROR(ENOMEM);
    for (int i = 0; i < q->limit.packets; i++)
        if (!(q->jobs[i].packet = av_packet_alloc()))
            return AVERROR(ENOMEM);
    // CUDA frames bring their own device.
    return on_cpu || expects_cuda_frames(bsf->par_in) ? 0 : open_engine(q, &q->host_engine, NULL);
}

static CRC32Job *job_at(const CRC32Queue *q, int64_t index)
{
    return &q->jobs[index % q->limit.packets];
}

static void launch(CRC32Queue *q)
{
    if (q->engine)
        ff_crc32_engine_launch(q->engine);
    if (!q->batch && q->unlaunched_bytes && !expects_cuda_frames(q->bsf->par_in))
        q->limit.bytes = q->awaited * FAST_BYTES_A_MICROSECOND > q->unlaunched_bytes
                             ? SLOW_HOST_BYTES
                             : MAX_HOST_BYTES;
    q->awaited          = 0;
    q->launched         = q->tail;
    q->unlaunched_bytes = 0;
}

static void wait_for_all(CRC32Queue *q)
{
    launch(q);
    for (int64_t i = q->head; i < q->tail; i++)
        ff_crc32_engine_wait(q->engine, job_at(q, i));
}

static int select_engine(CRC32Queue *q, AVBufferRef *device)
{
    CRC32Engine **engine = device ? &q->frame_engine : &q->host_engine;
    const int usable     = *engine && (!device || ff_crc32_engine_is_on(*engine, device));
    int ret              = 0;

    if (usable && q->engine == *engine)
        return 0;
    wait_for_all(q);
    if (!usable) {
        ff_crc32_engine_free(engine);
        ret = open_engine(q, engine, device);
    }
    q->engine = *engine;
    return ret;
}

static int64_t timestamp(const CRC32Job *job)
{
    return job->packet->dts != AV_NOPTS_VALUE ? job->packet->dts : job->packet->pts;
}

/** Whether the jobs from `first` on, which have `bytes`, come to 1/share of any limit. */
static int reaches_limit(const CRC32Queue *q, int64_t first, int64_t bytes, int share)
{
    const int64_t start = timestamp(job_at(q, first)), end = timestamp(job_at(q, q->tail - 1));
    // Other streams pile up until this one has started, so no more is held than has left.
    const int64_t packets = q->batch ? q->limit.packets : FFMIN(q->limit.packets, q->head + 1);

    return (q->tail - first) * share >= packets || bytes * share >= q->limit.bytes ||
           (q->limit.time != INT64_MAX && start != AV_NOPTS_VALUE && end != AV_NOPTS_VALUE &&
            av_sat_sub64(end, start) >= q->limit.time / share);
}

static int take_input(CRC32Queue *q)
{
    CRC32Job *job = job_at(q, q->tail);
    const int ret = ff_bsf_get_packet_ref(q->bsf, job->packet);

    if (ret < 0)
        return ret;
    *job       = (CRC32Job){ .packet = job->packet, .index = q->tail };
    job->error = ff_crc32_job_locate(job, is_wrapped(q->bsf->par_in), q->bsf);
    if (!job->error && q->device == CRC32_DEVICE_CPU)
        job->error = ff_crc32_cpu_sum(q->cpu, job);
    else if (!job->error && !(job->error = select_engine(q, job->device)))
        ff_crc32_engine_add(q->engine, job);

    q->tail++;
    q->held_bytes += (int64_t)job->message.size;
    q->unlaunched_bytes += (int64_t)job->message.size;
    if (job->mapped && !q->batch)
        wait_for_all(q);
    // The GPU sums one half of what is held while the other half comes in.
    if (reaches_limit(q, q->launched, q->unlaunched_bytes, 2))
        launch(q);
    return 0;
}

static int ask_for_input(CRC32Queue *q)
{
    if (!q->batch)
        q->waiting_since = av_gettime_relative();
    return AVERROR(EAGAIN);
}

int ff_crc32_queue_peek(CRC32Queue *q, CRC32Job **job)
{
    const int64_t awaited = q->waiting_since ? av_gettime_relative() - q->waiting_since : 0;
    int ret;

    q->waiting_since = 0;
    q->awaited += awaited;
    ret = q->tail - q->head < q->limit.packets ? take_input(q) : 0;
    if (awaited >= AUTO_IDLE_MICROSECONDS)
        wait_for_all(q);
    if (q->head == q->tail)
        return ret == AVERROR(EAGAIN) ? ask_for_input(q) : ret;
    *job = job_at(q, q->head);
    if (!(*job)->pending && q->head < q->launched)
        return 0;
    if (ret != AVERROR_EOF && !reaches_limit(q, q->head, q->held_bytes, 1))
        return ask_for_input(q);
    if (ret == AVERROR_EOF || q->head == q->launched)
        launch(q);
    ff_crc32_engine_wait(q->engine, *job);
    return 0;
}

void ff_crc32_queue_pop(CRC32Queue *q, AVPacket *pkt)
{
    const CRC32Job *job = job_at(q, q->head++);

    q->held_bytes -= (int64_t)job->message.size;
    av_packet_move_ref(pkt, job->packet);
}

void ff_crc32_queue_discard(CRC32Queue *q)
{
    wait_for_all(q);
    while (q->head < q->tail)
        av_packet_unref(job_at(q, q->head++)->packet);
    q->held_bytes = 0;
}

void ff_crc32_queue_uninit(CRC32Queue *q)
{
    if (q->head < q->tail)
        av_log(q->bsf, AV_LOG_INFO,
               "Stopped before the end of the stream, so the last %" PRId64
               " packets were not passed on. batch=1 holds none back.\n",
               q->tail - q->head);
    ff_crc32_queue_discard(q);
    for (int i = 0; q->jobs && i < q->limit.packets; i++)
        av_packet_free(&q->jobs[i].packet);
    av_freep(&q->jobs);
    ff_crc32_engine_free(&q->host_engine);
    ff_crc32_engine_free(&q->frame_engine);
}
