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
 * Sizes and rectangles: crop, resize, letterbox and alignment.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H

#include "libavutil/eval.h"

#include "libavfilter/avfilter.h"

#include "libavfilter/convert_cuda/request/request.h"

enum {
    CONVERT_CROP_W,
    CONVERT_CROP_H,
    CONVERT_CROP_X,
    CONVERT_CROP_Y,
    CONVERT_CROP_VALUES
};

typedef struct ConvertGeometry {
    const ConvertOptions *options;
    void *log;
    int probing;                       ///< the frame is made up from the link
    AVExpr *crop[CONVERT_CROP_VALUES]; ///< NULL where the option is not given
    int width, height;                 ///< of the output, before alignment
} ConvertGeometry;

int ff_convert_init_geometry(ConvertGeometry *geometry, const ConvertOptions *options, void *log);
void ff_convert_free_geometry(ConvertGeometry *geometry);

/** Fixes the output's size, from a frame that stands for the link. The request's formats are set.
 */
int ff_convert_choose_size(ConvertGeometry *geometry, const ConvertRequest *request,
                           AVFilterLink *link, const AVFrame *frame);

/**
 * Sets the sizes and areas of a request whose formats are set.
 * @return 1 if that used up the frame's own crop fields, 0 if they still apply, or an AVERROR
 */
int ff_convert_place_frame(const ConvertGeometry *geometry, ConvertRequest *request,
                           AVFilterLink *link, const AVFrame *frame);

AVRational ff_convert_output_aspect(const ConvertGeometry *geometry, const ConvertRequest *request,
                                    AVRational input);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H */
