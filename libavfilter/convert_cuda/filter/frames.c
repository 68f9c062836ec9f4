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

#include "libavutil/hwcontext.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"

#include "frames.h"

#define MAX_PITCH_ALIGNMENT 512 ///< of any GPU's frames

int ff_convert_make_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height, void *log)
{
    AVHWFramesContext *frames;
    int ret;

    *pool = av_hwframe_ctx_alloc(device);
    if (!*pool)
        return AVERROR(ENOMEM);
    frames            = (AVHWFramesContext *)(*pool)->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = format;
    frames->width     = width;
    frames->height    = height;
    ret               = av_hwframe_ctx_init(*pool);
    // FFmpeg counts a frame's bytes in an int, and gives no reason when they are too many.
    if (ret < 0 && av_image_get_buffer_size(format, width, height, MAX_PITCH_ALIGNMENT) < 0)
        av_log(log, AV_LOG_ERROR,
               "A %dx%d frame of %s is too large: a CUDA frame must take less than 2 GiB. Choose a "
               "smaller size, or a format with fewer bytes.\n",
               width, height, av_get_pix_fmt_name(format));
    return ret;
}

/** A frames context must outlive the memory that came from its pool. */
typedef struct Origin {
    AVBufferRef *memory, *context;
} Origin;

static void release_origin(void *opaque, uint8_t *data)
{
    Origin *origin = opaque;

    av_buffer_unref(&origin->memory);
    av_buffer_unref(&origin->context);
    av_free(origin);
}

int ff_convert_move_frame(AVFrame *frame, AVBufferRef *context)
{
    const AVHWFramesContext *from = (const void *)frame->hw_frames_ctx->data;
    const AVHWFramesContext *to   = (const void *)context->data;
    AVBufferRef *memory = frame->buf[0], *wrapper = NULL;
    Origin *origin;

    if (from == to)
        return 1;
    if (from->sw_format != to->sw_format || from->width != to->width || from->height != to->height)
        return 0;

    context = av_buffer_ref(context);
    origin  = av_malloc(sizeof(*origin));
    if (context && origin)
        wrapper = av_buffer_create(memory->data, memory->size, release_origin, origin,
                                   av_buffer_is_writable(memory) ? 0 : AV_BUFFER_FLAG_READONLY);
    if (!wrapper) {
        av_buffer_unref(&context);
        av_free(origin);
        return AVERROR(ENOMEM);
    }
    *origin              = (Origin){ memory, frame->hw_frames_ctx };
    frame->buf[0]        = wrapper;
    frame->hw_frames_ctx = context;
    return 1;
}

void ff_convert_swap_pictures(AVFrame *a, AVFrame *b)
{
    for (int i = 0; i < AV_NUM_DATA_POINTERS; i++) {
        FFSWAP(AVBufferRef *, a->buf[i], b->buf[i]);
        FFSWAP(uint8_t *, a->data[i], b->data[i]);
        FFSWAP(int, a->linesize[i], b->linesize[i]);
    }
    FFSWAP(AVBufferRef *, a->hw_frames_ctx, b->hw_frames_ctx);
    FFSWAP(int, a->width, b->width);
    FFSWAP(int, a->height, b->height);
}

void ff_convert_make_tensor(AVFrame *frame, const ConvertFormat *format)
{
    uint8_t *next = frame->buf[0]->data;

    for (int c = 0; c < format->nb_planes; c++) {
        const int plane = format->plane[c];

        frame->data[plane]     = next;
        frame->linesize[plane] = frame->width * format->layout.field[c].step;
        next += (size_t)frame->linesize[plane] * frame->height;
    }
}

/** Where the buffer that holds this address ends, or 0 if the frame has none that does. */
static uint64_t end_of_buffer(const AVFrame *frame, uintptr_t address)
{
    for (int i = 0; i < FF_ARRAY_ELEMS(frame->buf) && frame->buf[i]; i++) {
        const uintptr_t start = (uintptr_t)frame->buf[i]->data;

        if (address - start < frame->buf[i]->size)
            return start + frame->buf[i]->size;
    }
    return 0;
}

ConvertMemory ff_convert_frame_memory(const AVFrame *frame)
{
    ConvertMemory memory;

    for (int i = 0; i < FF_ARRAY_ELEMS(memory.planes); i++) {
        const uintptr_t address = (uintptr_t)frame->data[i];

        memory.planes[i] =
            (ConvertPlaneMemory){ address, frame->linesize[i], end_of_buffer(frame, address) };
    }
    return memory;
}

int ff_convert_check_planes(void *log, const ConvertFormat *format, int width,
                            const ConvertMemory *memory)
{
    for (int c = 0; c < 4; c++) {
        const ConvertPlaneMemory *plane = &memory->planes[format->plane[c]];
        const int64_t samples           = AV_CEIL_RSHIFT((int64_t)width, convert_log2_w(format, c));

        if (!plane->address || llabs(plane->pitch) < samples * format->layout.field[c].step) {
            av_log(log, AV_LOG_ERROR,
                   "Plane %d of a frame is missing, or its linesize (pitch) is too small for its "
                   "width.\n",
                   format->plane[c]);
            return AVERROR(EINVAL);
        }
    }
    return 0;
}
