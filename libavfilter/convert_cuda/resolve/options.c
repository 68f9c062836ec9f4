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

#include <float.h>
#include <math.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/eval.h"
#include "libavutil/mem.h"
#include "libavutil/parseutils.h"

#include "libswscale/swscale.h"

#include "cube.h"
#include "options.h"

#define MAX_WHITE_BALANCE 65536 ///< see CONVERT_MOSAIC_HEADROOM

#define OFFSET(field) offsetof(ConvertOptions, field)
#define FLAGS         (AV_OPT_FLAG_FILTERING_PARAM | AV_OPT_FLAG_VIDEO_PARAM)
#define LIVE_FLAGS    (FLAGS | AV_OPT_FLAG_RUNTIME_PARAM)

// clang-format off
#define STRING(name, help, field, value) \
    { name, help, OFFSET(field), AV_OPT_TYPE_STRING, { .str = (value) }, .flags = FLAGS }
#define CROP(name, help, field) \
    { name, help, OFFSET(field), AV_OPT_TYPE_STRING, { .str = NULL }, .flags = LIVE_FLAGS }
#define SWITCH(name, help, field, value, min) \
    { name, help, OFFSET(field), AV_OPT_TYPE_BOOL, { .i64 = (value) }, min, 1, FLAGS }
#define NUMBER(name, help, field, value, min, max, flags) \
    { name, help, OFFSET(field), AV_OPT_TYPE_DOUBLE, { .dbl = (value) }, min, max, flags }
#define CHOICE(name, help, field, value, min, max, values) \
    { name, help, OFFSET(field), AV_OPT_TYPE_INT, { .i64 = (value) }, min, max, FLAGS, .unit = (values) }
#define VALUE(values, name, value) \
    { name, NULL, 0, AV_OPT_TYPE_CONST, { .i64 = (value) }, .flags = FLAGS, .unit = (values) }

const AVOption ff_convert_options[] = {
    STRING("format", "output pixel format", format_name, NULL),
    STRING("w", "output width", w, "iw"),
    STRING("width", "output width", w, "iw"),
    STRING("h", "output height", h, "ih"),
    STRING("height", "output height", h, "ih"),

    CHOICE("in_color_matrix", "input YCbCr matrix", in.matrix, -1, -1, AVCOL_SPC_NB - 1, "matrix"),
    CHOICE("out_color_matrix", "output YCbCr matrix", out.matrix, -1, -1, AVCOL_SPC_NB - 1, "matrix"),
        VALUE("matrix", "auto", -1),
        VALUE("matrix", "bt601", AVCOL_SPC_BT470BG),
        VALUE("matrix", "bt470", AVCOL_SPC_BT470BG),
        VALUE("matrix", "bt470bg", AVCOL_SPC_BT470BG),
        VALUE("matrix", "smpte170m", AVCOL_SPC_BT470BG),
        VALUE("matrix", "bt709", AVCOL_SPC_BT709),
        VALUE("matrix", "fcc", AVCOL_SPC_FCC),
        VALUE("matrix", "smpte240m", AVCOL_SPC_SMPTE240M),
        VALUE("matrix", "bt2020", AVCOL_SPC_BT2020_NCL),
        VALUE("matrix", "bt2020nc", AVCOL_SPC_BT2020_NCL),
        VALUE("matrix", "bt2020c", AVCOL_SPC_BT2020_CL),
        VALUE("matrix", "ycgco", AVCOL_SPC_YCGCO),
        VALUE("matrix", "ictcp", AVCOL_SPC_ICTCP),
        VALUE("matrix", "gbr", AVCOL_SPC_RGB),
    CHOICE("in_range", "input range", in.range, 0, 0, AVCOL_RANGE_NB - 1, "range"),
    CHOICE("out_range", "output range", out.range, 0, 0, AVCOL_RANGE_NB - 1, "range"),
        VALUE("range", "auto", AVCOL_RANGE_UNSPECIFIED),
        VALUE("range", "unknown", AVCOL_RANGE_UNSPECIFIED),
        VALUE("range", "full", AVCOL_RANGE_JPEG),
        VALUE("range", "jpeg", AVCOL_RANGE_JPEG),
        VALUE("range", "pc", AVCOL_RANGE_JPEG),
        VALUE("range", "limited", AVCOL_RANGE_MPEG),
        VALUE("range", "mpeg", AVCOL_RANGE_MPEG),
        VALUE("range", "tv", AVCOL_RANGE_MPEG),
    CHOICE("in_chroma_loc", "input chroma location", in.chroma_loc, 0, 0, AVCHROMA_LOC_NB - 1, "chroma_loc"),
    CHOICE("out_chroma_loc", "output chroma location", out.chroma_loc, 0, 0, AVCHROMA_LOC_NB - 1, "chroma_loc"),
        VALUE("chroma_loc", "auto", AVCHROMA_LOC_UNSPECIFIED),
        VALUE("chroma_loc", "unknown", AVCHROMA_LOC_UNSPECIFIED),
        VALUE("chroma_loc", "left", AVCHROMA_LOC_LEFT),
        VALUE("chroma_loc", "center", AVCHROMA_LOC_CENTER),
        VALUE("chroma_loc", "topleft", AVCHROMA_LOC_TOPLEFT),
        VALUE("chroma_loc", "top", AVCHROMA_LOC_TOP),
        VALUE("chroma_loc", "bottomleft", AVCHROMA_LOC_BOTTOMLEFT),
        VALUE("chroma_loc", "bottom", AVCHROMA_LOC_BOTTOM),
    CHOICE("in_primaries", "input primaries", in.primaries, -1, -1, AVCOL_PRI_NB - 1, "primaries"),
    CHOICE("out_primaries", "output primaries", out.primaries, -1, -1, AVCOL_PRI_NB - 1, "primaries"),
        VALUE("primaries", "auto", -1),
        VALUE("primaries", "bt709", AVCOL_PRI_BT709),
        VALUE("primaries", "bt470m", AVCOL_PRI_BT470M),
        VALUE("primaries", "bt470bg", AVCOL_PRI_BT470BG),
        VALUE("primaries", "smpte170m", AVCOL_PRI_SMPTE170M),
        VALUE("primaries", "smpte240m", AVCOL_PRI_SMPTE240M),
        VALUE("primaries", "film", AVCOL_PRI_FILM),
        VALUE("primaries", "bt2020", AVCOL_PRI_BT2020),
        VALUE("primaries", "smpte428", AVCOL_PRI_SMPTE428),
        VALUE("primaries", "smpte431", AVCOL_PRI_SMPTE431),
        VALUE("primaries", "smpte432", AVCOL_PRI_SMPTE432),
        VALUE("primaries", "jedec-p22", AVCOL_PRI_JEDEC_P22),
        VALUE("primaries", "ebu3213", AVCOL_PRI_EBU3213),
    CHOICE("in_transfer", "input transfer", in.transfer, -1, -1, AVCOL_TRC_NB - 1, "transfer"),
    CHOICE("out_transfer", "output transfer", out.transfer, -1, -1, AVCOL_TRC_NB - 1, "transfer"),
        VALUE("transfer", "auto", -1),
        VALUE("transfer", "bt709", AVCOL_TRC_BT709),
        VALUE("transfer", "bt470m", AVCOL_TRC_GAMMA22),
        VALUE("transfer", "gamma22", AVCOL_TRC_GAMMA22),
        VALUE("transfer", "bt470bg", AVCOL_TRC_GAMMA28),
        VALUE("transfer", "gamma28", AVCOL_TRC_GAMMA28),
        VALUE("transfer", "smpte170m", AVCOL_TRC_SMPTE170M),
        VALUE("transfer", "smpte240m", AVCOL_TRC_SMPTE240M),
        VALUE("transfer", "linear", AVCOL_TRC_LINEAR),
        VALUE("transfer", "iec61966-2-1", AVCOL_TRC_IEC61966_2_1),
        VALUE("transfer", "srgb", AVCOL_TRC_IEC61966_2_1),
        VALUE("transfer", "iec61966-2-4", AVCOL_TRC_IEC61966_2_4),
        VALUE("transfer", "xvycc", AVCOL_TRC_IEC61966_2_4),
        VALUE("transfer", "bt1361e", AVCOL_TRC_BT1361_ECG),
        VALUE("transfer", "bt2020-10", AVCOL_TRC_BT2020_10),
        VALUE("transfer", "bt2020-12", AVCOL_TRC_BT2020_12),
        VALUE("transfer", "smpte2084", AVCOL_TRC_SMPTE2084),
        VALUE("transfer", "pq", AVCOL_TRC_SMPTE2084),
        VALUE("transfer", "smpte428", AVCOL_TRC_SMPTE428),
        VALUE("transfer", "arib-std-b67", AVCOL_TRC_ARIB_STD_B67),
        VALUE("transfer", "hlg", AVCOL_TRC_ARIB_STD_B67),
    CHOICE("in_alpha_mode", "input alpha mode", in.alpha_mode, 0, 0, CONVERT_STRAIGHT, "alpha"),
    CHOICE("out_alpha_mode", "output alpha mode", out.alpha_mode, 0, 0, CONVERT_STRAIGHT, "alpha"),
        VALUE("alpha", "auto", CONVERT_ALPHA_UNSPECIFIED),
        VALUE("alpha", "straight", CONVERT_STRAIGHT),
        VALUE("alpha", "premultiplied", CONVERT_PREMULTIPLIED),

    CHOICE("chroma_filter", "kernel for chroma", chroma_filter, CONVERT_INTERP_AUTO, 0, CONVERT_INTERP_BOX, "filter"),
    CHOICE("interp_algo", "kernel for resizing", interp_algo, CONVERT_INTERP_BICUBIC, 0, CONVERT_INTERP_BOX, "filter"),
        VALUE("filter", "auto", CONVERT_INTERP_AUTO),
        VALUE("filter", "nearest", CONVERT_INTERP_NEAREST),
        VALUE("filter", "box", CONVERT_INTERP_BOX),
        VALUE("filter", "bilinear", CONVERT_INTERP_BILINEAR),
        VALUE("filter", "bicubic", CONVERT_INTERP_BICUBIC),
        VALUE("filter", "lanczos", CONVERT_INTERP_LANCZOS),
    SWITCH("antialias", "widen kernels when reducing", antialias, 1, 0),
    SWITCH("interl", "resample each field alone", interl, -1, -1),
    CHOICE("dither", "dither integer output", dither, -1, -1, CONVERT_DITHER_BLUE, "dither"),
        VALUE("dither", "auto", -1),
        VALUE("dither", "none", CONVERT_DITHER_NONE),
        VALUE("dither", "ordered", CONVERT_DITHER_ORDERED),
        VALUE("dither", "blue", CONVERT_DITHER_BLUE),

    CHOICE("force_original_aspect_ratio", "adjust w or h to keep the aspect ratio", force_original_aspect_ratio, 0, 0, 2, "aspect"),
        VALUE("aspect", "disable", 0),
        VALUE("aspect", "decrease", 1),
        VALUE("aspect", "increase", 2),
    CHOICE("force_divisible_by", "round a size so adjusted to a multiple", force_divisible_by, 1, 1, 256, NULL),
    SWITCH("reset_sar", "output square pixels", reset_sar, 0, 0),
    CROP("crop_w", "width of the source rectangle", crop_w),
    CROP("crop_h", "height of the source rectangle", crop_h),
    CROP("crop_x", "left edge of the source rectangle", crop_x),
    CROP("crop_y", "top edge of the source rectangle", crop_y),
    SWITCH("letterbox", "fit the picture in the centre of a w x h canvas", letterbox, 0, 0),
    CHOICE("align_w", "pad the width to a multiple", align_w, 1, 1, CONVERT_MAX_SIZE, NULL),
    CHOICE("align_h", "pad the height to a multiple", align_h, 1, 1, CONVERT_MAX_SIZE, NULL),
    { "pad_color", "colour of the padding", OFFSET(pad_color), AV_OPT_TYPE_COLOR, { .str = "black" }, .flags = FLAGS },

    SWITCH("clamp", "clip float output to 0..1", clamp, -1, -1),
    STRING("gain", "multiply float output (one value, or R|G|B)", gain, "1"),
    STRING("mean", "then subtract this", mean, "0"),
    STRING("std", "then divide by this", std, "1"),
    SWITCH("tensor", "store RGB or gray in one block with no pitch padding", tensor, 0, 0),
    SWITCH("passthrough", "hand on frames in which no sample would change", passthrough, 1, 0),

    CHOICE("tonemap", "tone curve from HDR to SDR", tonemap, CONVERT_TONEMAP_AUTO, CONVERT_TONEMAP_AUTO, CONVERT_TONEMAP_PERCEPTUAL, "tonemap"),
        VALUE("tonemap", "auto", CONVERT_TONEMAP_AUTO),
        VALUE("tonemap", "none", CONVERT_TONEMAP_NONE),
        VALUE("tonemap", "clip", CONVERT_TONEMAP_CLIP),
        VALUE("tonemap", "bt2390", CONVERT_TONEMAP_BT2390),
        VALUE("tonemap", "hable", CONVERT_TONEMAP_HABLE),
        VALUE("tonemap", "reinhard", CONVERT_TONEMAP_REINHARD),
        VALUE("tonemap", "mobius", CONVERT_TONEMAP_MOBIUS),
        VALUE("tonemap", "perceptual", CONVERT_TONEMAP_PERCEPTUAL),
    NUMBER("peak", "source peak in nits, or 0 to take it from peak_source", peak, 0, 0, CONVERT_PQ_NITS, FLAGS),
    NUMBER("hue", "hue rotation in degrees", controls.hue, 0, -FLT_MAX, FLT_MAX, LIVE_FLAGS),
    NUMBER("saturation", "factor on chroma", controls.saturation, 1, -10, 10, LIVE_FLAGS),
    NUMBER("contrast", "factor on luma, about mid-grey", controls.contrast, 1, -10, 10, LIVE_FLAGS),
    NUMBER("brightness", "share of full scale added to luma", controls.brightness, 0, -1, 1, LIVE_FLAGS),

    CHOICE("rotate", "turn clockwise by 90, 180 or 270 degrees", rotate, 0, INT_MIN, INT_MAX, "rotate"),
        VALUE("rotate", "auto", CONVERT_ROTATE_AUTO),
        VALUE("rotate", "clock", 90),
        VALUE("rotate", "cclock", 270),
    SWITCH("hflip", "then mirror left to right", hflip, 0, 0),
    SWITCH("vflip", "then mirror top to bottom", vflip, 0, 0),
    NUMBER("display_rotation", "what rotate=auto expects if the link has no display matrix", display_rotation, 0, -360, 360, LIVE_FLAGS),
    STRING("s", "output size, such as 1280x720 or hd720", size, NULL),
    STRING("size", "output size, such as 1280x720 or hd720", size, NULL),
    { "flags", "kernel for resizing, by the name that scale has for it", OFFSET(sws_flags), AV_OPT_TYPE_FLAGS, { .i64 = 0 }, 0, INT_MAX, FLAGS, .unit = "flags" },
        VALUE("flags", "fast_bilinear", SWS_FAST_BILINEAR),
        VALUE("flags", "bilinear", SWS_BILINEAR),
        VALUE("flags", "bicubic", SWS_BICUBIC),
        VALUE("flags", "experimental", SWS_X),
        VALUE("flags", "neighbor", SWS_POINT),
        VALUE("flags", "nearest", SWS_POINT),
        VALUE("flags", "area", SWS_AREA),
        VALUE("flags", "box", SWS_AREA),
        VALUE("flags", "bicublin", SWS_BICUBLIN),
        VALUE("flags", "gauss", SWS_GAUSS),
        VALUE("flags", "sinc", SWS_SINC),
        VALUE("flags", "lanczos", SWS_LANCZOS),
        VALUE("flags", "spline", SWS_SPLINE),
        VALUE("flags", "accurate_rnd", SWS_ACCURATE_RND),
        VALUE("flags", "bitexact", SWS_BITEXACT),
        VALUE("flags", "full_chroma_inp", SWS_FULL_CHR_H_INP),
        VALUE("flags", "full_chroma_int", SWS_FULL_CHR_H_INT),
        VALUE("flags", "print_info", SWS_PRINT_INFO),

    CHOICE("peak_source", "where the tone curve gets the source's brightness", peak_source, CONVERT_PEAK_AUTO, 0, CONVERT_PEAK_MEASURE, "peak_source"),
        VALUE("peak_source", "auto", CONVERT_PEAK_AUTO),
        VALUE("peak_source", "static", CONVERT_PEAK_STATIC),
        VALUE("peak_source", "dynamic", CONVERT_PEAK_DYNAMIC),
        VALUE("peak_source", "measure", CONVERT_PEAK_MEASURE),
    SWITCH("dolby_vision", "apply Dolby Vision; auto does where the base layer needs it", dolby_vision, -1, -1),
    NUMBER("linear_white", "nits that linear 1.0 stands for", linear_white, CONVERT_WHITE_NITS, 1, CONVERT_PQ_NITS, FLAGS),
    CHOICE("guess_matrix", "matrix of untagged YUV", guess_matrix, AVCOL_SPC_BT470BG, CONVERT_GUESS_BY_SIZE, AVCOL_SPC_BT470BG, "guess"),
        VALUE("guess", "bt601", AVCOL_SPC_BT470BG),
        VALUE("guess", "bt709", AVCOL_SPC_BT709),
        VALUE("guess", "size", CONVERT_GUESS_BY_SIZE),
    SWITCH("subpixel", "keep the fractions of the source rectangle", subpixel, 0, 0),

    STRING("lut", "a .cube file to apply to the output's R'G'B'", lut_path, NULL),
    CHOICE("demosaic", "method for Bayer input", demosaic, CONVERT_DEMOSAIC_MALVAR, CONVERT_DEMOSAIC_MALVAR, CONVERT_DEMOSAIC_BILINEAR, "demosaic"),
        VALUE("demosaic", "malvar", CONVERT_DEMOSAIC_MALVAR),
        VALUE("demosaic", "bilinear", CONVERT_DEMOSAIC_BILINEAR),
    NUMBER("black_level", "code of black in Bayer input", sensor.black_level, 0, 0, UINT16_MAX - 1, FLAGS),
    STRING("white_balance", "gains for Bayer input (one value, or R|G|B)", white_balance, "1"),
    CHOICE("xyz_white", "white point that is neutral in XYZ", xyz_white, 0, 0, AVCOL_PRI_SMPTE431, "white"),
        VALUE("white", "e", 0),
        VALUE("white", "d65", AVCOL_PRI_BT709),
        VALUE("white", "dci", AVCOL_PRI_SMPTE431),
    { NULL },
};
// clang-format on

static int parse_format(ConvertOptions *options, void *log)
{
    const char *name;

    // What scale_cuda and scale_npp call the input's format.
    if (av_match_name(options->format_name, "none,same"))
        av_freep(&options->format_name);
    name = options->format_name;

    options->format.id = name ? av_get_pix_fmt(name) : AV_PIX_FMT_NONE;
    if (!name)
        return 0;
    if (options->format.id == AV_PIX_FMT_NONE) {
        av_log(log, AV_LOG_ERROR,
               "format '%s' is not the name of a pixel format (see ffmpeg -pix_fmts). The "
               "positional options are format:w:h; for a size alone, write w=...:h=...\n",
               name);
        return AVERROR(EINVAL);
    }
    return ff_convert_require_format(log, &options->format, options->format.id, 1);
}

/** Reads one value, or R|G|B. */
static int parse_channels(double values[3], const char *name, const char *text, void *log)
{
    char *copy = av_strdup(text ? text : ""), *part = copy;
    int count = 0, ret = 0;

    if (!copy)
        return AVERROR(ENOMEM);
    for (; part && count < 3 && ret >= 0; count++) {
        char *bar = strchr(part, '|');

        if (bar)
            *bar++ = 0;
        ret = av_expr_parse_and_eval(&values[count], part, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                     AV_LOG_MAX_OFFSET, log);
        if (ret >= 0 && !(fabs(values[count]) <= FLT_MAX))
            ret = AVERROR(EINVAL);
        part = bar;
    }
    if (ret >= 0 && (part || count == 2))
        ret = AVERROR(EINVAL);
    av_free(copy);

    if (ret < 0)
        av_log(log, AV_LOG_ERROR, "%s '%s' must be one finite number, or three as R|G|B.\n", name,
               text);
    else if (count == 1)
        values[1] = values[2] = values[0];
    return ret;
}

static int parse_normalisation(ConvertOptions *options, void *log)
{
    ConvertNormalisation *result = &options->normalisation;
    double gain[3], mean[3], std[3];
    int ret;

    if ((ret = parse_channels(gain, "gain", options->gain, log)) < 0 ||
        (ret = parse_channels(mean, "mean", options->mean, log)) < 0 ||
        (ret = parse_channels(std, "std", options->std, log)) < 0)
        return ret;

    options->normalising = NULL;
    for (int c = 0; c < 3; c++) {
        result->gain[c]   = gain[c] / std[c];
        result->offset[c] = -mean[c] / std[c];
        if (!(fabs(result->gain[c]) <= FLT_MAX && fabs(result->offset[c]) <= FLT_MAX)) {
            av_log(log, AV_LOG_ERROR, "std '%s' is zero, or too small to divide by.\n",
                   options->std);
            return AVERROR(EINVAL);
        }
        if (gain[c] != 1 || mean[c] != 0 || std[c] != 1)
            options->normalising = gain[c] != 1 ? "gain" : mean[c] != 0 ? "mean" : "std";
    }
    result->gain[CONVERT_ALPHA] = gain[0] == gain[1] && gain[0] == gain[2] ? gain[0] : 1;
    return 0;
}

static int parse_white_balance(ConvertOptions *options, void *log)
{
    double *gains = options->sensor.white_balance;
    const int ret = parse_channels(gains, "white_balance", options->white_balance, log);

    for (int c = 0; c < 3 && ret >= 0; c++) {
        if (gains[c] < 0 || gains[c] > MAX_WHITE_BALANCE) {
            av_log(log, AV_LOG_ERROR, "white_balance '%s' must have gains from 0 to %d.\n",
                   options->white_balance, MAX_WHITE_BALANCE);
            return AVERROR(EINVAL);
        }
    }
    return ret;
}

/** Whether w is a size such as 1280x720. Some of those are expressions too, and stay so: 2k, 320*2.
 */
static int is_size(const char *w, void *log)
{
    double value;
    int width, height;

    return w && av_parse_video_size(&width, &height, w) >= 0 &&
           av_expr_parse_and_eval(&value, w, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                  AV_LOG_MAX_OFFSET, log) < 0;
}

static int parse_size(ConvertOptions *options, void *log)
{
    const int in_w   = !options->size && is_size(options->w, log);
    const char *size = in_w ? options->w : options->size;
    int width, height, ret;

    if (!size)
        return 0;
    if (av_opt_is_set_to_default_by_name(options, "h", 0) <= 0 ||
        (!in_w && av_opt_is_set_to_default_by_name(options, "w", 0) <= 0)) {
        av_log(log, AV_LOG_ERROR, "Give either the size '%s', or w and h.\n", size);
        return AVERROR(EINVAL);
    }
    if ((ret = av_parse_video_size(&width, &height, size)) < 0) {
        av_log(log, AV_LOG_ERROR,
               "s '%s' is not a size such as 1280x720 or hd720. For expressions, use w and h.\n",
               size);
        return ret;
    }
    av_free(options->w);
    av_free(options->h);
    options->w = av_asprintf("%d", width);
    options->h = av_asprintf("%d", height);
    return options->w && options->h ? 0 : AVERROR(ENOMEM);
}

int ff_convert_interp_for_flags(int sws_flags)
{
    if (sws_flags & (SWS_LANCZOS | SWS_SINC | SWS_SPLINE))
        return CONVERT_INTERP_LANCZOS;
    if (sws_flags & (SWS_BILINEAR | SWS_FAST_BILINEAR | SWS_GAUSS))
        return CONVERT_INTERP_BILINEAR;
    if (sws_flags & (SWS_POINT | SWS_AREA))
        return sws_flags & SWS_POINT ? CONVERT_INTERP_NEAREST : CONVERT_INTERP_BOX;
    return sws_flags & (SWS_BICUBIC | SWS_BICUBLIN | SWS_X) ? CONVERT_INTERP_BICUBIC
                                                            : CONVERT_INTERP_AUTO;
}

static int parse_flags(ConvertOptions *options, void *log)
{
    const int interp = ff_convert_interp_for_flags(options->sws_flags);

    if (interp == CONVERT_INTERP_AUTO || interp == options->interp_algo)
        return 0;
    if (av_opt_is_set_to_default_by_name(options, "interp_algo", 0) <= 0) {
        av_log(log, AV_LOG_ERROR, "flags and interp_algo name different kernels. Give one.\n");
        return AVERROR(EINVAL);
    }
    options->interp_algo = interp;
    return 0;
}

static int check_rotate(const ConvertOptions *options, void *log)
{
    if (options->rotate == CONVERT_ROTATE_AUTO ||
        (options->rotate % 90 == 0 && abs(options->rotate) < 360))
        return 0;
    av_log(log, AV_LOG_ERROR,
           "rotate must be 0, 90, 180, 270 or auto. For other angles, use the rotate filter.\n");
    return AVERROR(EINVAL);
}

static int check_guess_matrix(const ConvertOptions *options, void *log)
{
    const int guess = options->guess_matrix;

    if (guess == AVCOL_SPC_BT470BG || guess == AVCOL_SPC_BT709 || guess == CONVERT_GUESS_BY_SIZE)
        return 0;
    av_log(log, AV_LOG_ERROR, "guess_matrix must be bt601, bt709 or size.\n");
    return AVERROR(EINVAL);
}

static int check_xyz_white(const ConvertOptions *options, void *log)
{
    const int white = options->xyz_white;

    if (!white || white == AVCOL_PRI_BT709 || white == AVCOL_PRI_SMPTE431)
        return 0;
    av_log(log, AV_LOG_ERROR, "xyz_white must be e, d65 or dci.\n");
    return AVERROR(EINVAL);
}

static void unspecify_auto(ConvertTags *tags)
{
    if (tags->matrix < 0)
        tags->matrix = AVCOL_SPC_UNSPECIFIED;
    if (tags->primaries < 0)
        tags->primaries = AVCOL_PRI_UNSPECIFIED;
    if (tags->transfer < 0)
        tags->transfer = AVCOL_TRC_UNSPECIFIED;
}

int ff_convert_check_numbers(ConvertOptions *options, void *log)
{
    const ConvertControls *controls = &options->controls;

    for (const AVOption *option = ff_convert_options; option->name; option++) {
        if (option->type == AV_OPT_TYPE_DOUBLE &&
            !isfinite(*(double *)((uint8_t *)options + option->offset))) {
            av_log(log, AV_LOG_ERROR, "%s must be a finite number.\n", option->name);
            return AVERROR(EINVAL);
        }
    }
    options->adjusting |= controls->hue != 0 || controls->saturation != 1 ||
                          controls->contrast != 1 || controls->brightness != 0;
    return 0;
}

int ff_convert_parse_options(ConvertOptions *options, void *log)
{
    int ret;

    if ((ret = ff_convert_check_numbers(options, log)) < 0 ||
        (ret = parse_format(options, log)) < 0 || (ret = parse_normalisation(options, log)) < 0 ||
        (ret = parse_size(options, log)) < 0 || (ret = parse_flags(options, log)) < 0 ||
        (ret = check_rotate(options, log)) < 0 || (ret = check_guess_matrix(options, log)) < 0 ||
        (ret = parse_white_balance(options, log)) < 0 || (ret = check_xyz_white(options, log)) < 0)
        return ret;
    unspecify_auto(&options->in);
    unspecify_auto(&options->out);
    return options->lut_path ? ff_convert_read_cube(&options->lut, options->lut_path, log) : 0;
}

static int allows_xyz(const ConvertTags *option)
{
    return (option->primaries == AVCOL_PRI_UNSPECIFIED ||
            option->primaries == AVCOL_PRI_SMPTE428) &&
           (option->transfer == AVCOL_TRC_UNSPECIFIED || option->transfer == AVCOL_TRC_SMPTE428);
}

int ff_convert_check_output(const ConvertOptions *options, const ConvertFormat *format, void *log)
{
    const char *name     = av_get_pix_fmt_name(format->id);
    const double *gain   = options->normalisation.gain;
    const double *offset = options->normalisation.offset;

    if (options->normalising && !format->layout.is_float)
        av_log(log, AV_LOG_ERROR,
               "%s needs float output, and %s holds integers. Choose a format such as gbrpf32le.\n",
               options->normalising, name);
    else if (format->model == CONVERT_MODEL_GRAY &&
             (gain[0] != gain[1] || gain[0] != gain[2] || offset[0] != offset[1] ||
              offset[0] != offset[2]))
        av_log(log, AV_LOG_ERROR,
               "gain, mean and std take one value each for %s, which has one channel.\n", name);
    else if (options->tensor && format->model == CONVERT_MODEL_YUV)
        av_log(log, AV_LOG_ERROR,
               "tensor needs RGB or gray output, and %s is YUV. Choose a format such as rgb24 or "
               "gbrpf32le.\n",
               name);
    else if (format->full_range && options->out.range == AVCOL_RANGE_MPEG)
        av_log(log, AV_LOG_ERROR,
               "out_range cannot be limited for %s, which is always full. Choose format=yuv%s.\n",
               name, name + strlen("yuvj"));
    else if (options->out.matrix == AVCOL_SPC_RGB && convert_is_subsampled(format))
        av_log(log, AV_LOG_ERROR,
               "out_color_matrix=gbr cannot be subsampled, as %s is. Choose a 4:4:4 format.\n",
               name);
    else if (format->is_xyz && !allows_xyz(&options->out))
        av_log(log, AV_LOG_ERROR,
               "out_primaries and out_transfer are always smpte428 for %s. Leave them out, or "
               "choose a format such as rgb48le.\n",
               name);
    else
        return 0;
    return AVERROR(EINVAL);
}
