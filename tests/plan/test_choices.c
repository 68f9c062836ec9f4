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
 * What the planner chooses for jobs whose right plan is known.
 */

#include "libavfilter/convert_cuda/plan/resident.h"

#include "support.h"

#define UHD       " 3840x2160 "
#define PQ_TO_SDR "in_transfer=pq:in_primaries=bt2020:" TO_SDR

TEST(each_job_gets_the_simplest_kernel_that_can_do_it)
{
    static const struct {
        const char *job;
        enum ConvertKernel kernel;
    } cases[] = {
        { "nv12" UHD UHD "format=rgb24", CONVERT_KERNEL_DIRECT },
        { "bgr0" UHD UHD "format=nv12:align_h=64", CONVERT_KERNEL_DIRECT },
        { "nv12" UHD "640x360 format=rgb24:crop_w=640:crop_h=360:crop_x=3:crop_y=5",
          CONVERT_KERNEL_DIRECT },
        { "yuv422p" UHD UHD "format=rgb24:interl=1", CONVERT_KERNEL_DIRECT },
        { "yuv420p" UHD UHD "format=rgb24:interl=1", CONVERT_KERNEL_DIRECT_FAR },
        { "nv12" UHD UHD "format=rgb24:chroma_filter=bicubic", CONVERT_KERNEL_DIRECT_FAR },
        { "p010le" UHD UHD "format=nv12:" PQ_TO_SDR, CONVERT_KERNEL_STRIP },
        { "nv12" UHD "1920x1080", CONVERT_KERNEL_TILE },
        { "rgba" UHD UHD "format=yuva420p:out_alpha_mode=premultiplied", CONVERT_KERNEL_TILE },
        { "p010le" UHD "1920x1080 format=nv12:" PQ_TO_SDR, CONVERT_KERNEL_TILE_LIGHT },
        { "p010le" UHD UHD "format=rgb24:in_color_matrix=bt2020c", CONVERT_KERNEL_TILE_LIGHT },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        ConvertPlan *plan = plan_for(cases[i].job, H100);

        if (plan->nb_passes != 1 || plan->passes[0].geometry.kernel != cases[i].kernel)
            FAIL("%s: %d passes, kernel %d", cases[i].job, plan->nb_passes,
                 plan->passes[0].geometry.kernel);
        drop_plan(plan);
    }
}

TEST(only_jobs_that_change_no_sample_are_noops)
{
    static const struct {
        const char *job;
        int is_noop;
    } cases[] = {
        { "nv12" UHD UHD, 1 },
        { "nv12" UHD UHD "in_transfer=bt709:out_transfer=smpte170m", 1 },
        { "nv12" UHD UHD "hue=360", 1 },
        { "rgba" UHD UHD "out_color_matrix=bt709", 1 },
        { "nv12" UHD UHD "hue=1", 0 },
        { "nv12" UHD UHD "format=nv21", 0 },
        { "nv12" UHD UHD "out_range=pc", 0 },
        { "nv12" UHD UHD "out_chroma_loc=center", 0 },
        { "nv12" UHD UHD "align_h=64", 0 },
        { "rgba" UHD UHD "out_alpha_mode=premultiplied", 0 },
        { "rgb24" UHD UHD "tensor=1", 0 },
        { "gbrpf32le" UHD UHD "clamp=1", 0 },
        { "gbrpf32le" UHD UHD "gain=2", 0 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        ConvertPlan *plan = plan_for(cases[i].job, H100);

        if (plan->is_noop != cases[i].is_noop)
            FAIL("%s: is_noop is %d", cases[i].job, plan->is_noop);
        drop_plan(plan);
    }
}

TEST(repacking_does_no_arithmetic)
{
    ConvertPlan *plan = plan_for("nv12" UHD UHD "format=yuv420p", H100);

    CHECK_EQUAL(plan->passes[0].geometry.spec.raw, CONVERT_COLOUR_MASK);
    drop_plan(plan);
    plan = plan_for("nv12" UHD UHD "format=yuv444p", H100);
    CHECK_EQUAL(plan->passes[0].geometry.spec.raw, 1 << 0);
    drop_plan(plan);
}

TEST(only_uneven_ratios_need_tables)
{
    static const char *const sizes[] = { "1920x1080", "1280x720", "7680x4320", "1366x768" };
    char job[TEXT_SIZE];

    for (int i = 0; i < COUNT(sizes); i++) {
        ConvertPlan *plan;

        snprintf(job, sizeof(job), "nv12" UHD "%s", sizes[i]);
        plan = plan_for(job, H100);
        CHECK_EQUAL(plan->passes[0].geometry.tables.size > 0, i == COUNT(sizes) - 1);
        drop_plan(plan);
    }
}

TEST(only_pq_and_hlg_need_tables_of_light)
{
    static const struct {
        const char *options;
        unsigned residents;
    } cases[] = {
        { PQ_TO_SDR, 1 << CONVERT_RESIDENT_FROM_PQ },
        { "in_transfer=hlg:out_transfer=pq", 1 << CONVERT_RESIDENT_TO_PQ },
        { "in_transfer=bt709:out_transfer=hlg", 1 << CONVERT_RESIDENT_TO_HLG },
        { "in_transfer=bt709:out_transfer=linear", 0 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        ConvertPlan *plan = plan_for(TEXT("p010le" UHD UHD "%s", cases[i].options), H100);

        CHECK_EQUAL(plan->residents, cases[i].residents);
        drop_plan(plan);
    }
}

TEST(premultiplying_takes_a_pass_only_for_subsampled_input)
{
    ConvertPlan *plan = plan_for("rgba" UHD "640x360 out_alpha_mode=premultiplied", H100);
    const ConvertScratch *scratch;

    CHECK_EQUAL(plan->nb_passes, 1);
    CHECK(plan->passes[0].geometry.spec.tile.multiplies_input);
    CHECK_EQUAL(plan->passes[0].scratch.bytes, 0);
    drop_plan(plan);

    // Scratch holds four planes of floats, for the crop alone.
    plan = plan_for("yuva420p" UHD "64x36 out_alpha_mode=premultiplied:crop_w=100:crop_h=50", H100);
    scratch = &plan->passes[0].scratch;
    CHECK_EQUAL(plan->nb_passes, 2);
    CHECK(scratch->pitch >= 400 && scratch->pitch < 800);
    CHECK_EQUAL(scratch->bytes, 4 * 50 * scratch->pitch);
    CHECK_EQUAL(plan->passes[1].scratch.bytes, 0);
    drop_plan(plan);
}

static int count_blocks(const ConvertPass *pass)
{
    return pass->geometry.shape.blocks_across * pass->geometry.shape.blocks_down;
}

TEST(tiles_shrink_until_they_fill_the_gpu)
{
    for (int i = 0; i < GPU_MODELS; i++) {
        ConvertPlan *plan = plan_for("nv12 1280x720 640x360", &gpu_models[i].limits);

        CHECK(4 * count_blocks(plan->passes) >= 3 * gpu_models[i].limits.multiprocessors);
        drop_plan(plan);
    }
}

TEST(large_reductions_share_out_the_source)
{
    static const char *const jobs[] = { "nv12" UHD "64x36", "nv12 7680x4320 16x16 format=rgb24",
                                        "p010le" UHD "32x18 format=nv12:" PQ_TO_SDR };

    for (int i = 0; i < COUNT(jobs); i++) {
        ConvertPlan *plan = plan_for(jobs[i], H100);

        CHECK_EQUAL(plan->nb_passes, 2);
        CHECK_EQUAL(plan->passes[0].geometry.kernel, CONVERT_KERNEL_REDUCE);
        CHECK(count_blocks(plan->passes) >= H100->multiprocessors);
        drop_plan(plan);
    }
}

/* Floats have too few bits for long sums, but cutting these filters would take hundreds of MB. */
TEST(deep_output_sums_by_bursts)
{
    static const char *const jobs[] = {
        "p010le" UHD "854x480 format=rgb48le:interp_algo=lanczos",
        "p010le 7680x4320 640x360 format=gbrpf32le:interp_algo=lanczos",
    };

    for (int i = 0; i < COUNT(jobs); i++) {
        ConvertPlan *plan = plan_for(jobs[i], H100);

        CHECK_EQUAL(plan->nb_passes, 1);
        CHECK(plan->passes[0].geometry.spec.tile.bands[0][CONVERT_DOWN].sums_bursts);
        drop_plan(plan);
    }
}

/* The passes decide the order of summing, and so the bits. */
TEST(every_gpu_takes_the_same_passes_unless_light_is_converted)
{
    char job[TEXT_SIZE];

    for (int n = 0; n < 200; n++) {
        Random random      = random_for_case("passes", n);
        ConvertPlan *first = plan_for(random_job(job, &random), H100);
        ConvertPlan *other = plan_for(job, &gpu_models[n % (GPU_MODELS - 1)].limits);

        if (!first->request.structure.via_light &&
            (first->nb_passes != other->nb_passes || first->longest_band != other->longest_band))
            FAIL("%s: the passes depend on the GPU", job);
        drop_plan(first);
        drop_plan(other);
    }
}
