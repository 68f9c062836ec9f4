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
 * How results are stored: dither, clipping, normalising, padding, alpha modes and tensors.
 */

#include "libavutil/imgutils.h"

#include "harness.h"

/* Each 8x8 tile is flat, and the tiles step through 16-bit codes from limited-range black. */
static double tiles(int component, int x, int y)
{
    return 4096 + 13 * (x >> 3);
}

TEST(dither_keeps_the_mean)
{
    AVFrame *frame = picture("yuva444p16le 320x8 range=tv");

    paint(frame, tiles);
    frame = convert(frame, "yuva444p");
    for (int c = 0; c < 4; c++) {
        const RefPlane plane = reference_read(frame, c);

        for (int left = 0; left < plane.w; left += 8) {
            double sum = 0;

            for (int i = 0; i < 64; i++)
                sum += plane.data[i / 8 * plane.w + left + i % 8];
            CHECK_NEAR(sum / 64, tiles(c, left, 0) / (c == 3 ? 257 : 256), 1.0 / 64);
        }
        free(plane.data);
    }
    av_frame_free(&frame);
}

TEST(dither_is_the_same_on_every_frame)
{
    Conversion conversion = start("p010le 70x18", "nv12");
    AVFrame *first        = av_frame_clone(conversion.host_out);

    feed(&conversion, "p010le 70x18 layout=awkward");
    CHECK(same_samples(first, conversion.host_out));
    av_frame_free(&first);
    finish(&conversion);
}

TEST(dither_auto)
{
    static const struct {
        const char *picture, *options;
        int dithers;
    } rows[] = {
        { "p010le 64x16", "nv12", 1 },
        { "p016le 64x16", "p010le", 1 },
        { "p016le 64x16", "p012le", 0 },
        { "nv12 64x16", "rgb24", 0 },
        { "rgb24 64x16", "rgb565le", 1 },
        { "gbrpf32le 64x16", "rgb24", 1 },
        { "p010le 64x16 " HDR10, "p010le:" TO_SDR, 1 },
    };

    for (int i = 0; i < COUNT(rows); i++) {
        AVFrame *automatic = convert(picture(rows[i].picture), rows[i].options);
        AVFrame *plain = convert(picture(rows[i].picture), TEXT("%s:dither=none", rows[i].options));

        CHECK_NEAR(!same_samples(automatic, plain), rows[i].dithers, 0);
        av_frame_free(&automatic);
        av_frame_free(&plain);
    }
}

static const double wild[][2] = {
    { NAN, 0 },   { INFINITY, 1 }, { -INFINITY, 0 }, { 3e38, 1 },
    { -3e38, 0 }, { 257, 1 },      { -1, 0 },        { 1, 1 },
};

static double wild_value(int component, int x, int y)
{
    return wild[x][0];
}

TEST(wild_floats_clip)
{
    static const char *const formats[] = { "rgb24", "gbrp10le", "rgb48be", "rgb96le" };

    for (int i = 0; i < COUNT(formats) && av_get_pix_fmt(formats[i]) != AV_PIX_FMT_NONE; i++) {
        AVFrame *frame = picture(TEXT("gbrpf32le %dx1", COUNT(wild)));
        double top;

        paint(frame, wild_value);
        frame = convert(frame, formats[i]);
        top   = ldexp(1, av_pix_fmt_desc_get(frame->format)->comp[1].depth) - 1;
        for (int x = 0; x < COUNT(wild); x++)
            CHECK_NEAR(sample(frame, 1, x, 0), wild[x][1] * top, 2e-6 * top);
        av_frame_free(&frame);
    }
}

TEST(normalising)
{
    check_case("nv12 67x9", "gbrpf32le:clamp=0");
    check_case("nv12 67x9", "rgbaf32le:gain=255:mean=123.7|116.3|103.5:std=58.4|57.1|57.4");
    check_case("nv12 67x9",
               "rgbaf16le:mean=0.5:std=-0.5:align_w=16:align_h=4:pad_color=0x11223344");
    check_case("rgba 67x9", "rgbaf32le:gain=255|2|0.5:align_w=16:pad_color=0x11223344");
    check_case("nv12 67x9", "grayf32be:gain=2:mean=1");
    check_case("gbrpf32le 67x9", "gbrpf32le:clamp=1");
    check_case("gbrpf32le 67x9 level=1000", "rgbaf16le");
    check_case("gbrpf32le 67x9 level=0.00001", "rgbaf16le");
}

TEST(alpha_takes_only_a_single_gain)
{
    static const char *const cases[][2] = {
        { "gain=4:mean=1:std=2", "1.5,1.5,1.5,4" },
        { "gain=4|2|3", "4,2,3,1" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        const char *options   = TEXT("rgbaf32le:%s", cases[i][0]);
        Conversion conversion = start("rgba 5x3 flat=255", options);

        check_flat(conversion.host_out, cases[i][1], 1e-5);
        check_result(&conversion, options);
        finish(&conversion);
    }
}

TEST(padding)
{
    check_case("nv12 67x9", "nv12:align_w=64:align_h=16");
    check_case("nv12 1x1", "yuv410p:align_w=301:align_h=71:pad_color=orange:out_range=pc");
    check_case("rgba 67x9",
               "yuva420p:align_w=2:align_h=2:pad_color=blue@0.5:out_color_matrix=bt709");
    check_case("rgba 67x9", "rgba:align_w=8:pad_color=orange@0.5:out_alpha_mode=premultiplied");
    check_case("rgb24 67x9", "uyvy422:align_w=5:pad_color=white:brightness=-0.3");
}

TEST(alpha_modes)
{
    check_case("rgba 131x40", "rgba:out_alpha_mode=premultiplied");
    check_case("rgba 131x40", "bgra:in_alpha_mode=premultiplied:out_alpha_mode=straight");
    check_case("ya16le 131x40", "ya16be:in_alpha_mode=premultiplied:out_alpha_mode=straight");
    check_case("yuva444p 131x40", "vuya:in_alpha_mode=premultiplied:out_alpha_mode=straight");
    check_case("rgba 131x40", "yuva420p:out_alpha_mode=premultiplied");
    check_case("rgba 131x40", "rgba:50:17:out_alpha_mode=premultiplied");
    check_case("rgba 131x40", "rgba:in_alpha_mode=premultiplied:out_transfer=iec61966-2-1");
#if HAVE_ALPHA_MODE
    check_case("rgba 131x40 alpha=premultiplied", "bgra:out_alpha_mode=straight");
    check_case("rgba 131x40 alpha=premultiplied",
               "bgra:out_alpha_mode=straight:in_alpha_mode=straight");
#endif
}

TEST(tensor_layout)
{
    static const char *const formats[] = { "gbrpf32le", "gbrap", "rgb24", "rgbaf16le", "gray" };

    for (int i = 0; i < COUNT(formats); i++) {
        const char *options             = TEXT("%s:tensor=1", formats[i]);
        Conversion conversion           = start("rgb24 37x5", options);
        const AVFrame *out              = conversion.out;
        const enum AVPixelFormat format = conversion.host_out->format;
        const AVPixFmtDescriptor *desc  = av_pix_fmt_desc_get(format);
        const ptrdiff_t row             = av_image_get_linesize(format, out->width, 0);

        for (int c = 0; c < av_pix_fmt_count_planes(format); c++) {
            CHECK_EQUAL(out->linesize[desc->comp[c].plane], row);
            CHECK_EQUAL(out->data[desc->comp[c].plane] - out->buf[0]->data, c * row * out->height);
        }
        check_result(&conversion, options);
        finish(&conversion);

        conversion = start("rgb24 37x5", TEXT("%s,hwdownload,format=%s", options, formats[i]));
        check_result(&conversion, options);
        finish(&conversion);
    }
}
