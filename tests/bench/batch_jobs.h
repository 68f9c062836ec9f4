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
 * The batches that are measured: their sources, their boxes and their targets.
 */

#ifndef TESTS_BENCH_BATCH_JOBS_H
#define TESTS_BENCH_BATCH_JOBS_H

#include <stdio.h>

#include "convert/reference.h"
#include "job.h"

#define MAX_BATCH_SOURCES 16
#define MAX_BATCH_ITEMS   64

void add_batch_jobs(JobList *list);
/** One of boxes and one of whole frames, which have different kernels. */
void add_one_batch_of_each_kind(JobList *list);

int batch_items(const Job *job);
/** The index of an item's source. */
int batch_source_of(const Job *job, int item);
/** The width and the height of a slot. */
int batch_side(const Job *job);
/** Gives a frame the size and the tags of that source. */
void describe_batch_source(AVFrame *frame, const Job *job, int source);
/** An item's box in the upright picture, for a job that has boxes. */
RefRect batch_box(const Job *job, int item);

/** Writes the boxes of the 1080p jobs for roi_align.py: left, top, right and bottom on a line. */
void write_boxes(FILE *out);

#endif /* TESTS_BENCH_BATCH_JOBS_H */
