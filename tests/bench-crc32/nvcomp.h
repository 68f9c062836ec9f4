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
 * nvCOMP 5's CRC-32, loaded at run time so that neither it nor its headers are needed to build.
 */

#ifndef TESTS_BENCH_CRC32_NVCOMP_H
#define TESTS_BENCH_CRC32_NVCOMP_H

#include "bench.h"

/** Arrays in device memory, with an element for each message. */
typedef struct NvcompBatch {
    CUdeviceptr addresses, sizes, sums;
    size_t count;
} NvcompBatch;

/** Says whether the library is there. */
int nvcomp_load(void);

/** Picks the kernel for later sums, by nvCOMP's own search or else by its heuristic. */
void nvcomp_tune(NvcompBatch batch, int search);

void nvcomp_sum(NvcompBatch batch);

#endif /* TESTS_BENCH_CRC32_NVCOMP_H */
