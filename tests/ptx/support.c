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

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "support.h"

#define REGISTERS                                                    \
    ".reg .pred %p<100>;\n.reg .b16 %rs<100>;\n.reg .b32 %r<100>;\n" \
    ".reg .f32 %f<100>;\n.reg .b64 %rd<100>;\n"

static const uint32_t usual_words[] = { 0, 5, 0xFFFFFFF8 };
const PTXChoices usual_choices      = { usual_words, FF_ARRAY_ELEMS(usual_words) };

static char logged_error[1024];

static void keep_error(void *context, int level, const char *format, va_list args)
{
    if (level <= AV_LOG_ERROR)
        vsnprintf(logged_error, sizeof(logged_error), format, args);
}

const char *text(const char *format, ...)
{
    static char texts[16][4096];
    static unsigned count;
    char *result = texts[count++ % FF_ARRAY_ELEMS(texts)];
    va_list args;

    va_start(args, format);
    CHECK(vsnprintf(result, sizeof(*texts), format, args) < sizeof(*texts));
    va_end(args);
    return result;
}

static char *make_module(int *status, const char *general, const PTXChoices *choices)
{
    char *copy = av_strdup(general);
    char *module;

    CHECK(copy);
    *logged_error = 0;
    av_log_set_callback(keep_error);
    *status = ff_convert_make_module(&module, copy, choices, NULL);
    av_free(copy);
    return module;
}

static char *specialise(const char *general, const PTXChoices *choices)
{
    int status;
    char *module = make_module(&status, general, choices);

    if (status < 0 || *logged_error)
        FAIL("%s%s", logged_error, general);
    return module;
}

static void compare_and_free(const char *general, char *result, const char *expected)
{
    if (strcmp(result, expected))
        FAIL("from\n%s\ngot\n%s\nexpected\n%s", general, result, expected);
    av_free(result);
}

void expect_module(const char *general, const PTXChoices *choices, const char *expected)
{
    compare_and_free(general, specialise(general, choices), expected);
}

void expect_refusal(const char *general, const char *message)
{
    int status;
    const char *module = make_module(&status, general, &usual_choices);

    if (status != AVERROR_INVALIDDATA || module || !strstr(logged_error, message))
        FAIL("from\n%s\ngot %d, %s\nexpected %s", general, status, logged_error, message);
}

static const char *kernel(const char *body)
{
    return text("%s%s}\n", HEADER SIGNATURE "{\n" REGISTERS, body);
}

char *specialise_body(const char *body)
{
    static const char head[] = HEADER WORDS ".entry k()\n{\n" REGISTERS;
    char *module             = specialise(kernel(body), &usual_choices), *result;

    CHECK(!strncmp(module, head, strlen(head)));
    result = av_strndup(module + strlen(head), strlen(module) - strlen(head) - strlen("}\n"));
    CHECK(result);
    av_free(module);
    return result;
}

void expect_body(const char *body, const char *expected)
{
    compare_and_free(body, specialise_body(body), expected);
}

void expect_unchanged(const char *body)
{
    expect_body(body, body);
}

void expect_body_refused(const char *body, const char *message)
{
    expect_refusal(kernel(body), message);
}
