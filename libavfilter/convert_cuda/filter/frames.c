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
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/compat.h"

#include "frames.h"
#include "libavfilter/convert_cuda/colour/transfer.h"

int ff_convert_make_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height)
{
    AVHWFramesContext *frames;

    *pool = av_hwframe_ctx_alloc(device);
    if (!*pool)
        return AVERROR(ENOMEM);
    frames            = (AVHWFramesContext *)(*pool)->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = format;
    frames->width     = width;
    frames->height    = height;
    return av_hwframe_ctx_init(*pool);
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
    const int planes = av_pix_fmt_count_planes(format->id);
    uint8_t *next    = frame->buf[0]->data;

    for (int c = 0; c < planes; c++) {
        const int plane = format->plane[c];

        frame->data[plane]     = next;
        frame->linesize[plane] = frame->width * format->layout.field[c].step;
        next += (size_t)frame->linesize[plane] * frame->height;
    }
}

void ff_convert_stamp_frame(AVFrame *frame, const ConvertRequest *request, const ConvertTags *tags)
{
    frame->colorspace      = tags->matrix;
    frame->color_range     = tags->range;
    frame->chroma_location = tags->chroma_loc;
    frame->color_primaries = tags->primaries;
    frame->color_trc       = tags->transfer;
    ff_compat_set_alpha_mode(frame, tags->alpha_mode);
    ff_compat_drop_side_data(&frame->side_data, &frame->nb_side_data,
                             !convert_keeps_geometry(request),
                             ff_convert_changes_light(&request->in.tags, &request->out.tags));
}

static int describe_picture(ConvertPlacement *placement, const ConvertRect *picture)
{
    static const char *const keys[] = { "lavfi.convert_cuda.x", "lavfi.convert_cuda.y",
                                        "lavfi.convert_cuda.w", "lavfi.convert_cuda.h" };
    const int values[]              = { picture->left, picture->top, convert_rect_width(picture),
                                        convert_rect_height(picture) };

    ff_convert_free_placement(placement);
    for (int i = 0; i < FF_ARRAY_ELEMS(keys); i++) {
        const int ret = av_dict_set_int(&placement->entries, keys[i], values[i], 0);

        if (ret < 0)
            return ret;
    }
    placement->picture = *picture;
    return 0;
}

int ff_convert_record_picture(AVFrame *frame, ConvertPlacement *placement,
                              const ConvertRect *picture)
{
    int ret;

    if (memcmp(&placement->picture, picture, sizeof(*picture)) != 0 &&
        (ret = describe_picture(placement, picture)) < 0)
        return ret;
    // Looking for entries to replace costs as much as adding them, and usually there are none.
    return av_dict_copy(&frame->metadata, placement->entries,
                        frame->metadata ? 0 : AV_DICT_MULTIKEY);
}

void ff_convert_free_placement(ConvertPlacement *placement)
{
    av_dict_free(&placement->entries);
    placement->picture = (ConvertRect){ 0 };
}
