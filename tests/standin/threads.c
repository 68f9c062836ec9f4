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
 * GPU threads as fibers. Each runs until it must wait, and each warp runs as far ahead of the
 * others as it may, so that a missing barrier gives a wrong result.
 */

#include "internal.h"

#define WARP_SIZE   32
#define MAX_THREADS 1024

enum State {
    RUNNABLE,
    AT_WARP_SYNC,
    AT_BLOCK_SYNC,
    FINISHED
};

typedef struct Thread {
    Fiber *fiber;
    enum State state;
    uint32_t offered[2]; ///< shuffles alternate, so that a fast lane cannot overwrite an offer
    int shuffles;
} Thread;

StandinThread standin_thread;

static Thread threads[MAX_THREADS];
static Kernel *current_kernel;
static const void *current_args;

static void yield(enum State state)
{
    Thread *self = &threads[standin_thread.index];

    self->state = state;
    standin_suspend(self->fiber);
}

static void run_thread(void)
{
    for (;;) {
        current_kernel(current_args);
        yield(FINISHED);
    }
}

static void resume(int index)
{
    standin_thread.index = index;
    if (!threads[index].fiber)
        threads[index].fiber = standin_allocated(standin_new_fiber(run_thread));
    standin_resume(threads[index].fiber);
}

/** Runs a warp to its next block barrier or its end. Returns whether any lane is left. */
static int run_warp(int first, int lanes)
{
    for (;;) {
        int count[FINISHED + 1] = { 0 };

        for (int i = first; i < first + lanes; i++) {
            if (threads[i].state != FINISHED)
                resume(i);
            count[threads[i].state]++;
        }
        if (!count[AT_WARP_SYNC])
            return count[AT_BLOCK_SYNC] > 0;
        if (count[AT_WARP_SYNC] != WARP_SIZE)
            standin_abort("only %d lanes reached a shuffle or warp barrier", count[AT_WARP_SYNC]);
    }
}

void standin_run_block(Kernel *kernel, const void *args)
{
    const int count = standin_thread.block_threads;
    int waiting;

    current_kernel = kernel;
    current_args   = args;
    for (int i = 0; i < count; i++) {
        threads[i].state    = RUNNABLE;
        threads[i].shuffles = 0;
    }
    do {
        waiting = 0;
        for (int first = 0; first < count; first += WARP_SIZE)
            waiting |= run_warp(first, count - first < WARP_SIZE ? count - first : WARP_SIZE);
    } while (waiting);
}

void standin_sync_block(void)
{
    yield(AT_BLOCK_SYNC);
}

void standin_sync_warp(void)
{
    yield(AT_WARP_SYNC);
}

uint32_t standin_shuffle(uint32_t value, int lane)
{
    const int index = standin_thread.index;
    const int turn  = threads[index].shuffles++ & 1;

    threads[index].offered[turn] = value;
    yield(AT_WARP_SYNC);
    return threads[index - index % WARP_SIZE + (lane & (WARP_SIZE - 1))].offered[turn];
}
