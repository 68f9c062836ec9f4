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

int ff_convert_knows_matrix(int matrix)
{
    return matrix == AVCOL_SPC_ICTCP || av_csp_luma_coeffs_from_avcsp(matrix);
}

int ff_convert_same_matrix(int a, int b)
{
    return (a == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : a) ==
           (b == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : b);
}

int ff_convert_matrix_for_primaries(int primaries)
{
    switch (primaries) {
    case AVCOL_PRI_BT709:
        return AVCOL_SPC_BT709;
    case AVCOL_PRI_BT470M:
        return AVCOL_SPC_FCC;
    case AVCOL_PRI_BT470BG:
        return AVCOL_SPC_BT470BG;
    case AVCOL_PRI_SMPTE170M:
        return AVCOL_SPC_SMPTE170M;
    case AVCOL_PRI_SMPTE240M:
        return AVCOL_SPC_SMPTE240M;
    case AVCOL_PRI_BT2020:
        return AVCOL_SPC_BT2020_NCL;
    default:
        return AVCOL_SPC_UNSPECIFIED;
    }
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

    if (convert_is_ycbcr(side))
        return adjust;
    to_ycbcr = ff_convert_chain(ff_convert_to_rgb(side), ycbcr_from_rgb(AVCOL_SPC_BT470BG));
    return ff_convert_chain(ff_convert_chain(to_ycbcr, adjust), ff_convert_invert(to_ycbcr));
}

ConvertAffine ff_convert_between(const ConvertSide *in, const ConvertSide *out,
                                 const ConvertControls *controls)
{
    ConvertAffine change = convert_identity();

    // Samples that keep their matrix need not have one that is known.
    if (!convert_is_ycbcr(in) || !ff_convert_same_matrix(in->tags.matrix, out->tags.matrix))
        change = ff_convert_chain(ff_convert_to_rgb(in), ff_convert_from_rgb(out));
    return convert_is_ycbcr(in) ? ff_convert_chain(ff_convert_adjust(in, controls), change)
                                : ff_convert_chain(change, ff_convert_adjust(out, controls));
}
