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

#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"

#include "libavutil/cuda_check.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"
#include "libavutil/thread.h"

#include "pin.h"

#define CHECK_CU(call) FF_CUDA_CHECK_DL(log, cu, call)

/** The largest page of any system that has CUDA. */
#define PAGE_BYTES ((size_t)64 << 10)

/* What ffnvcodec lacks of the driver's API. Every driver that FFmpeg accepts has it. */

#define REGISTER_FOR_ALL_CONTEXTS 1

typedef CUresult CUDAAPI HostRegister(void *data, size_t size, unsigned flags);
typedef CUresult CUDAAPI HostUnregister(void *data);

static AVMutex cap_lock = AV_MUTEX_INITIALIZER;
static size_t pinned_bytes;

static int reserve(size_t size)
{
    int fits;

    ff_mutex_lock(&cap_lock);
    fits = size <= CUDA_MAX_PINNED_BYTES - pinned_bytes;
    if (fits)
        pinned_bytes += size;
    ff_mutex_unlock(&cap_lock);
    return fits;
}

static void release(size_t size)
{
    ff_mutex_lock(&cap_lock);
    pinned_bytes -= size;
    ff_mutex_unlock(&cap_lock);
}

int ff_cuda_pages_alloc(CUDAHostPages *pages, size_t size)
{
    void *allocation;

    if (size > SIZE_MAX - 2 * PAGE_BYTES)
        return AVERROR(ENOMEM);
    size       = FFALIGN(size, PAGE_BYTES);
    allocation = av_malloc(size + PAGE_BYTES);
    if (!allocation)
        return AVERROR(ENOMEM);
    *pages = (CUDAHostPages){
        .data       = (uint8_t *)allocation + -(uintptr_t)allocation % PAGE_BYTES,
        .size       = size,
        .allocation = allocation,
    };
    return 0;
}

void ff_cuda_pages_free(CUDAHostPages *pages)
{
    av_free(pages->allocation);
    *pages = (CUDAHostPages){ 0 };
}

int ff_cuda_pages_pin(CUDAHostPages *pages, const AVHWDeviceContext *device, void *log)
{
    const AVCUDADeviceContext *hwctx = device->hwctx;
    const CudaFunctions *cu          = hwctx->internal->cuda_dl;
    CUcontext popped;
    CUresult result;

    if (!reserve(pages->size))
        return AVERROR(EAGAIN);
    result = cu->cuCtxPushCurrent(hwctx->cuda_ctx);
    if (result == CUDA_SUCCESS) {
        HostRegister *cuMemHostRegister =
            (HostRegister *)FFNV_SYM_FUNC(cu->lib, "cuMemHostRegister_v2");

        result = cuMemHostRegister(pages->data, pages->size, REGISTER_FOR_ALL_CONTEXTS);
        cu->cuCtxPopCurrent(&popped);
    }
    if (result != CUDA_SUCCESS) {
        release(pages->size);
        av_log(log, AV_LOG_VERBOSE, "Cannot pin memory (CUDA error %d); transfers are slower.\n",
               (int)result);
        return AVERROR_EXTERNAL;
    }
    pages->pinned = 1;
    av_log(log, AV_LOG_VERBOSE, "Pinned %zu KiB of host memory.\n", pages->size >> 10);
    return 0;
}

void ff_cuda_pages_unpin(CUDAHostPages *pages, const AVHWDeviceContext *device, void *log)
{
    const AVCUDADeviceContext *hwctx = device->hwctx;
    const CudaFunctions *cu          = hwctx->internal->cuda_dl;
    HostUnregister *cuMemHostUnregister;
    CUcontext popped;
    int entered;

    if (!pages->pinned)
        return;
    cuMemHostUnregister = (HostUnregister *)FFNV_SYM_FUNC(cu->lib, "cuMemHostUnregister");
    entered             = CHECK_CU(cu->cuCtxPushCurrent(hwctx->cuda_ctx)) >= 0;
    CHECK_CU(cuMemHostUnregister(pages->data));
    if (entered)
        CHECK_CU(cu->cuCtxPopCurrent(&popped));
    release(pages->size);
    pages->pinned = 0;
}
