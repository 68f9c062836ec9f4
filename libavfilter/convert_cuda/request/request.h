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
 * One frame's conversion, with every default decided. Plans are made from this alone.
 */

#ifndef AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H
#define AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H

#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/resolve/options.h"

typedef struct ConvertSide {
    ConvertFormat format;
    int width, height;
    ConvertRect area; ///< the crop of the input, and where it lands on the output
    ConvertTags tags; ///< none is unspecified; RGB and gray input have the matrix AVCOL_SPC_RGB
} ConvertSide;

/** Zeroed before it is filled, so that two can be compared whole. */
typedef struct ConvertRequest {
    ConvertSide in, out;
    int luma_interp, chroma_interp, antialias, interlaced;
    int dither, clamp, tensor;
    int via_light, tonemap;
    int adjusting; ///< the kernel must serve any values of the controls
    double peak;   ///< in nits, when tone mapping
    ConvertControls controls;
    ConvertNormalisation normalisation;
    uint8_t pad_color[4];
} ConvertRequest;

/** What the graph decided about one property of the output link. */
typedef struct ConvertDemand {
    int value;
    unsigned allowed; ///< mask of the values that will do downstream
} ConvertDemand;

typedef struct ConvertDemands {
    ConvertDemand matrix, range, alpha_mode;
} ConvertDemands;

typedef struct ConvertResolver {
    const ConvertOptions *options;
    ConvertDemands demands;
    void *log;
    int probing;     ///< the frame is made up from the link: give no notices, and check no tags
    unsigned logged; ///< notices that have been given
} ConvertResolver;

/**
 * Completes a request whose formats, sizes and areas are set.
 * @param stamp  receives the output frame's tags, which leave out any guess that was not needed
 */
int ff_convert_resolve(ConvertResolver *resolver, ConvertRequest *request, ConvertTags *stamp,
                       const AVFrame *frame);

/** The matrix that goes with these primaries, or AVCOL_SPC_UNSPECIFIED. */
int ff_convert_matrix_for_primaries(int primaries);

static inline int convert_rect_width(const ConvertRect *rect)
{
    return rect->right - rect->left;
}

static inline int convert_rect_height(const ConvertRect *rect)
{
    return rect->bottom - rect->top;
}

static inline int convert_resizes(const ConvertRequest *request)
{
    return convert_rect_width(&request->in.area) != convert_rect_width(&request->out.area) ||
           convert_rect_height(&request->in.area) != convert_rect_height(&request->out.area);
}

static inline int convert_fills_frame(const ConvertSide *side)
{
    return convert_rect_width(&side->area) == side->width &&
           convert_rect_height(&side->area) == side->height;
}

/** Whether every pixel stays where it is, in a frame of the same size. */
static inline int convert_keeps_geometry(const ConvertRequest *request)
{
    return convert_fills_frame(&request->in) && convert_fills_frame(&request->out) &&
           !convert_resizes(request);
}

#endif /* AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H */
