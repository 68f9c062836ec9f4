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
 * The expressions of crop_w, crop_h, crop_x and crop_y.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_CROP_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_CROP_H

#include "libavutil/eval.h"

#include "options.h"

enum {
    CONVERT_CROP_W,
    CONVERT_CROP_H,
    CONVERT_CROP_X,
    CONVERT_CROP_Y,
    CONVERT_CROP_VALUES
};

typedef struct ConvertCrop {
    AVExpr *expressions[CONVERT_CROP_VALUES]; ///< NULL where the option is not given
    int given;                                ///< any of them is
    int size_varies, varies;                  ///< the size, or any value, depends on n or t
    int subpixel;                             ///< fractions are kept
    int slides; ///< a command has changed it, so it is moved inside the frame if need be
} ConvertCrop;

/** What is known of a frame from its place in the stream. */
typedef struct ConvertFrameInfo {
    double number;       ///< from 0
    double time;         ///< in seconds, or NaN
    double pixel_aspect; ///< after the turn; 1 if it is unknown
    int turn;
    int is_off_size; ///< its size is not the link's, so its crop fields cannot be handed on
    int probing;     ///< the frame only stands for those to come
} ConvertFrameInfo;

/** @param crop  zeroed; to be freed even after an error */
int ff_convert_parse_crop(ConvertCrop *crop, const ConvertOptions *options, void *log);
void ff_convert_free_crop(ConvertCrop *crop);

/**
 * Narrows a whole upright frame to the crop. One that is empty or leaves the frame is an error.
 * While probing, values that vary cannot be judged, and a rectangle is made up if need be.
 */
int ff_convert_apply_crop(const ConvertCrop *crop, ConvertExtent *frame,
                          const ConvertFormat *format, const ConvertFrameInfo *info, void *log);

/**
 * Carries out a command, or leaves the crop as it was. The four values come one by one, and need
 * not agree in between, so only a size that does not fit the frame is refused.
 * @param frame  like those to come, whole and upright
 * @return AVERROR(ENOSYS) if the command is none of the four
 */
int ff_convert_change_crop(ConvertCrop *crop, ConvertOptions *options, const char *command,
                           const char *text, ConvertExtent frame, const ConvertFormat *format,
                           const ConvertFrameInfo *info, void *log);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_CROP_H */
