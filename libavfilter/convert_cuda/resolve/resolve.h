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
 * From the options and a frame's tags to a request.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_RESOLVE_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_RESOLVE_H

#include "notice.h"
#include "options.h"
#include "tags.h"

typedef struct ConvertResolver {
    const ConvertOptions *options;
    ConvertDemands demands;
    ConvertNotices notices;
    int probing; ///< the frame only stands for those to come, so its matrix may be unknown
    ConvertReshaping *reshaping; ///< room for the request's; it may be NULL if dolby_vision is 0
} ConvertResolver;

/**
 * Completes a request that has its formats and its geometry, and is otherwise zero.
 * @param stamp  receives the output frame's tags, which leave out any guess that was not needed
 */
int ff_convert_resolve(ConvertResolver *resolver, ConvertRequest *request, ConvertTags *stamp,
                       const AVFrame *frame);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_RESOLVE_H */
