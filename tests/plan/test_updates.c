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
 * A plan that follows a changing request: what is remade, what is logged, and that it ends up
 * right.
 */

#include "libavutil/bprint.h"
#include "libavutil/log.h"

#include "libavfilter/convert_cuda/plan/print.h"

#include "support.h"

#define HDR_JOB "p010le 3840x2160 1366x768 format=nv12:in_transfer=pq:in_primaries=bt2020:" TO_SDR

#define ALL_PARTS (CONVERT_PART_STRUCTURE | CONVERT_PART_GEOMETRY | CONVERT_PART_VALUES)

static int update(ConvertPlan *plan, const char *job)
{
    const ConvertRequest request = request_for(job);
    const int remade             = ff_convert_update_plan(plan, &request, H100);

    CHECK_OK(remade);
    return remade;
}

TEST(only_the_part_that_differs_is_remade)
{
    static const struct {
        const char *job;
        int remade;
    } changes[] = {
        { HDR_JOB, 0 },
        { HDR_JOB ":hue=10", CONVERT_PART_VALUES },
        { HDR_JOB ":saturation=10:contrast=-10", CONVERT_PART_VALUES },
        { HDR_JOB ":peak=4000", CONVERT_PART_VALUES },
        { HDR_JOB ":peak=100", CONVERT_PART_VALUES },
        { HDR_JOB ":crop_w=3000", CONVERT_PART_GEOMETRY },
        { HDR_JOB ":crop_w=3000:hue=10", CONVERT_PART_GEOMETRY | CONVERT_PART_VALUES },
        { HDR_JOB ":out_range=pc", ALL_PARTS },
        { HDR_JOB ":tonemap=hable", ALL_PARTS },
    };

    for (int i = 0; i < COUNT(changes); i++) {
        ConvertPlan *plan    = plan_for(HDR_JOB, H100);
        const uint32_t shape = add_plan_to_crc(0, plan);

        if (update(plan, changes[i].job) != changes[i].remade)
            FAIL("%s: other parts were remade", changes[i].job);
        // New values leave the spec and the tables as they were.
        if (!(changes[i].remade & CONVERT_PART_GEOMETRY))
            CHECK_EQUAL(add_plan_to_crc(0, plan), shape);
        drop_plan(plan);
    }
}

static int same_bytes(const void *a, const void *b, size_t size)
{
    return !memcmp(a, b, size);
}

static void check_as_if_fresh(ConvertPlan *plan, const char *job)
{
    ConvertPlan *fresh = plan_for(job, H100);

    update(plan, job);
    if (add_plan_to_crc(0, plan) != add_plan_to_crc(0, fresh))
        FAIL("%s: the plan depends on the one before it", job);
    for (int i = 0; i < plan->nb_passes; i++) {
        const ConvertColourArgs *a = &plan->passes[i].values.args,
                                *b = &fresh->passes[i].values.args;

        if (!same_bytes(a, b, sizeof(*a)))
            FAIL("%s: the values depend on those before them", job);
    }
    drop_plan(fresh);
}

TEST(an_updated_plan_equals_a_fresh_one)
{
    // A later option overrides an earlier one. Moving a crop can change the kernel.
    static const char *const changes[] = { "",          ":hue=77",        ":saturation=9",
                                           ":peak=600", ":pad_color=red", ":crop_x=0:crop_y=0" };
    ConvertPlan *plan                  = plan_for(HDR_JOB, H100);
    char job[TEXT_SIZE], changed[2 * TEXT_SIZE];

    for (int n = 0; n < 150; n++) {
        Random random = random_for_case("updates", n);

        random_job(job, &random);
        for (int i = 0; i < 4; i++) {
            snprintf(changed, sizeof(changed), "%s%s", job, PICK(&random, changes));
            check_as_if_fresh(plan, changed);
        }
    }
    drop_plan(plan);
}

/* The two kinds of kernel scale their samples differently, and the matrix must follow. */
TEST(values_follow_a_crop_to_another_kernel)
{
    const char *even  = "nv12 64x64 32x32 format=rgb24:interl=1:crop_w=32:crop_h=32:crop_y=0";
    const char *odd   = "nv12 64x64 32x32 format=rgb24:interl=1:crop_w=32:crop_h=32:crop_y=1";
    ConvertPlan *plan = plan_for(even, H100);

    CHECK(!convert_is_tiled(plan->passes[0].geometry.kernel));
    CHECK_EQUAL(update(plan, odd), CONVERT_PART_GEOMETRY | CONVERT_PART_VALUES);
    CHECK(convert_is_tiled(plan->passes[0].geometry.kernel));
    check_as_if_fresh(plan, odd);
    drop_plan(plan);
}

static AVBPrint logged;

static void capture(void *object, int level, const char *format, va_list args)
{
    if (level == AV_LOG_VERBOSE)
        av_vbprintf(&logged, format, args);
}

static void expect_log(ConvertPlan *plan, const char *job, const char *const *parts, int count)
{
    const char *rest;

    av_bprint_init(&logged, 0, AV_BPRINT_SIZE_AUTOMATIC);
    ff_convert_print_plan(NULL, plan, update(plan, job));
    rest = logged.str;
    for (int i = 0; i < count; i++)
        if (!(rest = strstr(rest, parts[i])))
            FAIL("'%s' is missing from: %s", parts[i], logged.str);
    CHECK(count || !logged.len);
}

TEST(plans_are_printed)
{
    static const char *const hdr[]    = { "Pass 1 of 1: p010le 3840x2160", "-> nv12 1366x768",
                                          "1000 nits", "tile_light kernel",
                                          "resident table from PQ\n" };
    static const char *const values[] = { "New values", "peak 600", "hue 5," };
    static const char *const passes[] = { "Pass 1 of 2: yuva420p 64x64",
                                          "direct_far kernel",
                                          "65536 of scratch\n",
                                          "Pass 2 of 2",
                                          "-> rgba 48x48",
                                          "tile kernel" };
    ConvertPlan *plan                 = plan_for("gray 8x8 8x8", H100);

    av_log_set_callback(capture);
    expect_log(plan, HDR_JOB, hdr, COUNT(hdr));
    expect_log(plan, HDR_JOB, NULL, 0);
    expect_log(plan, HDR_JOB ":hue=5:peak=600", values, COUNT(values));
    expect_log(plan, "yuva420p 64x64 48x48 format=rgba:out_alpha_mode=premultiplied", passes,
               COUNT(passes));
    drop_plan(plan);
}
