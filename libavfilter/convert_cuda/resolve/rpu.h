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
 * Reads a frame's Dolby Vision metadata, its reference processing unit (RPU). Nothing in it is
 * trusted.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_RPU_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_RPU_H

#include "libavutil/dovi_meta.h"
#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/request/request.h"

#include "notice.h"

/** @return NULL if there is none, or with a warning if its parts do not lie within it */
const AVDOVIMetadata *ff_convert_find_rpu(ConvertNotices *notices, const AVFrame *frame);

/** Profiles 5 and 10.0 have a base layer that is no picture by itself. */
static inline int convert_needs_rpu(const AVDOVIMetadata *rpu)
{
    return av_dovi_get_header(rpu)->bl_video_full_range_flag;
}

/** @return 1, or 0 with a warning if it is damaged or incomplete */
int ff_convert_read_rpu(ConvertDolbyValues *values, ConvertReshaping *reshaping,
                        const AVDOVIMetadata *rpu, ConvertNotices *notices);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_RPU_H */
