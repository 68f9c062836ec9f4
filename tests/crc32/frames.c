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
 * Frames inside wrapped_avframe packets, in GPU and in host memory.
 */

#include <string.h>

#include "libavutil/pixdesc.h"

#include "reference.h"
#include "standin/standin.h"
#include "stream.h"

static Stream stream;

static Outcome run_listed(const char *chain)
{
    const Outcome outcome = stream_run_chain(&stream, chain);

    CHECK_EQUAL(outcome.errors, 0);
    CHECK_EQUAL(stream_check_list(&stream, "list"), stream.count);
    stream_free(&stream);
    return outcome;
}

TEST_SHARDS(frames_of_every_format, 2)
{
    const int unfit =
        AV_PIX_FMT_FLAG_HWACCEL | (shard ? AV_PIX_FMT_FLAG_BITSTREAM | AV_PIX_FMT_FLAG_PAL : 0);
    Device device = device_open();

    for (const AVPixFmtDescriptor *desc = NULL; (desc = av_pix_fmt_desc_next(desc));)
        if (!(desc->flags & unfit))
            stream_add_frame(&stream, 0, shard ? device.ref : NULL, av_pix_fmt_desc_get_id(desc),
                             1 + (int)random_below(200), 1 + (int)random_below(20));
    CHECK(stream.count > 200);
    device_close(&device);
    CHECK_EQUAL(run_listed("crc32=list").most_held, 7);
}

TEST_SHARDS(frames_of_awkward_sizes, NB_REFERENCES)
{
    static const int sizes[][2] = { { 1, 1 },    { 3, 3 },     { 1, 700 },    { 16384, 1 },
                                    { 508, 60 }, { 321, 241 }, { 1920, 1080 } };
    Device device               = device_open();
    char chain[64];

    for (int i = 0; i < FF_ARRAY_ELEMS(sizes); i++) {
        stream_add_frame(&stream, shard, device.ref, AV_PIX_FMT_YUVA420P, sizes[i][0], sizes[i][1]);
        stream_add_frame(&stream, shard, device.ref, AV_PIX_FMT_RGB24, sizes[i][0], sizes[i][1]);
    }
    device_close(&device);
    snprintf(chain, sizeof(chain), "crc32=list:algo=%s", references[shard].name);
    run_listed(chain);
}

/* A frame is turned into a view of itself, as vflip and crop do, and the view is summed twice. */
TEST(frames_flipped_and_misaligned)
{
    Device device = device_open();

    for (int i = 0; i < 2; i++) {
        AVFrame *frame;

        random_seed(1);
        frame = stream_add_frame(&stream, 0, i ? device.ref : NULL, AV_PIX_FMT_GRAY8, 5000, 9);
        if (!i) {
            uint8_t packed[9][4990];

            for (size_t y = 0; y < 9; y++)
                memcpy(packed[8 - y], frame->data[0] + y * frame->linesize[0] + 3, sizeof(*packed));
            stream.crcs[0] = reference_crc(0, (const uint8_t *)packed, sizeof(packed));
        }
        frame->data[0] += 8 * frame->linesize[0] + 3;
        frame->linesize[0] *= -1;
        frame->width    = 4990;
        stream.sizes[i] = 9LL * 4990;
        stream.crcs[i]  = stream.crcs[0];
    }
    device_close(&device);
    run_listed("crc32=list");
}

TEST(frames_from_changing_devices)
{
    Device devices[2] = { device_open(), device_open() };

    for (int i = 0; i < 18; i++)
        stream_add_frame(&stream, 0, i / 3 % 3 < 2 ? devices[i / 3 % 3].ref : NULL, AV_PIX_FMT_NV12,
                         64 + i, 48);
    device_close(&devices[1]);
    device_close(&devices[0]);
    run_listed("crc32=list");
}

TEST(frames_stay_on_their_device)
{
    long (*count_calls)(const char *) = STANDIN(standin_count_calls);
    Device device                     = device_open();
    long copies;

    for (int i = 0; i < 16; i++)
        stream_add_frame(&stream, 0, device.ref, AV_PIX_FMT_NV12, 64, 48);
    device_close(&device);
    copies = count_calls("cuMemcpy");
    run_listed("crc32=list:device=99:batch=8");
    CHECK_EQUAL(count_calls("cuCtxCreate"), 1);
    // The tables go up, and sums come down four at a time.
    CHECK_EQUAL(count_calls("cuMemcpy") - copies, 1 + 16 / 4);
}

/* With unsafe_output, NVDEC leaves buf[0] empty, and fails if its surfaces are not soon back. */
TEST(frames_of_a_decoder_are_not_held)
{
    Device device = device_open();

    for (int i = 0; i < 16; i++) {
        AVFrame *frame = stream_add_frame(&stream, 0, device.ref, AV_PIX_FMT_NV12, 64, 48);

        frame->buf[1] = frame->buf[0];
        CHECK(frame->buf[0] = av_buffer_create(NULL, 0, NULL, NULL, 0));
    }
    device_close(&device);
    CHECK_EQUAL(stream_run_chain(&stream, "crc32=list").most_held, 0);
    CHECK_EQUAL(stream_check_list(&stream, "list"), 16);
    stream_free(&stream);
}

/* The frame is filled behind slow work, on a stream that waits for no other. */
TEST(frames_follow_their_stream)
{
    const size_t ballast_bytes = check_on_gpu() ? 1 << 30 : 1;
    Device device              = device_open();
    AVCUDADeviceContext *hwctx = ((AVHWDeviceContext *)device.ref->data)->hwctx;
    AVBSFContext *bsf;
    uint8_t expected[64 * 48];
    CUdeviceptr ballast;
    AVFrame *frame;

    CHECK_CUDA(device.cu->cuStreamCreate(&hwctx->stream, CU_STREAM_NON_BLOCKING));
    CHECK_CUDA(device.cu->cuMemAlloc(&ballast, ballast_bytes));
    CHECK_OK(filter_try_open(&bsf, "crc32=list", AV_CODEC_ID_WRAPPED_AVFRAME, AV_PIX_FMT_CUDA));
    frame = stream_add_frame(&stream, 0, device.ref, AV_PIX_FMT_GRAY8, 64, 48);
    for (int value = 0; value < 20; value++) {
        char line[32];

        CHECK_CUDA(device.cu->cuMemsetD8Async(ballast, value, ballast_bytes, hwctx->stream));
        CHECK_CUDA(device.cu->cuMemsetD8Async((uintptr_t)frame->data[0], value,
                                              (size_t)frame->linesize[0] * 48, hwctx->stream));
        CHECK_EQUAL(stream_run(&stream, bsf).errors, 0);
        av_bsf_flush(bsf);
        memset(expected, value, sizeof(expected));
        snprintf(line, sizeof(line), "3072, %08x\n", cpu_crc(expected, sizeof(expected)));
        CHECK_TEXT(read_text("list"), line);
    }
    av_bsf_free(&bsf);
    stream_free(&stream);
    CHECK_CUDA(device.cu->cuMemFree(ballast));
    CHECK_CUDA(device.cu->cuStreamDestroy(hwctx->stream));
    device_close(&device);
}

TEST(frames_that_cannot_be_trusted)
{
    AVFrame *frames[10];
    AVPacket *original;

    for (int i = 0; i < 10; i++)
        frames[i] = stream_add_frame(&stream, 0, NULL, AV_PIX_FMT_NV12, 64, 48);
    // Following any of these would crash.
    for (int i = 1; i <= 4; i++)
        frames[i]->data[0] = (uint8_t *)16;
    stream.packets[1]->flags &= ~AV_PKT_FLAG_TRUSTED;
    original = av_packet_clone(stream.packets[2]);
    CHECK_OK(av_packet_make_writable(stream.packets[2]));
    stream.packets[3]->size--;
    stream.packets[4]->data += 8;
    frames[5]->format  = AV_PIX_FMT_VAAPI;
    frames[6]->format  = AV_PIX_FMT_CUDA;
    frames[7]->data[1] = NULL;
    frames[8]->height  = -1;

    log_capture();
    CHECK_EQUAL(stream_run_chain(&stream, "crc32=list").errors, 8);
    CHECK_EQUAL(stream_check_list(&stream, "list"), 2);
    CHECK_TEXT(log_text(), "Packet 1 wraps a frame, but lacks AV_PKT_FLAG_TRUSTED");
    CHECK_TEXT(log_text(), "Packet 2 wraps a frame, but was copied or altered");
    CHECK_TEXT(log_text(), "Packet 5 is not a picture in host or CUDA memory (64x48, vaapi)");
    CHECK_TEXT(read_text("list"), "#failed: packet 8 has no sum\n");
    CHECK_TEXT(read_text("list"), "#total: 10 packets, 8 without a sum\n");
    av_packet_free(&original);
    stream_free(&stream);
}
