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
 * What HDR input calls for: a tone curve, a peak, and warnings.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H

#include "libavutil/frame.h"

#include "notice.h"
#include "options.h"

/** @return a ConvertTonemap other than auto */
int ff_convert_choose_tonemap(const ConvertOptions *options, const ConvertStructure *structure);

/** In nits. */
double ff_convert_source_peak(ConvertNotices *notices, const ConvertOptions *options,
                              const AVFrame *frame);

void ff_convert_warn_of_hdr(ConvertNotices *notices, const ConvertOptions *options,
                            const ConvertStructure *structure, const AVFrame *frame);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H */
