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
 * Faults that users have reported of other GPU converters, with the right values written out.
 * Those that need the ffmpeg program are in test-command-line.sh and test-nvdec.sh.
 */

#include "harness.h"

#define FLAT_YUV "flat=120,90,170"
#define TO_709   "out_color_matrix=bt709"

typedef struct FlatCase {
    const char *picture, *options, *expected;
    double tolerance;
} FlatCase;

static void check_flat_cases(const FlatCase *cases, int count)
{
    for (int i = 0; i < count; i++) {
        Conversion conversion = start(cases[i].picture, cases[i].options);

        check_flat(conversion.host_out, cases[i].expected, cases[i].tolerance);
        finish(&conversion);
    }
}

TEST(matrix_and_range_values)
{
    static const FlatCase cases[] = {
        { "nv12 16x8 " FLAT_YUV " matrix=bt470bg", "rgb24", "188,102,44" },
        { "nv12 16x8 " FLAT_YUV " matrix=bt709", "rgb24", "196,107,41" },
        { "nv12 16x8 " FLAT_YUV " matrix=bt2020nc", "rgb24", "192,101,40" },
        { "nv12 16x8 " FLAT_YUV " matrix=bt470bg", "nv12:" TO_709, "116,94,168" },
        { "bgr0 16x8 flat=255,0,0", "nv12:" TO_709, "63,102,240" },
        { "bgr0 16x8 flat=0,255,0", "nv12:" TO_709, "173,42,26" },
        { "bgr0 16x8 flat=0,0,255", "nv12:" TO_709, "32,240,118" },
        { "bgr0 16x8 flat=255,0,0", "nv12,format=color_spaces=bt709", "63,102,240" },
        { "nv12 16x8 " FLAT_YUV " matrix=bt709", "gbrpf32le", "0.7702,0.4189,0.1601", 0.00005 },
        { "nv12 16x8 " FLAT_YUV " matrix=bt709", "gbrpf32le,convert_cuda=nv12:dither=none:" TO_709,
          "120,90,170" },
        { "nv12 16x8 flat=16,128 range=tv", "out_range=pc", "0,128" },
        { "nv12 16x8 flat=235,128 range=tv", "out_range=pc", "255,128" },
    };

    check_flat_cases(cases, COUNT(cases));
}

TEST(edge_depth_and_alpha_values)
{
    static const FlatCase cases[] = {
        { "nv12 321x241 " FLAT_YUV, "rgb24", "188,102,44" },
        { "nv12 3x3 " FLAT_YUV, "rgb24", "188,102,44" },
        { "nv12 1x1 " FLAT_YUV, "rgb24", "188,102,44" },
        { "nv12 322x242 flat=16,128 padding=0x00", "rgb24", "0" },
        { "nv12 322x242 flat=16,128 padding=0xFF", "rgb24", "0" },
        { "yuv420p10le 16x8 flat=480,360,680", "rgb24:dither=none", "188,102,44" },
        { "p010le 16x8 flat=480,360,680", "rgb24:dither=none", "188,102,44" },
        { "yuv420p10le 16x8 flat=480,360,680", "p010le", "480,360,680" },
        { "p010le 16x8 flat=480,360,680", "yuv420p10le", "480,360,680" },
        { "p010le 16x8 flat=515,512,1023", "nv12:dither=none", "129,128,255" },
        { "rgba 16x8 flat=255,0,0,128", "yuva420p:" TO_709, "63,102,240,128" },
        { "bgr0 16x8 flat=1,2,3", "rgba", "1,2,3,255" },
    };
    AVFrame *dithered = convert(picture("p010le 16x8 flat=515,512,1023"), "nv12");

    CHECK_NEAR(spread(dithered, 0).mean, 128.75, 0);
    av_frame_free(&dithered);
    check_flat_cases(cases, COUNT(cases));
}

static double red_or_blue(int component, int blue)
{
    return component == (blue ? 2 : 0) ? 255 : 0;
}

static double red_and_blue_rows(int component, int x, int y)
{
    return red_or_blue(component, y & 1);
}

static double red_then_blue(int component, int x, int y)
{
    return red_or_blue(component, x >= 8);
}

static void check_chroma_at(Painter *painter, const char *options, int x, int cb, int cr)
{
    AVFrame *frame = picture("bgr0 16x16");

    paint(frame, painter);
    frame = convert(frame, TEXT("nv12:" TO_709 ":%s", options));
    for (int y = 1; y < 7; y++) {
        CHECK_NEAR(sample(frame, 1, x, y), cb, 0);
        CHECK_NEAR(sample(frame, 2, x, y), cr, 0);
    }
    av_frame_free(&frame);
}

TEST(chroma_is_averaged_in_place)
{
    for (int run = 0; run < 4; run++)
        check_chroma_at(red_and_blue_rows, "dither=none", 2 * run, 171, 179);
    check_chroma_at(red_then_blue, "out_chroma_loc=left:chroma_filter=bilinear", 4, 206, 148);
    check_chroma_at(red_then_blue, "out_chroma_loc=center:chroma_filter=box", 4, 240, 118);
}

static double red_and_blue_fields(int component, int x, int y)
{
    static const double fields[2][3] = { { 63, 102, 240 }, { 32, 240, 118 } };

    return fields[y & 1][component];
}

TEST(fields_do_not_bleed)
{
    AVFrame *frame = picture("yuv420p 16x16 interlaced=1 matrix=bt709");

    paint(frame, red_and_blue_fields);
    frame = convert(frame, "rgb24");
    /* The rounding of the codes above is worth one step of RGB. */
    for (int y = 0; y < 16; y++)
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(sample(frame, c, 5, y), red_and_blue_rows(c, 5, y), 1);
    av_frame_free(&frame);
}

static double checkerboard(int component, int x, int y)
{
    return component ? 128 : (x ^ y) & 1 ? 235 : 17;
}

TEST(reducing_does_not_alias)
{
    AVFrame *frame = picture("nv12 1920x1080 flat=0");

    paint(frame, checkerboard);
    frame = convert(frame, "w=224:h=126");
    /* Repeated edge samples tint the four corners, by less than a code. */
    CHECK_NEAR(spread(frame, 0).least, 126, 1);
    CHECK_NEAR(spread(frame, 0).greatest, 126, 1);
    CHECK_NEAR(spread(frame, 0).mean, 126, 0.001);
    av_frame_free(&frame);
}

TEST(one_axis_resize)
{
    check_case("nv12 200x120", "w=200:h=50");
    check_case("nv12 200x120", "w=70:h=120");
}

TEST(letterbox_is_centred)
{
    AVFrame *frame = convert(picture("nv12 1920x1080 flat=235,128"), "gray:640:640:letterbox=1");
    const RefPlane luma = reference_read(frame, 0);

    for (int i = 0; i < 640 * 640; i++)
        CHECK_EQUAL(luma.data[i], i >= 140 * 640 && i < 500 * 640 ? 255 : 0);
    free(luma.data);
    av_frame_free(&frame);
}

TEST(untagged_hd_stays_untagged)
{
    Conversion conversion = start("nv12 1920x1080 " FLAT_YUV, "w=320:h=180");

    check_flat(conversion.host_out, "120,90,170", 0);
    CHECK_EQUAL(conversion.out->colorspace, AVCOL_SPC_UNSPECIFIED);
    CHECK_EQUAL(conversion.out->color_range, AVCOL_RANGE_UNSPECIFIED);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, ""), 0);
    finish(&conversion);
}

TEST(hdr_greys_are_not_washed_out)
{
    static const int greys[] = { 64, 509, 573, 723 };
    double previous          = 0;

    for (int i = 0; i < COUNT(greys); i++) {
        AVFrame *frame    = convert(picture(TEXT("p010le 16x8 flat=%d,512 " HDR10, greys[i])),
                                    "nv12:dither=none:" TO_SDR);
        const double luma = sample(frame, 0, 0, 0);

        check_flat(frame, TEXT("%g,128", i ? luma : 16), 0);
        CHECK(luma > previous);
        previous = luma;
        av_frame_free(&frame);
    }
    CHECK_NEAR(previous, 235, 0);
}
