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

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

#include "libavfilter/convert_cuda/gpu/driver.h"
#include "libavfilter/convert_cuda/ptx/module.h"
#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"

#include "gpu.h"
#include "kernel_args.h"
#include "lib/check.h"

#define CHECK_CU(call) check_driver(call, #call)

#define ARENA_ALIGNMENT 4096
#define MAX_ALLOCATIONS 2048
#define MAX_RUNS        15
#define FIRST_DELAY     (1 << 15)

extern const unsigned char ff_bench_copy_ptx_data[], ff_bench_kernels_ptx_data[];

Gpu gpu;

static CudaFunctions *cu;
static ConvertDriver driver;
static CUmodule module, copy_module;
static CUfunction copy_kernel, fill_kernel, delay_kernel;
static CUevent start, stop;
static CUdeviceptr delay_result;

/** Hands out memory in order, and starts again when all of it is back. */
static struct {
    tcuMemAlloc_v2 *driver_alloc;
    tcuMemFree_v2 *driver_free;
    CUdeviceptr base;
    size_t size, used;
    struct {
        CUdeviceptr address;
        size_t size;
    } live[MAX_ALLOCATIONS];
    int nb_live;
} arena;

/** The driver's own functions behind those that count libav's calls. */
static struct {
    tcuModuleLoadData *load_module;
    tcuStreamSynchronize *synchronise;
    tcuMemcpyHtoDAsync_v2 *upload;
} uncounted;

static void check_driver(CUresult result, const char *call)
{
    if (result != CUDA_SUCCESS)
        FAIL("%s: CUDA error %d from %s", gpu.task ? gpu.task : "setting up", result, call);
}

static CUresult CUDAAPI arena_alloc(CUdeviceptr *address, size_t size)
{
    CHECK(arena.nb_live < MAX_ALLOCATIONS);
    if (arena.used + size <= arena.size) {
        *address = arena.base + arena.used;
        arena.used += FFALIGN(size, ARENA_ALIGNMENT);
    } else {
        CHECK_CU(arena.driver_alloc(address, FFALIGN(size, BENCH_UNIT_BYTES)));
    }
    arena.live[arena.nb_live].address = *address;
    arena.live[arena.nb_live++].size  = size;
    gpu.allocated += size;
    return CUDA_SUCCESS;
}

static CUresult CUDAAPI arena_free(CUdeviceptr address)
{
    for (int i = 0; i < arena.nb_live; i++) {
        if (arena.live[i].address == address) {
            gpu.allocated -= arena.live[i].size;
            arena.live[i] = arena.live[--arena.nb_live];
            break;
        }
    }
    if (!arena.nb_live)
        arena.used = 0;
    return address - arena.base < arena.size ? CUDA_SUCCESS : arena.driver_free(address);
}

static CUresult CUDAAPI count_compile(CUmodule *loaded, const void *text)
{
    gpu.compiles++;
    return uncounted.load_module(loaded, text);
}

static CUresult CUDAAPI count_wait(CUstream stream)
{
    gpu.waits++;
    return uncounted.synchronise(stream);
}

static CUresult CUDAAPI count_upload(CUdeviceptr to, const void *from, size_t size, CUstream stream)
{
    gpu.uploads++;
    return uncounted.upload(to, from, size, stream);
}

static AVCUDADeviceContext *cuda_device(void)
{
    return ((AVHWDeviceContext *)gpu.device->data)->hwctx;
}

void gpu_open(void)
{
    AVDictionary *options = NULL;
    CUstream stream;

    // NPP works through the runtime API, which expects the primary context.
    CHECK_OK(av_dict_set(&options, "primary_ctx", "1", 0));
    if (av_hwdevice_ctx_create(&gpu.device, AV_HWDEVICE_TYPE_CUDA, NULL, options, 0) < 0)
        FAIL("the benchmark needs an NVIDIA GPU and its driver");
    av_dict_free(&options);

    cu = cuda_device()->internal->cuda_dl;
    CHECK_CU(cu->cuCtxPushCurrent(cuda_device()->cuda_ctx));
    CHECK_CU(cu->cuDeviceGetName(gpu.name, sizeof(gpu.name), cuda_device()->internal->cuda_device));
    CHECK_CU(cu->cuStreamCreate(&stream, 0));
    gpu.stream = cuda_device()->stream = stream;
}

/** The filter's own code loads and launches the copy, so no multiple comes from a difference there.
 */
static void load_copy(void)
{
    char *general = av_strdup((const char *)ff_bench_copy_ptx_data), *ptx;

    driver = (ConvertDriver){ NULL, cuda_device(), cu };
    CHECK(general);
    CHECK_OK(ff_convert_query_driver(&driver));
    CHECK_OK(ff_convert_make_module(
        &ptx, general, &(PTXChoices){ .launched_early = driver.launches_early }, NULL));
    CHECK_CU(cu->cuModuleLoadData(&copy_module, ptx));
    CHECK_CU(cu->cuModuleGetFunction(&copy_kernel, copy_module, "bench_copy"));
    av_free(general);
    av_free(ptx);
}

void gpu_prepare_timing(const Method *method)
{
    gpu.method = *method;
    load_copy();
    CHECK_CU(cu->cuEventCreate(&start, 0));
    CHECK_CU(cu->cuEventCreate(&stop, 0));
    CHECK_CU(cu->cuModuleLoadData(&module, ff_bench_kernels_ptx_data));
    CHECK_CU(cu->cuModuleGetFunction(&fill_kernel, module, "bench_fill"));
    CHECK_CU(cu->cuModuleGetFunction(&delay_kernel, module, "bench_delay"));
    CHECK_CU(cu->cuMemAlloc(&delay_result, sizeof(unsigned)));

    arena.size = method->rotated_bytes / 2 * 3;
    CHECK_CU(cu->cuMemAlloc(&arena.base, arena.size));
    arena.driver_alloc = cu->cuMemAlloc;
    arena.driver_free  = cu->cuMemFree;
    cu->cuMemAlloc     = arena_alloc;
    cu->cuMemFree      = arena_free;

    uncounted.load_module   = cu->cuModuleLoadData;
    uncounted.synchronise   = cu->cuStreamSynchronize;
    uncounted.upload        = cu->cuMemcpyHtoDAsync;
    cu->cuModuleLoadData    = count_compile;
    cu->cuStreamSynchronize = count_wait;
    cu->cuMemcpyHtoDAsync   = count_upload;
}

void gpu_close(void)
{
    CUcontext popped;

    gpu_wait();
    if (module) {
        CHECK_EQUAL(arena.nb_live, 0);
        CHECK_CU(arena.driver_free(arena.base));
        CHECK_CU(arena.driver_free(delay_result));
        CHECK_CU(cu->cuModuleUnload(module));
        CHECK_CU(cu->cuModuleUnload(copy_module));
        CHECK_CU(cu->cuEventDestroy(start));
        CHECK_CU(cu->cuEventDestroy(stop));
    }
    CHECK_CU(cu->cuStreamDestroy(gpu.stream));
    CHECK_CU(cu->cuCtxPopCurrent(&popped));
    av_buffer_unref(&gpu.device);
}

void gpu_wait(void)
{
    CHECK_CU(cu->cuStreamSynchronize(gpu.stream));
}

int gpu_attribute(int attribute)
{
    int value;

    CHECK_CU(cu->cuDeviceGetAttribute(&value, attribute, cuda_device()->internal->cuda_device));
    return value;
}

size_t gpu_used_bytes(void)
{
    CUresult (*get_info)(size_t *, size_t *) = dlsym(cu->lib, "cuMemGetInfo_v2");
    size_t available = 0, total = 0;

    if (get_info)
        CHECK_CU(get_info(&available, &total));
    return total - available;
}

uint64_t gpu_alloc(size_t bytes)
{
    CUdeviceptr address;

    CHECK_CU(cu->cuMemAlloc(&address, bytes));
    return address;
}

uint64_t gpu_upload(const void *from, size_t bytes)
{
    const uint64_t address = gpu_alloc(bytes);

    CHECK_CU(cu->cuMemcpyHtoDAsync(address, from, bytes, gpu.stream));
    gpu_wait();
    return address;
}

void gpu_download(void *to, uint64_t from, size_t bytes)
{
    CHECK_CU(cu->cuMemcpyDtoHAsync(to, from, bytes, gpu.stream));
    gpu_wait();
}

void gpu_free(uint64_t address)
{
    CHECK_CU(cu->cuMemFree(address));
}

static void launch_kernel(CUfunction kernel, unsigned threads, void *args)
{
    const unsigned block = FFMIN(threads, BENCH_THREADS);

    CHECK_CU(cu->cuLaunchKernel(kernel, (threads + block - 1) / block, 1, 1, block, 1, 1, 0,
                                gpu.stream, &args, NULL));
}

static unsigned count_units(size_t bytes)
{
    return (bytes + BENCH_UNIT_BYTES - 1) / BENCH_UNIT_BYTES;
}

void gpu_fill(AVFrame *frame)
{
    static unsigned seed;
    const AVHWFramesContext *frames = (AVHWFramesContext *)frame->hw_frames_ctx->data;
    const AVPixFmtDescriptor *desc  = av_pix_fmt_desc_get(frames->sw_format);
    FillArgs args = { (uintptr_t)frame->buf[0]->data, count_units(frame->buf[0]->size), ++seed,
                      0xFFFFFFFF, 0 };

    if (desc->flags & AV_PIX_FMT_FLAG_FLOAT) {
        // Any mantissa, and one of four exponents below that of 1.0.
        args.keep = desc->comp[0].depth == 16 ? 0x1BFF1BFF : 0x037FFFFF;
        args.set  = desc->comp[0].depth == 16 ? 0x20002000 : 0x3C000000;
    }
    if (desc->flags & AV_PIX_FMT_FLAG_BE) {
        args.keep = __builtin_bswap32(args.keep);
        args.set  = __builtin_bswap32(args.set);
    }
    if (module)
        launch_kernel(fill_kernel, args.units, &args);
}

double host_clock(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

/** The launches are queued behind a delay, so that they run back to back however short they are. */
static int time_run(Timing *timing, unsigned delay, int (*launch)(void *opaque), void *opaque)
{
    CUresult (*elapsed)(float *, CUevent, CUevent) = dlsym(cu->lib, "cuEventElapsedTime");
    DelayArgs args                                 = { delay_result, delay };
    float milliseconds;
    double began;
    int ret = 0;

    CHECK(elapsed);
    launch_kernel(delay_kernel, 1, &args);
    CHECK_CU(cu->cuEventRecord(start, gpu.stream));
    began = host_clock();
    for (int i = 0; i < gpu.method.launches && ret >= 0; i++)
        ret = launch(opaque);
    timing->host = (host_clock() - began) / gpu.method.launches;
    CHECK_CU(cu->cuEventRecord(stop, gpu.stream));
    timing->host_bound = cu->cuEventQuery(start) == CUDA_SUCCESS;
    CHECK_CU(cu->cuEventSynchronize(stop));
    CHECK_CU(elapsed(&milliseconds, start, stop));
    timing->gpu = milliseconds * 1e3 / gpu.method.launches;
    return ret;
}

static int compare_doubles(const void *a, const void *b)
{
    return FFDIFFSIGN(*(const double *)a, *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, count, sizeof(*values), compare_doubles);
    return values[count / 2];
}

int gpu_time(Timing *timing, int (*launch)(void *opaque), void *opaque)
{
    double on_gpu[MAX_RUNS], on_host[MAX_RUNS];
    unsigned delay = FFMIN(FIRST_DELAY, gpu.method.max_delay);
    int counted = 0, host_bound = 0;

    CHECK(gpu.method.runs <= MAX_RUNS);
    for (int warm = 0; counted < gpu.method.runs; warm = 1) {
        Timing run;
        const int ret = time_run(&run, delay, launch, opaque);

        if (ret < 0)
            return ret;
        if (run.host_bound && delay < gpu.method.max_delay) {
            delay *= 2;
        } else if (warm) {
            host_bound += run.host_bound;
            on_gpu[counted]    = run.gpu;
            on_host[counted++] = run.host;
        }
    }
    *timing =
        (Timing){ median(on_gpu, counted), median(on_host, counted), host_bound > counted / 2 };
    return 0;
}

typedef struct Copy {
    unsigned units;
    size_t stride, slots, next;
} Copy;

static int launch_copy(void *opaque)
{
    Copy *copy                     = opaque;
    const CUdeviceptr from         = arena.base + copy->next++ % copy->slots * copy->stride;
    CopyArgs args                  = { from, from + copy->slots * copy->stride, copy->units };
    const ConvertLaunchShape shape = { convert_divide_up((int)args.units, BENCH_THREADS), 1,
                                       BENCH_THREADS };

    return ff_convert_queue_kernel(&driver, copy_kernel, &shape, &args);
}

Timing gpu_time_copy(size_t bytes)
{
    Copy copy = { count_units(bytes / 2), FFALIGN(bytes / 2, ARENA_ALIGNMENT) };
    FillArgs fill;
    Timing timing;

    copy.slots = FFMAX(gpu.method.rotated_bytes / (2 * copy.stride), 1);
    CHECK(!arena.nb_live);
    if (2 * copy.stride > arena.size)
        FAIL("a job of %zu bytes is too large for the benchmark", bytes);
    fill = (FillArgs){ arena.base, count_units(copy.slots * copy.stride), 0, 0xFFFFFFFF, 0 };
    launch_kernel(fill_kernel, fill.units, &fill);
    CHECK_OK(gpu_time(&timing, launch_copy, &copy));
    return timing;
}
