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

#include "libavutil/csp.h"

#include "encoding.h"
#include "matrix.h"
#include "transfer.h"

ConvertConstantLuminance ff_convert_constant_luminance(void)
{
    const AVLumaCoefficients *k     = av_csp_luma_coeffs_from_avcsp(AVCOL_SPC_BT2020_CL);
    ConvertConstantLuminance result = { { av_q2d(k->cr), av_q2d(k->cg), av_q2d(k->cb) } };

    for (int axis = 0; axis < 2; axis++) {
        const double weight = result.luma[axis ? 0 : 2];

        result.reach[axis][0] = 2 * ff_convert_camera_from_light(1 - weight);
        result.reach[axis][1] = 2 * (1 - ff_convert_camera_from_light(weight));
    }
    return result;
}

ConvertAffine ff_convert_channels_from_rgb(const ConvertSide *side)
{
    static const ConvertAffine lms = {
        { { 1688, 2146, 262 }, { 683, 2951, 462 }, { 99, 309, 3688 } }
    };
    const double unit = 1.0 / 4096;

    return side->tags.matrix == AVCOL_SPC_ICTCP
               ? ff_convert_chain(lms, ff_convert_diagonal(unit, unit, unit))
               : convert_identity();
}

static void encode_constant_luminance(double colour[3])
{
    const ConvertConstantLuminance constant = ff_convert_constant_luminance();
    const double signal[2]                  = { colour[2], colour[0] };
    double light                            = 0;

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
        map = ff_convert_channels_from_rgb(side);
        ff_convert_apply(&map, colour);
        for (int c = 0; c < 3; c++)
            colour[c] =
                pq ? ff_convert_pq_from_light(colour[c]) : ff_convert_hlg_from_light(colour[c]);
    }
    map = ff_convert_from_rgb(side);
    ff_convert_apply(&map, colour);
}
