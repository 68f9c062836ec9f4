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
 * Runs requests on a CUDA device: one launch on its stream, with no synchronisation.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_RUNNER_H
#define AVFILTER_CONVERT_CUDA_GPU_RUNNER_H

#include "modules.h"

typedef struct ConvertDevice {
    AVBufferRef *ref;
    ConvertDriver driver;
    ConvertModules modules;

    ConvertRequest request; ///< what `plan` was made for; zero if there is none
    ConvertPlan plan;
    int tables_uploaded;
    CUdeviceptr tables;
    size_t tables_size;
} ConvertDevice;

/** @param device  zeroed or closed */
int ff_convert_open_device(ConvertDevice *device, AVBufferRef *ref, void *log);

/** Does nothing to a device that is not open. */
void ff_convert_close_device(ConvertDevice *device);

/** Makes device->plan serve the request. This is cheap if it already does. */
int ff_convert_prepare(ConvertDevice *device, const ConvertRequest *request);

/** Queues the prepared conversion. The frames may have any addresses and pitches. */
int ff_convert_launch(ConvertDevice *device, AVFrame *out, const AVFrame *in);

#endif /* AVFILTER_CONVERT_CUDA_GPU_RUNNER_H */
