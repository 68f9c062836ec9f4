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

#include <limits.h>

#include "libavutil/macros.h"

#include "text.h"

/** What follows the string that begins here, or NULL if it does not end on its line. */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '\n'; at++) {
        if (*at == '"')
            return at + 1;
        at += *at == '\\' && at[1];
    }
    return NULL;
}

const char *ff_convert_ptx_blank_comments(char *text)
{
    for (char *at = text; (at = strpbrk(at, "/\""));) {
        const char *end;

        if (*at == '"') {
            if (!(end = skip_string(at)))
                return at;
            at += end - at;
        } else if (at[1] == '/') {
            const size_t length = strcspn(at, "\n");

            memset(at, ' ', length);
            at += length;
        } else if (at[1] == '*') {
            if (!(end = strstr(at + 2, "*/")))
                return at;
            for (; at < end + 2; at++)
                *at = *at == '\n' ? '\n' : ' ';
        } else {
            at++;
        }
    }
    return NULL;
}

const char *ff_convert_ptx_find_any(const char *at, const char *set)
{
    while ((at = strpbrk(at, set)) && *at == '"')
        at = skip_string(at);
    return at;
}

int ff_convert_ptx_next_name(PTXText *name, PTXText *rest)
{
    const char *at = rest->start;

    while (at < rest->end && !ptx_is_in_name(*at))
        at = *at == '"' ? skip_string(at) : at + 1;
    if (at >= rest->end)
        return 0;
    *name       = ptx_name_at(at);
    rest->start = name->end;
    return 1;
}

const char *ff_convert_ptx_find_word(PTXText text, const char *word)
{
    const char *first = text.start;

    // The name that is found lacks the dot.
    for (PTXText name; ff_convert_ptx_next_name(&name, &text);)
        if (name.start > first && ptx_is((PTXText){ name.start - 1, name.end }, word))
            return name.start - 1;
    return NULL;
}

int ff_convert_ptx_decimal(PTXText text)
{
    int64_t value = 0;

    for (const char *at = text.start; at < text.end; at++) {
        if (!av_isdigit(*at))
            return -1;
        value = FFMIN(10 * value + (*at - '0'), INT_MAX);
    }
    return ptx_length(text) ? (int)value : -1;
}

int ff_convert_ptx_placeholder(PTXText name)
{
    if (*name.start != 'S' || !av_strstart(name.start, "SPEC_", &name.start))
        return -1;
    return ff_convert_ptx_decimal(name);
}
