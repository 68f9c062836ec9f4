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

#include <string.h>

#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/filter/frames.h"

#include "deferred.h"
#include "frame.h"

/** Places in AVFrame.buf. */
enum {
    SOURCE,
    RECIPE
};

/** Its address is the opaque of a source's buffer, and so marks a deferred frame. */
static char marker;

int ff_cuda_has_recipe(const AVFrame *frame)
{
    return frame->buf[SOURCE] && av_buffer_get_opaque(frame->buf[SOURCE]) == &marker;
}

const CUDASource *ff_cuda_source(const AVFrame *frame)
{
    return (const CUDASource *)frame->buf[SOURCE]->data;
}

const CUDARecipe *ff_cuda_recipe(const AVFrame *frame)
{
    return (const CUDARecipe *)frame->buf[RECIPE]->data;
}

static size_t recipe_size(int steps)
{
    return sizeof(CUDARecipe) + steps * sizeof(CUDAStep);
}

static void free_source(void *opaque, uint8_t *data)
{
    CUDASource *source = (CUDASource *)data;

    av_frame_free(&source->picture);
    av_buffer_unref(&source->device);
    av_free(source);
}

static AVBufferRef *alloc_source(AVBufferRef *device)
{
    CUDASource *source  = av_mallocz(sizeof(*source));
    AVBufferRef *buffer = NULL;

    if (!source)
        return NULL;
    source->picture = av_frame_alloc();
    source->device  = av_buffer_ref(device);
    if (source->picture && source->device)
        buffer = av_buffer_create((uint8_t *)source, sizeof(*source), free_source, &marker, 0);
    if (!buffer)
        free_source(NULL, (uint8_t *)source);
    return buffer;
}

int ff_cuda_defer_frame(AVFrame *frame, AVBufferRef *device, const CUDACoding *in,
                        const CUDACoding *out)
{
    AVBufferRef *source = alloc_source(
        frame->hw_frames_ctx ? ((AVHWFramesContext *)frame->hw_frames_ctx->data)->device_ref
                             : device);
    AVBufferRef *recipe = av_buffer_alloc(recipe_size(1));
    AVFrame *picture;

    if (!source || !recipe) {
        av_buffer_unref(&source);
        av_buffer_unref(&recipe);
        return AVERROR(ENOMEM);
    }
    picture = ((CUDASource *)source->data)->picture;
    ff_convert_swap_pictures(frame, picture);
    picture->format    = frame->format;
    frame->format      = out->format.id;
    frame->width       = picture->width;
    frame->height      = picture->height;
    frame->buf[SOURCE] = source;
    frame->buf[RECIPE] = recipe;
    ff_cuda_start_recipe((CUDARecipe *)recipe->data, in, out, frame->width, frame->height);
    return 0;
}

CUDARecipe *ff_cuda_edit_recipe(AVFrame *frame, const AVFrame *from)
{
    const int steps     = ff_cuda_recipe(from)->nb_steps;
    AVBufferRef *source = av_buffer_ref(from->buf[SOURCE]);
    AVBufferRef *recipe = av_buffer_alloc(recipe_size(steps + 2));

    if (!source || !recipe) {
        av_buffer_unref(&source);
        av_buffer_unref(&recipe);
        return NULL;
    }
    memcpy(recipe->data, ff_cuda_recipe(from), recipe_size(steps));
    for (int i = 0; i < AV_NUM_DATA_POINTERS; i++) {
        av_buffer_unref(&frame->buf[i]);
        frame->data[i]     = NULL;
        frame->linesize[i] = 0;
    }
    frame->buf[SOURCE] = source;
    frame->buf[RECIPE] = recipe;
    return (CUDARecipe *)recipe->data;
}
