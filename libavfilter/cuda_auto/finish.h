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
 * The filter that ends a run of deferred frames. It carries out each recipe, and gives CUDA frames
 * or software frames as its output link has them. Only the graph inserts it.
 */

#ifndef AVFILTER_CUDA_AUTO_FINISH_H
#define AVFILTER_CUDA_AUTO_FINISH_H

#include "libavfilter/avfilter.h"

#define CUDA_FINISH_NAME "cuda_finish"

/**
 * Puts one at the end of a link.
 * @param formats         those that its CUDA frames may hold, as in buffersink's cuda_formats
 * @param prefers_source  they may hold the source's format, if the link has that in another layout
 */
int ff_cuda_insert_finish(AVFilterLink *link, const char *formats, int prefers_source);

/** What its CUDA frames hold, given its input link's format. */
enum AVPixelFormat ff_cuda_finish_format(const AVFilterContext *ctx, enum AVPixelFormat in);

/** @param formats  as in buffersink's cuda_formats */
int ff_cuda_is_listed(const char *formats, enum AVPixelFormat format);

/** Whether a value of cuda_formats is valid. @return 0 or an AVERROR */
int ff_cuda_check_formats(const char *formats, void *log);

/** Makes a filter, and puts it at the end of a link. @param options  may be NULL */
int ff_cuda_insert_filter(AVFilterLink *link, const AVFilter *filter, const char *options);

#endif /* AVFILTER_CUDA_AUTO_FINISH_H */
