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
 * What a LUT does to a picture. test_cube_files.c has the reading of its file.
 */

#include "harness_batch.h"
#include "harness_standin.h"

#define SHARDS 4
#define CASES  128

TEST_SHARDS(lut_random_cases, SHARDS)
{
    for (int n = shard; n < (check_on_gpu() ? CASES / 2 : CASES); n += SHARDS) {
        Case c = case_of_random_formats("lut", n);

        case_add_lut(&c);
        if (one_in(&c.random, 4))
            case_add_tone_mapping(&c);
        case_add_the_rest(&c, 4);
        check_case(c.picture, c.options);
    }
}

/* The points on the way from black to white are known, and all others would spoil the result. */
TEST(lut_is_tetrahedral)
{
    FILE *file = fopen("corners.cube", "w");
    AVFrame *frame;

    CHECK(file);
    fputs("LUT_3D_SIZE 2\n0 0 0\n9 9 9\n1 0 0\n9 9 9\n9 9 9\n9 9 9\n0 1 0\n0 0 -1\n", file);
    CHECK(!fclose(file));
    frame = convert(picture("gbrpf32le 4x2 flat=0.125,0.875,0.375"), "lut=corners.cube");
    check_flat(frame, "0.5,0.25,-0.125", 2e-6);
    av_frame_free(&frame);
}

/* Shallow output gets packed points, unless the cube's values are too far apart for those. */
TEST(lut_of_a_wide_range)
{
    static const char *const ends[] = { "-0.99", "-1", "-40" };

    for (int i = 0; i < COUNT(ends); i++) {
        const char *path = TEXT("wide-%d.cube", i);
        FILE *file       = fopen(path, "w");

        CHECK(file);
        fprintf(file, "LUT_3D_SIZE 2\n0 0 0\n1 %s 1\n0 1 0\n1 1 0\n%s 0 1\n1 0 %s\n0 1 1\n1 1 1\n",
                ends[i], ends[i], ends[i]);
        CHECK(!fclose(file));
        check_case("gbrp10le 131x40", TEXT("lut=%s", path));
    }
}

/* The controls would magnify the error of packed points, so the table is laid out again. */
TEST(lut_with_a_command)
{
    Conversion c = start("p010le 70x18", TEXT("lut=%s", write_lut("look.cube", 0, 9, "")));

    CHECK_OK(command_filter(&c, "contrast", "9"));
    feed(&c, "p010le 70x18 seed=1");
    check_result(&c, "lut=look.cube:contrast=9");
    finish(&c);
}

TEST(lut_of_the_largest_sizes)
{
    check_case("rgb48le 131x20", TEXT("lut=%s", write_lut("curves.cube", 65536, 0, "")));
    // The largest cube takes a minute to write and read.
    check_case("rgb48le 131x20",
               TEXT("lut=%s", write_lut("cube.cube", 0, getenv("LARGEST_CUBE") ? 256 : 65, "")));
}

static double wild(int component, int x, int y)
{
    return (const double[]){ NAN, INFINITY, -INFINITY, 3e38, 1, 0 }[(x + component * y) % 6];
}

TEST(lut_reads_only_its_table)
{
    for (int shaped = 0; shaped < 2; shaped++) {
        AVFrame *frame = picture("gbrpf32le 6x6");

        paint(frame, wild);
        frame = convert(frame, TEXT("lut=%s", write_lut("wild.cube", 4 * shaped, 3, "")));
        for (int c = 0; c < 3; c++)
            CHECK(fabs(spread(frame, c).mean) < 2);
        av_frame_free(&frame);
    }
}

TEST(lut_with_other_colour_spaces)
{
    write_lut("look.cube", 0, 9, "");
    check_case("yuv422p10le 70x9 matrix=bt2020c primaries=bt2020", "lut=look.cube");
    check_case("xyz12le 70x9", "nv12:lut=look.cube");
    check_case("p010le 70x10 rpu=5", "p010le:lut=look.cube");
    check_case("p010le 70x10 matrix=ictcp transfer=smpte2084 primaries=bt2020",
               "lut=look.cube:out_color_matrix=bt2020nc");
    check_refusal("p010le 70x10 matrix=ictcp transfer=smpte2084", "lut=look.cube", "ictcp");
}

TEST(lut_changes_no_tag)
{
    static const char *const pictures[] = { "nv12 32x16", "p010le 32x16 cll=500 " HDR10 };

    write_lut("look.cube", 0, 9, "");
    for (int i = 0; i < COUNT(pictures); i++) {
        Conversion c = start(pictures[i], "lut=look.cube");

        CHECK(!same_samples(c.host_in, c.host_out));
        CHECK_EQUAL(c.out->colorspace, c.in->colorspace);
        CHECK_EQUAL(c.out->color_range, c.in->color_range);
        CHECK_EQUAL(c.out->chroma_location, c.in->chroma_location);
        CHECK_EQUAL(c.out->color_primaries, c.in->color_primaries);
        CHECK_EQUAL(c.out->color_trc, c.in->color_trc);
        CHECK_EQUAL(c.out->nb_side_data, c.in->nb_side_data);
        CHECK_EQUAL(log_count(AV_LOG_INFO, "in_color_matrix"), !i);
        finish(&c);
    }
}

TEST(lut_outdates_dolby_vision)
{
    Conversion c =
        start("p010le 32x16 rpu=8 " HLG, TEXT("nv12:lut=%s", write_lut("a.cube", 0, 2, "")));

    CHECK(!av_frame_get_side_data(c.out, AV_FRAME_DATA_DOVI_METADATA));
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "setparams"), 1);
    finish(&c);
}

TEST(lut_in_batches)
{
    write_lut("look.cube", 8, 9, "");
    check_batch("nv12 67x45", "gbrpf32le:12:10:lut=look.cube", 6);
    check_whole_sources("nv12 72x44", "rgb24:24:20:lut=look.cube:dither=blue");
}

TEST(lut_gives_the_same_bits_on_every_gpu)
{
    static const Setup gpus[] = { { "source", 90, 1 }, { "source", 86, 7 }, { "source", 75, 40 } };

    write_lut("look.cube", 0, 17, "");
    check_on_setups(gpus, COUNT(gpus), "p016le 260x200", "lut=look.cube", 0);
    check_on_setups(gpus, COUNT(gpus), "p016le 900x200", "w=12:h=8:lut=look.cube", 0);
}
