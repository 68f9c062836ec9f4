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
 * All filters share one cap on pinned memory. Beyond it, they work as they would without any.
 */

#include "support.h"

/* Frames of just over 31 MiB: 16 of them fit, and leave too little for an upload's buffer. */
#define WIDTH     3968
#define HEIGHT    2048
#define NB_FRAMES 18

/** Holds NB_FRAMES downloads at once, and then drops them. Returns how many were pinned. */
static int download_many(Graph *graph, const AVFrame *in, const AVFrame *expected)
{
    AVFrame *held[NB_FRAMES];
    size_t bytes = 0;
    int pinned   = 0;

    for (int i = 0; i < NB_FRAMES; i++)
        held[i] = run(graph, in);
    for (int i = 0; i < NB_FRAMES; i++) {
        check_same_picture(held[i], expected);
        if (is_pinned(held[i])) {
            bytes += held[i]->buf[0]->size;
            pinned++;
        }
        scribble(held[i]);
        av_frame_free(&held[i]);
    }
    CHECK(bytes <= MAX_PINNED_BYTES);
    return pinned;
}

TEST(cap_holds_and_is_released)
{
    AVFrame *host = noise(AV_PIX_FMT_BGR0, WIDTH, HEIGHT),
            *in   = plain_upload(shared_device(), host);
    Graph greedy = open_download(in, ""), late = open_download(in, "");
    Graph upload = open_upload(shared_device(), host, 2);
    AVFrame *out;

    CHECK_EQUAL(download_many(&greedy, in, host), 0);
    CHECK_EQUAL(download_many(&greedy, in, host), 16);

    log_clear();
    out = run_twice(&late, in);
    check_same_picture(out, host);
    av_frame_free(&out);
    out = run_twice(&upload, host);
    check_uploaded(&out, host);
    CHECK_EQUAL(times_pinned(), 0);
    CHECK_EQUAL(log_count_any(AV_LOG_INFO, ""), 0);

    graph_close(&greedy);
    out = run(&late, in);
    CHECK(is_pinned(out));
    av_frame_free(&out);
    out = run(&upload, host);
    check_uploaded(&out, host);
    CHECK_EQUAL(times_pinned(), 2);

    graph_close(&late);
    graph_close(&upload);
    av_frame_free(&in);
    av_frame_free(&host);
}
