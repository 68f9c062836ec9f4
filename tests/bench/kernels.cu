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
 * The benchmark's own kernels: the source of random data, and a delay.
 */

#include "../../cuda/device.cuh"
#include "kernel_args.h"

CUDA_INLINE u32 unit_index()
{
    return (u32)block_x() * BENCH_THREADS + thread_index();
}

CUDA_INLINE u32 scramble(u32 value)
{
    value = (value ^ value >> 16) * 0x9E3779B1u;
    value = (value ^ value >> 15) * 0x85EBCA6Bu;
    return value ^ value >> 16;
}

CUDA_KERNEL(bench_fill, FillArgs, BENCH_THREADS, 1)
{
    const u32 first = scramble(args.seed) + unit_index() * 4;
    u32x4 unit;

    for (int i = 0; i < 4; i++)
        unit.v[i] = (scramble(first + i) & args.keep) | args.set;
    if (unit_index() < args.units)
        store_global(args.to + (u64)unit_index() * BENCH_UNIT_BYTES, unit);
}

CUDA_KERNEL(bench_delay, DelayArgs, 1, 1)
{
    u32 value = 1;

    for (u32 i = 0; i < args.steps; i++)
        value = scramble(value);
    store_global(args.result, value);
}
