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
 * CRCs a bit at a time, from the published parameters. Shares nothing with the product.
 */

#ifndef TESTS_CRC32_REFERENCE_H
#define TESTS_CRC32_REFERENCE_H

#include <stddef.h>
#include <stdint.h>

#define NB_REFERENCES 4

typedef struct Reference {
    const char *name;
    uint32_t polynomial, final_xor;
    int reflected;
    uint32_t check; ///< the published CRC of "123456789"
} Reference;

/** In the order of enum AVCRC32Algorithm. */
extern const Reference references[NB_REFERENCES];

uint32_t reference_crc(int algorithm, const uint8_t *data, size_t size);

#endif /* TESTS_CRC32_REFERENCE_H */
