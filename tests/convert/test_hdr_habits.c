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
 * Files with missing tags, and options that leave something out.
 */

#include "harness.h"

#define UNTAGGED_PQ "p010le 40x8 matrix=bt2020nc range=tv"

/** The guess gives what the options give, with so many warnings. */
static void check_guess(const char *description, const char *job, const char *equal_options,
                        int warnings)
{
    const char *options = TEXT("%s:passthrough=0", job);
    Conversion told     = start(description, TEXT("%s:%s", options, equal_options)),
               guessed  = start(description, options);

    feed(&guessed, description);
    check_result(&guessed, options);
    if (!same_samples(told.host_out, guessed.host_out))
        report_failure("it differs from %s", equal_options);
    CHECK_NEAR(log_count(AV_LOG_WARNING, ""), warnings, 0);
    finish(&told);
    finish(&guessed);
}

TEST(missing_tags_of_bt2020)
{
    check_guess(UNTAGGED_PQ " mastering=1000", TO_SDR, "in_transfer=pq:in_primaries=bt2020", 2);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "in_transfer"), 1);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, "in_primaries"), 1);
    check_guess(UNTAGGED_PQ " cll=600 primaries=bt2020", TO_SDR, "in_transfer=pq", 1);
    check_guess(UNTAGGED_PQ, TO_SDR, "in_transfer=bt709:in_primaries=bt2020", 1);
    check_guess("nv12 40x8 matrix=bt2020nc cll=600", TO_SDR,
                "in_transfer=bt709:in_primaries=bt2020", 1);
    check_guess("p010le 40x8 matrix=bt709 cll=600", TO_SDR, "in_transfer=bt709:in_primaries=bt709",
                0);
    check_guess(UNTAGGED_PQ " cll=600", "out_transfer=pq:out_primaries=bt2020",
                "in_transfer=pq:in_primaries=bt2020", 2);
}

TEST(a_guess_that_is_not_needed_is_not_stamped)
{
    Conversion conversion = start(UNTAGGED_PQ " cll=600", "p010le:20:4:guess_matrix=size");

    CHECK_EQUAL(conversion.out->color_trc, AVCOL_TRC_UNSPECIFIED);
    CHECK_EQUAL(conversion.out->color_primaries, AVCOL_PRI_UNSPECIFIED);
    CHECK_EQUAL(log_count(AV_LOG_WARNING, ""), 0);
    finish(&conversion);
    conversion = start("nv12 1280x4", "yuv420p:guess_matrix=size");
    CHECK_EQUAL(conversion.out->colorspace, AVCOL_SPC_UNSPECIFIED);
    check_result(&conversion, "yuv420p");
    finish(&conversion);
}

TEST(guess_matrix)
{
    AVFrame *green =
        convert(picture("nv12 1280x2 flat=133,63,52"), "rgb24:guess_matrix=size:" TO_SDR);

    check_flat(green, "0,191,0", 1);
    av_frame_free(&green);
    check_guess("nv12 1280x2", "nv12:guess_matrix=size:" TO_SDR, "in_color_matrix=bt709", 0);
    check_guess("nv12 2x578", "rgb24:guess_matrix=size", "in_color_matrix=bt709", 0);
    check_guess("nv12 1278x2", "rgb24:guess_matrix=size", "in_color_matrix=bt601", 0);
    check_guess("nv12 2x576", "rgb24:guess_matrix=size", "in_color_matrix=bt601", 0);
    check_guess("nv12 8x2", "rgb24:guess_matrix=bt709", "in_color_matrix=bt709", 0);
    check_guess("nv12 8x2 matrix=smpte170m", "rgb24:guess_matrix=bt709", "in_color_matrix=bt601",
                0);
    check_guess("rgb24 1280x2", "nv12:guess_matrix=bt709", "out_color_matrix=bt601", 0);
}

TEST(linear_white)
{
    AVFrame *frame = convert(picture("rgbaf16le 4x2 flat=1 transfer=linear"),
                             "gbrpf32le:out_transfer=pq:linear_white=80");

    CHECK_NEAR(sample(frame, 0, 0, 0), pq_of_nits(80), 1e-4);
    frame = convert(frame, "out_transfer=linear:linear_white=40");
    CHECK_NEAR(sample(frame, 0, 0, 0), 2, 2e-3);
    av_frame_free(&frame);
    check_case("p010le 40x8 " HDR10,
               "gbrpf32le:out_transfer=linear:linear_white=80:tonemap=perceptual");
    check_case("p010le 40x8 " HDR10, "gbrpf32le:out_transfer=linear:linear_white=80:tonemap=hable");
    check_case("gbrpf32le 40x8 transfer=linear", "out_primaries=bt2020:linear_white=80");
}

TEST(options_that_leave_hdr_dull_say_what_to_add)
{
    static const char *const cases[][3] = {
        { HDR10, "tonemap=hable", "out_transfer=bt709:out_primaries=bt709" },
        { HLG, "peak_source=measure", "out_transfer=bt709:out_primaries=bt709" },
        { HDR10, "gbrpf32le:tensor=1", "out_transfer=bt709:out_primaries=bt709" },
        { HDR10, "nv12:out_transfer=bt709", "out_primaries=bt709" },
        { HDR10, "gbrpf32le:tensor=1:out_transfer=pq" },
        { HDR10, "gbrpf32le:out_transfer=linear" },
        { HDR10, "out_transfer=bt709:out_primaries=bt2020" },
        { HDR10, "tonemap=none" },
        { "matrix=bt709", "tonemap=hable:peak_source=measure:out_transfer=bt709" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        const char *description = TEXT("p010le 40x8 %s", cases[i][0]);
        Conversion conversion   = start(description, cases[i][1]);

        feed(&conversion, description);
        CHECK_NEAR(log_count(AV_LOG_WARNING, cases[i][2] ? cases[i][2] : ""), !!cases[i][2], 0);
        finish(&conversion);
    }
}

TEST(no_hdr_side_data_survives_into_sdr)
{
    static const char *const tags[] = { HLG, HDR10, "matrix=bt709 transfer=bt709 primaries=bt709" };

    for (int i = 0; i < COUNT(tags); i++) {
        const char *description =
            TEXT("p010le 40x8 %s ambient=1 cll=900 mastering=1000 hdr10plus=500,50 rpu=8", tags[i]);
        // Once the link has that side data too, and once only a later frame has.
        Conversion announced = start(description, TO_SDR),
                   late      = start(TEXT("p010le 40x8 %s", tags[i]), TO_SDR);

        feed(&late, description);
        check_side_data(&announced, AV_FRAME_DATA_AMBIENT_VIEWING_ENVIRONMENT, 0);
        CHECK_NEAR(announced.out->nb_side_data, 0, 0);
        CHECK_NEAR(late.out->nb_side_data, 0, 0);
        finish(&announced);
        finish(&late);
    }
}

TEST(hdr_output_keeps_its_ambient_light)
{
    Conversion conversion = start("p010le 40x8 ambient=1 " HLG, "p010le:20:4:out_transfer=hlg");

    check_side_data(&conversion, AV_FRAME_DATA_AMBIENT_VIEWING_ENVIRONMENT, 1);
    finish(&conversion);
}
