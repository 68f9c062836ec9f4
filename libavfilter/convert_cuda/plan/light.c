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

#include "libavfilter/convert_cuda/colour/matrix.h"
#include "light.h"
#include "libavfilter/convert_cuda/colour/tone.h"
#include "libavfilter/convert_cuda/colour/transfer.h"

typedef struct ConstantLuminance {
    double luma[3];
    double reach[2][2]; ///< see ConvertLightArgs
} ConstantLuminance;

static ConstantLuminance constant_luminance(void)
{
    const AVLumaCoefficients *k = av_csp_luma_coeffs_from_avcsp(AVCOL_SPC_BT2020_CL);
    ConstantLuminance result    = { { av_q2d(k->cr), av_q2d(k->cg), av_q2d(k->cb) } };

    for (int axis = 0; axis < 2; axis++) {
        const double weight = result.luma[axis ? 0 : 2];

        result.reach[axis][0] = 2 * ff_convert_camera_from_light(1 - weight);
        result.reach[axis][1] = 2 * (1 - ff_convert_camera_from_light(weight));
    }
    return result;
}

/** From linear RGB to the channels that the side's transfer is applied to. */
static ConvertAffine channels_from_rgb(const ConvertSide *side)
{
    static const ConvertAffine lms = {
        { { 1688, 2146, 262 }, { 683, 2951, 462 }, { 99, 309, 3688 } }
    };
    const double unit = 1.0 / 4096;

    return side->tags.matrix == AVCOL_SPC_ICTCP
               ? ff_convert_chain(lms, ff_convert_diagonal(unit, unit, unit))
               : convert_identity();
}

static ConvertAffine channels_to_xyz(const ConvertSide *side)
{
    return ff_convert_chain(ff_convert_invert(channels_from_rgb(side)),
                            ff_convert_rgb_to_xyz(side->tags.primaries));
}

static void plan_constants(ConvertLightArgs *args, const ConvertRequest *request)
{
    const ConvertAffine in = channels_to_xyz(&request->in), out = channels_to_xyz(&request->out);
    const ConstantLuminance constant = constant_luminance();

    for (int c = 0; c < 3; c++) {
        args->in_luma[c]       = (float)in.m[1][c];
        args->out_luma[c]      = (float)out.m[1][c];
        args->constant_luma[c] = (float)constant.luma[c];
    }
    for (int i = 0; i < 4; i++)
        args->constant_reach[i / 2][i % 2] = (float)constant.reach[i / 2][i % 2];
}

static int has_differences(const ConvertSide *out)
{
    return out->tags.matrix != AVCOL_SPC_RGB && out->tags.matrix != AVCOL_SPC_BT2020_CL;
}

ConvertAffine ff_convert_after_light(const ConvertSide *out, const ConvertControls *controls)
{
    ConvertAffine map  = ff_convert_from_rgb(out);
    const double *luma = map.m[0];

    if (has_differences(out)) {
        const ConvertAffine differences = { { { luma[0], luma[1], luma[2] },
                                              { -luma[0], -luma[1], 1 - luma[2] },
                                              { 1 - luma[0], -luma[1], -luma[2] } } };

        map = ff_convert_chain(ff_convert_invert(differences), map);
    }
    return ff_convert_chain(map, ff_convert_adjust(out, controls));
}

void ff_convert_plan_light(ConvertLightSpec *spec, ConvertLightArgs *args,
                           const ConvertRequest *request)
{
    const ConvertSide *in = &request->in, *out = &request->out;
    ConvertTransfer from, to;
    ConvertAffine map;

    ff_convert_find_transfer(&from, in->tags.transfer);
    ff_convert_find_transfer(&to, out->tags.transfer);
    spec->in_curve               = from.curve;
    spec->out_curve              = to.curve;
    spec->in_constant_luminance  = in->tags.matrix == AVCOL_SPC_BT2020_CL;
    spec->out_constant_luminance = out->tags.matrix == AVCOL_SPC_BT2020_CL;
    spec->unpremultiply = in->format.has_alpha && in->tags.alpha_mode == CONVERT_PREMULTIPLIED;
    spec->premultiply   = in->format.has_alpha && out->tags.alpha_mode == CONVERT_PREMULTIPLIED;
    spec->tone          = ff_convert_plan_tone(args, request->tonemap, request->peak);

    args->in_power      = (float)from.power;
    args->out_power     = (float)(1 / to.power);
    args->out_log_scale = (float)(-log2(to.white) / to.power);
    plan_constants(args, request);

    map            = ff_convert_chain(ff_convert_from_codes(in), ff_convert_to_rgb(in));
    args->in       = ff_convert_to_float(&map);
    spec->in_terms = ff_convert_terms(&map);

    map         = ff_convert_chain(ff_convert_diagonal(from.white, from.white, from.white),
                                   ff_convert_invert(channels_from_rgb(in)));
    map         = ff_convert_chain(map, ff_convert_gamut(in->tags.primaries, out->tags.primaries));
    map         = ff_convert_chain(map, channels_from_rgb(out));
    args->gamut = ff_convert_to_float(&map);
    spec->gamut_terms = ff_convert_terms(&map);

    map               = ff_convert_from_rgb(out);
    spec->differences = has_differences(out);
    for (int c = 0; c < 3; c++)
        args->coded_luma[c] = (float)map.m[0][c];
}

/* The square root of PQ's light is nearly straight near black, where light itself is not. */
void ff_convert_make_pq_table(float (*table)[2])
{
    for (int i = 0; i < CONVERT_PQ_TABLE_BYTES / sizeof(*table); i++) {
        const double start = (double)i / CONVERT_PQ_SEGMENTS;
        const double low   = sqrt(ff_convert_pq_to_light(start));
        const double high  = sqrt(ff_convert_pq_to_light((i + 1.0) / CONVERT_PQ_SEGMENTS));
        const double slope = (high - low) * CONVERT_PQ_SEGMENTS;

        table[i][0] = (float)(low - slope * start);
        table[i][1] = (float)slope;
    }
}

static void encode_constant_luminance(double colour[3])
{
    const ConstantLuminance constant = constant_luminance();
    const double signal[2]           = { colour[2], colour[0] };
    double light                     = 0;

    for (int c = 0; c < 3; c++)
        light += constant.luma[c] * ff_convert_camera_to_light(colour[c]);
    colour[0] = ff_convert_camera_from_light(light);
    for (int axis = 0; axis < 2; axis++)
        colour[axis + 1] =
            (signal[axis] - colour[0]) / constant.reach[axis][signal[axis] > colour[0]];
}

void ff_convert_encode_colour(const ConvertSide *side, double colour[3])
{
    const int pq = side->tags.transfer == AVCOL_TRC_SMPTE2084;
    ConvertAffine map;

    // Grey is the same under every matrix, known or not.
    if (colour[0] == colour[1] && colour[0] == colour[2] && side->tags.matrix != AVCOL_SPC_RGB) {
        colour[1] = colour[2] = 0;
        return;
    }
    if (side->tags.matrix == AVCOL_SPC_BT2020_CL)
        encode_constant_luminance(colour);
    if (side->tags.matrix == AVCOL_SPC_ICTCP) {
        for (int c = 0; c < 3; c++)
            colour[c] = pq ? ff_convert_pq_to_light(colour[c]) : ff_convert_hlg_to_light(colour[c]);
        map = channels_from_rgb(side);
        ff_convert_apply(&map, colour);
        for (int c = 0; c < 3; c++)
            colour[c] =
                pq ? ff_convert_pq_from_light(colour[c]) : ff_convert_hlg_from_light(colour[c]);
    }
    map = ff_convert_from_rgb(side);
    ff_convert_apply(&map, colour);
}
