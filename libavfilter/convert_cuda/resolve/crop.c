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

#include <math.h>
#include <string.h>

#include "crop.h"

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

static int depends_on_time(AVExpr *expression)
{
    unsigned uses[VARS] = { 0 };

    av_expr_count_vars(expression, uses, VARS);
    return uses[VAR_N] || uses[VAR_T];
}

int ff_convert_parse_crop(ConvertCrop *crop, const ConvertOptions *options, void *log)
{
    const char *const text[] = { options->crop_w, options->crop_h, options->crop_x,
                                 options->crop_y };

    for (int i = 0; i < CONVERT_CROP_VALUES; i++) {
        int ret;

        if (!text[i])
            continue;
        ret = av_expr_parse(&crop->expressions[i], text[i], variable_names, NULL, NULL, NULL, NULL,
                            0, log);
        if (ret < 0) {
            av_log(log, AV_LOG_ERROR, "%s '%s' is not a valid expression.\n", crop_names[i],
                   text[i]);
            return ret;
        }
        crop->given = 1;
        if (depends_on_time(crop->expressions[i])) {
            crop->varies = 1;
            crop->size_varies |= i == CONVERT_CROP_W || i == CONVERT_CROP_H;
        }
    }
    return 0;
}

void ff_convert_free_crop(ConvertCrop *crop)
{
    for (int i = 0; i < CONVERT_CROP_VALUES; i++)
        av_expr_free(crop->expressions[i]);
    memset(crop, 0, sizeof(*crop));
}

static double evaluate(const ConvertCrop *crop, int which, const double v[VARS], double otherwise)
{
    return floor(crop->expressions[which] ? av_expr_eval(crop->expressions[which], v, NULL)
                                          : otherwise);
}

/* Sizes and positions are evaluated twice, so that either of a pair may refer to the other. */

static void evaluate_size(const ConvertCrop *crop, double v[VARS])
{
    v[VAR_OUT_W] = v[VAR_OW] = v[VAR_OUT_H] = v[VAR_OH] = v[VAR_X] = v[VAR_Y] = NAN;
    for (int round = 0; round < 2; round++) {
        v[VAR_OUT_W] = v[VAR_OW] = evaluate(crop, CONVERT_CROP_W, v, v[VAR_IW]);
        v[VAR_OUT_H] = v[VAR_OH] = evaluate(crop, CONVERT_CROP_H, v, v[VAR_IH]);
    }
}

static void evaluate_position(const ConvertCrop *crop, double v[VARS])
{
    for (int round = 0; round < 2; round++) {
        v[VAR_X] = evaluate(crop, CONVERT_CROP_X, v, (v[VAR_IW] - v[VAR_OW]) / 2);
        v[VAR_Y] = evaluate(crop, CONVERT_CROP_Y, v, (v[VAR_IH] - v[VAR_OH]) / 2);
    }
}

/** False for NaN too. */
static int fits(double start, double size, double room)
{
    return start >= 0 && size >= 1 && start + size <= room;
}

/** For a probe: where the size at the start is no good, it takes the whole frame's. */
static void make_up_size(double v[VARS])
{
    if (!fits(0, v[VAR_OW], v[VAR_IW]))
        v[VAR_OW] = v[VAR_IW];
    if (!fits(0, v[VAR_OH], v[VAR_IH]))
        v[VAR_OH] = v[VAR_IH];
}

int ff_convert_apply_crop(const ConvertCrop *crop, ConvertRect *area, const ConvertFormat *format,
                          const ConvertFrameInfo *info, void *log)
{
    const double width = convert_rect_width(area), height = convert_rect_height(area);
    double v[VARS];

    v[VAR_IN_W] = v[VAR_IW] = width;
    v[VAR_IN_H] = v[VAR_IH] = height;
    v[VAR_A]                = width / height;
    v[VAR_SAR]              = info->pixel_aspect;
    v[VAR_DAR]              = width / height * info->pixel_aspect;
    v[VAR_HSUB]             = 1 << format->layout.log2_chroma_w;
    v[VAR_VSUB]             = 1 << format->layout.log2_chroma_h;
    v[VAR_N]                = info->number;
    v[VAR_T]                = info->probing ? 0 : info->time;

    evaluate_size(crop, v);
    if (info->probing && crop->varies) {
        if (crop->size_varies)
            make_up_size(v);
        v[VAR_X] = v[VAR_Y] = 0;
    } else {
        evaluate_position(crop, v);
    }
    if (!fits(v[VAR_X], v[VAR_OW], width) || !fits(v[VAR_Y], v[VAR_OH], height)) {
        av_log(log, AV_LOG_ERROR,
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
