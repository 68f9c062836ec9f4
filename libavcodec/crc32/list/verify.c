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

#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "libavcodec/crc32/errors.h"

#include "verify.h"

int ff_crc32_verifier_open(CRC32Verifier *v, const CRC32Stream *stream,
                           const CRC32Algorithm *algorithm)
{
    int ret;

    if (!v->path)
        return 0;
    v->stream    = *stream;
    v->extradata = stream->extradata;
    ret = ff_crc32_audit_join(&v->audit, &v->section, v->path, algorithm, &v->stream, v->number);
    if (ret < 0)
        return ret;
    v->span.powers    = &ff_crc32_audit_contents(v->audit)->powers;
    v->matcher.stream = &v->stream;
    if (v->section) {
        v->matcher.entries    = v->section->entries;
        v->matcher.nb_entries = v->section->nb_entries;
    }
    return 0;
}

void ff_crc32_verifier_abandon(CRC32Verifier *v)
{
    if (!v->audit)
        return;
    ff_crc32_audit_abandon(v->audit);
    ff_crc32_audit_leave(&v->audit, CRC32_OUTCOME_ABANDONED, v->stream.log);
}

void ff_crc32_verifier_withdraw(CRC32Verifier *v)
{
    if (v->audit)
        ff_crc32_audit_withdraw(v->audit, &v->stream, v->section);
    v->is_withdrawn = 1;
}

int ff_crc32_verifier_has_company(const CRC32Verifier *v)
{
    return v->audit && v->number < 0 && ff_crc32_audit_contents(v->audit)->nb_sections > 1;
}

/** By now the stream's fellows have opened too. Returns whether there is anything to compare. */
static int begin(CRC32Verifier *v)
{
    if (!v->has_begun) {
        v->has_begun  = 1;
        v->is_excused = v->number < 0 && ff_crc32_audit_excuses(v->audit, &v->stream, v->section);
        if (!v->section && !v->is_excused) {
            ff_crc32_log_fault(&v->stream, NULL, "The stream is extra: %s has no such stream",
                               v->path);
            v->matcher.faults++;
        }
    }
    // Not done at the restart itself, since ffmpeg flushes after the last pass too.
    if (v->is_restarted)
        v->matcher.next = v->next_extradata = 0;
    v->is_restarted = 0;
    return v->section && !v->is_excused;
}

static void report_extradata(CRC32Verifier *v, const CRC32Record *at, CRC32Digest listed)
{
    const int is_attachment = v->stream.type == AVMEDIA_TYPE_ATTACHMENT;

    ff_crc32_log_fault(&v->stream, at,
                       "The %s differs: it has %" PRIu64 " bytes and crc %08" PRIx32
                       ", the list has %" PRIu64 " bytes and crc %08" PRIx32
                       ". Damage or remuxing can cause that; extradata=0 skips this check",
                       is_attachment ? "attachment, which is extradata," : "extradata",
                       v->extradata.size, v->extradata.crc, listed.size, listed.crc);
    v->extradata_is_judged = 1;
    v->matcher.faults++;
}

/** Any of the section's will do, since a muxer may put a later one into the file's header. */
static void judge_extradata(CRC32Verifier *v, const CRC32Record *at)
{
    const CRC32Section *s = v->section;

    if (v->extradata_is_judged || !v->checks_extradata || !s->nb_extradata)
        return;
    v->extradata_is_judged = 1;
    for (int i = 0; i < s->nb_extradata; i++) {
        if (ff_crc32_same(v->extradata, s->extradata[v->last_extradata].digest))
            return;
        v->last_extradata = (v->last_extradata + 1) % s->nb_extradata;
    }
    report_extradata(v, at, s->extradata[v->last_extradata].digest);
}

/** Where either side changes its extradata in mid-stream, the two must agree. */
static void judge_change(CRC32Verifier *v, const CRC32Record *p)
{
    const CRC32Section *s = v->section;
    int has_changed       = p->new_extradata.size > 0;

    if (!v->checks_extradata || v->span.nb_packets ||
        ff_crc32_audit_contents(v->audit)->kind == CRC32_KIND_FRAMEHASH)
        return;
    while (v->next_extradata < s->nb_extradata &&
           s->extradata[v->next_extradata].entry < v->matcher.next)
        has_changed |= s->extradata[v->next_extradata++].is_change;
    if (has_changed && v->next_extradata &&
        !ff_crc32_same(v->extradata, s->extradata[v->next_extradata - 1].digest))
        report_extradata(v, p, s->extradata[v->next_extradata - 1].digest);
}

/**
 * Extradata is judged when it goes out of use. An empty packet, such as a FLAC encoder's last,
 * does not bring a second one: it corrects the first, which no file will hold.
 */
static void replace_extradata(CRC32Verifier *v, const CRC32Record *p)
{
    if (p->digest.size && v->extradata.size)
        judge_extradata(v, p);
    v->extradata           = p->new_extradata;
    v->extradata_is_judged = 0;
}

static int verdict_since(const CRC32Verifier *v, int64_t faults)
{
    return v->matcher.faults > faults ? AVERROR_INVALIDDATA : 0;
}

int ff_crc32_verifier_check(CRC32Verifier *v, const CRC32Record *p)
{
    const int64_t faults = v->matcher.faults;

    if (!v->audit)
        return 0;
    v->has_ended   = 0;
    v->has_packets = 1;
    v->last        = *p;
    if (begin(v)) {
        if (p->new_extradata.size)
            replace_extradata(v, p);
        if (p->digest.size || !p->has_sum) {
            ff_crc32_span_add(&v->span, &v->matcher, p);
            judge_change(v, p);
        }
    }
    return verdict_since(v, faults);
}

/** Whether the list has a further pass that begins here. */
static int is_between_passes(const CRC32Matcher *m)
{
    return m->next && m->next < m->nb_entries && m->entries[m->next].starts_pass;
}

static int arrive(CRC32Verifier *v, const int *available)
{
    if (v->has_arrived)
        return 0;
    v->has_arrived = 1;
    return ff_crc32_audit_arrive(v->audit, available, v->stream.log);
}

int ff_crc32_verifier_end(CRC32Verifier *v)
{
    CRC32Matcher *m      = &v->matcher;
    const int64_t faults = m->faults;

    if (!v->audit || v->has_ended)
        return 0;
    v->has_ended = 1;
    if (begin(v)) {
        ff_crc32_span_fail(&v->span, m);
        v->has_ended_early = m->next < m->nb_entries && !is_between_passes(m);
        if (v->has_ended_early)
            ff_crc32_report_missing(m, m->nb_entries, v->has_packets ? &v->last : NULL);
        judge_extradata(v, NULL);
    }
    // A stream of a run may yet be joined by others, so it waits for the run to finish.
    return ff_crc32_first_error(verdict_since(v, faults), v->stream.run ? 0 : arrive(v, NULL));
}

/** For a stream that stops before its end. PCM may then be in the middle of a good span. */
static void break_off(CRC32Verifier *v)
{
    if (!v->stream.is_pcm && !v->span.is_recut)
        ff_crc32_span_fail(&v->span, &v->matcher);
    v->span.nb_packets = 0;
}

void ff_crc32_verifier_restart(CRC32Verifier *v)
{
    if (!v->audit)
        return;
    break_off(v);
    v->has_ended = v->matcher.unmatched = 0;
    v->matcher.doubtful_gap             = 0;
    v->is_restarted                     = !is_between_passes(&v->matcher);
}

static enum CRC32Outcome log_result(const CRC32Verifier *v)
{
    const CRC32Matcher *m = &v->matcher;
    const CRC32Stream *s  = &v->stream;
    char name[CRC32_NAME_SIZE];

    ff_crc32_stream_name(name, s->index, s->type, s->ordinal);
    if (m->faults) {
        av_log(s->log, AV_LOG_ERROR,
               "%s: The stream failed verification against %s, with %" PRId64 " fault%s.\n", name,
               v->path, m->faults, m->faults > 1 ? "s" : "");
        return CRC32_OUTCOME_FAILED;
    }
    if (v->is_excused || !v->section) {
        av_log(s->log, AV_LOG_WARNING,
               "%s: This data stream is not in %s. A muxer may have added it, as for a timecode.\n",
               name, v->path);
        return CRC32_OUTCOME_PASSED;
    }
    if (m->next < m->nb_entries) {
        av_log(s->log, AV_LOG_WARNING,
               "%s: Only the first %" PRId64 " of the %d packets in %s were checked; they match.\n",
               name, m->next, m->nb_entries, v->path);
        return CRC32_OUTCOME_PARTIAL;
    }
    if (s->type == AVMEDIA_TYPE_ATTACHMENT)
        av_log(s->log, AV_LOG_INFO, "%s: The attachment %s %s.\n", name,
               v->extradata_is_judged ? "matches" : "was not checked against", v->path);
    else
        av_log(s->log, AV_LOG_INFO, "%s: All %" PRId64 " packets match %s.%s\n", name, m->matched,
               v->path,
               v->span.is_recut ? " They are cut differently, but join to the same bytes." : "");
    return CRC32_OUTCOME_PASSED;
}

int ff_crc32_verifier_close(CRC32Verifier *v, const int *available)
{
    const int64_t faults = v->matcher.faults;
    enum CRC32Outcome outcome;
    int ret;

    if (!v->audit)
        return 0;
    v->is_restarted = 0;
    if (!v->is_withdrawn && begin(v)) {
        break_off(v);
        judge_extradata(v, NULL);
    }
    outcome = v->is_withdrawn ? CRC32_OUTCOME_PASSED : log_result(v);
    ret     = ff_crc32_first_error(verdict_since(v, faults), arrive(v, available));
    ff_crc32_audit_leave(&v->audit, outcome, v->stream.log);
    av_freep(&v->span.packets);
    return ret;
}
