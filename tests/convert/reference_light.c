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
 * One pixel through linear light.
 */

#include <float.h>
#include <math.h>
#include <string.h>

#include "libavutil/common.h"

#include "reference_internal.h"

#define HLG_DISPLAY (1000 / SDR_WHITE_NITS)
#define HLG_GAMMA   1.2

/* A channel below NEAR_BLACK of the largest may be off by CANCELLATION of the largest. */
#define NEAR_BLACK   (1.0 / 16)
#define CANCELLATION 1e-4

/* What comes to a LUT may be off by this much. */
#define LIGHT_ERROR (1.0 / 1023)
#define PLAIN_ERROR 2e-6

// clang-format off
#define BT2100_ROW(a, b, c) { (a) / 4096.0, (b) / 4096.0, (c) / 4096.0 }

static const RefMatrix rgb_to_lms = { {
    BT2100_ROW(1688, 2146, 262), BT2100_ROW(683, 2951, 462), BT2100_ROW(99, 309, 3688) } };
static const RefMatrix pq_lms_to_ictcp = { {
    BT2100_ROW(2048, 2048, 0), BT2100_ROW(6610, -13613, 7003), BT2100_ROW(17933, -17390, -543) } };
static const RefMatrix hlg_lms_to_ictcp = { {
    BT2100_ROW(2048, 2048, 0), BT2100_ROW(3625, -7465, 3840), BT2100_ROW(9500, -9212, -288) } };
// clang-format on

static int is_hlg(const RefSide *side)
{
    return side->transfer == AVCOL_TRC_ARIB_STD_B67;
}

static const RefMatrix *lms_to_ictcp(const RefSide *side)
{
    return is_hlg(side) ? &hlg_lms_to_ictcp : &pq_lms_to_ictcp;
}

static int is_nonlinear_matrix(int matrix)
{
    return matrix == AVCOL_SPC_BT2020_CL || matrix == AVCOL_SPC_ICTCP;
}

int ref_converts_light(const RefJob *job)
{
    const RefSide *in = &job->in, *out = &job->out;

    return job->rpu || !ref_same_curve(in->transfer, out->transfer) ||
           !ref_same_primaries(in->primaries, out->primaries) ||
           (in->matrix != out->matrix &&
            (is_nonlinear_matrix(in->matrix) || is_nonlinear_matrix(out->matrix)));
}

RefLight ref_light_init(const RefJob *job)
{
    const RefMatrix in_xyz  = ref_rgb_to_xyz(job->in.primaries);
    const RefMatrix out_xyz = ref_rgb_to_xyz(job->out.primaries);

    RefLight light = {
        .job          = job,
        .gamut        = ref_gamut_matrix(job->in.primaries, job->out.primaries, job->xyz_white),
        .lms_to_rgb   = ref_invert(&rgb_to_lms),
        .ictcp_to_lms = ref_invert(lms_to_ictcp(&job->in)),
    };

    memcpy(light.in_luminance, in_xyz.m[1], sizeof(light.in_luminance));
    memcpy(light.out_luminance, out_xyz.m[1], sizeof(light.out_luminance));
    if (job->curve == REF_PERCEPTUAL)
        ref_perceptual_init(&light);
    return light;
}

static void scale(double v[3], double factor)
{
    for (int c = 0; c < 3; c++)
        v[c] *= factor;
}

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

void ref_multiply_alpha(double pixel[4])
{
    scale(pixel, av_clipd(pixel[ALPHA], 0, 1));
}

void ref_divide_alpha(double pixel[4])
{
    scale(pixel, pixel[ALPHA] > 0 ? 1 / fmin(pixel[ALPHA], 1) : 0);
}

/** Raises luminance to a power and keeps the colour: HLG's OOTF and its inverse. */
static void raise_luminance(double v[3], const double weights[3], double power)
{
    const double luminance = dot(v, weights);

    /* In XYZ a colour can have no luminance at all. It gets the limit from above. */
    scale(v, luminance >= 0 ? pow(fmax(luminance, DBL_MIN), power - 1) : 0);
}

static void decode(const RefLight *light, double pixel[4])
{
    const RefSide *in = &light->job->in;

    if (light->job->rpu) {
        ref_dolby_decode(light->job, pixel);
        ref_apply(&light->lms_to_rgb, pixel);
        return;
    }
    if (in->matrix == AVCOL_SPC_ICTCP)
        ref_apply(&light->ictcp_to_lms, pixel);
    else
        ref_to_rgb(in->matrix, pixel);
    if (in->premultiplied)
        ref_divide_alpha(pixel);
    if (!ref_converts_light(light->job))
        return;
    for (int c = 0; c < 3; c++)
        pixel[c] = ref_signal_to_light(in->transfer, pixel[c]);
    if (in->matrix == AVCOL_SPC_ICTCP)
        ref_apply(&light->lms_to_rgb, pixel);
    if (is_hlg(in)) {
        raise_luminance(pixel, light->in_luminance, HLG_GAMMA);
        scale(pixel, HLG_DISPLAY);
    }
    if (in->transfer == AVCOL_TRC_LINEAR)
        scale(pixel, light->job->linear_white / SDR_WHITE_NITS);
}

double ref_light_level(const RefLight *light, double pixel[4])
{
    decode(light, pixel);
    ref_apply(&light->gamut, pixel);
    return light->job->curve == REF_PERCEPTUAL ? ref_perceptual_level(light, pixel)
                                               : FFMAX3(pixel[0], pixel[1], pixel[2]);
}

static void tone_map(const RefLight *light, double v[3])
{
    const double largest = FFMAX3(v[0], v[1], v[2]);
    double grey, least;

    if (largest > 0)
        scale(v, ref_tone_curve(light->job->curve, light->job->peak, largest) / largest);
    grey  = dot(v, light->out_luminance);
    least = FFMIN3(v[0], v[1], v[2]);
    for (int c = 0; c < 3 && (least < 0 || grey <= 0); c++)
        v[c] = grey > 0 ? grey + (v[c] - grey) * grey / (grey - least) : 0;
}

/** From scene light for HLG, and from display light otherwise, to R'G'B' or L'M'S'. */
static void light_to_signals(const RefSide *out, double v[3])
{
    if (out->matrix == AVCOL_SPC_ICTCP)
        ref_apply(&rgb_to_lms, v);
    for (int c = 0; c < 3; c++)
        v[c] = ref_light_to_signal(out->transfer, v[c]);
}

static void signals_to_channels(const RefSide *out, double v[3])
{
    if (out->matrix == AVCOL_SPC_ICTCP)
        ref_apply(lms_to_ictcp(out), v);
    else
        ref_from_rgb(out->matrix, v);
}

void ref_encode_rgb(const RefSide *out, double v[3])
{
    if (out->matrix == AVCOL_SPC_ICTCP) {
        for (int c = 0; c < 3; c++)
            v[c] = ref_signal_to_light(out->transfer, v[c]);
        light_to_signals(out, v);
    }
    signals_to_channels(out, v);
}

static void encode(const RefLight *light, double pixel[4])
{
    const RefJob *job  = light->job;
    const RefSide *out = &job->out;

    if (is_hlg(out)) {
        for (int c = 0; c < 3 && out->matrix != AVCOL_SPC_ICTCP; c++)
            pixel[c] = fmax(pixel[c], 0);
        scale(pixel, 1 / HLG_DISPLAY);
        raise_luminance(pixel, light->out_luminance, 1 / HLG_GAMMA);
    }
    if (out->transfer == AVCOL_TRC_LINEAR)
        scale(pixel, SDR_WHITE_NITS / job->linear_white);
    light_to_signals(out, pixel);
}

/** From the output's signals on. */
static void finish(const RefLight *light, double pixel[4])
{
    const RefJob *job = light->job;

    if (job->lut)
        ref_apply_lut(job->lut, pixel);
    signals_to_channels(&job->out, pixel);
    ref_apply_controls(job, job->out.matrix, pixel);
    if (job->out.premultiplied)
        ref_multiply_alpha(pixel);
}

static void encode_and_finish(const RefLight *light, double pixel[4])
{
    encode(light, pixel);
    finish(light, pixel);
}

/** Adds how far the result of `steps` can move if one channel before them is off by `error`. */
static void add_slack(double slack[3], const RefLight *light,
                      void (*steps)(const RefLight *, double[4]), const double pixel[4],
                      int channel, double error)
{
    double moved[3][4];

    for (int i = 0; i < 3; i++) {
        memcpy(moved[i], pixel, sizeof(moved[i]));
        moved[i][channel] += (i - 1) * error;
        steps(light, moved[i]);
    }
    for (int c = 0; c < 3; c++)
        slack[c] += fmax(fabs(moved[0][c] - moved[1][c]), fabs(moved[2][c] - moved[1][c]));
}

static void convert_light(const RefLight *light, double pixel[4], double slack[3])
{
    double largest;

    ref_apply(&light->gamut, pixel);
    if (light->job->curve == REF_PERCEPTUAL)
        ref_perceptual_map(light, pixel);
    else if (light->job->curve != REF_NO_CURVE)
        tone_map(light, pixel);
    largest = FFMAX3(fabs(pixel[0]), fabs(pixel[1]), fabs(pixel[2]));
    for (int dark = 0; dark < 3; dark++)
        if (fabs(pixel[dark]) < NEAR_BLACK * largest)
            add_slack(slack, light, encode_and_finish, pixel, dark, CANCELLATION * largest);
    encode(light, pixel);
}

void ref_light_convert(const RefLight *light, double pixel[4], double slack[3])
{
    const int converts = ref_converts_light(light->job);

    slack[0] = slack[1] = slack[2] = 0;
    decode(light, pixel);
    if (converts)
        convert_light(light, pixel, slack);
    for (int c = 0; c < 3 && light->job->lut; c++)
        add_slack(slack, light, finish, pixel, c,
                  (converts ? LIGHT_ERROR : PLAIN_ERROR) * fmax(fabs(pixel[c]), 1));
    finish(light, pixel);
}
