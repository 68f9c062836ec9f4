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
 * The memory of CUDA frames: where it comes from, and how it changes hands.
 *
 * Later filters insist that a frame has the link's frames context, and NVENC finds the planes from
 * that context's height. So a frame may change context only to one of the same shape.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H
#define AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H

#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/gpu/bind.h"

/** A frames context with a pool of its own. */
int ff_convert_make_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height, void *log);

/**
 * Makes the frame one of `context`, if their layouts agree.
 * @return 1 if it is now, 0 if it cannot be, or an AVERROR
 */
int ff_convert_move_frame(AVFrame *frame, AVBufferRef *context);

/** Exchanges the memory and size of two CUDA frames. All their other properties stay. */
void ff_convert_swap_pictures(AVFrame *a, AVFrame *b);

/** Closes up the planes of a fresh pool frame, in the order of the components. */
void ff_convert_make_tensor(AVFrame *frame, const ConvertFormat *format);

ConvertMemory ff_convert_frame_memory(const AVFrame *frame);

/** Whether each plane is there, with a pitch that holds its rows. Logs it if not. */
int ff_convert_check_planes(void *log, const ConvertFormat *format, int width,
                            const ConvertMemory *memory);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_FRAMES_H */
