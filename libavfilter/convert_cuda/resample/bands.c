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
#include "libavutil/intfloat.h"
#include "libavutil/mem.h"

#include "bands.h"
#include "taps.h"

#define TAP_BYTES (CONVERT_GROUP * (int)sizeof(float))
/** Bands are interleaved a cache line at a time, so that a warp's loads of weights coalesce. */
#define INTERLEAVE           8
#define MAX_INTERLEAVED_SPAN 128
/** How many of the latest distinct bands a group is compared with. Usual ratios soon repeat. */
#define RECENT_BANDS   64
#define MAX_FIXED_SPAN 32

typedef int32_t Entry[CONVERT_BAND_WORDS];

/** What is known of one group's band while its table is built. */
typedef struct Band {
    int first, last; ///< source samples
    int distinct;    ///< which of Builder.distinct has its weights
} Band;

typedef struct Builder {
    const ConvertBandKey *key;
    double *taps;
    int output, first_tap, nb_taps; ///< what `taps` holds; outputs beyond the picture all repeat it
    Band *bands;
    float *distinct; ///< [nb_distinct][span][CONVERT_GROUP]
    int nb_distinct;
    int span, most_taps;
} Builder;

/** Leaves an output's weights in builder->taps. @return their number */
static int output_taps(Builder *builder, int *first, int group, int i)
{
    const ConvertBandKey *key  = builder->key;
    const ConvertSampling *out = &key->axis.out;
    const int index            = key->origin + CONVERT_GROUP * group + i;
    const int inside = av_clip(index, convert_first_sample(out), convert_last_sample(out));

    if (key->regular && index != inside)
        return 0;
    if (!builder->nb_taps || builder->output != inside)
        builder->nb_taps =
            ff_convert_taps(builder->taps, &builder->first_tap, &key->axis, inside, 1);
    builder->output = inside;
    *first          = builder->first_tap;
    return builder->nb_taps;
}

/** Finds where each band starts, never after the next one, and the span that serves them all. */
static void find_extents(Builder *builder)
{
    const ConvertBandKey *key = builder->key;
    const int spacing         = CONVERT_GROUP << key->axis.out.log2_step;
    int lead                  = INT_MAX;

    for (int group = 0; group < key->groups; group++) {
        builder->bands[group].first = INT_MAX;
        builder->bands[group].last  = INT_MIN;
        for (int i = 0; i < CONVERT_GROUP; i++) {
            int first;
            const int count = output_taps(builder, &first, group, i);

            if (!count)
                continue;
            builder->bands[group].first = FFMIN(builder->bands[group].first, first);
            builder->bands[group].last  = FFMAX(builder->bands[group].last, first + count - 1);
            builder->most_taps          = FFMAX(builder->most_taps, count);
            lead                        = FFMIN(lead, first - group * spacing);
        }
    }
    for (int group = key->groups - 1, next = INT_MAX; group >= 0; group--) {
        next = key->regular ? group * spacing + lead : FFMIN(builder->bands[group].first, next);
        builder->bands[group].first = next;
        if (builder->bands[group].last != INT_MIN)
            builder->span = FFMAX(builder->span, builder->bands[group].last - next + 1);
    }
}

/** Pads the span to a whole number of bursts, weighing wasted taps against more bursts. */
static int choose_burst(Builder *builder, int max_burst)
{
    const ConvertBandKey *key = builder->key;
    const int last            = convert_last_sample(&key->axis.in);
    const int room = key->regular ? builder->span : last - convert_first_sample(&key->axis.in) + 1;
    int best = 1, best_cost = INT_MAX;

    for (int burst = 1; burst <= max_burst; burst++) {
        const int bursts = convert_divide_up(builder->span, burst);

        if (bursts * burst <= room && bursts * (burst + 1) <= best_cost) {
            best      = burst;
            best_cost = bursts * (burst + 1);
        }
    }
    builder->span = convert_divide_up(builder->span, best) * best;
    for (int group = 0; group < key->groups && !key->regular; group++)
        builder->bands[group].first = FFMIN(builder->bands[group].first, last + 1 - builder->span);
    return best;
}

/** The most taps that can be summed with no compensation. */
static int longest_plain_sum(const ConvertBandKey *key)
{
    return key->deep ? 24 : 256;
}

/** Computes the weights of each band, and keeps those that are not repeats. */
static int collect_weights(Builder *builder)
{
    const size_t size  = (size_t)builder->span * TAP_BYTES;
    unsigned allocated = 0;

    for (int group = 0; group < builder->key->groups; group++) {
        uint8_t *all =
            av_fast_realloc(builder->distinct, &allocated, (builder->nb_distinct + 1) * size);
        Band *band = &builder->bands[group];
        float(*weights)[CONVERT_GROUP];

        if (!all)
            return AVERROR(ENOMEM);
        builder->distinct = (float *)all;
        weights           = memset(all + builder->nb_distinct * size, 0, size);
        for (int i = 0; i < CONVERT_GROUP; i++) {
            int first;
            const int count = output_taps(builder, &first, group, i);

            for (int k = 0; k < count; k++)
                weights[first - band->first + k][i] =
                    (float)ldexp(builder->taps[k], builder->key->log2_gain);
        }
        band->distinct = FFMAX(builder->nb_distinct - RECENT_BANDS, 0);
        while (memcmp(all + band->distinct * size, weights, size) != 0)
            band->distinct++;
        builder->nb_distinct += band->distinct == builder->nb_distinct;
    }
    return 0;
}

static int lay_out(ConvertBandTable *table, ConvertTables *tables, Builder *builder)
{
    const int interleave = builder->span <= MAX_INTERLEAVED_SPAN ? INTERLEAVE : 1;
    const int stride     = interleave * TAP_BYTES;
    const int entries    = ff_convert_grow_tables(tables, builder->key->groups * sizeof(Entry));
    const int weights =
        entries < 0 ? entries
                    : ff_convert_grow_tables(
                          tables, (size_t)convert_divide_up(builder->nb_distinct, interleave) *
                                      builder->span * stride);

    if (weights < 0)
        return weights;
    for (int group = 0; group < builder->key->groups; group++) {
        Entry *entry      = (Entry *)(tables->data + entries) + group;
        const size_t band = builder->bands[group].distinct;
        const size_t at =
            weights + band / interleave * builder->span * stride + band % interleave * TAP_BYTES;

        for (size_t tap = 0; tap < builder->span; tap++)
            memcpy(tables->data + at + tap * stride,
                   builder->distinct + (band * builder->span + tap) * CONVERT_GROUP, TAP_BYTES);
        (*entry)[CONVERT_BAND_FIRST]   = builder->bands[group].first;
        (*entry)[CONVERT_BAND_WEIGHTS] = (int32_t)(at - entries);
    }
    table->bands       = (ConvertBands){ entries, builder->span };
    table->spec.stride = stride;
    return 0;
}

int ff_convert_make_bands(ConvertBandTable *table, ConvertTables *tables)
{
    const ConvertBandKey *key = &table->key;
    Builder builder           = {
                  .key   = key,
                  .taps  = av_malloc_array(ff_convert_max_taps(&key->axis), sizeof(*builder.taps)),
                  .bands = av_calloc(key->groups, sizeof(*builder.bands)),
    };
    int ret = AVERROR(ENOMEM);

    if (builder.taps && builder.bands) {
        find_extents(&builder);
        table->spec.precise = builder.most_taps > longest_plain_sum(key);
        table->spec.burst =
            choose_burst(&builder, table->spec.precise ? FFMIN(key->max_burst, 4) : key->max_burst);
        table->spec.single_burst = table->spec.burst == builder.span;
        if ((ret = collect_weights(&builder)) >= 0)
            ret = lay_out(table, tables, &builder);
    }
    av_free(builder.taps);
    av_free(builder.bands);
    av_free(builder.distinct);
    return ret;
}

/** Whether the taps of an output meet the picture, so that clipping keeps them inside a tile. */
static int taps_meet_picture(double *taps, const ConvertAxis *axis, int index)
{
    int first;
    const int count = ff_convert_taps(taps, &first, axis, index, 0);

    return first <= convert_last_sample(&axis->in) &&
           first + count > convert_first_sample(&axis->in);
}

int ff_convert_fix_bands(ConvertBandTable *table, ConvertSpec *spec, int *used)
{
    const ConvertBandKey *key = &table->key;
    const ConvertAxis *axis   = &key->axis;
    // One group of outputs moves on by reads / writes input samples.
    const int reads  = CONVERT_GROUP * axis->in.size << axis->out.log2_step;
    const int writes = axis->out.size << axis->in.log2_step;
    double taps[CONVERT_GROUP][MAX_FIXED_SPAN];
    int first[CONVERT_GROUP], count[CONVERT_GROUP], start = INT_MAX, end = INT_MIN;

    if (reads % writes || axis->interlaced ||
        ff_convert_max_taps(axis) > FFMIN(MAX_FIXED_SPAN, longest_plain_sum(key)) ||
        !taps_meet_picture(taps[0], axis, convert_first_sample(&axis->out)) ||
        !taps_meet_picture(taps[0], axis, convert_last_sample(&axis->out)))
        return 0;
    for (int i = 0; i < CONVERT_GROUP; i++) {
        count[i] = ff_convert_taps(taps[i], &first[i], axis, key->origin + i, 0);
        start    = FFMIN(start, first[i]);
        end      = FFMAX(end, first[i] + count[i]);
    }
    if (end - start > MAX_FIXED_SPAN ||
        *used + CONVERT_GROUP * (end - start) > CONVERT_FIXED_WEIGHTS)
        return 0;

    table->bands = (ConvertBands){ 0,
                                   end - start,
                                   start,
                                   reads / writes,
                                   convert_first_sample(&axis->in),
                                   convert_last_sample(&axis->in) };
    table->spec  = (ConvertBandSpec){
         .burst = end - start, .single_burst = 1, .fixed = 1, .first_weight = *used
    };
    for (int i = 0; i < CONVERT_GROUP; i++) {
        for (int k = 0; k < count[i]; k++) {
            const int tap = first[i] + k - start;

            spec->weights[*used + CONVERT_GROUP * tap + i] =
                av_float2int((float)ldexp(taps[i][k], key->log2_gain));
            table->spec.nonzero[i] |= (unsigned)(taps[i][k] != 0) << tap;
        }
    }
    *used += CONVERT_GROUP * (end - start);
    return 1;
}

int ff_convert_band_start(const ConvertBandTable *table, const ConvertTables *tables, int group)
{
    if (table->spec.fixed)
        return table->bands.first + group * table->bands.step;
    return ((const Entry *)(tables->data + table->bands.table))[group][CONVERT_BAND_FIRST];
}
