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
 * Failures that name their case.
 */

#include <stdarg.h>

#include "harness.h"

static _Thread_local char current_case[2 * TEXT_SIZE];
static _Atomic int failures;

char *append(char text[TEXT_SIZE], const char *format, ...)
{
    const size_t length = strlen(text);
    va_list args;
    int added;

    va_start(args, format);
    added = vsnprintf(text + length, TEXT_SIZE - length, format, args);
    va_end(args);
    CHECK(length + added < TEXT_SIZE);
    return text;
}

void set_current_case(const char *description, const char *filters)
{
    av_strstart(filters, "convert_cuda=", &filters);
    snprintf(current_case, sizeof(current_case), "'%s' '%s'", description, filters);
}

void print_current_case(void)
{
    printf("case: %s\n", current_case);
    fflush(stdout);
}

void report_failure(const char *format, ...)
{
    va_list args;

    print_current_case();
    va_start(args, format);
    printf("  FAIL: ");
    vprintf(format, args);
    putchar('\n');
    va_end(args);
    failures++;
}

int failure_count(void)
{
    return failures;
}

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance)
{
    if (!(fabs(actual - expected) <= tolerance))
        report_failure("%s:%d: %s is %.9g, expected %.9g within %g", file, line, what, actual,
                       expected, tolerance);
}
