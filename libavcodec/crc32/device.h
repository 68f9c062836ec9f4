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
 * What all filters of the process share on one GPU: a context, its kernels and its buffers.
 */

#ifndef AVCODEC_CRC32_DEVICE_H
#define AVCODEC_CRC32_DEVICE_H

#include "pool.h"
#include "stage.h"

typedef struct CRC32Device {
    CRC32Pool pool;
    CRC32Stager stager; ///< for filters that leave the number of threads open

    /* Private */
    struct CRC32Device *next;
    int users;
    int ordinal; ///< -1 if the context is that of some CUDA frames
    AVBufferRef *context;
    CRC32Kernels kernels[CRC32_NB_ALGORITHMS]; ///< loaded on demand
} CRC32Device;

/**
 * @param frames  the device of CUDA frames, or NULL for messages in host memory
 * @param ordinal without frames, which GPU to use
 * @param k       receives the algorithm's kernels, borrowed until the device is closed
 */
int ff_crc32_device_open(CRC32Device **device, CRC32Kernels *k, AVBufferRef *frames, int ordinal,
                         const CRC32Algorithm *algorithm, void *log);
void ff_crc32_device_close(CRC32Device **device, const CRC32Kernels *k);

#endif /* AVCODEC_CRC32_DEVICE_H */
