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
 * The tests of the PTX specialiser give it small kernels as text, and read what it returns.
 */

#ifndef TESTS_PTX_SUPPORT_H
#define TESTS_PTX_SUPPORT_H

#include <stdint.h>

#include "libavfilter/convert_cuda/ptx/module.h"
#include "libavutil/macros.h"

#include "lib/check.h"

#define HEADER    ".version 6.0\n.target sm_30\n.address_size 64\n"
#define SIGNATURE ".entry k()\n.minnctapersm 1\n"

/** SPEC_0 = 0, SPEC_1 = 5 and SPEC_2 = -8. */
extern const PTXChoices usual_choices;
#define WORDS ".const .align 16 .b32 spec_words[] = { 0x0, 0x5, 0xfffffff8 };\n"

/** As printf(). The text lasts until several more have been made. */
__attribute__((format(printf, 1, 2))) const char *text(const char *format, ...);

void expect_module(const char *general, const PTXChoices *choices, const char *expected);
/** @param message  a part of the error that must be logged */
void expect_refusal(const char *general, const char *message);

/* These put the body in a kernel that declares the registers %p, %rs, %r, %f and %rd, with
 * numbers below 100, and make the usual choices. The body begins on line 12. */

/** @return the new body, for av_free() */
char *specialise_body(const char *body);
void expect_body(const char *body, const char *expected);
void expect_unchanged(const char *body);
void expect_body_refused(const char *body, const char *message);

#endif /* TESTS_PTX_SUPPORT_H */
