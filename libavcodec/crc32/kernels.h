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
 * The kernels and tables of one algorithm on one device.
 */

#ifndef AVCODEC_CRC32_KERNELS_H
#define AVCODEC_CRC32_KERNELS_H

#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"
#include "libavutil/cuda_check.h"

#include "algorithm.h"
#include "job.h"

typedef struct CRC32Kernels {
    void *log;
    AVBufferRef *device;
    AVCUDADeviceContext *hwctx;
    CudaFunctions *cu;

    CUmodule module;
    CUfunction message, segments;
    CRC32Parameters parameters;
    int max_blocks; ///< as many as run at once
} CRC32Kernels;

/** Logs the failure of a driver call, and turns it into an AVERROR. */
#define CRC32_CHECK(k, call) FF_CUDA_CHECK_DL((k)->log, (k)->cu, call)
#define CRC32_CALL(k, call)                                                                    \
    ff_cuda_check((k)->log, (k)->cu->cuGetErrorName, (k)->cu->cuGetErrorString, (k)->cu->call, \
                  #call)

/** Takes a zeroed struct, which must be unloaded even after a failure. */
int ff_crc32_kernels_load(CRC32Kernels *k, AVBufferRef *device, const CRC32Algorithm *algorithm,
                          void *log);
void ff_crc32_kernels_unload(CRC32Kernels *k);

/** Makes the device's context current, as the launches need. */
int ff_crc32_enter(const CRC32Kernels *k);
/** Undoes a successful ff_crc32_enter(). Returns ret, or its own error. */
int ff_crc32_leave(const CRC32Kernels *k, int ret);

/** See CRC32MessageArgs for sum and length. */
int ff_crc32_launch_frame(const CRC32Kernels *k, CUdeviceptr sum, const CRC32Message *frame,
                          CUstream stream);
int ff_crc32_launch_buffer(const CRC32Kernels *k, CUdeviceptr sum, CUdeviceptr data, uint64_t size,
                           CUdeviceptr length, CUstream stream);

/** See CRC32SegmentsArgs. */
int ff_crc32_launch_segments(const CRC32Kernels *k, CUdeviceptr sums, CUdeviceptr segments,
                             int nb_segments, CUstream stream);

#endif /* AVCODEC_CRC32_KERNELS_H */
