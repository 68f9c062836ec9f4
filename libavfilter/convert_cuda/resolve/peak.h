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
 * How bright the options, or a frame's metadata, say that its picture is.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_PEAK_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_PEAK_H

#include "libavutil/frame.h"

#include "notice.h"
#include "options.h"

/** Metadata that cannot be true is passed over, with a warning. */
ConvertBrightness ff_convert_stated_brightness(ConvertNotices *notices,
                                               const ConvertOptions *options,
                                               const ConvertStructure *structure,
                                               const AVFrame *frame);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_PEAK_H */
