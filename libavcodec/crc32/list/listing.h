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
 * The lines of one stream in a list, which are the same in both versions of the format.
 */

#ifndef AVCODEC_CRC32_LIST_LISTING_H
#define AVCODEC_CRC32_LIST_LISTING_H

#include "file.h"
#include "stream.h"

typedef struct CRC32Listing {
    CRC32Stream stream;
    const CRC32Powers *powers;

    CRC32Digest extradata; ///< the latest
    CRC32Digest total;
    uint64_t packets, unsummed;
    int owes_total;
} CRC32Listing;

void ff_crc32_listing_init(CRC32Listing *l, const CRC32Stream *stream, const CRC32Powers *powers);

/** The lines that come before those of the packets. */
int ff_crc32_list_head(const CRC32Listing *l, CRC32File *file);

int ff_crc32_list_packet(CRC32Listing *l, CRC32File *file, const CRC32Record *packet);

/** The total so far, unless it has just been written. */
int ff_crc32_list_total(CRC32Listing *l, CRC32File *file);

#endif /* AVCODEC_CRC32_LIST_LISTING_H */
