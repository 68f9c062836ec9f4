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
 * The driver's compiler: how long it takes, and getting it out of the way. Both are done in child
 * processes, so they come before gpu_open(): CUDA does not survive a fork.
 */

#ifndef TESTS_BENCH_STARTUP_H
#define TESTS_BENCH_STARTUP_H

#include "job.h"

/** Starts putting scale_cuda in the driver's cache, which takes longest, if a job needs it. */
void start_caching_scale_cuda(const JobList *lists, int nb_lists);

/** Times each job from an open device to its first finished frame or batch, with no cache. */
void measure_cold_starts(JobList *list);

/** Puts every job's kernel in the driver's cache, on all cores, and waits for all children. */
void cache_kernels(const JobList *lists, int nb_lists);

#endif /* TESTS_BENCH_STARTUP_H */
