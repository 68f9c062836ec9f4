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
 * A faster kernel for whole sources like a context's first, as those of a clip or of equal cameras.
 *
 * There is only one, since no later size may cause a compile.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_STILL_H
#define AVFILTER_CONVERT_CUDA_BATCH_STILL_H

#include "libavfilter/convert_cuda/gpu/buffer.h"

#include "source.h"

/** Starts zeroed, and then serves nothing. */
typedef struct ConvertStill {
    ConvertRequest request;
    ConvertPass pass; ///< less its values
    ConvertBuffer tables;
} ConvertStill;

/** Whether the kernel can convert this source for this call. */
int ff_convert_still_serves(const ConvertStill *still, const ConvertSource *source,
                            const AVConvertCUDABatch *batch);

/* The device's context must be current for these. */

/** Plans for such sources, if the call has no others and the kernel suits them, and waits until its
 * tables are on the GPU. */
int ff_convert_make_still(ConvertStill *still, const ConvertSource *source,
                          const AVConvertCUDABatch *batch, const ConvertDriver *driver);

/** Leaves it zeroed. */
void ff_convert_free_still(ConvertStill *still, const ConvertDriver *driver);

#endif /* AVFILTER_CONVERT_CUDA_BATCH_STILL_H */
