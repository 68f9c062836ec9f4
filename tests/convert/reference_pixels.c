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
 * Samples in and out of frames, through libavutil's own pixel readers and writers.
 */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/common.h"
#include "libavutil/intfloat.h"

#include "reference_internal.h"

#define HALF_MAX      65504.0
#define HALF_INFINITY 0x7C00
#define HALF_NAN      0x7E00
#define HALF_SIGN     0x8000

int reference_is_rgb(const AVPixFmtDescriptor *desc)
{
    return desc->flags & AV_PIX_FMT_FLAG_RGB || reference_is_xyz(desc);
}

int reference_is_bayer(const AVPixFmtDescriptor *desc)
{
    return !strncmp(desc->name, "bayer", 5);
}

int reference_is_xyz(const AVPixFmtDescriptor *desc)
{
    return !strncmp(desc->name, "xyz", 3);
}

const AVPixFmtDescriptor *reference_stored_as(enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(format);

    if (!desc || !reference_is_bayer(desc))
        return desc;
    return av_pix_fmt_desc_get(desc->comp[0].step == 1            ? AV_PIX_FMT_GRAY8
                               : desc->flags & AV_PIX_FMT_FLAG_BE ? AV_PIX_FMT_GRAY16BE
                                                                  : AV_PIX_FMT_GRAY16LE);
}

int reference_is_gray(const AVPixFmtDescriptor *desc)
{
    return desc->nb_components < 3;
}

int reference_is_yuv(const AVPixFmtDescriptor *desc)
{
    return !reference_is_rgb(desc) && !reference_is_gray(desc);
}

int reference_is_float(const AVPixFmtDescriptor *desc)
{
    return !!(desc->flags & AV_PIX_FMT_FLAG_FLOAT);
}

int reference_is_yuvj(const AVPixFmtDescriptor *desc)
{
    return !strncmp(desc->name, "yuvj", 4);
}

int reference_has_alpha(const AVPixFmtDescriptor *desc)
{
    return !(desc->nb_components & 1);
}

int reference_is_subsampled(const AVPixFmtDescriptor *desc)
{
    return desc->log2_chroma_w || desc->log2_chroma_h;
}

int ref_channel(const AVPixFmtDescriptor *desc, int component)
{
    return reference_is_gray(desc) && component ? ALPHA : component;
}

void ref_code_scale(const RefSide *side, int component, double *offset, double *scale)
{
    const int depth   = side->desc->comp[component].depth;
    const int channel = ref_channel(side->desc, component);
    const int chroma  = side->matrix != AVCOL_SPC_RGB && (channel == 1 || channel == 2);

    if (reference_is_float(side->desc)) {
        *offset = 0;
        *scale  = 1;
    } else if (channel == ALPHA || side->range == AVCOL_RANGE_JPEG) {
        *offset = chroma ? ldexp(1, depth - 1) : 0;
        *scale  = ldexp(1, depth) - 1;
    } else {
        *offset = ldexp(chroma ? 128 : 16, depth - 8);
        *scale  = ldexp(chroma && side->matrix != AVCOL_SPC_YCGCO ? 224 : 219, depth - 8);
    }
}

/** The power of two that is the distance between halves near value. */
static int half_spacing(double value)
{
    return FFMAX(value ? ilogb(value) : -14, -14) - 10;
}

double ref_round_to_half(double value)
{
    if (!isfinite(value))
        return value;
    value = ldexp(nearbyint(ldexp(value, -half_spacing(value))), half_spacing(value));
    return fabs(value) > HALF_MAX ? copysign(INFINITY, value) : value;
}

double ref_round_to_bfloat(float value)
{
    /* Eight bits, with the exponents of a float. */
    const int spacing = (isnormal(value) ? ilogbf(value) : -126) - 7;

    return (float)ldexp(nearbyint(ldexp(value, -spacing)), spacing);
}

double reference_from_half(uint32_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double value = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);

    if (exponent == 31)
        value = fraction ? NAN : INFINITY;
    return bits & HALF_SIGN ? -value : value;
}

static uint32_t to_half(double value)
{
    const uint32_t sign = signbit(value) ? HALF_SIGN : 0;

    value = fabs(ref_round_to_half(value));
    if (!isfinite(value))
        return sign | (isnan(value) ? HALF_NAN : HALF_INFINITY);
    return sign | (((half_spacing(value) + 24) << 10) + (int)ldexp(value, -half_spacing(value)));
}

static void *must_have(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

RefPlane reference_new_plane(int w, int h)
{
    return (RefPlane){ w, h, must_have(calloc((size_t)w * h, sizeof(double))) };
}

AVFrame *reference_new_frame(enum AVPixelFormat format, int width, int height)
{
    AVFrame *frame = must_have(av_frame_alloc());

    frame->format = format;
    frame->width  = width;
    frame->height = height;
    if (av_frame_get_buffer(frame, 0) < 0)
        abort();
    memset(frame->buf[0]->data, 0, frame->buf[0]->size);
    return frame;
}

RefPlane reference_blank_component(const AVFrame *frame, int component)
{
    const AVPixFmtDescriptor *desc = reference_stored_as(frame->format);
    const int chroma               = component == 1 || component == 2;

    return reference_new_plane(AV_CEIL_RSHIFT(frame->width, chroma * desc->log2_chroma_w),
                               AV_CEIL_RSHIFT(frame->height, chroma * desc->log2_chroma_h));
}

RefPlane reference_read(const AVFrame *frame, int component)
{
    const AVPixFmtDescriptor *desc = reference_stored_as(frame->format);
    const int float_bits           = reference_is_float(desc) ? desc->comp[0].depth : 0;
    const RefPlane plane           = reference_blank_component(frame, component);
    uint32_t *row                  = must_have(calloc(plane.w, sizeof(*row)));
    double *sample                 = plane.data;

    for (int y = 0; y < plane.h; y++) {
        av_read_image_line2(row, (const uint8_t **)frame->data, frame->linesize, desc, 0, y,
                            component, plane.w, 0, sizeof(*row));
        for (int x = 0; x < plane.w; x++)
            *sample++ = float_bits == 16   ? reference_from_half(row[x])
                        : float_bits == 32 ? (double)av_int2float(row[x])
                                           : row[x];
    }
    free(row);
    return plane;
}

void reference_write(AVFrame *frame, int component, RefPlane plane)
{
    const AVPixFmtDescriptor *desc = reference_stored_as(frame->format);
    const int float_bits           = reference_is_float(desc) ? desc->comp[0].depth : 0;
    uint32_t *row                  = must_have(calloc(plane.w, sizeof(*row)));
    const double *sample           = plane.data;

    for (int y = 0; y < plane.h; y++) {
        for (int x = 0; x < plane.w; x++, sample++)
            row[x] = float_bits == 16   ? to_half(*sample)
                     : float_bits == 32 ? av_float2int((float)*sample)
                                        : (uint32_t)*sample;
        av_write_image_line2(row, frame->data, frame->linesize, desc, 0, y, component, plane.w,
                             sizeof(*row));
    }
    free(row);
}
