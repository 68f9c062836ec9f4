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

#include <inttypes.h>

#include "libavutil/common.h"

#include "match.h"

/** How far to look for a packet's entry, so that one loss does not fault all that follows. */
#define SEARCH_DISTANCE 4096

static int matches(const CRC32Matcher *m, int64_t position, const CRC32Record *p)
{
    return position < m->nb_entries && m->entries[position].size == p->digest.size &&
           m->entries[position].crc == p->digest.crc;
}

static void name_packets(const CRC32Matcher *m, const CRC32Record *at, int64_t first, int64_t last,
                         const char *fault)
{
    if (first == last)
        ff_crc32_log_fault(m->stream, at, "Packet %" PRId64 " %s", first, fault);
    else
        ff_crc32_log_fault(m->stream, at, "Each packet from %" PRId64 " to %" PRId64 " %s", first,
                           last, fault);
}

void ff_crc32_report_missing(CRC32Matcher *m, int64_t end, const CRC32Record *at)
{
    name_packets(m, at, m->entries[m->next].number, m->entries[end - 1].number,
                 "of the list is missing");
    m->next = end;
    m->faults++;
}

static void name_difference(const CRC32Matcher *m, const CRC32Record *p)
{
    const CRC32Entry *entry = m->next < m->nb_entries ? &m->entries[m->next] : NULL;

    if (!entry)
        ff_crc32_log_fault(m->stream, p,
                           "Packet %" PRId64 " is extra: it has %" PRIu64
                           " bytes and crc %08" PRIx32 ", the list has ended",
                           p->index, p->digest.size, p->digest.crc);
    else if (entry->size == CRC32_NO_SUM)
        name_packets(m, p, p->index, p->index, "cannot be checked: the list has no sum for it");
    else
        ff_crc32_log_fault(m->stream, p,
                           "Packet %" PRId64 " differs: it has %" PRIu64 " bytes and crc %08" PRIx32
                           ", the list has %" PRIu64 " bytes and crc %08" PRIx32,
                           p->index, p->digest.size, p->digest.crc, entry->size, entry->crc);
}

/** How many entries after the next the packet's is, or -1. */
static int distance_to(const CRC32Matcher *m, const CRC32Record *p)
{
    for (int ahead = 0; ahead <= SEARCH_DISTANCE && m->next + ahead < m->nb_entries; ahead++)
        if (matches(m, m->next + ahead, p))
            return ahead;
    return -1;
}

int ff_crc32_is_ahead(const CRC32Matcher *m, const CRC32Record *p)
{
    return distance_to(m, p) >= 0;
}

/**
 * Moves to the packet's entry, if it is near. Returns whether it was.
 *
 * Damage can turn packets into twins of later ones: black frames, say. So a gap stays in doubt
 * until two different packets in a row match beyond it.
 */
static int find_entry(CRC32Matcher *m, const CRC32Record *p)
{
    int ahead;

    if (matches(m, m->next, p)) {
        if (m->doubtful_gap && !m->unmatched && !matches(m, m->next - 1, p))
            m->doubtful_gap = 0;
        return 1;
    }
    if (m->doubtful_gap && matches(m, m->next - m->doubtful_gap, p)) {
        name_packets(m, p, m->first_doubted, p->index - 1,
                     "was changed, and none is missing after it");
        m->next -= m->doubtful_gap;
        m->doubtful_gap = 0;
        return 1;
    }
    // Packets that were taken for changed ones prove to be extra if their entries turn up.
    for (int back = 1; back <= m->unmatched; back++) {
        if (matches(m, m->next - back, p)) {
            name_packets(m, p, p->index - back, p->index - 1, "is extra");
            m->next -= back;
            return 1;
        }
    }
    if ((ahead = distance_to(m, p)) < 0)
        return 0;
    name_difference(m, p);
    ff_crc32_report_missing(m, m->next + ahead, p);
    if (!m->doubtful_gap)
        m->first_doubted = p->index;
    m->doubtful_gap += ahead;
    return 1;
}

void ff_crc32_match(CRC32Matcher *m, const CRC32Record *p)
{
    if (p->has_sum && find_entry(m, p)) {
        m->matched++;
        m->unmatched = 0;
    } else {
        if (p->has_sum)
            name_difference(m, p);
        m->unmatched = FFMIN(m->unmatched + 1, SEARCH_DISTANCE);
        m->faults++;
    }
    m->next++;
}
