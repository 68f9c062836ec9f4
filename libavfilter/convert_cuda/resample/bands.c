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
#include <string.h>

#include "libavutil/common.h"
#include "libavutil/intfloat.h"
#include "libavutil/mem.h"

#include "bands.h"
#include "taps.h"

#define MAX_FIXED_SPAN 32
/** In samples: far more than a line in fixed point strays, and far less than a sample. */
#define MARGIN 1e-4

/** How far a filter reaches in the frame. Each field has every other row. */
static double frame_reach(const ConvertAxis *axis)
{
    return ff_convert_reach(axis) * (1 + axis->interlaced);
}

static double centre_of(const ConvertAxis *axis, int output)
{
    const ConvertPosition position = convert_frame_position(axis, output);

    return (double)position.numerator / (double)position.denominator;
}

/** Makes run n start at the floor of first + n * step. */
static void draw_line(ConvertBandPlace *place, double first, double step)
{
    place->first    = (int)floor(first);
    place->phase    = (unsigned)fmin((first - floor(first)) * 0x1p32, UINT32_MAX);
    place->step     = (int)step;
    place->fraction = (unsigned)((step - floor(step)) * 0x1p32);
}

static void start_at_first_taps(ConvertBands *bands, double margin)
{
    const ConvertAxis *axis = &bands->axis;

    draw_line(&bands->place, centre_of(axis, bands->first_output) - frame_reach(axis) + 1 + margin,
              CONVERT_GROUP * ff_convert_axis_ratio(axis));
}

int ff_convert_whole_span(const ConvertAxis *axis)
{
    return (int)((CONVERT_GROUP - 1) * ff_convert_axis_ratio(axis) + 2 * frame_reach(axis) +
                 2 * MARGIN) +
           1;
}

static void cut_into_pieces(ConvertBands *bands, int outputs, int piece)
{
    const double ratio    = ff_convert_axis_ratio(&bands->axis);
    ConvertPieces *pieces = &bands->pieces;

    pieces->reach      = (int)ceil(frame_reach(&bands->axis) / ratio - 1e-9);
    pieces->parts      = (int)ceil(ratio / piece);
    pieces->log2_bands = av_ceil_log2(convert_divide_up(2 * pieces->reach, CONVERT_GROUP));
    // Rounding may put a sample at an output's very centre in the interval on either side. That is
    // safe: the output that gains or loses it is `reach` away, where the filter is 0.
    draw_line(&bands->place,
              centre_of(&bands->axis, bands->first_output) - pieces->reach * ratio + 1,
              ratio / pieces->parts);
    bands->span  = bands->place.step + !!bands->place.fraction;
    bands->count = (outputs + 2 * pieces->reach - 1) * pieces->parts << pieces->log2_bands;
}

void ff_convert_place_bands(ConvertBands *bands, const ConvertAxis *axis, int first_output,
                            int piece)
{
    const int outputs = convert_last_sample(&axis->out) + 1 - first_output;

    *bands = (ConvertBands){
        .axis         = *axis,
        .first_output = first_output,
        .pieces       = { .parts = 1 },
        .place        = { .lowest  = convert_first_sample(&axis->in),
                          .highest = convert_last_sample(&axis->in) },
    };
    if (piece) {
        cut_into_pieces(bands, outputs, piece);
    } else {
        start_at_first_taps(bands, -MARGIN);
        bands->span  = ff_convert_whole_span(axis);
        bands->count = convert_divide_up(outputs, CONVERT_GROUP);
    }
}

/** Whether the taps of an output meet the picture, so that clipping keeps them inside a tile. */
static int taps_meet_picture(double *taps, const ConvertAxis *axis, int index)
{
    int first;
    const int count = ff_convert_taps(taps, &first, axis, index, 0);

    return first <= convert_last_sample(&axis->in) &&
           first + count > convert_first_sample(&axis->in);
}

/**
 * Finds these weights among the spec's, or adds them.
 * @return where they are, or -1 if it is full
 */
static int store_weights(ConvertSpec *spec, int *used, const unsigned *weights, int count)
{
    const size_t size = count * sizeof(*weights);

    // The driver's compiler then loads each only once, however many sums use it.
    for (int at = 0; at + count <= *used; at++)
        if (!memcmp(spec->weights + at, weights, size))
            return at;
    if (*used + count > CONVERT_FIXED_WEIGHTS)
        return -1;
    memcpy(spec->weights + *used, weights, size);
    *used += count;
    return *used - count;
}

int ff_convert_fix_bands(ConvertBands *bands, ConvertSpec *spec, int *used)
{
    const ConvertAxis *axis = &bands->axis;
    // One band moves on by reads / writes input samples.
    const int64_t reads  = CONVERT_GROUP * convert_position_step(axis);
    const int64_t writes = convert_frame_position(axis, 0).denominator;
    ConvertBandSpec walk = bands->spec;
    double taps[CONVERT_GROUP][MAX_FIXED_SPAN];
    int first[CONVERT_GROUP], count[CONVERT_GROUP], start = INT_MAX, end = INT_MIN, has_zeros = 0;

    if (bands->pieces.reach || reads % writes || axis->interlaced ||
        ff_convert_max_taps(axis) > MAX_FIXED_SPAN ||
        !taps_meet_picture(taps[0], axis, convert_first_sample(&axis->out)) ||
        !taps_meet_picture(taps[0], axis, convert_last_sample(&axis->out)))
        return 0;
    for (int k = 0; k < CONVERT_GROUP; k++) {
        count[k] = ff_convert_taps(taps[k], &first[k], axis, bands->first_output + k, 0);
        start    = FFMIN(start, first[k]);
        end      = FFMAX(end, first[k] + count[k]);
    }
    if (end - start > MAX_FIXED_SPAN)
        return 0;

    for (int k = 0; k < CONVERT_GROUP; k++) {
        unsigned weights[MAX_FIXED_SPAN];
        int at;

        for (int i = 0; i < count[k]; i++) {
            weights[i] = av_float2int((float)ldexp(taps[k][i], walk.log2_gain));
            has_zeros |= taps[k][i] == 0;
        }
        if ((at = store_weights(spec, used, weights, count[k])) < 0)
            return 0;
        walk.begin[k]      = first[k] - start;
        walk.end[k]        = walk.begin[k] + count[k];
        walk.weights_at[k] = at - walk.begin[k];
    }
    walk.weights = CONVERT_WEIGHTS_FIXED;
    walk.step    = (int)(reads / writes);
    walk.skips_zeros &= has_zeros;
    bands->spec = walk;
    bands->span = end - start;
    draw_line(&bands->place, start, walk.step);
    return 1;
}

/** One output's taps, and the band and the sum that they, or a piece of them, belong to. */
typedef struct Share {
    const double *taps;
    int first, end; ///< the source samples of all the taps
    int band, k;
} Share;

/** Calls visit() for each share of each output of the picture. */
static int visit_shares(const ConvertBands *bands, void (*visit)(void *opaque, const Share *share),
                        void *opaque)
{
    const ConvertAxis *axis     = &bands->axis;
    const ConvertPieces *pieces = &bands->pieces;
    double *taps                = av_malloc_array(ff_convert_max_taps(axis), sizeof(*taps));

    if (!taps)
        return AVERROR(ENOMEM);
    for (int i = convert_first_sample(&axis->out); i <= convert_last_sample(&axis->out); i++) {
        Share share = { taps };
        // Pieces are never folded: the edge's weight would land in a run that does not reach it.
        const int count = ff_convert_taps(taps, &share.first, axis, i, !pieces->reach);

        share.end = share.first + count;
        for (int n = 0; n < convert_piece_count(pieces); n++) {
            const int index = convert_partial_index(pieces, i - bands->first_output,
                                                    n / pieces->parts, n % pieces->parts);

            share.band = index / CONVERT_GROUP;
            share.k    = index % CONVERT_GROUP;
            visit(opaque, &share);
        }
    }
    av_free(taps);
    return 0;
}

typedef struct Ranges {
    const ConvertBandPlace *place;
    int begin[CONVERT_GROUP], end[CONVERT_GROUP];
} Ranges;

static void widen_ranges(void *opaque, const Share *share)
{
    Ranges *ranges  = opaque;
    const int start = convert_run_start(ranges->place, share->band);

    ranges->begin[share->k] = FFMIN(ranges->begin[share->k], share->first - start);
    ranges->end[share->k]   = FFMAX(ranges->end[share->k], share->end - start);
}

int ff_convert_trim_bands(ConvertBands *bands)
{
    Ranges ranges = { &bands->place };
    int begin = INT_MAX, end = INT_MIN, ret;

    if (bands->pieces.reach) {
        for (int k = 0; k < FFMIN(2 * bands->pieces.reach, CONVERT_GROUP); k++)
            bands->spec.end[k] = bands->span;
        return 0;
    }
    start_at_first_taps(bands, MARGIN);
    for (int k = 0; k < CONVERT_GROUP; k++) {
        ranges.begin[k] = INT_MAX;
        ranges.end[k]   = INT_MIN;
    }
    if ((ret = visit_shares(bands, widen_ranges, &ranges)) < 0)
        return ret;
    for (int k = 0; k < CONVERT_GROUP; k++) {
        begin = FFMIN(begin, ranges.begin[k]);
        end   = FFMAX(end, ranges.end[k]);
    }
    // A picture of under four outputs leaves some sums with no taps.
    for (int k = 0; k < CONVERT_GROUP; k++) {
        if (ranges.begin[k] < ranges.end[k]) {
            bands->spec.begin[k] = ranges.begin[k] - begin;
            bands->spec.end[k]   = ranges.end[k] - begin;
        }
    }
    bands->place.first += begin;
    bands->span = end - begin;
    return 0;
}

typedef struct Table {
    const ConvertBands *bands;
    float (*weights)[CONVERT_GROUP];
} Table;

static void enter_weights(void *opaque, const Share *share)
{
    const Table *table        = opaque;
    const ConvertBands *bands = table->bands;
    const int run             = share->band >> bands->pieces.log2_bands;
    const int start           = convert_run_start(&bands->place, run);
    const int end = bands->pieces.reach ? convert_run_start(&bands->place, run + 1) : share->end;

    for (int sample = FFMAX(start, share->first); sample < FFMIN(end, share->end); sample++)
        table->weights[share->band * bands->span + sample - start][share->k] =
            (float)ldexp(share->taps[sample - share->first], bands->spec.log2_gain);
}

float *ff_convert_tabulate_bands(const ConvertBands *bands)
{
    Table table = { bands, av_calloc((size_t)bands->count * bands->span, sizeof(*table.weights)) };

    if (table.weights && visit_shares(bands, enter_weights, &table) < 0)
        av_freep(&table.weights);
    return (float *)table.weights;
}
