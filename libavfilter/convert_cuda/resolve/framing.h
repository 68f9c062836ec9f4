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
 * Finds each frame's geometry: crop fields, turn, crop, resize, letterbox and alignment.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H

#include "libavutil/frame.h"

#include "crop.h"

typedef struct ConvertFraming {
    const ConvertOptions *options;
    void *log;
    ConvertCrop crop;
    int width, height;      ///< of the output, before alignment
    ConvertGeometry latest; ///< of the last frame
    int has_moved;          ///< two frames have had different ones
} ConvertFraming;

/** @param what  begins the error message */
int ff_convert_check_size(void *log, const char *what, int width, int height);

/** Fixes the output's size, which all frames are then brought to. */
int ff_convert_set_size(ConvertFraming *framing, int width, int height);

/** The output, with a picture of the whole size that was set. */
ConvertExtent ff_convert_output_extent(const ConvertFraming *framing);

ConvertFitting ff_convert_fitting(const ConvertFraming *framing, const ConvertLayout *out);

/** @param area  receives what the frame's own crop fields leave */
int ff_convert_apply_crop_fields(void *log, ConvertRect *area, const AVFrame *frame);

/**
 * Sets the geometry of a request that has its formats.
 * @return 1 if that used up the frame's own crop fields, 0 if they still apply, or an AVERROR
 */
int ff_convert_place_frame(const ConvertFraming *framing, ConvertRequest *request,
                           const AVFrame *frame, const ConvertFrameInfo *info);

/**
 * Sets geometry->moves, for a frame that follows the last one. Once a geometry has changed it is
 * taken to go on changing, so that a stream never stalls to compile for more than two.
 */
void ff_convert_track_movement(ConvertFraming *framing, ConvertGeometry *geometry);

static inline int convert_knows_aspect(AVRational aspect)
{
    return aspect.num > 0 && aspect.den > 0;
}

static inline AVRational convert_turn_aspect(AVRational aspect, int turn)
{
    return turn & CONVERT_TURN_SWAP && convert_knows_aspect(aspect) ? av_inv_q(aspect) : aspect;
}

/** A pixel's width over its height after the turn, or 1 if that is unknown. */
static inline double convert_pixel_aspect(AVRational aspect, int turn)
{
    return convert_knows_aspect(aspect) ? av_q2d(convert_turn_aspect(aspect, turn)) : 1;
}

/** The output's pixel aspect, given the input's. */
AVRational ff_convert_output_aspect(const ConvertFraming *framing, const ConvertGeometry *geometry,
                                    AVRational input);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_FRAMING_H */
