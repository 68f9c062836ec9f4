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
 * The primaries of H.273, and Bradford adaptation between their white points.
 */

#include <stdlib.h>

#include "reference_internal.h"

typedef struct Chromaticities {
    double rgb[3][2], white[2];
} Chromaticities;

// clang-format off
#define D65 { 0.3127, 0.3290 }
#define C   { 0.310, 0.316 }

static const Chromaticities table[AVCOL_PRI_NB] = {
    [AVCOL_PRI_BT709]     = { { { 0.640, 0.330 }, { 0.300, 0.600 }, { 0.150, 0.060 } }, D65 },
    [AVCOL_PRI_BT470M]    = { { { 0.670, 0.330 }, { 0.210, 0.710 }, { 0.140, 0.080 } }, C },
    [AVCOL_PRI_BT470BG]   = { { { 0.640, 0.330 }, { 0.290, 0.600 }, { 0.150, 0.060 } }, D65 },
    [AVCOL_PRI_SMPTE170M] = { { { 0.630, 0.340 }, { 0.310, 0.595 }, { 0.155, 0.070 } }, D65 },
    [AVCOL_PRI_FILM]      = { { { 0.681, 0.319 }, { 0.243, 0.692 }, { 0.145, 0.049 } }, C },
    [AVCOL_PRI_BT2020]    = { { { 0.708, 0.292 }, { 0.170, 0.797 }, { 0.131, 0.046 } }, D65 },
    [AVCOL_PRI_SMPTE428]  = { { { 1, 0 }, { 0, 1 }, { 0, 0 } }, { 1.0 / 3, 1.0 / 3 } },
    [AVCOL_PRI_SMPTE431]  = { { { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } }, { 0.314, 0.351 } },
    [AVCOL_PRI_SMPTE432]  = { { { 0.680, 0.320 }, { 0.265, 0.690 }, { 0.150, 0.060 } }, D65 },
    [AVCOL_PRI_EBU3213]   = { { { 0.630, 0.340 }, { 0.295, 0.605 }, { 0.155, 0.077 } }, D65 },
};

static const RefMatrix bradford = { {
    {  0.8951,  0.2664, -0.1614 },
    { -0.7502,  1.7135,  0.0367 },
    {  0.0389, -0.0685,  1.0296 },
} };
// clang-format on

static const Chromaticities *look_up(int primaries)
{
    if (primaries == AVCOL_PRI_SMPTE240M)
        primaries = AVCOL_PRI_SMPTE170M;
    if (primaries >= AVCOL_PRI_NB || table[primaries].white[1] == 0)
        abort();
    return &table[primaries];
}

int ref_same_primaries(int a, int b)
{
    return a == b || look_up(a) == look_up(b);
}

static void white_xyz(int primaries, double xyz[3])
{
    const double *white = look_up(primaries)->white;

    xyz[0] = white[0] / white[1];
    xyz[1] = 1;
    xyz[2] = (1 - white[0] - white[1]) / white[1];
}

RefMatrix ref_rgb_to_xyz(int primaries)
{
    const Chromaticities *set = look_up(primaries);
    RefMatrix xyz, inverse;
    double amounts[3];

    for (int c = 0; c < 3; c++) {
        xyz.m[0][c] = set->rgb[c][0];
        xyz.m[1][c] = set->rgb[c][1];
        xyz.m[2][c] = 1 - set->rgb[c][0] - set->rgb[c][1];
    }
    inverse = ref_invert(&xyz);
    white_xyz(primaries, amounts);
    ref_apply(&inverse, amounts);
    for (int i = 0; i < 3; i++)
        for (int c = 0; c < 3; c++)
            xyz.m[i][c] *= amounts[c];
    return xyz;
}

/** To Bradford's cone responses, with white at 1, 1, 1. */
static RefMatrix rgb_to_cones(int primaries, int xyz_white)
{
    const RefMatrix xyz = ref_rgb_to_xyz(primaries);
    RefMatrix cones     = ref_multiply(&bradford, &xyz);
    double white[3];

    white_xyz(primaries == AVCOL_PRI_SMPTE428 ? xyz_white : primaries, white);
    ref_apply(&bradford, white);
    for (int i = 0; i < 3; i++)
        for (int c = 0; c < 3; c++)
            cones.m[i][c] /= white[i];
    return cones;
}

RefMatrix ref_gamut_matrix(int from, int to, int xyz_white)
{
    const RefMatrix source = rgb_to_cones(from, xyz_white), target = rgb_to_cones(to, xyz_white);
    const RefMatrix inverse = ref_invert(&target);

    if (ref_same_primaries(from, to))
        return (RefMatrix){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
    return ref_multiply(&inverse, &source);
}
