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

/**
 * @file
 * The words of PTX: white space, comments, strings and names.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_TEXT_H
#define AVFILTER_CONVERT_CUDA_PTX_TEXT_H

#include <stdint.h>
#include <string.h>

#include "libavutil/avstring.h"

/** A part of the module's text. It has no terminator of its own, but the whole module has. */
typedef struct PTXText {
    const char *start, *end;
} PTXText;

static inline int ptx_length(PTXText text)
{
    return (int)(text.end - text.start);
}

static inline int ptx_equal(PTXText a, PTXText b)
{
    return ptx_length(a) == ptx_length(b) && !memcmp(a.start, b.start, ptx_length(a));
}

static inline int ptx_is(PTXText text, const char *string)
{
    return *text.start == *string && ptx_equal(text, (PTXText){ string, string + strlen(string) });
}

static inline int ptx_is_letter(char c)
{
    return av_tolower(c) >= 'a' && av_tolower(c) <= 'z';
}

static inline int ptx_is_in_name(char c)
{
    return ptx_is_letter(c) || av_isdigit(c) || c == '%' || c == '_' || c == '$';
}

static inline const char *ptx_skip_space(const char *at)
{
    while (av_isspace(*at))
        at++;
    return at;
}

/** The name or number that begins here. It is empty if none does. */
static inline PTXText ptx_name_at(const char *at)
{
    PTXText name = { at, at };

    while (ptx_is_in_name(*name.end))
        name.end++;
    return name;
}

/** As ptx_name_at(), but dots do not end it: "ld.global.u8", ".reg", "%tid.x". */
static inline PTXText ptx_word_at(const char *at)
{
    PTXText word = { at, at };

    while (ptx_is_in_name(*word.end) || *word.end == '.')
        word.end++;
    return word;
}

/**
 * Writes spaces over the comments, but keeps their line breaks.
 * @return NULL, or the start of a comment or string that does not end. The functions below
 *         rely on there being none.
 */
const char *ff_convert_ptx_blank_comments(char *text);

/** As strpbrk(), but it looks into no string. @param set  must include the quotation mark */
const char *ff_convert_ptx_find_any(const char *at, const char *set);

/** Takes the next name or number outside strings off the text. @return 0 if there is none */
int ff_convert_ptx_next_name(PTXText *name, PTXText *rest);

/** The first place outside strings where a word such as ".entry" stands, or NULL. */
const char *ff_convert_ptx_find_word(PTXText text, const char *word);

/** The value of a text of decimal digits. It is -1 for any other, and INT_MAX at most. */
int ff_convert_ptx_decimal(PTXText text);

/** n for the placeholder SPEC_n, and -1 for any other name. */
int ff_convert_ptx_placeholder(PTXText name);

#endif /* AVFILTER_CONVERT_CUDA_PTX_TEXT_H */
