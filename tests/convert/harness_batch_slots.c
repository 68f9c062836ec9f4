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
 * What a slot must hold, by the header's rules: the reference's picture, in the tensor's order.
 */

#include "libavutil/intfloat.h"
#include "libavutil/intreadwrite.h"

#include "harness_batch.h"

const char *remove_option(char *options, const char *key, char value[TEXT_SIZE])
{
    char *found = strstr(options, TEXT(":%s=", key));

    *value = 0;
    if (found) {
        const char *text = found + strlen(key) + 2, *end = text + strcspn(text, ":");

        append(value, "%.*s", (int)(end - text), text);
        memmove(found, end, strlen(end) + 1);
    }
    return value;
}

static enum AVConvertCUDAElement find_element(const char *name, const AVPixFmtDescriptor *desc)
{
    static const char *const names[] = { "uint8", "float16", "bfloat16", "float32" };

    for (int i = 0; i < COUNT(names); i++)
        if (!strcmp(name, names[i]))
            return i;
    return !reference_is_float(desc)   ? AV_CONVERT_CUDA_UINT8
           : desc->comp[0].depth == 16 ? AV_CONVERT_CUDA_FLOAT16
                                       : AV_CONVERT_CUDA_FLOAT32;
}

static void describe_channels(Converter *converter, const AVPixFmtDescriptor *desc)
{
    static const enum AVPixelFormat formats[][2] = {
        [1] = { AV_PIX_FMT_GRAY8, AV_PIX_FMT_GRAYF32LE },
        [3] = { AV_PIX_FMT_GBRP, AV_PIX_FMT_GBRPF32LE },
        [4] = { AV_PIX_FMT_GBRAP, AV_PIX_FMT_GBRAPF32LE },
    };
    const int planar = !!(desc->flags & AV_PIX_FMT_FLAG_PLANAR);

    converter->channels = desc->nb_components;
    converter->model_format =
        formats[desc->nb_components][converter->element != AV_CONVERT_CUDA_UINT8];
    for (int c = 0; c < desc->nb_components; c++)
        converter->components[planar ? c : desc->comp[c].offset * 8 / desc->comp[c].depth] = c;
}

static RefJob plan(const AVFrame *host, const char *options)
{
    RefJob job;

    if (reference_plan(&job, host, options) < 0)
        FAIL("the model does not know '%s'", options);
    return job;
}

Converter describe_converter(const char *options)
{
    static const int element_bytes[] = { 1, 2, 2, 4 };
    const int length                 = (int)strcspn(options, ":");
    const AVPixFmtDescriptor *desc =
        av_pix_fmt_desc_get(av_get_pix_fmt(TEXT("%.*s", length, options)));
    const AVFrame any   = { .format          = AV_PIX_FMT_GRAY8,
                            .width           = 1,
                            .height          = 1,
                            .color_primaries = AVCOL_PRI_BT709,
                            .color_trc       = AVCOL_TRC_BT709 };
    char *rest          = TEXT("%s", options + length), value[TEXT_SIZE];
    Converter converter = { 0 };
    RefJob job;

    CHECK(desc);
    append(converter.options, "%s", options);
    converter.element       = find_element(remove_option(rest, "element", value), desc);
    converter.element_bytes = element_bytes[converter.element];
    remove_option(rest, "layout", value);
    converter.layout = (*value ? !strcmp(value, "nhwc")
                               : desc->nb_components > 1 && !(desc->flags & AV_PIX_FMT_FLAG_PLANAR))
                           ? AV_CONVERT_CUDA_NHWC
                           : AV_CONVERT_CUDA_NCHW;
    describe_channels(&converter, desc);
    append(converter.model_options, "%s%s:subpixel=1", av_get_pix_fmt_name(converter.model_format),
           rest);

    job         = plan(&any, converter.model_options);
    converter.w = job.out.width;
    converter.h = job.out.height;
    converter.slot_bytes =
        (size_t)converter.w * converter.h * converter.channels * converter.element_bytes;
    return converter;
}

Converter open_converter(const char *options)
{
    Converter converter = describe_converter(options);

    set_current_case("a batch", options);
    log_clear();
    if (av_convert_cuda_alloc(&converter.ctx, shared_device(), options) < 0) {
        log_print();
        FAIL("'%s' was refused", options);
    }
    CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_WIDTH), converter.w, 0);
    CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_HEIGHT), converter.h, 0);
    CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_CHANNELS), converter.channels,
               0);
    CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_ELEMENT), converter.element, 0);
    CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_SLOT_BYTES),
               converter.slot_bytes, 0);
    /* With one channel, both layouts are the same bytes. */
    if (converter.channels > 1 || strstr(options, "layout="))
        CHECK_NEAR(av_convert_cuda_query(converter.ctx, AV_CONVERT_CUDA_LAYOUT), converter.layout,
                   0);
    return converter;
}

void close_converter(Converter *converter)
{
    av_convert_cuda_free(&converter->ctx);
    CHECK(!converter->ctx);
}

static RefRect upright_of(const RefJob *job)
{
    const RefRect stored = job->in.picture;

    return job->in.turn & REF_TRANSPOSE ? (RefRect){ 0, 0, stored.h, stored.w }
                                        : (RefRect){ 0, 0, stored.w, stored.h };
}

static RefJob plan_whole(const Converter *converter, const AVFrame *host)
{
    return plan(host, TEXT("%s:crop_x=0", converter->model_options));
}

RefRect upright_picture(const Converter *converter, const AVFrame *host)
{
    const RefJob job = plan_whole(converter, host);

    return upright_of(&job);
}

/** Returns whether anything is left. */
static int clip_box(const float *box, RefRect picture, double edges[4])
{
    for (int i = 0; i < 4; i++) {
        const int side = i & 1 ? picture.h : picture.w;

        if (box && !isfinite(box[i]))
            return 0;
        edges[i] = box ? reference_round_edge(fmin(fmax(box[i], 0), side)) : i < 2 ? 0 : side;
    }
    return edges[0] < edges[2] && edges[1] < edges[3];
}

static double read_element(const Converter *converter, const uint8_t *slot, size_t index)
{
    const uint8_t *at = slot + index * converter->element_bytes;

    switch (converter->element) {
    case AV_CONVERT_CUDA_UINT8:
        return *at;
    case AV_CONVERT_CUDA_FLOAT16:
        return reference_from_half(AV_RL16(at));
    case AV_CONVERT_CUDA_BFLOAT16:
        return av_int2float((uint32_t)AV_RL16(at) << 16);
    case AV_CONVERT_CUDA_FLOAT32:
        return av_int2float(AV_RL32(at));
    }
    abort();
}

static AVFrame *frame_of_slot(const Converter *converter, const uint8_t *slot)
{
    AVFrame *frame       = reference_new_frame(converter->model_format, converter->w, converter->h);
    const RefPlane plane = reference_new_plane(converter->w, converter->h);
    const size_t pixels  = (size_t)plane.w * plane.h;

    for (int c = 0; c < converter->channels; c++) {
        for (size_t i = 0; i < pixels; i++)
            plane.data[i] =
                read_element(converter, slot,
                             converter->layout == AV_CONVERT_CUDA_NHWC ? i * converter->channels + c
                                                                       : c * pixels + i);
        reference_write(frame, converter->components[c], plane);
    }
    free(plane.data);
    return frame;
}

void check_slot(const Converter *converter, const AVFrame *host, const char *description,
                const float *box, const uint8_t *slot, AVConvertCUDAPlacement *expected)
{
    AVFrame *out  = frame_of_slot(converter, slot);
    RefJob job    = plan_whole(converter, host);
    char *options = TEXT("%s", converter->model_options), report[TEXT_SIZE];
    double e[4];

    *expected = (AVConvertCUDAPlacement){ 0 };
    if (clip_box(box, upright_of(&job), e)) {
        const RefRect *p = &job.out.picture;

        job = plan(host, append(options, ":crop_x=%.17g:crop_y=%.17g:crop_w=%.17g:crop_h=%.17g",
                                e[0], e[1], e[2] - e[0], e[3] - e[1]));
        *expected =
            (AVConvertCUDAPlacement){ { (float)e[0], (float)e[1], (float)e[2], (float)e[3] },
                                      { p->x, p->y, p->x + p->w, p->y + p->h } };
    } else {
        job.out.picture = (RefRect){ 0 };
    }
    job.narrowing = converter->element == AV_CONVERT_CUDA_FLOAT16    ? REF_TO_HALF
                    : converter->element == AV_CONVERT_CUDA_BFLOAT16 ? REF_TO_BFLOAT
                                                                     : REF_NOT_NARROWED;
    /* The case that is printed runs the same box through the filter. */
    set_current_case(description, options);
    if (reference_check(&job, host, out, report, sizeof(report)) < 0)
        report_failure("%s", report);
    av_frame_free(&out);
}
