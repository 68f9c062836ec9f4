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
 * What a GPU can do, and the driver calls that FFmpeg's loader leaves out.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_DRIVER_H
#define AVFILTER_CONVERT_CUDA_GPU_DRIVER_H

#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"

#include "libavutil/cuda_check.h"

#include "libavfilter/convert_cuda/plan/parts.h"

#define CONVERT_CALL(driver, call) FF_CUDA_CHECK_DL((driver)->log, (driver)->cu, (driver)->cu->call)

struct ConvertDriverLaunch;

typedef CUresult CUDAAPI ConvertLaunchEx(const struct ConvertDriverLaunch *config,
                                         CUfunction kernel, void **args, void **extra);

typedef struct ConvertDriver {
    void *log;
    AVCUDADeviceContext *hwctx;
    CudaFunctions *cu;
    ConvertLimits limits;
    /**
     * From sm_90, a kernel can be set up while the one before it drains, which hides most of the
     * gap between them. It must then wait for that one itself, before it touches memory.
     */
    int launches_early;
    ConvertLaunchEx *cuLaunchKernelEx;
} ConvertDriver;

/** Makes the device's context current. */
int ff_convert_enter(const ConvertDriver *driver);
/** Undoes that. @return ret if it is an error, else its own status */
int ff_convert_leave(const ConvertDriver *driver, int ret);

/* The rest are called between those two. */

/** Fills in all that follows `cu`. */
int ff_convert_query_driver(ConvertDriver *driver);

/** Lets the kernel have all the shared memory of driver->limits. */
int ff_convert_allow_shared_memory(const ConvertDriver *driver, CUfunction kernel);

/** @return whether the stream is being captured into a CUDA graph, or an AVERROR */
int ff_convert_is_capturing(const ConvertDriver *driver);

int ff_convert_queue_kernel(const ConvertDriver *driver, CUfunction kernel,
                            const ConvertLaunchShape *shape, void *args);

#endif /* AVFILTER_CONVERT_CUDA_GPU_DRIVER_H */
