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
 * A stand-in for libcuda.so.1 that runs the real kernel source on the CPU. It aborts on misuse
 * (a stray or misaligned access, no current context) and fails the process at exit on a leak.
 *
 * Environment: STANDIN_FAIL=[NAME:]N makes the Nth driver call, or the Nth call whose name starts
 * with NAME, fail; N+ makes every later such call fail too. STANDIN_DEVICES is the device count.
 * STANDIN_SM=86, 75 or 30 makes the last device an older GPU than the others, which are sm_90.
 * STANDIN_MULTIPROCESSORS is how many each device has, 2 by default.
 * STANDIN_RUN=ptx interprets the PTX of the modules that load from then on, which is slower than
 * the default, STANDIN_RUN=source, but runs what a GPU would be given.
 */

#ifndef TESTS_STANDIN_STANDIN_H
#define TESTS_STANDIN_STANDIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For tests, which find them with dlsym. */

/** How many calls so far have a name that starts with prefix. */
long standin_count_calls(const char *prefix);
/** Device memory that is allocated now. */
size_t standin_device_bytes(void);
/** Host memory that cuMemHostRegister() has pinned now. */
size_t standin_registered_bytes(void);
/** As STANDIN_FAIL, counting from now; NULL ends it. Returns how many calls the last one failed. */
long standin_fail(const char *rule);

/** A kernel whose source is built into the stand-in. */
typedef struct StandinKernel {
    const char *name, *file;
    void (*run)(const void *args);
    long interpreted;       ///< how many launches ran its PTX
    long interpreted_early; ///< how many of those were programmatic dependents
    struct StandinKernel *next;
} StandinKernel;

/** The first in the list of them all. */
const StandinKernel *standin_kernels(void);

/* For kernels. */

void standin_register_kernel(StandinKernel *kernel);

#define STANDIN_MAX_SPEC_WORDS 2048

typedef struct StandinThread {
    int index, block_threads;
    int block_x, block_y, blocks_across;
    const uint32_t *spec;
    uint8_t *shared;
} StandinThread;

/** The running thread. Launches take turns, so one variable serves. */
extern StandinThread standin_thread;

void standin_check_access(uint64_t address, size_t size);
void standin_sync_block(void);
void standin_sync_warp(void);
uint32_t standin_shuffle(uint32_t value, int lane);

#ifdef __cplusplus
}
#endif

#endif /* TESTS_STANDIN_STANDIN_H */
