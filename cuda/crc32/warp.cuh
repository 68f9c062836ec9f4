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

#include "../device.cuh"
#include "interface.h"

/** Loads that each lane has in flight. More delay the start of summing, which a frame shows. */
#define STEPS_AT_ONCE 2

CUDA_INLINE CRC32Shared &shared()
{
    return *(CRC32Shared *)shared_memory();
}

CUDA_INLINE u32 lane_index()
{
    return (u32)thread_index() % CRC32_LANES;
}

/** Moves a field of the value so that it counts units of 2^UNIT bytes, in one shift. */
template <int BITS, int UNIT>
CUDA_INLINE u32 field_offset(u32 value, int field)
{
    const int shift = field * BITS - UNIT;

    return (shift < 0 ? value << -shift : value >> shift) & ((1 << BITS) - 1) << UNIT;
}

CUDA_INLINE u32 word_at(const void *table, u32 offset)
{
    return *(const u32 *)((const u8 *)table + offset);
}

CUDA_INLINE u32 advance(const CRC32Map &map, u32 value)
{
    u32 result = 0;

#pragma unroll
    for (int field = 0; field < CRC32_FIELDS; field++)
        result ^= word_at(map[field], field_offset<CRC32_FIELD_BITS, 2>(value, field));
    return result;
}

CUDA_INLINE u32 advance_to_end(u32 value)
{
    u32 result = 0;

#pragma unroll
    for (int field = 0; field < CRC32_LANE_FIELDS; field++)
        result ^= word_at(shared().maps.to_end[field],
                          field_offset<CRC32_LANE_FIELD_BITS, 7>(value, field) | lane_index() * 4);
    return result;
}

/**
 * The innermost loop. Four neighbouring lanes share four banks, which hold one table each, and
 * take their bytes in different orders: whole bytes are looked up with no conflict.
 */
CUDA_INLINE u32 advance_step(u32 value)
{
    u32 result = 0;

#pragma unroll
    for (u32 turn = 0; turn < 4; turn++) {
        const u32 bank = lane_index() ^ turn;
        const u32 byte = permute_bytes(value, 0, 0x4440 | bank % 4);

        result ^= word_at(shared().by_step, byte * (u32)sizeof(shared().by_step[0]) + bank * 4);
    }
    return result;
}

CUDA_INLINE u32x4 feed_step(u32x4 sums, u32x4 words)
{
#pragma unroll
    for (int i = 0; i < 4; i++)
        sums.v[i] = advance_step(sums.v[i]) ^ words.v[i];
    return sums;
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
        crc = advance(shared().maps.by_byte, crc ^ shuffle(byte, (int)i));
    return crc;
}

/**
 * Feeds aligned chunks. Each word of a step has its own sum, as if the others were zero. Lanes are
 * dealt their chunks from the end, so that the last lane ends the run: leading zeros change
 * nothing.
 */
CUDA_INLINE u32 feed_chunks(u32 crc, u64 address, u32 nb_chunks)
{
    const u32 padding = -nb_chunks % CRC32_LANES;
    u32 chunk         = lane_index() - padding;
    u32 carried       = chunk ? 0 : crc;
    u32x4 sums        = {}; // each stands at the start of its last word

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
                sums = feed_step(sums, words[i]);
        chunk += STEPS_AT_ONCE * CRC32_LANES;
        address += (u64)STEPS_AT_ONCE * CRC32_STEP_BYTES;
    }

#pragma unroll
    for (int i = 1; i < 4; i++)
        sums.v[i] ^= advance(shared().maps.by_word, sums.v[i - 1]);
    return xor_lanes(advance_to_end(sums.v[3]));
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
    const u64 matrices = parameters.tables + sizeof(CRC32Tables) - sizeof(CRC32Tables::matrices);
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
