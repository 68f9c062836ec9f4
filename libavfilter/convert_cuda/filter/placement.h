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
 * The frame metadata that says where a letterboxed picture lies.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_PLACEMENT_H
#define AVFILTER_CONVERT_CUDA_FILTER_PLACEMENT_H

#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/request/request.h"

/** The latest rectangle, kept as text since it seldom changes. Starts zeroed. */
typedef struct ConvertPlacement {
    ConvertRect picture;
    AVDictionary *entries;
} ConvertPlacement;

/** Records in the metadata where the picture lies in the frame. */
int ff_convert_record_picture(AVFrame *frame, ConvertPlacement *placement,
                              const ConvertRect *picture);
void ff_convert_free_placement(ConvertPlacement *placement);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_PLACEMENT_H */
