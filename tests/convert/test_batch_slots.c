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
 * Batches: the layouts, elements and channels of a slot, and its padding.
 */

#include "libavutil/intfloat.h"

#include "harness_batch.h"

#define NORMALISED "mean=0.485|0.456|0.406:std=0.229|0.224|0.225"

/** The slot of a whole picture. Takes host over; NULL means picture(description). */
static void *convert_whole(AVFrame *host, const char *description, const char *options)
{
    Converter converter = open_converter(options);
    Items items         = { 0 };
    uint8_t *slot;
    Call call;

    add_painted_source(&items, host ? host : picture(description), description);
    add_item(&items, 0, 0, 0, 0, 0);
    call = prepare_call(&converter, &items, NO_BOXES);
    CHECK_OK(run_call(&call));
    slot = fetch_slots(&call);
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
    return slot;
}

/* A shard for each element. A width that is a multiple of four is stored another way. */
TEST_SHARDS(batch_layouts_and_elements, 4)
{
    static const char *const elements[] = { "uint8", "float16", "bfloat16", "float32" };
    static const char *const slots[]    = {
           "gbrp:16:6",
           "bgr24:13:6:layout=nchw",
           "rgb24:12:7",
           "gbrpf32le:7:5:layout=nhwc",
           "argb:10:6:letterbox=1",
           "gbrap:8:6",
           "gray:9:6",
    };

    for (int i = 0; i < COUNT(slots); i++) {
        const char *scaling = !shard                     ? ""
                              : strstr(slots[i], "gray") ? ":mean=0.5:std=0.25"
                              : i & 1                    ? ":" NORMALISED
                                                         : ":gain=255";

        /* A GPU compiles for a second or two each time. */
        if (!check_on_gpu() || (i + shard) % 2)
            check_batch(
                i & 2 ? "yuva444p 37x21" : "nv12 37x21",
                TEXT("%s:element=%s:pad_color=0x4080C0%s", slots[i], elements[shard], scaling), 8);
    }
}

/* Known answers, which hold the harness too. */
TEST(batch_channels_are_in_the_order_of_the_format)
{
    static const struct {
        const char *options;
        uint8_t bytes[8];
        int count;
    } cases[] = {
        { "gbrp:2:1", { 10, 10, 20, 20, 30, 30 }, 6 },
        { "bgr24:2:1:layout=nchw", { 30, 30, 20, 20, 10, 10 }, 6 },
        { "abgr:2:1", { 40, 30, 20, 10, 40, 30, 20, 10 }, 8 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        uint8_t *slot = convert_whole(NULL, "rgba 4x4 flat=10,20,30,40", cases[i].options);

        for (int at = 0; at < cases[i].count; at++)
            CHECK_NEAR(slot[at], cases[i].bytes[at], 0);
        free(slot);
    }
}

TEST(batch_properties)
{
    /* Opening checks them all. */
    static const char *const options[] = {
        "rgbf32le:s=hd720", "rgbaf16le:5:3", "grayf32le:5:3:layout=nhwc",
        "bgra:w=5:h=3",     "gray:16384:1",  "rgb24:5:3:align_w=8:align_h=2:tensor=1:subpixel=1",
    };
    AVConvertCUDA *ctx;

    for (int i = 0; i < COUNT(options); i++) {
        Converter converter = open_converter(options[i]);

        close_converter(&converter);
    }
    CHECK_OK(av_convert_cuda_alloc(&ctx, shared_device(), "w=7:h=5"));
    CHECK_EQUAL(av_convert_cuda_query(ctx, AV_CONVERT_CUDA_LAYOUT), AV_CONVERT_CUDA_NCHW);
    CHECK_EQUAL(av_convert_cuda_query(ctx, AV_CONVERT_CUDA_ELEMENT), AV_CONVERT_CUDA_FLOAT32);
    CHECK_EQUAL(av_convert_cuda_query(ctx, AV_CONVERT_CUDA_SLOT_BYTES), 7 * 5 * 3 * 4);
    CHECK_EQUAL(av_convert_cuda_query(ctx, AV_CONVERT_CUDA_SLOT_BYTES + 1), AVERROR(EINVAL));
    CHECK_EQUAL(av_convert_cuda_query(ctx, -1), AVERROR(EINVAL));
    av_convert_cuda_free(&ctx);
    /* It is NULL now. */
    av_convert_cuda_free(&ctx);
}

static const uint32_t bfloat_cases[][2] = {
    { 0x3F808000, 0x3F80 }, { 0x3F818000, 0x3F82 }, { 0x3F808001, 0x3F81 }, { 0x3F817FFF, 0x3F81 },
    { 0xBF818000, 0xBF82 }, { 0x3FFF8000, 0x4000 }, { 0x7F7FFFFF, 0x7F80 }, { 0x00000000, 0x0000 },
};

static double bfloat_case(int component, int x, int y)
{
    return av_int2float(bfloat_cases[x][0]);
}

/* The tolerance of the model cannot tell which way a tie goes. */
TEST(batch_bfloat16_rounds_to_nearest_even)
{
    const char *description = TEXT("grayf32le %dx1", COUNT(bfloat_cases));
    AVFrame *host           = picture(description);
    uint16_t *slot;

    paint(host, bfloat_case);
    slot = convert_whole(host, description,
                         TEXT("grayf32le:%d:1:element=bfloat16:interp_algo=nearest", host->width));
    for (int i = 0; i < COUNT(bfloat_cases); i++)
        CHECK_NEAR(slot[i], bfloat_cases[i][1], 0);
    free(slot);
}

/* Nor can it tell dither from none. The level is far from any step of the pattern. */
TEST(batch_dithers_as_the_filter_does)
{
    const char *description = "gray16le 20x9 flat=25777", *options = "gray:22:18:letterbox=1";
    AVFrame *expected = convert(picture(description), TEXT("%s:subpixel=1:crop_x=0", options));
    uint8_t *slot     = convert_whole(NULL, description, options);

    CHECK_NEAR(spread(expected, 0).greatest, 101, 0);
    for (ptrdiff_t y = 0; y < expected->height; y++)
        CHECK(!memcmp(slot + y * expected->width, expected->data[0] + y * expected->linesize[0],
                      expected->width));
    free(slot);
    av_frame_free(&expected);
}

TEST_SHARDS(batch_letterbox_and_alignment, 2)
{
    static const char *const cases[][2] = {
        { "nv12 90x50 sar=16:11", "gbrpf32le:24:24:letterbox=1:pad_color=0x727272:" NORMALISED },
        { "nv12 90x50 sar=8:9 plain=1",
          "bgr24:21:13:letterbox=1:align_w=8:align_h=4:pad_color=red" },
        { "nv12 90x50", "rgba:10:7:align_w=3:align_h=5:pad_color=blue@0.25" },
        { "nv12 90x50 matrix=bt709", "gray:16:9:letterbox=1:pad_color=green:out_range=tv" },
    };

    for (int i = shard; i < COUNT(cases); i += 2)
        check_batch(cases[i][0], cases[i][1], 60);
}

/* A rectangle that is a half in exact arithmetic must round alike in the filter, the host and the
 * GPU. Small boxes of whole pixels give many. */
TEST(batch_letterbox_rounds_halves_as_the_filter_does)
{
    Converter converter = open_converter("gray:9:15:letterbox=1:interp_algo=nearest");
    Items items         = { 0 };

    add_source(&items, "gray 14x14");
    add_source(&items, "gray 14x14 sar=10:9");
    for (int source = 0; source < items.nb_sources; source++)
        for (int w = 1; w <= 14; w++)
            for (int h = 1; h <= 14; h++)
                add_item(&items, source, 0, 0, (float)w, (float)h);
    check_items(&converter, &items, HOST_BOXES);
    free_items(&items);
    close_converter(&converter);
}
