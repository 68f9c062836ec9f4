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
 * Values and properties that the standards give, checked without the reference.
 */

#include "harness.h"

#define ONE_CODE (1.0 / 1023)
#define RAMP     1024

/** Converts one colour of float R'G'B', and leaves the result in rgb. */
static void convert_colour(double rgb[3], const char *tags, const char *options)
{
    AVFrame *frame =
        convert(picture(TEXT("gbrpf32le 2x2 flat=%.9g,%.9g,%.9g %s", rgb[0], rgb[1], rgb[2], tags)),
                options);

    for (int c = 0; c < 3; c++)
        rgb[c] = sample(frame, c, 1, 1);
    av_frame_free(&frame);
}

static double convert_grey(double signal, const char *from, const char *options)
{
    double rgb[3] = { signal, signal, signal };

    convert_colour(rgb, TEXT("primaries=bt2020 transfer=%s", from), options);
    CHECK_NEAR(rgb[0], rgb[1], ONE_CODE * fmax(rgb[1], 1));
    CHECK_NEAR(rgb[2], rgb[1], ONE_CODE * fmax(rgb[1], 1));
    return rgb[1];
}

/* BT.2408's reference white, as whole percentages; and the two ends of BT.2100's systems. */
TEST(reference_levels)
{
    CHECK_NEAR(convert_grey(1, "bt709", "out_transfer=smpte2084"), 0.58, 0.005);
    CHECK_NEAR(convert_grey(0.75, "arib-std-b67", "out_transfer=smpte2084"), 0.58, 0.005);
    CHECK_NEAR(convert_grey(1, "bt709", "out_transfer=arib-std-b67"), 0.75, 0.005);
    CHECK_NEAR(convert_grey(1, "smpte2084", "out_transfer=linear") * 203, 10000, 10000 * ONE_CODE);
    CHECK_NEAR(convert_grey(1, "arib-std-b67", "out_transfer=linear") * 203, 1000, 1000 * ONE_CODE);
    CHECK_NEAR(convert_grey(0.5, "bt709", "out_transfer=linear"), pow(0.5, 2.4), ONE_CODE);
}

/* BT.2087's matrix from BT.709 to BT.2020, a column at a time. */
TEST(primaries_of_bt2087)
{
    static const double columns[3][3] = { { 0.6274, 0.0691, 0.0164 },
                                          { 0.3293, 0.9195, 0.0880 },
                                          { 0.0433, 0.0114, 0.8956 } };

    for (int primary = 0; primary < 3; primary++) {
        double rgb[3] = { primary == 0, primary == 1, primary == 2 };

        convert_colour(rgb, "primaries=bt709 transfer=linear", "out_primaries=bt2020");
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(rgb[c], columns[primary][c], ONE_CODE);
    }
    CHECK_NEAR(convert_grey(1, "linear", "out_primaries=smpte431"), 1, ONE_CODE);
}

static double grey_ramp(int component, int x, int y)
{
    return component ? 512 : x;
}

static void check_rising_and_neutral(const char *tags, const char *options)
{
    AVFrame *frame = picture(TEXT("yuv444p10le %dx1 range=pc %s", RAMP, tags));
    RefPlane luma;

    paint(frame, grey_ramp);
    frame = convert(frame, TEXT("dither=none:%s", options));
    luma  = reference_read(frame, 0);
    CHECK_NEAR(luma.data[0], 0, 0);
    CHECK(luma.data[RAMP - 1] > 512);
    for (int x = 1; x < RAMP; x++)
        if (luma.data[x] < luma.data[x - 1])
            report_failure("the curve falls at code %d", x);
    for (int c = 1; c < 3; c++) {
        CHECK_NEAR(spread(frame, c).least, 512, 0);
        CHECK_NEAR(spread(frame, c).greatest, 512, 0);
    }
    free(luma.data);
    av_frame_free(&frame);
}

TEST(curves_rise_and_keep_grey)
{
    for (int i = 0; i < COUNT(curve_names); i++)
        check_rising_and_neutral("primaries=bt2020 transfer=smpte2084",
                                 TEXT(TO_SDR ":tonemap=%s", curve_names[i]));
    check_rising_and_neutral("primaries=bt2020 transfer=arib-std-b67", TO_SDR);
    check_rising_and_neutral("transfer=smpte2084", "out_transfer=arib-std-b67");
    check_rising_and_neutral("transfer=arib-std-b67", "out_transfer=smpte2084");
    check_rising_and_neutral("transfer=bt709", "out_transfer=smpte2084:out_primaries=bt2020");
    check_rising_and_neutral("transfer=iec61966-2-1", "out_transfer=bt709");
}

TEST(peak_lands_on_white_and_hue_holds)
{
    for (int i = REF_BT2390; i <= REF_MOBIUS; i++) {
        const char *options = TEXT("out_transfer=gamma22:peak=812:tonemap=%s", curve_names[i]);
        double rgb[3]       = { 4, 2, 1 };

        CHECK_NEAR(convert_grey(4, "linear", options), 1, ONE_CODE);
        CHECK(convert_grey(2, "linear", options) < 1 - ONE_CODE);
        convert_colour(rgb, "transfer=linear", options);
        CHECK_NEAR(rgb[1], pow(0.5, 1 / 2.2), ONE_CODE);
        CHECK_NEAR(rgb[2], pow(0.25, 1 / 2.2), ONE_CODE);
    }
}

TEST(wide_primaries_keep_their_hue)
{
    for (int primary = 0; primary < 3; primary++) {
        double rgb[3] = { 0.6 * (primary == 0), 0.6 * (primary == 1), 0.6 * (primary == 2) };

        convert_colour(rgb, "primaries=bt2020 transfer=smpte2084", TO_SDR);
        CHECK(rgb[primary] > 1.5 * rgb[(primary + 1) % 3] &&
              rgb[primary] > 1.5 * rgb[(primary + 2) % 3]);
    }
}
