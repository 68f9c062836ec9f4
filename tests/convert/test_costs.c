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
 * What a frame costs in driver calls and device memory, and when it costs nothing.
 */

#include "harness.h"
#include "standin/standin.h"

#define FRAMES       4
#define MEMORY_BOUND (1 << 20)

static const char *const usual_jobs[][2] = {
    { "nv12 64x36", "rgb24" },
    { "bgr0 64x36", "nv12:align_w=16:align_h=64" },
    { "nv12 64x36", "yuv420p" },
    { "nv12 384x216", "nv12:128:72:interp_algo=lanczos" },
    { "nv12 64x36", "nv12:128:72" },
    { "nv12 192x108", "gbrpf32le:64:64:letterbox=1:tensor=1" },
    { "p010le 64x36 " HDR10, "nv12:" TO_SDR },
    { "p010le 128x72 " HDR10, "nv12:64:36:" TO_SDR },
};

TEST(one_launch_and_nothing_else)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);

    for (int i = 0; i < COUNT(usual_jobs); i++) {
        Conversion conversion = start(usual_jobs[i][0], usual_jobs[i][1]);
        long launches         = -count_calls("cuLaunchKernel"),
             others           = count_calls("cuCtxP") - count_calls("cu");

        for (int frame = 0; frame < FRAMES; frame++) {
            av_frame_free(&conversion.out);
            CHECK_OK(graph_run(&conversion.graph, conversion.in, &conversion.out));
        }
        launches += count_calls("cuLaunchKernel");
        others += count_calls("cu") - count_calls("cuCtxP") - launches;
        CHECK_NEAR(launches, FRAMES, 0);
        CHECK_NEAR(others, 0, 0);
        finish(&conversion);
    }
}

static void check_memory(const char *description, const char *options)
{
    __typeof__(standin_device_bytes) *device_bytes = STANDIN(standin_device_bytes);
    Conversion conversion                          = start(description, options);
    const size_t held = device_bytes() - conversion.in->buf[0]->size - conversion.out->buf[0]->size;

    if (held > MEMORY_BOUND)
        report_failure("the filter holds %zu bytes beside its output", held);
    finish(&conversion);
    CHECK_EQUAL(device_bytes(), 0);
}

TEST(device_memory_is_bounded)
{
    for (int i = 0; i < COUNT(usual_jobs); i++)
        check_memory(usual_jobs[i][0], usual_jobs[i][1]);
    /* Tables grow with the sides, so a thin picture shows what a large one would hold. */
    check_memory("nv12 7680x24", "nv12:1280:4:interp_algo=lanczos");
    check_memory("p010le 12x4320 " HDR10, "nv12:24:8190:" TO_SDR);
}

TEST(passthrough)
{
    static const struct {
        const char *picture, *options;
        int handed_on;
    } cases[] = {
        { "nv12 32x16", "nv12", 1 },
        { "nv12 32x16", "w=32:h=16:align_w=16:chroma_filter=lanczos:tonemap=hable", 1 },
        { "nv12 32x16 matrix=bt470bg", "in_color_matrix=bt709", 1 },
        { "nv12 32x16 matrix=smpte170m", "out_color_matrix=bt601:out_transfer=smpte170m", 1 },
        { "gbrpf32le 32x16", "gbrpf32le", 1 },
        { "nv12 32x16", "passthrough=0", 0 },
        { "nv12 32x16", "out_range=pc", 0 },
        { "nv12 32x16", "out_chroma_loc=center", 0 },
        { "nv12 32x16", "hue=1", 0 },
        { "gbrpf32le 32x16", "tensor=1", 0 },
        { "gbrpf32le 32x16", "clamp=1", 0 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(cases[i].picture, cases[i].options);

        CHECK_NEAR(conversion.out->data[0] == conversion.in->data[0], cases[i].handed_on, 0);
        /* hwdownload refuses a frame from another context than the link's. */
        CHECK_NEAR(conversion.out->hw_frames_ctx->data ==
                       av_buffersink_get_hw_frames_ctx(conversion.graph.sink)->data,
                   1, 0);
        check_result(&conversion, cases[i].options);
        finish(&conversion);
    }
}

/* A decoder has few surfaces, so a copy must let go of its source. */
TEST(copies_release_the_input)
{
    Conversion conversion = start("nv12 32x16", "passthrough=0");

    CHECK_EQUAL(av_buffer_get_ref_count(conversion.in->buf[0]), 1);
    finish(&conversion);
}
