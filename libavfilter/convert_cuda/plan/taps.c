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

#define LANCZOS_LOBES 3

/** A position in input samples. It is exact, so that ties and repeats are too. */
typedef struct Position {
    int64_t numerator, denominator;
} Position;

static ConvertSampling sampling(const ConvertSide *side, int chroma, int vertical)
{
    static const uint8_t sitings[AVCHROMA_LOC_NB][2] = {
        [AVCHROMA_LOC_LEFT] = { 0, 1 },       [AVCHROMA_LOC_CENTER] = { 1, 1 },
        [AVCHROMA_LOC_TOPLEFT] = { 0, 0 },    [AVCHROMA_LOC_TOP] = { 1, 0 },
        [AVCHROMA_LOC_BOTTOMLEFT] = { 0, 2 }, [AVCHROMA_LOC_BOTTOM] = { 1, 2 },
    };
    const int log2_step =
        vertical ? convert_log2_h(&side->format, chroma) : convert_log2_w(&side->format, chroma);

    return (ConvertSampling){
        .start     = vertical ? side->area.top : side->area.left,
        .size      = vertical ? convert_rect_height(&side->area) : convert_rect_width(&side->area),
        .log2_step = log2_step,
        .siting    = log2_step ? sitings[side->tags.chroma_loc][vertical] : 0,
    };
}

ConvertAxis ff_convert_axis(const ConvertRequest *request, int component, enum ConvertGrid grid,
                            int vertical)
{
    const int chroma =
        convert_is_chroma(component) && request->in.format.model == CONVERT_MODEL_YUV;

    return (ConvertAxis){
        .in  = sampling(&request->in, chroma, vertical),
        .out = sampling(&request->out, grid == CONVERT_GRID_CHROMA, vertical),
        .interp =
            chroma || grid == CONVERT_GRID_CHROMA ? request->chroma_interp : request->luma_interp,
        .antialias  = request->antialias,
        .interlaced = vertical && request->interlaced,
    };
}

ConvertAxis ff_convert_subsampling_axis(const ConvertRequest *request, int vertical)
{
    ConvertAxis axis = ff_convert_axis(request, 0, CONVERT_GRID_CHROMA, vertical);

    axis.in = sampling(&request->out, 0, vertical);
    axis.interlaced &= axis.in.size > 1;
    return axis;
}

/** In half pixels, from the picture's edge to the centre of sample `index`. */
static int64_t centre(const ConvertSampling *sampling, int index)
{
    const int step = 1 << sampling->log2_step;

    return 2 * ((int64_t)index * step - sampling->start) + 1 +
           (int64_t)sampling->siting * (step - 1);
}

/** In an interlaced frame, this counts the samples of the output's own field. */
static Position source_position(const ConvertAxis *axis, int index)
{
    Position position = {
        centre(&axis->out, index) * axis->in.size - centre(&axis->in, 0) * axis->out.size,
        (int64_t)axis->out.size * 2 << axis->in.log2_step,
    };

    if (axis->interlaced) {
        position.numerator -= (index & 1) * position.denominator;
        position.denominator *= 2;
    }
    return position;
}

static double ratio(const ConvertAxis *axis)
{
    return (double)(axis->in.size << axis->out.log2_step) / (axis->out.size << axis->in.log2_step);
}

int ff_convert_axis_is_copy(const ConvertAxis *axis)
{
    const Position position = source_position(axis, 0);

    return ratio(axis) == 1 && position.numerator % position.denominator == 0;
}

static double width(const ConvertAxis *axis)
{
    const double spacing = axis->antialias ? ratio(axis) : fmin(ratio(axis), 1);

    return axis->interp == CONVERT_INTERP_BOX ? spacing : fmax(spacing, 1);
}

/** How far from its centre the kernel can have weight. */
static double reach(const ConvertAxis *axis)
{
    switch (axis->interp) {
    case CONVERT_INTERP_NEAREST:
        return 0.5;
    case CONVERT_INTERP_BOX:
        return (width(axis) + 1) / 2;
    case CONVERT_INTERP_BILINEAR:
        return width(axis);
    case CONVERT_INTERP_BICUBIC:
        return 2 * width(axis);
    default:
        return LANCZOS_LOBES * width(axis);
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
        return x < LANCZOS_LOBES ? sinc(x) * sinc(x / LANCZOS_LOBES) : 0;
    }
}

int ff_convert_max_taps(const ConvertAxis *axis)
{
    return ((int)(2 * reach(axis)) + 4) << axis->interlaced;
}

int ff_convert_taps(double *weights, int *first, const ConvertAxis *axis, int index, int fold)
{
    const Position position = source_position(axis, index);
    const double middle     = (double)position.numerator / (double)position.denominator;
    const double stretch    = width(axis);
    const int shift = axis->interlaced, field = index & axis->interlaced;
    const int lowest  = fold ? (convert_first_sample(&axis->in) - field + shift) >> shift : INT_MIN;
    const int highest = fold ? (convert_last_sample(&axis->in) - field) >> shift : INT_MAX;
    const int end     = (int)ceil(middle + reach(axis));
    double sum        = 0;
    int count         = 0;

    for (int k = (int)floor(middle - reach(axis)); k <= end; k++) {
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
