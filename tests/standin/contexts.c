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
 * Devices, contexts, streams and events. Work is done as it is queued, so nothing ever waits.
 */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "internal.h"

#define MAX_DEVICES 8
#define MAX_PUSHES  16

struct CUctx_st {
    int device, references;
    unsigned flags;
};

static struct CUctx_st primary[MAX_DEVICES];
static _Thread_local CUcontext stack[MAX_PUSHES];
static _Thread_local int depth;

static int device_count(void)
{
    const char *text = getenv("STANDIN_DEVICES");
    const int count  = text ? (int)strtol(text, NULL, 10) : 1;

    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static int multiprocessor_count(void)
{
    const char *text = getenv("STANDIN_MULTIPROCESSORS");
    const int count  = text ? (int)strtol(text, NULL, 10) : 2;

    if (count < 1)
        standin_abort("STANDIN_MULTIPROCESSORS is at least 1");
    return count;
}

static const Model *model_of(int device)
{
    static const Model models[] = {
        { 90, 227 << 10, 228 << 10 },
        { 86, 99 << 10, 100 << 10 },
        { 75, 64 << 10, 64 << 10 },
        { 30, 48 << 10, 48 << 10 },
    };
    const char *text = device == device_count() - 1 ? getenv("STANDIN_SM") : NULL;

    for (int i = 0; i < sizeof(models) / sizeof(*models); i++)
        if (!text || strtol(text, NULL, 10) == models[i].sm)
            return &models[i];
    standin_abort("STANDIN_SM is 90, 86, 75 or 30");
}

const Model *standin_model(void)
{
    return model_of(standin_context(__func__)->device);
}

CUcontext standin_context(const char *caller)
{
    if (!depth)
        standin_abort("%s with no current context", caller);
    return stack[depth - 1];
}

static void push(CUcontext context)
{
    if (depth == MAX_PUSHES || !context)
        standin_abort("bad context push");
    stack[depth++] = context;
    standin_track(RESOURCE_HANDLE, 1);
}

static CUcontext pop(void)
{
    CUcontext context = standin_context("cuCtxPopCurrent");

    depth--;
    standin_track(RESOURCE_HANDLE, -1);
    return context;
}

CUresult cuInit(unsigned flags)
{
    ENTER();
    return device_count() ? CUDA_SUCCESS : ERROR_NO_DEVICE;
}

CUresult cuDeviceGetCount(int *count)
{
    ENTER();
    *count = device_count();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    ENTER();
    *device = ordinal;
    return ordinal >= 0 && ordinal < device_count() ? CUDA_SUCCESS : ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    ENTER();
    snprintf(name, size, "CPU stand-in");
    return CUDA_SUCCESS;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
{
    ENTER();
    *major = model_of(device)->sm / 10;
    *minor = model_of(device)->sm % 10;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    ENTER();
    switch ((int)attribute) {
    case ATTRIBUTE_MAX_SHARED_BYTES:
        *value = model_of(device)->shared_bytes;
        return CUDA_SUCCESS;
    case ATTRIBUTE_MULTIPROCESSOR_SHARED_BYTES:
        *value = model_of(device)->multiprocessor_shared_bytes;
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
        *value = model_of(device)->sm / 10;
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT:
        *value = 512;
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
        *value = multiprocessor_count();
        return CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY:
    case CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING:
        *value = 1;
        return CUDA_SUCCESS;
    default:
        return ERROR_UNSUPPORTED;
    }
}

CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device)
{
    ENTER();
    *context = calloc(1, sizeof(**context));
    if (!*context)
        return ERROR_OUT_OF_MEMORY;
    (*context)->device = device;
    standin_track(RESOURCE_CONTEXT, 1);
    push(*context);
    return CUDA_SUCCESS;
}

CUresult cuCtxDestroy_v2(CUcontext context)
{
    ENTER_RELEASE();
    if (depth && stack[depth - 1] == context)
        pop();
    free(context);
    standin_track(RESOURCE_CONTEXT, -1);
    return result;
}

CUresult cuCtxPushCurrent_v2(CUcontext context)
{
    ENTER();
    push(context);
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent_v2(CUcontext *context)
{
    ENTER_RELEASE();
    CUcontext popped = pop();

    if (context)
        *context = popped;
    return result;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    ENTER();
    *context = depth ? stack[depth - 1] : NULL;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    ENTER();
    *device = standin_context(__func__)->device;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *active)
{
    ENTER();
    *flags  = primary[device].flags;
    *active = primary[device].references > 0;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags)
{
    ENTER();
    primary[device].flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    ENTER();
    *context               = &primary[device];
    primary[device].device = device;
    primary[device].references++;
    standin_track(RESOURCE_CONTEXT, 1);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    ENTER_RELEASE();
    primary[device].references--;
    standin_track(RESOURCE_CONTEXT, -1);
    return result;
}

/** A stream, or an event with the state at which it was recorded. */
typedef struct Handle {
    struct timespec time;
    long uploads;
} Handle;

#define CREATE_HANDLE(name)                      \
    CUresult name(void **handle, unsigned flags) \
    {                                            \
        ENTER_IN_CONTEXT();                      \
        *handle = calloc(1, sizeof(Handle));     \
        if (!*handle)                            \
            return ERROR_OUT_OF_MEMORY;          \
        standin_track(RESOURCE_HANDLE, 1);       \
        return CUDA_SUCCESS;                     \
    }

#define DESTROY_HANDLE(name)                \
    CUresult name(void *handle)             \
    {                                       \
        ENTER_RELEASE();                    \
        free(handle);                       \
        standin_track(RESOURCE_HANDLE, -1); \
        return result;                      \
    }

#define ALREADY_DONE(name)   \
    CUresult name(void)      \
    {                        \
        ENTER_IN_CONTEXT();  \
        return CUDA_SUCCESS; \
    }

CREATE_HANDLE(cuStreamCreate)
CREATE_HANDLE(cuEventCreate)
DESTROY_HANDLE(cuStreamDestroy_v2)
DESTROY_HANDLE(cuEventDestroy_v2)
ALREADY_DONE(cuStreamQuery)
ALREADY_DONE(cuStreamWaitEvent)
ALREADY_DONE(cuEventQuery)

CUresult cuStreamIsCapturing(CUstream stream, int *status)
{
    ENTER_IN_CONTEXT();
    *status = 0;
    return CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream stream)
{
    ENTER_IN_CONTEXT();
    standin_finish_uploads(standin_uploads_begun());
    return CUDA_SUCCESS;
}

CUresult cuEventSynchronize(const Handle *event)
{
    ENTER_IN_CONTEXT();
    standin_finish_uploads(event->uploads);
    return CUDA_SUCCESS;
}

CUresult cuEventRecord(Handle *event, CUstream stream)
{
    ENTER_IN_CONTEXT();
    clock_gettime(CLOCK_MONOTONIC, &event->time);
    event->uploads = standin_uploads_begun();
    return CUDA_SUCCESS;
}

CUresult cuEventElapsedTime(float *milliseconds, const Handle *start, const Handle *stop)
{
    ENTER_IN_CONTEXT();
    *milliseconds = (stop->time.tv_sec - start->time.tv_sec) * 1e3 +
                    (stop->time.tv_nsec - start->time.tv_nsec) / 1e6;
    return CUDA_SUCCESS;
}
