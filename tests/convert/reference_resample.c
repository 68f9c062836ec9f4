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
 * Separable resampling from one grid of samples to another.
 */

#include <math.h>
#include <stdlib.h>

#include "libavutil/common.h"

#include "reference_internal.h"

/** The picture along one axis of a grid. */
typedef struct Axis {
    int step;
    double start, length; ///< in luma pixels
    double origin;        ///< position of sample 0 of the plane
    int first, count;     ///< in samples
} Axis;

RefGrid ref_grid(const RefSide *side, int channel)
{
    static const double sitings[AVCHROMA_LOC_NB][2] = {
        [AVCHROMA_LOC_LEFT] = { 0, 0.5 },     [AVCHROMA_LOC_CENTER] = { 0.5, 0.5 },
        [AVCHROMA_LOC_TOPLEFT] = { 0, 0 },    [AVCHROMA_LOC_TOP] = { 0.5, 0 },
        [AVCHROMA_LOC_BOTTOMLEFT] = { 0, 1 }, [AVCHROMA_LOC_BOTTOM] = { 0.5, 1 },
    };
    const int chroma = channel == 1 || channel == 2;

    return (RefGrid){
        .step    = { 1 << chroma * side->desc->log2_chroma_w,
                     1 << chroma * side->desc->log2_chroma_h },
        .siting  = { sitings[side->chroma_loc][0], sitings[side->chroma_loc][1] },
        .picture = side->picture,
        .inset   = side->inset,
        .turn    = side->turn,
    };
}

static Axis grid_axis(const RefGrid *grid, int vertical)
{
    const int start  = vertical ? grid->picture.y : grid->picture.x;
    const int length = vertical ? grid->picture.h : grid->picture.w;

    Axis axis = {
        .step   = grid->step[vertical],
        .start  = start + grid->inset.start[vertical],
        .length = length - grid->inset.start[vertical] - grid->inset.end[vertical],
        .origin = 0.5 + grid->siting[vertical] * (grid->step[vertical] - 1),
    };

    axis.first = start / axis.step;
    axis.count = (start + length - 1) / axis.step - axis.first + 1;
    return axis;
}

RefRect ref_grid_samples(const RefGrid *grid)
{
    const Axis x = grid_axis(grid, 0), y = grid_axis(grid, 1);

    return (RefRect){ x.first, y.first, x.count, y.count };
}

static double sinc(double x)
{
    return x == nearbyint(x) ? !x : sin(M_PI * x) / (M_PI * x);
}

/** The weight of a source sample that lies `distance` samples after the wanted position. */
static double weight(enum RefKernel kernel, double distance, double ratio)
{
    const double x = fabs(distance) / fmax(ratio, 1);

    switch (kernel) {
    case REF_NEAREST:
        /* A tie is a multiple of 2^-25 pixel, so find_taps() reaches it with no rounding. */
        return floor(0.5 - distance) == 0;
    case REF_BOX:
        return fmax(fmin(distance + 0.5, ratio / 2) - fmax(distance - 0.5, -ratio / 2), 0);
    case REF_BILINEAR:
        return fmax(1 - x, 0);
    case REF_BICUBIC:
        if (x < 1)
            return 1 + x * x * (1.5 * x - 2.5);
        return x < 2 ? -0.5 * (x - 1) * (x - 2) * (x - 2) : 0;
    case REF_LANCZOS:
        return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    }
    abort();
}

typedef struct Tap {
    int index;
    double weight;
} Tap;

typedef struct Filter {
    Axis from, to;
    enum RefKernel kernel;
    double ratio;
    int fields, mirrored, magnitude;
    int is_reversed; ///< its input is mirrored already, so the source's later sample comes first
} Filter;

static int reach(const Filter *filter)
{
    return (int)ceil(3 * fmax(filter->ratio, 1)) + 1;
}

/** Fills the taps of the picture's nth output sample, and returns their count. */
static int find_taps(const Filter *filter, int n, Tap *taps)
{
    const Axis *from = &filter->from, *to = &filter->to;
    const int fields = filter->fields, field = (to->first + n + filter->mirrored) % fields;
    const double target = (to->first + n) * to->step + to->origin - to->start;
    const double inside = target * from->length / to->length;
    const double source = from->start + (filter->mirrored ? from->length - inside : inside);
    const double centre = ((source - from->origin) / from->step - field) / fields;
    const int lowest    = (from->first - field + fields - 1) / fields;
    const int highest   = (from->first + from->count - 1 - field) / fields;
    double sum          = 0;
    int count           = 0;

    for (int i = (int)centre - reach(filter); i <= (int)centre + reach(filter); i++) {
        const double w =
            weight(filter->kernel, filter->is_reversed ? centre - i : i - centre, filter->ratio);

        if (w != 0)
            taps[count++] = (Tap){ av_clip(i, lowest, highest) * fields + field - from->first, w };
        sum += w;
    }
    for (int i = 0; i < count; i++)
        taps[i].weight = filter->magnitude ? fabs(taps[i].weight / sum) : taps[i].weight / sum;
    return count;
}

static RefPlane transpose(RefPlane plane)
{
    enum {
        TILE = 32
    };
    const RefPlane result = reference_new_plane(plane.h, plane.w);

    for (size_t top = 0; top < plane.h; top += TILE)
        for (size_t x = 0; x < plane.w; x++)
            for (size_t y = top; y < FFMIN(top + TILE, plane.h); y++)
                result.data[x * plane.h + y] = plane.data[y * plane.w + x];
    free(plane.data);
    return result;
}

/** Resamples down the columns, and transposes the result so that a second call does the rows. */
static RefPlane filter_columns(const Filter *filter, RefPlane source)
{
    const RefPlane result = reference_new_plane(source.w, filter->to.count);
    Tap *taps             = calloc(2 * reach(filter) + 1, sizeof(*taps));

    if (!taps)
        abort();
    for (int y = 0; y < result.h; y++) {
        const int count = find_taps(filter, y, taps);
        double *row     = result.data + (size_t)y * result.w;

        for (int i = 0; i < count; i++)
            for (int x = 0; x < result.w; x++)
                row[x] += taps[i].weight * source.data[(size_t)taps[i].index * source.w + x];
    }
    free(taps);
    return transpose(result);
}

RefPlane ref_resample(const RefJob *job, RefPlane source, const RefGrid *from, const RefGrid *to,
                      enum RefKernel kernel, int magnitude)
{
    /* Two grids of one side lie the same way. */
    const int turn  = from->turn ^ to->turn;
    RefPlane result = source;

    for (int vertical = 1; vertical >= 0; vertical--) {
        const RefPlane previous = result;
        const int ends_vertical = turn & REF_TRANSPOSE ? !vertical : vertical;
        Filter filter = { grid_axis(from, vertical), grid_axis(to, ends_vertical), kernel };

        filter.ratio = filter.to.step * filter.from.length / (filter.to.length * filter.from.step);
        if (!job->antialias)
            filter.ratio = fmin(filter.ratio, 1);
        filter.fields      = vertical && job->interlaced && filter.from.count > 1 ? 2 : 1;
        filter.mirrored    = !!(turn & (ends_vertical ? REF_VFLIP : REF_HFLIP));
        filter.is_reversed = !from->turn && job->in.turn & (vertical ? REF_VFLIP : REF_HFLIP);
        filter.magnitude   = magnitude;
        result             = filter_columns(&filter, previous);
        if (!vertical)
            free(previous.data);
    }
    return turn & REF_TRANSPOSE ? transpose(result) : result;
}
