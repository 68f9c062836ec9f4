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
 * What all driver calls share: the lock, counting, injected failures and the leak check.
 */

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define MAX_CALL_NAMES 128
#define LEAK_STATUS    86

static pthread_mutex_t lock;
static long live[RESOURCE_NB];

static struct {
    const char *name;
    long count;
} calls[MAX_CALL_NAMES];

static struct {
    char prefix[64];
    long countdown, failed;
    int sticky;
} fault;

void standin_abort(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    fputs("CUDA stand-in: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    abort();
}

void *standin_allocated(void *memory)
{
    if (!memory)
        standin_abort("out of memory");
    return memory;
}

void standin_track(enum Resource resource, int change)
{
    live[resource] += change;
}

static int starts_with(const char *name, const char *prefix)
{
    return !strncmp(name, prefix, strlen(prefix));
}

int standin_enter(const char *name)
{
    int i = 0;

    pthread_mutex_lock(&lock);
    while (calls[i].name && calls[i].name != name)
        i++;
    calls[i].name = name;
    calls[i].count++;

    if (!fault.countdown || !starts_with(name, fault.prefix) || --fault.countdown)
        return 0;
    fault.countdown = fault.sticky;
    fault.failed++;
    return 1;
}

void standin_leave(const int *unused)
{
    pthread_mutex_unlock(&lock);
}

long standin_count_calls(const char *prefix)
{
    long count = 0;

    pthread_mutex_lock(&lock);
    for (int i = 0; calls[i].name; i++)
        if (starts_with(calls[i].name, prefix))
            count += calls[i].count;
    pthread_mutex_unlock(&lock);
    return count;
}

long standin_fail(const char *rule)
{
    long failed;

    pthread_mutex_lock(&lock);
    failed = fault.failed;
    memset(&fault, 0, sizeof(fault));
    if (rule) {
        const char *colon = strchr(rule, ':');
        char *end;

        if (colon)
            snprintf(fault.prefix, sizeof(fault.prefix), "%.*s", (int)(colon - rule), rule);
        fault.countdown = strtol(colon ? colon + 1 : rule, &end, 10);
        fault.sticky    = *end == '+';
    }
    pthread_mutex_unlock(&lock);
    return failed;
}

__attribute__((constructor)) static void start(void)
{
    pthread_mutexattr_t recursive;

    pthread_mutexattr_init(&recursive);
    pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &recursive);
    standin_fail(getenv("STANDIN_FAIL"));
}

__attribute__((destructor)) static void report_leaks(void)
{
    static const char *const names[RESOURCE_NB] = { "contexts", "allocations", "modules",
                                                    "streams, events or context pushes" };
    int leaked                                  = 0;

    for (int i = 0; i < RESOURCE_NB; i++) {
        if (live[i]) {
            fprintf(stderr, "CUDA stand-in: leaked %ld %s\n", live[i], names[i]);
            leaked = 1;
        }
    }
    if (leaked) {
        fflush(NULL);
        standin_exit_now(LEAK_STATUS);
    }
}

CUresult cuGetErrorName(CUresult error, const char **name)
{
    *name = error == ERROR_INVALID_DEVICE  ? "CUDA_ERROR_INVALID_DEVICE"
            : error == ERROR_INVALID_VALUE ? "CUDA_ERROR_INVALID_VALUE"
            : error == ERROR_NO_DEVICE     ? "CUDA_ERROR_NO_DEVICE"
                                           : "CUDA_ERROR_UNKNOWN";
    return CUDA_SUCCESS;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    *text = "error from the CPU stand-in";
    return CUDA_SUCCESS;
}
