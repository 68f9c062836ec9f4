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

#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/mem.h"
#include "libavutil/thread.h"

#include "book.h"
#include "format.h"

/** Guards all books, but for what a chapter's filter writes while that is not at rest. */
static AVMutex mutex = AV_MUTEX_INITIALIZER;
/** Keeps two threads from opening one list. It is not the other, as a pipe can be slow to open. */
static AVMutex opening = AV_MUTEX_INITIALIZER;
static CRC32Book *books;

static int close_book(CRC32Book *b)
{
    const int ret = ff_crc32_file_close(&b->file, b->damaged ? "the packets failed verification"
                                                             : "the new list is incomplete");

    for (CRC32Chapter *c = b->chapters, *next; c; c = next) {
        next = c->next;
        if (c->spool.file)
            fclose(c->spool.file);
        av_free(c);
    }
    av_free((char *)b->file.path);
    av_free(b);
    return ret;
}

/** The first line is written at once, so that a list that cannot be written fails at start. */
static int open_book(CRC32Book **book, const char *path, int overwrite, int log_level,
                     const CRC32Stream *stream, const CRC32Algorithm *algorithm)
{
    CRC32Book *b = av_mallocz(sizeof(*b));
    int ret;

    if (!b)
        return AVERROR(ENOMEM);
    b->run  = stream->run;
    b->file = (CRC32File){ av_strdup(path), stream->log, log_level };
    ff_crc32_init_powers(&b->powers, algorithm);
    ret = path && !b->file.path ? AVERROR(ENOMEM) : ff_crc32_file_open(&b->file, overwrite);
    if (ret >= 0 && path)
        ret = ff_crc32_print(&b->file, "#format: " CRC32_LIST_FORMAT "\n");
    if (ret >= 0)
        ret = ff_crc32_file_flush(&b->file);
    if (ret < 0)
        close_book(b);
    else
        *book = b;
    return ret;
}

static CRC32Book *find_book(const char *path, const CRC32Stream *stream)
{
    for (CRC32Book *b = path ? books : NULL; b; b = b->next) {
        // A terminal takes any number of lists, but the streams of one run mean to share.
        if (ff_crc32_file_is(&b->file, path) ||
            (stream->run && stream->run == b->run && b->file.file == stdout && !strcmp(path, "-")))
            return b;
    }
    return NULL;
}

/** Why a stream cannot be added, or NULL. */
static const char *obstacle(const CRC32Book *b, const CRC32Stream *s, const CRC32Algorithm *a)
{
    if (b->run != s->run || b->version == CRC32_VERSION_ONE_STREAM || (b->version && !s->run))
        return "another stream or filter, which has begun without this one";
    if (b->powers.algorithm != a)
        return "a stream with another algo";
    if (b->nb_chapters == CRC32_MAX_STREAMS)
        return AV_STRINGIFY(CRC32_MAX_STREAMS) " streams, which is the most";
    for (const CRC32Chapter *c = b->chapters; c && s->run; c = c->next)
        if (c->listing.stream.type == s->type && c->listing.stream.ordinal == s->ordinal)
            return "a stream with the same type and number. Give each filter of a chain, and "
                   "each input or output, its own";
    return NULL;
}

static int precedes(const CRC32Stream *a, const CRC32Stream *b)
{
    if (a->index != b->index)
        return a->index < b->index;
    return a->type != b->type ? a->type < b->type : a->ordinal < b->ordinal;
}

static void add_chapter(CRC32Book *b, CRC32Chapter *chapter, const CRC32Stream *stream)
{
    CRC32Stream *s      = &chapter->listing.stream;
    CRC32Chapter **link = &b->chapters;

    ff_crc32_listing_init(&chapter->listing, stream, &b->powers);
    chapter->spool = (CRC32File){ b->file.path, s->log };
    for (const CRC32Chapter *c = b->chapters; c && !s->run; c = c->next) {
        s->index = c->listing.stream.index + 1;
        if (c->listing.stream.type == s->type)
            s->ordinal = c->listing.stream.ordinal + 1;
    }
    while (*link && precedes(&(*link)->listing.stream, s))
        link = &(*link)->next;
    chapter->next = *link;
    *link         = chapter;
    b->nb_chapters++;
    b->users++;
}

int ff_crc32_book_join(CRC32Book **book, CRC32Chapter **chapter, const char *path, int overwrite,
                       int log_level, const CRC32Stream *stream, const CRC32Algorithm *algorithm)
{
    const char *reason = NULL;
    CRC32Book *b;
    int ret = 0;

    if (!(*chapter = av_mallocz(sizeof(**chapter))))
        return AVERROR(ENOMEM);
    ff_mutex_lock(&opening);
    ff_mutex_lock(&mutex);
    if (!(b = find_book(path, stream))) {
        ff_mutex_unlock(&mutex);
        ret = open_book(&b, path, overwrite, log_level, stream, algorithm);
        ff_mutex_lock(&mutex);
        if (ret >= 0) {
            b->next = books;
            books   = b;
        }
    } else if ((reason = obstacle(b, stream, algorithm))) {
        av_log(stream->log, AV_LOG_ERROR, "'%s' is already the list of %s.\n", path, reason);
        ret = AVERROR(EBUSY);
    }
    if (ret >= 0)
        add_chapter(*book = b, *chapter, stream);
    else
        av_freep(chapter);
    ff_mutex_unlock(&mutex);
    ff_mutex_unlock(&opening);
    return ret;
}

static int write_header(CRC32Book *b)
{
    CRC32File *f = &b->file;
    int ret;

    if ((ret = ff_crc32_file_start(f)) < 0 ||
        (!f->path && (ret = ff_crc32_print(f, "#format: " CRC32_LIST_FORMAT "\n")) < 0) ||
        (ret = ff_crc32_print(f, "#version: %d\n", b->version)) < 0 ||
        (ret = ff_crc32_print(f, "#algorithm: %s\n", b->powers.algorithm->name)) < 0 ||
        (b->version == CRC32_VERSION_ONE_STREAM &&
         (ret = ff_crc32_list_head(&b->chapters->listing, f)) < 0))
        return ret;
    return ff_crc32_file_flush(f);
}

int ff_crc32_book_begin(CRC32Book *b, CRC32Chapter *c, int shares_list)
{
    // Streams that name /dev/null, say, each have a book of their own.
    const int is_shareable = b->file.path && (b->file.claim.path || b->file.file == stdout);
    int ret                = 0;

    ff_mutex_lock(&mutex);
    c->is_at_rest = 0;
    b->has_news   = 1;
    if (!b->version) {
        b->version  = b->nb_chapters > 1 || (shares_list && is_shareable)
                          ? CRC32_VERSION_MANY_STREAMS
                          : CRC32_VERSION_ONE_STREAM;
        b->file.log = c->listing.stream.log;
        ret         = write_header(b);
    }
    ff_mutex_unlock(&mutex);
    return ret;
}

/** A chapter that a full disk has cut is left without its packets. */
static int write_chapter(CRC32File *f, CRC32Chapter *c, int number)
{
    const CRC32Stream *s = &c->listing.stream;
    int ret;

    if (c->has_head && !c->spool.file)
        return 0;
    ret = ff_crc32_print(f, "\n#stream: %d, %c:%d, %s\n", number, ff_crc32_type_letter(s->type),
                         s->ordinal, s->codec);
    if (ret >= 0 && !c->has_head)
        ret = ff_crc32_list_head(&c->listing, f);
    c->has_head = 1;
    if (ret < 0 || c->spool.failed)
        return ret;
    if (c->spool.file && (ret = ff_crc32_file_take(f, &c->spool)) < 0)
        return ret;
    return ff_crc32_list_total(&c->listing, f);
}

/** Version 1 says that it is complete by ending with its total, as it always has. */
static int write_ending(CRC32Book *b, enum CRC32Ending ending)
{
    static const char *const words[] = {
        [CRC32_ENDING_COMPLETE]    = CRC32_END_COMPLETE,
        [CRC32_ENDING_LIMIT]       = CRC32_END_INCOMPLETE ", the run had a limit",
        [CRC32_ENDING_INTERRUPTED] = CRC32_END_INCOMPLETE ", the run was cut short",
    };
    int ret = 0;

    if (b->version == CRC32_VERSION_MANY_STREAMS)
        ret = ff_crc32_print(&b->file, "\n#end: %s\n", words[ending]);
    else if (ending != CRC32_ENDING_COMPLETE)
        ret = ff_crc32_print(&b->file, "#end: %s\n", words[ending]);
    return ret < 0 ? ret : ff_crc32_file_flush(&b->file);
}

static int conclude(CRC32Book *b)
{
    enum CRC32Ending ending = CRC32_ENDING_COMPLETE;
    int has_packets = 0, has_only_attachments = 1, lacks_sums = 0, number = 0, ret = 0;

    b->has_news = 0;
    for (CRC32Chapter *c = b->chapters; c; c = c->next) {
        ending = c->spool.failed ? CRC32_ENDING_INTERRUPTED : FFMAX(ending, c->ending);
        has_packets |= c->listing.packets > 0;
        has_only_attachments &= c->listing.stream.type == AVMEDIA_TYPE_ATTACHMENT;
        lacks_sums |= c->listing.unsummed > 0;
        b->damaged |= c->damaged;
        if (ret >= 0 && b->version == CRC32_VERSION_MANY_STREAMS)
            ret = write_chapter(&b->file, c, number++);
    }
    if (ret >= 0)
        ret = write_ending(b, ending);
    if (ret < 0 || ending == CRC32_ENDING_INTERRUPTED || (!has_packets && !has_only_attachments) ||
        lacks_sums || b->damaged)
        return ret;
    return ff_crc32_file_publish(&b->file);
}

int ff_crc32_book_rest(CRC32Book *b, CRC32Chapter *chapter, enum CRC32Ending ending, int damaged)
{
    const CRC32Chapter *c;
    int ret = 0;

    ff_mutex_lock(&mutex);
    b->has_news |= chapter->is_at_rest && chapter->ending != ending;
    chapter->is_at_rest = 1;
    chapter->ending     = ending;
    chapter->damaged    = damaged;
    for (c = b->chapters; c && c->is_at_rest;)
        c = c->next;
    if (!c && b->version && b->has_news) {
        b->file.log = chapter->listing.stream.log;
        ret         = conclude(b);
    }
    ff_mutex_unlock(&mutex);
    return ret;
}

int ff_crc32_book_leave(CRC32Book **book, CRC32Chapter **chapter)
{
    CRC32Book *b    = *book;
    CRC32Chapter *c = *chapter;
    int ret         = 0;

    *book    = NULL;
    *chapter = NULL;
    ff_mutex_lock(&mutex);
    if (!--b->users) {
        CRC32Book **link = &books;

        while (*link != b)
            link = &(*link)->next;
        *link       = b->next;
        b->file.log = c->listing.stream.log;
        ret         = close_book(b);
    } else if (!b->version) {
        // A filter that was given up before anything began was never a stream of the list.
        CRC32Chapter **link = &b->chapters;

        while (*link != c)
            link = &(*link)->next;
        *link = c->next;
        b->nb_chapters--;
        av_free(c);
    }
    ff_mutex_unlock(&mutex);
    return ret;
}
