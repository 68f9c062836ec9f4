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

#include "reference.h"

const Reference references[NB_REFERENCES] = {
    { "crc32", 0x04C11DB7, 0xFFFFFFFF, 1, 0xCBF43926 },
    { "crc32c", 0x1EDC6F41, 0xFFFFFFFF, 1, 0xE3069283 },
    { "mpeg2", 0x04C11DB7, 0x00000000, 0, 0x0376E6E7 },
    { "bzip2", 0x04C11DB7, 0xFFFFFFFF, 0, 0xFC891918 },
};

uint32_t reference_crc(int algorithm, const uint8_t *data, size_t size)
{
    const Reference *r = &references[algorithm];
    uint32_t state = 0xFFFFFFFF, crc = 0;

    for (size_t i = 0; i < size; i++) {
        for (int n = 0; n < 8; n++) {
            const uint32_t bit = data[i] >> (r->reflected ? n : 7 - n) & 1;

            state = state << 1 ^ (state >> 31 ^ bit) * r->polynomial;
        }
    }
    for (int n = 0; n < 32; n++)
        crc |= (state >> n & 1) << (r->reflected ? 31 - n : n);
    return crc ^ r->final_xor;
}
