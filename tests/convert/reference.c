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
 * The order of the steps: from an input frame to the exact value of each output channel.
 */

#include <stdlib.h>

#include "libavutil/common.h"

#include "reference_internal.h"

/** YUV formats under the identity matrix hold G, B, R. */
static int holds_gbr(const RefSide *side)
{
    return side->matrix == AVCOL_SPC_RGB && reference_is_yuv(side->desc);
}

static void rotate(double v[3], int by)
{
    const double old[3] = { v[0], v[1], v[2] };

    for (int c = 0; c < 3; c++)
        v[c] = old[(c + by) % 3];
}

static void free_planes(RefPlane planes[4])
{
    for (int c = 0; c < 4; c++)
        free(planes[c].data);
}

/** The channels that the input has, cropped. */
static void read_channels(const RefSide *side, const AVFrame *frame, RefPlane planes[4])
{
    if (reference_is_bayer(side->desc)) {
        ref_demosaic(side, frame, planes);
        return;
    }
    for (int component = 0; component < side->desc->nb_components; component++) {
        const int channel    = ref_channel(side->desc, component);
        const RefGrid grid   = ref_grid(side, channel);
        const RefRect rect   = ref_grid_samples(&grid);
        const RefPlane codes = reference_read(frame, component);
        double offset, scale;

        ref_code_scale(side, component, &offset, &scale);
        planes[channel] = reference_new_plane(rect.w, rect.h);
        for (size_t y = 0; y < rect.h; y++)
            for (size_t x = 0; x < rect.w; x++)
                planes[channel].data[y * rect.w + x] =
                    (codes.data[(rect.y + y) * codes.w + rect.x + x] - offset) / scale;
        free(codes.data);
    }
}

/** All four channels at the positions of one output channel. */
static void resample_channels(const RefJob *job, const RefPlane source[4], int target,
                              RefPlane planes[4])
{
    const RefGrid to   = ref_grid(&job->out, target);
    const RefRect rect = ref_grid_samples(&to);

    for (int c = 0; c < 4; c++) {
        const RefGrid from = ref_grid(&job->in, c);
        const int chroma   = target || (reference_is_yuv(job->in.desc) && (c == 1 || c == 2));

        if (source[c].data) {
            planes[c] = ref_resample(job, source[c], &from, &to,
                                     chroma ? job->chroma_kernel : job->kernel, 0);
            continue;
        }
        planes[c] = reference_new_plane(rect.w, rect.h);
        for (size_t i = 0; c == ALPHA && i < (size_t)rect.w * rect.h; i++)
            planes[c].data[i] = 1;
    }
}

static void convert_coded(const RefJob *job, double pixel[4])
{
    const RefSide *in = &job->in, *out = &job->out;

    if (in->premultiplied && !out->premultiplied)
        ref_divide_alpha(pixel);
    if (in->matrix != AVCOL_SPC_RGB)
        ref_apply_controls(job, in->matrix, pixel);
    if (!ref_same_matrix(in->matrix, out->matrix)) {
        ref_to_rgb(in->matrix, pixel);
        ref_from_rgb(out->matrix, pixel);
    }
    if (in->matrix == AVCOL_SPC_RGB)
        ref_apply_controls(job, out->matrix, pixel);
    if (!in->premultiplied && out->premultiplied)
        ref_multiply_alpha(pixel);
}

/**
 * The controls are for straight colour, and here alpha can be 0. But they are affine, so it is
 * enough to scale by alpha what they make of black.
 */
static void convert_multiplied(const RefJob *job, double pixel[4])
{
    double black[4] = { 0, 0, 0, 1 };

    convert_coded(job, black);
    convert_coded(job, pixel);
    for (int c = 0; c < 3; c++)
        pixel[c] -= (1 - av_clipd(pixel[ALPHA], 0, 1)) * black[c];
}

/** Converts in place. With slack, which it then fills, it goes through light or a LUT. */
static void convert_pixels(const RefJob *job, RefPlane planes[4], RefPlane slack[4])
{
    const RefLight light = slack ? ref_light_init(job) : (RefLight){ 0 };
    const int in_gbr = holds_gbr(&job->in), out_gbr = holds_gbr(&job->out);

    for (size_t i = 0; i < (size_t)planes->w * planes->h; i++) {
        double pixel[4], give[3] = { 0 };

        for (int c = 0; c < 4; c++)
            pixel[c] = planes[c].data[i];
        if (in_gbr)
            rotate(pixel, 2);
        if (slack)
            ref_light_convert(&light, pixel, give);
        else if (job->in.was_straight)
            convert_multiplied(job, pixel);
        else
            convert_coded(job, pixel);
        if (out_gbr) {
            rotate(pixel, 1);
            rotate(give, 1);
        }
        for (int c = 0; c < 3; c++) {
            planes[c].data[i] = pixel[c];
            if (slack)
                slack[c].data[i] = give[c];
        }
    }
}

static void subsample(const RefJob *job, RefPlane *plane, int magnitude)
{
    const RefGrid from = ref_grid(&job->out, 0), to = ref_grid(&job->out, 1);
    const RefPlane full = *plane;

    *plane = ref_resample(job, full, &from, &to, job->chroma_kernel, magnitude);
    free(full.data);
}

/** Were it multiplied after a resize, the colour of transparent pixels would leak into others. */
static int multiplies_first(const RefJob *job)
{
    const RefSide *in = &job->in, *out = &job->out;

    return reference_has_alpha(in->desc) && !in->premultiplied && out->premultiplied &&
           ref_is_resized(job);
}

/** Gives every pixel of the input its own chroma, and multiplies its colour by its alpha. */
static void premultiply(const RefJob *job, RefPlane source[4])
{
    const RefGrid from = ref_grid(&job->in, 1), to = ref_grid(&job->in, 0);
    const RefPlane alpha = source[ALPHA];

    for (int c = 1; c < 3 && reference_is_subsampled(job->in.desc); c++) {
        const RefPlane subsampled = source[c];

        source[c] = ref_resample(job, subsampled, &from, &to, job->chroma_kernel, 0);
        free(subsampled.data);
    }
    for (int c = 0; c < 3 && source[c].data; c++)
        for (size_t i = 0; i < (size_t)alpha.w * alpha.h; i++)
            source[c].data[i] *= av_clipd(alpha.data[i], 0, 1);
}

static void convert_channels(const RefJob *job, const RefPlane source[4], RefExpected expected[4])
{
    const int by_pixel = ref_converts_light(job) || job->lut;
    RefPlane planes[4], slack[4] = { 0 };

    resample_channels(job, source, 0, planes);
    for (int c = 0; by_pixel && c < 3; c++)
        slack[c] = reference_new_plane(planes->w, planes->h);
    convert_pixels(job, planes, by_pixel ? slack : NULL);

    if (reference_is_subsampled(job->out.desc) && by_pixel) {
        for (int c = 1; c < 3; c++) {
            subsample(job, &planes[c], 0);
            subsample(job, &slack[c], 1);
        }
    } else if (reference_is_subsampled(job->out.desc)) {
        RefPlane chroma[4];

        resample_channels(job, source, 1, chroma);
        convert_pixels(job, chroma, NULL);
        FFSWAP(RefPlane, planes[1], chroma[1]);
        FFSWAP(RefPlane, planes[2], chroma[2]);
        free_planes(chroma);
    }
    for (int c = 0; c < 4; c++)
        expected[c] = (RefExpected){ planes[c], slack[c] };
}

void ref_convert(const RefJob *job, const AVFrame *in, RefExpected expected[4])
{
    AVPixFmtDescriptor full_chroma = *job->in.desc;
    RefPlane source[4]             = { 0 };
    RefJob rest                    = *job;

    read_channels(&job->in, in, source);
    if (multiplies_first(job)) {
        premultiply(job, source);
        full_chroma.log2_chroma_w = full_chroma.log2_chroma_h = 0;
        rest.in.desc                                          = &full_chroma;
        rest.in.premultiplied = rest.in.was_straight = 1;
    }
    convert_channels(&rest, source, expected);
    free_planes(source);
}

void ref_pad_pixel(const RefJob *job, double pixel[4])
{
    for (int c = 0; c < 4; c++)
        pixel[c] = job->pad_rgba[c] / 255.0;
    ref_encode_rgb(&job->out, pixel);
    if (job->out.premultiplied && reference_has_alpha(job->out.desc))
        ref_multiply_alpha(pixel);
    if (holds_gbr(&job->out))
        rotate(pixel, 1);
}

void ref_read_pixels(const RefSide *side, const AVFrame *frame, RefPlane planes[4])
{
    RefSide whole      = *side;
    RefPlane source[4] = { 0 };

    whole.picture = (RefRect){ 0, 0, frame->width, frame->height };
    whole.inset   = (RefInset){ 0 };
    whole.turn    = 0;
    read_channels(&whole, frame, source);
    for (int c = 0; c < 4; c++) {
        const RefGrid grid = ref_grid(&whole, c);
        // G, B and R are put in order.
        const int target = holds_gbr(side) && c != ALPHA ? (c + 1) % 3 : c;

        planes[target] = reference_new_plane(frame->width, frame->height);
        for (size_t y = 0; y < frame->height; y++)
            for (size_t x = 0; x < frame->width; x++)
                planes[target].data[y * frame->width + x] =
                    source[c].data
                        ? source[c].data[y / grid.step[1] * source[c].w + x / grid.step[0]]
                        : c == ALPHA;
    }
    free_planes(source);
}
