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
#include "libavutil/mem.h"

#include "kernels.h"

/** Shorter pieces spend too much of their time on joining; longer ones share work unevenly. */
#define MIN_PIECE_BYTES 2048
#define MAX_PIECE_BYTES 65536

extern const unsigned char ff_crc32_ptx_data[];

int ff_crc32_enter(const CRC32Kernels *k)
{
    return CRC32_CALL(k, cuCtxPushCurrent(k->hwctx->cuda_ctx));
}

int ff_crc32_leave(const CRC32Kernels *k, int ret)
{
    CUcontext popped;
    const int status = CRC32_CALL(k, cuCtxPopCurrent(&popped));

    return ret < 0 ? ret : status;
}

static int load_module(CRC32Kernels *k)
{
    CUdevice device;
    int ret;

    if ((ret = CRC32_CALL(k, cuModuleLoadData(&k->module, ff_crc32_ptx_data))) < 0 ||
        (ret = CRC32_CALL(k, cuModuleGetFunction(&k->message, k->module, "crc32_message"))) < 0 ||
        (ret = CRC32_CALL(k, cuModuleGetFunction(&k->segments, k->module, "crc32_segments"))) < 0 ||
        (ret = CRC32_CALL(k, cuCtxGetDevice(&device))) < 0)
        return ret;
    return CRC32_CALL(
        k, cuDeviceGetAttribute(&k->max_blocks, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device));
}

static int upload_tables(CRC32Kernels *k, const CRC32Algorithm *algorithm)
{
    CRC32Tables *tables = av_mallocz(sizeof(*tables));
    CUstream stream     = k->hwctx->stream;
    CUdeviceptr address;
    int ret;

    if (!tables)
        return AVERROR(ENOMEM);
    ff_crc32_init_tables(tables, &k->parameters, algorithm);
    ret = CRC32_CALL(k, cuMemAlloc(&address, sizeof(*tables)));
    if (ret >= 0) {
        k->parameters.tables = address;
        ret = CRC32_CALL(k, cuMemcpyHtoDAsync(address, tables, sizeof(*tables), stream));
    }
    // Launches may come on any stream.
    if (ret >= 0)
        ret = CRC32_CALL(k, cuStreamSynchronize(stream));
    av_free(tables);
    return ret;
}

int ff_crc32_kernels_load(CRC32Kernels *k, AVBufferRef *device, const CRC32Algorithm *algorithm,
                          void *log)
{
    int ret;

    k->device = av_buffer_ref(device);
    if (!k->device)
        return AVERROR(ENOMEM);
    k->log   = log;
    k->hwctx = ((AVHWDeviceContext *)device->data)->hwctx;
    k->cu    = k->hwctx->internal->cuda_dl;

    ret = ff_crc32_enter(k);
    if (ret < 0)
        return ret;
    ret = load_module(k);
    if (ret >= 0)
        ret = upload_tables(k, algorithm);
    return ff_crc32_leave(k, ret);
}

void ff_crc32_kernels_unload(CRC32Kernels *k)
{
    if (k->module) {
        const int entered = ff_crc32_enter(k) >= 0;

        if (k->parameters.tables)
            CRC32_CALL(k, cuMemFree(k->parameters.tables));
        CRC32_CALL(k, cuModuleUnload(k->module));
        if (entered)
            ff_crc32_leave(k, 0);
    }
    av_buffer_unref(&k->device);
    *k = (CRC32Kernels){ 0 };
}

static int launch(const CRC32Kernels *k, CUfunction kernel, void *args, unsigned nb_tasks,
                  CUstream stream)
{
    return CRC32_CALL(k, cuLaunchKernel(kernel, FFMIN(nb_tasks, k->max_blocks), 1, 1,
                                        CRC32_BLOCK_THREADS, 1, 1, sizeof(CRC32Shared), stream,
                                        &args, NULL));
}

/** How long a piece should be for all warps to have the same number of them. */
static unsigned ideal_piece(const CRC32Kernels *k, uint64_t size)
{
    const uint64_t warps  = (uint64_t)k->max_blocks * CRC32_BLOCK_WARPS;
    const uint64_t rounds = size / (warps * MAX_PIECE_BYTES) + 1;

    return FFMAX(size / (warps * rounds) + 1, MIN_PIECE_BYTES);
}

static int launch_message(const CRC32Kernels *k, CUdeviceptr sum, const CRC32Message *message,
                          CUdeviceptr length, CUstream stream)
{
    const unsigned ideal  = ideal_piece(k, message->size);
    CRC32MessageArgs args = {
        .parameters = k->parameters, .size = message->size, .length = length, .sum = sum
    };
    unsigned preceding = 0;

    for (int i = 0; i < CRC32_MAX_PLANES; i++) {
        const CRC32Plane *plane = &message->planes[i];
        // Rounded down, so that there are no more pieces than the warps take in whole rounds
        const int log2_pieces = av_log2(plane->row_bytes / ideal);

        args.planes[i] = (CRC32PlaneTasks){
            .address   = plane->address,
            .pitch     = plane->pitch,
            .row_bytes = plane->row_bytes,
            .piece_bytes =
                FFALIGN((unsigned)AV_CEIL_RSHIFT(plane->row_bytes, log2_pieces), CRC32_STEP_BYTES),
            .log2_pieces = log2_pieces,
            .preceding   = preceding,
            .first_task  = args.nb_tasks,
        };
        args.nb_tasks += plane->rows << log2_pieces;
        preceding += (unsigned)plane->row_bytes * plane->rows;
    }
    return launch(k, k->message, &args, args.nb_tasks, stream);
}

int ff_crc32_launch_frame(const CRC32Kernels *k, CUdeviceptr sum, const CRC32Message *frame,
                          CUstream stream)
{
    return launch_message(k, sum, frame, 0, stream);
}

int ff_crc32_launch_buffer(const CRC32Kernels *k, CUdeviceptr sum, CUdeviceptr data, uint64_t size,
                           CUdeviceptr length, CUstream stream)
{
    const int row_bytes     = FFALIGN(ideal_piece(k, size), CRC32_STEP_BYTES);
    const CRC32Message rows = { { { data, row_bytes, row_bytes, size / row_bytes + 1 } }, size };

    return launch_message(k, sum, &rows, length, stream);
}

int ff_crc32_launch_segments(const CRC32Kernels *k, CUdeviceptr sums, CUdeviceptr segments,
                             int nb_segments, CUstream stream)
{
    CRC32SegmentsArgs args = { k->parameters, segments, sums, nb_segments };

    return launch(k, k->segments, &args, nb_segments, stream);
}
