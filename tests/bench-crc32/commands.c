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
 * Running whole commands, in a folder of their own.
 */

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "bench.h"

static char folder[4096];

void enter_folder(void)
{
    const char *parent = getenv("TMPDIR");

    snprintf(folder, sizeof(folder), "%s/bench-crc32-XXXXXX", parent ? parent : "/tmp");
    CHECK(mkdtemp(folder) && !chdir(folder));
}

void leave_folder(void)
{
    time_command("rm ./*");
    CHECK(!chdir("/") && !rmdir(folder));
}

double time_command(const char *format, ...)
{
    char command[8192];
    va_list args;
    double start;

    va_start(args, format);
    vsnprintf(command, sizeof(command), format, args);
    va_end(args);
    start = seconds();
    if (system(command)) // NOLINT(cert-env33-c)
        FAIL("%s", command);
    return seconds() - start;
}
