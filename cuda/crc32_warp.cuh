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
 * The CRC of a run of bytes, by one warp. All lanes call these functions together.
 */

#ifndef CUDA_CRC32_WARP_CUH
#define CUDA_CRC32_WARP_CUH

#include "device.cuh"
#include "crc32.h"

/** Loads that each lane has in flight. */
#define STEPS_AT_ONCE 8

CUDA_INLINE CRC32Shared &shared()
{
    return *(CRC32Shared *)shared_memory();
}

CUDA_INLINE u32 lane_index()
{
    return (u32)thread_index() % CRC32_LANES;
}

CUDA_INLINE u32 advance(int map, u32 value)
{
    u32 result = 0;

#pragma unroll
    for (int field = 0; field < CRC32_FIELDS; field++) {
        // Shifting straight to a byte offset saves an instruction in the innermost loop.
        const int shift  = field * CRC32_FIELD_BITS - 2;
        const u32 offset = (shift < 0 ? value << 2 : value >> shift) & 31 << 2;

        result ^= *(const u32 *)((const u8 *)shared().maps[map][field] + offset);
    }
    return result;
}

CUDA_INLINE u32 xor_lanes(u32 value)
{
#pragma unroll
    for (int distance = 1; distance < CRC32_LANES; distance *= 2)
        value ^= shuffle(value, (int)lane_index() ^ distance);
    return value;
}

/** Feeds fewer bytes than there are lanes. */
CUDA_INLINE u32 feed_bytes(u32 crc, u64 address, u32 size)
{
    const u32 byte = lane_index() < size ? load_global<u8>(address + lane_index()) : 0;

#pragma unroll 1
    for (u32 i = 0; i < size; i++)
        crc = advance(CRC32_BY_1, crc ^ shuffle(byte, (int)i));
    return crc;
}

/**
 * Feeds aligned chunks. Each lane sums every 32nd as if the others were zero. Lanes are dealt
 * their chunks from the end, so that the last lane ends the run: leading zeros change nothing.
 */
CUDA_INLINE u32 feed_chunks(u32 crc, u64 address, u32 nb_chunks)
{
    const u32 padding = -nb_chunks % CRC32_LANES;
    u32 chunk         = lane_index() - padding;
    u32 carried       = chunk ? 0 : crc;
    u32 sum           = 0; // stands at the last word of the lane's last chunk

    address += (s64)(int)chunk * CRC32_CHUNK_BYTES;
#pragma unroll 1
    for (int steps = (int)((nb_chunks + padding) / CRC32_LANES); steps > 0;
         steps -= STEPS_AT_ONCE) {
        u32x4 words[STEPS_AT_ONCE] = {};

#pragma unroll
        for (int i = 0; i < STEPS_AT_ONCE; i++)
            if (chunk + i * CRC32_LANES < nb_chunks)
                words[i] = load_global<u32x4>(address + (u64)i * CRC32_STEP_BYTES);
        words[0].v[0] ^= carried;
        carried = 0;
#pragma unroll
        for (int i = 0; i < STEPS_AT_ONCE; i++)
            if (i < steps)
                sum = advance(CRC32_BY_512, sum) ^ advance(CRC32_BY_12, words[i].v[0]) ^
                      advance(CRC32_BY_8, words[i].v[1]) ^ advance(CRC32_BY_4, words[i].v[2]) ^
                      words[i].v[3];
        chunk += STEPS_AT_ONCE * CRC32_LANES;
        address += (u64)STEPS_AT_ONCE * CRC32_STEP_BYTES;
    }

#pragma unroll
    for (int level = 0; 1 << level < CRC32_LANES; level++)
        sum ^= advance(CRC32_BY_16 + level, shuffle(sum, (int)lane_index() - (1 << level)));
    return advance(CRC32_BY_4, shuffle(sum, CRC32_LANES - 1));
}

/** Feeds any run of bytes, and reads none outside it. */
CUDA_INLINE u32 feed(u32 crc, u64 address, u32 size)
{
    const u32 to_aligned = -(u32)address % CRC32_CHUNK_BYTES;
    const u32 head       = to_aligned < size ? to_aligned : size;
    const u32 tail       = (size - head) % CRC32_CHUNK_BYTES;

    crc = feed_bytes(crc, address, head);
    if (size - head > tail)
        crc = feed_chunks(crc, address + head, (size - head) / CRC32_CHUNK_BYTES);
    return feed_bytes(crc, address + size - tail, tail);
}

/** A run of bytes within a message. */
struct Piece {
    u64 address;
    u64 following; ///< bytes of the message after it
    u32 size;
    bool is_first;
};

/** The contributions of a message's pieces, XORed, are its CRC. */
CUDA_INLINE u32 contribution(const CRC32Parameters &parameters, Piece piece)
{
    const u64 matrices        = parameters.tables + sizeof(CRC32Shared);
    u32 columns[CRC32_DIGITS] = {};
    u32 crc;

    // These loads do not depend on the data, so they go first and cost no waiting.
#pragma unroll
    for (int d = 0; d < CRC32_DIGITS; d++) {
        const u32 digit = (u8)(piece.following >> 8 * d);

        if (digit)
            columns[d] =
                load_global<u32>(matrices + ((d * 256 + digit) * 32 + lane_index()) * 4ULL);
    }
    crc = feed(piece.is_first ? parameters.initial : 0, piece.address, piece.size);
#pragma unroll
    for (int d = 0; d < CRC32_DIGITS; d++)
        if ((u8)(piece.following >> 8 * d))
            crc = xor_lanes(crc >> lane_index() & 1 ? columns[d] : 0);
    return permute_bytes(piece.is_first ? crc ^ parameters.final_xor : crc, 0,
                         parameters.byte_order);
}

#endif /* CUDA_CRC32_WARP_CUH */
