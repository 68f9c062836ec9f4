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
 * Runs requests on a CUDA device: a launch for each pass, on the device's stream.
 *
 * It waits for the stream only to enlarge a buffer, to evict a module, and when it is closed.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_RUNNER_H
#define AVFILTER_CONVERT_CUDA_GPU_RUNNER_H

#include "modules.h"
#include "residents.h"

typedef struct ConvertRunner {
    AVBufferRef *device;
    ConvertDriver driver;
    ConvertModules modules;
    ConvertPlan plan;
    /** That of the structure before. Planning takes milliseconds, and a stream can go back and
     * forth, as between progressive and interlaced frames. */
    ConvertPlan spare;

    ConvertBuffer tables[CONVERT_MAX_PASSES], scratch[CONVERT_MAX_PASSES];
    ConvertResidentBuffers residents;
    int buffers_ready; ///< tables and scratch are those of the plan's geometry
    int has_run;       ///< so there may be something to wait for and to free
} ConvertRunner;

/**
 * @param runner  zeroed or closed
 * @param device  an AVHWDeviceContext
 */
int ff_convert_open_runner(ConvertRunner *runner, AVBufferRef *device, void *log);

/** Does nothing to a runner that is not open. */
void ff_convert_close_runner(ConvertRunner *runner);

/** Makes runner->plan serve the request. This is cheap if it already does, and calls no CUDA. */
int ff_convert_prepare(ConvertRunner *runner, const ConvertRequest *request);

/** Queues the prepared conversion. */
int ff_convert_run(ConvertRunner *runner, const ConvertMemory *out, const ConvertMemory *in);

#endif /* AVFILTER_CONVERT_CUDA_GPU_RUNNER_H */
