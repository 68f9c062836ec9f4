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
 * Computes the weights of a tile's bands, for crops that move. resample/taps.c has the same filters
 * for the host.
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
 * A filter's weight, times a constant. Its zeros are factors made from whole numbers, so they are
 * exact.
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
    if (interp == CONVERT_INTERP_BOX)
        return float_from_int(
            larger(smaller(2 * distance + cell, width) - larger(2 * distance - cell, -width), 0));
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

/** A thread takes one sum of one band. It adds up its output's whole filter, and then fills in. */
CUDA_INLINE void compute_weights(const Tile &tile, int path, int direction)
{
    const ConvertBandSpec &walk   = tile.spec.tile.bands[path][direction];
    const ConvertBandShape &bands = tile.shape.path[path].axis[direction];
    const ConvertBandPlace &place = tile.args.places[path][direction];
    const ConvertFilter &filter   = tile.args.filters[path][direction];
    const int cell                = filter.per_sample << walk.by_field;

    if (walk.weights != CONVERT_WEIGHTS_COMPUTED)
        return;
    share_items(tile, CONVERT_GROUP * bands.count, bands.first_thread, [&](int item) CUDA_LAMBDA {
        const int band = first_band(tile, path, direction) + (item >> 2), k = item & 3;
        const int run   = band >> bands.pieces.log2_bands;
        const int start = convert_run_start(&place, run);
        const int taps =
            bands.pieces.reach ? convert_run_start(&place, run + 1) - start : bands.span;
        const int output    = filter.first_output + convert_band_output(&bands.pieces, band, k);
        const int own_field = (start ^ output) & walk.by_field; // the first tap that is in it
        const float scale   = divide(1, float_from_int(filter.width));
        int distance =
            (int)((u32)start * filter.per_sample - (u32)output * filter.per_output - filter.origin);
        int at = bands.weights + (item >> 2) * convert_weights_pitch(bands.span) +
                 k * (int)sizeof(float);
        float sum = 0, lost = 0;

        // Kahan's summation, since a filter can have thousands of taps.
        ROLLED for (int d = (distance + own_field * filter.per_sample + filter.reach) % cell -
                            filter.reach;
                    d <= filter.reach; d += cell)
        {
            const float term = add(weight_at(walk.interp, d, cell, filter.width, scale), lost);
            const float next = add(sum, term);

            lost = subtract(term, subtract(next, sum));
            sum  = next;
        }

        const float gain = divide(float_from_bits(power_of_two_bits(walk.log2_gain)), sum);
        ROLLED for (int tap = 0; tap < bands.span; tap++)
        {
            const bool counts  = tap < taps && !((tap ^ own_field) & walk.by_field);
            const float weight = weight_at(walk.interp, distance, cell, filter.width, scale);

            store_shared(at, choose(counts, multiply(weight, gain), 0.0f));
            distance += filter.per_sample;
            at += CONVERT_VECTOR_BYTES;
        }
    });
}

#endif /* CUDA_CONVERT_WEIGHTS_CUH */
