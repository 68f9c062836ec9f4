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

/** Runs conversion->in through, and checks that the filter made one launch and no other call. */
static void run_with_one_launch(Conversion *conversion)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);
    long launches, others;

    av_frame_free(&conversion->out);
    /* Pushing and popping the context is free. */
    launches = -count_calls("cuLaunchKernel");
    others   = count_calls("cuCtxP") - count_calls("cu");
    CHECK_OK(graph_run(&conversion->graph, conversion->in, &conversion->out));
    launches += count_calls("cuLaunchKernel");
    others += count_calls("cu") - count_calls("cuCtxP") - launches;
    CHECK_NEAR(launches, 1, 0);
    CHECK_NEAR(others, 0, 0);
}

TEST(one_launch_and_nothing_else)
{
    for (int i = 0; i < COUNT(usual_jobs); i++) {
        Conversion conversion = start(usual_jobs[i][0], usual_jobs[i][1]);

        for (int frame = 0; frame < FRAMES; frame++)
            run_with_one_launch(&conversion);
        finish(&conversion);
    }
}

/* No short pattern of weights serves this ratio, so the filter needs tables for it. */
#define TABLE_INPUT " 768x432 "
#define TABLE_JOB   "nv12:273:153:dither=none"

/** Sends a new picture, after a command if there is one, and holds it to the options given. */
static void check_change(Conversion *conversion, const char *description, const char *hue,
                         const char *options)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);

    set_current_case(description, options);
    load_frame(conversion, NULL, description);
    if (hue) {
        const long calls = count_calls("cu");

        CHECK_OK(avfilter_graph_send_command(conversion->graph.graph, "convert_cuda", "hue", hue,
                                             NULL, 0, 0));
        CHECK_NEAR(count_calls("cu"), calls, 0);
    }
    run_with_one_launch(conversion);
    conversion->host_out = download(conversion->out);
    check_result(conversion, options);
}

TEST_SHARDS(hue_commands_cost_one_launch, 2)
{
    static const char *const hues[] = { "10", "-75.5", "0", "180", "90" };
    const char *description         = shard ? "p010le" TABLE_INPUT HDR10 : "nv12" TABLE_INPUT;
    const char *options             = shard ? TABLE_JOB ":" TO_SDR : TABLE_JOB;
    Conversion conversion           = start(description, options);

    for (int i = 0; i < COUNT(hues); i++)
        check_change(&conversion, TEXT("%s seed=%d", description, i + 1), hues[i],
                     TEXT("%s:hue=%s", options, hues[i]));
    finish(&conversion);
}

/* At 203 nits and below there is nothing to compress, which must not take another kernel. */
TEST_SHARDS(new_peaks_cost_one_launch, 2)
{
    static const int peaks[2][6] = { { 1000, 4000, 203, 100, 204, 10000 },
                                     { 150, 600, 10, 203, 1000, 999 } };
    const char *options          = TABLE_JOB ":" TO_SDR;
    Conversion conversion =
        start(TEXT("p010le" TABLE_INPUT HDR10 " cll=%d", peaks[shard][0]), options);

    for (int i = 1; i < COUNT(peaks[shard]); i++)
        check_change(&conversion,
                     TEXT("p010le" TABLE_INPUT HDR10 " cll=%d seed=%d", peaks[shard][i], i), NULL,
                     options);
    finish(&conversion);
}

TEST(alternating_fields_and_frames_are_planned_once_each)
{
    Conversion conversion;

    log_capture();
    conversion = start("nv12" TABLE_INPUT, TABLE_JOB);
    for (int i = 1; i < 6; i++) {
        const char *description =
            TEXT("nv12" TABLE_INPUT "seed=%d%s", i, i % 2 ? " interlaced=1" : "");

        set_current_case(description, TABLE_JOB);
        load_frame(&conversion, NULL, description);
        av_frame_free(&conversion.out);
        CHECK_OK(graph_run(&conversion.graph, conversion.in, &conversion.out));
        conversion.host_out = download(conversion.out);
        check_result(&conversion, TABLE_JOB);
    }
    CHECK_EQUAL(log_count(AV_LOG_VERBOSE, "Pass 1"), 2);
    finish(&conversion);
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
