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
 * Every format on each side, random pairs, and repacks that lose nothing.
 */

#include "harness.h"

#define SHARDS       8
#define PAIR_SHARDS  16
#define RANDOM_PAIRS 512

/* Walks all formats in another order than n itself, for any count that is no multiple of it. */
#define STRIDE 89

/* The width has whole vectors and a ragged end. */
TEST_SHARDS(every_format, SHARDS)
{
    CHECK(format_count() % STRIDE);
    for (int n = shard; n < format_count(); n += SHARDS)
        check_case(TEXT("%s 147x11 seed=%d", format_at(n)->name, n),
                   TEXT("%s:dither=none:passthrough=0", format_at(n * STRIDE + 2)->name));
}

TEST_SHARDS(random_pairs, PAIR_SHARDS)
{
    Random first     = random_for_case("pairing", 0);
    const int offset = random_int(&first, 0, 9999);

    for (int n = shard; n < RANDOM_PAIRS; n += PAIR_SHARDS) {
        const int out = n * STRIDE + offset + n / format_count() * 71;
        Case c        = case_begin(random_for_case("pairs", n), format_at(n), format_at(out));

        case_maybe_turn(&c, 6);
        case_add_sample_options(&c);
        check_case(c.picture, c.options);
    }
}

static int hold_same_values(const AVPixFmtDescriptor *a, const AVPixFmtDescriptor *b)
{
    int same = a->nb_components == b->nb_components && a->log2_chroma_w == b->log2_chroma_w &&
               a->log2_chroma_h == b->log2_chroma_h && reference_is_rgb(a) == reference_is_rgb(b) &&
               reference_is_float(a) == reference_is_float(b);

    for (int c = 0; same && c < a->nb_components; c++)
        same = a->comp[c].depth == b->comp[c].depth;
    return same;
}

static double any_float(int component, int x, int y)
{
    static const double special[] = { 0.0, -0.0, INFINITY, -INFINITY, 1e-42, -3e38, 6e-8, 65504 };
    Random random                 = { (uint64_t)component << 32 | y << 16 | x };
    const int exponent            = random_int(&random, -24, 15);

    return one_in(&random, 4) ? PICK(&random, special)
                              : ldexp(random_real(&random, -1, 1), exponent);
}

/* Each format goes to the next that holds the same values, so together they make round trips. */
TEST_SHARDS(lossless, SHARDS)
{
    for (int n = shard; n < format_count(); n += SHARDS) {
        const AVPixFmtDescriptor *in = format_at(n);
        const char *description =
            TEXT("%s 77x7 range=pc seed=%d layout=%s", in->name, n, n % 3 ? "pool" : "awkward");
        AVFrame *host = picture(description);
        Conversion conversion;
        int next = n + 1;

        while (!hold_same_values(in, format_at(next)))
            next++;
        if (reference_is_float(in))
            paint(host, any_float);
        conversion = start_graph(host, description,
                                 TEXT("convert_cuda=%s:passthrough=0", format_at(next)->name));
        if (!same_samples(conversion.host_in, conversion.host_out))
            report_failure("samples changed");
        finish(&conversion);
    }
}

/* Up to more bits and back, which gives exact codes that dither must leave alone. */
TEST_SHARDS(depth_round_trips, 2)
{
    static const char *const trips[][2] = {
        { "nv12", "p016le" },         { "yuv422p10le", "y212le" }, { "rgb24", "rgbaf32le" },
        { "rgba64le", "gbrapf32le" }, { "gray10be", "grayf32le" },
    };

    for (int i = 0; i < COUNT(trips); i++) {
        const char *description = TEXT("%s 200x32", trips[i][0]);
        AVFrame *original       = picture(description);
        AVFrame *back           = convert(convert(picture(description), trips[i][1]),
                                          TEXT("%s:dither=%s", trips[i][0], shard ? "ordered" : "none"));

        if (!same_samples(original, back))
            report_failure("%s did not survive", trips[i][0]);
        av_frame_free(&original);
        av_frame_free(&back);
    }
}

TEST(negative_pitch)
{
    check_case("nv12 70x9 layout=flipped", "rgb24");
    check_case("gbrp 70x9 layout=flipped seed=1", "yuv420p:33:14");
}

TEST(yuv_that_holds_gbr)
{
    check_case("yuv444p 37x5 matrix=gbr range=pc", "rgb24");
    check_case("yuv444p10le 37x5 matrix=gbr range=tv", "nv12:out_color_matrix=bt709:dither=none");
    check_case("nv12 37x5", "yuv444p:out_color_matrix=gbr");
}
