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

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/common.h"
#include "libavutil/crc.h"

#include "support.h"

static uint64_t random_state;

Device device_open(void)
{
    const AVCUDADeviceContext *hwctx;
    Device device;

    CHECK_OK(av_hwdevice_ctx_create(&device.ref, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0));
    hwctx     = ((AVHWDeviceContext *)device.ref->data)->hwctx;
    device.cu = hwctx->internal->cuda_dl;
    CHECK_CUDA(device.cu->cuCtxPushCurrent(hwctx->cuda_ctx));
    return device;
}

void device_close(Device *device)
{
    CUcontext popped;

    CHECK_CUDA(device->cu->cuCtxPopCurrent(&popped));
    av_buffer_unref(&device->ref);
}

CUdeviceptr device_copy(const Device *device, const void *data, size_t size)
{
    CUdeviceptr address;

    CHECK_CUDA(device->cu->cuMemAlloc(&address, size));
    CHECK_CUDA(device->cu->cuMemcpyHtoD(address, data, size));
    CHECK_CUDA(device->cu->cuStreamSynchronize(NULL));
    return address;
}

static uint64_t random_next(void)
{
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return random_state ^ random_state >> 32;
}

void random_seed(uint64_t seed)
{
    random_state = seed;
}

uint32_t random_below(uint32_t limit)
{
    return (random_next() >> 16) % limit;
}

void random_fill(uint8_t *data, size_t size)
{
    size_t i = 0;

    for (; i + sizeof(uint64_t) <= size; i += sizeof(uint64_t))
        memcpy(data + i, &(uint64_t){ random_next() }, sizeof(uint64_t));
    for (; i < size; i++)
        data[i] = random_next();
}

uint8_t *random_bytes(size_t size)
{
    uint8_t *data = malloc(FFMAX(size, 1));

    CHECK(data);
    random_fill(data, size);
    return data;
}

uint32_t cpu_crc(const uint8_t *data, size_t size)
{
    return ~av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), UINT32_MAX, data, size);
}

int filter_try_init(AVBSFContext **bsf, enum AVCodecID codec, enum AVPixelFormat format)
{
    int ret;

    (*bsf)->par_in->codec_type = AVMEDIA_TYPE_VIDEO;
    (*bsf)->par_in->codec_id   = codec;
    (*bsf)->par_in->format     = format;
    (*bsf)->time_base_in       = (AVRational){ 1, 25 };
    ret                        = av_bsf_init(*bsf);
    if (ret < 0)
        av_bsf_free(bsf);
    return ret;
}

int filter_try_open(AVBSFContext **bsf, const char *chain, enum AVCodecID codec,
                    enum AVPixelFormat format)
{
    const int ret = av_bsf_list_parse_str(chain, bsf);

    return ret < 0 ? ret : filter_try_init(bsf, codec, format);
}

AVBSFContext *filter_open(const char *chain)
{
    AVBSFContext *bsf;

    CHECK_OK(filter_try_open(&bsf, chain, AV_CODEC_ID_H264, AV_PIX_FMT_NONE));
    return bsf;
}

static void keep_data(void *opaque, uint8_t *data)
{
}

AVPacket *packet_over(const uint8_t *data, int size, int64_t timestamp)
{
    AVPacket *pkt = av_packet_alloc();

    CHECK(pkt);
    pkt->buf = av_buffer_create((uint8_t *)data, size, keep_data, NULL, AV_BUFFER_FLAG_READONLY);
    CHECK(pkt->buf);
    pkt->data     = pkt->buf->data;
    pkt->size     = size;
    pkt->dts      = timestamp;
    pkt->pts      = timestamp;
    pkt->duration = 1;
    return pkt;
}

int parse_row(Row *row, const char *line)
{
    // NOLINTNEXTLINE(cert-err34-c)
    return sscanf(line, "%" SCNd64 ",%" SCNd64 ",%" SCNd64 ",%" SCNd64 ",%" SCNd64 ",%" SCNx32,
                  &row->index, &row->dts, &row->pts, &row->duration, &row->size, &row->crc) == 6;
}
