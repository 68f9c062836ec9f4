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

#include <errno.h>
#include <inttypes.h>

#include "libavutil/common.h"
#include "libavutil/file_open.h"
#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "verify.h"

/** How far to look for a packet's entry, so that one loss does not fault all that follows. */
#define SEARCH_DISTANCE 4096

int ff_crc32_verifier_open(CRC32Verifier *v, const CRC32Algorithm *algorithm, void *log)
{
    int ret;

    v->log = log;
    if (!v->path)
        return 0;
    v->file = avpriv_fopen_utf8(v->path, "rb");
    if (!v->file) {
        ret = AVERROR(errno);
        av_log(log, AV_LOG_ERROR, "Cannot read the list '%s': %s\n", v->path, av_err2str(ret));
        return ret;
    }
    if ((ret = ff_crc32_claim(&v->claim, fileno(v->file), v->path, 0, log)) < 0)
        return ret;
    return ff_crc32_read_list(&v->list, v->file, v->path, algorithm, v->stream, log);
}

static int matches(const CRC32Verifier *v, int64_t position, const CRC32Job *job)
{
    return position < v->list.nb_entries && v->list.entries[position].size == job->message.size &&
           v->list.entries[position].crc == job->crc;
}

static void name_packets(const CRC32Verifier *v, int64_t first, int64_t last, const char *fault)
{
    if (first == last)
        av_log(v->log, AV_LOG_ERROR, "Packet %" PRId64 " %s.\n", first, fault);
    else
        av_log(v->log, AV_LOG_ERROR, "Each packet from %" PRId64 " to %" PRId64 " %s.\n", first,
               last, fault);
}

static int count_fault(CRC32Verifier *v)
{
    v->faults++;
    return AVERROR_INVALIDDATA;
}

static int report_missing(CRC32Verifier *v, int64_t end)
{
    name_packets(v, v->next, end - 1, "of the list is missing");
    v->next = end;
    return count_fault(v);
}

static void name_difference(const CRC32Verifier *v, const CRC32Job *job)
{
    const CRC32Entry *entry = v->next < v->list.nb_entries ? &v->list.entries[v->next] : NULL;

    if (!entry)
        av_log(v->log, AV_LOG_ERROR,
               "Packet %" PRId64 " is extra: it has %" PRIu64 " bytes and crc %08" PRIx32
               ", the list has ended.\n",
               job->index, job->message.size, job->crc);
    else if (entry->size == CRC32_NO_SUM)
        name_packets(v, job->index, job->index, "cannot be checked: the list has no sum for it");
    else
        av_log(v->log, AV_LOG_ERROR,
               "Packet %" PRId64 " differs: it has %" PRIu64 " bytes and crc %08" PRIx32
               ", the list has %" PRIu64 " bytes and crc %08" PRIx32 ".\n",
               job->index, job->message.size, job->crc, entry->size, entry->crc);
}

/**
 * Moves to the packet's entry, if it is near. Returns whether it was.
 *
 * Damage can turn packets into twins of later ones: black frames, say. So a gap stays in doubt
 * until two different packets in a row match beyond it.
 */
static int find_entry(CRC32Verifier *v, const CRC32Job *job)
{
    if (matches(v, v->next, job)) {
        if (v->doubtful_gap && !v->unmatched && !matches(v, v->next - 1, job))
            v->doubtful_gap = 0;
        return 1;
    }
    if (v->doubtful_gap && matches(v, v->next - v->doubtful_gap, job)) {
        name_packets(v, v->first_doubted, job->index - 1,
                     "was changed, and none is missing after it");
        v->next -= v->doubtful_gap;
        v->doubtful_gap = 0;
        return 1;
    }
    // Packets that were taken for changed ones prove to be extra if their entries turn up.
    for (int back = 1; back <= v->unmatched; back++) {
        if (matches(v, v->next - back, job)) {
            name_packets(v, job->index - back, job->index - 1, "is extra");
            v->next -= back;
            return 1;
        }
    }
    for (int ahead = 1; ahead <= SEARCH_DISTANCE; ahead++) {
        if (matches(v, v->next + ahead, job)) {
            name_difference(v, job);
            report_missing(v, v->next + ahead);
            if (!v->doubtful_gap)
                v->first_doubted = job->index;
            v->doubtful_gap += ahead;
            return 1;
        }
    }
    return 0;
}

/** Not done at the restart itself, since ffmpeg flushes after the last pass too. */
static void rewind_if_restarted(CRC32Verifier *v)
{
    if (v->restarted)
        v->next = 0;
    v->restarted = 0;
}

int ff_crc32_verifier_check(CRC32Verifier *v, const CRC32Job *job)
{
    const int64_t faults = v->faults;

    if (!v->path)
        return 0;
    rewind_if_restarted(v);
    if (job->error || !find_entry(v, job)) {
        if (!job->error)
            name_difference(v, job);
        v->unmatched = FFMIN(v->unmatched + 1, SEARCH_DISTANCE);
        v->next++;
        return count_fault(v);
    }
    v->next++;
    v->matched++;
    v->unmatched = 0;
    return v->faults > faults ? AVERROR_INVALIDDATA : 0;
}

/** Whether the list has a further pass that begins here. */
static int between_passes(const CRC32Verifier *v)
{
    return v->next && v->next < v->list.nb_entries && v->list.entries[v->next].starts_pass;
}

int ff_crc32_verifier_end(CRC32Verifier *v)
{
    if (!v->path || v->ended)
        return 0;
    v->ended = 1;
    rewind_if_restarted(v);
    if (v->next < v->list.nb_entries && !between_passes(v))
        return report_missing(v, v->list.nb_entries);
    return 0;
}

void ff_crc32_verifier_restart(CRC32Verifier *v)
{
    v->ended = v->unmatched = 0;
    v->doubtful_gap         = 0;
    v->restarted            = !between_passes(v);
}

void ff_crc32_verifier_close(CRC32Verifier *v)
{
    if (v->faults)
        av_log(v->log, AV_LOG_ERROR, "The stream failed verification against %s.\n", v->path);
    else if (v->matched && v->next < v->list.nb_entries)
        av_log(v->log, AV_LOG_WARNING,
               "Only the first %" PRId64 " of the %d packets in %s were checked; they match.\n",
               v->next, v->list.nb_entries, v->path);
    else if (v->matched)
        av_log(v->log, AV_LOG_INFO, "All %" PRId64 " packets match %s.\n", v->matched, v->path);
    ff_crc32_release(&v->claim);
    if (v->file)
        fclose(v->file);
    av_freep(&v->list.entries);
}
