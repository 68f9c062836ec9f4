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
 * Driver calls, for the few tests that make their own.
 */

#ifndef TESTS_CONVERT_HARNESS_CUDA_H
#define TESTS_CONVERT_HARNESS_CUDA_H

#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"

#include "harness.h"

#define CHECK_CUDA(call) CHECK_EQUAL(call, CUDA_SUCCESS)

AVCUDADeviceContext *cuda_of_device(const AVBufferRef *device);
/** Makes the context current until cuda_leave(). */
CudaFunctions *cuda_enter(const AVCUDADeviceContext *cuda);
void cuda_leave(const AVCUDADeviceContext *cuda);

#endif /* TESTS_CONVERT_HARNESS_CUDA_H */
