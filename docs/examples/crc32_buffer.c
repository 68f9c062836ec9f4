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
 * Sums a buffer in GPU memory whose length only the GPU knows. NVENC's output to video memory is
 * such a buffer: a header of 256 bytes, whose second word is the size of the bitstream after it.
 *
 *     cc crc32_buffer.c $(pkg-config --cflags --libs libavcodec libavutil ffnvcodec) -ldl
 *     ./a.out 123456789        # prints cbf43926
 *
 * With shared libraries, add -Wl,-rpath,PREFIX/lib.
 * The driver is loaded through ffnvcodec, so no toolkit is needed. cuda.h serves as well.
 */

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <ffnvcodec/dynlink_loader.h>

#include <libavcodec/crc32_cuda.h>
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>

#define HEADER_BYTES  256
#define LENGTH_OFFSET 4
#define CAPACITY      (1 << 20)

/** Stands in for the encoder, or any work on the stream that decides the length. */
static int produce(const CudaFunctions *cu, CUdeviceptr buffer, const char *text, CUstream stream)
{
    const uint32_t length = strnlen(text, CAPACITY);

    return cu->cuMemcpyHtoDAsync(buffer + LENGTH_OFFSET, &length, sizeof(length), stream) ||
           cu->cuMemcpyHtoDAsync(buffer + HEADER_BYTES, text, length, stream);
}

static int print_sum(const CudaFunctions *cu, const AVCRC32CUDA *crc32, const char *text)
{
    CUdeviceptr buffer = 0, sum = 0;
    CUstream stream = NULL;
    uint32_t crc;
    int failed = cu->cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING) ||
                 cu->cuMemAlloc(&buffer, HEADER_BYTES + CAPACITY) ||
                 cu->cuMemAlloc(&sum, sizeof(crc)) || produce(cu, buffer, text, stream);

    // The sum is queued behind the producer. The host waits only when it wants the result.
    failed = failed ||
             av_crc32_cuda_buffer(crc32, sum, buffer + HEADER_BYTES, CAPACITY,
                                  buffer + LENGTH_OFFSET, stream) < 0 ||
             cu->cuMemcpyDtoHAsync(&crc, sum, sizeof(crc), stream) ||
             cu->cuStreamSynchronize(stream);
    if (!failed)
        printf("%08" PRIx32 "\n", crc);

    cu->cuMemFree(sum);
    cu->cuMemFree(buffer);
    if (stream)
        cu->cuStreamDestroy(stream);
    return failed;
}

int main(int argc, char **argv)
{
    AVBufferRef *device = NULL;
    AVCRC32CUDA *crc32  = NULL;
    CudaFunctions *cu   = NULL;
    int failed          = 1;

    if (argc != 2) {
        fprintf(stderr, "usage: %s TEXT\n", argv[0]);
        return 1;
    }
    if (av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0) >= 0 &&
        av_crc32_cuda_alloc(&crc32, device, AV_CRC32_ZLIB) >= 0 &&
        !cuda_load_functions(&cu, NULL)) {
        const AVCUDADeviceContext *cuda = ((AVHWDeviceContext *)device->data)->hwctx;
        CUcontext popped;

        if (!cu->cuCtxPushCurrent(cuda->cuda_ctx)) {
            failed = print_sum(cu, crc32, argv[1]);
            cu->cuCtxPopCurrent(&popped);
        }
    }
    if (failed)
        fprintf(stderr, "The GPU could not sum the buffer.\n");
    av_crc32_cuda_free(&crc32);
    av_buffer_unref(&device);
    cuda_free_functions(&cu);
    return failed;
}
