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
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/error.h"
#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "list.h"
#include "reader.h"

#define MAX_LINE        4096
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum Column {
    COLUMN_INDEX,
    COLUMN_SIZE = 4,
    COLUMN_CRC,
    NB_COLUMNS
};

typedef struct Reader {
    CRC32List *list;
    const char *path;
    const CRC32Algorithm *algorithm;
    int stream;
    void *log;
    int silent; ///< rejections are not logged

    int64_t line;
    enum {
        FORMAT_UNKNOWN,
        FORMAT_OURS,
        FORMAT_FRAMEHASH
    } format;
    int has_algorithm, has_stream;
    int in_body; ///< the header has ended, so its words are only comments now
    int after_total;
    int64_t last_index;

    CRC32Powers powers;
    uint32_t crc; ///< of the entries joined
} Reader;

av_printf_format(2, 3) static int reject(const Reader *r, const char *format, ...)
{
    char reason[256];
    va_list args;

    if (r->silent)
        return AVERROR_INVALIDDATA;
    va_start(args, format);
    vsnprintf(reason, sizeof(reason), format, args);
    va_end(args);
    // The cause may be a byte that does not show, such as a no-break space.
    for (char *c = reason; *c; c++)
        if (*c != ' ' && !av_isgraph(*c))
            *c = '?';
    av_log(r->log, AV_LOG_ERROR, "%s, line %" PRId64 ": %s.\n", r->path, r->line, reason);
    return AVERROR_INVALIDDATA;
}

static char *trim(char *text)
{
    size_t length;

    while (av_isspace(*text))
        text++;
    for (length = strlen(text); length && av_isspace(text[length - 1]);)
        text[--length] = 0;
    return text;
}

/** A whole number that is not negative, or -1. */
static int64_t parse_count(const char *text)
{
    const size_t digits = strspn(text, "0123456789");

    return digits && digits <= 18 && !text[digits] ? strtoll(text, NULL, 10) : -1;
}

/** All eight digits are required, or a list cut off within a sum would blame a good packet. */
static int64_t parse_crc(const char *text)
{
    av_stristart(text, "0x", &text);
    return strspn(text, "0123456789abcdefABCDEF") == 8 && !text[8] ? strtoll(text, NULL, 16) : -1;
}

static int append(Reader *r, uint64_t size, uint32_t crc)
{
    const CRC32Entry entry = { size, crc, r->after_total };

    if (r->list->nb_entries == CRC32_MAX_ENTRIES)
        return reject(r, "a list can have at most %d packets", CRC32_MAX_ENTRIES);
    r->after_total = 0;
    r->has_stream = r->in_body = 1;
    if (r->format == FORMAT_OURS && size <= CRC32_MAX_SIZE)
        r->crc = ff_crc32_join(&r->powers, r->crc, crc, size);
    return av_dynarray2_add((void **)&r->list->entries, &r->list->nb_entries, sizeof(entry),
                            (const uint8_t *)&entry)
               ? 0
               : AVERROR(ENOMEM);
}

static int read_format(Reader *r, const char *value)
{
    const int format = !av_strcasecmp(value, CRC32_LIST_FORMAT)   ? FORMAT_OURS
                       : !av_strcasecmp(value, "frame checksums") ? FORMAT_FRAMEHASH
                                                                  : FORMAT_UNKNOWN;

    if (r->format)
        return format ? reject(r, "a second list begins; each needs a file of its own") : 0;
    r->format = format;
    return format ? 0 : reject(r, "unknown format '%.40s'", value);
}

static int read_header(Reader *r, const char *key, const char *value)
{
    const char *number;

    if (!av_strcasecmp(key, "version") && r->format == FORMAT_OURS &&
        (parse_count(value) < 1 || parse_count(value) > CRC32_LIST_VERSION))
        return reject(r, "list version '%.40s' is unknown; this FFmpeg reads up to %d", value,
                      CRC32_LIST_VERSION);
    if (!av_strcasecmp(key, "algorithm") || !av_strcasecmp(key, "hash")) {
        if (av_strcasecmp(value, r->algorithm->name))
            return reject(r, "the list has %.40s sums, but algo is %s", value, r->algorithm->name);
        r->has_algorithm = 1;
    }
    if (av_stristart(key, "tb ", &number) && parse_count(number) == r->stream)
        r->has_stream = 1;
    return 0;
}

/** A total that is wrong tells a damaged list from a damaged stream. The list still serves. */
static void read_total(Reader *r, const char *value)
{
    char *rest;
    const int64_t packets = strtoll(value, &rest, 10);
    const char *crc       = av_stristr(rest, "crc");

    if (rest == value || !av_stristart(trim(rest), "packets", NULL))
        return;
    r->after_total = 1;
    if (packets != r->list->nb_entries || (crc && strtoul(crc + 3, NULL, 16) != r->crc))
        av_log(r->log, AV_LOG_WARNING,
               "%s, line %" PRId64 ": the total does not agree with the lines above it, so the "
               "list has been edited or damaged.\n",
               r->path, r->line);
}

/** Returns whether the text is of the form "key: value". */
static int split_remark(char *text, const char **key, const char **value)
{
    char *colon = strchr(text, ':');

    if (!colon)
        return 0;
    *colon = 0;
    *key   = trim(text);
    *value = trim(colon + 1);
    return 1;
}

/** Reads what follows a '#'. Anything unknown is a comment. */
static int read_remark(Reader *r, char *text)
{
    const char *key, *value;

    if (!split_remark(text, &key, &value))
        return 0;
    if (!av_strcasecmp(key, "format"))
        return read_format(r, value);
    if (r->format == FORMAT_OURS && !av_strcasecmp(key, "total"))
        read_total(r, value);
    if (r->format == FORMAT_OURS && !av_strcasecmp(key, "failed") &&
        av_stristr(value, "has no sum"))
        return append(r, CRC32_NO_SUM, 0);
    return r->in_body ? 0 : read_header(r, key, value);
}

static int read_packet(Reader *r, char *text)
{
    const char *columns[NB_COLUMNS];
    int64_t index, size, crc;

    if (!r->format || !r->has_algorithm)
        return reject(r,
                      "no header names the format and algorithm before '%.20s'. Lists come from "
                      "this filter or from '-f framehash -hash crc32'; framecrc writes Adler-32",
                      text);
    // framehash appends columns for side data.
    for (int i = 0; i < NB_COLUMNS; i++) {
        char *comma = text ? strchr(text, ',') : NULL;

        if (!text)
            return reject(r, "expected %d values between commas, found %d", NB_COLUMNS, i);
        if (comma)
            *comma++ = 0;
        columns[i] = trim(text);
        text       = comma;
    }
    if ((index = parse_count(columns[COLUMN_INDEX])) < 0)
        return reject(r, "'%.40s' is not an index", columns[COLUMN_INDEX]);
    if ((size = parse_count(columns[COLUMN_SIZE])) < 0)
        return reject(r, "'%.40s' is not a size", columns[COLUMN_SIZE]);
    if ((crc = parse_crc(columns[COLUMN_CRC])) < 0)
        return reject(r, "'%.40s' is not a sum of 8 hexadecimal digits", columns[COLUMN_CRC]);

    if (r->format == FORMAT_FRAMEHASH)
        return index == r->stream ? append(r, size, crc) : 0;
    if (index <= r->last_index)
        return reject(r, "packet %" PRId64 " comes after packet %" PRId64, index, r->last_index);
    r->last_index = index;
    return append(r, size, crc);
}

/** Returns 1 for a line, which may end in LF, CRLF or CR, and 0 at the end of the file. */
static int next_line(Reader *r, FILE *file, char line[MAX_LINE])
{
    int length = 0, c;

    r->line++;
    while ((c = getc(file)) != EOF && c != '\n' && c != '\r') {
        if (!c)
            return reject(r, "not ASCII or UTF-8 text");
        if (length == MAX_LINE - 1)
            return reject(r, "longer than %d bytes", length);
        line[length++] = (char)c;
    }
    line[length] = 0;
    if (c == '\r' && (c = getc(file)) != '\n' && c != EOF)
        ungetc(c, file);
    if (ferror(file))
        return reject(r, "%s", av_err2str(AVERROR(errno)));
    return c != EOF || length;
}

static char *text_of(char *line)
{
    return trim(line + (av_strstart(line, BYTE_ORDER_MARK, NULL) ? 3 : 0));
}

int ff_crc32_is_list(FILE *file)
{
    Reader r            = { .silent = 1 };
    char line[MAX_LINE] = "";

    while (next_line(&r, file, line) > 0) {
        char *text = text_of(line);
        const char *key, *value;

        if (*text && *text != '#')
            break;
        if (*text && split_remark(text + 1, &key, &value) && !av_strcasecmp(key, "format"))
            return read_format(&r, value) >= 0;
    }
    return 0;
}

int ff_crc32_read_list(CRC32List *list, FILE *file, const char *path,
                       const CRC32Algorithm *algorithm, int stream, void *log)
{
    Reader r            = { list, path, algorithm, stream, log, .last_index = -1 };
    char line[MAX_LINE] = "";
    int ret;

    ff_crc32_init_powers(&r.powers, algorithm);
    r.crc = ff_crc32_empty(algorithm);
    while ((ret = next_line(&r, file, line)) > 0) {
        char *text = text_of(line);

        if (*text && (ret = *text == '#' ? read_remark(&r, text + 1) : read_packet(&r, text)) < 0)
            break;
    }
    if (ret < 0)
        return ret;
    if (!r.format || !r.has_algorithm)
        return reject(&r, "the file ends with no header that names the format and algorithm");
    if (r.format == FORMAT_FRAMEHASH && !r.has_stream) {
        av_log(log, AV_LOG_ERROR, "%s has no stream %d.\n", path, stream);
        return AVERROR(EINVAL);
    }
    if (r.format == FORMAT_OURS && !r.after_total)
        av_log(log, AV_LOG_WARNING, "%s ends with no total, so it may be cut short.\n", path);
    return 0;
}
