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
 * For tests that run one case on several set-ups of the CPU stand-in.
 */

#ifndef TESTS_CONVERT_HARNESS_STANDIN_H
#define TESTS_CONVERT_HARNESS_STANDIN_H

#include "harness.h"

typedef struct Setup {
    const char *run; ///< "source" or "ptx"
    int sm, multiprocessors;
} Setup;

/** Replaces the shared device with one like that. On a GPU this skips the test. */
void use_setup(Setup setup);

/**
 * Runs a case on each set-up. The first result is held to the reference, and the others must be the
 * same bytes. Light is converted with approximate functions, so then each is held to the reference.
 */
void check_on_setups(const Setup *setups, int nb_setups, const char *description,
                     const char *options, int converts_light);

/** Tags the picture as PQ or HLG, and asks for SDR. */
void case_add_tone_mapping(Case *c);

#endif /* TESTS_CONVERT_HARNESS_STANDIN_H */
