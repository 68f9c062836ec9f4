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

#define WIN32_LEAN_AND_MEAN

#include <malloc.h>
#include <windows.h>

#include "system.h"

#define STACK_BYTES (256 << 10)

static void *scheduler;

/** FFmpeg closes the library with each device, and the counts must last until the exit. */
__attribute__((constructor)) static void stay_loaded(void)
{
    HMODULE self;

    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       (const wchar_t *)&scheduler, &self);
}

void *standin_alloc_aligned(size_t alignment, size_t size)
{
    return _aligned_malloc(size, alignment);
}

void standin_free_aligned(void *memory)
{
    _aligned_free(memory);
}

size_t standin_page_bytes(void)
{
    SYSTEM_INFO system;

    GetSystemInfo(&system);
    return system.dwPageSize;
}

void standin_exit_now(int status)
{
    TerminateProcess(GetCurrentProcess(), status);
}

static void WINAPI start(void *run)
{
    ((void (*)(void))run)();
}

Fiber *standin_new_fiber(void (*run)(void))
{
    return CreateFiberEx(0, STACK_BYTES, 0, start, run);
}

void standin_resume(Fiber *fiber)
{
    static _Thread_local void *this_thread;

    if (!this_thread)
        this_thread = ConvertThreadToFiber(NULL);
    scheduler = this_thread;
    SwitchToFiber(fiber);
}

void standin_suspend(Fiber *self)
{
    SwitchToFiber(scheduler);
}
