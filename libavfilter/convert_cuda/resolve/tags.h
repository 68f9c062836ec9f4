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
 * The colour tags of the input and the output, from options, frames, demands and defaults.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_TAGS_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_TAGS_H

#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/request/request.h"

/** What the output's consumer decided about one tag. */
typedef struct ConvertDemand {
    int value;        ///< what to use if the natural value is not allowed
    unsigned allowed; ///< mask of the values that will do
} ConvertDemand;

typedef struct ConvertDemands {
    ConvertDemand matrix, range, alpha_mode;
} ConvertDemands;

static inline int convert_given_or(int unspecified, int value, int otherwise)
{
    return value != unspecified ? value : otherwise;
}

static inline int convert_names_light(const ConvertTags *option)
{
    return option->primaries != AVCOL_PRI_UNSPECIFIED || option->transfer != AVCOL_TRC_UNSPECIFIED;
}

/** What is known of the input: the options, else the frame's tags, else what the format implies. */
ConvertTags ff_convert_known_tags(const ConvertTags *option, const ConvertFormat *format,
                                  const AVFrame *frame);

/**
 * The output's tags, unspecified wherever they just follow an unspecified input.
 * @param structure  only its formats are read
 */
ConvertTags ff_convert_wanted_tags(const ConvertTags *given, const ConvertDemands *demands,
                                   const ConvertStructure *structure, const ConvertTags *known);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_TAGS_H */
