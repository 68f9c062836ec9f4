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
 * Comparing a stream whose packets may be cut at other places than the list's.
 *
 * A packet of an unexpected size opens a span. That lasts until a packet ends at the same byte as
 * an entry, and then the sums of both sides, joined, must be the same. If they are not, its packets
 * go to the matcher after all, which may be able to say more.
 */

#ifndef AVCODEC_CRC32_LIST_SPAN_H
#define AVCODEC_CRC32_LIST_SPAN_H

#include "match.h"

typedef struct CRC32Span {
    const CRC32Powers *powers;
    int is_recut; ///< some span has matched

    int64_t nb_packets; ///< 0 while no span is open
    CRC32Record first, last;
    CRC32Record *packets; ///< all of them, unless there are too many
    CRC32Digest actual, listed;
    int64_t end;         ///< the entry after those that `listed` is of
    int twins;           ///< how many of the latest packets are, each alone, found in the list
    uint64_t twin_bytes; ///< their size
    int had_twins;       ///< that any was
} CRC32Span;

/** Takes the place of ff_crc32_match(), whose verdict may now come with a later packet. */
void ff_crc32_span_add(CRC32Span *span, CRC32Matcher *m, const CRC32Record *packet);

/** Reports the packets of an open span as differing, since no more will come. */
void ff_crc32_span_fail(CRC32Span *span, CRC32Matcher *m);

#endif /* AVCODEC_CRC32_LIST_SPAN_H */
