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
 * The yardstick. It has a module to itself, so that it can be loaded as the filter's kernels are.
 */

#include "../../cuda/device.cuh"
#include "kernel_args.h"

CUDA_KERNEL(bench_copy, CopyArgs, BENCH_THREADS, 1)
{
    const u32 unit   = (u32)block_x() * BENCH_THREADS + thread_index();
    const u64 offset = (u64)unit * BENCH_UNIT_BYTES;

    if (unit < args.units)
        store_global(args.to + offset, load_global<u32x4>(args.from + offset));
}
