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
 * The samples of resized, cropped and letterboxed pictures.
 */

#include "harness.h"

#define SHARDS 8
#define CASES  128

TEST_SHARDS(random_resizes, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        Case c = case_of_random_formats("resize", n);

        case_maybe_turn(&c, 4);
        case_add_geometry(&c);
        case_add_sample_options(&c);
        check_case(c.picture, c.options);
    }
}

/* The formats and ratios of real pipelines, which are the likeliest to have paths of their own. */
TEST_SHARDS(usual_resizes, 5)
{
    const char *kernel = TEXT("interp_algo=%s", kernel_names[shard]);

    check_case("nv12 640x144", TEXT("nv12:320:72:%s", kernel));
    check_case("p010le 768x216", TEXT("nv12:256:72:dither=none:%s", kernel));
    check_case("nv12 160x48", TEXT("nv12:320:96:%s", kernel));
    check_case("nv12 480x270 matrix=bt709",
               TEXT("gbrpf32le:160:160:letterbox=1:pad_color=0x727272:tensor=1:"
                    "mean=0.485|0.456|0.406:std=0.229|0.224|0.225:%s",
                    kernel));
}

TEST_SHARDS(extreme_ratios, 10)
{
    const char *kernel = TEXT("dither=none:interp_algo=%s%s", kernel_names[shard % 5],
                              shard < 5 ? "" : ":crop_x=0" AS_IF_MOVING);

    check_case("nv12 1920x270", TEXT("p016le:4:3:%s", kernel));
    check_case("rgb24 3x2 layout=awkward", TEXT("yuv420p16le:401:150:%s", kernel));
    check_case("yuv420p 2000x3 layout=awkward", TEXT("gbrpf32le:5:200:%s", kernel));
    check_case("bgra 3x2000 interlaced=1", TEXT("yuva420p:200:6:%s", kernel));
}

/* Full-scale samples show what long sums lose to rounding, at 16 bits and as floats. */
TEST_SHARDS(deep_reductions, 5)
{
    static const int ratios[] = { 5, 7, 10, 15, 31 };

    for (int i = 0; i < COUNT(ratios); i++) {
        const char *size = TEXT("%dx%d", 40 * ratios[i] + 3, 24 * ratios[i] + 1);
        const char *job  = TEXT("gray16le:40:24:interp_algo=%s", kernel_names[shard]);

        check_case(TEXT("gray16le %s", size), job);
        check_case(TEXT("gray16le %s flat=65535", size), job);
        check_case(TEXT("gray16le %s flat=65001", size), TEXT("%s:crop_x=0" AS_IF_MOVING, job));
        check_case(TEXT("gray16le %s flat=65001", size),
                   TEXT("grayf32le:40:24:interp_algo=%s", kernel_names[shard]));
    }
}

/* One tile then spans thousands of source columns, which its threads must share out exactly. */
TEST_SHARDS(very_wide_sources, 4)
{
    static const int widths[][3] = {
        { 4100, 6000, 9001 },
        { 4500, 7000, 12000 },
        { 5000, 7680, 14000 },
        { 5555, 8192, 16384 },
    };

    for (int i = 0; i < COUNT(widths[shard]); i++) {
        const int w = widths[shard][i];

        check_case(TEXT("gray %dx8", w), "yuv422p:8:4:out_transfer=linear");
        check_case(TEXT("gray16le %dx24", w), "gray16le:3:12:interp_algo=box");
        check_case(TEXT("gray %dx5", w), "gray16le:16:40:interp_algo=bilinear");
        check_case(TEXT("nv12 %dx16", w), "p016le:8:8");
        check_case(TEXT("p010le %dx16 " HDR10, w), "nv12:4:8:dither=none:" TO_SDR);
        check_case(TEXT("rgba %dx9", w), "rgba64le:5:9:interp_algo=lanczos");
    }
}

TEST_SHARDS(longest_sides, 2)
{
    const char *const cases[2][4][2] = {
        { { "nv12 16384x2", "rgb24" },
          { "nv12 16384x4", "p016le:1:1:interp_algo=lanczos" },
          { "gray 1x1", "gray16le:16384:1" },
          { "gray16le 16384x1", "gray16le:16383:2" } },
        { { "rgb24 1x16384 layout=awkward", "nv12" },
          { "gray16le 2x16384", "grayf32le:1:1" },
          { "nv12 2x3", "nv12:2:16384" },
          { "gray16le 1x16383", "gray16le:1:16384:interp_algo=nearest" } },
    };

    for (int i = 0; i < COUNT(cases[shard]); i++)
        check_case(cases[shard][i][0], cases[shard][i][1]);
}

TEST(full_size_frames)
{
    if (!check_on_gpu())
        check_skip("needs a GPU");
    check_case("nv12 3840x2160", "rgb24");
    check_case("nv12 7680x4320", "nv12:16:16");
}

/* Each width and crop gives rows another alignment, in the input or in a tensor. */
TEST_SHARDS(unaligned_rows, 4)
{
    static const char *const inputs[]  = { "gray",  "nv12", "yuv420p", "p010le",  "uyvy422",
                                           "rgb24", "bgra", "nv24",    "rgb48le", "gbrpf32le" };
    static const char *const tensors[] = { "gray",  "gray16le",  "rgb24",   "bgra",    "gbrp",
                                           "gbrap", "gbrpf32le", "rgb48le", "rgbf32le" };

    for (int i = 0; i < COUNT(inputs); i++)
        check_case(TEXT("%s 140x6", inputs[i]), TEXT("rgb24:crop_w=133:crop_x=%d", shard));
    for (int i = 0; i < COUNT(tensors); i++) {
        check_case(TEXT("nv12 %dx6", 256 + shard), TEXT("%s:tensor=1", tensors[i]));
        check_case(TEXT("gray %dx5", 1 + shard), TEXT("%s:tensor=1", tensors[i]));
        check_case(TEXT("p010le %dx4 " HDR10, 128 + shard),
                   TEXT("%s:tensor=1:dither=none:" TO_SDR, tensors[i]));
    }
}

TEST(crops)
{
    for (int corner = 0; corner < 4; corner++)
        check_case("nv12 150x21", TEXT("nv12:crop_w=133:crop_h=11:crop_x=%d:crop_y=%d",
                                       4 + corner % 2, 2 + corner / 2));
    check_case("yuyv422 40x9", "yuyv422:crop_w=1:crop_h=1:crop_x=39:crop_y=8");
    check_case("rgb24 150x21", "rgb24:crop_w=140:crop_h=11");
    check_case("yuv420p 40x24 interlaced=1", "yuv420p:crop_w=31:crop_h=15:crop_x=3:crop_y=3");
    check_case("nv12 64x48 crop=3,5,7,2", "nv12:40:30");
    check_case("nv12 64x48 crop=4,6,8,2", "rgb24:crop_w=21:crop_h=17:crop_x=2:crop_y=1");
}
