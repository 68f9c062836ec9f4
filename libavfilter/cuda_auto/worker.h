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
 * Takes a source through all the steps of a recipe, on the GPU.
 */

#ifndef AVFILTER_CUDA_AUTO_WORKER_H
#define AVFILTER_CUDA_AUTO_WORKER_H

#include "libavfilter/cuda_transfer/upload.h"

#include "frame.h"
#include "stage.h"

/** It starts zeroed. */
typedef struct CUDAWorker {
    CUDAUploader *uploader;
    AVBufferRef *uploads; ///< the pool for software sources
    CUDAStage **stages;
    int nb_stages;
} CUDAWorker;

/**
 * @param picture  receives a CUDA frame from the pool
 * @param pool     on the source's device, with the recipe's last format and at least its size
 */
int ff_cuda_work(CUDAWorker *worker, AVFrame **picture, AVBufferRef *pool, const CUDASource *source,
                 const CUDARecipe *recipe, AVFilterContext *ctx);

void ff_cuda_close_worker(CUDAWorker *worker);

/** Keeps the pool, which may be NULL, if it is such a one, and else replaces it. */
int ff_cuda_provide_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height, void *log);

#endif /* AVFILTER_CUDA_AUTO_WORKER_H */
