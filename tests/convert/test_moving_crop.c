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
 * Crops whose expressions use n or t. Frames are 1/25 s apart.
 */

#include "harness.h"

/** Opens the filter for pictures like that, and sends none yet. */
static Conversion open_stream(const char *description, const char *options)
{
    Conversion conversion;

    CHECK_OK(open_conversion(&conversion, NULL, description, TEXT("convert_cuda=%s", options)));
    return conversion;
}

static double ramp(int component, int x, int y)
{
    return x;
}

/** Sends a ramp, whose samples say which column they are from, and returns the output's first. */
static double left_edge(Conversion *conversion, const char *description)
{
    AVFrame *host = picture(description);

    paint(host, ramp);
    feed_frame(conversion, host, description);
    return sample(conversion->host_out, 0, 0, 0);
}

TEST(crop_counts_frames_from_zero)
{
    Conversion conversion = open_stream("gray 16x4", "crop_w=1:crop_h=1:crop_x=n");

    for (int n = 0; n < 5; n++)
        CHECK_NEAR(left_edge(&conversion, "gray 16x4"), n, 0);
    finish(&conversion);
}

TEST(crop_counts_on_after_a_size_change)
{
    Conversion conversion = open_stream("gray 16x4", "crop_w=1:crop_h=1:crop_x=n");

    for (int n = 0; n < 6; n++)
        CHECK_NEAR(left_edge(&conversion, n == 2 || n == 3 ? "gray 24x6" : "gray 16x4"), n, 0);
    finish(&conversion);
}

TEST(crop_counts_frames_that_are_handed_on)
{
    /* The first two frames are whole, and so is the fourth. */
    static const int edges[] = { 0, 0, 2, 0, 4, 5 };
    Conversion conversion    = open_stream(
        "gray 16x4", "w=16:h=4:interp_algo=nearest:crop_x=iw-ow:crop_w='iw-n*gt(n,1)*not(eq(n,3))'");

    for (int n = 0; n < COUNT(edges); n++) {
        CHECK_NEAR(left_edge(&conversion, "gray 16x4"), edges[n], 0);
        CHECK_NEAR(conversion.out->data[0] == conversion.in->data[0], !edges[n], 0);
    }
    finish(&conversion);
}
