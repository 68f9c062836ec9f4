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
 * Copies are bypassed only where the original still has the value, and unread results are dropped.
 */

#include "support.h"

#define LOAD_F1  "ld.global.f32 %f1, [%rd1];\n"
#define COPY_F1  "mov.f32 %f2, %f1;\n"
#define STORE_F1 "st.global.f32 [%rd2], %f1;\n"
#define STORE_F2 "st.global.f32 [%rd2], %f2;\n"

TEST(copies_are_bypassed)
{
    expect_body(LOAD_F1 COPY_F1 "mov.f32 %f3, %f2;\nst.global.f32 [%rd2], %f3;\n",
                LOAD_F1 STORE_F1);
    expect_body("ld.param.u64 %rd1, [args+8];\n"
                "setp.eq.s64 %p1, %rd1, 0;\n"
                "mov.u64 %rd2, %rd1;\n"
                "mov.pred %p2, %p1;\n"
                "@%p2 st.global.v2.u64 [%rd2+-16], {%rd2, %rd2};\n"
                "@!%p2 ret;\n",

                "ld.param.u64 %rd1, [args+8];\n"
                "setp.eq.s64 %p1, %rd1, 0;\n"
                "@%p1 st.global.v2.u64 [%rd1+-16], {%rd1, %rd1};\n"
                "@!%p1 ret;\n");
}

TEST(copies_are_bypassed_across_branches_and_loops)
{
#define LOOP "L1:\n@%p8 bra L2;\nbar.sync 1;\nL2:\n@%p9 bra L1;\n"
    expect_body(LOAD_F1 COPY_F1 LOOP STORE_F2, LOAD_F1 LOOP STORE_F1);
    expect_body(LOAD_F1 LOOP COPY_F1 STORE_F2, LOAD_F1 LOOP STORE_F1);
    expect_body("L0:\n" LOAD_F1 COPY_F1 LOOP STORE_F2 "bra L0;\n",
                "L0:\n" LOAD_F1 LOOP STORE_F1 "bra L0;\n");
    // Paths and reads that the choices rule out do not count.
    expect_body("mov.pred %p1, 0;\n"
                "@%p1 bra L1;\n"
                "@%p1 " STORE_F2 LOAD_F1 COPY_F1 "L1:\n" STORE_F2,
                LOAD_F1 STORE_F1);
}

TEST(a_known_select_is_a_copy)
{
#define SOURCES "mov.pred %p1, 1;\nmov.pred %p2, 0;\nld.global.f32 %f3, [%rd3];\n" LOAD_F1
    expect_body(SOURCES "selp.f32 %f2, %f1, %f3, %p1;\n" STORE_F2, LOAD_F1 STORE_F1);
    expect_body(SOURCES "selp.f32 %f2, %f3, %f1, %p2;\n" STORE_F2, LOAD_F1 STORE_F1);
    expect_body(SOURCES "@%p9 selp.f32 %f2, %f3, %f1, %p2;\n" STORE_F2,
                LOAD_F1 "@%p9 " COPY_F1 STORE_F2);
}

TEST(a_value_that_a_loop_carries_stays_a_copy)
{
    // The difference of each row from the one above, as compilers write it.
    expect_unchanged("mov.u32 %r1, 0;\n"
                     "L1:\n" LOAD_F1 "setp.eq.s32 %p1, %r1, 0;\n"
                     "@%p1 bra L2;\n"
                     "sub.rn.f32 %f3, %f1, %f2;\n"
                     "st.global.f32 [%rd2], %f3;\n"
                     "L2:\n" COPY_F1 "add.s32 %r1, %r1, 1;\n"
                     "bra L1;\n");
    // The read comes before the copy, or the copy before the load, with no branch between them.
    expect_unchanged("L1:\n" LOAD_F1 "@%p9 " STORE_F2 COPY_F1 "bra L1;\n");
    expect_unchanged("L1:\n" COPY_F1 LOAD_F1 "@%p9 " STORE_F2 "bra L1;\n");
    // The text is in order, but the copy is made only in some rounds.
    expect_unchanged("L1:\n" LOAD_F1 "@%p9 bra L2;\n" COPY_F1 "L2:\n" STORE_F2 "bra L1;\n");
    expect_unchanged("L1:\n" LOAD_F1 "@%p9 " COPY_F1 STORE_F2 "bra L1;\n");
    // The carried value is a guard.
    expect_unchanged("L1:\n"
                     "ld.global.u32 %r1, [%rd1];\n"
                     "setp.eq.s32 %p1, %r1, 0;\n"
                     "@%p2 bar.sync 1;\n"
                     "mov.pred %p2, %p1;\n"
                     "bra L1;\n");
}

TEST(a_copy_stays_if_any_path_goes_round_it)
{
    // The way round ends by falling into the label, after an instruction or a branch not taken.
    for (int i = 0; i < 2; i++)
        expect_unchanged(text("%s%s%s",
                              "L0:\n" LOAD_F1 "@%p9 bra L1;\n" COPY_F1 "bra L3;\n"
                              "L1:\nbra L2;\n"
                              "L2:\n",
                              i ? "@%p8 bra L0;\n" : "bar.sync 0;\n",
                              "L3:\n" STORE_F2 "bra L0;\n"));
    // The long way round is found last, and enters the inner loop in its middle.
    expect_unchanged("L0:\n" LOAD_F1 "@%p9 bra L3;\n" COPY_F1 "L1:\n" STORE_F2 "@%p8 bra L0;\n"
                     "L2:\nbra L1;\n"
                     "L3:\nbra L4;\n"
                     "L4:\nbra L5;\n"
                     "L5:\nbra L6;\n"
                     "L6:\nbra L2;\n");
    // The way round is a jump that is not understood.
    expect_unchanged(LOAD_F1 "{ @%p9 bra L1; }\n" COPY_F1 "L1:\n" STORE_F2);
    expect_unchanged("table:\n.branchtargets L1, L2;\n"
                     "L0:\n" LOAD_F1 "brx.idx %r9, table;\n"
                     "L1:\n" COPY_F1 "L2:\n" STORE_F2 "bra L0;\n");
}

TEST(a_copy_stays_if_either_register_is_written_again)
{
    expect_unchanged(LOAD_F1 COPY_F1 LOAD_F1 STORE_F2);
    expect_unchanged(LOAD_F1 COPY_F1 "add.rn.f32 %f2, %f2, %f2;\n" STORE_F2);
    expect_unchanged("mov.f32 %f2, %f2;\n" STORE_F2);
}

TEST(a_copy_stays_if_it_changes_the_type)
{
    expect_unchanged("ld.global.u32 %r1, [%rd1];\nmov.b32 %f2, %r1;\n" STORE_F2);
    expect_unchanged("ld.global.u32 %r1, [%rd1];\n"
                     "mov.b32 {%rs1, %rs2}, %r1;\n"
                     "st.global.u16 [%rd1], %rs1;\n");
}

TEST(a_copy_of_nothing_stays)
{
    expect_body("bra L1;\n" LOAD_F1 "L1:\n" COPY_F1 STORE_F2, "bra L1;\nL1:\n" COPY_F1 STORE_F2);
}

TEST(unread_results_are_dropped)
{
    static const char *const instructions[] = {
        "selp.f32 %f1, %f2, %f3, %p1",
        "mov.b64 {%r1, %r2}, %rd1",
        "mov.u32 %r1, %tid.x",
        "setp.ltu.f32 %p1, %f1, 0f3F800000",
        "ld.global.nc.v4.f32 {%f1, %f2, %f3, %f4}, [%rd1+-16]",
        "@%p1 fma.rn.f32 %f1, %f2, %f3, %f4",
        "cvt.rni.u32.f32 %r1, %f1",
        "bfi.b32 %r1, %r2, %r3, 4, 5",
        "prmt.b32 %r1, %r2, %r3, 0x6542",
        "shf.l.wrap.b32 %r1, %r2, %r3, 8",
        "div.rn.f32 %f1, %f2, %f3",
        "rem.u32 %r1, %r2, 3",
        "popc.b32 %r1, %r2",
        "clz.b32 %r1, %r2",
        "cvta.to.global.u64 %rd1, %rd2",
        "abs.f32 %f1, %f2",
        "rcp.approx.ftz.f32 %f1, %f2",
        "sqrt.approx.ftz.f32 %f1, %f2",
        "rsqrt.approx.ftz.f32 %f1, %f2",
        "lg2.approx.ftz.f32 %f1, %f2",
        "ex2.approx.ftz.f32 %f1, %f2",
        "sin.approx.ftz.f32 %f1, %f2",
        "cos.approx.ftz.f32 %f1, %f2",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(instructions); i++)
        expect_body(text("%s;\n", instructions[i]), "");
    expect_body("L1:\nadd.s32 %r1, %r1, 1;\nbra L1;\n", "L1:\nbra L1;\n");
}

TEST(every_writer_of_a_register_that_is_read_stays)
{
    expect_unchanged("ld.global.v2.f32 {%f1, %f2}, [%rd1];\n" STORE_F1);
    expect_unchanged("ld.global.v2.f32 {%f1, %f2}, [%rd1];\n" STORE_F2);
    expect_unchanged("L1:\n" STORE_F2 "add.rn.f32 %f2, %f1, %f1;\n" LOAD_F1 "bra L1;\n");
}

TEST(effects_stay_and_only_read_their_sources)
{
    static const char *const instructions[] = {
        "st.shared.u32 [%r1], 0;\n",
        "st.global.v4.u32 [%rd1], {0, 0, 0, %r1};\n",
        "red.global.xor.b32 [%rd1], %r1;\n",
        "atom.global.add.u32 %r2, [%rd1], %r1;\n",
        "prefetch.global.L2 [%r1];\n",
        "shfl.sync.idx.b32 %r2, %r3, %r1, 31, -1;\n",
        "bar.sync %r1;\n",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(instructions); i++)
        expect_body(text("add.s32 %%r1, 1, 2;\n%s", instructions[i]),
                    text("mov.b32 %%r1, 0x3;\n%s", instructions[i]));
}
