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
 * Long runs leave host and device memory flat.
 */

#include <malloc.h>

#include "harness_cuda.h"

/** glibc counts its cache of freed blocks as in use: at most 7 of each size up to 1 KiB. */
#define HEAP_CACHE_BYTES (240 << 10)

/*
 * Free device memory says nothing while other tests share the GPU, so the allocations and modules
 * are counted on their way through the device's table of driver functions.
 */
static CudaFunctions driver;
static long device_objects;

static CUresult track(CUresult result, int change)
{
    device_objects += result == CUDA_SUCCESS ? change : 0;
    return result;
}

static CUresult CUDAAPI counted_alloc(CUdeviceptr *address, size_t size)
{
    return track(driver.cuMemAlloc(address, size), 1);
}

static CUresult CUDAAPI counted_free(CUdeviceptr address)
{
    return track(driver.cuMemFree(address), -!!address);
}

static CUresult CUDAAPI counted_load(CUmodule *module, const void *image)
{
    return track(driver.cuModuleLoadData(module, image), 1);
}

static CUresult CUDAAPI counted_unload(CUmodule module)
{
    return track(driver.cuModuleUnload(module), -1);
}

static void count_device_objects(void)
{
    CudaFunctions *cu = cuda_of_device(shared_device())->internal->cuda_dl;

    driver               = *cu;
    cu->cuMemAlloc       = counted_alloc;
    cu->cuMemFree        = counted_free;
    cu->cuModuleLoadData = counted_load;
    cu->cuModuleUnload   = counted_unload;
}

/** Shows a block that grows, and what the driver holds. It is 0 under ASan, which checks itself. */
static long heap_bytes(void)
{
#if __GLIBC_PREREQ(2, 33)
    const struct mallinfo2 info = mallinfo2();
#else
    const struct mallinfo info = mallinfo();
#endif

    return (long)(info.uordblks + info.hblkhd);
}

/** Runs whole cycles, and checks that those after the first two hold on to nothing more. */
static void soak(void (*cycle)(Conversion *), Conversion *conversion, int cycles)
{
    long blocks, bytes, objects;

    cycle(conversion);
    cycle(conversion);
    blocks  = heap_blocks();
    bytes   = heap_bytes();
    objects = device_objects;
    for (int i = 2; i < cycles; i++)
        cycle(conversion);
    printf("The heap grew by %ld bytes.\n", heap_bytes() - bytes);
    CHECK(heap_blocks() <= blocks);
    CHECK(heap_bytes() <= bytes + HEAP_CACHE_BYTES);
    CHECK(device_objects <= objects);
}

#define FRAMES_PER_CYCLE 1000
#define SOAK_OPTIONS     "rgb24:dither=none:" TO_SDR

/* The matrix or the range changes every 10 frames; the location and the transfer more seldom. */
static void cycle_of_frames(Conversion *conversion)
{
    AVFrame *in = conversion->in;

    for (int n = 0; n < FRAMES_PER_CYCLE; n++) {
        in->colorspace      = n / 10 & 1 ? AVCOL_SPC_BT709 : AVCOL_SPC_BT2020_NCL;
        in->color_range     = n / 20 & 1 ? AVCOL_RANGE_JPEG : AVCOL_RANGE_MPEG;
        in->chroma_location = n / 250 & 1 ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT;
        in->color_trc       = n / 500 & 1 ? AVCOL_TRC_SMPTE2084 : AVCOL_TRC_BT709;
        av_frame_free(&conversion->out);
        CHECK_OK(graph_run(&conversion->graph, in, &conversion->out));
    }
}

TEST(many_frames)
{
    Conversion conversion;

    count_device_objects();
    conversion = start("nv12 8x4", SOAK_OPTIONS);
    soak(cycle_of_frames, &conversion, check_on_gpu() ? 1000 : 5);
    feed(&conversion, "nv12 8x4 matrix=fcc");
    check_result(&conversion, SOAK_OPTIONS);
    finish(&conversion);
    CHECK_EQUAL(device_objects, 0);
}

static void cycle_of_graphs(Conversion *unused)
{
    check_case("nv12 8x4", "rgb24");
    check_case("nv12 8x4", "yuv420p");
    check_case("nv12 8x4", "gbrpf32le:6:6:letterbox=1:tensor=1");
    check_case("p010le 8x4 " HDR10, "nv12:" TO_SDR);
}

TEST(many_graphs)
{
    count_device_objects();
    soak(cycle_of_graphs, NULL, check_on_gpu() ? 250 : 25);
    CHECK_EQUAL(device_objects, 0);
}
