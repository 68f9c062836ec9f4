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
 * Staged uploads have the right bytes, and are done with their input when they return.
 */

#include "support.h"

/** Uploads a new picture like first, and overwrites it before it looks at the result. */
static void check_next_upload(Graph *graph, const AVFrame *first, int flipped)
{
    AVFrame *in = noise(first->format, first->width, first->height), *expected, *out;

    if (flipped)
        flip(in);
    expected = av_frame_clone(in);
    CHECK(expected);
    CHECK_OK(av_frame_make_writable(expected));
    out = run(graph, in);
    scribble(in);
    check_uploaded(&out, expected);
    av_frame_free(&in);
    av_frame_free(&expected);
}

static void check_uploads(Graph *graph, const AVFrame *first, int pins)
{
    AVFrame *out;

    log_clear();
    out = run(graph, first);
    check_uploaded(&out, first);
    CHECK_EQUAL(times_pinned(), 0);
    check_next_upload(graph, first, 0);
    check_next_upload(graph, first, pins);
    CHECK_EQUAL(times_pinned(), pins);
    graph_close(graph);
}

TEST(upload_of_every_format)
{
    AVBufferRef *device = new_device("");

    for (int n = 0; n < format_count(); n++) {
        Random random = random_for_case("upload", n);
        const int w = random_int(&random, 600, 700), h = random_int(&random, 450, 480);
        AVFrame *first = noise(av_pix_fmt_desc_get_id(format_at(n)), w, h);
        Graph graph    = open_upload(device, first, random_int(&random, 1, 4));

        check_uploads(&graph, first, 1);
        av_frame_free(&first);
    }
    av_buffer_unref(&device);
}

TEST(upload_of_extreme_shapes)
{
    static const struct {
        enum AVPixelFormat format;
        int w, h, pins;
    } cases[] = {
        { AV_PIX_FMT_NV12, 1, 1, 0 },
        { AV_PIX_FMT_NV12, 320, 240, 0 },
        { AV_PIX_FMT_YUV420P, 1, 9001, 1 },
        { AV_PIX_FMT_RGBA, 65536, 1, 1 }, // the longest row that is staged
        { AV_PIX_FMT_RGBA, 65537, 3, 0 },
        { AV_PIX_FMT_BAYER_RGGB8, 1282, 722, 1 },
        { AV_PIX_FMT_P010LE, 3839, 2161, 1 },       // fills the buffer twice
        { AV_PIX_FMT_YUVA444P16LE, 3001, 1999, 1 }, // and three times, in the middle of planes
    };
    AVBufferRef *device = new_device("");

    for (int i = 0; i < COUNT(cases); i++) {
        for (int threads = 1; threads <= 16; threads += 15) {
            AVFrame *first = noise(cases[i].format, cases[i].w, cases[i].h);
            Graph graph    = open_upload(device, first, threads);

            check_uploads(&graph, first, cases[i].pins);
            av_frame_free(&first);
        }
    }
    av_buffer_unref(&device);
}

TEST(upload_by_hwupload_cuda)
{
    const long blocks = heap_blocks();
    AVFrame *first    = noise(AV_PIX_FMT_NV12, 1921, 1081);
    Graph graph;

    CHECK_OK(graph_open(&graph, first, "hwupload_cuda"));
    check_uploads(&graph, first, 1);
    av_frame_free(&first);
    CHECK_EQUAL(heap_blocks(), blocks);
}
