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
 * The jobs with LUTs, Bayer and XYZ, and the files that they read.
 */

#ifndef TESTS_BENCH_GRADING_H
#define TESTS_BENCH_GRADING_H

#include "libavutil/frame.h"

#include "job.h"

/** A file that begins with a raw 4K p010le frame. With none, the jobs on footage are left out. */
void set_footage(const char *path);

void add_grading_jobs(JobList *list);

/** Fills a CUDA frame from the start of that file. */
void upload_footage(AVFrame *frame);

#endif /* TESTS_BENCH_GRADING_H */
