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

#include "libavutil/cpu.h"
#include "libavutil/imgutils.h"

#include "convert/harness.h"
#include "report.h"
#include "transfers.h"

/* Targets at 4K, in GB/s. */
#define MIN_DOWNLOAD_RATE 30
#define MIN_UPLOAD_RATE   15

/** The share of the method's bytes that rotate: beyond the CPU's caches, and within the cap. */
#define ROTATED_SHARE   5
#define MAX_HOST_FRAMES 160
#define MAX_RUNS        15

/** One side of a transfer is a single CUDA frame, and the other rotates through host frames. */
typedef struct Transfer {
    int is_upload;
    AVFrame *device_frame, *host[MAX_HOST_FRAMES];
    int nb_host, next;
    Graph graph;
} Transfer;

static int is_upload(const Job *job)
{
    return av_strstart(job->options, "hwupload", NULL);
}

void add_transfer_jobs(JobList *list)
{
    static const char *const formats[] = { "nv12", "p010le", "rgb24" };

    for (int upload = 0; upload < 2; upload++) {
        for (int n = 0; n < 2 * COUNT(formats); n++) {
            const char *format = formats[n % COUNT(formats)];
            const int is_4k    = n < COUNT(formats);
            char filters[64]   = "hwupload_cuda=all_formats=1";
            Job *job;

            if (!upload)
                snprintf(filters, sizeof(filters), "hwdownload,format=%s", format);
            job       = add_job(list, format, is_4k ? "3840x2160" : "1920x1080", filters);
            job->name = upload ? "hwupload_cuda" : "hwdownload";
            if (is_4k)
                job->min_rate = upload ? MIN_UPLOAD_RATE : MIN_DOWNLOAD_RATE;
        }
    }
}

static int frame_bytes(const Job *job)
{
    return av_image_get_buffer_size(job->format, job->width, job->height, 1);
}

static void open_transfer(Transfer *t, const Job *job)
{
    AVBufferRef *ref = av_hwframe_ctx_alloc(gpu.device);
    AVHWFramesContext *frames;

    *t = (Transfer){ is_upload(job), av_frame_alloc() };
    CHECK(ref && t->device_frame);
    frames            = (AVHWFramesContext *)ref->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = job->format;
    frames->width     = job->width;
    frames->height    = job->height;
    CHECK_OK(av_hwframe_ctx_init(ref));
    CHECK_OK(av_hwframe_get_buffer(ref, t->device_frame, 0));
    av_buffer_unref(&ref);
    gpu_fill(t->device_frame);

    t->nb_host =
        FFMIN(gpu.method.rotated_bytes / ROTATED_SHARE / frame_bytes(job) + 1, MAX_HOST_FRAMES);
    for (int i = 0; i < t->nb_host; i++) {
        t->host[i] = av_frame_alloc();
        CHECK(t->host[i]);
        CHECK_OK(av_hwframe_transfer_data(t->host[i], t->device_frame, 0));
    }

    CHECK_OK(graph_parse(&t->graph, t->is_upload ? t->host[0] : t->device_frame, job->options));
    t->graph.graph->nb_threads = av_cpu_count();
    CHECK_OK(graph_start(&t->graph));
}

static void close_transfer(Transfer *t)
{
    graph_close(&t->graph);
    for (int i = 0; i < t->nb_host; i++)
        av_frame_free(&t->host[i]);
    av_frame_free(&t->device_frame);
}

static void move_plainly(Transfer *t, AVFrame **host)
{
    CHECK_OK(t->is_upload ? av_hwframe_transfer_data(t->device_frame, *host, 0)
                          : av_hwframe_transfer_data(*host, t->device_frame, 0));
}

/** A download takes the place of the oldest host frame, so the filter's pool rotates too. */
static void move_by_filter(Transfer *t, AVFrame **host)
{
    AVFrame *out;

    CHECK_OK(graph_run(&t->graph, t->is_upload ? *host : t->device_frame, &out));
    if (!t->is_upload)
        FFSWAP(AVFrame *, *host, out);
    av_frame_free(&out);
}

static double time_frames(Transfer *t, void (*move)(Transfer *t, AVFrame **host), int count)
{
    const double began = host_clock();

    for (int i = 0; i < count; i++)
        move(t, &t->host[t->next++ % t->nb_host]);
    gpu_wait();
    return (host_clock() - began) / count;
}

static int compare_times(const void *a, const void *b)
{
    return FFDIFFSIGN(*(const double *)a, *(const double *)b);
}

/** The median µs a frame. Frames are pinned when they are reused, so it warms up for that long. */
static double time_transfer(Transfer *t, void (*move)(Transfer *t, AVFrame **host))
{
    double times[MAX_RUNS];

    CHECK(gpu.method.runs <= MAX_RUNS);
    time_frames(t, move, 2 * (t->nb_host + 1));
    for (int i = 0; i < gpu.method.runs; i++)
        times[i] = time_frames(t, move, gpu.method.launches);
    qsort(times, gpu.method.runs, sizeof(*times), compare_times);
    return times[gpu.method.runs / 2];
}

void measure_transfer(Job *job)
{
    Transfer t;

    open_transfer(&t, job);
    job->copy.host   = time_transfer(&t, move_plainly);
    job->filter.host = time_transfer(&t, move_by_filter);
    close_transfer(&t);
}

void report_transfers(FILE *out, const JobList *list)
{
    fputs("| filter | frame | µs a frame | GB/s | av_hwframe_transfer_data, GB/s | target |\n"
          "|---|---|--:|--:|--:|---|\n",
          out);
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++) {
        const double kilobytes = frame_bytes(job) / 1e3, rate = kilobytes / job->filter.host;

        fprintf(out, "| %s | %s %dx%d | %.0f | %.1f | %.1f |", job->name,
                av_get_pix_fmt_name(job->format), job->width, job->height, job->filter.host, rate,
                kilobytes / job->copy.host);
        if (job->min_rate)
            fprintf(out, " ≥ %g GB/s: %s.", job->min_rate, verdict(rate >= job->min_rate));
        fputs(" |\n", out);
    }
}
