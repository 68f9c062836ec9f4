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
 * What the stand-in needs of the system, where Linux and Windows differ.
 */

#ifndef TESTS_STANDIN_SYSTEM_H
#define TESTS_STANDIN_SYSTEM_H

#include <stddef.h>

/** NULL if there is no memory. */
void *standin_alloc_aligned(size_t alignment, size_t size);
void standin_free_aligned(void *memory);

size_t standin_page_bytes(void);

/** Ends the process from a destructor, with another status than it was ending with. */
void standin_exit_now(int status);

/** A stack of its own, which runs on whichever thread resumes it. It lasts until the exit. */
typedef struct Fiber Fiber;

/** `run` never returns. NULL if there is no memory. */
Fiber *standin_new_fiber(void (*run)(void));
/** Runs a fiber until it calls standin_suspend(). One thread at a time may call it. */
void standin_resume(Fiber *fiber);
void standin_suspend(Fiber *self);

#endif /* TESTS_STANDIN_SYSTEM_H */
