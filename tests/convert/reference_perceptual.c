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
 * The perceptual tone map.
 */

#include <math.h>

#include "libavutil/common.h"
#include "libavutil/mathematics.h"

#include "reference_internal.h"

#define BLACK_NITS 0.203

static double pq(double nits)
{
    return ref_light_to_signal(AVCOL_TRC_SMPTE2084, nits / SDR_WHITE_NITS);
}

static double peak_nits(const RefJob *job)
{
    return fmax(job->peak, SDR_WHITE_NITS);
}

static double smoothstep(double t)
{
    t = av_clipd(t, 0, 1);
    return 3 * t * t - 2 * t * t * t;
}

static double spline(const RefJob *job, double x)
{
    const double top = pq(peak_nits(job)), black = pq(BLACK_NITS), white = pq(SDR_WHITE_NITS);
    const double f     = job->average > 0 ? av_clipd(pq(job->average) / top, 0.1, 0.8) : 0.4;
    const double k     = 0.6 * smoothstep((f - 0.1) / 0.3) * smoothstep((0.8 - f) / 0.4);
    const double x0    = f * top;
    const double y0    = av_clipd(k * x0 + (1 - k) * (black + f * (white - black)),
                                  black + 0.1 * (white - black), black + 0.8 * (white - black));
    const double slope = pow((y0 - black) / x0, av_clipd(0.75 * (top / white - 1), 0.1, 0.6));
    const double line  = y0 + slope * (x - x0);
    const double t     = (x - x0) / (top - x0);

    if (x < x0)
        return line + (black - (y0 - slope * x0)) * pow((x0 - x) / x0, 2);
    return line + (white - (y0 + slope * (top - x0))) * (1.5 * t * t - 0.5 * t * t * t);
}

static double node(int i)
{
    return (1 - cos(M_PI * i / (REF_NODES - 1))) / 2;
}

void ref_perceptual_init(RefLight *light)
{
    const double lift = pow(BLACK_NITS / SDR_WHITE_NITS, 1 / 2.4);

    for (int i = 0; i < REF_NODES; i++) {
        const double nits  = pow(peak_nits(light->job), node(i));
        const double shown = ref_signal_to_light(AVCOL_TRC_SMPTE2084, spline(light->job, pq(nits)));

        light->log_results[i] = 2.4 * log((pow(shown, 1 / 2.4) - lift) / (1 - lift));
    }
}

/** By Lagrange's formula. */
static double gain_at(const RefLight *light, double level)
{
    const double peak = peak_nits(light->job), nits = av_clipd(level * SDR_WHITE_NITS, 1, peak);
    double sum = 0;

    for (int i = 0; i < REF_NODES; i++) {
        double term = light->log_results[i];

        for (int j = 0; j < REF_NODES; j++)
            if (j != i)
                term *= (log(nits) / log(peak) - node(j)) / (node(i) - node(j));
        sum += term;
    }
    return exp(sum) * SDR_WHITE_NITS / nits;
}

/** @return luminance */
static double split(const RefLight *light, const double rgb[3], double chroma[3])
{
    double luminance = 0;

    for (int c = 0; c < 3; c++)
        luminance += (light->job->out.primaries == AVCOL_PRI_SMPTE428 ? (c == 1 ? 0.5 : 0.25)
                                                                      : light->out_luminance[c]) *
                     rgb[c];
    for (int c = 0; c < 3; c++)
        chroma[c] = (rgb[c] - luminance) * 17 / 16;
    return luminance;
}

static double size_of(const double chroma[3])
{
    return FFMAX3(chroma[0], chroma[1], chroma[2]) - FFMIN3(chroma[0], chroma[1], chroma[2]) / 8;
}

double ref_perceptual_level(const RefLight *light, const double rgb[3])
{
    double chroma[3];
    const double luminance = split(light, rgb, chroma);

    return luminance + size_of(chroma) / 4;
}

static double kept_of(double room)
{
    return room < 0.85 ? room : room < 1.15 ? 1 - pow(1.15 - room, 2) / 0.6 : 1;
}

void ref_perceptual_map(const RefLight *light, double rgb[3])
{
    const double gain = gain_at(light, ref_perceptual_level(light, rgb));
    double chroma[3];
    const double grey = av_clipd(gain * split(light, rgb, chroma), 0, 1);
    const double down = -gain * FFMIN3(chroma[0], chroma[1], chroma[2]) / grey;
    const double up   = gain * size_of(chroma) / (1 - grey);
    const double far = fmax(down, up), near = fmax(fmin(down, up), 0);
    const double kept =
        grey > 0 && grey < 1 && far > 0 ? kept_of((1 - pow(near / far, 4) / 9) / far) : 0;

    for (int c = 0; c < 3; c++)
        rgb[c] = grey + gain * chroma[c] * (c == 1 && chroma[c] < 0 ? kept * kept : kept);
}
