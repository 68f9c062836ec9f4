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
 * What a deferred frame holds. deferred.h says what one is.
 */

#ifndef AVFILTER_CUDA_AUTO_FRAME_H
#define AVFILTER_CUDA_AUTO_FRAME_H

#include "recipe.h"

typedef struct CUDASource {
    AVFrame *picture;    ///< a CUDA or a software frame, with no properties
    AVBufferRef *device; ///< the one that it is on, or would be uploaded to
} CUDASource;

/**
 * Makes a frame deferred, with its picture as the source.
 * @param device  for a software frame
 * @param in,out  the coding that the picture has, and that the frame will be said to have
 */
int ff_cuda_defer_frame(AVFrame *frame, AVBufferRef *device, const CUDACoding *in,
                        const CUDACoding *out);

const CUDASource *ff_cuda_source(const AVFrame *frame);
const CUDARecipe *ff_cuda_recipe(const AVFrame *frame);

/**
 * Gives `frame` the source of `from`, which may be the same frame, and a copy of its recipe.
 * @return the copy, with room for two more steps, or NULL
 */
CUDARecipe *ff_cuda_edit_recipe(AVFrame *frame, const AVFrame *from);

#endif /* AVFILTER_CUDA_AUTO_FRAME_H */
