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
 * Sets of filters, for walks through a graph whose branches can meet again.
 */

#ifndef AVFILTER_CUDA_AUTO_FILTER_SET_H
#define AVFILTER_CUDA_AUTO_FILTER_SET_H

#include "libavutil/mem.h"

#include "libavfilter/avfilter.h"

/** It starts zeroed, and `filters` is freed with av_free(). */
typedef struct CUDAFilterSet {
    AVFilterContext **filters;
    int count;
} CUDAFilterSet;

static inline int cuda_set_has(const CUDAFilterSet *set, const AVFilterContext *ctx)
{
    for (int i = 0; i < set->count; i++)
        if (set->filters[i] == ctx)
            return 1;
    return 0;
}

/** @return 1 if the filter is new to the set, 0 if not, or an AVERROR */
static inline int cuda_set_add(CUDAFilterSet *set, AVFilterContext *ctx)
{
    if (cuda_set_has(set, ctx))
        return 0;
    return av_dynarray_add_nofree(&set->filters, &set->count, ctx) < 0 ? AVERROR(ENOMEM) : 1;
}

#endif /* AVFILTER_CUDA_AUTO_FILTER_SET_H */
