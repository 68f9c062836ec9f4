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
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/error.h"
#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "format.h"
#include "reader.h"
#include "text.h"

#define REJECT(r, ...) ff_crc32_reject(&(r)->text, __VA_ARGS__)

enum Column {
    COLUMN_INDEX,
    COLUMN_SIZE = 4,
    COLUMN_CRC,
    NB_COLUMNS
};

typedef struct Reader {
    CRC32Text text;
    CRC32Contents *list;
    CRC32Section *section; ///< that the lines are about
    int has_algorithm;
    int in_body; ///< the header has ended, so its words are only comments now
    int has_end;
} Reader;

static int is(const char *text, const char *word)
{
    return !av_strcasecmp(text, word);
}

static void warn(const Reader *r, const char *warning)
{
    av_log(r->text.log, AV_LOG_WARNING, "%s, line %" PRId64 ": %s.\n", r->text.path,
           r->text.line_number, warning);
}

static int select_section(Reader *r, int64_t number)
{
    CRC32Contents *list = r->list;
    CRC32Section *sections;

    if ((r->section = ff_crc32_section_by_number(list, number)))
        return 0;
    if (list->nb_sections == CRC32_MAX_STREAMS)
        return REJECT(r, "a list can have at most %d streams", CRC32_MAX_STREAMS);
    if (!(sections = av_realloc_array(list->sections, list->nb_sections + 1, sizeof(*sections))))
        return AVERROR(ENOMEM);
    list->sections = sections;
    r->section     = &sections[list->nb_sections++];
    *r->section    = (CRC32Section){
           .number     = number,
           .type       = AVMEDIA_TYPE_UNKNOWN,
           .last_index = -1,
           .crc        = ff_crc32_empty(list->powers.algorithm),
    };
    return 0;
}

/** For a line of ours that belongs to a stream. */
static int need_section(Reader *r)
{
    if (r->list->kind == CRC32_KIND_ONE_STREAM)
        return select_section(r, 0);
    return r->section ? 0 : REJECT(r, "a line such as '#stream: 0, v:0' must come first");
}

static int add_packet(Reader *r, uint64_t size, uint32_t crc)
{
    CRC32Section *s        = r->section;
    const CRC32Entry entry = { size, crc, s->nb_packets, s->starts_pass };

    if (s->nb_packets++ == CRC32_MAX_ENTRIES)
        return REJECT(r, "a list can have at most %d packets of a stream", CRC32_MAX_ENTRIES);
    r->in_body   = 1;
    r->has_end   = 0;
    s->has_total = 0;
    if (r->list->kind != CRC32_KIND_FRAMEHASH && size <= CRC32_MAX_SIZE)
        s->crc = ff_crc32_join(&r->list->powers, s->crc, crc, size);
    if (!size)
        return 0;
    s->starts_pass = 0;
    return av_dynarray2_add((void **)&s->entries, &s->nb_entries, sizeof(entry),
                            (const uint8_t *)&entry)
               ? 0
               : AVERROR(ENOMEM);
}

static int append_extradata(CRC32Section *s, CRC32Extradata extradata)
{
    return av_dynarray2_add((void **)&s->extradata, &s->nb_extradata, sizeof(extradata),
                            (const uint8_t *)&extradata)
               ? 0
               : AVERROR(ENOMEM);
}

/** Earlier releases took these lines for comments, so one that is damaged does not stop a run. */
static int add_extradata(Reader *r, int64_t size, int64_t crc)
{
    CRC32Section *s          = r->section;
    CRC32Extradata extradata = { { size, crc }, -1 };

    if (size < 0 || crc < 0) {
        warn(r, "the extradata's size and sum cannot be read, so they are not checked");
        r->list->has_unreadable_sums = 1;
    }
    if (size <= 0 || crc < 0)
        return 0;
    if (s->nb_packets) {
        extradata.is_change =
            s->nb_entries && s->entries[s->nb_entries - 1].number == s->nb_packets - 1;
        extradata.entry = s->nb_entries - extradata.is_change;
        // An empty packet corrects the extradata before it.
        if (!extradata.is_change && s->nb_extradata)
            s->extradata[s->nb_extradata - 1].is_change = 0;
    }
    return append_extradata(s, extradata);
}

/** "S=1, 34, 0123abcd". framehash does not say which side data is extradata, so any may be. */
static int read_side_data(CRC32Section *s, char *text)
{
    int ret = 0;

    ff_crc32_next_field(&text, ',');
    while (text && s->nb_extradata && ret >= 0) {
        const int64_t size = ff_crc32_parse_count(ff_crc32_next_field(&text, ','));
        const int64_t crc  = ff_crc32_parse_crc(ff_crc32_next_field(&text, ','));

        if (size > 0 && crc >= 0)
            ret = append_extradata(s, (CRC32Extradata){ { size, crc }, -1 });
    }
    return ret;
}

/** "42 bytes, crc 0123abcd" */
static int read_extradata(Reader *r, char *value)
{
    char *rest;
    const int64_t size = strtoll(value, &rest, 10);
    char *crc          = av_stristr(rest, "crc");
    const int ret      = need_section(r);

    if (ret < 0)
        return ret;
    if (crc)
        crc += 3;
    rest = ff_crc32_next_field(&rest, ',');
    return add_extradata(r, av_stristart(rest, "bytes", NULL) ? size : -1,
                         ff_crc32_parse_crc(ff_crc32_next_field(&crc, ',')));
}

/** A total that is wrong tells a damaged list from a damaged stream. The list still serves. */
static int read_total(Reader *r, char *value)
{
    char *rest;
    const int64_t packets = strtoll(value, &rest, 10);
    const char *crc       = av_stristr(rest, "crc");
    const uint32_t sum    = crc ? strtoul(crc + 3, NULL, 16) : 0;
    int ret;

    if (rest == value || !av_stristart(ff_crc32_next_field(&rest, ','), "packets", NULL))
        return 0;
    if ((ret = need_section(r)) < 0)
        return ret;
    r->section->has_total = r->section->starts_pass = 1;
    if (packets != r->section->nb_packets || (crc && sum != r->section->crc))
        warn(r, "the total does not agree with the lines above it, so the list has been edited or "
                "damaged");
    return 0;
}

/** "1, a:0, pcm_s24le". What does not begin with a number is a comment. */
static int read_stream(Reader *r, char *value)
{
    const int64_t number  = ff_crc32_parse_count(ff_crc32_next_field(&value, ','));
    char *specifier       = ff_crc32_next_field(&value, ',');
    const char *letter    = ff_crc32_next_field(&specifier, ':');
    const int64_t ordinal = ff_crc32_parse_count(ff_crc32_next_field(&specifier, ':'));
    const char *found =
        letter && strlen(letter) == 1 ? strchr(CRC32_TYPE_LETTERS, av_tolower(*letter)) : NULL;
    const CRC32Section *twin;
    enum AVMediaType type;
    int ret;

    if (number < 0)
        return 0;
    if (!found || ordinal < 0 || ordinal > INT_MAX)
        return REJECT(r, "a specifier such as v:0 must follow the stream's number");
    type = (int)(strlen(CRC32_TYPE_LETTERS) - strlen(found)) - 1;
    twin = ff_crc32_section_for(r->list, 0, type, (int)ordinal);
    if (twin != ff_crc32_section_by_number(r->list, number))
        return REJECT(r, "an earlier stream has the same number or the same specifier");
    if ((ret = select_section(r, number)) < 0)
        return ret;
    r->section->type    = type;
    r->section->ordinal = (int)ordinal;
    r->in_body          = 1;
    r->has_end          = 0;
    return 0;
}

static int read_our_remark(Reader *r, const char *key, char *value)
{
    int ret;

    if (is(key, "total"))
        return read_total(r, value);
    if (is(key, "extradata") && av_isdigit(*value))
        return read_extradata(r, value);
    if (is(key, "stream") && r->list->kind == CRC32_KIND_MANY_STREAMS)
        return read_stream(r, value);
    if (is(key, "failed") && av_stristr(value, "has no sum"))
        return (ret = need_section(r)) < 0 ? ret : add_packet(r, CRC32_NO_SUM, 0);
    if (is(key, "end")) {
        const int is_incomplete = av_stristart(value, CRC32_END_INCOMPLETE, NULL);

        if (is_incomplete || is(value, CRC32_END_COMPLETE)) {
            r->list->is_incomplete = is_incomplete;
            r->has_end             = 1;
        }
    }
    if (is(key, "version") && !r->in_body) {
        const int64_t version = ff_crc32_parse_count(value);

        if (version != CRC32_VERSION_ONE_STREAM && version != CRC32_VERSION_MANY_STREAMS)
            return REJECT(r, "list version '%.40s' is unknown; this FFmpeg reads up to %d", value,
                          CRC32_VERSION_MANY_STREAMS);
        r->list->kind =
            version == CRC32_VERSION_ONE_STREAM ? CRC32_KIND_ONE_STREAM : CRC32_KIND_MANY_STREAMS;
    }
    return 0;
}

/** "tb 0: 1/25", "media_type 0: video" and "extradata 0, 42, 0123abcd" */
static int read_framehash_remark(Reader *r, char *key, const char *value)
{
    const char *word     = ff_crc32_next_field(&key, ' ');
    const int64_t number = ff_crc32_parse_count(ff_crc32_next_field(&key, ','));
    int ret;

    if (number < 0 || !(value ? is(word, "tb") || is(word, "media_type") : is(word, "extradata")))
        return 0;
    if ((ret = select_section(r, number)) < 0)
        return ret;
    if (!value) {
        const int64_t size = ff_crc32_parse_count(ff_crc32_next_field(&key, ','));

        return add_extradata(r, size, ff_crc32_parse_crc(ff_crc32_next_field(&key, ',')));
    }
    for (int type = 0; type <= AVMEDIA_TYPE_ATTACHMENT; type++)
        if (is(value, av_get_media_type_string(type)))
            r->section->type = type;
    return 0;
}

static enum CRC32Kind kind_of(const char *format)
{
    return is(format, CRC32_LIST_FORMAT)   ? CRC32_KIND_ONE_STREAM
           : is(format, "frame checksums") ? CRC32_KIND_FRAMEHASH
                                           : CRC32_KIND_UNKNOWN;
}

/** Reads what follows a '#'. Anything unknown is a comment. */
static int read_remark(Reader *r, char *text)
{
    const char *algorithm = r->list->powers.algorithm->name;
    char *key = ff_crc32_next_field(&text, ':'), *value = ff_crc32_next_field(&text, '\n');

    if (value && is(key, "format")) {
        if (r->list->kind)
            return kind_of(value) ? REJECT(r, "a second list begins; each needs a file of its own")
                                  : 0;
        r->list->kind = kind_of(value);
        return r->list->kind ? 0 : REJECT(r, "unknown format '%.40s'", value);
    }
    if (value && !r->in_body && (is(key, "algorithm") || is(key, "hash"))) {
        if (!is(value, algorithm))
            return REJECT(r, "the list has %.40s sums, but algo is %s", value, algorithm);
        r->has_algorithm = 1;
    }
    if (r->list->kind == CRC32_KIND_FRAMEHASH)
        return r->in_body ? 0 : read_framehash_remark(r, key, value);
    return r->list->kind && value ? read_our_remark(r, key, value) : 0;
}

static int read_packet(Reader *r, char *text)
{
    const char *columns[NB_COLUMNS];
    int64_t index, size, crc;
    int ret;

    if (!r->list->kind || !r->has_algorithm)
        return REJECT(r,
                      "no header names the format and algorithm before '%.20s'. Lists come from "
                      "this filter or from '-f framehash -hash crc32'; framecrc writes Adler-32",
                      text);
    for (int i = 0; i < NB_COLUMNS; i++)
        if (!(columns[i] = ff_crc32_next_field(&text, ',')))
            return REJECT(r, "expected %d values between commas, found %d", NB_COLUMNS, i);
    if ((index = ff_crc32_parse_count(columns[COLUMN_INDEX])) < 0)
        return REJECT(r, "'%.40s' is not an index", columns[COLUMN_INDEX]);
    if ((size = ff_crc32_parse_count(columns[COLUMN_SIZE])) < 0)
        return REJECT(r, "'%.40s' is not a size", columns[COLUMN_SIZE]);
    if ((crc = ff_crc32_parse_crc(columns[COLUMN_CRC])) < 0)
        return REJECT(r, "'%.40s' is not a sum of 8 hexadecimal digits", columns[COLUMN_CRC]);

    if (r->list->kind == CRC32_KIND_FRAMEHASH) {
        if ((ret = select_section(r, index)) < 0 || (ret = add_packet(r, size, crc)) < 0)
            return ret;
        return read_side_data(r->section, text);
    }
    if ((ret = need_section(r)) < 0)
        return ret;
    if (index <= r->section->last_index)
        return REJECT(r, "packet %" PRId64 " comes after packet %" PRId64, index,
                      r->section->last_index);
    r->section->last_index = index;
    return add_packet(r, size, crc);
}

static void number_by_type(CRC32Contents *list)
{
    for (CRC32Section *s = list->sections; s < list->sections + list->nb_sections; s++)
        for (int i = 0; i < list->nb_sections; i++)
            s->ordinal += list->sections[i].type == s->type && list->sections[i].number < s->number;
}

static int end_list(Reader *r)
{
    CRC32Contents *list = r->list;
    const char *doubt   = NULL;
    int ret;

    if (!list->kind || !r->has_algorithm)
        return REJECT(r, "the file ends with no header that names the format and algorithm");
    if (list->kind == CRC32_KIND_ONE_STREAM && (ret = need_section(r)) < 0)
        return ret;
    if (!list->nb_sections)
        return REJECT(r, "the list ends before its first stream, so its run was cut short");

    if (list->kind == CRC32_KIND_FRAMEHASH)
        number_by_type(list);
    else if (list->is_incomplete)
        doubt = "its run was cut short, or had a limit such as -t or -shortest";
    else if (list->kind == CRC32_KIND_ONE_STREAM && !r->section->has_total)
        doubt = "it ends with no total, so it may be cut short";
    else if (list->kind == CRC32_KIND_MANY_STREAMS && !r->has_end)
        doubt = "it has no '#end' line, so it may be cut short";
    list->is_incomplete = doubt != NULL;
    if (doubt)
        av_log(r->text.log, AV_LOG_WARNING, "%s is incomplete: %s.\n", r->text.path, doubt);
    return 0;
}

int ff_crc32_is_list(FILE *file)
{
    CRC32Text text = { file };
    char *line;

    while (ff_crc32_next_line(&text, &line) > 0 && *line++ == '#')
        if (is(ff_crc32_next_field(&line, ':'), "format") && line)
            return kind_of(ff_crc32_next_field(&line, '\n')) != CRC32_KIND_UNKNOWN;
    return 0;
}

int ff_crc32_read_list(CRC32Contents *list, FILE *file, const char *path,
                       const CRC32Algorithm *algorithm, void *log)
{
    Reader r = { { file, path, log }, list };
    char *line;
    int ret;

    ff_crc32_init_powers(&list->powers, algorithm);
    while ((ret = ff_crc32_next_line(&r.text, &line)) > 0)
        if ((ret = *line == '#' ? read_remark(&r, line + 1) : read_packet(&r, line)) < 0)
            break;
    return ret < 0 ? ret : end_list(&r);
}
