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
 * The XYZ of digital cinema.
 */

#include "harness_batch.h"

#define SHARDS 2
#define CASES  48

static void check_colour(const char *description, const char *options, const char *expected,
                         double tolerance)
{
    Conversion conversion = start(description, options);

    check_flat(conversion.host_out, expected, tolerance);
    check_result(&conversion, options);
    finish(&conversion);
}

/* White is 48 cd/m^2, and the largest code 52.37. These are SMPTE's codes for each white. */
TEST(xyz_has_the_scaling_of_dci)
{
    static const char *const whites[][2] = { { "e", "3960,3960,3960" },
                                             { "d65", "3883,3960,4092" },
                                             { "dci", "3794,3960,3890" } };

    for (int i = 0; i < COUNT(whites); i++) {
        check_colour("rgb24 8x2 flat=255", TEXT("xyz12be:xyz_white=%s", whites[i][0]), whites[i][1],
                     0);
        check_colour(TEXT("xyz12le 8x2 flat=%s", whites[i][1]),
                     TEXT("rgb24:dither=none:xyz_white=%s", whites[i][0]), "255", 0);
    }
    check_colour("xyz12le 8x2 flat=4095", "gbrpf32le:out_transfer=linear", "1.091042", 1e-5);
}

TEST(xyz_is_repacked_without_loss)
{
    static const char *const options[] = { "xyz12be", "gbrp12le:out_primaries=smpte428" };

    for (int i = 0; i < COUNT(options); i++) {
        Conversion conversion = start("xyz12le 67x9", options[i]);

        CHECK(same_samples(conversion.host_in, conversion.host_out));
        CHECK_EQUAL(conversion.out->color_trc, AVCOL_TRC_SMPTE428);
        CHECK_EQUAL(conversion.out->color_primaries, AVCOL_PRI_SMPTE428);
        finish(&conversion);
    }
}

TEST(xyz_becomes_bt709_whatever_its_tags)
{
    Conversion conversion = start("xyz12le 67x9 primaries=bt709 transfer=bt709", "nv12");

    check_result(&conversion, "nv12");
    CHECK_EQUAL(conversion.out->colorspace, AVCOL_SPC_BT709);
    CHECK_EQUAL(conversion.out->color_trc, AVCOL_TRC_BT709);
    CHECK_EQUAL(log_count(AV_LOG_INFO, "XYZ"), 1);
    finish(&conversion);
    check_case("xyz12le 67x9", "rgb24:out_transfer=srgb");
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "out_primaries"), 1);
}

TEST_SHARDS(xyz_random_cases, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        const AVPixFmtDescriptor *xyz =
            av_pix_fmt_desc_get(n & 4 ? AV_PIX_FMT_XYZ12BE : AV_PIX_FMT_XYZ12LE);
        Random random                   = random_for_case("xyz", n);
        const AVPixFmtDescriptor *other = random_format(&random);
        Case c = n & 2 ? case_begin(random, xyz, other) : case_begin(random, other, xyz);

        if (n & 2 && one_in(&c.random, 2))
            append(c.options, ":out_primaries=smpte431");
        append(c.options, ":xyz_white=%s",
               PICK(&c.random, ((const char *[]){ "e", "d65", "dci" })));
        case_add_the_rest(&c, 4);
        check_case(c.picture, c.options);
    }
}

TEST(xyz_from_hdr_and_in_batches)
{
    check_case("p010le 70x18 " HDR10, "xyz12le");
    check_batch("xyz12le 67x45", "gbrpf32le:12:10", 4);
}

TEST(xyz_refusals)
{
    check_refusal("nv12 32x16", "xyz12le:out_transfer=linear", "out_transfer");
    check_refusal("xyz12le 32x16", "out_primaries=bt709", "out_primaries");
    check_refusal("nv12 32x16", "xyz12le:xyz_white=5", "xyz_white");
    check_refusal("p010le 32x16 " HDR10, "xyz12le:xyz_white=d65", "xyz_white");
}
