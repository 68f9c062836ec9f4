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
 * The differences between FFmpeg 7.1 and later releases, for libavfilter's host code.
 */

#ifndef AVFILTER_CONVERT_CUDA_COMPAT_H
#define AVFILTER_CONVERT_CUDA_COMPAT_H

#include "config.h"

#include "libavutil/frame.h"
#include "libavutil/pixdesc.h"

#include "libavfilter/filters.h"
#include "libavfilter/scale_eval.h"
#include "libavfilter/version_major.h"

#if LIBAVFILTER_VERSION_MAJOR >= 11

#define FF_COMPAT_PTX_COMPRESSED CONFIG_SHADER_COMPRESSION
#define FF_COMPAT_HAS_ALPHA_MODE 1
#define FF_COMPAT_FILTER         FFFilter
#define FF_COMPAT_PUBLIC(field)  .p.field

#define ff_compat_get_alpha_mode(frame)       ((frame)->alpha_mode)
#define ff_compat_set_alpha_mode(frame, mode) ((frame)->alpha_mode = (mode))
#define ff_compat_component(desc, i)          ((desc)->comp[i])
#define ff_compat_adjust_dimensions           ff_scale_adjust_dimensions
#define ff_compat_link_side_data(link, type) \
    av_frame_side_data_get((link)->side_data, (link)->nb_side_data, type)
#define ff_compat_drop_link_side_data(link, size, colour) \
    ff_compat_drop_side_data(&(link)->side_data, &(link)->nb_side_data, size, colour)

static inline void ff_compat_drop_side_data(AVFrameSideData ***data, int *count, int size,
                                            int colour)
{
    if (size)
        av_frame_side_data_remove_by_props(data, count, AV_SIDE_DATA_PROP_SIZE_DEPENDENT);
    if (colour)
        av_frame_side_data_remove_by_props(data, count, AV_SIDE_DATA_PROP_COLOR_DEPENDENT);
}

#else

#include "libavfilter/formats.h"

#define FF_COMPAT_PTX_COMPRESSED CONFIG_PTX_COMPRESSION
#define FF_COMPAT_HAS_ALPHA_MODE 0
#define FF_COMPAT_FILTER         AVFilter
#define FF_COMPAT_PUBLIC(field)  .field

#define ff_compat_get_alpha_mode(frame)                   0
#define ff_compat_set_alpha_mode(frame, mode)             ((void)(mode))
#define ff_compat_link_side_data(link, type)              NULL
#define ff_compat_drop_link_side_data(link, size, colour) ((void)(colour))

/** Later releases describe the unused field of bgr0, xv30 and their like as a fourth component. */
static inline AVComponentDescriptor ff_compat_component(const AVPixFmtDescriptor *desc, int i)
{
    const AVComponentDescriptor *comp = desc->comp;
    const int step                    = comp->step;

    if (i != 3 || desc->nb_components != 3 || desc->flags & AV_PIX_FMT_FLAG_PLANAR ||
        desc->log2_chroma_w || (step != 4 && step != 8))
        return comp[i];
    if (comp->depth == 10)
        return (AVComponentDescriptor){ 0, step, 3, 6, 2 };
    // The four offsets add up to 0 + 1 + 2 + 3 quarters of the pixel.
    return (AVComponentDescriptor){ 0, step,
                                    6 * step / 4 - comp[0].offset - comp[1].offset - comp[2].offset,
                                    comp->shift, comp->depth };
}

static inline int ff_compat_adjust_dimensions(const AVFilterLink *link, int *w, int *h,
                                              int keep_aspect, int divisible_by,
                                              double pixel_aspect)
{
    AVFilterLink square = *link;

    square.w = (int)av_clipd(link->w * pixel_aspect, 1, INT_MAX);
    return ff_scale_adjust_dimensions(&square, w, h, keep_aspect, divisible_by);
}

static inline void ff_compat_drop_side_data(AVFrameSideData ***data, int *count, int size,
                                            int colour)
{
    static const enum AVFrameSideDataType of_size[] = {
        AV_FRAME_DATA_PANSCAN,
        AV_FRAME_DATA_MOTION_VECTORS,
        AV_FRAME_DATA_REGIONS_OF_INTEREST,
        AV_FRAME_DATA_DETECTION_BBOXES,
        AV_FRAME_DATA_LCEVC,
        AV_FRAME_DATA_SPHERICAL,
        AV_FRAME_DATA_VIDEO_HINT,
    };
    static const enum AVFrameSideDataType of_colour[] = {
        AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
        AV_FRAME_DATA_CONTENT_LIGHT_LEVEL,
        AV_FRAME_DATA_DYNAMIC_HDR_PLUS,
        AV_FRAME_DATA_DYNAMIC_HDR_VIVID,
        AV_FRAME_DATA_DOVI_RPU_BUFFER,
        AV_FRAME_DATA_DOVI_METADATA,
        AV_FRAME_DATA_ICC_PROFILE,
    };

    for (int i = 0; size && i < FF_ARRAY_ELEMS(of_size); i++)
        av_frame_side_data_remove(data, count, of_size[i]);
    for (int i = 0; colour && i < FF_ARRAY_ELEMS(of_colour); i++)
        av_frame_side_data_remove(data, count, of_colour[i]);
}

#endif

#endif /* AVFILTER_CONVERT_CUDA_COMPAT_H */
