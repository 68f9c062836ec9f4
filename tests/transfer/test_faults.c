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
 * A failure to pin changes nothing but speed. A failure to copy is an error. Neither leaks.
 */

#include "standin/standin.h"
#include "support.h"

enum Direction {
    DOWNLOAD,
    UPLOAD,
    NB_DIRECTIONS
};

typedef struct Transfer {
    AVFrame *host, *in;
    Graph graph;
    long blocks;
} Transfer;

/** Returns the graph's error, or checks its picture. */
static int pass_frame(Transfer *t, long failing_allocation, int *struck)
{
    AVFrame *out;
    int ret;

    heap_fail(failing_allocation);
    ret     = graph_run(&t->graph, t->in, &out);
    *struck = heap_fail(0);
    *struck |= STANDIN(standin_fail)(NULL) > 0;
    if (ret >= 0 && out->hw_frames_ctx) {
        check_uploaded(&out, t->host);
    } else if (ret >= 0) {
        check_same_picture(out, t->host);
        scribble(out);
        av_frame_free(&out);
    }
    return ret;
}

static void check_frame_passes(Transfer *t)
{
    int struck;

    CHECK_OK(pass_frame(t, 0, &struck));
}

/** After one frame, the next is the one for which memory is pinned. */
static Transfer begin(enum Direction direction, int frames_passed)
{
    AVBufferRef *device;
    Transfer t;

    STANDIN(standin_fail)(NULL);
    device   = shared_device();
    t.blocks = heap_blocks();
    t.host   = noise(AV_PIX_FMT_YUV420P, 1281, 721);
    t.in     = direction == UPLOAD ? av_frame_clone(t.host) : plain_upload(device, t.host);
    t.graph  = direction == UPLOAD ? open_upload(device, t.in, 3) : open_download(t.in, "");
    for (int i = 0; i < frames_passed; i++)
        check_frame_passes(&t);
    log_clear();
    return t;
}

static void end(Transfer *t)
{
    graph_close(&t->graph);
    av_frame_free(&t->in);
    av_frame_free(&t->host);
    CHECK_EQUAL(STANDIN(standin_registered_bytes)(), 0);
    CHECK_EQUAL(heap_blocks(), t->blocks);
}

TEST(failure_to_pin_is_silent)
{
    static const struct {
        enum Direction direction;
        const char *rule;
    } cases[] = {
        { DOWNLOAD, "cuMemHostRegister:1" }, { DOWNLOAD, "cuCtxPushCurrent:1" },
        { UPLOAD, "cuMemHostRegister:1" },   { UPLOAD, "cuCtxPushCurrent:1" },
        { UPLOAD, "cuCtxPushCurrent:2" },    { UPLOAD, "cuEventCreate:1" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Transfer t = begin(cases[i].direction, 1);
        int struck;

        STANDIN(standin_fail)(cases[i].rule);
        CHECK_OK(pass_frame(&t, 0, &struck));
        CHECK(struck);
        // It does not try again.
        check_frame_passes(&t);
        CHECK_EQUAL(STANDIN(standin_registered_bytes)(), 0);
        CHECK(log_count_any(AV_LOG_VERBOSE, "") <= 1);
        end(&t);
        CHECK_EQUAL(log_count_any(AV_LOG_INFO, ""), 0);
    }
}

TEST(failure_to_copy_is_an_error)
{
    static const struct {
        enum Direction direction;
        const char *rule;
    } cases[] = {
        { DOWNLOAD, "cuMemcpy2DAsync:2" }, { DOWNLOAD, "cuStreamSynchronize:1" },
        { UPLOAD, "cuMemcpy2DAsync:1" },   { UPLOAD, "cuMemcpy2DAsync:3" },
        { UPLOAD, "cuEventRecord:1" },     { UPLOAD, "cuEventSynchronize:1" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Transfer t = begin(cases[i].direction, 1);
        int struck;

        STANDIN(standin_fail)(cases[i].rule);
        CHECK_EQUAL(pass_frame(&t, 0, &struck), AVERROR_EXTERNAL);
        CHECK_EQUAL(times_pinned(), 1);
        end(&t);
    }
}

/** Whatever fails, a frame that comes out is right, and nothing is left behind. */
static void fail_each_step(enum Direction direction, int frames_passed, int on_heap)
{
    int n = 0, struck;

    do {
        Transfer t = begin(direction, frames_passed);
        int ret;

        n++;
        if (!on_heap)
            STANDIN(standin_fail)(TEXT("%d", n));
        ret = pass_frame(&t, on_heap ? n : 0, &struck);
        CHECK(ret >= 0 || struck);
        end(&t);
    } while (struck);
    CHECK(n > 3);
}

TEST(failure_of_each_call_and_allocation)
{
    for (int direction = 0; direction < NB_DIRECTIONS; direction++) {
        for (int frames_passed = 0; frames_passed < 3; frames_passed++) {
            fail_each_step(direction, frames_passed, 0);
            fail_each_step(direction, frames_passed, 1);
        }
    }
}
