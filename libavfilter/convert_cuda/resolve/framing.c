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

ConvertFitting ff_convert_fitting(const ConvertFraming *framing, const ConvertLayout *out)
{
    return (ConvertFitting){ framing->width,
                             framing->height,
                             framing->options->letterbox,
                             { out->log2_chroma_w,
                               out->log2_chroma_h + (framing->options->interl > 0) } };
}

ConvertExtent ff_convert_output_extent(const ConvertFraming *framing)
{
    return (ConvertExtent){ align(framing->width, framing->options->align_w),
                            align(framing->height, framing->options->align_h),
                            { 0, 0, framing->width, framing->height } };
}

int ff_convert_apply_crop_fields(void *log, ConvertRect *area, const AVFrame *frame)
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
    const ConvertFormat format   = convert_turn_format(structure->in.format, info->turn);
    const ConvertFitting fitting = ff_convert_fitting(framing, &structure->out.format.layout);
    ConvertExtent crop;
    int reframes, ret;

    if ((ret = ff_convert_check_size(framing->log, "The frame size", frame->width, frame->height)) <
        0)
        return ret;
    request->geometry.turn     = info->turn;
    *in                        = convert_whole_frame(frame->width, frame->height);
    request->geometry.subpixel = framing->crop.given && framing->crop.subpixel;
    *out                       = ff_convert_output_extent(framing);
    reframes                   = framing->crop.given || options->letterbox || info->is_off_size ||
               convert_resizes(&request->geometry);
    if (!reframes && !info->turn && convert_fills_frame(out))
        return 0;

    if ((ret = ff_convert_apply_crop_fields(framing->log, &in->area, frame)) < 0)
        return ret;
    crop = convert_turn_extent(
        convert_whole_frame(convert_rect_width(&in->area), convert_rect_height(&in->area)),
        info->turn);
    if ((ret = ff_convert_apply_crop(&framing->crop, &crop, &format, info, framing->log)) < 0)
        return ret;
    *in = convert_narrow_source(in, info->turn, &crop);
    if (options->letterbox)
        out->area =
            convert_letterbox(&fitting, info->pixel_aspect * (double)convert_fine_width(&crop) /
                                            (double)convert_fine_height(&crop));
    else if (!reframes &&
             !info->turn) // Alignment alone resizes nothing, and pads what the crop fields hid.
        out->area = crop.area;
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
    const ConvertRect *out      = &geometry->out.area;
    AVRational stretch;

    input = convert_turn_aspect(input, geometry->turn);
    if (framing->options->reset_sar || framing->options->letterbox)
        return (AVRational){ 1, 1 };
    if (!convert_knows_aspect(input) || !convert_resizes(geometry))
        return input;
    av_reduce(&stretch.num, &stretch.den, convert_rect_height(out) * convert_fine_width(&upright),
              convert_rect_width(out) * convert_fine_height(&upright), INT_MAX);
    return av_mul_q(input, stretch);
}
