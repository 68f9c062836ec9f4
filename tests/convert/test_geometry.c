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
 * Output sizes, aspect ratios, crop fields and the letterbox rectangle.
 */

#include "harness.h"

static void check_shape(const Conversion *conversion, int w, int h, AVRational sar)
{
    const AVFilterContext *sink = conversion->graph.sink;
    const AVFrame *out          = conversion->out;

    if (out->width != w || out->height != h || av_buffersink_get_w(sink) != w ||
        av_buffersink_get_h(sink) != h)
        report_failure("the frame is %dx%d and the link %dx%d, not %dx%d", out->width, out->height,
                       av_buffersink_get_w(sink), av_buffersink_get_h(sink), w, h);
    CHECK_NEAR(av_q2d(out->sample_aspect_ratio), av_q2d(sar), 1e-9);
    CHECK_NEAR(av_q2d(av_buffersink_get_sample_aspect_ratio(sink)), av_q2d(sar), 1e-9);
}

TEST(sizes_and_aspect_ratios)
{
    static const struct {
        const char *options;
        int w, h;
        AVRational sar;
    } cases[] = {
        { "nv12:48:36", 48, 36, { 8, 3 } },
        { "w=iw/2:h=ih/2", 48, 18, { 4, 3 } },
        { "w=-1:h=9", 24, 9, { 4, 3 } },
        { "w=40:h=-2", 40, 16, { 64, 45 } },
        { "w=0:h=18", 96, 18, { 2, 3 } },
        { "w=48:h=48:force_original_aspect_ratio=decrease", 48, 18, { 4, 3 } },
        { "w=48:h=48:force_original_aspect_ratio=increase", 128, 48, { 4, 3 } },
        { "w=48:h=48:force_original_aspect_ratio=1:force_divisible_by=8", 48, 16, { 32, 27 } },
        { "w=-1:h=36:reset_sar=1", 128, 36, { 1, 1 } },
        { "crop_w=ih:crop_h=ih", 36, 36, { 4, 3 } },
        { "crop_w=40:crop_h=20:w=iw/2:h=ih/2", 20, 10, { 4, 3 } },
        { "align_w=64:align_h=16", 128, 48, { 4, 3 } },
        { "w=48:h=18:align_w=5", 50, 18, { 4, 3 } },
        { "w=64:h=64:letterbox=1", 64, 64, { 1, 1 } },
        { "rotate=90", 36, 96, { 3, 4 } },
        { "rotate=-90:vflip=1", 36, 96, { 3, 4 } },
        { "rotate=180", 96, 36, { 4, 3 } },
        { "rotate=90:w=iw/2:h=ih/2", 18, 48, { 3, 4 } },
        { "rotate=90:w=36:h=48", 36, 48, { 3, 8 } },
        { "rotate=90:w=9:h=-1", 9, 24, { 3, 4 } },
        { "rotate=90:w=iw*sar:h=ih", 27, 96, { 1, 1 } },
        { "rotate=90:w=64*a:h=64", 24, 64, { 3, 4 } },
        { "rotate=90:w=-1:h=96:reset_sar=1", 27, 96, { 1, 1 } },
        { "rotate=90:w=48:h=48:force_original_aspect_ratio=decrease", 18, 48, { 3, 4 } },
        { "rotate=270:crop_w=iw/2:crop_h=ih*sar", 18, 72, { 3, 4 } },
        { "rotate=270:align_w=64:align_h=16", 64, 96, { 3, 4 } },
        { "s=48x36", 48, 36, { 8, 3 } },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start("nv12 96x36 sar=4:3", cases[i].options);

        check_shape(&conversion, cases[i].w, cases[i].h, cases[i].sar);
        finish(&conversion);
    }
}

TEST(crop_expressions)
{
    Conversion conversion =
        start("nv12 96x36", "crop_w=iw/3:crop_h=in_h-6:crop_x=iw-ow:crop_y=(ih-oh)/6");

    check_result(&conversion, "crop_w=32:crop_h=30:crop_x=64:crop_y=1");
    finish(&conversion);
}

/* A quarter turn of 4:2:2 is 4:4:0. */
TEST(expressions_see_the_turned_subsampling)
{
    Conversion conversion =
        start("yuv422p 96x36", "rotate=90:crop_w=10*hsub:crop_h=10*vsub:w=12*hsub:h=12*vsub");

    check_result(&conversion, "rotate=90:crop_w=10:crop_h=20:w=12:h=24");
    finish(&conversion);
}

static void check_crop_fields(const char *options, int left, int top, int right, int bottom)
{
    Conversion conversion = start("nv12 64x48 crop=2,4,6,8", options);

    CHECK_NEAR(conversion.out->crop_left, left, 0);
    CHECK_NEAR(conversion.out->crop_top, top, 0);
    CHECK_NEAR(conversion.out->crop_right, right, 0);
    CHECK_NEAR(conversion.out->crop_bottom, bottom, 0);
    check_result(&conversion, options);
    finish(&conversion);
}

TEST(crop_fields)
{
    Conversion conversion =
        start_graph(NULL, "nv12 64x48", "crop=40:20:6:8,convert_cuda=rgb24:20:10");

    check_result(&conversion, "rgb24:20:10:crop_w=40:crop_h=20:crop_x=6:crop_y=8");
    finish(&conversion);
    check_crop_fields("rgb24", 2, 4, 6, 8);
    check_crop_fields("rgb24:28:18", 0, 0, 0, 0);
    check_crop_fields("rgb24:crop_w=10:crop_h=10:crop_x=1:crop_y=1", 0, 0, 0, 0);
    check_crop_fields("rgb24:rotate=180:hflip=1:vflip=1", 2, 4, 6, 8);
    for (int turn = 1; turn < TURNS; turn++)
        check_crop_fields(TEXT("rgb24:%s", turn_options[turn]), 0, 0, 0, 0);
}

/* The planes differ in the loads that suit them, and the last one ends in the middle of a word. */
TEST(loads_stay_inside_a_frame_with_unaligned_planes)
{
    check_case("yuv420p 70x6 seed=9 layout=awkward", "yuv444p:crop_w=68:crop_x=0");
    check_case("yuv411p 68x6 seed=13 layout=awkward", "yuv444p");
}

static void check_no_crop_fields(const AVFrame *frame)
{
    CHECK_NEAR(frame->crop_left | frame->crop_top | frame->crop_right | frame->crop_bottom, 0, 0);
}

TEST(padding_follows_the_cropped_picture)
{
    Conversion conversion = start_graph(NULL, "gray 100x64 flat=200 sar=4:3",
                                        "crop=60:40:0:0,convert_cuda=align_w=128:align_h=128");
    const RefPlane luma   = reference_read(conversion.host_out, 0);

    check_shape(&conversion, 128, 128, (AVRational){ 4, 3 });
    check_no_crop_fields(conversion.out);
    for (int i = 0; i < luma.w * luma.h; i++)
        CHECK_EQUAL(luma.data[i], i % luma.w < 60 && i / luma.w < 40 ? 200 : 0);
    free(luma.data);
    finish(&conversion);
}

TEST(crop_fields_with_padding)
{
    static const char *const formats[][2] = {
        { "rgb24", "rgb24" }, { "nv12", "nv12" },       { "yuv420p", "bgra" },
        { "bgr0", "nv12" },   { "yuyv422", "yuv410p" },
    };
    static const char *const fields[]     = { "0,0,40,24", "8,4,32,20", "3,5,36,18", "7,1,0,0" };
    static const char *const alignments[] = { "align_w=128:align_h=128", "align_w=8", "align_h=5" };

    for (int f = 0; f < COUNT(formats); f++) {
        for (int i = 0; i < COUNT(fields); i++) {
            const char *options = TEXT("%s:pad_color=teal:%s", formats[f][1],
                                       alignments[(f + i) % COUNT(alignments)]);
            Conversion conversion =
                start(TEXT("%s 100x64 crop=%s", formats[f][0], fields[i]), options);

            check_no_crop_fields(conversion.out);
            check_result(&conversion, options);
            finish(&conversion);
        }
    }
    /* With no padding to add, the fields are still true. */
    check_crop_fields("rgb24:align_w=32:align_h=16", 2, 4, 6, 8);
}

static void check_rectangle(const AVFrame *frame, const char *expected)
{
    char *rectangle = TEXT("%s", "");

    for (const char *key = "xywh"; *key; key++) {
        const AVDictionaryEntry *entry =
            av_dict_get(frame->metadata, TEXT("lavfi.convert_cuda.%c", *key), NULL, 0);

        append(rectangle, "%s ", entry ? entry->value : "none");
    }
    if (strcmp(rectangle, expected) != 0)
        report_failure("the rectangle is %s, not %s", rectangle, expected);
}

TEST(letterbox_rectangle)
{
    static const char *const cases[][3] = {
        { "nv12 192x108", "rgb24:64:64:letterbox=1", "0 14 64 36 " },
        { "nv12 108x192", "rgb24:64:64:letterbox=1", "14 0 36 64 " },
        { "nv12 72x48 sar=32:27", "rgb24:64:66:letterbox=1", "0 15 64 36 " },
        { "nv12 72x48 sar=32:27", "nv12:64:66:letterbox=1", "0 14 64 36 " },
        { "nv12 72x48 sar=32:27", "nv12:64:66:letterbox=1:interl=1", "0 12 64 36 " },
        { "nv12 600x2", "rgb24:64:64:letterbox=1", "0 31 64 1 " },
        { "nv12 64x64", "nv12:64:64:letterbox=1:passthrough=0", "0 0 64 64 " },
        { "nv12 192x108", "rgb24:64:64:letterbox=1:rotate=90", "14 0 36 64 " },
        { "nv12 72x48 sar=32:27", "rgb24:66:64:letterbox=1:rotate=270", "15 0 36 64 " },
        { "nv12 600x2", "rgb24:64:64:letterbox=1:rotate=180", "0 31 64 1 " },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(cases[i][0], cases[i][1]);

        check_rectangle(conversion.out, cases[i][2]);
        check_result(&conversion, cases[i][1]);
        finish(&conversion);
    }
}

TEST(letterbox_rectangle_is_the_latest)
{
    Conversion conversion = start("nv12 192x108", "rgb24:64:64:letterbox=1");

    feed(&conversion, "nv12 108x192");
    check_rectangle(conversion.out, "14 0 36 64 ");
    finish(&conversion);

    conversion = start_graph(NULL, "nv12 192x108",
                             "convert_cuda=rgb24:64:64:letterbox=1,metadata=add:key=a:value=b,"
                             "convert_cuda=rgb24:40:20:letterbox=1");
    check_rectangle(conversion.out, "10 0 20 20 ");
    CHECK_EQUAL(av_dict_count(conversion.out->metadata), 5);
    finish(&conversion);
}

TEST(input_changes_in_mid_stream)
{
    static const char *const inputs[] = { "nv12 128x53", "nv12 33x90 matrix=bt709", "nv12 128x54",
                                          "yuv444p 50x20" };
    static const char *const options[][2] = {
        { "rgb24", "rgb24:128:54" },
        { "nv12:out_color_matrix=bt601", "nv12:128:54:out_color_matrix=bt601" },
        { "rgb24:40:40:letterbox=1", "rgb24:40:40:letterbox=1" },
    };

    for (int o = 0; o < COUNT(options); o++) {
        Conversion conversion = start("nv12 128x54", options[o][0]);

        for (int i = 0; i < COUNT(inputs); i++) {
            set_current_case(inputs[i], options[o][0]);
            feed(&conversion, inputs[i]);
            check_result(&conversion, options[o][1]);
        }
        finish(&conversion);
    }
}
