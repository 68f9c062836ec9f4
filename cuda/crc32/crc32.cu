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

#include "warp.cuh"

#define MAP_VECTORS (sizeof(CRC32Maps) / sizeof(u32x4))

static_assert(MAP_VECTORS <= CRC32_BLOCK_THREADS, "a thread moves one vector of the maps");
static_assert(CRC32_BLOCK_THREADS == 256 * 4, "a thread fills a quarter of a row of by_step");
static_assert(CRC32_BLOCK_WARPS == CRC32_LANES, "one warp gathers the sums of all");
static_assert(sizeof(CRC32Segment) == sizeof(u32x4), "a segment is read in one access");

CUDA_INLINE void load_tables(const CRC32Parameters &parameters)
{
    const u32 i         = thread_index();
    const u64 maps      = parameters.tables + sizeof(CRC32Tables::by_step);
    const u32x4 entries = load_global<u32x4>(parameters.tables + i / 4 * sizeof(u32x4));
    u32x4 *row          = (u32x4 *)shared().by_step[i / 4];

    if (i < MAP_VECTORS)
        ((u32x4 *)&shared().maps)[i] = load_global<u32x4>(maps + i * sizeof(u32x4));
    row[i % 8]       = entries;
    row[(i + 4) % 8] = entries;
    sync_block();
}

CUDA_INLINE u32 warp_index()
{
    return (u32)thread_index() / CRC32_LANES;
}

/** Neighbouring tasks go to different blocks, so that few tasks still load all of them evenly. */
CUDA_INLINE u32 first_task()
{
    return warp_index() * blocks_across() + block_x();
}

CUDA_INLINE u32 task_stride()
{
    return CRC32_BLOCK_WARPS * blocks_across();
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
        replace_if(reached, plane.piece_bytes, next.piece_bytes);
        replace_if(reached, plane.log2_pieces, next.log2_pieces);
        replace_if(reached, plane.preceding, next.preceding);
        replace_if(reached, plane.first_task, next.first_task);
    }
    return plane;
}

CUDA_INLINE Piece piece_of(const CRC32MessageArgs &args, u32 task, u64 message_size)
{
    const CRC32PlaneTasks plane = plane_of(args, task);
    const u32 number = task - plane.first_task, row = number >> plane.log2_pieces;
    const u32 start    = (number - (row << plane.log2_pieces)) * plane.piece_bytes;
    const u64 position = (u64)row * plane.row_bytes + (plane.preceding + start);
    const u64 left     = message_size - position;
    u32 size           = plane.piece_bytes;

    if (start >= plane.row_bytes || position > message_size)
        return {};
    replace_if(plane.row_bytes - start < size, size, plane.row_bytes - start);
    replace_if(left < size, size, (u32)left);
    return { plane.address + (s64)(int)row * plane.pitch + start, left - size, size, !task };
}

CUDA_KERNEL(crc32_message, CRC32MessageArgs, CRC32_BLOCK_THREADS, 1)
{
    u64 size = args.size;
    u32 sum  = 0;

    if (args.length) {
        // The mask changes nothing, but without it nvcc 13.0 never finishes compiling this.
        const u64 length = load_global<u32>(args.length & ~3ULL);

        replace_if(length < size, size, length);
    }
    load_tables(args.parameters);
    for (u32 task = first_task(); task < args.nb_tasks; task += task_stride()) {
        const Piece piece = piece_of(args, task, size);

        // An empty message still has a first piece, for the initial value.
        if (piece.size || piece.is_first)
            sum ^= contribution(args.parameters, piece);
    }

    if (!lane_index())
        shared().warp_sums[warp_index()] = sum;
    sync_block();
    if (!warp_index()) {
        sum = xor_lanes(shared().warp_sums[lane_index()]);
        if (!lane_index())
            atomic_xor_global(args.sum, sum);
    }
}

CUDA_KERNEL(crc32_segments, CRC32SegmentsArgs, CRC32_BLOCK_THREADS, 1)
{
    load_tables(args.parameters);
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
