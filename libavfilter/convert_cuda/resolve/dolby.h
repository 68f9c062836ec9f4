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
 * Whether a frame's Dolby Vision is applied.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_DOLBY_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_DOLBY_H

#include "libavutil/frame.h"

#include "notice.h"
#include "options.h"

/**
 * @param request    has the tags that the conversion would have without Dolby Vision. If that is
 *                   applied, it receives its values and points to `reshaping`.
 * @return whether it is
 */
int ff_convert_choose_dolby(ConvertRequest *request, ConvertReshaping *reshaping,
                            ConvertNotices *notices, const ConvertOptions *options,
                            const AVFrame *frame);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_DOLBY_H */
