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
 * av_crc32_cuda_buffer(). Buffers end where their allocations do, so a read too far is caught.
 */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "libavcodec/crc32_cuda.h"
#include "libavutil/crc.h"
#include "libavutil/intreadwrite.h"

#include "reference.h"
#include "support.h"

typedef struct Fixture {
    Device device;
    AVCRC32CUDA *crc;
    CUdeviceptr sum;
} Fixture;

static Fixture set_up(int algorithm)
{
    Fixture f = { device_open() };

    CHECK_OK(av_crc32_cuda_alloc(&f.crc, f.device.ref, algorithm));
    f.sum = device_copy(&f.device, "junk", 4);
    return f;
}

static void tear_down(Fixture *f)
{
    CHECK_CUDA(f->device.cu->cuMemFree(f->sum));
    av_crc32_cuda_free(&f->crc);
    CHECK(!f->crc);
    device_close(&f->device);
}

static uint32_t sum_on_device(const Fixture *f, CUdeviceptr data, uint64_t size, CUdeviceptr length)
{
    uint32_t crc;

    CHECK_OK(av_crc32_cuda_buffer(f->crc, f->sum, data, size, length, NULL));
    CHECK_CUDA(f->device.cu->cuMemcpyDtoH(&crc, f->sum, sizeof(crc)));
    return crc;
}

static void check_random(const Fixture *f, int algorithm, size_t offset, size_t size)
{
    uint8_t *data             = random_bytes(offset + size);
    const CUdeviceptr address = device_copy(&f->device, data, offset + size);

    if (sum_on_device(f, address + offset, size, 0) !=
        reference_crc(algorithm, data + offset, size))
        FAIL("wrong sum of %zu bytes at offset %zu", size, offset);
    CHECK_CUDA(f->device.cu->cuMemFree(address));
    free(data);
}

TEST_SHARDS(buffer_check_values, NB_REFERENCES)
{
    Fixture f                 = set_up(shard);
    const CUdeviceptr address = device_copy(&f.device, "123456789", 9);

    CHECK_EQUAL(reference_crc(shard, (const uint8_t *)"123456789", 9), references[shard].check);
    CHECK_EQUAL(sum_on_device(&f, address, 9, 0), references[shard].check);
    CHECK_EQUAL(sum_on_device(&f, 0, 0, 0), reference_crc(shard, NULL, 0));
    CHECK_CUDA(f.device.cu->cuMemFree(address));
    tear_down(&f);
}

TEST(buffer_every_short_length_and_alignment)
{
    Fixture f = set_up(AV_CRC32_ZLIB);

    for (int offset = 1; offset <= 16; offset++)
        for (int size = 0; size <= 48; size++)
            check_random(&f, AV_CRC32_ZLIB, offset, size);
    tear_down(&f);
}

TEST_SHARDS(buffer_random_lengths, NB_REFERENCES)
{
    Fixture f = set_up(shard);

    random_seed(shard);
    for (int bits = 6; bits <= 20; bits++)
        for (int near = -1; near <= 1; near++)
            check_random(&f, shard, 0, (1 << bits) + near);
    for (int i = 0; i < 150; i++)
        check_random(&f, shard, 1 + random_below(600), random_below(2 << random_below(21)));
    check_random(&f, shard, 3, (17 << 20) + 5);
    tear_down(&f);
}

/* Only here do distances need their last digit. */
TEST(buffer_above_4_gib)
{
    const size_t block = 64 << 20, blocks = 65;
    uint32_t expected = UINT32_MAX;
    CUdeviceptr address;
    uint8_t *data;
    Fixture f;

    if (!check_on_gpu())
        check_skip("needs a GPU");
    f = set_up(AV_CRC32_ZLIB);
    if (f.device.cu->cuMemAlloc(&address, block * blocks))
        check_skip("needs a larger GPU");
    data = random_bytes(block + blocks);
    for (size_t i = 0; i < blocks; i++) {
        CHECK_CUDA(f.device.cu->cuMemcpyHtoD(address + i * block, data + i, block));
        expected = av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), expected, data + i + !i, block - !i);
    }
    CHECK_EQUAL(sum_on_device(&f, address + 1, block * blocks - 1, 0), ~expected);
    CHECK_CUDA(f.device.cu->cuMemFree(address));
    free(data);
    tear_down(&f);
}

/* As NVENC leaves it in video memory: a header of 256 bytes, whose second word is the length. */
TEST_SHARDS(buffer_length_on_the_gpu, NB_REFERENCES)
{
    enum {
        HEADER   = 256,
        CAPACITY = 300001
    };
    static const uint32_t lengths[] = { 0,         1,         15,           16,       2048,
                                        4097,      123457,    CAPACITY - 1, CAPACITY, CAPACITY + 1,
                                        INT32_MAX, UINT32_MAX };
    Fixture f                       = set_up(shard);
    uint8_t *data                   = random_bytes(HEADER + CAPACITY);

    for (int i = 0; i < FF_ARRAY_ELEMS(lengths); i++) {
        CUdeviceptr address;

        AV_WL32(data + 4, lengths[i]);
        address = device_copy(&f.device, data, HEADER + CAPACITY);
        CHECK_EQUAL(sum_on_device(&f, address + HEADER, CAPACITY, address + 4),
                    reference_crc(shard, data + HEADER, FFMIN(lengths[i], CAPACITY)));
        CHECK_CUDA(f.device.cu->cuMemFree(address));
    }
    free(data);
    tear_down(&f);
}

/* Each round rewrites the data and the length behind the last, with no wait in between. */
static void *use_own_stream(void *opaque)
{
    enum {
        ROUNDS = 20,
        SIZE   = 0x030303
    };
    const Fixture *f                 = opaque;
    const CudaFunctions *cu          = f->device.cu;
    const AVCUDADeviceContext *hwctx = ((AVHWDeviceContext *)f->device.ref->data)->hwctx;
    uint8_t *expected                = malloc(SIZE);
    CUdeviceptr sums, length, data;
    uint32_t crcs[ROUNDS];
    CUcontext popped;
    CUstream stream;

    CHECK_CUDA(cu->cuCtxPushCurrent(hwctx->cuda_ctx));
    CHECK_CUDA(cu->cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    CHECK_CUDA(cu->cuMemAlloc(&sums, sizeof(crcs) + 4 + SIZE));
    length = sums + sizeof(crcs);
    data   = length + 4;
    CHECK_CUDA(cu->cuMemsetD8Async(length, 0, 4, stream));
    for (size_t i = 0; i < ROUNDS; i++) {
        CHECK_CUDA(cu->cuMemsetD8Async(data, i, SIZE, stream));
        CHECK_CUDA(cu->cuMemsetD8Async(length, i % 4, 3, stream));
        CHECK_OK(av_crc32_cuda_buffer(f->crc, sums + 4 * i, data, SIZE, length, stream));
    }
    CHECK_CUDA(cu->cuMemcpyDtoHAsync(crcs, sums, sizeof(crcs), stream));
    CHECK_CUDA(cu->cuStreamSynchronize(stream));
    for (size_t i = 0; i < ROUNDS; i++)
        CHECK_EQUAL(crcs[i], cpu_crc(memset(expected, (int)i, SIZE), i % 4 * 0x010101));
    CHECK_CUDA(cu->cuMemFree(sums));
    CHECK_CUDA(cu->cuStreamDestroy(stream));
    CHECK_CUDA(cu->cuCtxPopCurrent(&popped));
    free(expected);
    return NULL;
}

TEST(buffer_context_shared_by_threads_and_streams)
{
    Fixture f = set_up(AV_CRC32_ZLIB);
    pthread_t threads[16];

    for (int i = 0; i < FF_ARRAY_ELEMS(threads); i++)
        CHECK(!pthread_create(&threads[i], NULL, use_own_stream, &f));
    for (int i = 0; i < FF_ARRAY_ELEMS(threads); i++)
        CHECK(!pthread_join(threads[i], NULL));
    tear_down(&f);
}

TEST(buffer_bad_arguments)
{
    Fixture f              = set_up(AV_CRC32_ZLIB);
    const CUdeviceptr data = f.sum + 4096;
    AVCRC32CUDA *other;

    CHECK_EQUAL(av_crc32_cuda_alloc(&other, NULL, AV_CRC32_ZLIB), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_alloc(&other, f.device.ref, NB_REFERENCES), AVERROR(EINVAL));
    CHECK(!other);
    av_crc32_cuda_free(&other);
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, 0, data, 1, 0, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum + 1, data, 1, 0, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, 0, 1, 0, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, data, 1, data + 2, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, data, 1ULL << 40, 0, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, data, 1, f.sum, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, f.sum - 8, 9, 0, NULL), AVERROR(EINVAL));
    CHECK_EQUAL(av_crc32_cuda_buffer(f.crc, f.sum, f.sum + 3, 1, 0, NULL), AVERROR(EINVAL));
    tear_down(&f);
}
