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
 * Binding a plan to memory. The addresses are made up, and nothing is launched.
 */

#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/gpu/bind.h"

#include "support.h"

#define PLANE_BYTES 0x100000

static ConvertMemory memory_at(uint64_t address, int pitch)
{
    ConvertMemory memory;

    for (uint64_t i = 0; i < 4; i++)
        memory.planes[i] = (ConvertPlaneMemory){ address + i * PLANE_BYTES, pitch,
                                                 address + (i + 1) * PLANE_BYTES };
    return memory;
}

static ConvertBindings aligned_bindings(void)
{
    return (
        ConvertBindings){ memory_at(1 << 24, 512), memory_at(2 << 24, 512), 3 << 24, { 4 << 24 } };
}

TEST(binding_leaves_the_plan_alone)
{
    ConvertPlan *plan = plan_for("p010le 100x60 37x21 format=nv12:in_transfer=pq:" TO_SDR, H100);
    const ConvertPass *pass   = plan->passes;
    const ConvertRoute *route = &pass->geometry.args.tile.route[CONVERT_GRID_FULL][0];
    uint8_t *before           = av_memdup(plan, sizeof(*plan));
    ConvertBindings bindings  = aligned_bindings();
    ConvertLaunch launch;

    CHECK(before);
    for (int i = 0; i < 2; i++) {
        bindings.in = memory_at((1 << 24) + i, 512);
        ff_convert_bind(&launch, pass, &bindings);
        CHECK_EQUAL(launch.args.frame.in[2].address, bindings.in.planes[1].address);
        CHECK_EQUAL(launch.args.tile.route[CONVERT_GRID_FULL][0].y.table,
                    bindings.tables + route->y.table);
        CHECK_EQUAL(launch.args.frame.colour.light.pq_table,
                    bindings.residents[CONVERT_RESIDENT_PQ_TABLE]);
        CHECK(!memcmp(before, (const uint8_t *)plan, sizeof(*plan)));
    }
    av_free(before);
    drop_plan(plan);
}

static void check_narrow(const char *job, const ConvertBindings *bindings, int in, int out)
{
    ConvertPlan *plan = plan_for(job, H100);
    ConvertLaunch launch;

    ff_convert_bind(&launch, plan->passes, bindings);
    CHECK_EQUAL(launch.spec.narrow_in, in);
    CHECK_EQUAL(launch.spec.narrow_out, out);
    drop_plan(plan);
}

TEST(only_awkward_memory_takes_the_narrow_path)
{
    const char *job          = "nv12 62x10 62x10 format=rgba";
    ConvertBindings bindings = aligned_bindings();
    ConvertPlaneMemory *luma = &bindings.in.planes[0];

    check_narrow(job, &bindings, 0, 0);
    check_narrow("nv12 62x10 32x10 format=rgba:crop_w=32:crop_x=4", &bindings, 0, 0);
    check_narrow("nv12 62x10 32x10 format=rgba:crop_w=32:crop_x=2", &bindings, 1, 0);

    // The last row's last group reaches to pixel 64.
    luma->end = luma->address + 9ULL * luma->pitch + 64;
    check_narrow(job, &bindings, 0, 0);
    luma->end--;
    check_narrow(job, &bindings, 1, 0);

    bindings                     = aligned_bindings();
    bindings.out.planes[0].pitch = 520;
    check_narrow(job, &bindings, 0, 1);
}
