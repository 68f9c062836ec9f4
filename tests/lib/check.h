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
 * The harness of the test programs. tests/run starts a process for each test.
 */

#ifndef TESTS_LIB_CHECK_H
#define TESTS_LIB_CHECK_H

#include "libavutil/error.h"

/** Defines a test that runs `count` times, each in its own process, with `shard` from 0 up. */
#define TEST_SHARDS(name, count)                                   \
    static void test_##name(int shard);                            \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        check_register(#name, test_##name, count);                 \
    }                                                              \
    static void test_##name(int shard)

#define TEST(name) TEST_SHARDS(name, 1)

#define FAIL(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)

#define CHECK(condition) ((condition) ? (void)0 : FAIL("%s", #condition))

#define CHECK_EQUAL(actual, expected) \
    check_equal(__FILE__, __LINE__, #actual, (long long)(actual), (long long)(expected))

/** For calls that return an AVERROR. */
#define CHECK_OK(call) check_ok(__FILE__, __LINE__, #call, call)

void check_register(const char *name, void (*test)(int shard), int shards);
int check_main(int argc, char **argv);

__attribute__((noreturn, format(printf, 3, 4))) void check_fail(const char *file, int line,
                                                                const char *format, ...);
/** The wording decides which runs expect the skip. tests/run lists the kinds. */
__attribute__((noreturn)) void check_skip(const char *reason);
void check_equal(const char *file, int line, const char *what, long long actual,
                 long long expected);
void check_ok(const char *file, int line, const char *what, int status);

int check_on_gpu(void);

/** A function of standin/standin.h. On a GPU this skips the test, so call it first. */
#define STANDIN(function) ((__typeof__(function) *)check_standin_symbol(#function))
void *check_standin_symbol(const char *name);

#endif /* TESTS_LIB_CHECK_H */
