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
 * Data that is already in GPU memory, beside nvCOMP. Calls go back to back on one stream, and
 * are timed by events.
 */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libavcodec/crc32/kernels.h"

#include "nvcomp.h"

#define WIDTH  3840
#define HEIGHT 2160
#define PITCH  4096

typedef struct Case {
    const char *name;
    enum {
        BUFFER,
        FRAME,
        PACKETS
    } kind;
    size_t size;  ///< of a message
    size_t count; ///< messages in a call
} Case;

typedef struct Bench {
    const Device *device;
    const uint8_t *host;
    CUdeviceptr data;
    AVCRC32CUDA *api;
    CRC32Kernels kernels;

    /* The case in hand. Message i starts at i * stride, and has element i of each array. */
    Case c;
    size_t stride, nb_calls, nb_messages;
    CUdeviceptr segments, addresses, sizes, sums;
} Bench;

typedef void Call(const Bench *b, size_t first);

static void call_ours(const Bench *b, size_t first)
{
    const CUdeviceptr data = b->data + first * b->stride, sum = b->sums + first * sizeof(uint32_t);
    const CRC32Message frame = {
        { { data, PITCH, WIDTH, HEIGHT },
          { data + (size_t)PITCH * HEIGHT, PITCH, WIDTH, HEIGHT / 2 } },
        b->c.size,
    };

    if (b->c.kind == BUFFER) {
        CHECK_OK(av_crc32_cuda_buffer(b->api, sum, data, b->c.size, 0, NULL));
    } else if (b->c.kind == FRAME) {
        CHECK_CUDA(b->device->cu->cuMemsetD8Async(sum, 0, sizeof(uint32_t), NULL));
        CHECK_OK(ff_crc32_launch_frame(&b->kernels, sum, &frame, NULL));
    } else {
        CHECK_OK(ff_crc32_launch_segments(
            &b->kernels, sum, b->segments + first * sizeof(CRC32Segment), (int)b->c.count, NULL));
    }
}

static NvcompBatch nvcomp_batch(const Bench *b, size_t first)
{
    return (NvcompBatch){ b->addresses + first * sizeof(uint64_t),
                          b->sizes + first * sizeof(uint64_t), b->sums + first * sizeof(uint32_t),
                          b->c.count };
}

static void call_nvcomp(const Bench *b, size_t first)
{
    nvcomp_sum(nvcomp_batch(b, first));
}

static void check_sums(const Bench *b, int pitched)
{
    uint32_t *sums  = calloc(b->nb_messages, sizeof(*sums));
    uint8_t *packed = malloc((size_t)WIDTH * HEIGHT * 3 / 2);

    CHECK(sums && packed);
    CHECK_CUDA(b->device->cu->cuMemcpyDtoH(sums, b->sums, b->nb_messages * sizeof(*sums)));
    for (size_t i = 0; i < b->nb_messages; i++) {
        const uint8_t *message = b->host + i * b->stride;

        for (size_t y = 0; pitched && y < HEIGHT * 3 / 2; y++)
            memcpy(packed + y * WIDTH, message + y * PITCH, WIDTH);
        CHECK_EQUAL(sums[i], cpu_crc(pitched ? packed : message, b->c.size));
    }
    free(packed);
    free(sums);
}

/** Seconds for one call. */
static double measure(const Bench *b, Call *call)
{
    const CudaFunctions *cu                          = b->device->cu;
    CUresult (*elapsed)(float *ms, CUevent, CUevent) = dlsym(cu->lib, "cuEventElapsedTime");
    const size_t calls                               = FFMAX(b->nb_calls, 8);
    double times[RUNS];
    CUevent start, end;
    float ms;

    CHECK(elapsed);
    CHECK_CUDA(cu->cuEventCreate(&start, 0));
    CHECK_CUDA(cu->cuEventCreate(&end, 0));
    CHECK_CUDA(cu->cuMemsetD8Async(b->sums, 0x55, b->nb_messages * sizeof(uint32_t), NULL));
    for (int run = -1; run < RUNS; run++) {
        CHECK_CUDA(cu->cuEventRecord(start, NULL));
        for (size_t i = 0; i < calls; i++)
            call(b, i % b->nb_calls * b->c.count);
        CHECK_CUDA(cu->cuEventRecord(end, NULL));
        CHECK_CUDA(cu->cuEventSynchronize(end));
        CHECK_CUDA(elapsed(&ms, start, end));
        times[FFMAX(run, 0)] = ms * 1e-3 / (double)calls;
    }
    CHECK_CUDA(cu->cuEventDestroy(start));
    CHECK_CUDA(cu->cuEventDestroy(end));
    // nvCOMP knows no pitch, so it gets as many bytes with no gaps.
    check_sums(b, b->c.kind == FRAME && call == call_ours);
    return median(times);
}

static void describe_messages(Bench *b)
{
    CRC32Segment *segments = calloc(b->nb_messages, sizeof(*segments));
    uint64_t *words        = calloc(b->nb_messages, sizeof(*words));

    CHECK(segments && words);
    for (size_t i = 0; i < b->nb_messages; i++) {
        words[i]    = b->data + i * b->stride;
        segments[i] = (CRC32Segment){ .address = words[i], .size = b->c.size, .is_first = 1 };
    }
    b->segments  = device_copy(b->device, segments, b->nb_messages * sizeof(*segments));
    b->addresses = device_copy(b->device, words, b->nb_messages * sizeof(*words));
    for (size_t i = 0; i < b->nb_messages; i++)
        words[i] = b->c.size;
    b->sizes = device_copy(b->device, words, b->nb_messages * sizeof(*words));
    CHECK_CUDA(b->device->cu->cuMemAlloc(&b->sums, b->nb_messages * sizeof(uint32_t)));
    free(segments);
    free(words);
}

static void run_case(Bench *b, Case c, int has_peer)
{
    const double gigabytes = (double)(c.size * c.count) * 1e-9;
    double ours, peer = INFINITY;

    b->c           = c;
    b->stride      = c.kind == FRAME ? (size_t)PITCH * HEIGHT * 3 / 2 : c.size;
    b->nb_calls    = DATA_BYTES / (b->stride * c.count);
    b->nb_messages = b->nb_calls * c.count;
    describe_messages(b);

    ours = measure(b, call_ours);
    printf("%-22s %9.1f %7.0f", c.name, ours * 1e6, gigabytes / ours);
    // Its search would try one warp on the whole gigabyte, which takes too long.
    for (int search = 0; has_peer && search <= (c.size < DATA_BYTES); search++) {
        nvcomp_tune(nvcomp_batch(b, 0), search);
        peer = fmin(peer, measure(b, call_nvcomp));
    }
    if (has_peer)
        printf(" %10.1f %7.0f %7.2f", peer * 1e6, gigabytes / peer, peer / ours);
    putchar('\n');

    CHECK_CUDA(b->device->cu->cuMemFree(b->segments));
    CHECK_CUDA(b->device->cu->cuMemFree(b->addresses));
    CHECK_CUDA(b->device->cu->cuMemFree(b->sizes));
    CHECK_CUDA(b->device->cu->cuMemFree(b->sums));
}

void bench_device_memory(const Device *device, const uint8_t *data)
{
    static const Case cases[] = {
        { "1 GiB buffer", BUFFER, DATA_BYTES, 1 },
        { "4K nv12 frame", FRAME, WIDTH * HEIGHT * 3 / 2, 1 },
        { "16,384 x 16 KiB", PACKETS, 16384, 16384 },
        { "262,144 x 1 KiB", PACKETS, 1024, 262144 },
    };
    const int has_peer = nvcomp_load();
    Bench b            = { device, data, device_copy(device, data, DATA_BYTES) };

    CHECK_OK(av_crc32_cuda_alloc(&b.api, device->ref, AV_CRC32_ZLIB));
    CHECK_OK(
        ff_crc32_kernels_load(&b.kernels, device->ref, &ff_crc32_algorithms[AV_CRC32_ZLIB], NULL));
    printf("\n%-22s %9s %7s %s\n", "In GPU memory", "crc32 us", "GB/s",
           has_peer ? " nvCOMP us    GB/s speedup" : " (libnvcomp.so.5 was not found)");
    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++)
        run_case(&b, cases[i], has_peer);
    ff_crc32_kernels_unload(&b.kernels);
    av_crc32_cuda_free(&b.api);
    CHECK_CUDA(device->cu->cuMemFree(b.data));
}
