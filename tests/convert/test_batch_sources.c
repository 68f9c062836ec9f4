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
 * Batches: formats, memory, tags, turns and HDR of the sources, alone and mixed.
 */

#include "harness_batch.h"

#define SDR_SLOT "rgb24:12:10:dither=none:" TO_SDR

/** All the sources go into each call. The list ends with NULL. */
static void check_together(const char *options, const char *const *descriptions)
{
    Converter converter = open_converter(options);
    Random random       = random_for_case(options, 0);
    Items items         = { 0 };

    for (int i = 0; descriptions[i]; i++)
        add_source(&items, TEXT("%s seed=%d", descriptions[i], i));
    add_random_items(&items, &converter, &random, 5);
    check_items(&converter, &items, NO_BOXES);
    check_items(&converter, &items, DEVICE_BOXES);
    shuffle_items(&items, &random);
    check_items(&converter, &items, HOST_INDICES);
    check_items(&converter, &items, DEVICE_BOXES | DEVICE_INDICES);
    free_items(&items);
    close_converter(&converter);
}

#define CHECK_TOGETHER(options, ...) \
    check_together(options, (const char *const[]){ __VA_ARGS__, NULL })

/** The format that a random case's options must suit comes first in them. */
static Case random_case(int shard, int n)
{
    static const char *const formats[]  = { "gbrp", "gbrap", "rgb24", "bgr24", "rgba",
                                            "argb", "abgr",  "bgra",  "gray" };
    static const char *const elements[] = { "uint8", "float16", "bfloat16", "float32", "float32" };
    Random random                       = random_for_case(TEXT("batch_random_%d", shard), n);
    const AVPixFmtDescriptor *in        = random_format(&random);
    const int w = random_int(&random, 1, 150), h = random_int(&random, 1, 60);
    char *options = TEXT("%s", PICK(&random, formats));
    Case c;

    append(options, ":%d", random_int(&random, 1, 40));
    append(options, ":%d", random_int(&random, 1, 20));
    append(options, ":element=%s", PICK(&random, elements));
    append(options, ":layout=%s", one_in(&random, 2) ? "nchw" : "nhwc");
    c = case_of_size(random, in, av_pix_fmt_desc_get(describe_converter(options).model_format), w,
                     h);
    av_strlcpy(c.options, options, sizeof(c.options));
    return c;
}

TEST_SHARDS(batch_random_formats, 4)
{
    for (int n = 0; n < (check_on_gpu() ? 5 : 20); n++) {
        Case c = random_case(shard, n);
        char value[TEXT_SIZE];

        case_maybe_turn(&c, 3);
        append(c.options, ":interp_algo=%s", PICK(&c.random, kernel_names));
        append(c.options, ":antialias=%d", !one_in(&c.random, 6));
        append(c.options, ":letterbox=%d", one_in(&c.random, 3));
        case_add_sample_options(&c);
        /* Both are refused. */
        remove_option(c.options, "out_chroma_loc", value);
        if (reference_is_subsampled(c.in) && !strstr(c.options, "in_alpha_mode"))
            remove_option(c.options, "out_alpha_mode", value);
        if (one_in(&c.random, 3))
            append(c.picture, " sar=%d:9", random_int(&c.random, 6, 16));
        if (!picture_key(c.picture, "interlaced") && one_in(&c.random, 2))
            append(c.picture, " plain=1");
        if (n % 4 == 3)
            check_whole_sources(c.picture, c.options);
        else
            check_batch(c.picture, c.options, 8);
    }
}

TEST_SHARDS(batch_of_whole_sources, 8)
{
    static const char *const cases[][2] = {
        { "nv12 480x270",
          "gbrpf32le:160:160:letterbox=1:interp_algo=bilinear:element=float16:mean=0.4" },
        { "nv12 322x182 crop=3,1,2,4 sar=4:3", "bgr24:299:70:letterbox=1:align_h=16:rotate=270" },
        { "yuv420p 64x48 interlaced=1", "rgba:100:75:vflip=1:element=bfloat16" },
        { "rgba 1152x72", "gbrapf32le:64:4:interp_algo=lanczos:out_alpha_mode=premultiplied" },
        { "rgba 1156x72", "gbrapf32le:64:4:interp_algo=lanczos" },
        { "bgr0 96x54", "gray:96:54:rotate=180" },
        { "p010le 200x90 " HDR10, "rgb24:84:60:letterbox=1:dither=none:" TO_SDR },
        { "p010le 40x22 rpu=5", SDR_SLOT },
    };

    check_whole_sources(cases[shard][0], cases[shard][1]);
}

TEST_SHARDS(batch_memory_of_any_alignment, 2)
{
    const char *format = shard ? "rgb24" : "nv12";

    CHECK_TOGETHER("gbrp:12:10", TEXT("%s 67x21", format), TEXT("%s 67x21 layout=aligned", format),
                   TEXT("%s 67x21 layout=awkward", format), TEXT("%s 67x21 layout=flipped", format),
                   TEXT("%s 67x21 layout=aligned plain=1", format),
                   TEXT("%s 66x22 layout=awkward plain=1", format),
                   TEXT("%s 66x22 layout=flipped plain=1", format),
                   TEXT("%s 1x1 layout=awkward plain=1", format));
}

/* Plain pointers come with no size, so a wide load cannot count on padding after the last row. */
TEST(batch_aligned_memory_may_end_with_its_last_sample)
{
    CHECK_TOGETHER("gbrp:12:10", "nv12 67x21 layout=tight plain=1", "nv12 34x6 layout=tight");
}

TEST(batch_crop_fields)
{
    CHECK_TOGETHER("rgb24:12:10:letterbox=1", "nv12 64x48 crop=0,0,0,12", "nv12 64x48 crop=3,5,7,1",
                   "nv12 64x48 crop=63,47,0,0", "nv12 64x48 crop=16,1,0,2 interlaced=1");
}

TEST_SHARDS(batch_interlaced_frames, 3)
{
    static const char *const cases[][2] = {
        { "nv12 40x23 interlaced=1", "gbrpf32le:8:11:letterbox=1" },
        { "yuyv422 40x22 interlaced=1", "rgb24:8:10:vflip=1:interp_algo=lanczos" },
        { "yuv410p 40x30 plain=1", "rgb24:8:14:interl=1:letterbox=1" },
    };
    Converter converter = open_converter(cases[shard][1]);
    Random random       = random_for_case("batch_interlaced", shard);
    Items items         = { 0 };

    add_source(&items, cases[shard][0]);
    /* Boxes with one row in some plane, which makes them progressive, and those just larger. */
    for (int top = 0; top < 5; top++)
        for (int halves = 1; halves < 10; halves++)
            add_item(&items, 0, 3, (float)top, 6, (float)top + (float)halves / 2);
    add_random_items(&items, &converter, &random, 30);
    check_items(&converter, &items, HOST_BOXES);
    check_items(&converter, &items, DEVICE_BOXES);
    free_items(&items);
    close_converter(&converter);
}

TEST_SHARDS(batch_turns, 2)
{
    for (int turn = 1 + shard; turn < TURNS; turn += 2)
        check_batch(turn == 5 ? "nv12 67x45 interlaced=1" : "nv12 67x45 crop=3,2,1,4 sar=4:3",
                    TEXT("rgb24:18:12:letterbox=%d:%s", turn & 1, turn_options[turn]), 20);
}

TEST_SHARDS(batch_follows_each_display_matrix, 2)
{
    if (shard)
        CHECK_TOGETHER("rgb24:12:10:rotate=auto:hflip=1", "nv12 41x22 plain=1",
                       "nv12 41x22 plain=1 display=90", "nv12 41x22 plain=1 display=-180",
                       "nv12 41x22 plain=1 display=-90", "nv12 41x22 plain=1 display=270");
    else
        CHECK_TOGETHER("rgb24:12:10:rotate=auto:letterbox=1", "nv12 41x22",
                       "nv12 41x22 display=90 sar=4:3", "nv12 41x22 display=180 mirrored=1",
                       "nv12 41x22 display=270 mirrored=1", "nv12 41x22 display=45");
}

/* More kinds than a call keeps open, in any order. */
TEST(batch_mixed_sources)
{
    CHECK_TOGETHER("gbrpf32le:12:10:guess_matrix=size", "nv12 40x30", "nv12 1280x4",
                   "nv12 33x17 matrix=bt709 plain=1", "nv12 40x30 range=pc plain=1",
                   "nv12 40x30 loc=center plain=1", "nv12 40x30 interlaced=1",
                   "nv12 40x30 matrix=fcc", "nv12 40x30 matrix=bt2020nc loc=topleft",
                   "p010le 21x50", "bgr24 19x7 plain=1", "gray 9x9", "nv12 64x8");
}

TEST(batch_options_override_tags)
{
    CHECK_TOGETHER("rgb24:12:10:in_color_matrix=bt709:in_range=pc:in_chroma_loc=top:interl=0",
                   "nv12 40x30 matrix=bt470bg range=tv loc=left plain=1",
                   "nv12 40x30 matrix=fcc interlaced=1");
}

TEST(batch_alpha_modes)
{
    check_batch("rgba 50x30", "rgba:12:10:out_alpha_mode=premultiplied:pad_color=red@0.5", 20);
    check_batch("yuva420p 50x30 least_alpha=0.6",
                "gbrapf32le:12:10:in_alpha_mode=premultiplied:out_alpha_mode=straight", 20);
}

/* Each source has a peak of its own, which no launch may give to another. */
TEST_SHARDS(batch_tone_mapping, 2)
{
    CHECK_TOGETHER(shard ? SDR_SLOT ":tonemap=bt2390" : SDR_SLOT, "p010le 40x22 cll=600 " HDR10,
                   "p010le 40x22 cll=4000 " HDR10, "p010le 33x20 plain=1 " HDR10,
                   "p010le 40x22 hdr10plus=800,60 " HDR10, "p010le 40x22 cll=150 " HDR10,
                   shard ? "p010le 40x22 plain=1 " HLG : "nv12 40x22 matrix=bt709");
}

TEST(batch_converts_light)
{
    check_batch("p010le 900x40 " HDR10, "gbrpf32le:5:6:out_transfer=linear:letterbox=1", 10);
    check_batch("nv12 50x30", "rgb24:12:10:out_primaries=bt2020:out_transfer=srgb:rotate=90", 10);
}

/* The curves of each frame go through one buffer. */
TEST_SHARDS(batch_dolby_vision, 2)
{
    if (shard)
        CHECK_TOGETHER(SDR_SLOT ":dolby_vision=1", "p010le 40x22 rpu=8 " HLG,
                       "p010le 40x22 rpu=8 rpu_seed=2 " HLG, "p010le 40x22 " HLG);
    else
        CHECK_TOGETHER(SDR_SLOT, "p010le 40x22 rpu=5", "p010le 33x20 rpu=5 rpu_seed=2",
                       "p010le 40x22 rpu=5 rpu_seed=4 level1=900,40", "p010le 40x22 rpu=5");
}
