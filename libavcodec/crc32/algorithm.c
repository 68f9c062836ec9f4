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

#include "libavutil/bswap.h"
#include "libavutil/intmath.h"

#include "algorithm.h"

const CRC32Algorithm ff_crc32_algorithms[CRC32_NB_ALGORITHMS] = {
    [AV_CRC32_ZLIB]       = { "crc32", 0x04C11DB7, UINT32_MAX, UINT32_MAX, 1 },
    [AV_CRC32_CASTAGNOLI] = { "crc32c", 0x1EDC6F41, UINT32_MAX, UINT32_MAX, 1 },
    [AV_CRC32_MPEG2]      = { "mpeg2", 0x04C11DB7, UINT32_MAX, 0, 0 },
    [AV_CRC32_BZIP2]      = { "bzip2", 0x04C11DB7, UINT32_MAX, UINT32_MAX, 0 },
};

static uint32_t reverse_bits(uint32_t value)
{
    value = (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
    value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
    value = (value & 0x0F0F0F0F) << 4 | (value >> 4 & 0x0F0F0F0F);
    return av_bswap32(value);
}

/* Arithmetic is on polynomials. Each of these two converts in both directions. */

static uint32_t swap_crc_order(const CRC32Algorithm *a, uint32_t value)
{
    return a->reflected ? reverse_bits(value) : value;
}

static uint32_t swap_memory_order(const CRC32Algorithm *a, uint32_t value)
{
    return a->reflected ? reverse_bits(value) : av_bswap32(value);
}

uint32_t ff_crc32_ordered_polynomial(const CRC32Algorithm *a)
{
    return swap_crc_order(a, a->polynomial);
}

static uint32_t times_x(const CRC32Algorithm *a, uint32_t value)
{
    return value << 1 ^ (-(value >> 31) & a->polynomial);
}

static uint32_t multiply(const CRC32Algorithm *a, uint32_t left, uint32_t right)
{
    uint32_t product = 0;

    for (int degree = 31; degree >= 0; degree--)
        product = times_x(a, product) ^ (-(right >> degree & 1) & left);
    return product;
}

static uint32_t advance(const CRC32Powers *powers, uint32_t value, uint64_t bytes)
{
    for (int d = 0; bytes; d++, bytes >>= 8)
        if (bytes & 0xFF)
            value = multiply(powers->algorithm, value, powers->x[d][bytes & 0xFF]);
    return value;
}

void ff_crc32_init_powers(CRC32Powers *powers, const CRC32Algorithm *algorithm)
{
    uint32_t unit = 1 << 8;

    powers->algorithm = algorithm;
    for (int d = 0; d < CRC32_DIGITS; d++) {
        uint32_t power = 1;

        for (int v = 0; v < 256; v++) {
            powers->x[d][v] = power;
            power           = multiply(algorithm, power, unit);
        }
        unit = power;
    }
}

uint32_t ff_crc32_join(const CRC32Powers *powers, uint32_t first, uint32_t second,
                       uint64_t second_size)
{
    const CRC32Algorithm *a = powers->algorithm;
    // The second began from the initial value, where joined it begins from the first's register.
    const uint32_t difference = swap_crc_order(a, first ^ ff_crc32_empty(a));

    return second ^ swap_crc_order(a, advance(powers, difference, second_size));
}

static void init_matrix(unsigned columns[32], const CRC32Algorithm *a, uint32_t factor)
{
    for (int degree = 0; degree < 32; degree++, factor = times_x(a, factor))
        columns[ff_ctz(swap_memory_order(a, 1U << degree))] = swap_memory_order(a, factor);
}

static uint32_t advance_register(const CRC32Powers *powers, uint32_t value, int bytes)
{
    const CRC32Algorithm *a = powers->algorithm;

    return swap_memory_order(a, advance(powers, swap_memory_order(a, value), bytes));
}

static void init_maps(CRC32Maps *maps, const CRC32Powers *powers)
{
    for (int f = 0; f < CRC32_FIELDS; f++) {
        for (uint32_t v = 0; v < 1 << CRC32_FIELD_BITS; v++) {
            maps->by_byte[f][v] = advance_register(powers, v << f * CRC32_FIELD_BITS, 1);
            maps->by_word[f][v] = advance_register(powers, v << f * CRC32_FIELD_BITS, 4);
        }
    }
    for (int lane = 0; lane < CRC32_LANES; lane++) {
        const int bytes = (CRC32_LANES - 1 - lane) * CRC32_CHUNK_BYTES + 4;

        for (int f = 0; f < CRC32_LANE_FIELDS; f++)
            for (uint32_t v = 0; v < 1 << CRC32_LANE_FIELD_BITS; v++)
                maps->to_end[f][v][lane] =
                    advance_register(powers, v << f * CRC32_LANE_FIELD_BITS, bytes);
    }
}

void ff_crc32_init_tables(CRC32Tables *tables, CRC32Parameters *parameters, const CRC32Algorithm *a)
{
    CRC32Powers powers;

    ff_crc32_init_powers(&powers, a);
    init_maps(&tables->maps, &powers);
    for (uint32_t v = 0; v < 256; v++)
        for (int b = 0; b < 4; b++)
            tables->by_step[v][b] = advance_register(&powers, v << 8 * b, CRC32_STEP_BYTES);
    for (int d = 0; d < CRC32_DIGITS; d++)
        for (int v = 0; v < 256; v++)
            init_matrix(tables->matrices[d][v], a, powers.x[d][v]);

    parameters->initial    = swap_memory_order(a, swap_crc_order(a, a->initial));
    parameters->final_xor  = swap_memory_order(a, swap_crc_order(a, a->final_xor));
    parameters->byte_order = a->reflected ? 0x3210 : 0x0123;
}
