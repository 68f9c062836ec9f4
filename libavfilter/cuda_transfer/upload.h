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
 * Uploads through a pinned buffer, which the GPU fetches from while the CPU is still filling it.
 */

#ifndef AVFILTER_CUDA_TRANSFER_UPLOAD_H
#define AVFILTER_CUDA_TRANSFER_UPLOAD_H

#include "config.h"

#include "libavutil/hwcontext.h"

#include "libavfilter/avfilter.h"

typedef struct CUDAUploader CUDAUploader;

#if CONFIG_CUDA

/**
 * av_hwframe_transfer_data() into any hardware frame. From software to CUDA it goes through pinned
 * memory, where that pays and is possible. Either way, src is not read after it returns.
 *
 * @param uploader NULL at first; made here when it is needed
 * @param ctx      the filter, for its log and its number of threads
 */
int ff_cuda_upload(CUDAUploader **uploader, AVFilterContext *ctx, AVFrame *dst, const AVFrame *src);

void ff_cuda_uploader_free(CUDAUploader **uploader);

#else

static inline int ff_cuda_upload(CUDAUploader **uploader, AVFilterContext *ctx, AVFrame *dst,
                                 const AVFrame *src)
{
    return av_hwframe_transfer_data(dst, src, 0);
}

static inline void ff_cuda_uploader_free(CUDAUploader **uploader)
{
}

#endif

#endif /* AVFILTER_CUDA_TRANSFER_UPLOAD_H */
