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

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

#define MAX_TESTS   1024
#define SKIP_STATUS 77

static struct {
    char name[96];
    void (*run)(int shard);
    int shard;
} tests[MAX_TESTS];
static int nb_tests;

void check_register(const char *name, void (*test)(int shard), int shards)
{
    for (int shard = 0; shard < shards; shard++, nb_tests++) {
        CHECK(nb_tests < MAX_TESTS);
        snprintf(tests[nb_tests].name, sizeof(tests->name), shards > 1 ? "%s.%d" : "%s", name,
                 shard);
        tests[nb_tests].run   = test;
        tests[nb_tests].shard = shard;
    }
}

int check_main(int argc, char **argv)
{
    const int list = argc == 2 && !strcmp(argv[1], "--list");

    for (int i = 0; argc == 2 && i < nb_tests; i++) {
        if (list) {
            puts(tests[i].name);
        } else if (!strcmp(argv[1], tests[i].name)) {
            tests[i].run(tests[i].shard);
            return 0;
        }
    }
    if (!list)
        fprintf(stderr, "usage: %s --list | TEST\n", argv[0]);
    return !list;
}

/* Both leave at once: what the test still holds is no leak worth reporting. */

void check_fail(const char *file, int line, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    printf("FAIL %s:%d: ", file, line);
    vprintf(format, args);
    putchar('\n');
    va_end(args);
    fflush(NULL);
    _exit(1);
}

void check_skip(const char *reason)
{
    printf("SKIP: %s\n", reason);
    fflush(NULL);
    _exit(SKIP_STATUS);
}

void check_equal(const char *file, int line, const char *what, long long actual, long long expected)
{
    if (actual != expected)
        check_fail(file, line, "%s is %lld, expected %lld", what, actual, expected);
}

void check_ok(const char *file, int line, const char *what, int status)
{
    if (status < 0)
        check_fail(file, line, "%s: %s", what, av_err2str(status));
}

int check_on_gpu(void)
{
    const char *driver = getenv("CUDA_DRIVER");

    return driver && !strcmp(driver, "gpu");
}

void *check_standin_symbol(const char *name)
{
    void *library = dlopen("libcuda.so.1", RTLD_LAZY);
    void *symbol  = library ? dlsym(library, name) : NULL;

    if (!symbol)
        check_skip("needs the CPU stand-in");
    return symbol;
}
