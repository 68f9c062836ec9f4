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
 * What can be told of a link, and of its graph, before they are configured.
 */

#ifndef AVFILTER_CUDA_AUTO_LINKS_H
#define AVFILTER_CUDA_AUTO_LINKS_H

#include <string.h>

#include "libavfilter/avfilter.h"
#include "libavfilter/formats.h"

static inline int cuda_filter_is(const AVFilterContext *ctx, const char *name)
{
    return !strcmp(ctx->filter->name, name);
}

/* A list that is not declared yet is NULL, and has nothing. */
int ff_cuda_list_has(const AVFilterFormats *list, enum AVPixelFormat format);
int ff_cuda_list_has_software(const AVFilterFormats *list);
int ff_cuda_list_is_cuda(const AVFilterFormats *list);

/** Whether the link's source must give it the format of its own first input. */
int ff_cuda_passes_format_on(const AVFilterLink *link);

int ff_cuda_carries_cuda(const AVFilterLink *link);

/** Whether a CUDA frame can hold this software format. */
int ff_cuda_can_hold(enum AVPixelFormat format);

/** Whether the kernels read, or write, this format with the meaning that swscale gives it. */
int ff_cuda_can_read(enum AVPixelFormat format);
int ff_cuda_can_write(enum AVPixelFormat format);

/**
 * The software format that the link will have, or that its CUDA frames will hold. FFmpeg does not
 * negotiate the latter, so this follows it from the source. A wrong answer costs a conversion.
 * @return AV_PIX_FMT_NONE if there is no telling
 */
enum AVPixelFormat ff_cuda_predict_format(const AVFilterLink *link);

/** Of a list, the format that CUDA frames can hold and that is nearest to `from`, or none. */
enum AVPixelFormat ff_cuda_nearest_format(const AVFilterFormats *list, enum AVPixelFormat from);

/** The cuda_defer that the link's frames come from, by way of first inputs, or NULL. */
const AVFilterContext *ff_cuda_find_origin(const AVFilterLink *link);

/** Whether a configured link has deferred frames, judging by first inputs. */
int ff_cuda_is_in_run(const AVFilterLink *link);

/** The CUDA device that is nearest to the link, or any that its graph has, or NULL. */
AVBufferRef *ff_cuda_find_device(const AVFilterLink *link);

#endif /* AVFILTER_CUDA_AUTO_LINKS_H */
