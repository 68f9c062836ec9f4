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
 * The differences between FFmpeg 7.1 and later releases, in libavfilter's filters and links.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_LINK_COMPAT_H
#define AVFILTER_CONVERT_CUDA_FILTER_LINK_COMPAT_H

#include "libavfilter/filters.h"
#include "libavfilter/scale_eval.h"
#include "libavfilter/version_major.h"

#if LIBAVFILTER_VERSION_MAJOR >= 11

#define FF_COMPAT_FILTER        FFFilter
#define FF_COMPAT_PUBLIC(field) .p.field

#define ff_compat_adjust_dimensions ff_scale_adjust_dimensions
#define ff_compat_link_side_data(link, type) \
    av_frame_side_data_get((link)->side_data, (link)->nb_side_data, type)
#define ff_compat_count_link_side_data(link)   ((link)->nb_side_data)
#define ff_compat_link_side_data_type(link, i) ((link)->side_data[i]->type)
#define ff_compat_remove_link_side_data(link, type) \
    av_frame_side_data_remove(&(link)->side_data, &(link)->nb_side_data, type)

#else

#include "libavfilter/formats.h"

#define FF_COMPAT_FILTER        AVFilter
#define FF_COMPAT_PUBLIC(field) .field

#define ff_compat_link_side_data(link, type)        ((void)(link), NULL)
#define ff_compat_count_link_side_data(link)        0
#define ff_compat_link_side_data_type(link, i)      AV_FRAME_DATA_PANSCAN
#define ff_compat_remove_link_side_data(link, type) ((void)(type))

static inline int ff_compat_adjust_dimensions(const AVFilterLink *link, int *w, int *h,
                                              int keep_aspect, int divisible_by,
                                              double pixel_aspect)
{
    AVFilterLink square = *link;

    square.w = (int)av_clipd(link->w * pixel_aspect, 1, INT_MAX);
    return ff_scale_adjust_dimensions(&square, w, h, keep_aspect, divisible_by);
}

#endif

#endif /* AVFILTER_CONVERT_CUDA_FILTER_LINK_COMPAT_H */
