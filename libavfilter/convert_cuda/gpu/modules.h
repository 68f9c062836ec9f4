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
 * Specialised kernels, compiled on demand and kept for when their spec comes back.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_MODULES_H
#define AVFILTER_CONVERT_CUDA_GPU_MODULES_H

#include "driver.h"

#define CONVERT_CACHED_MODULES 32

typedef struct ConvertModule {
    CUmodule module; ///< NULL if the slot is free
    CUfunction function;
    enum ConvertKernel kernel;
    ConvertSpec spec;
    uint64_t last_use;
} ConvertModule;

typedef struct ConvertModules {
    ConvertModule slots[CONVERT_CACHED_MODULES];
    int latest;
    uint64_t uses;
    /** No module is evicted, since a CUDA graph may hold its kernel. When the slots are full, more
     * follow. */
    int keeps_all;
    struct ConvertModules *more;
} ConvertModules;

/* The device's context must be current for both. */

int ff_convert_get_kernel(CUfunction *function, ConvertModules *modules, enum ConvertKernel kernel,
                          const ConvertSpec *spec, const ConvertDriver *driver);

/** No kernel of theirs may still be running. */
void ff_convert_unload_modules(ConvertModules *modules, const ConvertDriver *driver);

#endif /* AVFILTER_CONVERT_CUDA_GPU_MODULES_H */
