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
    const ConvertPass *pass  = plan->passes;
    uint8_t *before          = av_memdup(plan, sizeof(*plan));
    ConvertBindings bindings = aligned_bindings();
    ConvertLaunch launch;

    CHECK(before);
    for (int i = 0; i < 2; i++) {
        bindings.in = memory_at((1 << 24) + i, 512);
        ff_convert_bind(&launch, pass, &bindings);
        CHECK_EQUAL(launch.args.frame.in[2].address, bindings.in.planes[1].address);
        CHECK_EQUAL(launch.args.tile.tables[CONVERT_DOWN],
                    bindings.tables + pass->geometry.args.tile.tables[CONVERT_DOWN]);
        CHECK_EQUAL(launch.args.frame.colour.light.decoding_table,
                    bindings.residents[CONVERT_RESIDENT_FROM_PQ]);
        CHECK(!memcmp(before, (const uint8_t *)plan, sizeof(*plan)));
    }
    av_free(before);
    drop_plan(plan);
}

static ConvertSpec bound_spec(const char *job, const ConvertBindings *bindings)
{
    ConvertPlan *plan = plan_for(job, H100);
    ConvertLaunch launch;

    ff_convert_bind(&launch, plan->passes, bindings);
    drop_plan(plan);
    return launch.spec;
}

TEST(loads_are_as_wide_as_the_memory_allows)
{
    const char *job          = "nv12 62x10 62x10 format=rgba";
    const char *crop         = "nv12 62x10 32x10 format=rgba:crop_w=32";
    ConvertBindings bindings = aligned_bindings();
    ConvertPlaneMemory *luma = &bindings.in.planes[0];

    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_VECTORS);
    CHECK_EQUAL(bound_spec(TEXT("%s:crop_x=4", crop), &bindings).loading, CONVERT_LOAD_VECTORS);
    CHECK_EQUAL(bound_spec(TEXT("%s:crop_x=1", crop), &bindings).loading, CONVERT_LOAD_WORDS);

    // The last row's last group reaches to pixel 64.
    luma->end = luma->address + 9ULL * luma->pitch + 64;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_VECTORS);
    luma->end--;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_BYTES);

    // From two bytes further on, its last sample ends a word.
    luma->address += 2;
    luma->end++;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_WORDS);
    luma->address++;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_BYTES);
}

/* Luma needs words here. Chroma could take vectors, but its last word would leave the frame. */
TEST(loads_suit_every_plane)
{
    const char *job          = "yuv420p 68x6 68x6 format=yuv444p";
    ConvertBindings bindings = aligned_bindings();
    ConvertPlaneMemory *v    = &bindings.in.planes[2];

    v->end = v->address + 2ULL * v->pitch + 34;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_VECTORS);
    bindings.in.planes[0].address++;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_BYTES);
    v->end += 2;
    CHECK_EQUAL(bound_spec(job, &bindings).loading, CONVERT_LOAD_WORDS);
}

TEST(only_unaligned_rows_take_narrow_stores)
{
    const char *job          = "nv12 62x10 62x10 format=rgba";
    ConvertBindings bindings = aligned_bindings();

    CHECK(!bound_spec(job, &bindings).narrow_out);
    bindings.out.planes[0].pitch = 248;
    CHECK(bound_spec(job, &bindings).narrow_out);
    // A tensor has such rows by its nature, so a warp has room to rearrange them.
    CHECK(bound_spec(TEXT("%s:tensor=1", job), &bindings).coalescing);
}
