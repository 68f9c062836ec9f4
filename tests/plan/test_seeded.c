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
 * Many seeded plans for each GPU model: what must hold for all, and a checksum that shows any
 * change.
 */

#include "libavutil/file.h"

#include "support.h"

#define JOBS 1000

#define REQUIRE(condition) ((condition) ? (void)0 : FAIL("%s: %s", job, #condition))

/** Tries the last item of every row, which is where an inexact division goes wrong. */
static void check_division(const char *job, const ConvertDivisor *across, int rows)
{
    for (int row = 0; row < rows; row++) {
        REQUIRE(convert_divide(row * across->value, across) == row);
        REQUIRE(convert_divide((row + 1) * across->value - 1, across) == row);
    }
}

static void check_tiles(const char *job, const ConvertGeometryPlan *plan)
{
    const ConvertTileShape *shape =
        plan->key.moves ? &plan->args.tile.shape : &plan->spec.tile.shape;
    const ConvertBandShape *full = shape->path[0].axis;

    REQUIRE(plan->shape.threads == shape->threads && shape->threads <= CONVERT_TILE_THREADS);
    if (plan->kernel != CONVERT_KERNEL_REDUCE) {
        REQUIRE(plan->shape.blocks_across ==
                convert_divide_up(plan->key.out.width, full[CONVERT_ACROSS].step * CONVERT_GROUP));
        REQUIRE(plan->shape.blocks_down ==
                convert_divide_up(plan->key.out.height, full[CONVERT_DOWN].step * CONVERT_GROUP));
    }
    check_division(job, &shape->bricks_across, shape->bricks_down);
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        const ConvertPathShape *path = &shape->path[convert_route_path(route)];
        const int kind = plan->spec.tile.route[route], bands = path->axis[CONVERT_DOWN].count;
        const int rows = convert_route_components(route) * bands;

        if (kind != CONVERT_ROUTE_RESAMPLE && kind != CONVERT_ROUTE_SUBSAMPLE)
            continue;
        check_division(job, &path->source_groups, bands);
        check_division(job, &path->groups, rows);
        REQUIRE(shape->route[route].result <= shape->route[route].columns);
        REQUIRE(shape->route[route].columns + rows * path->columns_pitch <=
                plan->shape.shared_bytes);
    }
}

static void check_pass(const char *job, const ConvertGeometryPlan *plan,
                       const ConvertLimits *limits)
{
    // Only the modules of tiles ask the driver for more than the basic amount.
    REQUIRE(plan->shape.shared_bytes <=
            (convert_is_tiled(plan->kernel) ? limits->shared_bytes : CONVERT_BASIC_SHARED_BYTES));
    REQUIRE(plan->shape.threads > 0 && plan->shape.threads % CONVERT_WARP == 0);
    REQUIRE(plan->shape.blocks_across > 0 && plan->shape.blocks_down > 0 &&
            plan->shape.blocks_down <= UINT16_MAX);
    if (convert_is_tiled(plan->kernel))
        check_tiles(job, plan);
    else
        REQUIRE(!plan->tables.size);
}

static void check_plan(const char *job, const ConvertPlan *plan, const ConvertLimits *limits)
{
    for (int i = 0; i < plan->nb_passes; i++)
        check_pass(job, &plan->passes[i].geometry, limits);
}

static void compare_with_ref(const char *name, const char *text)
{
    char path[4096];
    uint8_t *stored;
    size_t size;

    snprintf(path, sizeof(path), "%s/plan/ref/%s", getenv("TESTS_ROOT"), name);
    if (number_from_environment("GEN", 0)) {
        FILE *file = fopen(path, "w");

        CHECK(file && fputs(text, file) >= 0 && !fclose(file));
    }
    CHECK_OK(av_file_map(path, &stored, &size, 0, NULL));
    if (size != strlen(text) || memcmp(stored, text, size) != 0)
        FAIL("plans have changed. If that is meant, run this test with GEN=1.\nwas:\n%.*snow:\n%s",
             (int)size, stored, text);
    av_file_unmap(stored, size);
}

#define KERNEL_NAME(NAME, name) #name,

/* The sums are by kernel, up to the first that converts, so that a difference says where to look.
 */
TEST_SHARDS(seeded_plans, GPU_MODELS)
{
    static const char *const kernels[] = { CONVERT_EACH_KERNEL(KERNEL_NAME) };
    const GpuModel *model              = &gpu_models[shard];
    uint32_t sums[CONVERT_KERNELS]     = { 0 };
    int counts[CONVERT_KERNELS]        = { 0 };
    char job[TEXT_SIZE], text[TEXT_SIZE] = "";
    Random random = { 0 };

    for (int n = 0; n < JOBS; n++) {
        ConvertPlan *plan = plan_for(random_job(job, &random), &model->limits);

        check_plan(job, plan, &model->limits);
        for (int i = 0; i < plan->nb_passes; i++) {
            const ConvertGeometryPlan *geometry = &plan->passes[i].geometry;

            sums[geometry->kernel] = add_plan_to_crc(sums[geometry->kernel], plan);
            counts[geometry->kernel]++;
            if (!convert_only_measures(geometry->key.stage))
                break;
        }
        drop_plan(plan);
    }
    // No frame's plan has the batch kernel, which comes last.
    for (int kernel = 0; kernel < CONVERT_KERNEL_BATCH; kernel++) {
        CHECK(counts[kernel] > 0);
        av_strlcatf(text, sizeof(text), "%-10s %4d plans %08x\n", kernels[kernel], counts[kernel],
                    sums[kernel]);
    }
    compare_with_ref(model->name, text);
}

/* The widest sources to the narrowest tiles, where shared memory and the divisors are tightest. */
TEST_SHARDS(extreme_plans, GPU_MODELS)
{
    static const char *const jobs[] = {
        "nv12 %dx600 3x2 crop_w=iw-0*n",
        "rgbaf32le %dx600 90x50 format=yuva420p16le:crop_w=iw-0*n:out_transfer=pq",
        "gray %dx8 8x4 format=yuv422p:out_transfer=linear",
        "rgba %dx64 1x1 format=yuva420p:interp_algo=lanczos",
        "yuva420p %dx600 3x500 interp_algo=lanczos:interl=1:out_transfer=pq",
        "rgbf32le %dx600 2x2 format=yuv410p:interp_algo=lanczos:interl=1:out_transfer=pq",
    };
    char job[TEXT_SIZE];

    for (int i = 0; i < COUNT(jobs); i++) {
        for (int width = CONVERT_MAX_SIZE; width > 0; width -= 997) {
            ConvertPlan *plan;

            snprintf(job, sizeof(job), jobs[i], width);
            plan = plan_for(job, &gpu_models[shard].limits);
            check_plan(job, plan, &gpu_models[shard].limits);
            drop_plan(plan);
        }
    }
}
