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

#include "text.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

int ff_crc32_reject(const CRC32Text *t, const char *format, ...)
{
    char reason[256];
    va_list args;

    if (!t->path)
        return AVERROR_INVALIDDATA;
    va_start(args, format);
    vsnprintf(reason, sizeof(reason), format, args);
    va_end(args);
    // The cause may be a byte that does not show, such as a no-break space.
    for (char *c = reason; *c; c++)
        if (*c != ' ' && !av_isgraph(*c))
            *c = '?';
    av_log(t->log, AV_LOG_ERROR, "%s, line %" PRId64 ": %s.\n", t->path, t->line_number, reason);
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

static int read_line(CRC32Text *t)
{
    int length = 0, c;

    t->line_number++;
    while ((c = getc(t->file)) != EOF && c != '\n' && c != '\r') {
        if (!c)
            return ff_crc32_reject(t, "not ASCII or UTF-8 text");
        if (length == CRC32_MAX_LINE - 1)
            return ff_crc32_reject(t, "longer than %d bytes", length);
        t->line[length++] = (char)c;
    }
    t->line[length] = 0;
    if (c == '\r' && (c = getc(t->file)) != '\n' && c != EOF)
        ungetc(c, t->file);
    if (ferror(t->file))
        return ff_crc32_reject(t, "%s", av_err2str(AVERROR(errno)));
    return c != EOF || length;
}

int ff_crc32_next_line(CRC32Text *t, char **line)
{
    int ret;

    while ((ret = read_line(t)) > 0) {
        *line = trim(t->line + (av_strstart(t->line, BYTE_ORDER_MARK, NULL) ? 3 : 0));
        if (**line)
            break;
    }
    return ret;
}

char *ff_crc32_next_field(char **rest, char separator)
{
    char *field = *rest;

    if (!field)
        return NULL;
    if ((*rest = strchr(field, separator)))
        *(*rest)++ = 0;
    return trim(field);
}

int64_t ff_crc32_parse_count(const char *text)
{
    const size_t digits = text ? strspn(text, "0123456789") : 0;

    return digits && digits <= 18 && !text[digits] ? strtoll(text, NULL, 10) : -1;
}

int64_t ff_crc32_parse_crc(const char *text)
{
    if (!text)
        return -1;
    av_stristart(text, "0x", &text);
    return strspn(text, "0123456789abcdefABCDEF") == 8 && !text[8] ? strtoll(text, NULL, 16) : -1;
}
