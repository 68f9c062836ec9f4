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
 * Transfer functions (BT.1886, BT.2100, H.273) and tone curves (BT.2390 and the tonemap filter's).
 */

#include <math.h>
#include <stdlib.h>

#include "reference_internal.h"

#define PQ_NITS 10000.0
#define PQ_M1   (2610.0 / 16384)
#define PQ_M2   (2523.0 / 4096 * 128)
#define PQ_C1   (3424.0 / 4096)
#define PQ_C2   (2413.0 / 4096 * 32)
#define PQ_C3   (2392.0 / 4096 * 32)

#define HLG_A 0.17883277
#define HLG_B (1 - 4 * HLG_A)
#define HLG_C (0.5 - HLG_A * log(4 * HLG_A))

#define CINEMA_HEADROOM (52.37 / 48)
#define MOBIUS_KNEE     0.3

int ref_is_hdr(int transfer)
{
    return transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67;
}

/** One name for each curve. */
static int curve_of(int transfer)
{
    switch (transfer) {
    case AVCOL_TRC_SMPTE170M:
    case AVCOL_TRC_SMPTE240M:
    case AVCOL_TRC_BT2020_10:
    case AVCOL_TRC_BT2020_12:
        return AVCOL_TRC_BT709;
    case AVCOL_TRC_BT1361_ECG:
        return AVCOL_TRC_IEC61966_2_4;
    default:
        return transfer;
    }
}

int ref_same_curve(int a, int b)
{
    return curve_of(a) == curve_of(b);
}

static double exponent(int transfer)
{
    switch (curve_of(transfer)) {
    case AVCOL_TRC_BT709:
        return 2.4;
    case AVCOL_TRC_GAMMA22:
        return 2.2;
    case AVCOL_TRC_GAMMA28:
        return 2.8;
    default:
        abort();
    }
}

static double pq_to_nits(double signal)
{
    const double p = pow(signal, 1 / PQ_M2);

    return PQ_NITS * pow(fmax(p - PQ_C1, 0) / (PQ_C2 - PQ_C3 * p), 1 / PQ_M1);
}

static double nits_to_pq(double nits)
{
    const double p = pow(nits / PQ_NITS, PQ_M1);

    return pow((PQ_C1 + PQ_C2 * p) / (1 + PQ_C3 * p), PQ_M2);
}

double ref_signal_to_light(int transfer, double signal)
{
    const double v = fmax(signal, 0);

    switch (curve_of(transfer)) {
    case AVCOL_TRC_LINEAR:
        return signal;
    case AVCOL_TRC_IEC61966_2_4:
        return copysign(pow(fabs(signal), 2.4), signal);
    case AVCOL_TRC_IEC61966_2_1:
        return v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4);
    case AVCOL_TRC_SMPTE428:
        return pow(v, 2.6) * CINEMA_HEADROOM;
    case AVCOL_TRC_SMPTE2084:
        return pq_to_nits(fmin(v, 1)) / SDR_WHITE_NITS;
    case AVCOL_TRC_ARIB_STD_B67:
        return v <= 0.5 ? v * v / 3 : (exp((fmin(v, 1) - HLG_C) / HLG_A) + HLG_B) / 12;
    default:
        return pow(v, exponent(transfer));
    }
}

static double unclipped_signal(int transfer, double light)
{
    switch (transfer) {
    case AVCOL_TRC_IEC61966_2_1:
        return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    case AVCOL_TRC_SMPTE428:
        return pow(light / CINEMA_HEADROOM, 1 / 2.6);
    case AVCOL_TRC_SMPTE2084:
        return nits_to_pq(light * SDR_WHITE_NITS);
    case AVCOL_TRC_ARIB_STD_B67:
        return light <= 1.0 / 12 ? sqrt(3 * light) : HLG_A * log(12 * light - HLG_B) + HLG_C;
    default:
        return pow(light, 1 / exponent(transfer));
    }
}

double ref_light_to_signal(int transfer, double light)
{
    if (transfer == AVCOL_TRC_LINEAR)
        return light;
    if (curve_of(transfer) == AVCOL_TRC_IEC61966_2_4)
        return copysign(pow(fabs(light), 1 / 2.4), light);
    return fmin(unclipped_signal(transfer, fmax(light, 0)), 1);
}

static double bt2390(double light, double peak)
{
    const double black = nits_to_pq(0), span = nits_to_pq(peak * SDR_WHITE_NITS) - black;
    const double white = (nits_to_pq(SDR_WHITE_NITS) - black) / span, knee = 1.5 * white - 0.5;
    const double e = (nits_to_pq(light * SDR_WHITE_NITS) - black) / span;
    double t, spline;

    if (e >= 1)
        return 1;
    if (e < knee)
        return light;
    t      = (e - knee) / (1 - knee);
    spline = (2 * t * t * t - 3 * t * t + 1) * knee + (t * t * t - 2 * t * t + t) * (1 - knee) +
             (-2 * t * t * t + 3 * t * t) * white;
    return pq_to_nits(spline * span + black) / SDR_WHITE_NITS;
}

static double hable(double x)
{
    return (0.15 * x * x + 0.05 * x + 0.004) / (0.15 * x * x + 0.5 * x + 0.06) - 1.0 / 15;
}

static double mobius(double light, double peak)
{
    const double bend = 1 / (1 - MOBIUS_KNEE) - 1 / (peak - MOBIUS_KNEE);
    const double over = light - MOBIUS_KNEE;

    return over <= 0 ? light : MOBIUS_KNEE + over / (1 + bend * over);
}

double ref_tone_curve(enum RefCurve curve, double peak_nits, double light)
{
    const double peak = fmax(peak_nits / SDR_WHITE_NITS, 1);

    switch (curve) {
    case REF_NO_CURVE:
    case REF_PERCEPTUAL:
        return light;
    case REF_CLIP:
        return fmin(light, 1);
    case REF_BT2390:
        return fmin(bt2390(light, peak), 1);
    case REF_HABLE:
        return fmin(hable(light) / hable(peak), 1);
    case REF_REINHARD:
        return fmin(light / (light + 1) * (peak + 1) / peak, 1);
    case REF_MOBIUS:
        return fmin(mobius(light, peak), 1);
    }
    abort();
}
