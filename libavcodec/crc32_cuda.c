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

#include "config_components.h"

#include "libavutil/error.h"
#include "libavutil/mem.h"

#include "crc32_cuda.h"

#if CONFIG_CRC32_BSF

#include "crc32/kernels.h"

struct AVCRC32CUDA {
    CRC32Kernels kernels;
};

int av_crc32_cuda_alloc(AVCRC32CUDA **ctx, AVBufferRef *device, enum AVCRC32Algorithm algorithm)
{
    int ret;

    *ctx = NULL;
    if (!device || ((AVHWDeviceContext *)device->data)->type != AV_HWDEVICE_TYPE_CUDA ||
        (unsigned)algorithm >= CRC32_NB_ALGORITHMS)
        return AVERROR(EINVAL);
    *ctx = av_mallocz(sizeof(**ctx));
    if (!*ctx)
        return AVERROR(ENOMEM);
    ret = ff_crc32_kernels_load(&(*ctx)->kernels, device, &ff_crc32_algorithms[algorithm],
                                device->data);
    if (ret < 0)
        av_crc32_cuda_free(ctx);
    return ret;
}

void av_crc32_cuda_free(AVCRC32CUDA **ctx)
{
    if (*ctx)
        ff_crc32_kernels_unload(&(*ctx)->kernels);
    av_freep(ctx);
}

int av_crc32_cuda_buffer(const AVCRC32CUDA *ctx, uint64_t sum, uint64_t data, uint64_t size,
                         uint64_t length, struct CUstream_st *stream)
{
    const CRC32Kernels *k = &ctx->kernels;
    int ret;

    if (!sum || sum % 4 || length % 4 || sum == length || size > CRC32_MAX_SIZE ||
        (size && (!data || sum - data < size || data - sum < sizeof(uint32_t))))
        return AVERROR(EINVAL);

    ret = ff_crc32_enter(k);
    if (ret < 0)
        return ret;
    ret = CRC32_CALL(k, cuMemsetD8Async(sum, 0, sizeof(uint32_t), stream));
    if (ret >= 0)
        ret = ff_crc32_launch_buffer(k, sum, data, size, length, stream);
    return ff_crc32_leave(k, ret);
}

#else

int av_crc32_cuda_alloc(AVCRC32CUDA **ctx, AVBufferRef *device, enum AVCRC32Algorithm algorithm)
{
    *ctx = NULL;
    return AVERROR(ENOSYS);
}

void av_crc32_cuda_free(AVCRC32CUDA **ctx)
{
}

int av_crc32_cuda_buffer(const AVCRC32CUDA *ctx, uint64_t sum, uint64_t data, uint64_t size,
                         uint64_t length, struct CUstream_st *stream)
{
    return AVERROR(ENOSYS);
}

#endif
