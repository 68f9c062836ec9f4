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

#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/common.h"
#include "libavutil/log.h"

#include "libavfilter/convert_cuda/compat.h"

#include "format.h"

#define UNSUPPORTED_FLAGS \
    (AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM)

/** The size of the word that libavutil reads a component from. */
static int word_bytes(const AVComponentDescriptor *comp)
{
    const int bits = comp->shift + comp->depth;

    return bits <= 8 ? 1 : bits <= 16 ? 2 : 4;
}

/** Bit fields are described by overlapping words. The kernels take the pixel as one word. */
static ConvertField bit_field(const AVComponentDescriptor *comp, int big_endian)
{
    const int bytes = word_bytes(comp);
    const int start = comp->offset + (big_endian && bytes == 1);
    const int below = big_endian ? comp->step - start - bytes : start;

    return (ConvertField){ comp->depth, 8 * below + comp->shift, comp->step, 0, comp->step };
}

static enum ConvertPacking packing(const AVPixFmtDescriptor *desc)
{
    if (!(desc->flags & AV_PIX_FMT_FLAG_PLANAR))
        return desc->log2_chroma_w ? CONVERT_PACKED_PAIRS : CONVERT_PACKED;
    return desc->comp[1].plane == desc->comp[2].plane ? CONVERT_SEMI_PLANAR : CONVERT_PLANAR;
}

/** A Bayer format's descriptor gives only the size of a site. The pattern is in its name. */
static void describe_mosaic(ConvertFormat *format, const AVPixFmtDescriptor *desc)
{
    const int bytes = desc->comp[0].step;
    const int red   = (int)strcspn(desc->name + strlen("bayer_"), "r");

    format->is_bayer = 1;
    format->red_x    = red % 2;
    format->red_y    = red / 2;
    format->depth    = 8 * bytes;
    for (int c = 0; c < 3; c++)
        format->layout.field[c] = (ConvertField){ format->depth, 0, bytes, 0, bytes };
}

int ff_convert_describe_format(ConvertFormat *format, enum AVPixelFormat id)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(id);
    ConvertLayout *layout          = &format->layout;
    uint32_t taken                 = 0;
    int bit_fields;

    // uyyvyy411's descriptor does not say where its luma is.
    if (!desc || desc->flags & UNSUPPORTED_FLAGS || id == AV_PIX_FMT_UYYVYY411)
        return AVERROR(ENOSYS);

    memset(format, 0, sizeof(*format));
    format->id         = id;
    format->is_xyz     = !!(desc->flags & AV_PIX_FMT_FLAG_XYZ);
    format->model      = desc->flags & AV_PIX_FMT_FLAG_RGB || format->is_xyz ? CONVERT_MODEL_RGB
                         : desc->nb_components < 3                           ? CONVERT_MODEL_GRAY
                                                                             : CONVERT_MODEL_YUV;
    format->has_alpha  = !!(desc->flags & AV_PIX_FMT_FLAG_ALPHA);
    format->full_range = av_strstart(desc->name, "yuvj", NULL);
    format->bits       = av_get_padded_bits_per_pixel(desc);
    format->nb_planes  = av_pix_fmt_count_planes(id);

    layout->packing       = packing(desc);
    layout->is_float      = !!(desc->flags & AV_PIX_FMT_FLAG_FLOAT);
    layout->big_endian    = !!(desc->flags & AV_PIX_FMT_FLAG_BE);
    layout->log2_chroma_w = desc->log2_chroma_w;
    layout->log2_chroma_h = desc->log2_chroma_h;
    if (desc->flags & AV_PIX_FMT_FLAG_BAYER) {
        describe_mosaic(format, desc);
        return 0;
    }
    bit_fields = layout->packing == CONVERT_PACKED &&
                 desc->nb_components * word_bytes(desc->comp) > desc->comp->step;

    for (int i = 0; i < 4 && ff_compat_component(desc, i).depth; i++) {
        const AVComponentDescriptor described = ff_compat_component(desc, i), *comp = &described;
        const int c         = format->model == CONVERT_MODEL_GRAY && i ? CONVERT_ALPHA : i;
        ConvertField *field = &layout->field[c];

        format->plane[c] = comp->plane;
        if (c != CONVERT_ALPHA)
            format->depth = FFMAX(format->depth, comp->depth);
        if (!bit_fields) {
            *field = (ConvertField){ comp->depth, comp->shift, word_bytes(comp), comp->offset,
                                     comp->step };
            continue;
        }
        *field = bit_field(comp, layout->big_endian);
        // libavutil never reads unused bits, and misplaces them in big-endian formats.
        if (i >= desc->nb_components)
            field->shift = av_log2(~taken & (taken + 1));
        taken |= ((1U << field->depth) - 1) << field->shift;
    }
    return 0;
}

ConvertFormat ff_convert_scratch_format(void)
{
    const ConvertField field = { .depth = 32, .bytes = 4, .step = 4 };

    return (ConvertFormat){
        .id        = AV_PIX_FMT_NONE,
        .model     = CONVERT_MODEL_YUV,
        .has_alpha = 1,
        .depth     = field.depth,
        .bits      = 4 * field.depth,
        .nb_planes = 4,
        .plane     = { 0, 1, 2, 3 },
        .layout    = { { field, field, field, field }, CONVERT_PLANAR, .is_float = 1 },
    };
}

const char *ff_convert_format_name(const ConvertFormat *format)
{
    return format->id == AV_PIX_FMT_NONE ? "float yuva444p" : av_get_pix_fmt_name(format->id);
}

/** A format that holds all that an unsupported one does. */
static const char *substitute(const AVPixFmtDescriptor *desc)
{
    if (desc->flags & AV_PIX_FMT_FLAG_PAL)
        return "rgba";
    if (desc->flags & AV_PIX_FMT_FLAG_RGB)
        return av_get_bits_per_pixel(desc) > 8 ? "rgb48le" : "rgb24";
    if (desc->nb_components == 1)
        return "gray";
    return desc->log2_chroma_w ? "yuv411p" : "yuv444p10le";
}

int ff_convert_require_format(void *log, ConvertFormat *format, enum AVPixelFormat id,
                              int is_output)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(id);
    const int ret                  = ff_convert_describe_format(format, id);

    if (ret >= 0)
        return ret;
    if (desc->flags & AV_PIX_FMT_FLAG_HWACCEL)
        av_log(log, AV_LOG_ERROR,
               "Unsupported format %s: name the layout of the pixels, such as nv12 or rgb24.\n",
               desc->name);
    else if (is_output)
        av_log(log, AV_LOG_ERROR,
               "Unsupported output format %s. Finish on the CPU: "
               "convert_cuda=%s,hwdownload,format=%s,scale,format=%s\n",
               desc->name, substitute(desc), substitute(desc), desc->name);
    else
        av_log(log, AV_LOG_ERROR,
               "Unsupported input format %s. Convert it on the CPU first: "
               "scale,format=%s,hwupload_cuda=all_formats=1\n",
               desc->name, substitute(desc));
    return ret;
}
