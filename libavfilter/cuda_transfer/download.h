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
 * Software frames that the GPU can write straight into.
 */

#ifndef AVFILTER_CUDA_TRANSFER_DOWNLOAD_H
#define AVFILTER_CUDA_TRANSFER_DOWNLOAD_H

#include "config.h"

#include "libavutil/hwcontext.h"

#include "libavfilter/video.h"

typedef struct CUDADownloadPool CUDADownloadPool;

#if CONFIG_CUDA

/**
 * ff_get_video_buffer() for a download from frames, with their size. If they are CUDA frames, the
 * result is pinned where that pays and is possible. It is an ordinary frame in every other way,
 * and refers to neither the pool's owner nor the device.
 *
 * @param pool NULL at first; made here when it is needed
 */
AVFrame *ff_cuda_get_download_buffer(CUDADownloadPool **pool, AVFilterLink *outlink,
                                     const AVHWFramesContext *frames);

/** Unpins all of its frames. Those still in use stay valid, as pageable memory. */
void ff_cuda_download_pool_free(CUDADownloadPool **pool);

#else

static inline AVFrame *ff_cuda_get_download_buffer(CUDADownloadPool **pool, AVFilterLink *outlink,
                                                   const AVHWFramesContext *frames)
{
    return ff_get_video_buffer(outlink, frames->width, frames->height);
}

static inline void ff_cuda_download_pool_free(CUDADownloadPool **pool)
{
}

#endif

#endif /* AVFILTER_CUDA_TRANSFER_DOWNLOAD_H */
