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
 * Pixel formats as the kernels see them, derived from their descriptors.
 */

#ifndef AVFILTER_CONVERT_CUDA_REQUEST_FORMAT_H
#define AVFILTER_CONVERT_CUDA_REQUEST_FORMAT_H

#include "libavutil/common.h"
#include "libavutil/error.h"
#include "libavutil/pixdesc.h"

#include "cuda/convert/interface.h"

enum ConvertModel {
    CONVERT_MODEL_YUV,
    CONVERT_MODEL_RGB,
    CONVERT_MODEL_GRAY
};

typedef struct ConvertFormat {
    enum AVPixelFormat id; ///< AV_PIX_FMT_NONE for scratch
    enum ConvertModel model;
    int has_alpha;    ///< the fourth field of a format with none is unused bits, if it exists
    int full_range;   ///< yuvj*
    int is_xyz;       ///< R, G and B stand for X, Y and Z
    int is_bayer;     ///< all three have the same field, and a pixel has only one of them
    int red_x, red_y; ///< where the first red site of a Bayer format is
    int depth;        ///< of the deepest colour component
    int bits;         ///< that a pixel takes in memory, on average
    int nb_planes;
    int plane[4]; ///< the one that each component is in
    ConvertLayout layout;
} ConvertFormat;

/** @return 0, or AVERROR(ENOSYS) for a format that the filter does not convert */
int ff_convert_describe_format(ConvertFormat *format, enum AVPixelFormat id);

/** As above, and logs the refusal with the way out. */
int ff_convert_require_format(void *log, ConvertFormat *format, enum AVPixelFormat id,
                              int is_output);

/** Planar 4:4:4 YUVA of floats. FFmpeg has no such format, so it serves only between passes. */
ConvertFormat ff_convert_scratch_format(void);

const char *ff_convert_format_name(const ConvertFormat *format);

static inline int convert_log2_w(const ConvertFormat *format, int component)
{
    return convert_is_chroma(component) ? format->layout.log2_chroma_w : 0;
}

static inline int convert_log2_h(const ConvertFormat *format, int component)
{
    return convert_is_chroma(component) ? format->layout.log2_chroma_h : 0;
}

static inline int convert_is_subsampled(const ConvertFormat *format)
{
    return format->layout.log2_chroma_w || format->layout.log2_chroma_h;
}

static inline int convert_has_component(const ConvertFormat *format, int component)
{
    return component == CONVERT_ALPHA ? format->has_alpha : !!format->layout.field[component].depth;
}

#endif /* AVFILTER_CONVERT_CUDA_REQUEST_FORMAT_H */
