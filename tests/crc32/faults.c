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
 * Each driver call and each allocation fails in turn. Every packet must still come out, every sum
 * that is listed must be right, and nothing may leak: the stand-in checks its side at exit.
 */

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "libavcodec/crc32_cuda.h"

#include "standin/standin.h"
#include "stream.h"

enum Source {
    HOST_PACKETS,
    CUDA_FRAMES,
    NB_SOURCES
};

static Stream stream;
static uint8_t data[600000];

static void fill_stream(enum Source source)
{
    Device device = device_open();

    random_fill(data, sizeof(data));
    // The large packet starts the copying threads.
    for (int i = 0; i < 7; i++) {
        if (source == CUDA_FRAMES)
            stream_add_frame(&stream, 0, device.ref, AV_PIX_FMT_NV12, 40 + i, 30);
        else
            stream_add_bytes(&stream, 0, data + i, i == 3 ? sizeof(data) - 3 : 100 * i);
    }
    device_close(&device);
    stream_run_chain(&stream, "crc32=good");
}

/** Returns how many errors the filter returned. */
static int run_once(enum Source source, int failing_allocation)
{
    const int frames = source == CUDA_FRAMES;
    AVBSFContext *bsf;
    int errors, listed;

    unlink("list");
    log_capture();
    // FFmpeg's parser does not itself survive a failed allocation.
    CHECK_OK(av_bsf_list_parse_str("crc32=list:verify=good:batch=4:metadata=1:threads=2", &bsf));
    heap_fail(failing_allocation);
    if (filter_try_init(&bsf, frames ? AV_CODEC_ID_WRAPPED_AVFRAME : AV_CODEC_ID_H264,
                        frames ? AV_PIX_FMT_CUDA : AV_PIX_FMT_NONE) < 0) {
        CHECK(access("list", F_OK) < 0);
        return 1;
    }
    errors = stream_run(&stream, bsf).errors;
    av_bsf_free(&bsf);
    listed = stream_check_list(&stream, "list");
    CHECK(errors >= stream.count - listed);
    CHECK(!errors || log_errors());
    CHECK(!strstr(log_text(), "differs"));
    CHECK_TEXT(read_text("list"), listed < stream.count ? "without a sum" : " bytes, crc ");
    return errors;
}

/* Odd shards make every later call fail too, as a lost GPU does. */
TEST_SHARDS(faults_of_each_driver_call, 2 * NB_SOURCES)
{
    long (*fail)(const char *) = STANDIN(standin_fail);
    int calls = 0, returned = 0;

    fill_stream(shard / 2);
    for (;; calls++) {
        const long blocks = heap_blocks();
        char rule[16];
        int errors;

        snprintf(rule, sizeof(rule), "%d%s", calls + 1, shard % 2 ? "+" : "");
        fail(rule);
        errors = run_once(shard / 2, 0);
        CHECK_EQUAL(heap_blocks(), blocks);
        if (!fail(NULL)) {
            CHECK_EQUAL(errors, 0);
            break;
        }
        // Closing can only log.
        CHECK(log_errors());
        returned += errors > 0;
    }
    CHECK(returned > 40);
    stream_free(&stream);
}

TEST_SHARDS(faults_of_each_allocation, NB_SOURCES)
{
    int returned = 0;

    STANDIN(standin_fail)(NULL);
    fill_stream(shard);
    for (int n = 1;; n++) {
        const long blocks = heap_blocks();
        int errors;

        errors = run_once(shard, n);
        CHECK_EQUAL(heap_blocks(), blocks);
        returned += errors > 0;
        if (!heap_fail(0)) {
            CHECK_EQUAL(errors, 0);
            break;
        }
    }
    CHECK(returned > 15);
    stream_free(&stream);
}

/* A failure in one of the batches of a packet must not leave it the sum of the others. */
TEST(faults_within_a_large_packet)
{
    long (*fail)(const char *)       = STANDIN(standin_fail);
    static const char *const rules[] = { "cuLaunchKernel:2", "cuEventSynchronize:2" };
    const int size                   = 17 << 20;
    uint8_t *large                   = random_bytes(size);

    stream_add(&stream, packet_over(large, size, 0), size, cpu_crc(large, size));
    for (int i = 1; i <= 3; i++)
        stream_add_bytes(&stream, 0, large, i);
    log_capture();
    for (int i = 0; i < FF_ARRAY_ELEMS(rules); i++) {
        unlink("list");
        fail(rules[i]);
        CHECK_EQUAL(stream_run_chain(&stream, "crc32=list").errors, 1);
        CHECK_EQUAL(stream_check_list(&stream, "list"), 3);
    }
    stream_free(&stream);
    free(large);
}

TEST_SHARDS(faults_in_the_buffer_function, 2)
{
    long (*fail)(const char *) = STANDIN(standin_fail);
    Device device              = device_open();
    const CUdeviceptr buffer   = device_copy(&device, "....123456789", 13);
    int returned               = 0;

    for (int n = 1, struck = 1; struck; n++) {
        const long blocks = heap_blocks();
        AVCRC32CUDA *crc32;
        char rule[16];
        uint32_t crc;
        int ret;

        log_capture();
        CHECK_CUDA(device.cu->cuMemsetD8Async(buffer, 1, 4, NULL));
        snprintf(rule, sizeof(rule), "%d", n);
        fail(shard ? NULL : rule);
        heap_fail(shard ? n : 0);
        ret = av_crc32_cuda_alloc(&crc32, device.ref, AV_CRC32_ZLIB);
        CHECK_EQUAL(!crc32, ret < 0);
        if (crc32)
            ret = av_crc32_cuda_buffer(crc32, buffer, buffer + 4, 9, 0, NULL);
        av_crc32_cuda_free(&crc32);
        struck = (int)fail(NULL) + heap_fail(0);

        CHECK_EQUAL(heap_blocks(), blocks);
        CHECK_CUDA(device.cu->cuMemcpyDtoH(&crc, buffer, sizeof(crc)));
        CHECK(ret < 0 ? struck : crc == 0xCBF43926);
        returned += ret < 0;
    }
    CHECK(returned >= 3);
    CHECK_CUDA(device.cu->cuMemFree(buffer));
    device_close(&device);
}

TEST(faults_of_a_disk_that_fills)
{
    struct rlimit unlimited;
    AVBSFContext *bsf;
    int errors;

    for (int i = 0; i < 300; i++)
        stream_add_bytes(&stream, 0, data, i);
    bsf = filter_open("crc32=list:batch=16");
    signal(SIGXFSZ, SIG_IGN);
    CHECK(!getrlimit(RLIMIT_FSIZE, &unlimited));
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 3000, unlimited.rlim_max }));
    log_capture();
    errors = stream_run(&stream, bsf).errors;
    CHECK(!setrlimit(RLIMIT_FSIZE, &unlimited));
    av_bsf_free(&bsf);

    CHECK_EQUAL(errors, 1);
    CHECK_TEXT(log_text(), "Cannot write the list 'list'");
    CHECK(stream_check_list(&stream, "list") > 40);
    CHECK(!strstr(read_text("list"), "#total"));
    stream_free(&stream);
}
