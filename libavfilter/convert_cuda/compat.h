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
 * The differences between FFmpeg 7.1 and later releases, in libavutil and the build.
 */

#ifndef AVFILTER_CONVERT_CUDA_COMPAT_H
#define AVFILTER_CONVERT_CUDA_COMPAT_H

#include "config.h"

#include "libavutil/frame.h"
#include "libavutil/pixdesc.h"
#include "libavutil/version.h"

#if LIBAVUTIL_VERSION_MAJOR >= 60

#define FF_COMPAT_PTX_COMPRESSED CONFIG_SHADER_COMPRESSION
#define FF_COMPAT_HAS_ALPHA_MODE 1
/** The matrix of the luma that scale takes for gray. Where it is unspecified, that is the input's.
 */
#define FF_COMPAT_GRAY_MATRIX AVCOL_SPC_BT470BG

#define ff_compat_get_alpha_mode(frame)       ((frame)->alpha_mode)
#define ff_compat_set_alpha_mode(frame, mode) ((frame)->alpha_mode = (mode))
#define ff_compat_component(desc, i)          ((desc)->comp[i])

static inline int ff_compat_depends_on_size(enum AVFrameSideDataType type)
{
    const AVSideDataDescriptor *desc = av_frame_side_data_desc(type);

    return desc && desc->props & AV_SIDE_DATA_PROP_SIZE_DEPENDENT;
}

static inline int ff_compat_depends_on_colour(enum AVFrameSideDataType type)
{
    const AVSideDataDescriptor *desc = av_frame_side_data_desc(type);

    return desc && desc->props & AV_SIDE_DATA_PROP_COLOR_DEPENDENT;
}

#else

#define FF_COMPAT_PTX_COMPRESSED CONFIG_PTX_COMPRESSION
#define FF_COMPAT_HAS_ALPHA_MODE 0
#define FF_COMPAT_GRAY_MATRIX    AVCOL_SPC_UNSPECIFIED

#define ff_compat_get_alpha_mode(frame)       0
#define ff_compat_set_alpha_mode(frame, mode) ((void)(mode))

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

static inline int ff_compat_depends_on_size(enum AVFrameSideDataType type)
{
    return type == AV_FRAME_DATA_PANSCAN || type == AV_FRAME_DATA_MOTION_VECTORS ||
           type == AV_FRAME_DATA_REGIONS_OF_INTEREST || type == AV_FRAME_DATA_DETECTION_BBOXES ||
           type == AV_FRAME_DATA_LCEVC || type == AV_FRAME_DATA_SPHERICAL ||
           type == AV_FRAME_DATA_VIDEO_HINT;
}

static inline int ff_compat_depends_on_colour(enum AVFrameSideDataType type)
{
    return type == AV_FRAME_DATA_MASTERING_DISPLAY_METADATA ||
           type == AV_FRAME_DATA_CONTENT_LIGHT_LEVEL || type == AV_FRAME_DATA_DYNAMIC_HDR_PLUS ||
           type == AV_FRAME_DATA_DYNAMIC_HDR_VIVID || type == AV_FRAME_DATA_DOVI_RPU_BUFFER ||
           type == AV_FRAME_DATA_DOVI_METADATA || type == AV_FRAME_DATA_ICC_PROFILE;
}

#endif

#endif /* AVFILTER_CONVERT_CUDA_COMPAT_H */
