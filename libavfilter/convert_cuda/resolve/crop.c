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

#include "libavutil/mem.h"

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

/** Puts a new expression in its place, without freeing the old one. */
static int set_expression(ConvertCrop *crop, int which, const char *text, void *log)
{
    AVExpr *expression;
    const int ret =
        av_expr_parse(&expression, text, variable_names, NULL, NULL, NULL, NULL, 0, log);

    if (ret < 0) {
        av_log(log, AV_LOG_ERROR, "%s '%s' is not a valid expression.\n", crop_names[which], text);
        return ret;
    }
    crop->expressions[which] = expression;
    crop->given              = 1;
    crop->varies = crop->size_varies = 0;
    for (int i = 0; i < CONVERT_CROP_VALUES; i++) {
        if (crop->expressions[i] && depends_on_time(crop->expressions[i])) {
            crop->varies = 1;
            crop->size_varies |= i == CONVERT_CROP_W || i == CONVERT_CROP_H;
        }
    }
    return 0;
}

int ff_convert_parse_crop(ConvertCrop *crop, const ConvertOptions *options, void *log)
{
    const char *const text[] = { options->crop_w, options->crop_h, options->crop_x,
                                 options->crop_y };
    int ret                  = 0;

    crop->subpixel = options->subpixel;
    for (int i = 0; i < CONVERT_CROP_VALUES && ret >= 0; i++)
        if (text[i])
            ret = set_expression(crop, i, text[i], log);
    return ret;
}

void ff_convert_free_crop(ConvertCrop *crop)
{
    for (int i = 0; i < CONVERT_CROP_VALUES; i++)
        av_expr_free(crop->expressions[i]);
    memset(crop, 0, sizeof(*crop));
}

static double evaluate(const ConvertCrop *crop, int which, const double v[VARS], double otherwise)
{
    const double value =
        crop->expressions[which] ? av_expr_eval(crop->expressions[which], v, NULL) : otherwise;

    return crop->subpixel ? value : floor(value);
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

/** To the nearest fine unit. Far beyond any frame, and for NaN, it is only not inside one. */
static ConvertFine to_fine(double pixels)
{
    return fabs(pixels) <= 2 * CONVERT_MAX_SIZE
               ? (ConvertFine)floor(pixels * CONVERT_FINE_PIXEL + 0.5)
               : -1;
}

static int fits(double start, double size, double room)
{
    const ConvertFine low = to_fine(start), high = to_fine(start + size);

    return low >= 0 && high > low && high <= to_fine(room);
}

/** As the crop filter does. NaN stays. */
static double slide_inside(double start, double size, double room)
{
    return start < 0 ? 0 : start > room - size ? room - size : start;
}

/** The pixels that a side meets, and what it leaves out of the outermost. */
static void cover(int *first, int *end, int *inset_first, int *inset_last, double start,
                  double size)
{
    const ConvertFine low = to_fine(start), high = to_fine(start + size);

    *first       = (int)(low >> CONVERT_FINE_BITS);
    *end         = (int)-(-high >> CONVERT_FINE_BITS);
    *inset_first = (int)(low & (CONVERT_FINE_PIXEL - 1));
    *inset_last  = (int)(-high & (CONVERT_FINE_PIXEL - 1));
}

/** For a probe: where the size at the start is no good, it takes the whole frame's. */
static void make_up_size(double v[VARS])
{
    if (!fits(0, v[VAR_OW], v[VAR_IW]))
        v[VAR_OW] = v[VAR_IW];
    if (!fits(0, v[VAR_OH], v[VAR_IH]))
        v[VAR_OH] = v[VAR_IH];
}

int ff_convert_apply_crop(const ConvertCrop *crop, ConvertExtent *frame,
                          const ConvertFormat *format, const ConvertFrameInfo *info, void *log)
{
    const double width = frame->width, height = frame->height;
    ConvertRect *area = &frame->area, *inset = &frame->inset;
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
    if (crop->slides && v[VAR_OW] <= width && v[VAR_OH] <= height) {
        v[VAR_X] = slide_inside(v[VAR_X], v[VAR_OW], width);
        v[VAR_Y] = slide_inside(v[VAR_Y], v[VAR_OH], height);
    }
    if (!fits(v[VAR_X], v[VAR_OW], width) || !fits(v[VAR_Y], v[VAR_OH], height)) {
        av_log(log, AV_LOG_ERROR,
               "crop_w=%g:crop_h=%g:crop_x=%g:crop_y=%g is empty or outside the frame, which is "
               "%gx%g.\n",
               v[VAR_OW], v[VAR_OH], v[VAR_X], v[VAR_Y], width, height);
        return AVERROR(EINVAL);
    }
    cover(&area->left, &area->right, &inset->left, &inset->right, v[VAR_X], v[VAR_OW]);
    cover(&area->top, &area->bottom, &inset->top, &inset->bottom, v[VAR_Y], v[VAR_OH]);
    return 0;
}

int ff_convert_change_crop(ConvertCrop *crop, ConvertOptions *options, const char *command,
                           const char *text, ConvertExtent frame, const ConvertFormat *format,
                           const ConvertFrameInfo *info, void *log)
{
    char **const texts[] = { &options->crop_w, &options->crop_h, &options->crop_x,
                             &options->crop_y };
    ConvertCrop changed  = *crop;
    int which            = 0, ret;
    char *copy;

    while (which < CONVERT_CROP_VALUES && strcmp(command, crop_names[which]) != 0)
        which++;
    if (which == CONVERT_CROP_VALUES)
        return AVERROR(ENOSYS);
    if (!(copy = av_strdup(text ? text : "")))
        return AVERROR(ENOMEM);
    if ((ret = set_expression(&changed, which, copy, log)) >= 0) {
        changed.slides = 1;
        if ((ret = ff_convert_apply_crop(&changed, &frame, format, info, log)) >= 0) {
            FFSWAP(ConvertCrop, *crop, changed);
            FFSWAP(char *, *texts[which], copy);
        }
        av_expr_free(changed.expressions[which]);
    }
    av_free(copy);
    return ret;
}
