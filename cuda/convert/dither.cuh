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
 * The thresholds of dither. Each is the middle of one of 2^dither_bits equal parts of 0..1.
 */

#ifndef CUDA_CONVERT_DITHER_CUH
#define CUDA_CONVERT_DITHER_CUH

#include "common.cuh"

/* An entry of the 8x8 Bayer matrix is the XOR of one from its first row and one from its first
 * column. These list those, doubled, a byte each. */
#define BAYER_ROW    0x5414440450104000ULL
#define BAYER_COLUMN 0x7E1E660678186000ULL

/** Entry (x, y), in the top six bits of a float's mantissa. The other bits are junk. */
CUDA_INLINE u32 bayer(int x, int y)
{
    return permute_bytes((u32)BAYER_ROW, BAYER_ROW >> 32, (x & 7) << 8) ^
           permute_bytes((u32)BAYER_COLUMN, BAYER_COLUMN >> 32, (y & 7) << 8);
}

/** The same for constants, which no compiler folds through a permutation. */
CUDA_INLINE u32 constant_bayer(int x, int y)
{
    return (u32)(BAYER_ROW >> 8 * x ^ BAYER_COLUMN >> 8 * y) << 16;
}

/**
 * The threshold, between 0 and 1, at (i, j) of a brick, given bayer() of its corner.
 * @param square  1, 2 or 4, of which both the corner's coordinates are multiples. Within such a
 *                square the matrix only adds to its first entry, which saves an instruction.
 */
CUDA_INLINE float ordered_threshold(const ConvertSpec &spec, u32 corner, int square, int i, int j)
{
    const u32 half_step = 1 << (22 - spec.dither_bits);
    const u32 kept = 0x800000 - 2 * half_step, one = power_of_two_bits(0);
    const u32 first =
        ((corner & kept) | one | half_step) ^ (constant_bayer(i & -square, j & -square) & kept);
    const u32 further = one | (constant_bayer(i & (square - 1), j & (square - 1)) & kept);

    return add(float_from_bits(first), subtract(float_from_bits(further), 2));
}

/**
 * Blue noise from (x, y) to the end of its group. Each byte is the third of a float that is 1 more
 * than the threshold.
 */
CUDA_INLINE u32 load_blue_noise(const ConvertSpec &spec, u64 tile, int x, int y)
{
    const u32 each_byte = 0x01010101, half_step = 0x40 >> spec.dither_bits;
    const u32 row = y & (CONVERT_NOISE_SIDE - 1), group = x & (CONVERT_NOISE_SIDE - CONVERT_GROUP);
    const u32 noise = load_global<u32>(tile + (row * CONVERT_NOISE_SIDE + group));

    return (noise >> (8 * (x & (CONVERT_GROUP - 1)) + 1) & (0x80 - 2 * half_step) * each_byte) |
           (0x80 | half_step) * each_byte;
}

CUDA_INLINE float blue_threshold(u32 noise, int i)
{
    return subtract(float_from_bits(permute_bytes(noise, power_of_two_bits(0), 0x7044 | i << 8)),
                    1);
}

#endif /* CUDA_CONVERT_DITHER_CUH */
