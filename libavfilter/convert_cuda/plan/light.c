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

#include "cuda/convert/interface/tone_fit.h"

#include "libavfilter/convert_cuda/colour/codes.h"
#include "libavfilter/convert_cuda/colour/encoding.h"
#include "libavfilter/convert_cuda/colour/matrix.h"
#include "libavfilter/convert_cuda/colour/primaries.h"
#include "libavfilter/convert_cuda/colour/transfer.h"

#include "light.h"
#include "lut_table.h"

#define ALL_TERMS         ((1 << 9) - 1)
#define PERCEPTUAL_CHROMA (17.0 / 16) ///< a colour looks less colourful as it gets dimmer

static ConvertAffine channels_to_xyz(const ConvertSide *side)
{
    return ff_convert_chain(ff_convert_invert(ff_convert_channels_from_rgb(side)),
                            ff_convert_rgb_to_xyz(side->tags.primaries));
}

static void plan_luminance(ConvertLightArgs *args, const ConvertStructure *structure)
{
    const ConvertAffine in  = channels_to_xyz(&structure->in),
                        out = channels_to_xyz(&structure->out);

    for (int c = 0; c < 3; c++) {
        args->in_luma[c]  = (float)in.m[1][c];
        args->out_luma[c] = (float)out.m[1][c];
    }
}

static void plan_constant_luminance(ConvertLightArgs *args)
{
    const ConvertConstantLuminance constant = ff_convert_constant_luminance();

    for (int c = 0; c < 3; c++)
        args->constant_luma[c] = (float)constant.luma[c];
    for (int i = 0; i < 4; i++)
        args->constant_reach[i / 2][i % 2] = (float)constant.reach[i / 2][i % 2];
}

static int keeps_grey(const ConvertAffine *gamut)
{
    for (int row = 0; row < 3; row++)
        if (fabs(gamut->m[row][0] + gamut->m[row][1] + gamut->m[row][2] - 1) > 1e-9)
            return 0;
    return 1;
}

/** The light of the signal 1, in units of SDR white. */
static double white_of(const ConvertStructure *structure, const ConvertTransfer *transfer)
{
    return transfer->curve == CONVERT_CURVE_LINEAR ? structure->linear_white / CONVERT_WHITE_NITS
                                                   : transfer->white;
}

/** From the light that the kernel decodes to that which it maps or encodes. */
static ConvertAffine gamut_of(const ConvertStructure *structure)
{
    const ConvertSide *in = &structure->in, *out = &structure->out;
    ConvertTransfer from, to;
    ConvertAffine map;
    double scale;

    ff_convert_find_transfer(&from, in->tags.transfer);
    ff_convert_find_transfer(&to, out->tags.transfer);
    // The kernel's own decoding of PQ and HLG has their scale. Linear output has no curve to hold
    // its own.
    scale = convert_is_hdr(in->tags.transfer) ? 1 : white_of(structure, &from);
    if (to.curve == CONVERT_CURVE_LINEAR && structure->tonemap == CONVERT_TONEMAP_NONE)
        scale /= white_of(structure, &to);
    map = ff_convert_chain(ff_convert_diagonal(scale, scale, scale),
                           ff_convert_invert(ff_convert_channels_from_rgb(in)));
    map = ff_convert_chain(
        map, ff_convert_gamut(in->tags.primaries, out->tags.primaries, structure->xyz_white));
    return ff_convert_chain(map, ff_convert_channels_from_rgb(out));
}

/** The perceptual curve wants luminance and chroma, which the matrix can give at little cost. */
static void set_gamut(ConvertLightArgs *args, ConvertAffine gamut,
                      const ConvertStructure *structure)
{
    // X and Z have no luminance, so by that nothing would take them to black or to white.
    static const float of_xyz[3] = { 0.25f, 0.5f, 0.25f };
    const float *weights =
        structure->out.tags.primaries == AVCOL_PRI_SMPTE428 ? of_xyz : args->out_luma;

    for (int k = 0; k < 3 && structure->tonemap == CONVERT_TONEMAP_PERCEPTUAL; k++) {
        double grey = 0;

        for (int c = 0; c < 3; c++)
            grey += weights[c] * gamut.m[c][k];
        for (int c = 0; c < 3; c++)
            gamut.m[c][k] = (gamut.m[c][k] - grey) * PERCEPTUAL_CHROMA;
        args->to_grey[k] = (float)grey;
    }
    args->gamut = ff_convert_to_float(&gamut);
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

/** The steps from the input's R'G'B' to the output's. */
static void plan_linear_light(ConvertLightSpec *spec, ConvertLightArgs *args,
                              const ConvertStructure *structure)
{
    const ConvertSide *in = &structure->in, *out = &structure->out;
    const ConvertAffine gamut = gamut_of(structure);
    ConvertTransfer from, to;

    ff_convert_find_transfer(&from, in->tags.transfer);
    ff_convert_find_transfer(&to, out->tags.transfer);
    spec->via_light = 1;
    spec->in_curve  = from.curve;
    spec->out_curve = to.curve;
    spec->tone      = convert_tone_shape(structure->tonemap);
    spec->measured  = structure->measures;
    spec->reshapes  = structure->reshapes;

    args->in_power      = (float)from.power;
    args->out_power     = (float)(1 / to.power);
    args->out_log_scale = (float)(-log2(white_of(structure, &to)) / to.power);
    plan_luminance(args, structure);

    set_gamut(args, gamut, structure);
    spec->gamut_terms = spec->reshapes || spec->tone == CONVERT_TONE_PERCEPTUAL
                            ? ALL_TERMS
                            : ff_convert_terms(&gamut);
    spec->bounded     = convert_is_hdr(in->tags.transfer) && !out->format.layout.is_float;
    spec->keeps_grey  = !in->format.layout.is_float && !spec->reshapes &&
                       spec->gamut_terms == ALL_TERMS && keeps_grey(&gamut);
}

void ff_convert_plan_light(ConvertLightSpec *spec, ConvertLightArgs *args,
                           const ConvertStructure *structure)
{
    const ConvertSide *in = &structure->in, *out = &structure->out;
    const ConvertAffine to_rgb =
        ff_convert_chain(convert_from_loaded(structure), ff_convert_to_rgb(in));
    const ConvertAffine from_rgb = ff_convert_from_rgb(out);

    args->in                     = ff_convert_to_float(&to_rgb);
    spec->in_terms               = structure->reshapes ? ALL_TERMS : ff_convert_terms(&to_rgb);
    spec->in_constant_luminance  = in->tags.matrix == AVCOL_SPC_BT2020_CL;
    spec->out_constant_luminance = out->tags.matrix == AVCOL_SPC_BT2020_CL;
    plan_constant_luminance(args);
    spec->unpremultiply = in->format.has_alpha && (in->tags.alpha_mode == CONVERT_PREMULTIPLIED ||
                                                   convert_multiplies_first(structure));
    spec->premultiply   = in->format.has_alpha && out->tags.alpha_mode == CONVERT_PREMULTIPLIED;
    if (structure->via_light)
        plan_linear_light(spec, args, structure);
    spec->lut = ff_convert_plan_lut(structure);

    spec->differences = has_differences(out);
    for (int c = 0; c < 3; c++)
        args->coded_luma[c] = (float)from_rgb.m[0][c];
}

/** Undoes any repacking to another depth. */
static ConvertAffine to_base_layer(const ConvertSide *in, int depth)
{
    ConvertSide base = *in;

    for (int c = 0; c < 3; c++)
        base.format.layout.field[c].depth = depth;
    return ff_convert_chain(ff_convert_from_codes(in), ff_convert_to_codes(&base));
}

/** Puts a map before a row of the structure's, which is quicker than to derive that again. */
static void precede(float row[3], const double map[3][4])
{
    const double old[3] = { row[0], row[1], row[2] };

    for (int k = 0; k < 3; k++)
        row[k] = (float)(old[0] * map[0][k] + old[1] * map[1][k] + old[2] * map[2][k]);
}

static void plan_dolby(ConvertLightArgs *args, const ConvertStructure *structure,
                       const ConvertDolbyValues *dolby)
{
    ConvertAffine map = to_base_layer(&structure->in, (int)dolby->base_depth);

    args->dolby.kinds   = dolby->kinds;
    args->dolby.to_base = ff_convert_to_float(&map);
    memcpy(map.m, dolby->to_signals, sizeof(map.m));
    args->in = ff_convert_to_float(&map);
    for (int c = 0; c < 3; c++)
        precede(args->gamut.m[c], dolby->to_rgb);
    precede(args->to_grey, dolby->to_rgb);
}

void ff_convert_plan_light_values(ConvertLightArgs *args, const ConvertStructure *structure,
                                  const ConvertValues *values)
{
    args->lut.values = values->lut;
    if (structure->reshapes)
        plan_dolby(args, structure, &values->dolby);
    if (!structure->measures)
        args->tone =
            convert_fit_tone(structure->tonemap, values->brightness.peak / CONVERT_WHITE_NITS,
                             values->brightness.average / CONVERT_WHITE_NITS);
}
