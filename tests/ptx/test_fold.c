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
 * Constants are folded to what a GPU would compute, and nothing else is folded.
 */

#include "support.h"

/* %r1 is 5, %r2 is -8, %p1 is true and %p2 is false. %r9 and %p9 are not known. */
#define KNOWN_SOURCES                              \
    "mov.u32 %r1, SPEC_1;\nmov.u32 %r2, SPEC_2;\n" \
    "setp.eq.s32 %p1, %r1, 5;\nsetp.eq.s32 %p2, %r1, 0;\n"
#define USE_R3 "st.global.u32 [%rd1], %r3;\n"
#define USE_P3 "selp.b32 %r3, %r8, %r9, %p3;\n" USE_R3

static void expect_integer(const char *instruction, uint32_t value)
{
    expect_body(text("%s%s;\n%s", KNOWN_SOURCES, instruction, USE_R3),
                text("mov.b32 %%r3, 0x%x;\n%s", value, USE_R3));
}

static void expect_predicate(const char *instruction, int value)
{
    // The predicate decides a guard, and has a reader that needs it in a register.
    static const char reader[] = "mov.pred %p4, %p3;\nvote.all.pred %p4, %p4;\n";

    expect_body(text("%s%s;\n%s@%%p3 bar.sync 0;\n", KNOWN_SOURCES, instruction, reader),
                text("mov.pred %%p3, 0x%d;\n%s%s", value, reader, value ? "bar.sync 0;\n" : ""));
}

TEST(integers_are_folded)
{
    static const struct {
        const char *instruction;
        uint32_t value;
    } cases[] = {
        { "mov.u32 %r3, SPEC_2", 0xFFFFFFF8 },
        { "mov.b32 %r3, -2147483648", 0x80000000 },
        { "mov.b32 %r3, 4294967295", 0xFFFFFFFF },
        { "mov.s32 %r3, 0x1F", 31 },
        { "mov.u32 %r3, 010", 8 },
        { "not.b32 %r3, %r1", 0xFFFFFFFA },
        { "neg.s32 %r3, %r2", 8 },
        { "neg.s32 %r3, -2147483648", 0x80000000 },
        { "and.b32 %r3, %r1, 6", 4 },
        { "or.b32 %r3, %r1, 6", 7 },
        { "xor.b32 %r3, %r1, 6", 3 },
        { "add.s32 %r3, %r1, %r2", 0xFFFFFFFD },
        { "add.u32 %r3, %r2, 25", 17 },
        { "sub.s32 %r3, %r1, %r2", 13 },
        { "mul.lo.s32 %r3, %r1, %r2", 0xFFFFFFD8 },
        { "mul.lo.u32 %r3, %r2, %r2", 64 },
        { "mad.lo.s32 %r3, %r1, %r2, -2", 0xFFFFFFD6 },
        { "shl.b32 %r3, %r1, 31", 0x80000000 },
        { "shl.b32 %r3, %r1, 32", 0 },
        { "shl.b32 %r3, %r1, 65", 0 },
        { "shl.b32 %r3, %r1, %r2", 0 },
        { "shr.s32 %r3, %r2, 1", 0xFFFFFFFC },
        { "shr.u32 %r3, %r2, 1", 0x7FFFFFFC },
        { "shr.b32 %r3, %r2, 1", 0x7FFFFFFC },
        { "shr.s32 %r3, %r2, 40", 0xFFFFFFFF },
        { "shr.u32 %r3, %r2, 32", 0 },
        { "min.s32 %r3, %r1, %r2", 0xFFFFFFF8 },
        { "min.u32 %r3, %r1, %r2", 5 },
        { "max.s32 %r3, %r1, %r2", 5 },
        { "max.u32 %r3, %r1, %r2", 0xFFFFFFF8 },
        { "bfe.u32 %r3, %r2, 2, 3", 6 },
        { "bfe.u32 %r3, %r2, 30, 8", 3 },
        { "bfe.u32 %r3, %r2, 4, 0", 0 },
        { "selp.b32 %r3, 7, %r9, %p1", 7 },
        { "selp.b32 %r3, %r9, 7, %p2", 7 },
        { "selp.b32 %r3, 7, 8, 2", 7 },
        { "and.b32 %r3, %r9, 0", 0 },
        { "and.b32 %r3, SPEC_0, %r9", 0 },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++)
        expect_integer(cases[i].instruction, cases[i].value);
}

TEST(comparisons_are_folded)
{
    static const struct {
        const char *name;
        int if_less, if_equal, if_greater;
    } tests[] = {
        { "eq", 0, 1, 0 }, { "ne", 1, 0, 1 }, { "lt", 1, 0, 0 },
        { "le", 1, 1, 0 }, { "gt", 0, 0, 1 }, { "ge", 0, 1, 1 },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(tests); i++) {
        const char *name = tests[i].name;

        expect_predicate(text("setp.%s.s32 %%p3, %%r2, %%r1", name), tests[i].if_less);
        expect_predicate(text("setp.%s.s32 %%p3, %%r2, -8", name), tests[i].if_equal);
        expect_predicate(text("setp.%s.s32 %%p3, %%r1, %%r2", name), tests[i].if_greater);
        expect_predicate(text("setp.%s.u32 %%p3, %%r1, %%r2", name), tests[i].if_less);
        expect_predicate(text("setp.%s.u32 %%p3, %%r2, %%r1", name), tests[i].if_greater);
    }
}

TEST(predicates_are_folded)
{
    static const char *const source[] = { "%p2", "%p1" };

    for (int a = 0; a < 2; a++) {
        expect_predicate(text("not.pred %%p3, %s", source[a]), !a);
        for (int b = 0; b < 2; b++) {
            expect_predicate(text("and.pred %%p3, %s, %s", source[a], source[b]), a && b);
            expect_predicate(text("or.pred %%p3, %s, %s", source[a], source[b]), a || b);
            expect_predicate(text("xor.pred %%p3, %s, %s", source[a], source[b]), a != b);
        }
    }
    expect_predicate("mov.pred %p3, -1", 1);
    expect_predicate("mov.pred %p3, 2", 1);
    expect_predicate("mov.pred %p3, 0", 0);
    expect_predicate("and.pred %p3, %p9, %p2", 0);
    expect_predicate("and.pred %p3, %p2, %p9", 0);
    expect_predicate("or.pred %p3, %p9, %p1", 1);
    expect_predicate("or.pred %p3, %p1, %p9", 1);
}

TEST(other_results_are_not_folded)
{
    static const char *const integers[] = {
        "add.s32 %r3, %r9, 1",      "mad.lo.s32 %r3, 2, 3, %r9", "and.b32 %r3, %r9, 1",
        "or.b32 %r3, %r9, 0",       "or.b32 %r3, %r9, 1",        "add.sat.s32 %r3, 2147483647, 1",
        "mul.hi.s32 %r3, 2, 3",     "mad.hi.s32 %r3, 2, 3, 4",   "bfe.s32 %r3, 4, 0, 3",
        "bfe.u32 %r3, 4, 257, 3",   "bfe.u32 %r3, 4, 0, 32",     "bfi.b32 %r3, 1, 2, 3, 4",
        "ld.shared.u32 %r3, [16]",  "mov.u32 %r3, %tid.x",       "mov.u32 %r3, 4294967296",
        "mov.u32 %r3, -2147483649", "mov.b32 %r3, 0f3F800000",   "mov.f32 %r3, 1",
        "add.f32 %r3, 1, 2",        "mov.b32 %r3, {0, %rs1}",    "mov.b32 %r3, {1, 2}",
        "selp.b32 %r3, 1, 2, %p9",
    };
    static const char *const predicates[] = {
        "and.pred %p3, %p9, 1",  "or.pred %p3, 0, %p9",   "xor.pred %p3, %p9, 1",
        "setp.lo.u32 %p3, 1, 2", "setp.lt.s16 %p3, 1, 2", "setp.eq.and.s32 %p3, 1, 1, %p9",
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(integers); i++)
        expect_unchanged(text("%s;\n%s", integers[i], USE_R3));
    for (int i = 0; i < FF_ARRAY_ELEMS(predicates); i++)
        expect_unchanged(text("%s;\n%s", predicates[i], USE_P3));
    expect_unchanged("mov.b32 %f1, 0xbf800000;\n"
                     "max.f32 %f2, %f1, %f1;\n"
                     "st.global.f32 [%rd1], %f2;\n");
}

TEST(a_register_that_can_change_is_not_folded)
{
    expect_unchanged("mov.u32 %r1, 1;\n"
                     "add.s32 %r3, %r1, 2;\n"
                     "mov.u32 %r1, 2;\n" USE_R3);
    expect_unchanged("@%p9 mov.u32 %r1, 1;\n"
                     "add.s32 %r3, %r1, 2;\n" USE_R3);
    expect_unchanged("mov.u32 %r1, 1;\n"
                     "ld.global.v2.u32 {%r2, %r1}, [%rd1];\n"
                     "add.s32 %r3, %r1, 2;\n" USE_R3);
    expect_unchanged("mov.u32 %r1, 1;\n"
                     "atom.global.add.u32 %r1, [%rd1], 1;\n"
                     "add.s32 %r3, %r1, 2;\n" USE_R3);
    expect_unchanged("mov.u32 %r1, 1;\n"
                     "shfl.sync.idx.b32 %r1, %r9, 0, 31, -1;\n"
                     "add.s32 %r3, %r1, 2;\n" USE_R3);
}

TEST(a_constant_is_followed_up_the_text)
{
    expect_body("bra L2;\n"
                "L1:\n"
                "add.s32 %r3, %r1, 1;\n" USE_R3 "ret;\n"
                "L2:\n"
                "mov.u32 %r1, SPEC_1;\n"
                "bra L1;\n",

                "bra L2;\n"
                "L1:\n"
                "mov.b32 %r3, 0x6;\n" USE_R3 "ret;\n"
                "L2:\n"
                "bra L1;\n");
}

TEST(a_constant_is_followed_through_a_float)
{
    expect_integer("mov.b32 %f1, %r1;\nmov.f32 %r4, %f1;\nadd.s32 %r3, %r4, 1", 6);
}
