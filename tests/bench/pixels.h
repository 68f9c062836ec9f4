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
 * Checks timed frames against the tests' reference, in strips, on other threads.
 */

#ifndef TESTS_BENCH_PIXELS_H
#define TESTS_BENCH_PIXELS_H

#include "convert/reference.h"
#include "job.h"

/** @return 0, or an error if the model cannot read the job's options */
int plan_reference(RefJob *plan, const Job *job, const AVFrame *in);

/**
 * The CUDA frames are not used after this returns.
 *
 * @param sampled check three full-width strips (top, middle, bottom) instead of every row
 */
void start_checking_pixels(Job *job, const AVFrame *in, const AVFrame *out, int sampled);

/** Checks one item of a batch. `in` is a CUDA frame; `out` is on the host, and is taken over. */
void start_checking_item(Job *job, int item, const RefJob *plan, const AVFrame *in, AVFrame *out);

/** After this, every job's `pixels` is final. */
void finish_checking_pixels(void);

#endif /* TESTS_BENCH_PIXELS_H */
