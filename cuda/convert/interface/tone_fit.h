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
 * Fits a tone curve to a scene. The host does that in double precision. For a measured scene the
 * GPU does it in floats, so that the host need not wait for the measurement.
 *
 * Light is in units of SDR white.
 */

#ifndef CUDA_CONVERT_INTERFACE_TONE_FIT_H
#define CUDA_CONVERT_INTERFACE_TONE_FIT_H

#include "light.h"

#ifdef CUDA_INLINE
typedef float ToneReal;
#define TONE_LOG2 fast_log2
#define TONE_EXP2 fast_exp2
#define TONE_OVER fast_reciprocal
#else
#include <math.h>
typedef double ToneReal;
#define TONE_LOG2          log2
#define TONE_EXP2          exp2
#define TONE_OVER(divisor) (1 / (divisor))
// NOLINTNEXTLINE(bugprone-macro-parentheses): i is declared here
#define EACH(i, count)     for (int i = 0; i < (count); i++)
#endif

/** Keeps a kernel from computing in double precision. */
#define REAL(number) ((ToneReal)(number))

#define MOBIUS_KNEE    REAL(0.3)
#define BT1886_POWER   REAL(2.4)
#define DISPLAY_BLACK  REAL(0.001) ///< of the SDR display that the perceptual curve is for
#define PERCEPTUAL_TOE REAL(1 / CONVERT_WHITE_NITS) ///< the gain is constant below

CONVERT_INLINE ToneReal tone_clip(ToneReal value, ToneReal low, ToneReal high)
{
    return value > low ? (value < high ? value : high) : low;
}

CONVERT_INLINE ToneReal tone_power(ToneReal base, ToneReal exponent)
{
    return TONE_EXP2(TONE_LOG2(base) * exponent);
}

CONVERT_INLINE ToneReal tone_to_pq(ToneReal light)
{
    const ToneReal root =
        tone_power(light * REAL(CONVERT_WHITE_NITS / CONVERT_PQ_NITS), REAL(CONVERT_PQ_M1));

    return tone_power((REAL(CONVERT_PQ_C1) + REAL(CONVERT_PQ_C2) * root) *
                          TONE_OVER(1 + REAL(CONVERT_PQ_C3) * root),
                      REAL(CONVERT_PQ_M2));
}

CONVERT_INLINE ToneReal tone_from_pq(ToneReal signal)
{
    const ToneReal root = tone_power(signal, REAL(1 / CONVERT_PQ_M2));

    return tone_power(tone_clip(root - REAL(CONVERT_PQ_C1), 0, 1) *
                          TONE_OVER(REAL(CONVERT_PQ_C2) - REAL(CONVERT_PQ_C3) * root),
                      REAL(1 / CONVERT_PQ_M1)) *
           REAL(CONVERT_PQ_NITS / CONVERT_WHITE_NITS);
}

/** Above the knee, light m is multiplied by (n0 + n1 m) / (d0 + d1 m + d2 m^2). */
typedef struct ToneRational {
    ToneReal knee, n0, n1, d0, d1, d2;
} ToneRational;

CONVERT_INLINE ToneRational rational_curve(int tonemap, ToneReal peak)
{
    // Mobius is j + (m - j) / (1 + bend * (m - j)), which has slope 1 at j.
    const ToneReal j = MOBIUS_KNEE, bend = 1 / (1 - j) - 1 / (peak - j);
    // Light far below any code is left alone, where the gain's terms would underflow.
    const ToneReal dark       = REAL(1e-20);
    const ToneRational mobius = { j, -bend * j * j, 1 + bend * j, 0, 1 - bend * j, bend };
    // Hable's has its constant term cancelled.
    const ToneRational hable = {
        dark, REAL(0.05 - 0.5 / 15), REAL(0.15 - 0.15 / 15), REAL(0.06), REAL(0.5), REAL(0.15)
    };
    const ToneRational reinhard = { dark, 1, 0, 1, 1, 0 }, clip = { 1, 1, 0, 1, 0, 0 };

    if (tonemap == CONVERT_TONEMAP_MOBIUS)
        return mobius;
    if (tonemap == CONVERT_TONEMAP_HABLE)
        return hable;
    if (tonemap == CONVERT_TONEMAP_REINHARD)
        return reinhard;
    return clip;
}

/** Scales the curve to reach 1 at the peak. */
CONVERT_INLINE void fit_rational(ConvertRationalTone *tone, ToneRational curve, ToneReal peak)
{
    const ToneReal top =
        peak * (curve.n0 + curve.n1 * peak) / (curve.d0 + (curve.d1 + curve.d2 * peak) * peak);

    tone->knee           = (float)curve.knee;
    tone->peak           = (float)peak;
    tone->numerator[0]   = (float)(curve.n0 / top);
    tone->numerator[1]   = (float)(curve.n1 / top);
    tone->denominator[0] = (float)curve.d0;
    tone->denominator[1] = (float)curve.d1;
    tone->denominator[2] = (float)curve.d2;
}

/** Where a polynomial meets its curve: (1 - cos(36 i degrees)) / 2, Chebyshev's spacing with both
 * ends. */
CONVERT_INLINE ToneReal tone_node(int i)
{
    const double root_5 = 2.23606797749979;

    return i == 0   ? 0
           : i == 1 ? REAL((3 - root_5) / 8)
           : i == 2 ? REAL((5 - root_5) / 8)
           : i == 3 ? REAL((3 + root_5) / 8)
           : i == 4 ? REAL((5 + root_5) / 8)
                    : 1;
}

/** @param y  the polynomial's value at each node; it is overwritten */
CONVERT_INLINE void fit_polynomial(ConvertLogTone *tone, ToneReal log_knee, ToneReal octaves,
                                   ToneReal y[CONVERT_TONE_TERMS])
{
    const int last = CONVERT_TONE_TERMS - 1;

    // Newton's divided differences, and from those the coefficients.
    EACH (order, last)
        EACH (n, last)
            if (last - n > order)
                y[last - n] = (y[last - n] - y[last - n - 1]) *
                              (1 / (tone_node(last - n) - tone_node(last - n - order - 1)));
    EACH (n, last)
        EACH (i, last)
            if (i >= last - 1 - n)
                y[i] -= tone_node(last - 1 - n) * y[i + 1];
    EACH (i, CONVERT_TONE_TERMS)
        tone->terms[i] = (float)y[i];
    tone->knee       = (float)TONE_EXP2(log_knee);
    tone->log_knee   = (float)log_knee;
    tone->per_octave = (float)TONE_OVER(octaves);
}

/**
 * BT.2390's shoulder is a Hermite spline of the PQ signal. Between logarithms of light it is so
 * smooth that a short polynomial follows it to a small part of a code, with no trip through PQ.
 */
CONVERT_INLINE void fit_bt2390(ConvertLogTone *tone, ToneReal peak)
{
    const ToneReal top = tone_to_pq(peak), white = tone_to_pq(1), knee = (3 * white - top) / 2;
    const ToneReal log_knee = TONE_LOG2(tone_from_pq(knee)), octaves = TONE_LOG2(peak) - log_knee;
    ToneReal y[CONVERT_TONE_TERMS];

    EACH (i, CONVERT_TONE_TERMS) {
        const ToneReal rest = (top - tone_to_pq(TONE_EXP2(log_knee + tone_node(i) * octaves))) *
                              TONE_OVER(top - knee);

        // With the knee where BT.2390 puts it, the spline is this cubic.
        y[i] = TONE_LOG2(tone_from_pq(white - (white - knee) * rest * rest * rest));
    }
    fit_polynomial(tone, log_knee, octaves, y);
}

/** A curve of PQ signals from (0, black) to (top, white), with a given slope at its pivot. */
typedef struct ToneSpline {
    ToneReal black, white, top;
    ToneReal pivot, height, slope;
} ToneSpline;

/** Rises smoothly from 0 to 1 as the value goes from one end to the other. */
CONVERT_INLINE ToneReal smooth_step(ToneReal from, ToneReal to, ToneReal value)
{
    const ToneReal t = tone_clip((value - from) * (1 / (to - from)), 0, 1);

    return t * t * (3 - 2 * t);
}

/** The pivot is the scene's average. It keeps most of its brightness, unless it is very dark or
 * bright. */
CONVERT_INLINE ToneSpline perceptual_spline(ToneReal peak, ToneReal average)
{
    const ToneReal least = REAL(0.1), usual = REAL(0.4), most = REAL(0.8);
    const ToneReal black = tone_to_pq(DISPLAY_BLACK), white = tone_to_pq(1), top = tone_to_pq(peak);
    const ToneReal share =
        average > 0 ? tone_clip(tone_to_pq(average) * TONE_OVER(top), least, most) : usual;
    const ToneReal kept =
        REAL(0.6) * smooth_step(least, usual, share) * smooth_step(most, usual, share);
    const ToneReal pivot = share * top, range = white - black;
    const ToneReal rise =
        tone_clip(kept * (pivot - black) + (1 - kept) * share * range, least * range, most * range);
    const ToneReal flattening =
        tone_clip(REAL(0.75) * (top * TONE_OVER(white) - 1), REAL(0.1), REAL(0.6));
    const ToneSpline spline = {
        black, white, top, pivot, black + rise, tone_power(rise * TONE_OVER(pivot), flattening)
    };

    return spline;
}

/** A parabola below the pivot; above, a cubic that has no curvature at the top. */
CONVERT_INLINE ToneReal follow_spline(const ToneSpline *spline, ToneReal signal)
{
    const int is_above   = signal > spline->pivot;
    const ToneReal reach = (is_above ? spline->top : 0) - spline->pivot;
    const ToneReal t     = (signal - spline->pivot) * TONE_OVER(reach);
    const ToneReal bend =
        (is_above ? spline->white : spline->black) - spline->height - spline->slope * reach;

    return spline->height + spline->slope * reach * t + bend * t * t * (is_above ? (3 - t) / 2 : 1);
}

CONVERT_INLINE void fit_perceptual(ConvertLogTone *tone, ToneReal peak, ToneReal average)
{
    const ToneSpline spline = perceptual_spline(peak, average);
    const ToneReal log_toe = TONE_LOG2(PERCEPTUAL_TOE), octaves = TONE_LOG2(peak) - log_toe;
    const ToneReal lift = tone_power(DISPLAY_BLACK, 1 / BT1886_POWER);
    ToneReal y[CONVERT_TONE_TERMS];

    EACH (i, CONVERT_TONE_TERMS) {
        const ToneReal log_level = log_toe + tone_node(i) * octaves;
        const ToneReal shown =
            tone_from_pq(follow_spline(&spline, tone_to_pq(TONE_EXP2(log_level))));
        // The signal that BT.1886 gives this display for that light. Ours has a black of 0.
        const ToneReal signal = (tone_power(shown, 1 / BT1886_POWER) - lift) * TONE_OVER(1 - lift);

        // White is exact, however the functions have rounded.
        y[i] = (i < CONVERT_TONE_TERMS - 1 ? TONE_LOG2(signal) * BT1886_POWER : 0) - log_level;
    }
    fit_polynomial(tone, log_toe, octaves, y);
}

/** @param average  0 if it is unknown */
CONVERT_INLINE ConvertTone convert_fit_tone(int tonemap, ToneReal peak, ToneReal average)
{
    // This is a clip at white, which is what is left of BT.2390 with no room above white.
    ConvertTone tone = { { 1 } };

    peak = tone_clip(tonemap == CONVERT_TONEMAP_CLIP ? 1 : peak, 1,
                     REAL(CONVERT_PQ_NITS / CONVERT_WHITE_NITS));
    if (convert_tone_shape(tonemap) == CONVERT_TONE_RATIONAL)
        fit_rational(&tone.rational, rational_curve(tonemap, peak), peak);
    else if (tonemap == CONVERT_TONEMAP_PERCEPTUAL)
        fit_perceptual(&tone.log, peak, average);
    else if (tonemap == CONVERT_TONEMAP_BT2390 && peak > REAL(1 + 1e-3))
        fit_bt2390(&tone.log, peak);
    return tone;
}

#endif /* CUDA_CONVERT_INTERFACE_TONE_FIT_H */
