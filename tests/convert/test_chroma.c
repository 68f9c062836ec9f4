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
 * Every chroma filter at every location, up and down, progressive and by field.
 */

#include "harness.h"

TEST_SHARDS(chroma_locations, 5)
{
    for (int i = 0; i < COUNT(location_names); i++) {
        const char *filter = TEXT("chroma_filter=%s", kernel_names[shard]);
        const char *size   = i & 1 ? "141x22" : "138x19";

        check_case(TEXT("nv12 %s loc=%s", size, location_names[i]), TEXT("rgb48le:%s", filter));
        check_case(TEXT("bgr0 %s", size),
                   TEXT("p016le:%s:out_chroma_loc=%s", filter, location_names[i]));
    }
}

TEST_SHARDS(chroma_between_grids, 5)
{
    const char *filter = TEXT("chroma_filter=%s", kernel_names[shard]);

    check_case("yuv420p 75x21 loc=center", TEXT("p016le:%s:out_chroma_loc=topleft", filter));
    check_case("yuv410p 75x21 loc=bottom", TEXT("yuv411p:%s:out_color_matrix=bt709", filter));
    check_case("yuv420p 75x22 interlaced=1", TEXT("rgb48le:%s", filter));
    check_case("uyvy422 75x23", TEXT("p016le:%s:interl=1", filter));
}

/* Where a field has one row or none in some plane. */
TEST(short_interlaced_frames)
{
    for (int h = 1; h <= 6; h++) {
        check_case(TEXT("nv12 9x%d interlaced=1", h), "rgb24");
        check_case(TEXT("rgb24 9x%d interlaced=1", h), "nv12");
    }
}

/* As from DV. Its rows need the far kernel, where a group has a single chroma sample. */
TEST(interlaced_411_to_420)
{
    for (int i = 0; i < COUNT(location_names); i++)
        check_case(TEXT("yuv411p 40x24 interlaced=1 loc=%s", location_names[i]), "yuv420p");
}

static double impulse(int component, int x, int y)
{
    return component && x == 7 ? 128 + 96 : 128;
}

/* These weights are the documented ones, so they check the reference as well. */
TEST(halving_weights)
{
    static const struct {
        const char *options;
        double before, after;
    } kernels[] = {
        { "out_chroma_loc=left", 1 / 4.0, 1 / 4.0 },
        { "out_chroma_loc=center", 3 / 8.0, 1 / 8.0 },
        { "out_chroma_loc=center:chroma_filter=box", 1 / 2.0, 0 },
        { "out_chroma_loc=center:chroma_filter=nearest", 1, 0 },
        { "out_chroma_loc=left:chroma_filter=bicubic", 9 / 32.0, 9 / 32.0 },
    };

    for (int i = 0; i < COUNT(kernels); i++) {
        AVFrame *frame = picture("yuv444p 16x2");

        paint(frame, impulse);
        frame = convert(frame, TEXT("yuv422p:%s", kernels[i].options));
        CHECK_NEAR(sample(frame, 1, 3, 0), 128 + 96 * kernels[i].before, 0);
        CHECK_NEAR(sample(frame, 1, 4, 0), 128 + 96 * kernels[i].after, 0);
        av_frame_free(&frame);
    }
}
