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
 * What the specialiser does not understand is passed on, with all that it may depend on.
 */

#include "libavutil/bprint.h"

#include "support.h"

TEST(unknown_instructions_stay)
{
    static const char *const instructions[] = {
        "ld.volatile.global.u32 %r1, [%rd1]",
        "ld.acquire.gpu.global.u32 %r1, [%rd1]",
        "ld.relaxed.sys.u32 %r1, [%rd1]",
        "ld.global.L1::no_allocate.u32 %r1, [%rd1]",
        "ld.global.v8.f32 {%f1, %f2, %f3, %f4, %f5, %f6, %f7, %f8}, [%rd1]",
        "mov.b64 {%rs1, %rs2, %rs3, %rs4}, {%rs5, %rs6, %rs7, %rs8}",
        "mov.b64 {%r1, _}, %rd1",
        "mov.u32 unlisted, 1",
        "mov.u32 %r100, 1",
        "mov.u32 %r, 1",
        "add.s32 %r1, %r2, 1 << 4",
        "add.s32 %r1, %r2",
        "add.s32 %r1, %r2,",
        "movmatrix.sync.b16 %r1, %r2",
        "brkpt",
        "retire",
        "exit",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(instructions); i++)
        expect_unchanged(text("%s;\nbar.sync 0;\n", instructions[i]));
}

TEST(a_carry_keeps_its_producer)
{
    static const char *const producers[] = {
        "add.cc.u32 %r1, %r8, %r9",
        "sub.cc.u32 %r1, 1, 2",
        "mad.lo.cc.u32 %r1, %r7, %r8, %r9",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(producers); i++)
        expect_unchanged(text("%s;\n%s", producers[i],
                              "addc.u32 %r2, 0, 0;\n"
                              "st.global.u32 [%rd1], %r2;\n"));
}

TEST(a_negated_source_keeps_its_definition)
{
    static const char *const readers[] = {
        "and.pred %p2, !%p1, %p9",
        "mov.pred %p2, !%p1",
        "setp.eq.or.s32 %p2, %r8, 0, !%p1",
        "vote.sync.any.pred %p2, !%p1, -1",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(readers); i++) {
        expect_unchanged(text("setp.eq.s32 %%p1, %%r9, 0;\n%s;\n@%%p2 ret;\n", readers[i]));
        expect_unchanged(text("mov.pred %%p1, 1;\n%s;\n@%%p2 ret;\n", readers[i]));
    }
}

TEST(an_unknown_instruction_may_read_any_register_that_it_names)
{
    static const char *const readers[] = {
        "vadd.s32.s32.s32 %r3, %r2.b0, %r9;",
        "add.s32 %r3, %r9, -%r2;",
        "st.shared.u32 [tile+%r2], 0;",
        "tex.1d.v4.f32.s32 {%f1, %f2, %f3, %f4}, [%rd1, {%r2}];",
        "{\n.reg .b32 t;\n{ mov.b32 t, 0; }\nst.global.u32 [%rd1], %r2;\n}",
        "call f, (%r2);",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(readers); i++)
        expect_unchanged(
            text("ld.global.u32 %%r1, [%%rd1];\nmov.u32 %%r2, %%r1;\n%s\n", readers[i]));
    expect_unchanged("mov.pred %p1, 0;\n@%p1 membar.gl;\n");
}

TEST(an_unknown_instruction_may_write_any_register_that_it_names)
{
    static const char *const writers[] = {
        "setp.eq.s32 %p2|%p1, %r8, %r9;",
        "shfl.sync.up.b32 %r1|%p1, %r9, 1, 0, -1;",
        "{\nsetp.eq.s32 %p1, %r8, %r9;\n}",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(writers); i++)
        expect_unchanged(text("mov.pred %%p1, 0;\n%s\n@%%p1 ret;\n", writers[i]));
}

TEST(registers_that_are_declared_otherwise_are_left_alone)
{
    AVBPrint body;

    expect_unchanged(".reg .b32 t;\n"
                     "mov.u32 t, 1;\n"
                     "mov.u32 %r1, t;\n"
                     "mov.u32 t, 2;\n"
                     "st.global.u32 [%rd1], %r1;\n");
    expect_unchanged(".reg .v2.b32 %v<2>;\nmov.v2.b32 %v1, %v0;\n");
    expect_unchanged(".shared .b32 %s<2>;\nmov.b32 %s1, 0;\n");
    expect_unchanged(".reg .b32 %many<99999999999>;\nmov.b32 %many1, 0;\n");

    av_bprint_init(&body, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (int letter = 'A'; letter <= 'Z'; letter++)
        av_bprintf(&body, ".reg .b32 %%%c<2>;\n", letter);
    av_bprintf(&body, "mov.b32 %%Z1, 0;\n");
    expect_unchanged(body.str);
}

TEST(statements_need_not_be_lines)
{
    expect_body("mov.u32 %r1, 1; st.global.u32 [%rd1], %r2; mov.u32 %r3, 3;;\n"
                "L1 : ld.global.u32\n%r2, [%rd1]; @%p9 bra L1;",

                "st.global.u32 [%rd1], %r2;\n"
                "L1:\n"
                "ld.global.u32\n%r2, [%rd1];\n"
                "@%p9 bra L1;\n");
}

TEST(comments_and_strings_are_not_code)
{
    expect_body("// ret; \"\n"
                "/* ret;\n } */ bar.sync 1; // }\n"
                ".pragma \"a; // \\\" } SPEC_9\";\n"
                "bar.sync 4/2;\n",

                "bar.sync 1;\n"
                ".pragma \"a; // \\\" } SPEC_9\";\n"
                "bar.sync 4/2;\n");
}

TEST(placeholders_are_filled_in_everywhere)
{
    expect_body("add.s32 %r1, %r9, SPEC_1;\n"
                "st.shared.u32 [%r1+SPEC_1], SPEC_2;\n"
                "{ mov.u32 %r2, SPEC_2; mov.u32 %r3, SPEC_1x; }\n",

                "add.s32 %r1, %r9, 0x5;\n"
                "st.shared.u32 [%r1+0x5], 0xfffffff8;\n"
                "{ mov.u32 %r2, 0xfffffff8; mov.u32 %r3, SPEC_1x; }\n");
    expect_body_refused("mov.u32 %r1, SPEC_3;\nbar.sync %r1;\n", "a placeholder has no value");
    expect_body_refused("bar.sync SPEC_4294967296;\n", "a placeholder has no value");
    expect_body_refused("nanosleep.u32 SPEC_3;\nret;\n", "a placeholder has no value");
}

TEST(text_that_cannot_be_cut_into_statements_is_refused)
{
    static const char *const bodies[] = {
        "ret\n", "#define X 1\nret;\n", ".unheard_of 1\nret;\n", ".loc 1 2 3 ret;\n", "{{{\n",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(bodies); i++)
        expect_body_refused(bodies[i], "a statement is of no known form, at line 12 ");
    expect_body_refused("/*\n*/ /* ret;\n", "a comment or string does not end, at line 13 ");
    expect_body_refused(".pragma \"a;\n.pragma \"b;\n", "a comment or string does not end");
    expect_body_refused("{\n", "the kernel does not end");
}
