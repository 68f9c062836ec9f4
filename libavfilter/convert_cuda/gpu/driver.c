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

#include "libavutil/common.h"

#include "driver.h"

#define CHECK_CU(call) FF_CUDA_CHECK_DL(driver->log, driver->cu, call)

/* Values and layouts of the driver's API that ffnvcodec lacks. */

#define DEVICE_MULTIPROCESSOR_BYTES   ((CUdevice_attribute)81)
#define DEVICE_MAX_SHARED_BYTES_OPTIN ((CUdevice_attribute)97)
#define FUNCTION_MAX_SHARED_BYTES     8
#define LAUNCH_PROGRAMMATIC_ORDER     6

typedef struct LaunchAttribute {
    int id;
    union {
        int value;
        uint64_t room[8];
    };
} LaunchAttribute;

typedef struct ConvertDriverLaunch {
    unsigned grid[3], block[3], shared_bytes;
    CUstream stream;
    const LaunchAttribute *attributes;
    unsigned nb_attributes;
} ConvertDriverLaunch;

int ff_convert_enter(const ConvertDriver *driver)
{
    return CONVERT_CALL(driver, cuCtxPushCurrent(driver->hwctx->cuda_ctx));
}

int ff_convert_leave(const ConvertDriver *driver, int ret)
{
    CUcontext popped;
    const int status = CONVERT_CALL(driver, cuCtxPopCurrent(&popped));

    return ret < 0 ? ret : status;
}

int ff_convert_query_driver(ConvertDriver *driver)
{
    ConvertLimits *limits = &driver->limits;
    int generation;
    const struct {
        int *value;
        CUdevice_attribute attribute;
    } queries[] = {
        { &limits->multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT },
        { &limits->shared_bytes, DEVICE_MAX_SHARED_BYTES_OPTIN },
        { &limits->multiprocessor_bytes, DEVICE_MULTIPROCESSOR_BYTES },
        { &generation, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR },
    };
    // FFmpeg does not record the GPU of a context that the application made.
    CUdevice device;
    int ret = CONVERT_CALL(driver, cuCtxGetDevice(&device));

    for (int i = 0; i < FF_ARRAY_ELEMS(queries) && ret >= 0; i++)
        ret = CONVERT_CALL(driver,
                           cuDeviceGetAttribute(queries[i].value, queries[i].attribute, device));
    if (ret < 0)
        return ret;
    limits->shared_bytes = FFMAX(limits->shared_bytes, CONVERT_BASIC_SHARED_BYTES);
    // The call came with the first driver for such a GPU.
    driver->launches_early = generation >= 9;
    if (driver->launches_early)
        driver->cuLaunchKernelEx =
            (ConvertLaunchEx *)FFNV_SYM_FUNC(driver->cu->lib, "cuLaunchKernelEx");
    return 0;
}

int ff_convert_allow_shared_memory(const ConvertDriver *driver, CUfunction kernel)
{
    typedef CUresult CUDAAPI SetAttribute(CUfunction function, int attribute, int value);
    // Every driver that FFmpeg accepts has it.
    SetAttribute *cuFuncSetAttribute =
        (SetAttribute *)FFNV_SYM_FUNC(driver->cu->lib, "cuFuncSetAttribute");

    return CHECK_CU(
        cuFuncSetAttribute(kernel, FUNCTION_MAX_SHARED_BYTES, driver->limits.shared_bytes));
}

int ff_convert_is_capturing(const ConvertDriver *driver)
{
    typedef CUresult CUDAAPI IsCapturing(CUstream stream, int *status);
    IsCapturing *cuStreamIsCapturing =
        (IsCapturing *)FFNV_SYM_FUNC(driver->cu->lib, "cuStreamIsCapturing");
    int status    = 0;
    const int ret = CHECK_CU(cuStreamIsCapturing(driver->hwctx->stream, &status));

    return ret < 0 ? ret : !!status;
}

int ff_convert_queue_kernel(const ConvertDriver *driver, CUfunction kernel,
                            const ConvertLaunchShape *shape, void *args)
{
    static const LaunchAttribute early = { LAUNCH_PROGRAMMATIC_ORDER, { 1 } };
    const ConvertDriverLaunch config   = {
          .grid          = { shape->blocks_across, shape->blocks_down, 1 },
          .block         = { shape->threads, 1, 1 },
          .shared_bytes  = shape->shared_bytes,
          .stream        = driver->hwctx->stream,
          .attributes    = &early,
          .nb_attributes = 1,
    };

    if (driver->launches_early)
        return CHECK_CU(driver->cuLaunchKernelEx(&config, kernel, &args, NULL));
    return CONVERT_CALL(driver, cuLaunchKernel(kernel, shape->blocks_across, shape->blocks_down, 1,
                                               shape->threads, 1, 1, shape->shared_bytes,
                                               config.stream, &args, NULL));
}
