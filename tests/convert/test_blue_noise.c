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
 * dither=blue.
 */

#include "harness.h"

#define SIDE   64
#define LEVELS 16

/* Each tile of noise is flat, and together they step through a code of 8 bits. */
static double tiles(int component, int x, int y)
{
    const int level = x / SIDE;

    return 4096 + 17 * level;
}

static AVFrame *dithered_tiles(const char *options)
{
    AVFrame *frame = picture(TEXT("yuva444p16le %dx%d range=tv", LEVELS * SIDE, SIDE));

    paint(frame, tiles);
    return convert(frame, options);
}

TEST(blue_noise_keeps_the_mean)
{
    AVFrame *frame = dithered_tiles("yuva444p:dither=blue");

    for (int c = 0; c < 4; c++) {
        const RefPlane plane = reference_read(frame, c);

        for (int left = 0; left < plane.w; left += SIDE) {
            double sum = 0;

            for (int i = 0; i < SIDE * SIDE; i++)
                sum += plane.data[i / SIDE * plane.w + left + i % SIDE];
            CHECK_NEAR(sum / (SIDE * SIDE), tiles(c, left, 0) / (c == 3 ? 257 : 256), 1.0 / 128);
        }
        free(plane.data);
    }
    av_frame_free(&frame);
}

/** The energy of one frequency in a tile. Its mean over all frequencies is the tile's variance. */
static double energy(RefPlane plane, int left, int across, int down)
{
    double real = 0, imaginary = 0;

    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const double angle = 2 * M_PI * (across * x + down * y) / SIDE;

            real += plane.data[y * plane.w + left + x] * cos(angle);
            imaginary += plane.data[y * plane.w + left + x] * sin(angle);
        }
    }
    return (real * real + imaginary * imaginary) / (SIDE * SIDE);
}

/* White noise has its variance at every frequency. */
TEST(blue_noise_has_little_at_low_frequencies)
{
    AVFrame *frame       = dithered_tiles("yuva444p:dither=blue");
    const RefPlane plane = reference_read(frame, 0);

    for (int level = 2; level < LEVELS - 2; level++) {
        const double share = 17 * level / 256.0, variance = share * (1 - share);
        double sum = 0;
        int count  = 0;

        for (int down = 0; down <= SIDE / 8; down++) {
            for (int across = down ? -SIDE / 8 : 1; across <= SIDE / 8; across++, count++)
                sum += energy(plane, level * SIDE, across, down);
        }
        printf("%.2f of a code: %.3f of white noise\n", share, sum / count / variance);
        CHECK(sum / count < variance / 5);
        // An ordered pattern has nearly all of its energy here.
        CHECK(energy(plane, level * SIDE, SIDE / 2, SIDE / 2) < 100 * variance);
    }
    free(plane.data);
    av_frame_free(&frame);
}

TEST(blue_noise_leaves_exact_codes_alone)
{
    static const char *const trips[][2] = {
        { "nv12", "p016le" },         { "yuv422p10le", "y212le" }, { "rgb24", "rgbaf32le" },
        { "rgba64le", "gbrapf32le" }, { "gray12be", "grayf32le" },
    };

    for (int i = 0; i < COUNT(trips); i++) {
        const char *description = TEXT("%s 200x70", trips[i][0]);
        AVFrame *original       = picture(description);
        AVFrame *back           = convert(convert(picture(description), trips[i][1]),
                                          TEXT("%s:dither=blue", trips[i][0]));

        if (!same_samples(original, back))
            report_failure("%s did not survive", trips[i][0]);
        av_frame_free(&original);
        av_frame_free(&back);
    }
}

/* Every plane has the same tile at its own corner, whichever kernel writes it. */
TEST(blue_noise_follows_each_plane)
{
    static const char *const options[] = { "nv12", "yuv410p", "yuyv422", "nv12:rotate=90",
                                           "nv12:w=280:h=290" };
    const char *flat                   = "yuv444p16le 272x272 flat=25700";
    AVFrame *whole                     = convert(picture(flat), "yuv444p:dither=blue");
    const RefPlane tile                = reference_read(whole, 0);

    for (int i = 0; i < COUNT(options); i++) {
        AVFrame *frame = convert(picture(flat), TEXT("%s:dither=blue", options[i]));

        for (int c = 0; c < 3; c++) {
            const RefPlane plane = reference_read(frame, c);

            for (int n = 0; n < plane.w * plane.h; n++)
                CHECK(plane.data[n] == tile.data[n / plane.w % SIDE * tile.w + n % plane.w % SIDE]);
            free(plane.data);
        }
        av_frame_free(&frame);
    }
    free(tile.data);
    av_frame_free(&whole);
}
