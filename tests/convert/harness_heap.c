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
 * Counts and fails host allocations. rules.mk has the linker send the C library's calls here.
 */

#include <errno.h>

#include "harness.h"

int __real_posix_memalign(void **block, size_t alignment, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void __real_free(void *block);

static _Atomic long blocks;
static _Thread_local long countdown, struck;

long heap_blocks(void)
{
    return blocks;
}

int heap_fail(long n)
{
    const int did_strike = struck != 0;

    countdown = n;
    struck    = 0;
    return did_strike;
}

static int must_fail(void)
{
    if (!countdown || --countdown)
        return 0;
    struck = 1;
    return 1;
}

static void *counted(void *block)
{
    blocks += !!block;
    return block;
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    const int error = must_fail() ? ENOMEM : __real_posix_memalign(block, alignment, size);

    blocks += !error;
    return error;
}

void *__wrap_realloc(void *block, size_t size)
{
    if (must_fail())
        return NULL;
    return block ? __real_realloc(block, size) : counted(__real_realloc(NULL, size));
}

void *__wrap_malloc(size_t size)
{
    return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void __wrap_free(void *block)
{
    blocks -= !!block;
    __real_free(block);
}
