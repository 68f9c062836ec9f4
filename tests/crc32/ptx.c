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
 * The PTX of the CRC kernels, run by the stand-in's interpreter.
 */

#include <stdlib.h>

#include "libavcodec/crc32_cuda.h"
#include "libavutil/avstring.h"
#include "libavutil/intreadwrite.h"

#include "reference.h"
#include "standin/standin.h"
#include "stream.h"

#define DATA_BYTES (1 << 18)

static Stream stream;

static void check_stream(int algorithm)
{
    char chain[64];

    snprintf(chain, sizeof(chain), "crc32=list:overwrite=1:algo=%s", references[algorithm].name);
    CHECK_EQUAL(stream_run_chain(&stream, chain).errors, 0);
    CHECK_EQUAL(stream_check_list(&stream, "list"), stream.count);
    stream_free(&stream);
}

static void check_packets(int algorithm, const uint8_t *data)
{
    for (int i = 0; i < 40; i++) {
        const int size = random_below(1 << random_below(18));

        stream_add_bytes(&stream, algorithm, data + random_below(DATA_BYTES - size), size);
    }
    check_stream(algorithm);
}

static void check_frames(int algorithm, const Device *device)
{
    stream_add_frame(&stream, algorithm, device->ref, AV_PIX_FMT_YUVA420P, 321, 41);
    stream_add_frame(&stream, algorithm, device->ref, AV_PIX_FMT_RGB24, 5000, 3);
    stream_add_frame(&stream, algorithm, device->ref, AV_PIX_FMT_GRAY8, 1, 1);
    check_stream(algorithm);
}

/** The buffer starts with the length of the message, which starts at an odd address. */
static void check_length_on_the_gpu(int algorithm, const Device *device, uint8_t *data)
{
    const int start = 7, length = random_below(DATA_BYTES - start);
    const CUdeviceptr sum = device_copy(device, "junk", 4);
    CUdeviceptr buffer;
    AVCRC32CUDA *context;
    uint32_t crc;

    AV_WL32(data, length);
    buffer = device_copy(device, data, DATA_BYTES);
    CHECK_OK(av_crc32_cuda_alloc(&context, device->ref, algorithm));
    CHECK_OK(av_crc32_cuda_buffer(context, sum, buffer + start, DATA_BYTES - start, buffer, NULL));
    CHECK_CUDA(device->cu->cuMemcpyDtoH(&crc, sum, sizeof(crc)));
    CHECK_EQUAL(crc, reference_crc(algorithm, data + start, length));
    av_crc32_cuda_free(&context);
    CHECK_CUDA(device->cu->cuMemFree(buffer));
    CHECK_CUDA(device->cu->cuMemFree(sum));
}

/* Each shard has another algorithm, and another GPU. */
TEST_SHARDS(ptx_of_every_kernel_matches_the_reference, NB_REFERENCES)
{
    static const char *const gpus[NB_REFERENCES][2] = {
        { "90", "2" }, { "75", "1" }, { "86", "3" }, { "90", "5" }
    };
    const StandinKernel *kernels = STANDIN(standin_kernels)();
    int count                    = 0;
    Device device;
    uint8_t *data;

    setenv("STANDIN_RUN", "ptx", 1);
    setenv("STANDIN_SM", gpus[shard][0], 1);
    setenv("STANDIN_MULTIPROCESSORS", gpus[shard][1], 1);
    random_seed(shard);
    data   = random_bytes(DATA_BYTES);
    device = device_open();
    check_packets(shard, data);
    check_frames(shard, &device);
    check_length_on_the_gpu(shard, &device, data);
    device_close(&device);
    free(data);

    for (const StandinKernel *kernel = kernels; kernel; kernel = kernel->next) {
        if (!av_strstart(kernel->file, "cuda/crc32/", NULL))
            continue;
        if (!kernel->interpreted)
            FAIL("nothing reached %s", kernel->name);
        count++;
    }
    CHECK(count > 0);
}
