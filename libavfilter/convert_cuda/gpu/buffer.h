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
 * GPU memory that grows as it is needed. The device's context must be current.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_BUFFER_H
#define AVFILTER_CONVERT_CUDA_GPU_BUFFER_H

#include "driver.h"

/** Starts zeroed. */
typedef struct ConvertBuffer {
    CUdeviceptr address;
    size_t size;
} ConvertBuffer;

/** Makes it at least this large. Growing loses its contents, and waits for the stream. */
int ff_convert_reserve(ConvertBuffer *buffer, size_t size, const ConvertDriver *driver);

/** Queues a copy behind the kernels that still read the old contents. `data` can go at once. */
int ff_convert_upload(ConvertBuffer *buffer, const void *data, size_t size,
                      const ConvertDriver *driver);

/** No kernel may still be using it. */
void ff_convert_free_buffer(ConvertBuffer *buffer, const ConvertDriver *driver);

#endif /* AVFILTER_CONVERT_CUDA_GPU_BUFFER_H */
