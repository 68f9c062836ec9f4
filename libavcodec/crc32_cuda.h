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
 * CRC-32 of a buffer in CUDA device memory, computed where it lies.
 *
 * Device addresses are CUdeviceptr values and streams are CUstream (or cudaStream_t) values,
 * spelled so that this header needs none of CUDA's.
 */

#ifndef AVCODEC_CRC32_CUDA_H
#define AVCODEC_CRC32_CUDA_H

#include <stdint.h>

#include "libavutil/buffer.h"

struct CUstream_st;

enum AVCRC32Algorithm {
    AV_CRC32_ZLIB,       ///< CRC-32/ISO-HDLC, as in zlib, gzip and PNG
    AV_CRC32_CASTAGNOLI, ///< CRC-32C
    AV_CRC32_MPEG2,
    AV_CRC32_BZIP2,
};

/** Never changes after allocation, so any number of threads and streams may share one. */
typedef struct AVCRC32CUDA AVCRC32CUDA;

/**
 * Load the kernels and tables of an algorithm onto a device.
 *
 * @param ctx    receives the context, or NULL on failure
 * @param device a CUDA AVHWDeviceContext; the context takes a reference of its own
 * @return 0, AVERROR(ENOSYS) if libavcodec was built without the crc32 bitstream filter, or
 *         another negative error code
 */
int av_crc32_cuda_alloc(AVCRC32CUDA **ctx, AVBufferRef *device, enum AVCRC32Algorithm algorithm);

/** Free the context and set the pointer to NULL. Work queued with it must have finished. */
void av_crc32_cuda_free(AVCRC32CUDA **ctx);

/**
 * Queue the CRC of a buffer on a stream. This neither waits nor allocates.
 *
 * @param sum    device address, a multiple of 4, of the 32-bit word that receives the CRC. It must
 *               not overlap the data or the length.
 * @param data   device address of the bytes, with any alignment
 * @param size   how many bytes to sum, below 2^40; with length, the most to sum
 * @param length 0, or the device address, a multiple of 4, of a 32-bit count of bytes. It is read
 *               on the GPU, after earlier work on the stream, and a count above size means size.
 * @param stream a stream of the device's context; NULL is its default stream
 * @return 0 or a negative error code
 */
int av_crc32_cuda_buffer(const AVCRC32CUDA *ctx, uint64_t sum, uint64_t data, uint64_t size,
                         uint64_t length, struct CUstream_st *stream);

#endif /* AVCODEC_CRC32_CUDA_H */
