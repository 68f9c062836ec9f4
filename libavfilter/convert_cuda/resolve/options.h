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
 * The filter's options, as given and as parsed.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_OPTIONS_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_OPTIONS_H

#include "libavutil/opt.h"

#include "libavfilter/convert_cuda/request/format.h"

#define CONVERT_MAX_SIZE 16384

/** The first five are numbered as in scale_cuda. */
enum ConvertInterp {
    CONVERT_INTERP_AUTO,
    CONVERT_INTERP_NEAREST,
    CONVERT_INTERP_BILINEAR,
    CONVERT_INTERP_BICUBIC,
    CONVERT_INTERP_LANCZOS,
    CONVERT_INTERP_BOX,
};

enum ConvertTonemap {
    CONVERT_TONEMAP_AUTO = -1,
    CONVERT_TONEMAP_NONE,
    CONVERT_TONEMAP_CLIP,
    CONVERT_TONEMAP_BT2390,
    CONVERT_TONEMAP_HABLE,
    CONVERT_TONEMAP_REINHARD,
    CONVERT_TONEMAP_MOBIUS,
};

/** Numbered as AVAlphaMode, which older releases lack. */
enum ConvertAlphaMode {
    CONVERT_ALPHA_UNSPECIFIED,
    CONVERT_PREMULTIPLIED,
    CONVERT_STRAIGHT
};

/** Values of libavutil's enums. Any may be unspecified. */
typedef struct ConvertTags {
    int matrix, range, chroma_loc, primaries, transfer, alpha_mode;
} ConvertTags;

typedef struct ConvertControls {
    double hue, saturation, contrast, brightness;
} ConvertControls;

/** Float output becomes value * gain + offset. */
typedef struct ConvertNormalisation {
    double gain[4], offset[4];
} ConvertNormalisation;

typedef struct ConvertOptions {
    const AVClass *class;

    char *format_name;
    ConvertTags in, out;
    int chroma_filter, interp_algo, antialias;
    int dither, interl, clamp, tensor, passthrough;
    int align_w, align_h;
    uint8_t pad_color[4];
    char *gain, *mean, *std;

    char *w, *h;
    int force_original_aspect_ratio, force_divisible_by, reset_sar, letterbox;
    char *crop_w, *crop_h, *crop_x, *crop_y;

    int tonemap;
    double peak;
    ConvertControls controls;

    /* Set by ff_convert_parse_options(). */
    ConvertFormat format; ///< its id is AV_PIX_FMT_NONE to keep the input's
    ConvertNormalisation normalisation;
    const char *normalising; ///< the name of an option that changes float values, or NULL
    int adjusting;           ///< a picture control has been used
} ConvertOptions;

extern const AVOption ff_convert_options[];

/** Checks and parses what does not depend on the input. Call it again after a command. */
int ff_convert_parse_options(ConvertOptions *options, void *log);

/** Checks the options that only some output formats can honour. */
int ff_convert_check_output(const ConvertOptions *options, const ConvertFormat *format, void *log);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_OPTIONS_H */
