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

#include <math.h>
#include <string.h>

#include "libavutil/avconfig.h"
#include "libavutil/avstring.h"
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/resolve/tags.h"

#include "slots.h"

#define NOT_GIVEN (-1)

static const char *const layout_names[]  = { "nchw", "nhwc", NULL };
static const char *const element_names[] = { "uint8", "float16", "bfloat16", "float32", NULL };
static const uint8_t element_bytes[]     = { 1, 2, 2, 4 };

static const struct {
    const char *names, *reason;
} refusals[] = {
    { "crop_w,crop_h,crop_x,crop_y", "Give each item a box instead." },
    { "force_original_aspect_ratio,force_divisible_by,reset_sar",
      "All slots have one size; letterbox=1 keeps the shape of each box." },
    { "passthrough", "Every slot is written." },
    { "demosaic,black_level,white_balance", "Demosaic with the convert_cuda filter first." },
    { "out_chroma_loc", "Slots have no subsampled chroma." },
};

typedef struct Choices {
    int layout, element;
} Choices;

static int refuse(void *log, const char *option, const char *reason)
{
    av_log(log, AV_LOG_ERROR, "%s cannot be used in a batch. %s\n", option, reason);
    return AVERROR(EINVAL);
}

static int choose(int *choice, const char *const *names, const char *value)
{
    for (*choice = 0; names[*choice]; ++*choice)
        if (!av_strcasecmp(names[*choice], value))
            return 0;
    return AVERROR(EINVAL);
}

static int set_option(ConvertOptions *options, Choices *choices, const char *key, const char *value)
{
    int ret;

    for (int i = 0; i < FF_ARRAY_ELEMS(refusals); i++)
        if (av_match_name(key, refusals[i].names))
            return refuse(options, key, refusals[i].reason);
    if (!strcmp(key, "layout")) {
        if ((ret = choose(&choices->layout, layout_names, value)) < 0)
            av_log(options, AV_LOG_ERROR, "layout '%s' must be nchw or nhwc.\n", value);
    } else if (!strcmp(key, "element")) {
        if ((ret = choose(&choices->element, element_names, value)) < 0)
            av_log(options, AV_LOG_ERROR,
                   "element '%s' must be uint8, float16, bfloat16 or float32.\n", value);
    } else if ((ret = av_opt_set(options, key, value, 0)) < 0 && ret != AVERROR(ENOMEM)) {
        av_log(options, AV_LOG_ERROR, "Cannot set %s to '%s': %s.\n", key, value, av_err2str(ret));
        ret = AVERROR(EINVAL);
    }
    return ret;
}

static int read_options(ConvertOptions *options, Choices *choices, const char *text)
{
    static const char *const positional[] = { "format", "w", "h" };
    int nb_unnamed                        = 0;

    while (*text) {
        const int may_be_unnamed = nb_unnamed < FF_ARRAY_ELEMS(positional);
        char *key = NULL, *value = NULL;
        const char *start = text;
        int ret           = av_opt_get_key_value(&text, "=", ":",
                                       may_be_unnamed ? AV_OPT_FLAG_IMPLICIT_KEY : 0, &key, &value);

        if (ret == AVERROR(EINVAL))
            av_log(options, AV_LOG_ERROR,
                   "'%s' lacks the name of an option. Only format:w:h, at the start, need none.\n",
                   start);
        if (ret >= 0)
            ret = set_option(options, choices,
                             !key && may_be_unnamed ? positional[nb_unnamed] : key, value);
        nb_unnamed = key ? FF_ARRAY_ELEMS(positional) : nb_unnamed + 1;
        av_free(key);
        av_free(value);
        if (ret < 0)
            return ret;
        text += !!*text;
    }
    return 0;
}

/** Whether it is whole channels of bytes or of native floats, and nothing else. */
static int suits_slots(const ConvertFormat *format)
{
    const ConvertLayout *layout = &format->layout;

    for (int c = 0; c < 4; c++) {
        const ConvertField *field = &layout->field[c];

        if (field->depth && (!convert_has_component(format, c) || field->depth != 8 * field->bytes))
            return 0;
    }
    return format->model != CONVERT_MODEL_YUV && !format->is_bayer &&
           (layout->is_float ? layout->big_endian == AV_HAVE_BIGENDIAN : format->depth == 8);
}

/** Stores the channels of a format, in their order, in the layout and with the elements of slots.
 */
static void store_as_slots(ConvertSlots *slots, const ConvertFormat *named)
{
    const int bytes       = element_bytes[slots->element];
    const int is_planar   = slots->layout == AV_CONVERT_CUDA_NCHW && slots->channels > 1;
    ConvertFormat *format = &slots->format;

    *format           = *named;
    format->depth     = 8 * bytes;
    format->bits      = format->depth * slots->channels;
    format->nb_planes = is_planar ? slots->channels : 1;
    format->layout    = (ConvertLayout){
           .packing   = is_planar ? CONVERT_PLANAR : CONVERT_PACKED,
           .is_float  = slots->element != AV_CONVERT_CUDA_UINT8,
           .is_bfloat = slots->element == AV_CONVERT_CUDA_BFLOAT16,
    };
    for (int c = 0; c < 4; c++) {
        const ConvertField *field = &named->layout.field[c];
        int channel;

        if (!field->depth)
            continue;
        channel          = named->nb_planes > 1 ? c : field->offset / field->bytes;
        format->plane[c] = is_planar ? channel : 0;
        format->layout.field[c] =
            (ConvertField){ format->depth, 0, bytes, is_planar ? 0 : channel * bytes,
                            is_planar ? bytes : slots->channels * bytes };
    }
}

static int choose_format(ConvertSlots *slots, ConvertOptions *options, const Choices *choices)
{
    ConvertFormat named = options->format;

    if (named.id == AV_PIX_FMT_NONE)
        ff_convert_describe_format(&named, AV_PIX_FMT_GBRPF32);
    if (!suits_slots(&named)) {
        av_log(options, AV_LOG_ERROR,
               "format %s cannot be used in a batch. Choose RGB, RGBA or gray, of bytes or floats, "
               "such as rgb24, bgr24, gray or gbrpf32le.\n",
               ff_convert_format_name(&named));
        return AVERROR(EINVAL);
    }
    slots->channels = av_pix_fmt_desc_get(named.id)->nb_components;
    slots->layout   = convert_given_or(NOT_GIVEN, choices->layout,
                                     named.nb_planes == slots->channels ? AV_CONVERT_CUDA_NCHW
                                                                          : AV_CONVERT_CUDA_NHWC);
    slots->element  = convert_given_or(NOT_GIVEN, choices->element,
                                      named.depth == 8    ? AV_CONVERT_CUDA_UINT8
                                       : named.depth == 16 ? AV_CONVERT_CUDA_FLOAT16
                                                           : AV_CONVERT_CUDA_FLOAT32);
    store_as_slots(slots, &named);
    if (options->normalising && slots->element == AV_CONVERT_CUDA_UINT8) {
        av_log(options, AV_LOG_ERROR,
               "%s needs float output. Add element=float16 or element=float32.\n",
               options->normalising);
        return AVERROR(EINVAL);
    }
    return ff_convert_check_output(options, &slots->format, options);
}

static int read_side(int *side, const char *name, const char *text, void *log)
{
    double value;
    const int ret = av_expr_parse_and_eval(&value, text, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
                                           AV_LOG_MAX_OFFSET, log);

    if (ret == AVERROR(ENOMEM))
        return ret;
    if (ret < 0 || !(value >= 1 && value <= CONVERT_MAX_SIZE)) {
        av_log(log, AV_LOG_ERROR,
               "A batch needs %s as a number from 1 to %d, and has '%s'. Give the size of a slot, "
               "as in "
               "w=224:h=224.\n",
               name, CONVERT_MAX_SIZE, text);
        return AVERROR(EINVAL);
    }
    *side = (int)value;
    return 0;
}

static int choose_size(ConvertSlots *slots, ConvertOptions *options)
{
    ConvertFraming framing = { options, options };
    int width, height, ret;

    // av_opt_set_defaults() cannot say that it ran out of memory.
    if (!options->w || !options->h)
        return AVERROR(ENOMEM);
    if ((ret = read_side(&width, "w", options->w, options)) < 0 ||
        (ret = read_side(&height, "h", options->h, options)) < 0 ||
        (ret = ff_convert_set_size(&framing, width, height)) < 0)
        return ret;
    slots->fitting = ff_convert_fitting(&framing, &slots->format.layout);
    slots->extent  = ff_convert_output_extent(&framing);
    slots->bytes   = (int64_t)slots->extent.width * slots->extent.height * slots->format.bits / 8;
    return 0;
}

int ff_convert_parse_slots(ConvertSlots *slots, ConvertOptions *options, const char *text)
{
    Choices choices = { NOT_GIVEN, NOT_GIVEN };
    int ret;

    options->tensor = options->subpixel = 1;
    if ((ret = read_options(options, &choices, text ? text : "")) < 0)
        return ret;
    if (!options->tensor)
        return refuse(options, "tensor=0", "Slots have no gaps.");
    if (!options->subpixel)
        return refuse(options, "subpixel=0", "Round the boxes instead.");
    if (options->peak_source == CONVERT_PEAK_MEASURE)
        return refuse(options, "peak_source=measure",
                      "Its sources need not be frames of one stream.");
    if ((ret = ff_convert_parse_options(options, options)) < 0 ||
        (ret = choose_format(slots, options, &choices)) < 0)
        return ret;
    return choose_size(slots, options);
}

ConvertMemory ff_convert_slot_memory(const ConvertSlots *slots, uint64_t address)
{
    const int64_t plane_bytes = slots->bytes / slots->format.nb_planes;
    ConvertMemory memory      = { 0 };

    for (int i = 0; i < slots->format.nb_planes; i++)
        memory.planes[i] = (ConvertPlaneMemory){ address + i * plane_bytes,
                                                 (int)(plane_bytes / slots->extent.height) };
    return memory;
}
