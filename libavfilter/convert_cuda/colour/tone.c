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

#include "libavutil/mathematics.h"

#include "tone.h"
#include "transfer.h"

#define MOBIUS_KNEE 0.3

/** Above the knee, light m is multiplied by (n0 + n1 m) / (d0 + d1 m + d2 m^2). */
typedef struct Rational {
    double knee, n0, n1, d0, d1, d2;
} Rational;

static Rational rational_curve(enum ConvertTonemap tonemap, double peak)
{
    const double j = MOBIUS_KNEE;

    switch (tonemap) {
    case CONVERT_TONEMAP_HABLE: // with its constant term cancelled
        return (Rational){ 0, 0.05 - 0.5 / 15, 0.15 - 0.15 / 15, 0.06, 0.5, 0.15 };
    case CONVERT_TONEMAP_REINHARD:
        return (Rational){ 0, 1, 0, 1, 1, 0 };
    case CONVERT_TONEMAP_MOBIUS: {
        // j + (m - j) / (1 + bend * (m - j)), which has slope 1 at j
        const double bend = 1 / (1 - j) - 1 / (peak - j);

        return (Rational){ j, -bend * j * j, 1 + bend * j, 0, 1 - bend * j, bend };
    }
    default:
        return (Rational){ 1, 1, 0, 1, 0, 0 };
    }
}

/** Scales the curve to reach 1 at the peak. */
static ConvertRationalTone scale_rational(Rational curve, double peak)
{
    const double top =
        peak * (curve.n0 + curve.n1 * peak) / (curve.d0 + (curve.d1 + curve.d2 * peak) * peak);

    return (ConvertRationalTone){
        // Light far below any code is left alone, where the gain's terms would underflow.
        .knee        = (float)fmax(curve.knee, 1e-20),
        .peak        = (float)peak,
        .numerator   = { (float)(curve.n0 / top), (float)(curve.n1 / top) },
        .denominator = { (float)curve.d0, (float)curve.d1, (float)curve.d2 },
    };
}

static double to_pq(double light)
{
    return ff_convert_pq_from_light(light * CONVERT_WHITE_NITS / CONVERT_PQ_NITS);
}

static double from_pq(double signal)
{
    return ff_convert_pq_to_light(signal) * CONVERT_PQ_NITS / CONVERT_WHITE_NITS;
}

/** The coefficients, lowest first, of the polynomial through the points. */
static void interpolate(float *coefficients, const double *x, double *y)
{
    const int n = CONVERT_TONE_TERMS;

    for (int order = 1; order < n; order++) // Newton's divided differences
        for (int i = n - 1; i >= order; i--)
            y[i] = (y[i] - y[i - 1]) / (x[i] - x[i - order]);
    for (int order = n - 2; order >= 0; order--)
        for (int i = order; i < n - 1; i++)
            y[i] -= x[order] * y[i + 1];
    for (int i = 0; i < n; i++)
        coefficients[i] = (float)y[i];
}

/**
 * BT.2390's shoulder is a Hermite spline of the PQ signal. Between logarithms of light it is so
 * smooth that a short polynomial follows it to a small part of a code, with no trip through PQ.
 */
static void fit_bt2390(ConvertLogTone *tone, double peak)
{
    const double top = to_pq(peak), white = to_pq(1), knee = 1.5 * white - 0.5 * top;
    const double log_knee = log2(from_pq(knee)), octaves = log2(peak) - log_knee;
    double x[CONVERT_TONE_TERMS], y[CONVERT_TONE_TERMS];

    for (int i = 0; i < CONVERT_TONE_TERMS; i++) {
        double rest;

        // Chebyshev's spacing with both ends, so that the knee and white are exact.
        x[i] = 0.5 - 0.5 * cos(M_PI * i / (CONVERT_TONE_TERMS - 1));
        rest = (top - to_pq(exp2(log_knee + x[i] * octaves))) / (top - knee);
        // With the knee where BT.2390 puts it, the spline is this cubic.
        y[i] = log2(from_pq(white - (white - knee) * rest * rest * rest));
    }
    interpolate(tone->terms, x, y);
    tone->knee       = (float)exp2(log_knee);
    tone->log_knee   = (float)log_knee;
    tone->per_octave = (float)(1 / octaves);
}

enum ConvertToneShape ff_convert_tone_shape(enum ConvertTonemap tonemap)
{
    return tonemap == CONVERT_TONEMAP_NONE     ? CONVERT_TONE_NONE
           : tonemap == CONVERT_TONEMAP_BT2390 ? CONVERT_TONE_LOG_POLYNOMIAL
                                               : CONVERT_TONE_RATIONAL;
}

void ff_convert_fit_tone(ConvertTone *tone, enum ConvertTonemap tonemap, double peak_nits)
{
    const double peak =
        tonemap == CONVERT_TONEMAP_CLIP ? 1 : fmax(peak_nits / CONVERT_WHITE_NITS, 1);

    // This is a clip at white, which is what is left of BT.2390 with no room above white.
    *tone = (ConvertTone){ .log = { .knee = 1 } };
    if (ff_convert_tone_shape(tonemap) == CONVERT_TONE_RATIONAL)
        tone->rational = scale_rational(rational_curve(tonemap, peak), peak);
    else if (tonemap == CONVERT_TONEMAP_BT2390 && peak > 1 + 1e-4)
        fit_bt2390(&tone->log, peak);
}
