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
 * hwdownload's pinned frames have the right bytes, and behave as any software frame.
 */

#include <pthread.h>

#include "libavutil/cpu.h"

#include "convert/harness_cuda.h"
#include "support.h"

/** A picture on both sides, and a graph that downloads it. */
typedef struct Download {
    AVFrame *host, *in;
    Graph graph;
} Download;

static Download begin(AVBufferRef *device, enum AVPixelFormat format, int w, int h,
                      const char *rest)
{
    Download d = { noise(format, w, h) };

    d.in    = plain_upload(device, d.host);
    d.graph = open_download(d.in, rest);
    return d;
}

static void end(Download *d)
{
    graph_close(&d->graph);
    av_frame_free(&d->in);
    av_frame_free(&d->host);
}

/** vflip takes the place of hwdownload's allocator, and so shows the linesizes of the usual one. */
static void check_usual_layout(const AVFrame *frame, const AVFrame *in)
{
    Graph graph    = open_download(in, ",vflip");
    AVFrame *usual = run(&graph, in);

    CHECK(av_frame_is_writable((AVFrame *)frame));
    for (int p = 0; p < av_pix_fmt_count_planes(frame->format); p++) {
        const int rows     = plane_rows(av_pix_fmt_desc_get(frame->format), p, frame->height);
        const uint8_t *end = frame->data[p] + (size_t)rows * frame->linesize[p];

        CHECK_EQUAL(frame->linesize[p], usual->linesize[p]);
        CHECK_EQUAL((uintptr_t)frame->data[p] % av_cpu_max_align(), 0);
        CHECK(
            end + av_cpu_max_align() <=
            (frame->data[p + 1] ? frame->data[p + 1] : frame->buf[0]->data + frame->buf[0]->size));
    }
    av_frame_free(&usual);
    graph_close(&graph);
}

TEST(download_of_every_format)
{
    for (int n = 0; n < format_count(); n++) {
        Random random = random_for_case("download", n);
        const int w = random_int(&random, 600, 700), h = random_int(&random, 450, 480);
        Download d   = begin(shared_device(), av_pix_fmt_desc_get_id(format_at(n)), w, h, "");
        AVFrame *out = run_twice(&d.graph, d.in);

        CHECK(is_pinned(out));
        check_same_picture(out, d.host);
        if (n % 8 == 0)
            check_usual_layout(out, d.in);
        av_frame_free(&out);
        end(&d);
    }
}

TEST(download_pins_only_what_pays)
{
    Download d = begin(shared_device(), AV_PIX_FMT_NV12, 640, 480, "");
    AVFrame *kept[3], *out;

    for (int i = 0; i < COUNT(kept); i++) {
        kept[i] = run(&d.graph, d.in);
        check_same_picture(kept[i], d.host);
    }
    CHECK_EQUAL(times_pinned(), 0);
    for (int i = 0; i < COUNT(kept); i++)
        av_frame_free(&kept[i]);
    for (int i = 0; i < 5; i++) {
        out = run(&d.graph, d.in);
        av_frame_free(&out);
    }
    CHECK_EQUAL(times_pinned(), 1);
    end(&d);

    d   = begin(shared_device(), AV_PIX_FMT_NV12, 320, 240, "");
    out = run_twice(&d.graph, d.in);
    CHECK(!is_pinned(out));
    check_same_picture(out, d.host);
    av_frame_free(&out);
    end(&d);
}

TEST(download_lets_pad_place_the_picture)
{
    Download d   = begin(shared_device(), AV_PIX_FMT_YUV420P, 640, 480, ",pad=700:500:32:8");
    AVFrame *out = run_twice(&d.graph, d.in);

    CHECK_EQUAL(times_pinned(), 0);
    out->crop_left   = 32;
    out->crop_right  = 28;
    out->crop_top    = 8;
    out->crop_bottom = 12;
    CHECK_OK(av_frame_apply_cropping(out, AV_FRAME_CROP_UNALIGNED));
    check_same_picture(out, d.host);
    av_frame_free(&out);
    end(&d);
}

static void *free_frame(void *frame)
{
    av_frame_free(frame);
    return NULL;
}

/** Returns a frame that was pinned, and its picture. Nothing else is left of the device. */
static AVFrame *download_and_close(AVBufferRef *device, AVFrame **expected)
{
    Download d   = begin(device, AV_PIX_FMT_P010LE, 641, 479, "");
    AVFrame *out = run_twice(&d.graph, d.in);

    CHECK(is_pinned(out));
    *expected = av_frame_clone(d.host);
    end(&d);
    CHECK_EQUAL(av_buffer_get_ref_count(device), 1);
    av_buffer_unref(&device);
    return out;
}

static void check_survivor(AVFrame *frame, AVFrame *expected)
{
    pthread_t thread;

    CHECK(!is_pinned(frame));
    check_same_picture(frame, expected);
    CHECK(av_frame_is_writable(frame));
    scribble(frame);
    CHECK(!pthread_create(&thread, NULL, free_frame, &frame));
    CHECK(!pthread_join(thread, NULL));
    av_frame_free(&expected);
}

TEST(download_outlives_graph_and_context)
{
    const AVCUDADeviceContextInternal *driver = cuda_of_device(shared_device())->internal;
    const long blocks                         = heap_blocks();
    AVFrame *frame, *expected;
    CUcontext own;

    frame = download_and_close(new_device(""), &expected);
    check_survivor(frame, expected);

    frame = download_and_close(new_device("primary_ctx=1"), &expected);
    check_survivor(frame, expected);

    CHECK_CUDA(driver->cuda_dl->cuCtxCreate(&own, 0, driver->cuda_device));
    frame = download_and_close(new_device("current_ctx=1"), &expected);
    CHECK_CUDA(driver->cuda_dl->cuCtxDestroy(own));
    check_survivor(frame, expected);

    CHECK_EQUAL(heap_blocks(), blocks);
    CHECK_EQUAL(log_count_any(AV_LOG_WARNING, ""), 0);
}

/* The driver would read a pinned frame after the call has returned. */
TEST(download_can_be_uploaded_and_rewritten_at_once)
{
    Download d   = begin(shared_device(), AV_PIX_FMT_RGB24, 1920, 1080, "");
    AVFrame *out = run_twice(&d.graph, d.in), *again;

    CHECK(is_pinned(out));
    again = plain_upload(shared_device(), out);
    memset(out->data[0] + 1079 * out->linesize[0], 0, out->linesize[0]);
    check_uploaded(&again, d.host);
    av_frame_free(&out);
    end(&d);
}
