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
 * Results as Markdown tables, each row with its target, and as a chart.
 */

#ifndef TESTS_BENCH_REPORT_H
#define TESTS_BENCH_REPORT_H

#include <stdio.h>

#include "job.h"

void report_times(FILE *out, const JobList *list);
void report_turns(FILE *out, const JobList *list);
void report_batches(FILE *out, const JobList *list);
void report_real_work(FILE *out, const JobList *list);
void report_sweep(FILE *out, const JobList *list);
void report_host_time(FILE *out, const JobList *list);
void report_changes(FILE *out, const JobList *list);
void report_memory(FILE *out, const JobList *list);
void report_cold_starts(FILE *out, const JobList *list);

/** Draws the jobs that have a target, as SVG. */
void draw_chart(FILE *out, const JobList *lists, int nb_lists);

/** Valid until the next call. */
const char *job_name(const Job *job);
int job_has_target(const Job *job);
/** How a table marks a target. */
const char *verdict(int met);

#endif /* TESTS_BENCH_REPORT_H */
