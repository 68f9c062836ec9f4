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

#include "libavfilter/convert_cuda/request/request.h"

#define CONVERT_ROTATE_AUTO INT_MIN

#define CONVERT_GUESS_BY_SIZE (-1) ///< for guess_matrix

enum ConvertPeakSource {
    CONVERT_PEAK_AUTO,
    CONVERT_PEAK_STATIC,
    CONVERT_PEAK_DYNAMIC,
    CONVERT_PEAK_MEASURE,
};

typedef struct ConvertOptions {
    const AVClass *class;

    char *format_name;
    ConvertTags in, out; ///< any may be unspecified
    int chroma_filter, interp_algo, sws_flags, antialias;
    int dither, interl, clamp, tensor, passthrough;
    int align_w, align_h;
    uint8_t pad_color[4];
    char *gain, *mean, *std;

    int rotate, hflip, vflip;
    double display_rotation;

    char *w, *h, *size;
    int force_original_aspect_ratio, force_divisible_by, reset_sar, letterbox;
    char *crop_w, *crop_h, *crop_x, *crop_y;
    int subpixel;

    int guess_matrix, tonemap, peak_source, dolby_vision;
    double peak, linear_white;
    ConvertControls controls;

    char *lut_path, *white_balance;
    int demosaic, xyz_white;
    ConvertSensor sensor; ///< its gains are parsed from white_balance

    /* Set by ff_convert_parse_options(). */
    ConvertFormat format; ///< its id is AV_PIX_FMT_NONE to keep the input's
    ConvertNormalisation normalisation;
    const char *normalising; ///< the name of an option that changes float values, or NULL
    ConvertLut *lut;         ///< or NULL; the owner of the options frees it with av_free()
    int adjusting;           ///< a picture control has ever been off neutral; it stays set
} ConvertOptions;

extern const AVOption ff_convert_options[];

/** Checks and parses what does not depend on the input. */
int ff_convert_parse_options(ConvertOptions *options, void *log);

/** Checks that the numbers are finite, and updates `adjusting`: at the start, and after a command.
 */
int ff_convert_check_numbers(ConvertOptions *options, void *log);

/** Our nearest to the kernel that swscale's flags name, or CONVERT_INTERP_AUTO if they name none.
 */
int ff_convert_interp_for_flags(int sws_flags);

/** Checks the options that only some output formats can honour. */
int ff_convert_check_output(const ConvertOptions *options, const ConvertFormat *format, void *log);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_OPTIONS_H */
