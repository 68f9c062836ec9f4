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
 * Turned and mirrored pictures: their samples, chroma locations and fields.
 */

#include "harness.h"

#define SHARDS 8
#define CASES  320

/* As in test_formats.c, this walks all formats in another order. */
#define STRIDE 89

#define FIELD_FLAGS (AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST)

/* The tests with a shard for each orientation leave out the identity. */
#define TEST_TURNS(name) TEST_SHARDS(name, TURNS - 1)

static void check_turned(int shard, const char *description, const char *options)
{
    check_case(description, TEXT("%s:%s", options, turn_options[shard + 1]));
}

/** The same with an output whose sides are given as they lie in the source. */
static void check_resized(int shard, const char *description, const char *options, int w, int h)
{
    if (shard + 1 >= FIRST_QUARTER_TURN)
        FFSWAP(int, w, h);
    check_turned(shard, description, TEXT("%s:dither=none:w=%d:h=%d", options, w, h));
}

static double count_up(int component, int x, int y)
{
    return 1 + x + 3 * y;
}

/* These answers check the model as well. The picture is 123/456. */
TEST(turns_of_six_samples)
{
    static const char *const cases[][2] = {
        { "rotate=0", "123/456/" },
        { "hflip=1", "321/654/" },
        { "vflip=1", "456/123/" },
        { "rotate=180", "654/321/" },
        { "rotate=90", "41/52/63/" },
        { "rotate=270", "36/25/14/" },
        { "rotate=90:hflip=1", "14/25/36/" },
        { "rotate=90:vflip=1", "63/52/41/" },
        { "rotate=-90", "36/25/14/" },
        { "rotate=clock", "41/52/63/" },
        { "rotate=cclock", "36/25/14/" },
        { "rotate=-180", "654/321/" },
        { "rotate=-270", "41/52/63/" },
        { "hflip=1:rotate=270", "63/52/41/" },
        { "hflip=1:vflip=1", "654/321/" },
        { "rotate=180:hflip=1", "456/123/" },
        { "rotate=90:crop_w=1:crop_h=2:crop_x=0:crop_y=1", "5/6/" },
        { "hflip=1:crop_w=2:crop_x=0", "32/65/" },
        { "rotate=180:align_w=4", "6540/3210/" },
        /* Each is a tie, which the later sample of the source wins. */
        { "vflip=1:h=1:interp_algo=nearest", "456/" },
        { "rotate=90:w=1:interp_algo=nearest", "4/5/6/" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        AVFrame *host = picture("gray 3x2");
        char *found   = TEXT("%s", "");
        Conversion conversion;

        paint(host, count_up);
        conversion = start_graph(host, "gray 3x2", TEXT("convert_cuda=%s", cases[i][0]));
        for (int y = 0; y < conversion.out->height; y++) {
            for (int x = 0; x < conversion.out->width; x++)
                append(found, "%g", sample(conversion.host_out, 0, x, y));
            append(found, "/");
        }
        if (strcmp(found, cases[i][1]) != 0)
            report_failure("the picture is %s, not %s", found, cases[i][1]);
        check_result(&conversion, cases[i][0]);
        finish(&conversion);
    }
}

/* No sample of these has to be interpolated. */
TEST(four_turns_change_nothing)
{
    static const char *const pictures[] = {
        "nv12 72x40 loc=center",
        "yuv420p10le 70x38 loc=center",
        "p016le 66x34 loc=center",
        "yuv444p 37x19",
        "rgb24 37x19",
        "gbrapf32le 37x19",
    };

    for (int i = 0; i < COUNT(pictures); i++) {
        AVFrame *original = picture(pictures[i]);

        for (int turn = 1; turn < TURNS; turn++) {
            AVFrame *frame = picture(pictures[i]);

            for (int n = 0; n < 4; n++)
                frame = convert(frame, turn_options[turn]);
            if (!same_samples(original, frame))
                report_failure("%s did not survive", pictures[i]);
            av_frame_free(&frame);
        }
        av_frame_free(&original);
    }
}

static double chroma_ramp(int component, int x, int y)
{
    return 40 + 16 * x;
}

/* Worked by hand: chroma sample j of the source is 40 + 16 j. */
TEST(mirrored_chroma_is_moved_to_its_location)
{
    static const struct {
        const char *picture;
        double second; ///< the output's chroma sample 1
    } cases[] = {
        { "yuv422p 8x2 loc=center", 40 + 16 * 2 },
        { "yuv422p 8x2 loc=left", 40 + 16 * 2.5 },
        { "yuv422p 7x2 loc=center", 40 + 16 * 1.5 },
        { "yuv422p 7x2 loc=left", 40 + 16 * 2 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        AVFrame *frame = picture(cases[i].picture);

        paint(frame, chroma_ramp);
        frame = convert(frame, "hflip=1");
        CHECK_NEAR(sample(frame, 1, 1, 0), cases[i].second, 0);
        av_frame_free(&frame);
    }
}

/* Each format is read once and written once. A GPU compiles for every case, so it gets a third. */
TEST_TURNS(turns_of_every_format)
{
    static const char *const sizes[] = { "72x12", "37x19", "22x70", "16x36", "67x8" };
    const int step                   = check_on_gpu() ? 3 : 1;

    CHECK(format_count() % STRIDE);
    for (int n = shard % step; n < format_count(); n += step)
        check_turned(shard,
                     TEXT("%s %s seed=%d layout=%s", format_at(n)->name,
                          sizes[(n + shard) % COUNT(sizes)], n,
                          (n + shard) % 4 ? "pool" : "awkward"),
                     TEXT("%s:dither=none", format_at(n * STRIDE + 31 * shard)->name));
}

/* A turn and nothing else is the likeliest to have paths of its own. */
TEST_TURNS(turns_that_keep_the_format)
{
    static const char *const usual[] = { "nv12", "p010le", "yuv420p", "bgr0", "rgb24", "yuyv422" };
    static const char *const sizes[] = { "264x136", "134x70 layout=aligned",
                                         "131x67 layout=awkward", "68x36 layout=flipped" };

    for (int i = 0; i < COUNT(usual); i++)
        for (int s = 0; s < COUNT(sizes); s++)
            check_turned(shard, TEXT("%s %s", usual[i], sizes[s]), usual[i]);
    for (int n = shard; n < format_count(); n += TURNS - 1)
        check_turned(shard, TEXT("%s 40x20", format_at(n)->name), format_at(n)->name);
}

TEST_TURNS(turns_of_tiny_pictures)
{
    for (int n = 0; n < 25; n++) {
        const char *size = TEXT("%dx%d layout=awkward seed=%d", 1 + n % 5, 1 + n / 5, n);

        check_turned(shard, TEXT("nv12 %s", size), n % 2 ? "rgb24" : "nv12");
        check_turned(shard, TEXT("yuv410p %s", size), "yuyv422");
    }
}

TEST_TURNS(turns_at_every_chroma_location)
{
    for (int i = 0; i < COUNT(location_names); i++) {
        const char *location = location_names[i], *other = location_names[(i + shard) % 6];
        const char *filter = TEXT("chroma_filter=%s", kernel_names[(i + shard) % 5]);

        check_turned(shard, TEXT("nv12 40x24 loc=%s", location), "p016le");
        check_turned(shard, TEXT("nv12 39x23 loc=%s", location), "p016le");
        check_turned(shard, TEXT("nv12 38x21 loc=%s", location), TEXT("rgb48le:%s", filter));
        check_turned(shard, TEXT("yuv422p 37x22 loc=%s", location),
                     TEXT("yuv422p16le:%s:out_chroma_loc=%s", filter, other));
        check_turned(shard, TEXT("yuv411p 38x21 loc=%s", location), TEXT("yuv440p:%s", filter));
        check_turned(shard, "bgr0 38x21", TEXT("p016le:%s:out_chroma_loc=%s", filter, location));
    }
}

TEST_TURNS(turns_tag_the_chroma_location)
{
    static const struct {
        const char *picture, *options;
        int location;
    } cases[] = {
        { "nv12 16x8", "nv12", AVCHROMA_LOC_LEFT },
        { "yuvj420p 16x8", "yuvj420p", AVCHROMA_LOC_CENTER },
        { "yuv422p 16x8", "yuv422p", AVCHROMA_LOC_LEFT },
        { "nv12 16x8 loc=left", "nv12", AVCHROMA_LOC_LEFT },
        { "nv12 16x8 loc=topleft", "nv12", AVCHROMA_LOC_TOPLEFT },
        { "nv12 16x8 loc=left", "out_chroma_loc=bottom", AVCHROMA_LOC_BOTTOM },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion =
            start(cases[i].picture, TEXT("%s:%s", cases[i].options, turn_options[shard + 1]));

        CHECK_NEAR(conversion.out->chroma_location, cases[i].location, 0);
        finish(&conversion);
    }
}

TEST_TURNS(turns_with_crops)
{
    for (int corner = 0; corner < 4; corner++) {
        const char *crop = TEXT("crop_w=%d:crop_h=%d:crop_x=%d:crop_y=%d", 32 + corner / 2,
                                20 + corner % 2, 4 + corner % 2, 8 + corner / 2);

        check_turned(shard, "nv12 72x44", TEXT("nv12:%s", crop));
        check_turned(shard, "nv12 71x45 layout=awkward", TEXT("rgb24:%s", crop));
        check_turned(shard, "yuyv422 71x55 crop=3,1,6,4", TEXT("yuv420p:%s", crop));
        check_turned(shard, "nv12 72x44", TEXT("nv12:%s" AS_IF_MOVING, crop));
    }
    /* Centring rounds down in the upright picture. */
    check_turned(shard, "rgb24 40x30", "rgb24:crop_w=21:crop_h=11");
    check_turned(shard, "nv12 64x48 crop=3,5,7,2", "nv12");
    check_resized(shard, "nv12 64x48 crop=2,4,6,8", "nv12", 56, 36);
}

TEST_TURNS(turns_with_a_crop_that_moves)
{
    const char *description = "nv12 150x110", *turn = turn_options[shard + 1];
    Conversion conversion;

    CHECK_OK(open_conversion(
        &conversion, NULL, description,
        TEXT("convert_cuda=rgb24:24:20:%s:crop_w=9+19*n:crop_h=100-17*n:crop_x=n:crop_y=3*n",
             turn)));
    for (int n = 0; n < 6; n++) {
        feed(&conversion, description);
        check_result(&conversion, TEXT("rgb24:24:20:%s:crop_w=%d:crop_h=%d:crop_x=%d:crop_y=%d",
                                       turn, 9 + 19 * n, 100 - 17 * n, n, 3 * n));
    }
    finish(&conversion);
}

TEST_TURNS(turns_with_resizes)
{
    for (int i = 0; i < COUNT(kernel_names); i++) {
        const char *kernel = TEXT("interp_algo=%s", kernel_names[i]);

        check_resized(shard, "nv12 288x144", TEXT("nv12:%s", kernel), 144, 72);
        check_resized(shard, "p010le 133x47 layout=awkward", TEXT("rgb48le:%s", kernel), 50, 61);
        check_resized(shard, "bgr0 41x19", TEXT("yuv420p:%s", kernel), 82, 38);
    }
    check_resized(shard, "nv12 384x216", "nv12", 256, 144);
    check_resized(shard, "yuv422p 120x50", "yuv420p:antialias=0", 40, 21);
    /* With a quarter turn, keeping the stored size is a resize. */
    check_turned(shard, "nv12 64x36", "rgb24:64:36");
}

TEST_TURNS(turns_with_large_reductions)
{
    check_resized(shard, "nv12 1920x136", "rgb24", 4, 3);
    check_resized(shard, "nv12 135x1921 layout=awkward", "p016le:interp_algo=lanczos", 5, 6);
    check_resized(shard, "bgr0 700x300", "nv12", 20, 10);
    check_resized(shard, "yuv420p 2000x3 layout=awkward", "gbrpf32le", 5, 200);
    check_resized(shard, "nv12 1501x136", "nv12:crop_x=0" AS_IF_MOVING, 6, 4);
    check_resized(shard, "bgra 3x2000 interlaced=1", "yuva420p", 200, 6);
}

TEST_TURNS(turns_with_padding_and_tensors)
{
    check_turned(shard, "nv12 70x38", "nv12:align_w=32:align_h=16:pad_color=teal");
    check_turned(shard, "bgr0 69x37", "yuv420p:align_w=16:align_h=64:pad_color=orange");
    check_turned(shard, "nv12 70x38 crop=2,4,6,8", "rgb24:align_w=32:align_h=16");
    check_turned(shard, "nv12 96x54 sar=4:3", "nv12:64:66:letterbox=1:pad_color=teal");
    check_turned(shard, "nv12 160x90", "gbrpf32le:48:48:letterbox=1:tensor=1:mean=0.5:std=0.25");
    check_turned(shard, "nv12 67x35", "rgb24:tensor=1");
    check_turned(shard, "nv12 66x34", "gbrp:tensor=1");
}

TEST_TURNS(turns_with_alpha_modes)
{
    const char *multiply = "out_alpha_mode=premultiplied";

    check_turned(shard, "rgba 37x22", TEXT("rgba64le:%s", multiply));
    check_turned(shard, "yuva420p 37x22", TEXT("yuva420p:%s", multiply));
    check_turned(shard, "yuva422p 37x22 least_alpha=0.6",
                 "rgba:in_alpha_mode=premultiplied:out_alpha_mode=straight");
    check_resized(shard, "rgba 75x41", TEXT("yuva420p:%s", multiply), 30, 24);
    check_resized(shard, "yuva420p 75x41", TEXT("rgba:%s", multiply), 30, 24);
    check_resized(shard, "yuva420p 75x44 interlaced=1", TEXT("yuva420p:%s", multiply), 30, 24);
}

TEST_TURNS(turns_with_light)
{
    check_turned(shard, "p010le 72x40 " HDR10, "nv12:dither=none:" TO_SDR);
    check_turned(shard, "p010le 71x39 layout=awkward " HLG, "rgb24:dither=none:" TO_SDR);
    check_turned(shard, "p010le 40x24 interlaced=1 " HDR10, "yuv420p:dither=none:" TO_SDR);
    check_turned(shard, "gbrpf32le 37x22 transfer=linear", "p010le:dither=none:out_transfer=pq");
    check_resized(shard, "p010le 160x72 " HDR10, "nv12:" TO_SDR, 80, 36);
    check_resized(shard, "p010le 40x24 " HDR10,
                  "nv12:chroma_filter=nearest:out_chroma_loc=center:" TO_SDR, 30, 18);
    check_resized(shard, "p010le 900x100 " HLG, "rgb24:" TO_SDR, 5, 3);
}

/* A flat picture shows nothing but the pattern, which must lie as it does with no turn. No
 * value is on a threshold, where the order of summing would decide. */
TEST_TURNS(turns_leave_the_dither_pattern_upright)
{
    static const char *const jobs[] = { "yuv420p", "yuv420p:20:13" };
    const char *description         = "yuv420p16le 37x37 flat=30052,20100,40172";

    for (int i = 0; i < COUNT(jobs); i++) {
        AVFrame *plain = convert(picture(description), jobs[i]);
        AVFrame *turned =
            convert(picture(description), TEXT("%s:%s", jobs[i], turn_options[shard + 1]));

        CHECK(spread(plain, 0).least < spread(plain, 0).greatest);
        if (!same_samples(plain, turned))
            report_failure("the pattern has moved");
        av_frame_free(&plain);
        av_frame_free(&turned);
    }
}

TEST_TURNS(turns_of_interlaced_frames)
{
    for (int h = 1; h <= 9; h++) {
        check_turned(shard, TEXT("nv12 9x%d interlaced=1", h), h % 2 ? "rgb24" : "nv12");
        check_turned(shard, TEXT("rgb24 9x%d interlaced=1", h), "nv12");
    }
    for (int h = 20; h < 24; h++) {
        const char *description = TEXT("yuv420p 40x%d interlaced=1", h);

        check_turned(shard, description, "yuv420p");
        check_turned(shard, description, "rgb24");
        check_turned(shard, description, "uyvy422:crop_w=15:crop_h=13:crop_x=3:crop_y=3");
        check_turned(shard, TEXT("gray 40x%d", h), "gray:interl=1");
        check_resized(shard, description, "nv12", 30, 12);
        check_resized(shard, description, "nv12:crop_x=0" AS_IF_MOVING, 30, 36);
    }
    check_turned(shard, "nv12 40x24 interlaced=1", "nv12:interl=0");
    check_turned(shard, "nv12 96x54", "nv12:64:66:letterbox=1:interl=1");
}

TEST(turns_set_the_field_flags)
{
    static const int before[] = { FIELD_FLAGS, AV_FRAME_FLAG_INTERLACED, 0 };
    static const struct {
        const char *options;
        int after[3];
    } cases[] = {
        { "hflip=1", { FIELD_FLAGS, AV_FRAME_FLAG_INTERLACED, 0 } },
        { "rotate=180:vflip=1", { FIELD_FLAGS, AV_FRAME_FLAG_INTERLACED, 0 } },
        { "vflip=1", { AV_FRAME_FLAG_INTERLACED, FIELD_FLAGS, 0 } },
        { "rotate=180", { AV_FRAME_FLAG_INTERLACED, FIELD_FLAGS, 0 } },
        { "rotate=90", { 0, 0, 0 } },
        { "rotate=270", { 0, 0, 0 } },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        for (int b = 0; b < COUNT(before); b++) {
            AVFrame *frame = picture("nv12 16x8");

            frame->flags = before[b];
            frame        = convert(frame, cases[i].options);
            CHECK_NEAR(frame->flags & FIELD_FLAGS, cases[i].after[b], 0);
            av_frame_free(&frame);
        }
    }
}

TEST(turns_after_the_input_changes)
{
    static const char *const inputs[] = { "nv12 64x35", "yuv422p 33x70", "nv12 64x36 crop=2,4,6,8",
                                          "nv12 36x64", "nv12 64x36" };
    Conversion conversion             = start("nv12 64x36", "rgb24:rotate=90");

    for (int i = 0; i < COUNT(inputs); i++) {
        set_current_case(inputs[i], "rgb24:rotate=90");
        feed(&conversion, inputs[i]);
        check_result(&conversion, "rgb24:36:64:rotate=90");
    }
    finish(&conversion);
}

TEST_SHARDS(random_turns, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        Case c = case_of_random_formats("turns", n);

        case_add_the_rest(&c, 1);
        check_case(c.picture, c.options);
    }
}
