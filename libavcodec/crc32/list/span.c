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

#include "libavutil/mem.h"

#include "span.h"

#define MAX_KEPT_PACKETS 4096
/** Fewer bytes than this may be in the list by chance. */
#define TELLING_BYTES 64

/** A damaged list may have a size that cannot be joined. */
static int has_sum(const CRC32Matcher *m, int64_t position)
{
    return position < m->nb_entries && m->entries[position].size <= CRC32_MAX_SIZE;
}

static int opens_span(const CRC32Span *s, const CRC32Matcher *m, const CRC32Record *p)
{
    const int is_lost = m->unmatched || m->doubtful_gap;

    return p->has_sum && has_sum(m, m->next) && m->entries[m->next].size != p->digest.size &&
           (s->is_recut || !is_lost);
}

static void close_span(CRC32Span *s, CRC32Matcher *m)
{
    m->next         = s->end;
    m->unmatched    = 0;
    m->doubtful_gap = 0;
    s->nb_packets   = 0;
}

/** Whether the span looks like whole packets that were changed, lost or added. */
static int suits_matcher(const CRC32Span *s, const CRC32Matcher *m)
{
    if (s->is_recut || !s->packets || s->nb_packets > MAX_KEPT_PACKETS)
        return 0;
    return s->had_twins || s->nb_packets == 1 ||
           (!m->stream->is_pcm && s->actual.size != s->listed.size);
}

void ff_crc32_span_fail(CRC32Span *s, CRC32Matcher *m)
{
    if (!s->nb_packets)
        return;
    if (suits_matcher(s, m)) {
        for (int i = 0; i < s->nb_packets; i++)
            ff_crc32_match(m, &s->packets[i]);
        s->nb_packets = 0;
        return;
    }
    ff_crc32_log_fault(m->stream, &s->first,
                       "Packets %" PRId64 " to %" PRId64 " are cut differently from the list, and "
                       "their join differs: it has %" PRIu64 " bytes and crc %08" PRIx32
                       ", the list has %" PRIu64 " bytes and crc %08" PRIx32,
                       s->first.index, s->last.index, s->actual.size, s->actual.crc, s->listed.size,
                       s->listed.crc);
    m->faults++;
    close_span(s, m);
}

static void open_span(CRC32Span *s, const CRC32Matcher *m, const CRC32Record *p)
{
    // Without them the message is less exact, but the verdict is the same.
    if (!s->packets)
        s->packets = av_malloc_array(MAX_KEPT_PACKETS, sizeof(*s->packets));
    s->first  = *p;
    s->actual = s->listed = (CRC32Digest){ 0, ff_crc32_empty(s->powers->algorithm) };
    s->end                = m->next;
    s->twins = s->had_twins = 0;
}

static void extend_span(CRC32Span *s, const CRC32Matcher *m, const CRC32Record *p)
{
    if (s->packets && s->nb_packets < MAX_KEPT_PACKETS)
        s->packets[s->nb_packets] = *p;
    s->nb_packets++;
    s->last = *p;
    ff_crc32_append(s->powers, &s->actual, p->digest);
    for (; s->listed.size < s->actual.size && has_sum(m, s->end); s->end++)
        ff_crc32_append(s->powers, &s->listed,
                        (CRC32Digest){ m->entries[s->end].size, m->entries[s->end].crc });
    s->twins      = !s->is_recut && s->nb_packets <= MAX_KEPT_PACKETS && ff_crc32_is_ahead(m, p)
                        ? s->twins + 1
                        : 0;
    s->twin_bytes = (s->twins > 1 ? s->twin_bytes : 0) + p->digest.size;
    s->had_twins |= s->twins > 0;
}

void ff_crc32_span_add(CRC32Span *s, CRC32Matcher *m, const CRC32Record *p)
{
    if (!p->has_sum)
        ff_crc32_span_fail(s, m);
    if (!s->nb_packets) {
        if (!opens_span(s, m, p)) {
            ff_crc32_match(m, p);
            return;
        }
        open_span(s, m, p);
    }
    extend_span(s, m, p);
    if (ff_crc32_same(s->actual, s->listed)) {
        m->matched += s->nb_packets;
        s->is_recut = 1;
        close_span(s, m);
        return;
    }
    // After a lost packet, the two sides may never again end at the same byte. Whole packets that
    // are in the list show that sooner, but not in PCM, where silence and tones repeat.
    if (s->listed.size <= s->actual.size ||
        (s->twins >= 2 && s->twin_bytes >= TELLING_BYTES && !m->stream->is_pcm))
        ff_crc32_span_fail(s, m);
}
