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

#include "libavutil/common.h"
#include "libavutil/mathematics.h"

#include "taps.h"

double ff_convert_filter_width(const ConvertAxis *axis)
{
    const double spacing =
        axis->antialias ? ff_convert_axis_ratio(axis) : fmin(ff_convert_axis_ratio(axis), 1);

    return axis->interp == CONVERT_INTERP_BOX ? spacing : fmax(spacing, 1);
}

double ff_convert_reach(const ConvertAxis *axis)
{
    switch (axis->interp) {
    case CONVERT_INTERP_NEAREST:
        return 0.5;
    case CONVERT_INTERP_BOX:
        return (ff_convert_filter_width(axis) + 1) / 2;
    case CONVERT_INTERP_BILINEAR:
        return ff_convert_filter_width(axis);
    case CONVERT_INTERP_BICUBIC:
        return 2 * ff_convert_filter_width(axis);
    default:
        return CONVERT_LANCZOS_LOBES * ff_convert_filter_width(axis);
    }
}

static double sinc(double x)
{
    return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x);
}

static double weight_at(int interp, double distance, double width)
{
    const double x = fabs(distance) / width;

    switch (interp) {
    case CONVERT_INTERP_NEAREST:
        return distance > -0.5 && distance <= 0.5;
    case CONVERT_INTERP_BOX:
        return fmax(fmin(distance + 0.5, width / 2) - fmax(distance - 0.5, -width / 2), 0) /
               fmin(width, 1);
    case CONVERT_INTERP_BILINEAR:
        return fmax(1 - x, 0);
    case CONVERT_INTERP_BICUBIC:
        return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? -0.5 * (x - 1) * (x - 2) * (x - 2) : 0;
    default:
        return x < CONVERT_LANCZOS_LOBES ? sinc(x) * sinc(x / CONVERT_LANCZOS_LOBES) : 0;
    }
}

int ff_convert_max_taps(const ConvertAxis *axis)
{
    return ((int)(2 * ff_convert_reach(axis)) + 4) << axis->interlaced;
}

int ff_convert_taps(double *weights, int *first, const ConvertAxis *axis, int index, int fold)
{
    const ConvertPosition position = ff_convert_source_position(axis, index);
    const double middle            = (double)position.numerator / (double)position.denominator;
    const double stretch           = ff_convert_filter_width(axis);
    const int shift = axis->interlaced, field = index & axis->interlaced;
    const int lowest  = fold ? (convert_first_sample(&axis->in) - field + shift) >> shift : INT_MIN;
    const int highest = fold ? (convert_last_sample(&axis->in) - field) >> shift : INT_MAX;
    const int end     = (int)ceil(middle + ff_convert_reach(axis));
    double sum        = 0;
    int count         = 0;

    for (int k = (int)floor(middle - ff_convert_reach(axis)); k <= end; k++) {
        const double distance =
            (double)(k * position.denominator - position.numerator) / (double)position.denominator;
        const double weight = weight_at(axis->interp, distance, stretch);
        const int sample    = av_clip(k, lowest, highest) * (1 << shift) + field;

        // What is left at a zero crossing is rounding error.
        if (fabs(weight) < 1e-13)
            continue;
        if (!count)
            *first = sample;
        while (count <= sample - *first)
            weights[count++] = 0;
        weights[count - 1] += weight;
        sum += weight;
    }
    for (int i = 0; i < count; i++)
        weights[i] /= sum;
    return count;
}
