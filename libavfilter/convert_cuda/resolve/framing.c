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

#include "libavutil/imgutils.h"

#include "framing.h"

int ff_convert_check_size(void *log, const char *what, int width, int height)
{
    if (width > 0 && height > 0 && width <= CONVERT_MAX_SIZE && height <= CONVERT_MAX_SIZE &&
        av_image_check_size(width, height, AV_LOG_MAX_OFFSET, log) >= 0)
        return 0;
    av_log(log, AV_LOG_ERROR,
           "%s %dx%d is out of range: each side must be 1 to %d, and the area below about 2^28.\n",
           what, width, height, CONVERT_MAX_SIZE);
    return AVERROR(EINVAL);
}

static int align(int size, int multiple)
{
    return convert_divide_up(size, multiple) * multiple;
}

int ff_convert_set_size(ConvertFraming *framing, int width, int height)
{
    const ConvertOptions *options = framing->options;
    const int ret = ff_convert_check_size(framing->log, "The size from w and h", width, height);

    if (ret < 0)
        return ret;
    framing->width  = width;
    framing->height = height;
    return ff_convert_check_size(framing->log, "The size after align_w and align_h",
                                 align(width, options->align_w), align(height, options->align_h));
}

/** @param aspect  of the picture as it is displayed */
static ConvertRect letterbox(const ConvertFraming *framing, const ConvertLayout *layout,
                             double aspect)
{
    const int width  = (int)av_clipd(round(framing->height * aspect), 1, framing->width);
    const int height = (int)av_clipd(round(framing->width / aspect), 1, framing->height);
    const int left   = (framing->width - width) / 2 & -(1 << layout->log2_chroma_w);
    const int top    = (framing->height - height) / 2 &
                    -(1 << (layout->log2_chroma_h + (framing->options->interl > 0)));

    return (ConvertRect){ left, top, left + width, top + height };
}

static int apply_crop_fields(void *log, ConvertRect *area, const AVFrame *frame)
{
    if (frame->crop_left >= frame->width || frame->crop_right >= frame->width - frame->crop_left ||
        frame->crop_top >= frame->height || frame->crop_bottom >= frame->height - frame->crop_top) {
        av_log(
            log, AV_LOG_ERROR,
            "The frame's own crop fields (left %zu, right %zu, top %zu, bottom %zu) leave nothing "
            "of its %dx%d. An earlier filter may have resized it without clearing them.\n",
            frame->crop_left, frame->crop_right, frame->crop_top, frame->crop_bottom, frame->width,
            frame->height);
        return AVERROR(EINVAL);
    }
    *area = (ConvertRect){ (int)frame->crop_left, (int)frame->crop_top,
                           frame->width - (int)frame->crop_right,
                           frame->height - (int)frame->crop_bottom };
    return 0;
}

int ff_convert_place_frame(const ConvertFraming *framing, ConvertRequest *request,
                           const AVFrame *frame, const ConvertFrameInfo *info)
{
    const ConvertOptions *options     = framing->options;
    const ConvertStructure *structure = &request->structure;
    ConvertExtent *in = &request->geometry.in, *out = &request->geometry.out;
    const ConvertFormat format = convert_turn_format(structure->in.format, info->turn);
    ConvertRect crop;
    int reframes, ret;

    if ((ret = ff_convert_check_size(framing->log, "The frame size", frame->width, frame->height)) <
        0)
        return ret;
    request->geometry.turn = info->turn;
    *in                    = convert_whole_frame(frame->width, frame->height);
    out->width             = align(framing->width, options->align_w);
    out->height            = align(framing->height, options->align_h);
    out->area              = (ConvertRect){ 0, 0, framing->width, framing->height };
    reframes               = framing->crop.given || options->letterbox || info->is_off_size ||
               convert_resizes(&request->geometry);
    if (!reframes && !info->turn && convert_fills_frame(out))
        return 0;

    if ((ret = apply_crop_fields(framing->log, &in->area, frame)) < 0)
        return ret;
    crop = convert_turn_extent(*in, info->turn).area;
    crop = convert_move_rect(crop, -crop.left, -crop.top);
    if ((ret = ff_convert_apply_crop(&framing->crop, &crop, &format, info, framing->log)) < 0)
        return ret;
    in->area = convert_source_rect(in, info->turn, crop);
    if (options->letterbox)
        out->area =
            letterbox(framing, &structure->out.format.layout,
                      info->pixel_aspect * convert_rect_width(&crop) / convert_rect_height(&crop));
    else if (!reframes &&
             !info->turn) // Alignment alone resizes nothing, and pads what the crop fields hid.
        out->area = crop;
    return 1;
}

void ff_convert_track_movement(ConvertFraming *framing, ConvertGeometry *geometry)
{
    framing->has_moved |=
        framing->latest.in.width && memcmp(&framing->latest, geometry, sizeof(*geometry)) != 0;
    framing->latest = *geometry;
    geometry->moves = (framing->crop.varies || framing->has_moved) && convert_resizes(geometry);
}

AVRational ff_convert_output_aspect(const ConvertFraming *framing, const ConvertGeometry *geometry,
                                    AVRational input)
{
    const ConvertExtent upright = convert_turn_extent(geometry->in, geometry->turn);
    const ConvertRect *in = &upright.area, *out = &geometry->out.area;

    input = convert_turn_aspect(input, geometry->turn);
    if (framing->options->reset_sar || framing->options->letterbox)
        return (AVRational){ 1, 1 };
    if (!convert_knows_aspect(input) || !convert_resizes(geometry))
        return input;
    return av_mul_q(input, (AVRational){ convert_rect_height(out) * convert_rect_width(in),
                                         convert_rect_width(out) * convert_rect_height(in) });
}
