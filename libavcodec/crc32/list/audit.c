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

#include "libavutil/file_open.h"
#include "libavutil/log.h"
#include "libavutil/mem.h"
#include "libavutil/thread.h"

#include "audit.h"
#include "claim.h"
#include "format.h"
#include "reader.h"

struct CRC32Audit {
    CRC32Audit *next;
    const void *run, *media_file;
    char *path;
    FILE *file;
    CRC32Claim claim;
    CRC32Contents contents;

    int users, arrivals;
    int is_closed; ///< no more streams are taken
    int nb_streams, nb_of_type[sizeof(CRC32_TYPE_LETTERS)];
    int takers[CRC32_MAX_STREAMS];       ///< by section
    uint8_t is_asked[CRC32_MAX_STREAMS]; ///< some filter was meant for the section
    int wants_first, wants_all;          ///< of the sections, by filters that name none
    enum CRC32Outcome outcome;
};

static AVMutex mutex = AV_MUTEX_INITIALIZER;
static CRC32Audit *audits;

static void free_audit(CRC32Audit *a)
{
    CRC32Audit **link = &audits;

    while (*link != a)
        link = &(*link)->next;
    *link = a->next;
    ff_crc32_release(&a->claim);
    if (a->file)
        fclose(a->file);
    ff_crc32_contents_free(&a->contents);
    av_free(a->path);
    av_free(a);
}

static int read_file(CRC32Audit *a, const CRC32Algorithm *algorithm, void *log)
{
    int ret;

    if (!(a->file = avpriv_fopen_utf8(a->path, "rb"))) {
        ret = AVERROR(errno);
        av_log(log, AV_LOG_ERROR, "Cannot read the list '%s': %s\n", a->path, av_err2str(ret));
        return ret;
    }
    if ((ret = ff_crc32_claim(&a->claim, a->file, a->path, 0, log)) < 0)
        return ret;
    return ff_crc32_read_list(&a->contents, a->file, a->path, algorithm, log);
}

static int open_audit(CRC32Audit **audit, const char *path, const CRC32Algorithm *algorithm,
                      const CRC32Stream *stream)
{
    CRC32Audit *a = av_mallocz(sizeof(*a));
    int ret;

    if (!a)
        return AVERROR(ENOMEM);
    a->next       = audits;
    audits        = a;
    a->run        = stream->run;
    a->media_file = stream->file;
    a->path       = av_strdup(path);
    ret           = a->path ? read_file(a, algorithm, stream->log) : AVERROR(ENOMEM);
    if (a->contents.has_unreadable_sums)
        a->outcome = CRC32_OUTCOME_PARTIAL;
    if (ret < 0)
        free_audit(a);
    else
        *audit = a;
    return ret;
}

static int type_slot(enum AVMediaType type)
{
    return (unsigned)type <= AVMEDIA_TYPE_ATTACHMENT ? type + 1 : 0;
}

static CRC32Section *choose_section(const CRC32Audit *a, CRC32Stream *s, int number)
{
    if (!s->run) {
        s->index   = a->nb_streams;
        s->ordinal = a->nb_of_type[type_slot(s->type)];
    }
    if (number >= 0 && a->contents.kind != CRC32_KIND_ONE_STREAM)
        return ff_crc32_section_by_number(&a->contents, number);
    return ff_crc32_section_for(&a->contents, s->index, s->type, s->ordinal);
}

/**
 * Filters that have no run may belong to unrelated jobs. They share a list only while each finds
 * a section that is still free.
 */
static int find_or_open(CRC32Audit **audit, const char *path, const CRC32Algorithm *algorithm,
                        CRC32Stream *stream, int number)
{
    for (CRC32Audit *a = audits; a; a = a->next) {
        const CRC32Section *section;

        if (a->run != stream->run || a->media_file != stream->file || a->is_closed ||
            a->contents.powers.algorithm != algorithm || !ff_crc32_is_claim_of(&a->claim, path))
            continue;
        if (a->run || ((section = choose_section(a, stream, number)) &&
                       !a->takers[section - a->contents.sections])) {
            *audit = a;
            return 0;
        }
    }
    return open_audit(audit, path, algorithm, stream);
}

static void add_user(CRC32Audit *a, const CRC32Section *section, int number)
{
    a->users++;
    if (section)
        a->is_asked[section - a->contents.sections] = 1;
    if (number < 0) {
        a->wants_first = 1;
        a->wants_all |= !section || section->number || a->contents.kind != CRC32_KIND_FRAMEHASH;
    }
}

static void count_stream(CRC32Audit *a, const CRC32Stream *s, const CRC32Section *section,
                         int change)
{
    a->nb_streams += change;
    a->nb_of_type[type_slot(s->type)] += change;
    if (section)
        a->takers[section - a->contents.sections] += change;
}

static int add_stream(CRC32Audit *a, const CRC32Section **section, CRC32Stream *s, int number)
{
    const CRC32Section *chosen = *section = choose_section(a, s, number);

    if (!chosen && (number >= 0 || !s->run)) {
        av_log(s->log, AV_LOG_ERROR, "%s has no stream %d%s.\n", a->path,
               number < 0 ? s->index : number, number < 0 ? " of this type" : "");
        if (!a->users)
            free_audit(a);
        return AVERROR(EINVAL);
    }
    add_user(a, chosen, number);
    count_stream(a, s, chosen, 1);
    return 0;
}

int ff_crc32_audit_join(CRC32Audit **audit, const CRC32Section **section, const char *path,
                        const CRC32Algorithm *algorithm, CRC32Stream *stream, int number)
{
    CRC32Audit *a;
    int ret;

    ff_mutex_lock(&mutex);
    ret = find_or_open(&a, path, algorithm, stream, number);
    if (ret >= 0 && (ret = add_stream(a, section, stream, number)) >= 0)
        *audit = a;
    ff_mutex_unlock(&mutex);
    return ret;
}

int ff_crc32_audit_demand(CRC32Audit **audit, const char *path, const CRC32Algorithm *algorithm,
                          const CRC32Stream *nothing, int number)
{
    CRC32Stream stream = *nothing;
    int ret;

    ff_mutex_lock(&mutex);
    if ((ret = find_or_open(audit, path, algorithm, &stream, number)) >= 0)
        add_user(*audit, choose_section(*audit, &stream, FFMAX(number, 0)), number);
    ff_mutex_unlock(&mutex);
    return ret;
}

void ff_crc32_audit_withdraw(CRC32Audit *a, const CRC32Stream *stream, const CRC32Section *section)
{
    ff_mutex_lock(&mutex);
    count_stream(a, stream, section, -1);
    ff_mutex_unlock(&mutex);
}

const CRC32Contents *ff_crc32_audit_contents(const CRC32Audit *a)
{
    return &a->contents;
}

int ff_crc32_audit_excuses(const CRC32Audit *a, const CRC32Stream *s, const CRC32Section *section)
{
    int has_others;

    if (s->type != AVMEDIA_TYPE_DATA || (section && section->type == AVMEDIA_TYPE_DATA))
        return 0;
    // A list of one stream is every stream's section, so the type must tell which it is about.
    ff_mutex_lock(&mutex);
    has_others = a->nb_streams > a->nb_of_type[type_slot(AVMEDIA_TYPE_DATA)];
    ff_mutex_unlock(&mutex);
    return !section || (has_others && a->contents.nb_sections == 1);
}

static int was_available(const CRC32Section *s, const int *available)
{
    int total = 0;

    if (!available)
        return 1;
    if (s->type != AVMEDIA_TYPE_UNKNOWN)
        return s->ordinal < available[s->type];
    for (int type = 0; type < AVMEDIA_TYPE_NB; type++)
        total += available[type];
    return s->number < total;
}

/* One filter with a framehash list, on a file whose other streams were left out by choice, has
 * always meant its stream 0 alone. */
static int report_absent(CRC32Audit *a, const int *available, void *log)
{
    int ret = 0;

    for (int i = 0; i < a->contents.nb_sections; i++) {
        const CRC32Section *s = &a->contents.sections[i];
        const int is_due =
            a->wants_all || a->is_asked[i] || (a->wants_first && !was_available(s, available));
        char name[CRC32_NAME_SIZE];

        if (a->takers[i] || (!is_due && !a->wants_first))
            continue;
        ff_crc32_stream_name(name, s->number, s->type, s->ordinal);
        if (is_due) {
            av_log(log, AV_LOG_ERROR, "%s of %s is missing: it never arrived.\n", name, a->path);
            ret = AVERROR_INVALIDDATA;
        } else {
            av_log(log, AV_LOG_WARNING, "%s of %s was not checked.\n", name, a->path);
        }
        a->outcome = FFMAX(a->outcome, is_due ? CRC32_OUTCOME_FAILED : CRC32_OUTCOME_PARTIAL);
    }
    return ret;
}

int ff_crc32_audit_arrive(CRC32Audit *a, const int *available, void *log)
{
    int ret = 0;

    ff_mutex_lock(&mutex);
    if (++a->arrivals == a->users && !a->is_closed) {
        a->is_closed = 1;
        ret          = report_absent(a, available, log);
    }
    ff_mutex_unlock(&mutex);
    return ret;
}

void ff_crc32_audit_abandon(CRC32Audit *a)
{
    ff_mutex_lock(&mutex);
    a->arrivals++;
    a->is_closed = 1;
    ff_mutex_unlock(&mutex);
}

static void log_verdict(const CRC32Audit *a, void *log)
{
    if (a->outcome == CRC32_OUTCOME_FAILED)
        av_log(log, AV_LOG_ERROR, "Verification against %s FAILED.\n", a->path);
    else if (a->outcome == CRC32_OUTCOME_ABANDONED)
        av_log(log, AV_LOG_ERROR, "Verification against %s could not be done.\n", a->path);
    else if (a->outcome == CRC32_OUTCOME_PARTIAL)
        av_log(log, AV_LOG_WARNING,
               "Verification against %s is incomplete: only a part was checked, and it matches.\n",
               a->path);
    else if (a->contents.is_incomplete)
        av_log(log, AV_LOG_WARNING,
               "Verification against %s is incomplete: all matches, but the list may not cover "
               "the whole of its input.\n",
               a->path);
    else
        av_log(log, AV_LOG_INFO, "Verification against %s passed.\n", a->path);
}

void ff_crc32_audit_leave(CRC32Audit **audit, enum CRC32Outcome outcome, void *log)
{
    CRC32Audit *a = *audit;

    *audit = NULL;
    ff_mutex_lock(&mutex);
    a->outcome = FFMAX(a->outcome, outcome);
    a->arrivals--;
    if (!--a->users) {
        log_verdict(a, log);
        free_audit(a);
    }
    ff_mutex_unlock(&mutex);
}
