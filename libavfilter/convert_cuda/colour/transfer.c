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

#include "libavutil/error.h"

#include "primaries.h"
#include "transfer.h"

#define BT1886_POWER 2.4

int ff_convert_find_transfer(ConvertTransfer *result, int transfer)
{
    static const ConvertTransfer transfers[] = {
        [AVCOL_TRC_BT709]        = { CONVERT_CURVE_POWER, BT1886_POWER, 1 },
        [AVCOL_TRC_SMPTE170M]    = { CONVERT_CURVE_POWER, BT1886_POWER, 1 },
        [AVCOL_TRC_SMPTE240M]    = { CONVERT_CURVE_POWER, BT1886_POWER, 1 },
        [AVCOL_TRC_BT2020_10]    = { CONVERT_CURVE_POWER, BT1886_POWER, 1 },
        [AVCOL_TRC_BT2020_12]    = { CONVERT_CURVE_POWER, BT1886_POWER, 1 },
        [AVCOL_TRC_IEC61966_2_4] = { CONVERT_CURVE_MIRRORED, BT1886_POWER, 1 },
        [AVCOL_TRC_BT1361_ECG]   = { CONVERT_CURVE_MIRRORED, BT1886_POWER, 1 },
        [AVCOL_TRC_GAMMA22]      = { CONVERT_CURVE_POWER, 2.2, 1 },
        [AVCOL_TRC_GAMMA28]      = { CONVERT_CURVE_POWER, 2.8, 1 },
        [AVCOL_TRC_SMPTE428]     = { CONVERT_CURVE_POWER, 2.6, 52.37 / 48 },
        [AVCOL_TRC_LINEAR]       = { CONVERT_CURVE_LINEAR, 1, 1 },
        [AVCOL_TRC_IEC61966_2_1] = { CONVERT_CURVE_SRGB, 1, 1 },
        [AVCOL_TRC_SMPTE2084]    = { CONVERT_CURVE_PQ, 1, CONVERT_PQ_NITS / CONVERT_WHITE_NITS },
        [AVCOL_TRC_ARIB_STD_B67] = { CONVERT_CURVE_HLG, 1, CONVERT_HLG_NITS / CONVERT_WHITE_NITS },
    };

    if ((unsigned)transfer >= FF_ARRAY_ELEMS(transfers) || transfers[transfer].white == 0)
        return AVERROR(ENOSYS);
    *result = transfers[transfer];
    return 0;
}

static int same_transfer(int from, int to)
{
    ConvertTransfer a, b;

    return from == to ||
           (ff_convert_find_transfer(&a, from) >= 0 && ff_convert_find_transfer(&b, to) >= 0 &&
            a.curve == b.curve && a.power == b.power);
}

int ff_convert_changes_light(const ConvertTags *in, const ConvertTags *out)
{
    return !same_transfer(in->transfer, out->transfer) ||
           !ff_convert_same_primaries(in->primaries, out->primaries);
}

double ff_convert_pq_to_light(double signal)
{
    const double root = pow(signal, 1 / CONVERT_PQ_M2);

    return pow(fmax(root - CONVERT_PQ_C1, 0) / (CONVERT_PQ_C2 - CONVERT_PQ_C3 * root),
               1 / CONVERT_PQ_M1);
}

double ff_convert_pq_from_light(double light)
{
    const double root = pow(light, CONVERT_PQ_M1);

    return pow((CONVERT_PQ_C1 + CONVERT_PQ_C2 * root) / (1 + CONVERT_PQ_C3 * root), CONVERT_PQ_M2);
}

double ff_convert_hlg_to_light(double signal)
{
    return signal <= 0.5 ? signal * signal / 3
                         : (exp((signal - CONVERT_HLG_C) / CONVERT_HLG_A) + CONVERT_HLG_B) / 12;
}

double ff_convert_hlg_from_light(double light)
{
    return light <= 1.0 / 12 ? sqrt(3 * light)
                             : CONVERT_HLG_A * log(12 * light - CONVERT_HLG_B) + CONVERT_HLG_C;
}

double ff_convert_camera_to_light(double signal)
{
    if (signal < CONVERT_CAMERA_SLOPE * CONVERT_CAMERA_BETA)
        return signal / CONVERT_CAMERA_SLOPE;
    return pow((signal + CONVERT_CAMERA_ALPHA - 1) / CONVERT_CAMERA_ALPHA,
               1 / CONVERT_CAMERA_POWER);
}

double ff_convert_camera_from_light(double light)
{
    if (light < CONVERT_CAMERA_BETA)
        return light * CONVERT_CAMERA_SLOPE;
    return CONVERT_CAMERA_ALPHA * (pow(light, CONVERT_CAMERA_POWER) - 1) + 1;
}
