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

#include "config_components.h"

#include <string.h>

#include "libavutil/mem.h"
#include "libavutil/opt.h"

#include "crc32_run.h"

#if CONFIG_CRC32_BSF

#include "crc32/errors.h"
#include "crc32/filter.h"
#include "crc32/list/system.h"

struct AVCRC32Run {
    const AVClass *class;
    CRC32Context *filters;
    CRC32Audit **demands; ///< of chains that have no stream
    int nb_demands;
};

static const AVClass run_class = {
    .class_name = "crc32",
    .item_name  = av_default_item_name,
    .version    = LIBAVUTIL_VERSION_INT,
    .category   = AV_CLASS_CATEGORY_BITSTREAM_FILTER,
};

static void add_filter(AVCRC32Run *run, CRC32Context *s, const CRC32Stream *stream)
{
    s->stream              = *stream;
    s->stream.run          = run;
    s->writer.run_complete = 0;
    for (s->link = &run->filters; *s->link; s->link = &(*s->link)->next) {
        CRC32Context *other = *s->link;

        if (s->writer.path && other->writer.path && !strcmp(s->writer.path, other->writer.path))
            s->stream.shares_list = other->stream.shares_list = 1;
    }
    *s->link = s;
    s->next  = NULL;
}

static int add_demand(AVCRC32Run *run, const CRC32Context *s, const void *file)
{
    const CRC32Stream nothing = { .log = run, .run = run, .file = file };
    const char *path          = s->verifier.path;
    CRC32Audit **demands;
    CRC32FileInfo info;
    int ret;

    if (!path)
        return 0;
    // The same command may serve files that never had such a stream, and so have no such list.
    if (ff_crc32_describe_path(&info, path) == AVERROR(ENOENT)) {
        av_log(run, AV_LOG_WARNING, "There is neither a list '%s' nor a stream for it.\n", path);
        return 0;
    }
    if (!(demands = av_realloc_array(run->demands, run->nb_demands + 1, sizeof(CRC32Audit *))))
        return AVERROR(ENOMEM);
    run->demands = demands;
    ret = ff_crc32_audit_demand(&demands[run->nb_demands], path, &ff_crc32_algorithms[s->algorithm],
                                &nothing, s->verifier.number);
    run->nb_demands += ret >= 0;
    return ret;
}

static int withdraw(CRC32Context *s)
{
    char name[CRC32_NAME_SIZE];

    if (!s->writer.book || s->writer.has_begun)
        return AVERROR(EINVAL);
    av_log(s->stream.log, AV_LOG_WARNING, "%s is not read, so it is neither listed nor checked.\n",
           ff_crc32_stream_name(name, s->stream.index, s->stream.type, s->stream.ordinal));
    s->is_withdrawn = 1;
    ff_crc32_verifier_withdraw(&s->verifier);
    return ff_crc32_writer_close(&s->writer);
}

/** Finds the filters among an object and its children. Without a stream, they are unused. */
static int add_filters(AVCRC32Run **run, void *object, const void *file, const CRC32Stream *stream)
{
    int count = 0, ret;

    if (*(const AVClass **)object == &ff_crc32_class) {
        CRC32Context *s = object;

        if (!stream && *run && s->stream.run == *run)
            return withdraw(s);
        if (s->stream.log || s->stream.run)
            return AVERROR(EINVAL); // it has started, or is in a run already
        if (!*run && !(*run = av_mallocz(sizeof(**run))))
            return AVERROR(ENOMEM);
        (*run)->class = &run_class;
        if (!stream)
            return add_demand(*run, s, file);
        add_filter(*run, s, stream);
        return 1;
    }
    for (void *child = NULL; (child = av_opt_child_next(object, child)); count += ret)
        if ((ret = add_filters(run, child, file, stream)) < 0)
            return ret;
    return count;
}

int av_crc32_run_add(AVCRC32Run **run, AVBSFContext *chain, const void *file, enum AVMediaType type,
                     int index, int ordinal, int flags)
{
    const CRC32Stream stream = {
        .type      = type,
        .file      = file,
        .index     = index,
        .ordinal   = ordinal,
        .has_limit = !!(flags & AV_CRC32_STREAM_HAS_LIMIT),
    };

    return index < 0 || ordinal < 0 ? AVERROR(EINVAL) : add_filters(run, chain, file, &stream);
}

int av_crc32_run_add_unused(AVCRC32Run **run, AVBSFContext *chain, const void *file)
{
    return add_filters(run, chain, file, NULL);
}

/** A filter cannot tell a stream that was stopped from one that has lost its end. */
static void explain_early_ends(AVCRC32Run *run, int is_cut_short)
{
    for (const CRC32Context *s = run->filters; s; s = s->next) {
        if (s->verifier.has_ended_early && (is_cut_short || s->stream.has_limit)) {
            av_log(run, AV_LOG_WARNING,
                   "This run %s, so packets that it did not reach count as missing.\n",
                   is_cut_short ? "was cut short" : "had a limit");
            return;
        }
    }
}

static int finish_verifying(AVCRC32Run *run, const int *available)
{
    int ret = 0;

    for (CRC32Context *s = run->filters; s; s = s->next) {
        ret = ff_crc32_first_error(ret, ff_crc32_verifier_close(&s->verifier, available));
        if (s->verifier.matcher.faults)
            ret = AVERROR_INVALIDDATA;
    }
    for (int i = 0; i < run->nb_demands; i++) {
        ret = ff_crc32_first_error(ret, ff_crc32_audit_arrive(run->demands[i], available, run));
        ff_crc32_audit_leave(&run->demands[i], CRC32_OUTCOME_PASSED, run);
    }
    return ret;
}

int av_crc32_run_finish(AVCRC32Run **prun, const int available[AVMEDIA_TYPE_NB], int flags)
{
    static const int none[AVMEDIA_TYPE_NB];
    AVCRC32Run *run = *prun;
    int verdict, ret;

    if (!run)
        return 0;
    explain_early_ends(run, flags & AV_CRC32_RUN_CUT_SHORT);
    ret = verdict = finish_verifying(run, available ? available : none);
    while (run->filters) {
        CRC32Context *s = run->filters;

        s->writer.damaged      = verdict < 0;
        s->writer.run_complete = !(flags & AV_CRC32_RUN_CUT_SHORT);
        ret                    = ff_crc32_first_error(ret, s->failure);
        ret                    = ff_crc32_first_error(ret, ff_crc32_writer_close(&s->writer));
        ff_crc32_unlink(s);
    }
    av_free(run->demands);
    av_freep(prun);
    return ret;
}

#else

int av_crc32_run_add(AVCRC32Run **run, AVBSFContext *chain, const void *file, enum AVMediaType type,
                     int index, int ordinal, int flags)
{
    return 0;
}

int av_crc32_run_add_unused(AVCRC32Run **run, AVBSFContext *chain, const void *file)
{
    return 0;
}

int av_crc32_run_finish(AVCRC32Run **run, const int available[AVMEDIA_TYPE_NB], int flags)
{
    return 0;
}

#endif
