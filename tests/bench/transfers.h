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
 * Downloads and uploads by the wall clock: through the filters, and by libavutil alone.
 */

#ifndef TESTS_BENCH_TRANSFERS_H
#define TESTS_BENCH_TRANSFERS_H

#include <stdio.h>

#include "job.h"

void add_transfer_jobs(JobList *list);
void measure_transfer(Job *job);
void report_transfers(FILE *out, const JobList *list);

#endif /* TESTS_BENCH_TRANSFERS_H */
