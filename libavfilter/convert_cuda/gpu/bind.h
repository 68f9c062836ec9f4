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
 * Binding: from a pass and the memory of its frames to all that one launch needs.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_BIND_H
#define AVFILTER_CONVERT_CUDA_GPU_BIND_H

#include "libavfilter/convert_cuda/plan/plan.h"
#include "libavfilter/convert_cuda/plan/resident.h"

/** Where a plane lies on the GPU. */
typedef struct ConvertPlaneMemory {
    uint64_t address;
    int pitch;    ///< may be negative
    uint64_t end; ///< of the allocation, up to which loads may overrun a row; 0 if it is unknown
} ConvertPlaneMemory;

/** Where a frame lies on the GPU. Any addresses and pitches will do. */
typedef struct ConvertMemory {
    ConvertPlaneMemory planes[4];
} ConvertMemory;

/** All the memory that one pass touches. */
typedef struct ConvertBindings {
    ConvertMemory in, out;
    uint64_t tables;
    uint64_t residents[CONVERT_RESIDENTS];
    uint64_t reshaping;
} ConvertBindings;

typedef struct ConvertLaunch {
    enum ConvertKernel kernel;
    ConvertLaunchShape shape;
    ConvertSpec spec;
    ConvertKernelArgs args;
} ConvertLaunch;

void ff_convert_bind(ConvertLaunch *launch, const ConvertPass *pass,
                     const ConvertBindings *bindings);

/** Whether tiles can load any part of this area with CONVERT_LOAD_VECTORS. */
int ff_convert_can_load_vectors(const ConvertStructurePlan *structure, const ConvertRect *area,
                                const ConvertMemory *in);

#endif /* AVFILTER_CONVERT_CUDA_GPU_BIND_H */
