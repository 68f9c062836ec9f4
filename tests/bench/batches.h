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
 * Times av_convert_cuda_batch() beside the copy and NPP, and checks some of its items.
 */

#ifndef TESTS_BENCH_BATCHES_H
#define TESTS_BENCH_BATCHES_H

#include "job.h"

void measure_batch(Job *job, int check_pixels);

/** Returns the seconds until a new context's first call has finished, or 0 on failure. */
double time_first_batch(Job *job);

#endif /* TESTS_BENCH_BATCHES_H */
