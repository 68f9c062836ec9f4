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
 * The PTX specialiser. The stand-in never runs its output, so these read it.
 */

#include <stdio.h>
#include <string.h>

#include "libavfilter/convert_cuda/ptx/specialise.h"
#include "libavutil/mem.h"

#include "lib/check.h"

/** Specialises a kernel with SPEC_0 = 0, SPEC_1 = 5 and SPEC_2 = -8, and compares its body. */
static void expect_body(const char *body, const char *expected)
{
    static const uint32_t words[] = { 0, 5, 0xFFFFFFF8 };
    AVBPrint source, result;
    char *start;

    av_bprint_init(&source, 0, AV_BPRINT_SIZE_UNLIMITED);
    av_bprint_init(&result, 0, AV_BPRINT_SIZE_UNLIMITED);
    av_bprintf(&source, ".address_size 64\n.entry k()\n{\n%s}\n", body);
    CHECK_OK(ff_convert_specialise(&result, source.str, words, FF_ARRAY_ELEMS(words)));
    CHECK(strstr(result.str, "spec_words[] = { 0x0, 0x5, 0xfffffff8 };"));

    start = strstr(result.str, "()\n{\n");
    CHECK(start);
    start += strlen("()\n{\n");
    result.str[result.len - strlen("}\n")] = 0;
    if (strcmp(start, expected))
        FAIL("got\n%sexpected\n%s", start, expected);
    av_bprint_finalize(&source, NULL);
    av_bprint_finalize(&result, NULL);
}

TEST(specialiser_folds_as_the_gpu_computes)
{
    static const char *const cases[][2] = {
        { "shr.s32 %r3, %r2, 1", "0xfffffffc" },
        { "shr.u32 %r3, %r2, 1", "0x7ffffffc" },
        { "shr.s32 %r3, %r2, 40", "0xffffffff" },
        { "shl.b32 %r3, %r1, %r2", "0x0" },
        { "min.s32 %r3, %r1, %r2", "0xfffffff8" },
        { "min.u32 %r3, %r1, %r2", "0x5" },
        { "mad.lo.s32 %r3, %r1, %r2, -2", "0xffffffd6" },
        { "bfe.u32 %r3, %r2, 2, 3", "0x6" },
        { "and.b32 %r3, %r9, 0", "0x0" },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        char body[256], expected[256];

        snprintf(
            body, sizeof(body),
            "mov.u32 %%r1, SPEC_1;\nmov.u32 %%r2, SPEC_2;\n%s;\nst.global.u32 [%%rd1], %%r3;\n",
            cases[i][0]);
        snprintf(expected, sizeof(expected), "mov.b32 %%r3, %s;\nst.global.u32 [%%rd1], %%r3;\n",
                 cases[i][1]);
        expect_body(body, expected);
    }
}

TEST(specialiser_drops_the_branch_not_taken)
{
    expect_body("mov.u32 %r1, SPEC_2; // a comment\n"
                "setp.lt.s32 %p1, %r1, 0;\n"
                "setp.lt.u32 %p2, %r1, 1;\n"
                "ld.global.f32 %f1, [%rd1];\n"
                "ld.global.f32 %f2, [%rd1+4];\n"
                "selp.f32 %f3, %f1, %f2, %p2;\n"
                "@%p1 bra L1;\n"
                "st.global.f32 [%rd1], %f1;\n"
                "L1:\n"
                "@!%p1 st.global.f32 [%rd2], %f1;\n"
                "st.global.f32 [%rd1+8], %f3;\n",

                "ld.global.f32 %f2, [%rd1+4];\n"
                "bra L1;\n"
                "L1:\n"
                "st.global.f32 [%rd1+8], %f2;\n");
}

TEST(specialiser_keeps_what_can_change)
{
    // A loop's counter, a copy of its last value, a guarded write, and lines that it cannot read.
    static const char body[] = "mov.u32 %r1, 0;\n"
                               "L1:\n"
                               "mov.u32 %r2, %r1;\n"
                               "add.s32 %r1, %r1, 1;\n"
                               "setp.lt.s32 %p1, %r1, 4;\n"
                               "@%p1 bra L1;\n"
                               "@%p1 mov.u32 %r3, 7;\n"
                               "add.s32 %r4, %r2, %r3;\n"
                               "mov.u32 %r5, %tid.x;\n"
                               "{ .reg .b32 t; mov.b32 t, %r5; mov.b32 %r6, t; }\n"
                               "shfl.sync.idx.b32 %r4, %r4, %r6, 31, -1;\n"
                               "ret;\n";

    expect_body(body, body);
}
