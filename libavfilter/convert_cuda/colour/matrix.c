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

#include "libavutil/csp.h"
#include "libavutil/mathematics.h"

#include "matrix.h"

typedef struct Coding {
    double zero, span; ///< code = zero + span * value
} Coding;

int ff_convert_knows_matrix(int matrix)
{
    return matrix == AVCOL_SPC_ICTCP || av_csp_luma_coeffs_from_avcsp(matrix);
}

int ff_convert_same_matrix(int a, int b)
{
    return (a == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : a) ==
           (b == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : b);
}

static int is_ycbcr(const ConvertSide *side)
{
    return side->tags.matrix != AVCOL_SPC_RGB;
}

double ff_convert_largest_code(const ConvertFormat *format, int component)
{
    const int depth = format->layout.field[component].depth;

    return format->layout.is_float || !depth ? 1 : ldexp(1, depth) - 1;
}

static Coding coding(const ConvertSide *side, int component)
{
    const int depth      = side->format.layout.field[component].depth;
    const int difference = convert_is_chroma(component) && is_ycbcr(side);
    const double unit    = ldexp(1, depth - 8);

    if (!depth || side->format.layout.is_float)
        return (Coding){ 0, 1 };
    if (component == CONVERT_ALPHA || side->tags.range == AVCOL_RANGE_JPEG)
        return (Coding){ difference ? 128 * unit : 0,
                         ff_convert_largest_code(&side->format, component) };
    return (Coding){ (difference ? 128 : 16) * unit,
                     (difference && side->tags.matrix != AVCOL_SPC_YCGCO ? 224 : 219) * unit };
}

double ff_convert_bias(const ConvertSide *side, int component)
{
    return floor(coding(side, component).zero);
}

ConvertAffine ff_convert_from_codes(const ConvertSide *side)
{
    ConvertAffine map = { 0 };

    for (int c = 0; c < 3; c++) {
        // Gray is R'G'B' with one sample for all three.
        const int source  = side->format.model == CONVERT_MODEL_GRAY ? 0 : c;
        const Coding code = coding(side, source);

        map.m[c][source] = 1 / code.span;
        map.m[c][3]      = (ff_convert_bias(side, source) - code.zero) / code.span;
    }
    return map;
}

ConvertAffine ff_convert_to_codes(const ConvertSide *side)
{
    ConvertAffine map = { 0 };

    for (int c = 0; c < 3 && convert_has_component(&side->format, c); c++) {
        const Coding code    = coding(side, c);
        const double largest = ff_convert_largest_code(&side->format, c);

        map.m[c][c] = code.span / largest;
        map.m[c][3] = code.zero / largest;
    }
    return map;
}

static ConvertAffine ycbcr_from_rgb(int matrix)
{
    const AVLumaCoefficients *luma = av_csp_luma_coeffs_from_avcsp(matrix);
    const double r = av_q2d(luma->cr), b = av_q2d(luma->cb), g = 1 - r - b;

    if (matrix == AVCOL_SPC_YCGCO)
        return (ConvertAffine){ { { r, g, b }, { -r, 1 - g, -b }, { 0.5, 0, -0.5 } } };
    return ff_convert_chain(
        (ConvertAffine){ { { r, g, b }, { -r, -g, 1 - b }, { 1 - r, -g, -b } } },
        ff_convert_diagonal(1, 0.5 / (1 - b), 0.5 / (1 - r)));
}

/** BT.2100 defines these in 4096ths. */
static ConvertAffine ictcp_from_lms(int transfer)
{
    static const ConvertAffine pq = {
        { { 2048, 2048, 0 }, { 6610, -13613, 7003 }, { 17933, -17390, -543 } }
    };
    static const ConvertAffine hlg = {
        { { 2048, 2048, 0 }, { 3625, -7465, 3840 }, { 9500, -9212, -288 } }
    };
    const double unit = 1.0 / 4096;

    return ff_convert_chain(transfer == AVCOL_TRC_SMPTE2084 ? pq : hlg,
                            ff_convert_diagonal(unit, unit, unit));
}

ConvertAffine ff_convert_from_rgb(const ConvertSide *side)
{
    static const ConvertAffine gbr = { { { 0, 1, 0 }, { 0, 0, 1 }, { 1, 0, 0 } } };

    switch (side->tags.matrix) {
    case AVCOL_SPC_RGB:
        return side->format.model == CONVERT_MODEL_YUV ? gbr : convert_identity();
    case AVCOL_SPC_BT2020_CL:
        return convert_identity();
    case AVCOL_SPC_ICTCP:
        return ictcp_from_lms(side->tags.transfer);
    default:
        return ycbcr_from_rgb(side->tags.matrix);
    }
}

ConvertAffine ff_convert_to_rgb(const ConvertSide *side)
{
    return ff_convert_invert(ff_convert_from_rgb(side));
}

ConvertAffine ff_convert_adjust(const ConvertSide *side, const ConvertControls *controls)
{
    const double angle         = fmod(controls->hue, 360) * M_PI / 180;
    const double along         = controls->saturation * cos(angle),
                 across        = controls->saturation * sin(angle);
    const double lift          = 0.5 * (1 - controls->contrast) + controls->brightness;
    const ConvertAffine adjust = {
        { { controls->contrast, 0, 0, lift }, { 0, along, -across }, { 0, across, along } }
    };
    ConvertAffine to_ycbcr;

    if (is_ycbcr(side))
        return adjust;
    to_ycbcr = ff_convert_chain(ff_convert_to_rgb(side), ycbcr_from_rgb(AVCOL_SPC_BT470BG));
    return ff_convert_chain(ff_convert_chain(to_ycbcr, adjust), ff_convert_invert(to_ycbcr));
}

ConvertAffine ff_convert_between(const ConvertRequest *request, const ConvertControls *controls)
{
    const ConvertSide *in = &request->in, *out = &request->out;
    ConvertAffine change = convert_identity();

    // Samples that keep their matrix need not have one that is known.
    if (!is_ycbcr(in) || !ff_convert_same_matrix(in->tags.matrix, out->tags.matrix))
        change = ff_convert_chain(ff_convert_to_rgb(in), ff_convert_from_rgb(out));
    return is_ycbcr(in) ? ff_convert_chain(ff_convert_adjust(in, controls), change)
                        : ff_convert_chain(change, ff_convert_adjust(out, controls));
}
