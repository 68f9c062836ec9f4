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
 * CRC kernels. Both take blocks of CRC32_BLOCK_THREADS threads with a CRC32Shared, in a grid of
 * any width, and data of any alignment.
 */

#include "crc32_warp.cuh"

static_assert(CRC32_BLOCK_WARPS <= CRC32_LANES, "one warp gathers the sums of all");
static_assert(sizeof(CRC32Segment) == sizeof(u32x4), "a segment is read in one access");

#define TABLE_THREADS (sizeof(CRC32Shared) / sizeof(u32x4))
static_assert(TABLE_THREADS <= CRC32_BLOCK_THREADS, "each thread moves one vector of the tables");

/* The tables reach shared memory in two steps, so that other work can hide the wait. */

CUDA_INLINE u32x4 fetch_tables(const CRC32Parameters &parameters)
{
    const u32 i = thread_index();

    return i < TABLE_THREADS ? load_global<u32x4>(parameters.tables + i * sizeof(u32x4)) : u32x4{};
}

CUDA_INLINE void share_tables(u32x4 fetched)
{
    if ((u32)thread_index() < TABLE_THREADS)
        ((u32x4 *)shared_memory())[thread_index()] = fetched;
    sync_block();
}

CUDA_INLINE u32 warp_index()
{
    return (u32)thread_index() / CRC32_LANES;
}

/** Neighbouring tasks go to different blocks, so that few tasks still load all of them evenly. */
CUDA_INLINE u32 first_task()
{
    return warp_index() * grid_width() + block_x();
}

CUDA_INLINE u32 task_stride()
{
    return CRC32_BLOCK_WARPS * grid_width();
}

template <typename T>
CUDA_INLINE void replace_if(bool condition, T &value, T other)
{
    value = condition ? other : value;
}

/** Picks field by field: an index that is not constant moves the arguments to local memory. */
CUDA_INLINE CRC32PlaneTasks plane_of(const CRC32MessageArgs &args, u32 task)
{
    CRC32PlaneTasks plane = args.planes[0];

#pragma unroll
    for (int i = 1; i < CRC32_MAX_PLANES; i++) {
        const CRC32PlaneTasks &next = args.planes[i];
        const bool reached          = task >= next.first_task;

        replace_if(reached, plane.address, next.address);
        replace_if(reached, plane.pitch, next.pitch);
        replace_if(reached, plane.row_bytes, next.row_bytes);
        replace_if(reached, plane.remaining, next.remaining);
        replace_if(reached, plane.piece_bytes, next.piece_bytes);
        replace_if(reached, plane.pieces_per_row, next.pieces_per_row);
        replace_if(reached, plane.first_task, next.first_task);
    }
    return plane;
}

/** A size of zero is left only to the first task of an empty message, and to tasks past its end. */
CUDA_INLINE Piece piece_of(const CRC32MessageArgs &args, u32 task, u64 length)
{
    CRC32PlaneTasks plane = plane_of(args, task);
    const u32 row         = (task - plane.first_task) / plane.pieces_per_row;
    const u64 start = (u64)((task - plane.first_task) % plane.pieces_per_row) * plane.piece_bytes;

    if (length < plane.row_bytes)
        plane.row_bytes = plane.remaining = length;

    const u64 left = start < plane.row_bytes ? plane.row_bytes - start : 0;
    const u32 size = left < plane.piece_bytes ? (u32)left : plane.piece_bytes;

    return { plane.address + row * plane.pitch + start,
             plane.remaining - row * plane.row_bytes - start - size, size, !task };
}

CUDA_KERNEL(crc32_message, CRC32MessageArgs, CRC32_BLOCK_THREADS, 1)
{
    const u64 length   = args.length ? load_global<u32>(args.length) : CRC32_MAX_SIZE;
    const u32x4 tables = fetch_tables(args.parameters);
    u32 task           = first_task();
    Piece piece        = {};
    u32 sum            = 0;

    if (task < args.nb_tasks)
        piece = piece_of(args, task, length);
    share_tables(tables);
    while (piece.size || piece.is_first) {
        sum ^= contribution(args.parameters, piece);
        task += task_stride();
        if (task >= args.nb_tasks)
            break;
        piece = piece_of(args, task, length);
    }

    if (!lane_index())
        shared().warp_sums[warp_index()] = sum;
    sync_block();
    if (!warp_index()) {
        sum = xor_lanes(lane_index() < CRC32_BLOCK_WARPS ? shared().warp_sums[lane_index()] : 0);
        if (!lane_index())
            atomic_xor_global(args.sum, sum);
    }
}

CUDA_KERNEL(crc32_segments, CRC32SegmentsArgs, CRC32_BLOCK_THREADS, 1)
{
    share_tables(fetch_tables(args.parameters));
    for (u32 task = first_task(); task < args.nb_segments; task += task_stride()) {
        const u32x4 words = load_global<u32x4>(args.segments + task * sizeof(CRC32Segment));
        CRC32Segment segment;

        __builtin_memcpy(&segment, &words, sizeof(segment));
        const u32 sum = contribution(args.parameters, { segment.address, segment.following,
                                                        segment.size, segment.is_first != 0 });
        if (!lane_index())
            store_global<u32>(args.sums + task * sizeof(u32), sum);
    }
}
