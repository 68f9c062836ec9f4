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
 * What the host passes to the benchmark's own kernels.
 */

#ifndef TESTS_BENCH_KERNEL_ARGS_H
#define TESTS_BENCH_KERNEL_ARGS_H

#define BENCH_THREADS 256
/** Each thread of bench_copy and bench_fill handles one aligned unit of this size. */
#define BENCH_UNIT_BYTES 16

typedef struct CopyArgs {
    unsigned long long from, to;
    unsigned units;
} CopyArgs;

/** Every 32-bit word becomes (random & keep) | set. */
typedef struct FillArgs {
    unsigned long long to;
    unsigned units, seed, keep, set;
} FillArgs;

typedef struct DelayArgs {
    unsigned long long result;
    unsigned steps;
} DelayArgs;

#endif /* TESTS_BENCH_KERNEL_ARGS_H */
