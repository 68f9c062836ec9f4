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
 * Sorts the sources of a call into launches, and queues those.
 *
 * All that a launch needs is in its arguments. So there is nothing on the GPU for calls on several
 * streams, or the launches of a CUDA graph, to overwrite.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_LAUNCHER_H
#define AVFILTER_CONVERT_CUDA_BATCH_LAUNCHER_H

#include "libavfilter/convert_cuda/gpu/modules.h"
#include "libavfilter/convert_cuda/gpu/residents.h"

#include "items.h"
#include "still.h"

#define CONVERT_OPEN_KINDS 8

/** The plan for one kind of source, and the sources that wait for its launch. */
typedef struct ConvertKind {
    ConvertPlan plan;
    int is_compiled; ///< for the plan's structure
    uint64_t last_use;
    ConvertWaiting waiting;
    ConvertWaiting waiting_still; ///< those that the still kernel serves
} ConvertKind;

typedef struct ConvertLauncher {
    const ConvertSlots *slots;
    ConvertDriver driver;
    AVCUDADeviceContext hwctx; ///< the device's, but with the stream of the current call
    ConvertModules modules;
    ConvertResidentBuffers residents;
    ConvertKind kinds[CONVERT_OPEN_KINDS];
    uint64_t uses;
    ConvertStill still;
    int has_started; ///< so there may be something to free, and the still kernel is decided

    const AVConvertCUDABatch *batch;
    int owes_padding; ///< no launch of this call has yet taken the items that have no source
} ConvertLauncher;

/** @param launcher  zeroed. It keeps the pointers, and must be closed even after an error. */
int ff_convert_open_launcher(ConvertLauncher *launcher, const ConvertSlots *slots,
                             const AVCUDADeviceContext *hwctx, void *log);
void ff_convert_close_launcher(ConvertLauncher *launcher);

/** @param batch  checked, and not empty */
int ff_convert_launch_batch(ConvertLauncher *launcher, ConvertSourceReader *reader,
                            const AVConvertCUDABatch *batch, CUstream stream);

#endif /* AVFILTER_CONVERT_CUDA_BATCH_LAUNCHER_H */
