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
 * Drops the side data that a conversion makes untrue.
 *
 * A link has side data too, which a muxer writes in its header. It must be judged before any frame
 * has come, and so without their tags. Frames then follow the link, so that the two never disagree.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_SIDE_DATA_H
#define AVFILTER_CONVERT_CUDA_FILTER_SIDE_DATA_H

#include "libavfilter/avfilter.h"

#include "libavfilter/convert_cuda/resolve/options.h"

/** Whether the link has a mastering display or a content light level. */
int ff_convert_has_hdr_metadata(const AVFilterLink *link);

/**
 * @param probe       the request for a frame like those that the input link announces
 * @param crop_varies  later frames may have another geometry than that
 */
void ff_convert_prune_link(AVFilterContext *ctx, const ConvertOptions *options,
                           const ConvertRequest *probe, int crop_varies);

void ff_convert_prune_frame(const AVFilterContext *ctx, const ConvertOptions *options,
                            AVFrame *frame, const ConvertRequest *request);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_SIDE_DATA_H */
