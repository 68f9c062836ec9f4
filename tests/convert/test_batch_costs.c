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
 * Batches: after the first call of a kind, a call costs its launches and nothing else.
 */

#include "harness_batch.h"
#include "standin/standin.h"

static long count_calls(const char *prefix)
{
    return STANDIN(standin_count_calls)(prefix);
}

/** Choosing the context is free. */
static long count_costly_calls(void)
{
    return count_calls("cu") - count_calls("cuCtxP") - count_calls("cuCtxGetCurrent") -
           count_calls("cuLaunchKernel");
}

/** Checks a call, and that it made only those launches and no host allocation. */
static void check_cost(const Converter *converter, const Items *items, int way, int launches)
{
    Call call                  = prepare_call(converter, items, way);
    const long launches_before = count_calls("cuLaunchKernel"), others = count_costly_calls();
    int status;

    log_clear();
    heap_fail(1);
    status = run_call(&call);
    CHECK_NEAR(heap_fail(0), 0, 0);
    CHECK_OK(status);
    CHECK_NEAR(count_calls("cuLaunchKernel") - launches_before, launches, 0);
    CHECK_NEAR(count_costly_calls(), others, 0);
    /* A message for each call would flood the log. */
    CHECK_NEAR(log_count_any(AV_LOG_VERBOSE, ""), 0, 0);
    check_call(&call);
    free_call(&call);
}

static void warm_up(const Converter *converter, const char *description)
{
    Items items = { 0 };

    add_source(&items, description);
    add_item(&items, 0, 0, 0, 2, 2);
    check_items(converter, &items, HOST_BOXES | NO_PLACEMENTS);
    free_items(&items);
}

TEST(batch_context_compiles_nothing_yet)
{
    const long before   = count_calls("cuModuleLoad");
    Converter converter = open_converter("rgb24:8:8");

    CHECK_EQUAL(count_calls("cuModuleLoad"), before);
    warm_up(&converter, "nv12 16x16");
    CHECK(count_calls("cuModuleLoad") - before <= 2);
    close_converter(&converter);
    CHECK_EQUAL(STANDIN(standin_device_bytes)(), 0);
}

/* A first call of whole sources of one size gets a kernel of its own, even if it fails later on. */
TEST_SHARDS(batch_still_kernel_is_compiled_by_the_first_call, 2)
{
    const long before   = count_calls("cuModuleLoad");
    Converter converter = open_converter("rgb24:8:8:letterbox=1");
    Items items         = { 0 };
    Call call;

    for (int s = 0; s < 2; s++) {
        add_source(&items, TEXT("nv12 32x%d plain=1 seed=%d", 16 + 8 * s * shard, s));
        add_item(&items, s, 0, 0, 32, 24);
    }
    call                    = prepare_call(&converter, &items, NO_BOXES);
    items.sources[1].format = "nonsense";
    CHECK_EQUAL(run_call(&call), AVERROR(EINVAL));
    items.sources[1].format = "nv12";
    free_call(&call);
    CHECK_EQUAL(count_calls("cuModuleLoad") - before, 3 - shard);
    check_cost(&converter, &items, HOST_BOXES, 1);
    check_cost(&converter, &items, NO_BOXES, 1);
    free_items(&items);
    close_converter(&converter);
}

TEST(batch_launch_counts)
{
    static const struct {
        int sources, each, way, launches;
    } cases[] = {
        { 1, 80, HOST_BOXES, 1 },
        { 1, 81, HOST_BOXES, 2 },
        { 16, 5, HOST_INDICES, 1 },
        { 16, 1, NO_BOXES, 1 },
        { 17, 1, NO_BOXES, 2 },
        { 33, 2, HOST_BOXES, 3 },
        { 16, 20, DEVICE_BOXES, 1 },
        { 16, 5, DEVICE_BOXES | HOST_INDICES, 1 },
        { 16, 20, DEVICE_BOXES | DEVICE_INDICES, 1 },
        { 17, 2, DEVICE_BOXES, 2 },
        { 17, 2, DEVICE_BOXES | DEVICE_INDICES, 2 },
    };
    Random random = random_for_case("batch_launches", 0);
    Converter converter;

    count_calls("cu");
    converter = open_converter("gbrp:4:4:letterbox=1");
    warm_up(&converter, "nv12 16x16");
    for (int i = 0; i < COUNT(cases); i++) {
        Items items = { 0 };

        for (int s = 0; s < cases[i].sources; s++)
            add_source(&items, TEXT("nv12 %dx%d seed=%d sar=%d:4", 10 + s, 40 - s, s, 3 + s % 3));
        add_random_items(&items, &converter, &random, cases[i].each);
        if (cases[i].way & (HOST_INDICES | DEVICE_INDICES))
            shuffle_items(&items, &random);
        check_cost(&converter, &items, cases[i].way, cases[i].launches);
        free_items(&items);
    }
    close_converter(&converter);
}

/* None of what differs from the first source makes another kind. */
TEST_SHARDS(batch_later_calls_only_launch, 2)
{
    static const char *const later[] = {
        "1x1",
        "1024x9",
        "9x768 crop=1,2,3,4",
        "67x21 layout=awkward",
        "67x21 layout=flipped",
        "67x21 layout=awkward plain=1",
        "64x64 cll=4000",
        "64x64 cll=100",
        "64x64 hdr10plus=700,50",
    };
    const char *format = shard ? "p010le" : "nv12", *tags = shard ? HDR10 : "";
    Random random = random_for_case("batch_later", shard);
    Converter converter;

    count_calls("cu");
    converter = open_converter("rgb24:4:3:dither=none:" TO_SDR);
    warm_up(&converter, TEXT("%s 16x16 %s", format, tags));
    for (int i = 0; i < COUNT(later); i++) {
        Items items = { 0 };

        add_source(&items, TEXT("%s %s %s", format, later[i], tags));
        add_random_items(&items, &converter, &random, 3);
        check_cost(&converter, &items, i & 1 ? DEVICE_BOXES : HOST_BOXES, 1);
        check_cost(&converter, &items, NO_BOXES, 1);
        free_items(&items);
    }
    close_converter(&converter);
}

/* A graph may hold the kernels of any kind, so none is ever dropped. */
TEST(batch_remembers_every_kind)
{
    static const char *const matrices[] = { "bt709", "bt470bg", "fcc", "smpte240m" };
    Random random                       = random_for_case("batch_kinds", 0);
    Items items                         = { 0 };
    Converter converter;

    count_calls("cu");
    converter = open_converter("rgb24:4:4");
    for (int i = 0; i < 5 * COUNT(matrices); i++)
        add_source(&items,
                   TEXT("nv12 16x12 matrix=%s loc=%s", matrices[i / 5], location_names[i % 5]));
    add_random_items(&items, &converter, &random, 2);
    check_items(&converter, &items, HOST_BOXES);
    check_cost(&converter, &items, HOST_BOXES, items.nb_sources);
    free_items(&items);
    close_converter(&converter);
}

TEST(batch_kinds_that_alternate_take_a_launch_each)
{
    Random random = random_for_case("batch_alternate", 0);
    Items items   = { 0 };
    Converter converter;

    count_calls("cu");
    converter = open_converter("rgb24:4:4");
    for (int i = 0; i < 12; i++)
        add_source(&items, TEXT("%s 16x12 seed=%d", i & 1 ? "nv12" : "yuv420p", i));
    add_random_items(&items, &converter, &random, 2);
    check_items(&converter, &items, HOST_BOXES);
    check_cost(&converter, &items, HOST_BOXES, 2);
    check_cost(&converter, &items, DEVICE_BOXES, 2);
    free_items(&items);
    close_converter(&converter);
}

/* New curves are copied, which is all that they may add. */
TEST(batch_new_dolby_vision_compiles_nothing)
{
    const long before   = count_calls("cuModuleLoad");
    Converter converter = open_converter("rgb24:4:4:dither=none:" TO_SDR);

    for (int seed = 0; seed < 8; seed += 2)
        warm_up(&converter, TEXT("p010le 16x12 rpu=5 rpu_seed=%d", seed));
    CHECK(count_calls("cuModuleLoad") - before <= 2);
    close_converter(&converter);
}
