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
 * Code that cannot run is dropped, and all that can run is kept.
 */

#include "support.h"

#define P1_TRUE "setp.eq.s32 %p1, SPEC_1, 5;\n"

TEST(known_guards_are_resolved)
{
    expect_body(P1_TRUE "@%p1 bar.sync 1;\n"
                        "@!%p1 bar.sync 2;\n"
                        "not.pred %p2, %p1;\n"
                        "@%p2 bar.sync 3;\n"
                        "@!%p2 bar.sync 4;\n"
                        "@%p9 bar.sync 5;\n"
                        "@!%p9 bar.sync 6;\n",

                "bar.sync 1;\n"
                "bar.sync 4;\n"
                "@%p9 bar.sync 5;\n"
                "@!%p9 bar.sync 6;\n");
}

TEST(a_branch_that_is_taken_drops_what_it_skips)
{
    expect_body(P1_TRUE "@%p1 bra L2;\n"
                        "L1:\n"
                        ".pragma \"nounroll\";\n"
                        "membar.gl;\n"
                        "{ .reg .b32 t; mov.b32 t, %r1; }\n"
                        "@%p9 bra L1;\n"
                        "L2:\n"
                        "bar.sync 2;\n",

                "bra L2;\n"
                "L2:\n"
                "bar.sync 2;\n");
}

TEST(a_branch_that_is_not_taken_drops_its_target)
{
    expect_body(P1_TRUE "@!%p1 bra L2;\n"
                        "L1:\n"
                        "bar.sync 1;\n"
                        "ret;\n"
                        "L2:\n"
                        "bar.sync 2;\n",

                "bar.sync 1;\n"
                "ret;\n");
}

TEST(an_unknown_guard_keeps_both_ways)
{
    expect_unchanged("setp.eq.s32 %p1, %r9, 0;\n"
                     "@%p1 bra L1;\n"
                     "bar.sync 1;\n"
                     "@%p9 ret;\n"
                     "bar.sync 2;\n"
                     "ret;\n"
                     "L1:\n"
                     ".pragma \"nounroll\";\n"
                     "bar.sync 3;\n"
                     "@%p9 bra L1;\n");
    expect_body(P1_TRUE "@!%p1 ret;\nbar.sync 1;\n", "bar.sync 1;\n");
}

TEST(declarations_outlive_dead_code)
{
    expect_unchanged("bra L1;\n"
                     ".reg .b32 t;\n"
                     ".local .b32 stack[4];\n"
                     ".shared .b32 tile[4];\n"
                     "L1:\n");
}

TEST(a_jump_table_keeps_its_labels)
{
    expect_unchanged("table:\n"
                     ".branchtargets L1,\n L2;\n"
                     "ld.global.u32 %r1, [%rd1];\n"
                     "brx.idx %r1, table;\n"
                     "ret;\n"
                     "L1:\n"
                     "bar.sync 1;\n"
                     "ret;\n"
                     "L2:\n"
                     "bar.sync 2;\n");
    expect_body("ret;\ntable: .branchtargets L1;\nL1:\n",
                "ret;\ntable:\n.branchtargets L1;\nL1:\n");
    expect_body_refused("table: .branchtargets L<2>;\nL0:\nL1:\n", "does not spell out its labels");
}

TEST(a_label_that_is_named_elsewhere_can_be_reached)
{
    static const char *const names[] = {
        "{ @%p9 bra L1; }",
        "@unlisted bra L1;",
        "mov.u64 %rd1, L1;",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(names); i++)
        expect_unchanged(text("%s\nret;\nL1:\nbar.sync 1;\n", names[i]));
}

TEST(labels_must_be_unambiguous)
{
    expect_body_refused("ret;\nbra L1;\n", "a branch leads to an unknown label, at line 13 ");
    expect_body_refused("L1:\nL2:\nL1:\n", "a label is defined twice");
    expect_unchanged("@%p9 bra L10;\nbra L1;\nL10:\nret;\nL1:\nbar.sync 1;\n");
}
