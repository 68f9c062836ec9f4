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
 * Output frames: where their memory comes from, and what they say of themselves.
 *
 * Later filters insist that a frame has the link's frames context, and NVENC finds the planes from
 * that context's height. So a frame may change context only to one of the same shape.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H
#define AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H

#include "libavutil/buffer.h"

#include "libavfilter/convert_cuda/request/request.h"

/** A frames context with a pool of its own. */
int ff_convert_make_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height);

/**
 * Makes the frame one of `context`, if their layouts agree.
 * @return 1 if it is now, 0 if it cannot be, or an AVERROR
 */
int ff_convert_move_frame(AVFrame *frame, AVBufferRef *context);

/** Exchanges the memory and size of two CUDA frames. All their other properties stay. */
void ff_convert_swap_pictures(AVFrame *a, AVFrame *b);

/** Closes up the planes of a fresh pool frame, in the order of the components. */
void ff_convert_make_tensor(AVFrame *frame, const ConvertFormat *format);

/** Sets the tags, and drops the side data that the conversion makes untrue. */
void ff_convert_stamp_frame(AVFrame *frame, const ConvertRequest *request, const ConvertTags *tags);

/** The latest rectangle, kept as text since it seldom changes. Starts zeroed. */
typedef struct ConvertPlacement {
    ConvertRect picture;
    AVDictionary *entries;
} ConvertPlacement;

/** Records in the metadata where the picture lies on the canvas. */
int ff_convert_record_picture(AVFrame *frame, ConvertPlacement *placement,
                              const ConvertRect *picture);
void ff_convert_free_placement(ConvertPlacement *placement);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H */
