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
 * Bayer input.
 */

#include "harness_standin.h"

#define SHARDS 4
#define CASES  160

static const char *const patterns[] = { "bggr", "rggb", "gbrg", "grbg" };
static const char *const depths[]   = { "8", "16le", "16be" };

#define BAYER(n) TEXT("bayer_%s%s", patterns[(n) % 4], depths[(n) / 4 % 3])

TEST_SHARDS(mosaic_of_every_format, SHARDS)
{
    for (int n = shard; n < 12; n += SHARDS) {
        check_case(TEXT("%s 147x11", BAYER(n)), "rgb48le");
        check_case(TEXT("%s 140x12 layout=tight", BAYER(n)), "nv12:demosaic=bilinear:dither=none");
        check_case(TEXT("%s 37x9 layout=flipped", BAYER(n)), "gbrpf32le:clamp=0");
    }
}

TEST_SHARDS(mosaic_to_every_format, SHARDS)
{
    for (int n = shard; n < format_count(); n += SHARDS)
        if (!check_on_gpu() || n % 5 == 0)
            check_case(TEXT("%s 43x10 seed=%d", BAYER(n / SHARDS), n),
                       TEXT("%s:dither=none", format_at(n)->name));
}

TEST(mosaic_of_the_least_sizes)
{
    for (int w = 2; w <= 7; w++)
        check_case(TEXT("%s %dx%d layout=tight", BAYER(w), w, 9 - w), w % 2 ? "rgb24" : "yuv420p");
    check_case("bayer_rggb8 2x2", "rgb24");
    check_refusal("bayer_rggb8 1x8", "rgb24", "2x2");
}

TEST_SHARDS(mosaic_random_cases, SHARDS)
{
    for (int n = shard; n < (check_on_gpu() ? CASES / 2 : CASES); n += SHARDS) {
        Random random                 = random_for_case("mosaic", n);
        const AVPixFmtDescriptor *in  = av_pix_fmt_desc_get(av_get_pix_fmt(BAYER(n / SHARDS)));
        const AVPixFmtDescriptor *out = random_format(&random);
        const int w = random_int(&random, 2, 300), h = random_int(&random, 2, 70);
        Case c = case_of_size(random, in, out, w, h);

        if (one_in(&c.random, 3))
            append(c.options, ":demosaic=bilinear");
        if (one_in(&c.random, 2))
            append(c.options, ":black_level=%d",
                   random_int(&c.random, 0, 40) << 8 * (in->comp[0].step - 1));
        if (one_in(&c.random, 2))
            append(c.options, ":white_balance=%.2f|1|1.5", random_real(&c.random, 0.5, 3));
        if (one_in(&c.random, 5))
            append(c.options, ":in_transfer=linear:out_transfer=srgb");
        if (one_in(&c.random, 5))
            case_add_lut(&c);
        case_add_the_rest(&c, 3);
        check_case(c.picture, c.options);
    }
}

TEST(mosaic_with_measured_tone_mapping)
{
    check_case("bayer_gbrg16le 150x38 transfer=smpte2084",
               "nv12:crop_x=5:crop_w=140:dither=none:peak_source=measure:" TO_SDR);
}

static const AVPixFmtDescriptor *painted;

static double orange(int component, int x, int y)
{
    return (const double[]){ 200, 120, 40 }[reference_site_colour(painted, x, y)];
}

static AVFrame *orange_mosaic(const char *pattern)
{
    AVFrame *frame = picture(TEXT("bayer_%s8 24x16", pattern));

    painted = av_pix_fmt_desc_get(frame->format);
    paint(frame, orange);
    return frame;
}

TEST_SHARDS(mosaic_keeps_its_colours_in_odd_crops_and_turns, TURNS)
{
    for (int corner = 0; corner < 4; corner++) {
        AVFrame *frame = convert(orange_mosaic(patterns[(corner + shard) % 4]),
                                 TEXT("rgb24:%s:crop_w=12:crop_h=12:crop_x=%d:crop_y=%d",
                                      turn_options[shard], corner % 2, corner / 2));

        check_flat(frame, "200,120,40", 0);
        av_frame_free(&frame);
    }
}

TEST(mosaic_levels)
{
    // 100 / 155, 20 / 155 x 3, and below black
    AVFrame *frame =
        convert(orange_mosaic("grbg"), "gbrpf32le:black_level=100:white_balance=1|3|2");

    check_flat(frame, "0.6451613,0.3870968,0", 2e-6);
    av_frame_free(&frame);
    check_case("bayer_rggb16le 40x8 level=0.06", "rgb48le:black_level=256:white_balance=17");
    check_case("bayer_rggb16le 40x8 flat=65535", "rgb24:black_level=65534:white_balance=65536");
}

TEST(mosaic_highlights_stay_white)
{
    AVFrame *frame = convert(picture("bayer_rggb8 16x8 flat=255"), "nv12:white_balance=2|1|1.6");

    check_flat(frame, "235,128,128", 0);
    av_frame_free(&frame);
}

TEST(mosaic_gives_the_same_bits_on_every_gpu)
{
    static const Setup gpus[] = { { "source", 90, 1 }, { "source", 86, 7 }, { "source", 75, 40 } };

    check_on_setups(gpus, COUNT(gpus), "bayer_rggb16le 260x200", "p016le", 0);
    check_on_setups(gpus, COUNT(gpus), "bayer_rggb16le 260x200", "p016le:w=50:h=30", 0);
}

TEST(mosaic_is_handed_on)
{
    for (int n = 0; n < 12; n += 5) {
        Conversion conversion = start(TEXT("%s 38x10", BAYER(n)), n ? BAYER(n) : "same");

        CHECK(conversion.out->data[0] == conversion.in->data[0]);
        // A frame of another pool cannot be, and is copied.
        feed(&conversion, TEXT("%s 38x10 layout=awkward seed=1", BAYER(n)));
        CHECK(same_samples(conversion.host_in, conversion.host_out));
        finish(&conversion);
    }
}

TEST(mosaic_refusals)
{
    static const char *const changes[] = {
        "bayer_bggr8",         "w=8",        "hflip=1",  "crop_w=8",      "hue=5",
        "passthrough=0",       "align_w=64", "tensor=1", "black_level=1", "out_range=tv",
        "out_transfer=linear",
    };

    for (int i = 0; i < COUNT(changes); i++)
        check_refusal("bayer_rggb8 32x16", changes[i], i ? "bayer_rggb8" : "bayer_bggr8");
    check_refusal("rgb24 32x16", "bayer_rggb8", "bayer_rggb8");
    check_refusal("rgb24 32x16", "nv12:black_level=4", "black_level");
    check_refusal("nv12 32x16", "white_balance=2|1|1", "white_balance");
    check_refusal("bayer_rggb8 32x16", "rgb24:black_level=255", "black_level");
    check_refusal("bayer_rggb8 32x16", "rgb24:white_balance=-1", "white_balance");
    check_refusal("bayer_rggb8 32x16", "rgb24:white_balance=1|2", "white_balance");
    check_refusal("bayer_rggb8 32x16", "rgb24:in_range=tv", "in_range");
}
