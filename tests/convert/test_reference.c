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
 * The reference itself: it must take known answers, and refuse a single wrong code or bit.
 */

#include "harness.h"

static int accepts(const char *input, const char *options, AVFrame *out)
{
    AVFrame *in = picture(input);
    char report[TEXT_SIZE];
    RefJob job;
    int status;

    CHECK_OK(reference_plan(&job, in, options));
    status = reference_check(&job, in, out, report, sizeof(report));
    av_frame_free(&in);
    av_frame_free(&out);
    return !status;
}

TEST(reference_is_strict)
{
    const char *yuv = "yuv420p 5x3 flat=120,90,170", *white = "rgb24 5x3 flat=255";
    AVFrame *out;

    CHECK(accepts(yuv, "rgb24", picture("rgb24 5x3 flat=188,102,44")));
    CHECK(!accepts(yuv, "rgb24", picture("rgb24 5x3 flat=188,102,45")));
    CHECK(!accepts(yuv, "rgb24", picture("rgb24 5x2 flat=188,102,44")));
    CHECK(!accepts(yuv, "rgb24", picture("bgr24 5x3 flat=188,102,44")));
    CHECK(accepts(white, "gbrpf32le", picture("gbrpf32le 5x3 flat=0.999999")));
    CHECK(!accepts(white, "gbrpf32le", picture("gbrpf32le 5x3 flat=0.99999")));
    CHECK(!accepts(white, "gbrpf32le", picture("gbrpf32le 5x3 flat=nan")));
    CHECK(accepts(white, "rgbaf16le", picture("rgbaf16le 5x3 flat=1")));
    CHECK(!accepts(white, "rgbaf16le", picture("rgbaf16le 5x3 flat=0.9995")));
    CHECK(accepts(white, "rgb24:out_transfer=smpte2084", picture("rgb24 5x3 flat=148")));
    CHECK(!accepts(white, "rgb24:out_transfer=smpte2084", picture("rgb24 5x3 flat=150")));
    CHECK(!accepts(white, "rgb0", picture("rgb0 5x3 flat=255")));

    out = picture("rgb24 5x3 flat=255");
    out->data[0][2 * out->linesize[0] + 14]--;
    CHECK(!accepts(white, "rgb24", out));
}
