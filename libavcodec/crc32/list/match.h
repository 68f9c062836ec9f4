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
 * Comparing packets with entries one for one, and naming each that is changed, missing or extra.
 * Empty packets never come here.
 */

#ifndef AVCODEC_CRC32_LIST_MATCH_H
#define AVCODEC_CRC32_LIST_MATCH_H

#include "contents.h"
#include "stream.h"

typedef struct CRC32Matcher {
    const CRC32Stream *stream;
    const CRC32Entry *entries;
    int nb_entries;

    int64_t next;          ///< the entry that the next packet should match; may pass the end
    int unmatched;         ///< how many packets just before it matched no entry
    int64_t doubtful_gap;  ///< entries that were taken for missing, and may not be
    int64_t first_doubted; ///< the packet at which they were passed over
    int64_t matched, faults;
} CRC32Matcher;

void ff_crc32_match(CRC32Matcher *m, const CRC32Record *packet);

/** Whether ff_crc32_match() would find the packet among the entries to come. */
int ff_crc32_is_ahead(const CRC32Matcher *m, const CRC32Record *packet);

/** Names the entries from the next to before `end`. `at` is the packet that showed it, or NULL. */
void ff_crc32_report_missing(CRC32Matcher *m, int64_t end, const CRC32Record *at);

#endif /* AVCODEC_CRC32_LIST_MATCH_H */
