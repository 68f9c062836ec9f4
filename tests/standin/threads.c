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

#undef _FORTIFY_SOURCE // its longjmp refuses to change stacks

#include <setjmp.h>
#include <sys/mman.h>
#include <ucontext.h>

#include "internal.h"

#define WARP_SIZE   32
#define MAX_THREADS 1024
#define STACK_BYTES (256 << 10)

enum State {
    RUNNABLE,
    AT_WARP_SYNC,
    AT_BLOCK_SYNC,
    FINISHED
};

typedef struct Fiber {
    jmp_buf registers;
    const void *stack;
    size_t stack_bytes;
    enum State state;
    uint32_t offered[2]; ///< shuffles alternate, so that a fast lane cannot overwrite an offer
    int shuffles;
} Fiber;

StandinThread standin_thread;

static Fiber scheduler, fibers[MAX_THREADS];
static Kernel *current_kernel;
static const void *current_args;

/* AddressSanitizer, if it is there, must be told of each change of stack. */
// NOLINTBEGIN(bugprone-reserved-identifier)
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **, const void *, size_t);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *, const void **, size_t *);
// NOLINTEND(bugprone-reserved-identifier)

static void arrive(void *fake_stack, Fiber *from)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(fake_stack, &from->stack, &from->stack_bytes);
}

/** Enters `to` through `start` the first time. */
__attribute__((no_sanitize_address)) static void switch_fiber(Fiber *from, Fiber *to,
                                                              const ucontext_t *start)
{
    static void *fake_stacks[MAX_THREADS + 1];
    void **fake_stack = &fake_stacks[from == &scheduler ? MAX_THREADS : from - fibers];

    if (_setjmp(from->registers)) {
        arrive(*fake_stack, to);
        return;
    }
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(fake_stack, to->stack, to->stack_bytes);
    if (start)
        setcontext(start);
    _longjmp(to->registers, 1);
}

static void yield(enum State state)
{
    Fiber *self = &fibers[standin_thread.index];

    self->state = state;
    switch_fiber(self, &scheduler, NULL);
}

static void fiber_main(void)
{
    arrive(NULL, &scheduler);
    for (;;) {
        current_kernel(current_args);
        yield(FINISHED);
    }
}

static void resume(int index)
{
    static ucontext_t start;
    Fiber *fiber = &fibers[index];
    void *stack;

    standin_thread.index = index;
    if (fiber->stack) {
        switch_fiber(&scheduler, fiber, NULL);
        return;
    }
    stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED || getcontext(&start))
        standin_abort("cannot make a fiber");
    fiber->stack       = stack;
    fiber->stack_bytes = STACK_BYTES;
    start.uc_stack     = (stack_t){ .ss_sp = stack, .ss_size = STACK_BYTES };
    makecontext(&start, fiber_main, 0);
    switch_fiber(&scheduler, fiber, &start);
}

/** Runs a warp to its next block barrier or its end. Returns whether any lane is left. */
static int run_warp(int first, int lanes)
{
    for (;;) {
        int count[FINISHED + 1] = { 0 };

        for (int i = first; i < first + lanes; i++) {
            if (fibers[i].state != FINISHED)
                resume(i);
            count[fibers[i].state]++;
        }
        if (!count[AT_WARP_SYNC])
            return count[AT_BLOCK_SYNC] > 0;
        if (count[AT_WARP_SYNC] != WARP_SIZE)
            standin_abort("only %d lanes reached a shuffle or warp barrier", count[AT_WARP_SYNC]);
    }
}

void standin_run_block(Kernel *kernel, const void *args)
{
    const int threads = standin_thread.block_threads;
    int waiting;

    current_kernel = kernel;
    current_args   = args;
    for (int i = 0; i < threads; i++) {
        fibers[i].state    = RUNNABLE;
        fibers[i].shuffles = 0;
    }
    do {
        waiting = 0;
        for (int first = 0; first < threads; first += WARP_SIZE)
            waiting |= run_warp(first, threads - first < WARP_SIZE ? threads - first : WARP_SIZE);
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
    const int turn  = fibers[index].shuffles++ & 1;

    fibers[index].offered[turn] = value;
    yield(AT_WARP_SYNC);
    return fibers[index - index % WARP_SIZE + (lane & (WARP_SIZE - 1))].offered[turn];
}
