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
 * Host memory that can be pinned for a while, within a cap for the whole process.
 *
 * The memory is FFmpeg's own, and is only registered with the driver. What the driver allocates
 * itself dies with the context, which an application may destroy while it still holds frames.
 */

#ifndef AVFILTER_CUDA_TRANSFER_PIN_H
#define AVFILTER_CUDA_TRANSFER_PIN_H

#include <stddef.h>
#include <stdint.h>

#include "libavutil/hwcontext.h"

/** The system can neither swap nor move pinned pages, so all filters together pin no more. */
#define CUDA_MAX_PINNED_BYTES ((size_t)512 << 20)
/** Smaller frames would take too many transfers to repay the pinning. */
#define CUDA_MIN_PINNED_BYTES ((size_t)256 << 10)

/** Whole pages, so that pinning them affects no other allocation. */
typedef struct CUDAHostPages {
    uint8_t *data;
    size_t size;
    int pinned;
    void *allocation;
} CUDAHostPages;

/** Allocates at least size bytes, neither pinned nor cleared. */
int ff_cuda_pages_alloc(CUDAHostPages *pages, size_t size);
/** They must not be pinned. Any thread may call it, also when the device is gone. */
void ff_cuda_pages_free(CUDAHostPages *pages);

/**
 * Takes milliseconds. A failure leaves the pages as they were, and is logged only as verbose.
 *
 * @return 0, AVERROR(EAGAIN) at once if the cap leaves no room now, or another error if the driver
 *         refuses
 */
int ff_cuda_pages_pin(CUDAHostPages *pages, const AVHWDeviceContext *device, void *log);
/** Leaves their contents alone, so other threads may be using them. Does nothing if not pinned. */
void ff_cuda_pages_unpin(CUDAHostPages *pages, const AVHWDeviceContext *device, void *log);

#endif /* AVFILTER_CUDA_TRANSFER_PIN_H */
