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
 * All that surrounds the kernel's body: header, signature, other functions and debugging sections.
 */

#include <string.h>

#include "support.h"

#define BODY "{\nret;\n}\n"

/* As nvcc -lineinfo and clang -g write it. */
#define SOURCE_POSITIONS                                              \
    "{\n"                                                             \
    ".reg .b32 %r<2>;\n"                                              \
    ".loc 1 10 0\n"                                                   \
    "$L__func_begin0:\n"                                              \
    ".loc 1 5 3, function_name $L__info_string0, inlined_at 1 10 0\n" \
    "bar.sync 0;\n"                                                   \
    "ret;\n"                                                          \
    ".loc 1 12 1\n"                                                   \
    "$L__func_end0:\n"                                                \
    "}\n"                                                             \
    ".file 1 \"src//{ .entry SPEC_9.cu\"\n"                           \
    ".section .debug_str\n{\n$L__info_string0:\n.b8 102,0\n}\n"       \
    ".section .debug_info\n{\n.b64 $L__func_begin0\n.b64 $L__func_end0\n}\n"

TEST(the_header_asks_for_the_oldest_version_that_serves)
{
    static const struct {
        const char *general, *plain, *early;
    } cases[] = {
        { "3.2\n.target sm_30", "6.0\n.target sm_30", "7.8\n.target sm_90" },
        { "9.0\n.target sm_75", "9.0\n.target sm_75", "9.0\n.target sm_90" },
        { "6.3\n.target sm_75, debug", "6.3\n.target sm_75, debug", "7.8\n.target sm_90, debug" },
        { "8.7\n.target sm_120a", "8.7\n.target sm_120a", "8.7\n.target sm_120a" },
    };
    PTXChoices early = usual_choices;

    early.launched_early = 1;
    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        const char *general = text(
            "// A compiler\n\n.version %s\n.address_size 64\n" SIGNATURE BODY, cases[i].general);

        expect_module(
            general, &usual_choices,
            text(".version %s\n.address_size 64\n" WORDS ".entry k()\n" BODY, cases[i].plain));
        expect_module(general, &early,
                      text(".version %s\n.address_size 64\n" WORDS
                           ".entry k()\n{\ngriddepcontrol.wait;\nret;\n}\n",
                           cases[i].early));
    }
}

TEST(the_budget_of_registers_is_written_in)
{
    for (int registers = 32; registers <= 255; registers += 24)
        expect_module(HEADER ".entry k() .minnctapersm\t1 .maxntid 64 { ret; }",
                      &(PTXChoices){ .registers = registers },
                      text(HEADER ".entry k() \n.minnctapersm 1\n.maxnreg %d\n.maxntid 64 \n" BODY,
                           registers));
}

TEST(only_the_kernel_waits_and_is_pruned)
{
#define FUNCTION(value) ".func f()\n{\n.reg .b32 %r<2>;\nmov.u32 %r1, " value ";\nret;\n}\n"
    PTXChoices early = usual_choices;

    early.launched_early = 1;
    expect_module(HEADER FUNCTION("SPEC_1") SIGNATURE "{\ncall f;\n}\n", &early,
                  text(".version 7.8\n.target sm_90\n.address_size 64\n" WORDS "%s"
                       ".entry k()\n{\ngriddepcontrol.wait;\ncall f;\n}\n",
                       FUNCTION("0x5")));
    expect_refusal(HEADER FUNCTION("SPEC_3") SIGNATURE BODY, "a placeholder has no value");
    expect_refusal(HEADER SIGNATURE BODY FUNCTION("SPEC_3"), "a placeholder has no value");
}

TEST(source_positions_survive)
{
    expect_module(HEADER SIGNATURE SOURCE_POSITIONS, &usual_choices,
                  HEADER WORDS ".entry k()\n" SOURCE_POSITIONS);
    expect_body(".loc 1 2 3\nmov.u32 %r1, 1;\n.loc 1 3 3\nbar.sync 0;\n",
                ".loc 1 2 3\n.loc 1 3 3\nbar.sync 0;\n");
}

TEST(a_module_of_another_form_is_refused)
{
    static const char *const cases[][2] = {
        { "", "the module has no kernel" },
        { HEADER "// .entry k()\n" BODY, "the module has no kernel" },
        { HEADER SIGNATURE, "no body follows the kernel's signature, at line 4 " },
        { HEADER ".entry k();\n.func f()\n" BODY, "no body follows" },
        { HEADER SIGNATURE BODY SIGNATURE BODY, "the module has a second kernel, at line 9 " },
        { SIGNATURE BODY, "does not begin with .version and .target" },
        { ".version 6.0\n.target compute_30\n" SIGNATURE BODY, "does not begin with" },
        { ".version 6.0\n.target sm_30\n" SIGNATURE BODY, "lacks .address_size 64" },
        { ".version 6.0\n.target sm_30\n.address_size 32\n" SIGNATURE BODY, "lacks .address_size" },
        { HEADER ".entry k()\n" BODY, "lacks .minnctapersm 1" },
        { HEADER ".entry k()\n.minnctapersm 2\n" BODY, "lacks .minnctapersm 1" },
        { HEADER ".entry k()\n.minnctapersm 16\n" BODY, "lacks .minnctapersm 1" },
        { HEADER ".entry k() // .minnctapersm 1\n" BODY, "lacks .minnctapersm 1" },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++)
        expect_refusal(cases[i][0], cases[i][1]);
}

/* Mostly for the sanitizers, which see a read beyond the text. */
TEST(a_module_that_is_cut_short_is_refused)
{
    static const char general[] = HEADER SIGNATURE "{\n"
                                                   ".reg .b32 %r<2>; /* a */ .loc 1 2 3\n"
                                                   "L1: .pragma \"\\\"\"; // b\n"
                                                   "ld.v2.u32 {%r0, %r1}, [x+-8];\n"
                                                   "{ @!p bra L1; }\n"
                                                   "}";

    for (int length = 0; length < strlen(general); length++)
        expect_refusal(text("%.*s", length, general), "Cannot specialise a kernel: ");
}
