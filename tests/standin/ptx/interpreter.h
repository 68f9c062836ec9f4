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
 * An interpreter of PTX, the text that the driver compiles for a GPU. It knows what compilers make
 * of this project's kernels: one parameter, no calls, no local memory and no generic addresses.
 * It aborts on anything else, and names it.
 */

#ifndef TESTS_STANDIN_PTX_INTERPRETER_H
#define TESTS_STANDIN_PTX_INTERPRETER_H

#include <stddef.h>

typedef struct PTXModule PTXModule;
typedef struct PTXKernel PTXKernel;

/** The text must outlive the module. */
PTXModule *ptx_decode_module(const char *text);
void ptx_free_module(PTXModule *module);

/** NULL if the module has no such kernel. */
const PTXKernel *ptx_find_kernel(const PTXModule *module, const char *name);
/** The largest block that the kernel declares it can run in. */
int ptx_max_threads(const PTXKernel *kernel);

/** Runs the block that standin_thread describes. */
void ptx_run_block(const PTXKernel *kernel, const void *parameter, size_t shared_bytes);

#endif /* TESTS_STANDIN_PTX_INTERPRETER_H */
