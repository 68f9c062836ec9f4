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
 * Device and pinned memory, and copies, with every range checked.
 */

#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define ALIGNMENT 512
#define JUNK      0xCD

typedef struct Allocation {
    struct Allocation *next;
    CUcontext context; ///< NULL for pinned host memory, which every context reaches
    uint8_t *data;
    size_t size;
} Allocation;

/** The most recently used comes first, since kernels look up every access. */
static Allocation *allocations;
static size_t device_bytes;

static Allocation *unlink_allocation(uint64_t address)
{
    for (Allocation **link = &allocations; *link; link = &(*link)->next) {
        Allocation *found = *link;

        if (address - (uintptr_t)found->data < found->size) {
            *link = found->next;
            return found;
        }
    }
    standin_abort("address %#llx is not allocated", (unsigned long long)address);
}

void standin_check_range(uint64_t address, size_t size)
{
    Allocation *found;

    if (!size)
        return;
    found       = unlink_allocation(address);
    found->next = allocations;
    allocations = found;
    if (size > (uintptr_t)found->data + found->size - address)
        standin_abort("%zu bytes at offset %zu overrun an allocation of %zu", size,
                      (size_t)(address - (uintptr_t)found->data), found->size);
    if (found->context && found->context != standin_context("memory access"))
        standin_abort("access to the memory of another context");
}

void standin_check_access(uint64_t address, size_t size)
{
    if (address & (size - 1))
        standin_abort("misaligned access of %zu bytes at %#llx", size, (unsigned long long)address);
    standin_check_range(address, size);
}

size_t standin_device_bytes(void)
{
    return device_bytes;
}

static CUresult allocate(void **data, size_t size, CUcontext context)
{
    Allocation *allocation;

    if (!size)
        return ERROR_INVALID_VALUE;
    allocation = malloc(sizeof(*allocation));
    if (!allocation || !(*data = standin_alloc_aligned(ALIGNMENT, size))) {
        free(allocation);
        return ERROR_OUT_OF_MEMORY;
    }
    memset(*data, JUNK, size);
    *allocation = (Allocation){ allocations, context, *data, size };
    allocations = allocation;
    device_bytes += context ? size : 0;
    standin_track(RESOURCE_MEMORY, 1);
    return CUDA_SUCCESS;
}

static void release(uint64_t address)
{
    Allocation *allocation = unlink_allocation(address);

    if (address != (uintptr_t)allocation->data)
        standin_abort("free from the middle of an allocation");
    device_bytes -= allocation->context ? allocation->size : 0;
    standin_free_aligned(allocation->data);
    free(allocation);
    standin_track(RESOURCE_MEMORY, -1);
}

CUresult cuMemAlloc_v2(void **address, size_t size)
{
    ENTER();
    return allocate(address, size, standin_context(__func__));
}

CUresult cuMemFree_v2(CUdeviceptr address)
{
    ENTER_RELEASE();
    if (address)
        release(address);
    return result;
}

CUresult cuMemHostAlloc(void **data, size_t size, unsigned flags)
{
    ENTER_IN_CONTEXT();
    return allocate(data, size, NULL);
}

CUresult cuMemFreeHost(void *data)
{
    ENTER_RELEASE();
    release((uintptr_t)data);
    return result;
}

static void *device_range(CUdeviceptr address, size_t size)
{
    standin_check_range(address, size);
    return (void *)(uintptr_t)address;
}

CUresult cuMemsetD8Async(CUdeviceptr address, unsigned char value, size_t size, CUstream stream)
{
    ENTER_IN_CONTEXT();
    memset(device_range(address, size), value, size);
    return CUDA_SUCCESS;
}

#define COPY(name, to_device, from_device)                       \
    CUresult name(void *dst, const void *src, size_t size)       \
    {                                                            \
        ENTER_IN_CONTEXT();                                      \
        standin_check_range((uintptr_t)dst, (to_device)*size);   \
        standin_check_range((uintptr_t)src, (from_device)*size); \
        memcpy(dst, src, size);                                  \
        return CUDA_SUCCESS;                                     \
    }

COPY(cuMemcpyHtoD_v2, 1, 0)
COPY(cuMemcpyHtoDAsync_v2, 1, 0)
COPY(cuMemcpyDtoH_v2, 0, 1)
COPY(cuMemcpyDtoHAsync_v2, 0, 1)
COPY(cuMemcpyDtoD_v2, 1, 1)
COPY(cuMemcpyDtoDAsync_v2, 1, 1)

static CUresult copy_2d(const CUDA_MEMCPY2D *copy)
{
    const size_t width = copy->WidthInBytes;

    if (copy->srcPitch > INT32_MAX || copy->dstPitch > INT32_MAX || width > copy->srcPitch ||
        width > copy->dstPitch)
        return ERROR_INVALID_VALUE;
    for (size_t y = 0; y < copy->Height; y++) {
        const size_t from = (copy->srcY + y) * copy->srcPitch + copy->srcXInBytes;
        const size_t to   = (copy->dstY + y) * copy->dstPitch + copy->dstXInBytes;

        memcpy(
            copy->dstMemoryType == CU_MEMORYTYPE_HOST ? (uint8_t *)copy->dstHost + to
                                                      : device_range(copy->dstDevice + to, width),
            copy->srcMemoryType == CU_MEMORYTYPE_HOST ? (const uint8_t *)copy->srcHost + from
                                                      : device_range(copy->srcDevice + from, width),
            width);
    }
    return CUDA_SUCCESS;
}

CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D *copy)
{
    ENTER_IN_CONTEXT();
    return copy_2d(copy);
}

CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    ENTER_IN_CONTEXT();
    const CUresult status = copy_2d(copy);

    if (status == CUDA_SUCCESS && copy->srcMemoryType == CU_MEMORYTYPE_HOST && copy->Height) {
        const uint8_t *source =
            (const uint8_t *)copy->srcHost + copy->srcY * copy->srcPitch + copy->srcXInBytes;

        if (standin_is_registered(source, (copy->Height - 1) * copy->srcPitch + copy->WidthInBytes))
            standin_begin_upload(source, copy->srcPitch, copy->WidthInBytes, copy->Height);
    }
    return status;
}
