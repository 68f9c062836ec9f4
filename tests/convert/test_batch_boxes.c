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
 * Batches: boxes of every kind, each way of giving them, and the limits.
 */

#include <float.h>

#include "harness_batch.h"

TEST_SHARDS(batch_seeded_boxes, COUNT(kernel_names))
{
    check_batch("nv12 131x75 matrix=bt709",
                TEXT("gbrpf32le:20:14:interp_algo=%s:pad_color=0x204060", kernel_names[shard]),
                200);
}

TEST(batch_boxes_at_the_extremes)
{
    static const float boxes[][4] = {
        { 0, 0, 64, 36 },
        { -0.0F, -0.0F, 64.5F, 36.5F },
        { -FLT_MAX, -FLT_MAX, FLT_MAX, FLT_MAX },
        { 63.999996F, 35.999996F, 64, 36 },
        { 0, 0, 0x1p-24F, 0x1p-24F },
        { 0, 0, 0x1.8p-25F, 36 },
        { 0, 0, 64, 0x1p-24F },
        { 0.99999994F, 1.9999999F, 1.0000001F, 2.0000002F },
        { 2, 2, 4294967296.0F, 256 },
        /* From here on nothing is left. */
        { 0, 0, 0, 0 },
        { 0, 0, 0x1p-26F, 36 },
        { 0, 0, 64, FLT_MIN / 4 },
        { 64, 0, 65, 36 },
        { 0, -5, 64, 0 },
        { 1e30F, 1e30F, 2e30F, 2e30F },
        { 30, 20, 10, 5 },
        { 100, 0, -100, 36 },
        { -INFINITY, -INFINITY, INFINITY, INFINITY },
        { 0, 0, INFINITY, 36 },
        { 0, -INFINITY, 64, 36 },
        { NAN, 0, 64, 36 },
        { 0, NAN, 64, 36 },
        { 0, 0, NAN, 36 },
        { 0, 0, 64, NAN },
    };
    static const char *const options[] = {
        "gbrpf32le:12:10:pad_color=orange",
        "rgb24:12:10:pad_color=orange:letterbox=1:rotate=180:interp_algo=box",
    };
    Items items = { 0 };

    add_source(&items, "nv12 64x36 layout=awkward");
    for (int i = 0; i < COUNT(boxes); i++)
        add_item(&items, 0, boxes[i][0], boxes[i][1], boxes[i][2], boxes[i][3]);
    for (int i = 0; i < COUNT(options); i++) {
        Converter converter = open_converter(options[i]);

        check_items(&converter, &items, HOST_BOXES);
        check_items(&converter, &items, DEVICE_BOXES);
        close_converter(&converter);
    }
    free_items(&items);
}

static double nan_outside(int component, int x, int y)
{
    return x >= 5 && x < 30 && y >= 3 && y < 12 ? (x * 7 + y * 3) % 10 / 10.0 : NAN;
}

/* A weight of 0 does not hide a NaN. */
TEST(batch_reads_only_the_samples_that_a_box_meets)
{
    const char *description = "grayf32le 40x16";
    Converter converter     = open_converter("grayf32le:8:6:interp_algo=lanczos");
    AVFrame *host           = picture(description);
    Items items             = { 0 };

    paint(host, nan_outside);
    add_painted_source(&items, host, description);
    add_item(&items, 0, 5, 3, 30, 12);
    add_item(&items, 0, 5.9F, 3.9F, 29.1F, 11.1F);
    add_item(&items, 0, 5, 3, 5.5F, 4);
    add_item(&items, 0, 22, 6, 30, 12);
    check_items(&converter, &items, HOST_BOXES);
    check_items(&converter, &items, DEVICE_BOXES);
    free_items(&items);
    close_converter(&converter);
}

/* With 3 sources all fits one launch. With 19 there are too many of both sources and boxes. */
TEST_SHARDS(batch_ways_of_giving_items, 2)
{
    static const int in_runs[] = {
        HOST_BOXES,   HOST_BOXES | STRIDED,   HOST_BOXES | NO_PLACEMENTS,   NO_BOXES,
        DEVICE_BOXES, DEVICE_BOXES | STRIDED, DEVICE_BOXES | NO_PLACEMENTS,
    };
    static const int indexed[] = { HOST_INDICES, HOST_INDICES | STRIDED, HOST_INDICES | NO_BOXES,
                                   HOST_INDICES | DEVICE_BOXES,
                                   DEVICE_INDICES | DEVICE_BOXES | STRIDED };
    Converter converter        = open_converter("rgb24:8:6:letterbox=1:pad_color=teal");
    Random random              = random_for_case("batch_ways", shard);
    Items items                = { 0 };

    for (int i = 0; i < (shard ? 19 : 3); i++)
        add_source(&items,
                   TEXT("nv12 %dx%d seed=%d%s", 20 + 3 * i, 50 - i, i, i & 1 ? " plain=1" : ""));
    add_random_items(&items, &converter, &random, 7);
    for (int i = 0; i < COUNT(in_runs); i++)
        check_items(&converter, &items, in_runs[i]);
    shuffle_items(&items, &random);
    /* The items are no longer a multiple of the sources. */
    items.count -= 2;
    for (int i = 0; i < COUNT(indexed); i++)
        check_items(&converter, &items, indexed[i]);
    items.count = 1;
    for (int i = 0; i < COUNT(indexed); i++)
        check_items(&converter, &items, indexed[i]);
    free_items(&items);
    close_converter(&converter);
}

/* Sources that take several launches must not pad one another's items. */
TEST_SHARDS(batch_stray_indices_give_padding, 2)
{
    const int sources     = shard ? 18 : 2;
    const int32_t stray[] = { -1, sources, sources + 14, 256, 65536, INT32_MAX, INT32_MIN, -16 };
    Converter converter   = open_converter("gbrpf32le:8:4:pad_color=0x336699:mean=0.5");
    Random random         = random_for_case("batch_stray", shard);
    Items items           = { 0 };

    for (int i = 0; i < sources; i++)
        add_source(&items, TEXT("%s 30x20 seed=%d", i == 5 ? "bgr0" : "nv12", i));
    add_random_items(&items, &converter, &random, 3);
    for (int i = 0; i < COUNT(stray); i++)
        add_item(&items, stray[i], 1, 2, 20, 15);
    shuffle_items(&items, &random);
    check_items(&converter, &items, DEVICE_BOXES | DEVICE_INDICES);
    check_items(&converter, &items, DEVICE_BOXES | HOST_INDICES);
    check_items(&converter, &items, HOST_INDICES);
    check_items(&converter, &items, HOST_INDICES | NO_BOXES);
    /* No item is left that has a source. */
    items.count = 0;
    add_item(&items, -1, 1, 2, 20, 15);
    check_items(&converter, &items, HOST_INDICES);
    free_items(&items);
    close_converter(&converter);
}

/* Filters of more than 64 taps are cut into pieces, up to the greatest reduction. */
TEST_SHARDS(batch_large_reductions, 2)
{
    static const char *const cases[][2] = {
        { "nv12 1024x40", "gbrpf32le:4:5:interp_algo=lanczos" },
        { "p010le 30x768 layout=awkward", "rgb24:5:3:dither=none" },
        { "gray 512x256", "grayf32le:2:1:interp_algo=box" },
        { "yuv420p 700x60 interlaced=1", "gbrpf32le:40:2:interp_algo=bilinear" },
        { "bgr0 512x50", "rgba:7:2:rotate=90" },
        { "nv12 1000x40", "rgb24:4:4:antialias=0" },
        /* The picture is one row, which is reduced by more than the limit. */
        { "gray 300x600 sar=8:1", "grayf32le:3:3:letterbox=1" },
        { "gray 16384x2", "grayf32le:64:2:interp_algo=nearest" },
    };

    for (int i = shard; i < COUNT(cases); i += 2)
        check_batch(cases[i][0], cases[i][1], 8);
}

/* Slots of several blocks, with a last one that is not full. */
TEST(batch_large_slots)
{
    check_batch("nv12 320x180", "gbrpf32le:224:100:element=float16:interp_algo=bilinear", 3);
    check_batch("nv12 320x180", "bgr24:301:70:letterbox=1:align_h=32", 3);
}

TEST(batch_of_the_most_items)
{
    Converter converter = open_converter("gray:1:1:interp_algo=bilinear");
    Random random       = random_for_case("batch_most_items", 0);
    Items items         = { 0 };

    add_source(&items, "gray 5x4");
    /* Padding is quicker on the stand-in. */
    while (items.count < AV_CONVERT_CUDA_MAX_ITEMS)
        if (items.count % 31 == (AV_CONVERT_CUDA_MAX_ITEMS - 1) % 31)
            add_random_items(&items, &converter, &random, 1);
        else
            add_item(&items, 0, 0, 0, 0, 0);
    check_items(&converter, &items, DEVICE_BOXES);
    free_items(&items);
    close_converter(&converter);
}

TEST(batch_of_the_most_sources)
{
    static AVConvertCUDASource sources[AV_CONVERT_CUDA_MAX_SOURCES];
    Converter converter = open_converter("gray:2:2:interp_algo=bilinear");
    Items items         = { 0 };
    Call call;

    /* Few pictures come round again, in a cycle that no launch shares. */
    for (int i = 0; i < 7; i++)
        add_source(&items, TEXT("gray %dx4 seed=%d", 3 + i, i));
    for (int i = 0; i < COUNT(sources); i++) {
        sources[i] = items.sources[i % items.nb_sources];
        add_item(&items, i % items.nb_sources, (float)i / COUNT(sources), 0, 9, 9);
    }
    call                  = prepare_call(&converter, &items, HOST_BOXES);
    call.batch.sources    = sources;
    call.batch.nb_sources = COUNT(sources);
    CHECK_OK(run_call(&call));
    check_call(&call);
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
}

TEST(batch_of_no_items_does_nothing)
{
    Converter converter = open_converter("rgb24:8:8");
    Items items         = { 0 };
    Call call;

    add_source(&items, "nv12 16x16");
    add_item(&items, 0, 0, 0, 8, 8);
    call                = prepare_call(&converter, &items, HOST_BOXES);
    call.batch.nb_items = 0;
    CHECK_OK(run_call(&call));
    CHECK(output_is_untouched(&call));
    /* No other field is read. */
    call.batch = (AVConvertCUDABatch){ sizeof(call.batch), .device_source_indices = 1 };
    CHECK_OK(run_call(&call));
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
}
