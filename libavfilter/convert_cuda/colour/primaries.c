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

#include "primaries.h"

const AVColorPrimariesDesc *ff_convert_find_primaries(int primaries)
{
    // H.273 makes these CIE XYZ itself, where libavutil has the CIE's RGB.
    static const AVColorPrimariesDesc xyz = {
        .wp   = { { 1, 3 }, { 1, 3 } },
        .prim = { { { 1, 1 }, { 0, 1 } }, { { 0, 1 }, { 1, 1 } }, { { 0, 1 }, { 0, 1 } } },
    };

    return primaries == AVCOL_PRI_SMPTE428 ? &xyz : av_csp_primaries_desc_from_id(primaries);
}

int ff_convert_same_primaries(int from, int to)
{
    const AVColorPrimariesDesc *a = ff_convert_find_primaries(from),
                               *b = ff_convert_find_primaries(to);

    return from == to || (a && b && !memcmp(a, b, sizeof(*a)));
}

static void white_xyz(double xyz[3], int primaries)
{
    const AVCIExy *white = &ff_convert_find_primaries(primaries)->wp;
    const double x = av_q2d(white->x), y = av_q2d(white->y);

    xyz[0] = x / y;
    xyz[1] = 1;
    xyz[2] = (1 - x - y) / y;
}

ConvertAffine ff_convert_rgb_to_xyz(int primaries)
{
    const AVPrimaryCoefficients *rgb = &ff_convert_find_primaries(primaries)->prim;
    const AVCIExy *corners[3]        = { &rgb->r, &rgb->g, &rgb->b };
    ConvertAffine chromaticities     = { 0 }, inverse;
    double share[3];

    for (int c = 0; c < 3; c++) {
        chromaticities.m[0][c] = av_q2d(corners[c]->x);
        chromaticities.m[1][c] = av_q2d(corners[c]->y);
        chromaticities.m[2][c] = 1 - chromaticities.m[0][c] - chromaticities.m[1][c];
    }
    inverse = ff_convert_invert(chromaticities);
    white_xyz(share, primaries);
    ff_convert_apply(&inverse, share);
    return ff_convert_chain(ff_convert_diagonal(share[0], share[1], share[2]), chromaticities);
}

/** To Bradford's cone responses, each as a share of white's. */
static ConvertAffine rgb_to_cones(int primaries, int xyz_white)
{
    static const ConvertAffine bradford = {
        { { 0.8951, 0.2664, -0.1614 }, { -0.7502, 1.7135, 0.0367 }, { 0.0389, -0.0685, 1.0296 } }
    };
    double white[3];

    white_xyz(white, primaries == AVCOL_PRI_SMPTE428 && xyz_white ? xyz_white : primaries);
    ff_convert_apply(&bradford, white);
    return ff_convert_chain(ff_convert_chain(ff_convert_rgb_to_xyz(primaries), bradford),
                            ff_convert_diagonal(1 / white[0], 1 / white[1], 1 / white[2]));
}

ConvertAffine ff_convert_gamut(int from, int to, int xyz_white)
{
    return ff_convert_chain(rgb_to_cones(from, xyz_white),
                            ff_convert_invert(rgb_to_cones(to, xyz_white)));
}
