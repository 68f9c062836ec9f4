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
 * NVIDIA's NPP as a peer. It is loaded if it is there, so nothing is needed to build this.
 */

#ifndef TESTS_BENCH_NPP_H
#define TESTS_BENCH_NPP_H

#include "ring.h"

/** Looks in `folder`, if given, then in the usual places. Returns its version, or NULL. */
const char *npp_load(const char *folder);

/** Times NPP over the ring's frames, overwriting the outputs, if it can do that conversion. */
void npp_time(Timing *timing, Ring *ring);

/**
 * Times NPP's bilinear batch resize from frames that are already RGB, between the rectangles of
 * each item's plan. No frame may be allocated.
 */
void npp_time_batch(Timing *timing, const Job *job, const RefJob *plans);

#endif /* TESTS_BENCH_NPP_H */
