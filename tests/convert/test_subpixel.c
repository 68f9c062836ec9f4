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
 * subpixel=1: crops that keep their fractions.
 */

#include "harness.h"

/** Every fixed case runs as a still crop in one shard, and as a moving one in the other. */
static const char *const motions[] = { "", AS_IF_MOVING };

static double ramp(int component, int x, int y)
{
    return x + 100 * y;
}

/* Known answers, which hold the model too. Sample i of the ramp lies at i + 0.5. */
TEST(subpixel_crops_shift_a_ramp)
{
    const char *description = "grayf32le 16x8";
    const char *options =
        "w=4:h=1:interp_algo=bilinear:subpixel=1:crop_x=3.25:crop_w=2:crop_y=2.5:crop_h=1";
    /* Samples 3 to 5 meet the crop. */
    static const double expected[] = { 253, 253.5, 254, 254.5 };
    AVFrame *host                  = picture(description);
    Conversion conversion;

    paint(host, ramp);
    conversion = start_graph(host, description, TEXT("convert_cuda=%s", options));
    for (int x = 0; x < COUNT(expected); x++)
        CHECK_NEAR(sample(conversion.host_out, 0, x, 0), expected[x], 2e-6 * expected[x]);
    check_result(&conversion, options);
    finish(&conversion);
}

static double nan_outside(int component, int x, int y)
{
    return x >= 3 && x < 10 && y >= 2 && y < 5 ? 0.5 : NAN;
}

TEST_SHARDS(subpixel_crops_read_only_the_samples_that_they_meet, COUNT(motions))
{
    AVFrame *frame = picture("grayf32le 16x8");

    paint(frame, nan_outside);
    frame = convert(frame, TEXT("w=9:h=2:interp_algo=lanczos:subpixel=1:crop_x=3.875:crop_w=6.125:"
                                "crop_y=2:crop_h=2.125%s",
                                motions[shard]));
    for (int i = 0; i < 9 * 2; i++)
        CHECK_NEAR(sample(frame, 0, i % 9, i / 9), 0.5, 2e-6);
    av_frame_free(&frame);
}

TEST_SHARDS(subpixel_crops, COUNT(motions))
{
    static const char *const cases[][2] = {
        /* Each counts as a resize, which changes how chroma and alpha are filtered. */
        { "nv12 67x21", "rgb24:interp_algo=lanczos:crop_x=0" },
        { "yuv444p 67x21", "yuv420p:antialias=0:crop_w=40:crop_h=10:crop_y=4:crop_x=2" },
        { "rgba 67x21", "rgba:out_alpha_mode=premultiplied:crop_w=40:crop_x=2.5" },
        /* Centred on a half, and sized by the crop. */
        { "nv12 67x21", "nv12:crop_w=40:crop_h=9.6" },
        { "nv12 67x21", "rgb24:9:7:interp_algo=box:crop_x=7.9999:crop_w=0.0003:crop_h=0.01" },
        { "gray 8x4", "grayf32le:1:14:interp_algo=box:crop_y=0.99995643:crop_h=0.00007969" },
        { "nv12 67x21", "rgb24:8:8:interp_algo=nearest:hflip=1:crop_x=2.5:crop_w=16:crop_h=4" },
        { "nv12 67x22 interlaced=1", "nv12:30:12:vflip=1:crop_y=3.7:crop_h=14.1" },
        /* One row of chroma, and so no fields. */
        { "nv12 67x22 interlaced=1", "rgb24:30:6:crop_y=4.25:crop_h=1.5" },
        { "nv12 67x31 crop=3,1,2,5", "gbrpf32le:20:20:rotate=90:crop_x=0.3:crop_w=20.9" },
        { "nv12 67x21 sar=4:3", "rgb24:40:40:letterbox=1:crop_w=2.4:crop_h=1.6" },
        { "nv12 1920x70", "gbrpf32le:4:3:interp_algo=lanczos:crop_x=0.7:crop_w=1900.6" },
        { "p010le 67x21 " HDR10, "nv12:30:12:dither=none:" TO_SDR ":crop_x=1.3:crop_w=50.3" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_case(cases[i][0], TEXT("%s%s:subpixel=1", cases[i][1], motions[shard]));
}

static void add_span(Case *c, const char *size_key, const char *place_key, int whole)
{
    Random *random = &c->random;
    double size    = random_real(random, 0.001, one_in(random, 5) ? 1 : whole);
    double place   = random_real(random, 0, whole - size);

    /* Quarters give ties, and edges that are also those of cells. */
    if (one_in(random, 3)) {
        size  = fmax(floor(4 * size), 1) / 4;
        place = fmin(floor(4 * place) / 4, whole - size);
    }
    append(c->options, ":crop_%s=%.17g:crop_%s=%.17g", size_key, size, place_key, place);
}

TEST_SHARDS(random_subpixel_crops, 4)
{
    for (int n = 0; n < (check_on_gpu() ? 4 : 24); n++) {
        Case c = case_of_random_formats(TEXT("subpixel_%d", shard), n);

        case_maybe_turn(&c, 3);
        add_span(&c, "w", "x", c.w);
        add_span(&c, "h", "y", c.h);
        append(c.options, "%s:subpixel=1", motions[shard & 1]);
        append(c.options, ":w=%d", random_int(&c.random, 1, 70));
        append(c.options, ":h=%d", random_int(&c.random, 1, 40));
        append(c.options, ":interp_algo=%s", PICK(&c.random, kernel_names));
        append(c.options, ":antialias=%d", !one_in(&c.random, 6));
        append(c.options, ":letterbox=%d", one_in(&c.random, 4));
        case_add_sample_options(&c);
        check_case(c.picture, c.options);
    }
}

TEST(a_subpixel_pan_moves_by_fractions)
{
    const char *description = "nv12 67x21", *job = "rgb24:30:12:subpixel=1";
    Conversion conversion = start(description, TEXT("%s:crop_w=40-n/8:crop_x=n*0.3", job));

    for (int n = 1; n < 8; n++) {
        feed(&conversion, description);
        check_result(&conversion, TEXT("%s:crop_w=%g:crop_x=%.17g", job, 40 - n / 8.0, n * 0.3));
    }
    finish(&conversion);
}

TEST(subpixel_alone_changes_nothing)
{
    Conversion conversion = start("nv12 32x16", "subpixel=1");

    CHECK(conversion.out->data[0] == conversion.in->data[0]);
    finish(&conversion);
    conversion = start("nv12 32x16", "rgb24:interp_algo=lanczos:subpixel=1");
    check_result(&conversion, "rgb24:interp_algo=lanczos");
    finish(&conversion);
}

TEST(sizes_see_a_subpixel_crop_rounded)
{
    static const struct {
        const char *options;
        int w, h;
    } cases[] = {
        { "crop_w=10.4:crop_h=7.6", 10, 8 },
        { "crop_w=0.2:crop_h=0.001", 1, 1 },
        { "crop_w=10.4:crop_h=7.6:w=iw*10:h=ih*10", 100, 80 },
        { "crop_w=iw/3:crop_h=ow/2", 11, 5 },
        { "rotate=90:crop_h=31.7", 16, 32 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion;

        CHECK_OK(open_conversion(&conversion, NULL, "nv12 32x16",
                                 TEXT("convert_cuda=subpixel=1:%s", cases[i].options)));
        CHECK_NEAR(av_buffersink_get_w(conversion.graph.sink), cases[i].w, 0);
        CHECK_NEAR(av_buffersink_get_h(conversion.graph.sink), cases[i].h, 0);
        finish(&conversion);
    }
}

TEST(bad_subpixel_crops_are_refused)
{
    static const char *const cases[][2] = {
        { "crop_w=32.001", "crop_w" },
        { "crop_w=0", "crop_w" },
        { "crop_h=-0.5", "crop_h" },
        { "crop_w=1e-9:crop_x=4", "crop_w" },
        { "crop_w=8.5:crop_x=23.501", "crop_x" },
        { "crop_h=8:crop_y=-0.001", "crop_y" },
        { "crop_w=0/0", "crop_w" },
        { "crop_w=8:crop_x=1/0", "crop_x" },
        { "crop_h=1e300", "crop_h" },
        { "rotate=90:crop_w=16.25", "crop_w" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        if (runs("nv12 32x16", TEXT("convert_cuda=nv12:8:8:subpixel=1:%s", cases[i][0])) ||
            !log_count(AV_LOG_ERROR, cases[i][1]))
            report_failure("it was not refused with an error that names %s", cases[i][1]);
}

/* Edges are rounded before they are judged, so the error of a sum cannot push one outside. */
TEST(a_subpixel_crop_may_touch_the_edges)
{
    check_case("nv12 32x16", "nv12:8:8:subpixel=1:crop_x=0.1:crop_w=31.900000001:crop_y=-1e-9");
}
