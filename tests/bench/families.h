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
 * Real work: jobs of the kinds that people run, drawn by seed.
 */

#ifndef TESTS_BENCH_FAMILIES_H
#define TESTS_BENCH_FAMILIES_H

#include "job.h"

/** Jobs of one family follow one another. $TEST_SEED draws others. */
void add_real_jobs(JobList *list);

/** The first of each family in that list. */
void add_one_job_of_each_family(JobList *list);

#endif /* TESTS_BENCH_FAMILIES_H */
