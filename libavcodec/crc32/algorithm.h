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
 * The algorithms, and all that derives from their parameters. Nothing here touches a GPU.
 */

#ifndef AVCODEC_CRC32_ALGORITHM_H
#define AVCODEC_CRC32_ALGORITHM_H

#include <stdint.h>

#include "cuda/crc32/interface.h"
#include "libavcodec/crc32_cuda.h"

#define CRC32_NB_ALGORITHMS (AV_CRC32_BZIP2 + 1)

typedef struct CRC32Algorithm {
    const char *name;
    uint32_t polynomial;         ///< bit n is the coefficient of x^n
    uint32_t initial, final_xor; ///< in the bit order of the CRC
    int reflected;
} CRC32Algorithm;

extern const CRC32Algorithm ff_crc32_algorithms[CRC32_NB_ALGORITHMS];

/** What stands for some bytes in a list. */
typedef struct CRC32Digest {
    uint64_t size;
    uint32_t crc;
} CRC32Digest;

static inline int ff_crc32_same(CRC32Digest a, CRC32Digest b)
{
    return a.size == b.size && a.crc == b.crc;
}

/** The polynomial in the bit order of the CRC. */
uint32_t ff_crc32_ordered_polynomial(const CRC32Algorithm *algorithm);

typedef struct CRC32Powers {
    const CRC32Algorithm *algorithm;
    uint32_t x[CRC32_DIGITS][256]; ///< [d][v] is x^(8 * v * 256^d) modulo the polynomial
} CRC32Powers;

void ff_crc32_init_powers(CRC32Powers *powers, const CRC32Algorithm *algorithm);

/** The CRC of no bytes. */
static inline uint32_t ff_crc32_empty(const CRC32Algorithm *algorithm)
{
    return algorithm->initial ^ algorithm->final_xor;
}

/** The CRC of two messages joined, from the CRC of each. */
uint32_t ff_crc32_join(const CRC32Powers *powers, uint32_t first, uint32_t second,
                       uint64_t second_size);

/** Makes a digest that of its bytes and those of another. */
static inline void ff_crc32_append(const CRC32Powers *powers, CRC32Digest *first,
                                   CRC32Digest second)
{
    first->crc = ff_crc32_join(powers, first->crc, second.crc, second.size);
    first->size += second.size;
}

/** Fills in what the kernels need, but for the address of the tables. */
void ff_crc32_init_tables(CRC32Tables *tables, CRC32Parameters *parameters,
                          const CRC32Algorithm *algorithm);

#endif /* AVCODEC_CRC32_ALGORITHM_H */
