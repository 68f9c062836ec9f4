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
 * Computes the weights of a tile's bands, for crops that move and for batches. resample/taps.c has
 * the same filters for the host.
 */

#ifndef CUDA_CONVERT_WEIGHTS_CUH
#define CUDA_CONVERT_WEIGHTS_CUH

#include "tile_context.cuh"

/** What is left of a three-lobed Lanczos filter once its zeros are divided out, to within 7e-8. */
CUDA_INLINE float lanczos_without_zeros(float square)
{
    // A minimax fit in x^2, highest power first.
    const float terms[] = { -1.476847209e-08f, 8.154095324e-07f,  -2.299563920e-05f,
                            4.399976171e-04f,  -6.091392439e-03f, 5.892927323e-02f,
                            -3.554803645e-01f, 9.999999350e-01f };
    float sum           = terms[0];

    EACH (k, 7)
        sum = multiply_add(sum, square, terms[k + 1]);
    return sum;
}

/**
 * The weight of any filter but a box, times a constant. Its zeros are factors made from whole
 * numbers, so they are exact.
 * @param cell   the distance between the samples that it reads
 * @param scale  1 / width
 */
CUDA_INLINE float weight_at(int interp, int distance, int cell, int width, float scale)
{
    const float size = absolute(float_from_int(distance)), unit = float_from_int(width);
    const float x = multiply(size, scale);
    float short_of[3]; // n - x

    EACH (n, 3)
        short_of[n] = multiply(multiply_add(unit, (float)(n + 1), -size), scale);

    if (interp == CONVERT_INTERP_NEAREST)
        return choose(2 * distance > -cell && 2 * distance <= cell, 1.0f, 0.0f);
    if (interp == CONVERT_INTERP_BILINEAR)
        return maximum(short_of[0], 0);
    if (interp == CONVERT_INTERP_BICUBIC) {
        const float far = maximum(short_of[1], 0);

        return multiply(short_of[0],
                        choose(short_of[0] > 0, multiply_add(multiply_add(x, -1.5f, 1), x, 1),
                               multiply(multiply(far, 0.5f), far)));
    }
    const float last = multiply(maximum(short_of[2], 0), add(x, 3));
    const float both = multiply(multiply(short_of[0], add(x, 1)), multiply(short_of[1], add(x, 2)));

    return multiply(multiply(both, multiply(last, last)),
                    lanczos_without_zeros(minimum(multiply(x, x), 9)));
}

/** How much of a sample's cell lies in the box, times a constant. @param distance  before the shift
 */
CUDA_INLINE float box_weight(const ConvertFilter &filter, s64 distance)
{
    const s64 cell = (s64)filter.cell << filter.shift, edge = filter.box_width;
    const s64 high = 2 * distance + cell, low = 2 * distance - cell;
    const s64 overlap = choose(high < edge, high, edge) - choose(low > -edge, low, -edge);

    return maximum(float_from_s64(overlap), 0);
}

/** The filter's weights for one output, as taps of a band. Those outside begin..end - 1 are 0. */
struct Taps {
    int begin, end;
    float sum;
};

/**
 * Adds up an output's whole filter, and stores those of its weights that are among `count` taps.
 * @param start  the sample that is tap 0
 */
CUDA_INLINE Taps store_raw_weights(const ConvertBandSpec &walk, const ConvertFilter &filter,
                                   int output, int start, int count, int at)
{
    const s64 position = output * filter.per_output + filter.origin;
    const s64 to_start = (s64)start * filter.per_sample - (position >> filter.shift);
    // This may begin a tap or two early, where the weight is 0, but never late.
    const int early =
        (int)multiply_add(float_from_s64(-to_start - filter.reach), filter.over_sample, -0.5f);
    const int begin = early - ((early ^ start ^ output) & walk.by_field);
    int tap         = begin;
    float sum = 0, lost = 0;

    // Kahan's summation, since a filter can have thousands of taps.
    ROLLED for (int distance = (int)(to_start + (s64)begin * filter.per_sample);
                distance <= filter.reach; distance += filter.cell)
    {
        const float weight =
            walk.interp == CONVERT_INTERP_BOX
                ? box_weight(filter,
                             (start + tap) * ((s64)filter.per_sample << filter.shift) - position)
                : weight_at(walk.interp, distance, filter.cell, filter.width, filter.over_width);
        const float term = add(weight, lost), next = add(sum, term);

        lost = subtract(term, subtract(next, sum));
        sum  = next;
        if ((u32)tap < (u32)count)
            store_shared(at + tap * CONVERT_VECTOR_BYTES, weight);
        tap += 1 + walk.by_field;
    }
    return Taps{ begin, smaller(tap, count), sum };
}

/** A thread takes one sum of one band. */
CUDA_INLINE void compute_weights(const Tile &tile, int path, int direction)
{
    const ConvertBandSpec &walk   = tile.spec.tile.bands[path][direction];
    const ConvertBandShape &bands = tile.shape.path[path].axis[direction];
    const ConvertBandPlace &place = tile.args.places[path][direction];
    const ConvertFilter &filter   = tile.args.filters[path][direction];

    if (walk.weights != CONVERT_WEIGHTS_COMPUTED)
        return;
    share_items(tile, CONVERT_GROUP * bands.count, bands.first_thread, [&](int item) CUDA_LAMBDA {
        const int band = first_band(tile, path, direction) + (item >> 2), k = item & 3;
        const int run   = band >> bands.pieces.log2_bands;
        const int start = convert_run_start(&place, run);
        const int count =
            bands.pieces.reach ? convert_run_start(&place, run + 1) - start : bands.span;
        const int output = filter.first_output + convert_band_output(&bands.pieces, band, k);
        const int at     = bands.weights + (item >> 2) * convert_weights_pitch(bands.span) +
                       k * (int)sizeof(float);
        const Taps taps  = store_raw_weights(walk, filter, output, start, count, at);
        const float gain = divide(float_from_bits(power_of_two_bits(walk.log2_gain)), taps.sum);

        // A span is whole bursts.
        ROLLED for (int done = 0; done < bands.span; done += CONVERT_GROUP)
        {
            EACH (i, CONVERT_GROUP) {
                const int tap = done + i, offset = at + done * CONVERT_VECTOR_BYTES;
                const bool counts =
                    tap >= taps.begin && tap < taps.end && !((tap ^ taps.begin) & walk.by_field);
                const float raw = load_shared<float>(offset, i * CONVERT_VECTOR_BYTES);

                store_shared(offset, choose(counts, multiply(raw, gain), 0.0f),
                             i * CONVERT_VECTOR_BYTES);
            }
        }
    });
}

#endif /* CUDA_CONVERT_WEIGHTS_CUH */
