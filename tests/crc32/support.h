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
 * What the tests and the benchmark of crc32 share. Any failure ends the process.
 */

#ifndef TESTS_CRC32_SUPPORT_H
#define TESTS_CRC32_SUPPORT_H

#include "libavcodec/bsf.h"
#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"

#include "lib/check.h"

#define CHECK_CUDA(call) CHECK_EQUAL(call, CUDA_SUCCESS)

/** A device whose context is current for as long as it is open. */
typedef struct Device {
    AVBufferRef *ref;
    CudaFunctions *cu;
} Device;

Device device_open(void);
void device_close(Device *device);
/** A copy in device memory, in an allocation of exactly that size. */
CUdeviceptr device_copy(const Device *device, const void *data, size_t size);

/** Seeded, and the same on every run. */
uint32_t random_below(uint32_t limit);
void random_seed(uint64_t seed);
void random_fill(uint8_t *data, size_t size);
/** To be freed with free(). */
uint8_t *random_bytes(size_t size);

/** zlib's CRC, by libavutil. */
uint32_t cpu_crc(const uint8_t *data, size_t size);

/** Starts a filter on a video stream of 25 packets a second, or frees it. */
int filter_try_init(AVBSFContext **bsf, enum AVCodecID codec, enum AVPixelFormat format);
/** The same for a chain of filters, such as "crc32=batch=1". */
int filter_try_open(AVBSFContext **bsf, const char *chain, enum AVCodecID codec,
                    enum AVPixelFormat format);
AVBSFContext *filter_open(const char *chain);

/** A packet that refers to the data, which must outlive it. */
AVPacket *packet_over(const uint8_t *data, int size, int64_t timestamp);

typedef struct Row {
    int64_t index, dts, pts, duration, size;
    uint32_t crc;
} Row;

/** Reads a line of a list or of framehash, and says whether it was a packet's. */
int parse_row(Row *row, const char *line);

#endif /* TESTS_CRC32_SUPPORT_H */
