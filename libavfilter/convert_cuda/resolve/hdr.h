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
 * What HDR input calls for: a tone curve, and warnings.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H

#include "notice.h"
#include "options.h"

#define CONVERT_SDR_OPTIONS "out_transfer=bt709:out_primaries=bt709"

/** @return a ConvertTonemap other than auto */
int ff_convert_choose_tonemap(const ConvertOptions *options, const ConvertStructure *structure);

/** Says what to add to options that leave the picture washed out or dull. */
void ff_convert_warn_of_hdr(ConvertNotices *notices, const ConvertOptions *options,
                            const ConvertStructure *structure);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_HDR_H */
