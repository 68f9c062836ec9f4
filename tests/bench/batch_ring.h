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
 * Random sources and an output for each of the calls that a batch job rotates through.
 */

#ifndef TESTS_BENCH_BATCH_RING_H
#define TESTS_BENCH_BATCH_RING_H

#include "batch_jobs.h"

typedef struct BatchBuffers {
    AVFrame *frames[MAX_BATCH_SOURCES];
    uint64_t output;
} BatchBuffers;

typedef struct BatchRing {
    BatchBuffers *calls;
    int nb_calls, last_call;
} BatchRing;

/** The frames have the sizes and tags of the job's sources, but that format. */
void batch_ring_fill(BatchRing *ring, const Job *job, enum AVPixelFormat format,
                     size_t output_bytes);
/** Moves on to the next call, and returns its index. */
int batch_ring_advance(BatchRing *ring);
void batch_ring_free(BatchRing *ring);

#endif /* TESTS_BENCH_BATCH_RING_H */
