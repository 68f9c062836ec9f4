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

#undef _FORTIFY_SOURCE // its longjmp refuses to change stacks

#include <setjmp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "internal.h"

#define STACK_BYTES (256 << 10)

struct Fiber {
    jmp_buf registers;
    const void *stack;
    size_t stack_bytes;
    void *fake_stack;  ///< AddressSanitizer's
    void (*run)(void); ///< NULL once it has started
};

static Fiber scheduler, *starting;

void *standin_alloc_aligned(size_t alignment, size_t size)
{
    void *memory;

    return posix_memalign(&memory, alignment, size) ? NULL : memory;
}

void standin_free_aligned(void *memory)
{
    free(memory);
}

size_t standin_page_bytes(void)
{
    return sysconf(_SC_PAGESIZE);
}

void standin_exit_now(int status)
{
    _exit(status);
}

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
    if (_setjmp(from->registers)) {
        arrive(from->fake_stack, to);
        return;
    }
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(&from->fake_stack, to->stack, to->stack_bytes);
    if (start)
        setcontext(start);
    _longjmp(to->registers, 1);
}

static void start_fiber(void)
{
    void (*run)(void) = starting->run;

    starting->run = NULL;
    arrive(NULL, &scheduler);
    run();
}

Fiber *standin_new_fiber(void (*run)(void))
{
    // The fiber lies above its stack, and so is no part of the heap that tests count.
    char *stack = mmap(NULL, STACK_BYTES + sizeof(Fiber), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    Fiber *fiber;

    if (stack == MAP_FAILED)
        return NULL;
    fiber  = (Fiber *)(stack + STACK_BYTES);
    *fiber = (Fiber){ .stack = stack, .stack_bytes = STACK_BYTES, .run = run };
    return fiber;
}

void standin_resume(Fiber *fiber)
{
    static ucontext_t start;

    if (!fiber->run) {
        switch_fiber(&scheduler, fiber, NULL);
        return;
    }
    if (getcontext(&start))
        standin_abort("cannot start a fiber");
    start.uc_stack = (stack_t){ .ss_sp = (void *)fiber->stack, .ss_size = STACK_BYTES };
    makecontext(&start, start_fiber, 0);
    starting = fiber;
    switch_fiber(&scheduler, fiber, &start);
}

void standin_suspend(Fiber *self)
{
    switch_fiber(self, &scheduler, NULL);
}
