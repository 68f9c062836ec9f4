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
 * What the perceptual tone map promises, for any peak and average.
 */

#include "libavutil/mathematics.h"

#include "harness.h"

#define STEPS 2048
/** Half of an 8-bit code. The steps of a sweep are fine enough for a smooth map to stay below it.
 */
#define VISIBLE_STEP (0.5 / 255)

static const double peaks[] = { 200, 203, 250, 400, 1000, 1783, 4000, 10000 };

/** What the painters draw. */
static double sweep_nits, sweep_hue, sweep_saturation;

/** PQ BT.2020 R'G'B', to BT.709 floats. */
static AVFrame *map_sweep(Painter *painter, double peak, double average)
{
    AVFrame *frame =
        picture(TEXT("gbrpf32le %dx1 primaries=bt2020 transfer=smpte2084 hdr10plus=%g,%g", STEPS,
                     peak, average));

    paint(frame, painter);
    return convert(frame, "gbrpf32le:" TO_SDR);
}

static double greys(int component, int x, int y)
{
    return pq_of_nits(sweep_nits) * x / (STEPS - 1);
}

static void check_greys(double peak, double average)
{
    AVFrame *frame;
    RefPlane red, green, blue;

    sweep_nits = peak;
    frame      = map_sweep(greys, peak, average);
    red        = reference_read(frame, 0);
    green      = reference_read(frame, 1);
    blue       = reference_read(frame, 2);
    CHECK_NEAR(red.data[0] + green.data[0] + blue.data[0], 0, 0);
    if (peak >= 203)
        CHECK_NEAR(green.data[STEPS - 1], 1, 1e-3);
    for (int x = 1; x < STEPS; x++) {
        if (!(green.data[x] > green.data[x - 1] && fabs(red.data[x] - green.data[x]) < 1e-5 &&
              fabs(blue.data[x] - green.data[x]) < 1e-5)) {
            report_failure("with a peak of %g and an average of %g, step %d is no lighter grey",
                           peak, average, x);
            break;
        }
    }
    free(red.data);
    free(green.data);
    free(blue.data);
    av_frame_free(&frame);
}

TEST_SHARDS(perceptual_greys_are_neutral_and_rise_from_black, COUNT(peaks))
{
    static const double averages[] = { 0, 0.1, 0.5, 2, 10, 30, 100, 200, 500, 2000 };

    for (int i = 0; i < COUNT(averages) && averages[i] <= peaks[shard]; i++)
        check_greys(peaks[shard], averages[i]);
}

/** Hue in turns, and saturation, are of the PQ signals. */
static double channel_of(int component, double hue, double saturation)
{
    const double share = av_clipd(fabs(fmod(6 * hue + 6 - 2 * component, 6) - 3) - 1, 0, 1);

    return pq_of_nits(sweep_nits) * (1 - saturation * (1 - share));
}

static double hues(int component, int x, int y)
{
    return channel_of(component, sweep_hue + x / (24.0 * (STEPS - 1)), sweep_saturation);
}

static double saturations(int component, int x, int y)
{
    return channel_of(component, sweep_hue, 0.5 * x / (STEPS - 1));
}

static void check_smooth(Painter *painter, double peak)
{
    AVFrame *frame = map_sweep(painter, peak, 0);

    for (int c = 0; c < 3; c++) {
        const RefPlane plane = reference_read(frame, c);
        double step          = 0;

        for (int x = 1; x < STEPS; x++)
            step = fmax(step, fabs(plane.data[x] - plane.data[x - 1]));
        if (!(step < VISIBLE_STEP))
            report_failure("%g nits of hue %g under a peak of %g: a step of %g codes", sweep_nits,
                           sweep_hue, peak, step * 255);
        free(plane.data);
    }
    av_frame_free(&frame);
}

TEST_SHARDS(perceptual_sweeps_have_no_step, 4)
{
    const double peak = peaks[shard ? 2 * shard + 1 : 0], levels[] = { 2, 100, peak, 10000 };

    for (int i = 0; i < COUNT(levels); i++) {
        sweep_nits = levels[i];
        for (int n = 0; n < 24; n++) {
            sweep_hue        = n / 24.0;
            sweep_saturation = i & 1 ? 0.1 : 0.3;
            check_smooth(hues, peak);
            if (n % 2 == 0)
                check_smooth(saturations, peak);
        }
    }
}

/** From BT.709 light in nits to BT.709 signals, under a peak of 1000 nits. */
static void map_colour(double rgb[3])
{
    AVFrame *frame = convert(
        picture(TEXT("gbrpf32le 1x1 transfer=linear flat=%g,%g,%g", rgb[0], rgb[1], rgb[2])),
        "linear_white=1:peak=1000:tonemap=perceptual:out_transfer=bt709");

    for (int c = 0; c < 3; c++)
        rgb[c] = sample(frame, c, 0, 0);
    av_frame_free(&frame);
}

TEST(perceptual_bright_colours_get_paler_and_keep_their_detail)
{
    double last[3] = { 0 };

    for (int nits = 300; nits <= 2400; nits *= 2) {
        double orange[3] = { nits, 0.25 * nits, 0.1 * nits };

        map_colour(orange);
        CHECK(orange[0] > orange[1] && orange[1] > orange[2]);
        CHECK(orange[1] > last[1] + 0.05);
        CHECK(nits == 300 || orange[2] / orange[0] > last[2] / last[0] - 0.01);
        memcpy(last, orange, sizeof(last));
    }
    CHECK(last[2] / last[0] > 0.7);
}

/* The lightest greys of a colour chart in HLG. bt2390 gives 252, 250 and 243 for such patches. */
TEST(perceptual_highlights_stay_distinct)
{
    double last = 1;

    for (int nits = 640; nits >= 160; nits /= 2) {
        double grey[3] = { nits, nits, nits };

        map_colour(grey);
        CHECK(grey[1] < last - 20.0 / 255);
        last = grey[1];
    }
}

TEST(perceptual_is_the_default)
{
    Conversion named = start("p010le 40x8 " HDR10, "tonemap=perceptual:" TO_SDR);
    Conversion plain = start("p010le 40x8 " HDR10, TO_SDR);

    CHECK(same_samples(named.host_out, plain.host_out));
    finish(&named);
    finish(&plain);
}
