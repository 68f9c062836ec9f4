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
 * The options s and flags, which are there for those used to the scale filter.
 */

#include "harness.h"

#define NV12 "nv12 32x16"

/** Holds the filter to the model under both spellings. */
static void check_same(const char *options, const char *same_as)
{
    Conversion conversion = start(NV12, options);

    check_result(&conversion, same_as);
    check_result(&conversion, options);
    finish(&conversion);
}

TEST(size_in_one_option)
{
    check_same("s=20x10", "w=20:h=10");
    check_same("size=21x9:format=rgb24", "rgb24:21:9");
    check_same("s=sqcif", "w=128:h=96");
    check_same("rgb24:20x10", "rgb24:20:10");
    check_same("s=20x10:rotate=90", "w=20:h=10:rotate=90");
    check_same("s=20x20:letterbox=1", "w=20:h=20:letterbox=1");
}

/* av_parse_video_size() takes any character between two numbers. */
TEST(a_width_is_not_mistaken_for_a_size)
{
    static const char *const widths[] = { "2e1", "40/2", "10*2", "12+8", "22-2", "20.2", "0x14" };

    for (int i = 0; i < COUNT(widths); i++) {
        Conversion conversion = start(NV12, TEXT("nv12:%s", widths[i]));

        check_result(&conversion, "nv12:20:16");
        finish(&conversion);
    }
}

TEST(flags_pick_the_nearest_kernel)
{
    static const char *const cases[][2] = {
        { "neighbor", "nearest" },
        { "area", "box" },
        { "fast_bilinear", "bilinear" },
        { "bilinear", "bilinear" },
        { "gauss", "bilinear" },
        { "bicubic", "bicubic" },
        { "bicublin", "bicubic" },
        { "experimental", "bicubic" },
        { "lanczos", "lanczos" },
        { "sinc", "lanczos" },
        { "spline", "lanczos" },
        { "bicubic+accurate_rnd", "bicubic" },
        { "accurate_rnd+area+full_chroma_int+full_chroma_inp", "box" },
        { "+lanczos+bitexact+print_info", "lanczos" },
        { "accurate_rnd", "bicubic" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_same(TEXT("w=21:h=10:flags=%s", cases[i][0]),
                   TEXT("w=21:h=10:interp_algo=%s", cases[i][1]));
}
