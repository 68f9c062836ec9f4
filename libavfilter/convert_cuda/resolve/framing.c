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

#include "libavutil/imgutils.h"

#include "libavfilter/filters.h"
#include "libavfilter/scale_eval.h"

#include "libavfilter/convert_cuda/compat.h"

#include "framing.h"

/** Keeping the aspect can bring a size within the limit. Beyond this, that could overflow. */
#define MAX_ADJUSTED_SIZE 100000

static const char *const crop_names[CONVERT_CROP_VALUES] = { "crop_w", "crop_h", "crop_x",
                                                             "crop_y" };

static const char *const variable_names[] = { "in_w",  "iw",   "in_h", "ih", "out_w", "ow",
                                              "out_h", "oh",   "x",    "y",  "a",     "sar",
                                              "dar",   "hsub", "vsub", "n",  "t",     NULL };

enum {
    VAR_IN_W,
    VAR_IW,
    VAR_IN_H,
    VAR_IH,
    VAR_OUT_W,
    VAR_OW,
    VAR_OUT_H,
    VAR_OH,
    VAR_X,
    VAR_Y,
    VAR_A,
    VAR_SAR,
    VAR_DAR,
    VAR_HSUB,
    VAR_VSUB,
    VAR_N,
    VAR_T,
    VARS
};

int ff_convert_init_geometry(ConvertGeometry *geometry, const ConvertOptions *options, void *log)
{
    const char *const text[] = { options->crop_w, options->crop_h, options->crop_x,
                                 options->crop_y };

    geometry->options = options;
    geometry->log     = log;
    for (int i = 0; i < CONVERT_CROP_VALUES; i++) {
        const int ret = text[i] ? av_expr_parse(&geometry->crop[i], text[i], variable_names, NULL,
                                                NULL, NULL, NULL, 0, log)
                                : 0;

        if (ret < 0) {
            av_log(log, AV_LOG_ERROR, "%s '%s' is not a valid expression.\n", crop_names[i],
                   text[i]);
            return ret;
        }
    }
    return 0;
}

void ff_convert_free_geometry(ConvertGeometry *geometry)
{
    for (int i = 0; i < CONVERT_CROP_VALUES; i++)
        av_expr_free(geometry->crop[i]);
    memset(geometry, 0, sizeof(*geometry));
}

static int check_size(void *log, const char *what, int width, int height)
{
    if (width > 0 && height > 0 && width <= CONVERT_MAX_SIZE && height <= CONVERT_MAX_SIZE &&
        av_image_check_size(width, height, AV_LOG_MAX_OFFSET, log) >= 0)
        return 0;
    av_log(log, AV_LOG_ERROR,
           "%s %dx%d is out of range: each side must be 1 to %d, and the area below about 2^28.\n",
           what, width, height, CONVERT_MAX_SIZE);
    return AVERROR(EINVAL);
}

static int is_known(AVRational aspect)
{
    return aspect.num > 0 && aspect.den > 0;
}

static double pixel_aspect(const AVFilterLink *link, const AVFrame *frame)
{
    const AVRational aspect = is_known(frame->sample_aspect_ratio) ? frame->sample_aspect_ratio
                                                                   : link->sample_aspect_ratio;

    return is_known(aspect) ? av_q2d(aspect) : 1;
}

static int has_crop(const ConvertGeometry *geometry)
{
    for (int i = 0; i < CONVERT_CROP_VALUES; i++)
        if (geometry->crop[i])
            return 1;
    return 0;
}

static double crop_value(const ConvertGeometry *geometry, int which, const double *variables,
                         double otherwise)
{
    return floor(geometry->crop[which] ? av_expr_eval(geometry->crop[which], variables, NULL)
                                       : otherwise);
}

/** Narrows the area to the rectangle of the crop options. */
static int crop(const ConvertGeometry *geometry, ConvertRect *area, const ConvertFormat *format,
                AVFilterLink *link, const AVFrame *frame)
{
    const double width = convert_rect_width(area), height = convert_rect_height(area);
    const double aspect = pixel_aspect(link, frame);
    double v[VARS]      = {
             [VAR_IN_W]  = width,
             [VAR_IW]    = width,
             [VAR_IN_H]  = height,
             [VAR_IH]    = height,
             [VAR_OUT_W] = NAN,
             [VAR_OW]    = NAN,
             [VAR_OUT_H] = NAN,
             [VAR_OH]    = NAN,
             [VAR_X]     = NAN,
             [VAR_Y]     = NAN,
             [VAR_A]     = width / height,
             [VAR_SAR]   = aspect,
             [VAR_DAR]   = width / height * aspect,
             [VAR_HSUB]  = 1 << format->layout.log2_chroma_w,
             [VAR_VSUB]  = 1 << format->layout.log2_chroma_h,
             [VAR_N]     = (double)FFMAX(ff_filter_link(link)->frame_count_out - 1, 0),
             [VAR_T] = frame->pts == AV_NOPTS_VALUE ? NAN : (double)frame->pts * av_q2d(link->time_base),
    };

    // Twice, so that either of a pair may be written in terms of the other.
    for (int pass = 0; pass < 2; pass++) {
        v[VAR_OUT_W] = v[VAR_OW] = crop_value(geometry, CONVERT_CROP_W, v, width);
        v[VAR_OUT_H] = v[VAR_OH] = crop_value(geometry, CONVERT_CROP_H, v, height);
    }
    for (int pass = 0; pass < 2; pass++) {
        v[VAR_X] = crop_value(geometry, CONVERT_CROP_X, v, (width - v[VAR_OW]) / 2);
        v[VAR_Y] = crop_value(geometry, CONVERT_CROP_Y, v, (height - v[VAR_OH]) / 2);
    }
    // A position may depend on the time, and the frame that stands for the link has none.
    if (geometry->probing && (isnan(v[VAR_X]) || isnan(v[VAR_Y])))
        v[VAR_X] = v[VAR_Y] = 0;
    if (!(v[VAR_OW] >= 1 && v[VAR_OH] >= 1 && v[VAR_X] >= 0 && v[VAR_Y] >= 0 &&
          v[VAR_X] + v[VAR_OW] <= width && v[VAR_Y] + v[VAR_OH] <= height)) {
        av_log(geometry->log, AV_LOG_ERROR,
               "crop_w=%g:crop_h=%g:crop_x=%g:crop_y=%g is empty or outside the frame, which is "
               "%gx%g.\n",
               v[VAR_OW], v[VAR_OH], v[VAR_X], v[VAR_Y], width, height);
        return AVERROR(EINVAL);
    }
    area->left += (int)v[VAR_X];
    area->top += (int)v[VAR_Y];
    area->right  = area->left + (int)v[VAR_OW];
    area->bottom = area->top + (int)v[VAR_OH];
    return 0;
}

static int align(int size, int multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

int ff_convert_choose_size(ConvertGeometry *geometry, const ConvertRequest *request,
                           AVFilterLink *link, const AVFrame *frame)
{
    const ConvertOptions *options = geometry->options;
    ConvertRect area              = { 0, 0, frame->width, frame->height };
    // FFmpeg's helper reads links. These show it the crop, and the formats behind "cuda".
    AVFilterLink in  = { .dst                 = link->dst,
                         .format              = request->in.format.id,
                         .sample_aspect_ratio = link->sample_aspect_ratio };
    AVFilterLink out = { .format = request->out.format.id };
    int width, height, ret;

    if ((ret = check_size(geometry->log, "The input size", frame->width, frame->height)) < 0 ||
        (ret = crop(geometry, &area, &request->in.format, link, frame)) < 0)
        return ret;
    in.w = convert_rect_width(&area);
    in.h = convert_rect_height(&area);

    ret =
        ff_scale_eval_dimensions(geometry->log, options->w, options->h, &in, &out, &width, &height);
    if (ret >= 0 && FFMAX(FFABS64U(width), FFABS64U(height)) <= MAX_ADJUSTED_SIZE)
        ret = ff_compat_adjust_dimensions(
            &in, &width, &height, options->letterbox ? 0 : options->force_original_aspect_ratio,
            options->force_divisible_by,
            options->reset_sar || options->letterbox ? pixel_aspect(link, frame) : 1);
    if (ret < 0) {
        av_log(geometry->log, AV_LOG_ERROR, "w '%s' and h '%s' give no valid size.\n", options->w,
               options->h);
        return ret;
    }
    if ((ret = check_size(geometry->log, "The size from w and h", width, height)) < 0)
        return ret;
    geometry->width  = width;
    geometry->height = height;
    return check_size(geometry->log, "The size after align_w and align_h",
                      align(width, options->align_w), align(height, options->align_h));
}

/** @param aspect  of the picture as it is displayed */
static ConvertRect letterbox(const ConvertGeometry *geometry, const ConvertLayout *layout,
                             double aspect)
{
    const int width  = (int)av_clipd(round(geometry->height * aspect), 1, geometry->width);
    const int height = (int)av_clipd(round(geometry->width / aspect), 1, geometry->height);
    const int left   = (geometry->width - width) / 2 & -(1 << layout->log2_chroma_w);
    const int top    = (geometry->height - height) / 2 &
                    -(1 << (layout->log2_chroma_h + (geometry->options->interl > 0)));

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

int ff_convert_place_frame(const ConvertGeometry *geometry, ConvertRequest *request,
                           AVFilterLink *link, const AVFrame *frame)
{
    const ConvertOptions *options = geometry->options;
    ConvertSide *in = &request->in, *out = &request->out;
    int ret;

    if ((frame->width != link->w || frame->height != link->h) &&
        (ret = check_size(geometry->log, "The frame size", frame->width, frame->height)) < 0)
        return ret;
    in->width   = frame->width;
    in->height  = frame->height;
    in->area    = (ConvertRect){ 0, 0, in->width, in->height };
    out->width  = align(geometry->width, options->align_w);
    out->height = align(geometry->height, options->align_h);
    out->area   = (ConvertRect){ 0, 0, geometry->width, geometry->height };
    if (!has_crop(geometry) && !options->letterbox && !convert_resizes(request))
        return 0;

    if ((ret = apply_crop_fields(geometry->log, &in->area, frame)) < 0 ||
        (ret = crop(geometry, &in->area, &in->format, link, frame)) < 0)
        return ret;
    if (options->letterbox)
        out->area = letterbox(geometry, &out->format.layout,
                              pixel_aspect(link, frame) * convert_rect_width(&in->area) /
                                  convert_rect_height(&in->area));
    return 1;
}

AVRational ff_convert_output_aspect(const ConvertGeometry *geometry, const ConvertRequest *request,
                                    AVRational input)
{
    const ConvertRect *in = &request->in.area, *out = &request->out.area;

    if (geometry->options->reset_sar || geometry->options->letterbox)
        return (AVRational){ 1, 1 };
    if (!is_known(input) || !convert_resizes(request))
        return input;
    return av_mul_q(input, (AVRational){ convert_rect_height(out) * convert_rect_width(in),
                                         convert_rect_width(out) * convert_rect_height(in) });
}
