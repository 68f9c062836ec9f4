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
 * From an option string and a frame's tags to a job: the documented defaults.
 */

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"
#include "libavutil/parseutils.h"

#include "reference_internal.h"

#define UNSET (-1)

/* A name's place in its list is its value; a slash joins synonyms. */
static const char matrices[]  = "gbr bt709 - - fcc bt601/bt470/bt470bg/smpte170m - smpte240m ycgco "
                                "bt2020/bt2020nc bt2020c - - - ictcp";
static const char ranges[]    = "- tv/limited/mpeg pc/full/jpeg";
static const char locations[] = "- left center topleft top bottomleft bottom";
static const char primaries[] =
    "- bt709 - - bt470m bt470bg smpte170m smpte240m film bt2020 smpte428 "
    "smpte431 smpte432 - - - - - - - - - jedec-p22/ebu3213";
static const char transfers[] =
    "- bt709 - - bt470m/gamma22 bt470bg/gamma28 smpte170m smpte240m linear - - iec61966-2-4/xvycc "
    "bt1361e iec61966-2-1/srgb bt2020-10 bt2020-12 smpte2084/pq smpte428 arib-std-b67/hlg";
static const char kernels[]     = "nearest box bilinear bicubic lanczos";
static const char curves[]      = "none clip bt2390 hable reinhard mobius perceptual";
static const char alpha_modes[] = "straight premultiplied";
/* swscale's flags: those for each of the kernels, and then those that choose none. */
static const char scale_flags[] =
    "neighbor/nearest area/box fast_bilinear/bilinear/gauss bicubic/bicublin/experimental "
    "lanczos/sinc/spline "
    "print_info/accurate_rnd/full_chroma_int/full_chroma_inp/bitexact/error_diffusion/unstable/"
    "strict";

/** Each option is taken out as it is read, so whatever is left is unknown. */
typedef struct Options {
    AVDictionary *unread;
    char value[128];
    int invalid;
} Options;

static const char *short_key(const char *key)
{
    return !strcmp(key, "width")    ? "w"
           : !strcmp(key, "height") ? "h"
           : !strcmp(key, "size")   ? "s"
                                    : key;
}

static void parse(Options *options, const char *text)
{
    static const char *const positional[] = { "format", "w", "h" };

    for (int i = 0; *text && !options->invalid; i++) {
        char *key = NULL, *value = NULL;

        options->invalid =
            av_opt_get_key_value(&text, "=", ":", AV_OPT_FLAG_IMPLICIT_KEY, &key, &value) < 0 ||
            (!key && i > 2) ||
            av_dict_set(&options->unread, key ? short_key(key) : positional[i], value, 0) < 0;
        av_free(key);
        av_free(value);
        text += *text == ':';
    }
}

/** Leaves the option unread. NULL if it is absent. */
static const char *peek(const Options *options, const char *key)
{
    const AVDictionaryEntry *entry = av_dict_get(options->unread, key, NULL, 0);

    return entry ? entry->value : NULL;
}

/** NULL if the option is absent or auto. Valid until the next call. */
static const char *take(Options *options, const char *key)
{
    const char *value = peek(options, key);

    if (!value)
        return NULL;
    av_strlcpy(options->value, value, sizeof(options->value));
    av_dict_set(&options->unread, key, NULL, 0);
    return strcmp(options->value, "auto") ? options->value : NULL;
}

/** The value of the first `size` characters of text, or UNSET. */
static int find_name(const char *names, const char *text, size_t size)
{
    for (int value = 0; *names;) {
        const size_t length = strcspn(names, " /");

        if (length == size && !strncmp(names, text, length))
            return value;
        value += names[length] == ' ';
        names += length + !!names[length];
    }
    return UNSET;
}

static int given_or(int value, int fallback)
{
    return value == UNSET ? fallback : value;
}

static int take_name(Options *options, const char *key, const char *names, int fallback)
{
    const char *text = take(options, key);
    int value;

    if (!text || !strcmp(text, "unknown"))
        return fallback;
    value = find_name(names, text, strlen(text));
    options->invalid |= value == UNSET;
    return given_or(value, fallback);
}

/** One number for all, or count of them with bars between. */
static void take_numbers(Options *options, const char *key, double *values, int count,
                         double fallback)
{
    const char *text = take(options, key);

    for (int i = 0; i < count; i++) {
        char *end;

        values[i] = text ? strtod(text, &end) : fallback;
        if (text && *end == '|' && i + 1 < count)
            text = end + 1;
        else if (text && *end && strcmp(end, AS_IF_MOVING) != 0)
            options->invalid = 1;
    }
}

static double take_number(Options *options, const char *key, double fallback)
{
    double value;

    take_numbers(options, key, &value, 1, fallback);
    return value;
}

static int take_int(Options *options, const char *key, int fallback)
{
    const double value = take_number(options, key, fallback);

    if (value == floor(value) && fabs(value) <= INT_MAX)
        return (int)value;
    options->invalid = 1;
    return fallback;
}

/** Sizes below 1 stand for others, which the model does not work out. */
static int take_size(Options *options, const char *key, int fallback)
{
    const int size = take_int(options, key, fallback);

    options->invalid |= size < 1;
    return FFMAX(size, 1);
}

/** A value that libavutil cannot name, or calls reserved, is no tag. */
static int tag_or(int tag, const char *name, int fallback)
{
    return !name || av_match_name(name, "unknown,unspecified,reserved") ? fallback : tag;
}

static int is_listed(int value, const char *names)
{
    for (; value > 0 && names; value--)
        names = strchr(names + 1, ' ');
    return names && names[*names == ' '] != '-';
}

static int has_known_tags(const RefSide *side)
{
    return (is_listed(side->matrix, matrices) || side->matrix == AVCOL_SPC_SMPTE170M) &&
           is_listed(side->primaries, primaries) && is_listed(side->transfer, transfers);
}

static int guess_matrix(const AVFrame *frame, Options *options)
{
    const int guess = take_name(options, "guess_matrix", "bt601 bt709 size", 0);

    return guess == 1 || (guess == 2 && (frame->width >= 1280 || frame->height > 576))
               ? AVCOL_SPC_BT709
               : AVCOL_SPC_BT470BG;
}

static void plan_input_light(RefSide *in, const AVFrame *frame, Options *options)
{
    const int wide_matrix = in->matrix == AVCOL_SPC_BT2020_NCL || in->matrix == AVCOL_SPC_BT2020_CL;
    const int has_metadata =
        av_frame_get_side_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL) ||
        av_frame_get_side_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);

    if (reference_is_xyz(in->desc)) {
        in->primaries = take_name(options, "in_primaries", primaries, AVCOL_PRI_SMPTE428);
        in->transfer  = take_name(options, "in_transfer", transfers, AVCOL_TRC_SMPTE428);
        return;
    }
    in->primaries =
        take_name(options, "in_primaries", primaries,
                  tag_or(frame->color_primaries, av_color_primaries_name(frame->color_primaries),
                         wide_matrix ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709));
    in->transfer = take_name(options, "in_transfer", transfers,
                             tag_or(frame->color_trc, av_color_transfer_name(frame->color_trc),
                                    wide_matrix && in->primaries == AVCOL_PRI_BT2020 &&
                                            in->desc->comp[0].depth >= 10 && has_metadata
                                        ? AVCOL_TRC_SMPTE2084
                                        : AVCOL_TRC_BT709));
}

static void plan_input(RefSide *in, const AVFrame *frame, Options *options)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(frame->format);
    const int yuv = reference_is_yuv(desc), yuvj = reference_is_yuvj(desc);
    const int guess = guess_matrix(frame, options);
    int range       = tag_or(frame->color_range, av_color_range_name(frame->color_range),
                       yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG);

    if (yuvj || reference_is_rgb(desc))
        range = AVCOL_RANGE_JPEG;
    in->desc   = desc;
    in->width  = frame->width;
    in->height = frame->height;
    in->range  = take_name(options, "in_range", ranges, range);
    in->matrix =
        take_name(options, "in_color_matrix", matrices,
                  tag_or(frame->colorspace, av_color_space_name(frame->colorspace), guess));
    if (!yuv)
        in->matrix = reference_is_rgb(desc) ? AVCOL_SPC_RGB : AVCOL_SPC_BT470BG;
    else if (in->matrix == AVCOL_SPC_RGB && reference_is_subsampled(desc))
        in->matrix = guess; // only 4:4:4 can hold G, B and R
    in->chroma_loc =
        take_name(options, "in_chroma_loc", locations,
                  tag_or(frame->chroma_location, av_chroma_location_name(frame->chroma_location),
                         yuvj ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT));
    plan_input_light(in, frame, options);
#if HAVE_ALPHA_MODE
    in->premultiplied = frame->alpha_mode == AVALPHA_MODE_PREMULTIPLIED;
#endif
    in->premultiplied = take_name(options, "in_alpha_mode", alpha_modes, in->premultiplied);
}

static int matrix_of_primaries(int id, int fallback)
{
    switch (id) {
    case AVCOL_PRI_BT709:
        return AVCOL_SPC_BT709;
    case AVCOL_PRI_BT2020:
        return AVCOL_SPC_BT2020_NCL;
    case AVCOL_PRI_BT470BG:
        return AVCOL_SPC_BT470BG;
    case AVCOL_PRI_SMPTE170M:
        return AVCOL_SPC_SMPTE170M;
    case AVCOL_PRI_SMPTE240M:
        return AVCOL_SPC_SMPTE240M;
    case AVCOL_PRI_BT470M:
        return AVCOL_SPC_FCC;
    default:
        return fallback;
    }
}

static void plan_output(RefSide *out, const RefSide *in, const AVFrame *first, Options *options)
{
    const int from_yuv = reference_is_yuv(in->desc);
    int asked          = take_name(options, "out_primaries", primaries, UNSET);
    int transfer       = take_name(options, "out_transfer", transfers, UNSET);
    const char *format = take(options, "format");
    int range          = from_yuv ? in->range : AVCOL_RANGE_MPEG;

    if (format && (!strcmp(format, "same") || !strcmp(format, "none")))
        format = NULL;
    out->desc = av_pix_fmt_desc_get(format ? av_get_pix_fmt(format) : first->format);
    if (!out->desc) {
        options->invalid = 1;
        out->desc        = in->desc;
    }
    if (reference_is_xyz(out->desc)) {
        asked    = AVCOL_PRI_SMPTE428;
        transfer = AVCOL_TRC_SMPTE428;
    } else if (reference_is_xyz(in->desc) && asked == UNSET && transfer == UNSET) {
        asked    = AVCOL_PRI_BT709;
        transfer = AVCOL_TRC_BT709;
    }
    if (!reference_is_yuv(out->desc) || reference_is_yuvj(out->desc))
        range = AVCOL_RANGE_JPEG;
    out->range  = take_name(options, "out_range", ranges, range);
    out->matrix = take_name(options, "out_color_matrix", matrices,
                            matrix_of_primaries(asked, from_yuv ? in->matrix : AVCOL_SPC_BT470BG));
    if (reference_is_rgb(out->desc))
        out->matrix = AVCOL_SPC_RGB;
    out->chroma_loc    = take_name(options, "out_chroma_loc", locations,
                                from_yuv ? in->chroma_loc : AVCHROMA_LOC_LEFT);
    out->primaries     = asked == UNSET ? in->primaries : asked;
    out->transfer      = given_or(transfer, in->transfer);
    out->premultiplied = take_name(options, "out_alpha_mode", alpha_modes, in->premultiplied);
}

/** Plans the output, and with it whether Dolby Vision makes the input another. */
static void plan_sides(RefJob *job, const AVFrame *first, const AVFrame *frame, Options *options)
{
    const AVDOVIMetadata *rpu = ref_find_rpu(frame);
    const int needed          = rpu && av_dovi_get_header(rpu)->bl_video_full_range_flag;
    const int wanted          = take_int(options, "dolby_vision", -1);
    const int names_space = peek(options, "out_color_matrix") || peek(options, "out_primaries") ||
                            peek(options, "out_transfer");
    RefSide *in = &job->in, *out = &job->out;
    Options trial = { 0 };

    av_dict_copy(&trial.unread, options->unread, 0);
    plan_output(out, in, first, &trial);
    av_dict_free(&trial.unread);
    if (rpu && (wanted < 0 ? needed : wanted) && av_dovi_get_header(rpu)->disable_residual_flag &&
        reference_is_yuv(in->desc) && !reference_has_alpha(in->desc) &&
        (!reference_is_yuv(out->desc) || !ref_same_matrix(in->matrix, out->matrix) ||
         in->range != out->range || ref_converts_light(job) || job->lut ||
         (needed && names_space))) {
        job->rpu      = rpu;
        in->matrix    = AVCOL_SPC_BT2020_NCL;
        in->primaries = AVCOL_PRI_BT2020;
        in->transfer  = AVCOL_TRC_SMPTE2084;
    }
    plan_output(out, in, first, options);
}

/** The crop options, each UNSET if it is absent. */
static RefBox take_crop(Options *options, int subpixel)
{
    static const char *const keys[] = { "crop_x", "crop_y", "crop_w", "crop_h" };
    double v[4];

    for (int i = 0; i < 4; i++)
        v[i] = subpixel ? take_number(options, keys[i], UNSET) : take_int(options, keys[i], UNSET);
    return (RefBox){ v[0], v[1], v[2], v[3] };
}

double reference_round_edge(double edge)
{
    return ldexp(nearbyint(ldexp(edge, 24)), -24);
}

/** Fills in the defaults along one axis, and rounds. */
static void resolve_span(double *start, double *length, int whole, int subpixel)
{
    const double size   = *length == UNSET ? whole : *length;
    const double centre = (whole - size) / 2;
    const double from   = *start != UNSET ? *start : subpixel ? centre : trunc(centre);

    *start  = reference_round_edge(from);
    *length = reference_round_edge(from + size) - *start;
}

static RefBox resolve_crop(RefBox crop, RefRect upright, int subpixel)
{
    resolve_span(&crop.x, &crop.w, upright.w, subpixel);
    resolve_span(&crop.y, &crop.h, upright.h, subpixel);
    return crop;
}

/** Leaves what the frame's own crop fields keep, and then the crop options, which are upright. */
static void crop_input(RefSide *in, const AVFrame *frame, RefBox crop)
{
    const RefRect whole   = { (int)frame->crop_left, (int)frame->crop_top,
                              (int)(frame->width - frame->crop_left - frame->crop_right),
                              (int)(frame->height - frame->crop_top - frame->crop_bottom) };
    const RefRect upright = ref_upright_size(whole.w, whole.h, in->turn);
    const RefBox box  = ref_stored_box(resolve_crop(crop, upright, in->subpixel), whole, in->turn);
    const double left = floor(box.x), right = ceil(box.x + box.w);
    const double top = floor(box.y), bottom = ceil(box.y + box.h);

    in->picture = (RefRect){ (int)left, (int)top, (int)(right - left), (int)(bottom - top) };
    in->inset   = (RefInset){ { box.x - left, box.y - top },
                              { right - box.x - box.w, bottom - box.y - box.h } };
}

static int take_angle(Options *options, const char *key, int fallback)
{
    const char *angle = peek(options, key);
    int turn;

    if (!angle)
        return fallback;
    turn = ref_turn_of_angle(strstr(angle, "clock")
                                 ? 90 + 180 * take_name(options, key, "clock cclock", 0)
                                 : take_int(options, key, 0));
    options->invalid |= turn < 0;
    return FFMAX(turn, 0);
}

/** Sets the frame's turn. Returns the link's, of which only the transposition matters. */
static int plan_turn(RefSide *in, const AVFrame *first, const AVFrame *frame, Options *options)
{
    const char *rotate  = peek(options, "rotate");
    const int automatic = rotate && !strcmp(rotate, "auto");
    const int asked     = take_angle(options, "rotate", 0);
    const int announced = take_angle(options, "display_rotation", ref_turn_of_frame(first));

    in->turn = automatic ? ref_turn_of_frame(frame) : asked;
    in->turn ^= take_int(options, "hflip", 0) ? REF_HFLIP : 0;
    in->turn ^= take_int(options, "vflip", 0) ? REF_VFLIP : 0;
    return automatic ? announced : asked;
}

/** From s, from a w that is a whole size, or from w and h. */
static void take_output_size(RefSide *out, Options *options, int width, int height)
{
    const char *w    = peek(options, "w");
    const char *size = take(options, w && strchr(w, 'x') ? "w" : "s");

    if (size)
        options->invalid |= av_parse_video_size(&width, &height, size) < 0 || peek(options, "w") ||
                            peek(options, "h");
    out->width  = take_size(options, "w", width);
    out->height = take_size(options, "h", height);
}

/** The model does not choose between two kernels. */
static int take_kernel(Options *options)
{
    int kernel = take_name(options, "interp_algo", kernels, UNSET);

    for (const char *flags = take(options, "flags"); flags && *flags;) {
        const size_t length = strcspn(flags, "+");
        const int value     = find_name(scale_flags, flags, length);

        if (length && value <= REF_LANCZOS) {
            options->invalid |= value == UNSET || kernel != UNSET;
            kernel = value;
        }
        flags += length + !!flags[length];
    }
    return given_or(kernel, REF_BICUBIC);
}

static AVRational aspect_or(AVRational aspect, AVRational fallback)
{
    return aspect.num > 0 && aspect.den > 0 ? aspect : fallback;
}

static void fit_letterbox(RefSide *out, const RefSide *in, AVRational sar, int pair_rows)
{
    const int swaps = !!(in->turn & REF_TRANSPOSE);
    const double w  = in->picture.w - in->inset.start[0] - in->inset.end[0];
    const double h  = in->picture.h - in->inset.start[1] - in->inset.end[1];
    /* Which way an exact half goes is down to this arithmetic. */
    const double aspect = av_q2d(swaps ? av_inv_q(sar) : sar) * (swaps ? h : w) / (swaps ? w : h);
    const int step_x    = 1 << out->desc->log2_chroma_w;
    const int step_y    = 1 << (out->desc->log2_chroma_h + pair_rows);
    RefRect *picture    = &out->picture;

    picture->w = (int)av_clipd(round(out->height * aspect), 1, out->width);
    picture->h = (int)av_clipd(round(out->width / aspect), 1, out->height);
    picture->x = (out->width - picture->w) / 2 / step_x * step_x;
    picture->y = (out->height - picture->h) / 2 / step_y * step_y;
}

static int round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

/** The first frame sets the output's size, with no regard to its crop fields. */
static void place_pictures(RefJob *job, const AVFrame *first, const AVFrame *frame, int pair_rows,
                           Options *options)
{
    const int crops      = !!av_dict_get(options->unread, "crop_", NULL, AV_DICT_IGNORE_SUFFIX);
    const int letterbox  = take_int(options, "letterbox", 0);
    const int align_w    = take_size(options, "align_w", 1);
    const int align_h    = take_size(options, "align_h", 1);
    const int subpixel   = take_int(options, "subpixel", 0) && crops;
    const RefBox crop    = take_crop(options, subpixel);
    const AVRational sar = aspect_or(frame->sample_aspect_ratio,
                                     aspect_or(first->sample_aspect_ratio, (AVRational){ 1, 1 }));
    RefSide *in = &job->in, *out = &job->out;
    const RefRect link =
        ref_upright_size(first->width, first->height, plan_turn(in, first, frame, options));
    const RefBox first_crop = resolve_crop(crop, link, subpixel);

    take_output_size(out, options, (int)fmax(round(first_crop.w), 1),
                     (int)fmax(round(first_crop.h), 1));
    in->subpixel = subpixel;
    out->picture = (RefRect){ 0, 0, out->width, out->height };
    in->picture  = (RefRect){ 0, 0, in->width, in->height };
    if (crops || in->turn || letterbox || out->width != in->width || out->height != in->height) {
        crop_input(in, frame, crop);
    } else if (out->width % align_w || out->height % align_h) {
        /* Crop fields that were handed on would no longer hide what they hid. */
        crop_input(in, frame, crop);
        out->picture = (RefRect){ 0, 0, in->picture.w, in->picture.h };
    }
    if (letterbox)
        fit_letterbox(out, in, sar, pair_rows);
    out->width  = round_up(out->width, align_w);
    out->height = round_up(out->height, align_h);
}

static void plan_geometry(RefJob *job, const AVFrame *first, const AVFrame *frame, Options *options)
{
    const int interl  = take_int(options, "interl", -1);
    const RefSide *in = &job->in;
    RefGrid chroma;
    int resized;

    place_pictures(job, first, frame, interl == 1, options);
    resized     = ref_is_resized(job);
    job->kernel = take_kernel(options);
    job->chroma_kernel =
        take_name(options, "chroma_filter", kernels, resized ? job->kernel : REF_BILINEAR);
    job->antialias = take_int(options, "antialias", 1) || !resized;

    chroma          = ref_grid(in, 1);
    job->interlaced = (interl < 0 ? !!(frame->flags & AV_FRAME_FLAG_INTERLACED) : interl) &&
                      !(in->turn & REF_TRANSPOSE) && ref_grid_samples(&chroma).h > 1;
}

static void plan_tone(RefJob *job, const AVFrame *frame, Options *options)
{
    const int curve     = take_name(options, "tonemap", curves, UNSET);
    const int source    = take_name(options, "peak_source", "static dynamic measure", UNSET);
    const int to_linear = job->out.transfer == AVCOL_TRC_LINEAR;
    const int from_linear =
        job->in.transfer == AVCOL_TRC_LINEAR && reference_is_float(job->in.desc);

    if (ref_is_hdr(job->out.transfer))
        job->curve = REF_NO_CURVE;
    else if (ref_is_hdr(job->in.transfer))
        job->curve = curve != UNSET ? curve : to_linear ? REF_NO_CURVE : REF_PERCEPTUAL;
    else if (from_linear && !to_linear && curve != UNSET)
        job->curve = curve;
    job->peak     = take_number(options, "peak", 0);
    job->measures = job->peak == 0 && source == 2 && job->curve != REF_NO_CURVE;
    if (job->peak == 0)
        ref_read_brightness(job, frame,
                            source == UNSET ? job->curve == REF_PERCEPTUAL : source == 1);
    job->linear_white = take_number(options, "linear_white", SDR_WHITE_NITS);

    job->hue        = take_number(options, "hue", 0);
    job->saturation = take_number(options, "saturation", 1);
    job->contrast   = take_number(options, "contrast", 1);
    job->brightness = take_number(options, "brightness", 0);
}

static void plan_storage(RefJob *job, Options *options)
{
    const AVPixFmtDescriptor *in  = reference_stored_as(av_pix_fmt_desc_get_id(job->in.desc));
    const AVPixFmtDescriptor *out = job->out.desc;
    int loses_bits                = job->curve != REF_NO_CURVE;
    const char *pad;

    for (int i = 0; i < in->nb_components; i++)
        for (int o = 0; o < out->nb_components; o++)
            loses_bits |= out->comp[o].depth < in->comp[i].depth;
    job->dither =
        take_name(options, "dither", "none ordered blue", loses_bits && out->comp[0].depth <= 10);
    job->clamp = take_int(options, "clamp",
                          !reference_is_float(in) && job->out.transfer != AVCOL_TRC_LINEAR);
    take_numbers(options, "gain", job->gain, 3, 1);
    take_numbers(options, "mean", job->mean, 3, 0);
    take_numbers(options, "std", job->std, 3, 1);
    pad = take(options, "pad_color");
    options->invalid |= pad && !strcmp(pad, "random");
    options->invalid |= av_parse_color(job->pad_rgba, pad ? pad : "black", -1, NULL) < 0;
    /* Neither changes a sample. */
    take(options, "tensor");
    take(options, "passthrough");
}

static void plan_grading(RefJob *job, Options *options)
{
    static const int whites[] = { AVCOL_PRI_SMPTE428, AVCOL_PRI_BT709, AVCOL_PRI_SMPTE431 };
    const char *path          = take(options, "lut");

    options->invalid |= path && !(job->lut = ref_load_lut(path));
    job->xyz_white = whites[take_name(options, "xyz_white", "e d65 dci", 0)];
}

static void plan_sensor(RefJob *job, Options *options)
{
    RefSensor *sensor = &job->in.sensor;

    sensor->bilinear    = take_name(options, "demosaic", "malvar bilinear", 0);
    sensor->clips       = job->clamp || !reference_is_float(job->out.desc);
    sensor->black_level = take_number(options, "black_level", 0);
    take_numbers(options, "white_balance", sensor->white_balance, 3, 1);
    options->invalid |= reference_is_bayer(job->out.desc);
}

int reference_plan_in_stream(RefJob *job, const AVFrame *first, const AVFrame *in, const char *text)
{
    Options options = { 0 };

    memset(job, 0, sizeof(*job));
    parse(&options, text);
    plan_input(&job->in, in, &options);
    plan_grading(job, &options);
    plan_sides(job, first, in, &options);
    plan_geometry(job, first, in, &options);
    plan_tone(job, in, &options);
    plan_storage(job, &options);
    plan_sensor(job, &options);
    options.invalid |= av_dict_count(options.unread) > 0 || !has_known_tags(&job->in);
    av_dict_free(&options.unread);
    return options.invalid ? AVERROR(EINVAL) : 0;
}

int reference_plan(RefJob *job, const AVFrame *in, const char *options)
{
    return reference_plan_in_stream(job, in, in, options);
}
