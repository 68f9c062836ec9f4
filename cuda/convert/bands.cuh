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
 * A route: one component of a tile is resampled down, into shared memory, and then across.
 *
 * Both steps are the same product. Four outputs share a band of source samples, and a thread
 * applies it to four lines at once: 16 multiply-adds for two loads. The step down leaves four rows
 * of a column in each vector, which is just what the step across wants to load.
 */

#ifndef CUDA_CONVERT_BANDS_CUH
#define CUDA_CONVERT_BANDS_CUH

#include "load.cuh"

/** What one band gives for four lines: [output][line]. */
typedef Group Square[CONVERT_GROUP];

typedef Vector<u32, CONVERT_BAND_WORDS> BandEntry;

struct Band {
    int first;
    u64 weights;
};

CUDA_INLINE Band find_band(const ConvertBandSpec &walk, const ConvertBands &bands, int group)
{
    if (walk.fixed)
        return Band{ bands.first + group * bands.step, 0 };

    const BandEntry entry =
        load_global<BandEntry>(bands.table + (u32)group * (u32)sizeof(BandEntry));
    return Band{ (int)entry.v[CONVERT_BAND_FIRST], bands.table + entry.v[CONVERT_BAND_WEIGHTS] };
}

/** The sample that a tap reads. Only fixed bands reach beyond the picture, and repeat its edge. */
CUDA_INLINE int tap_source(const ConvertBandSpec &walk, const ConvertBands &bands, int sample)
{
    return choose(walk.fixed, clip(sample, bands.lowest, bands.highest), sample);
}

CUDA_INLINE f32x4 tap_weights(const ConvertBandSpec &walk, u64 address, int tap)
{
    f32x4 weights;

    if (!walk.fixed)
        return load_global<f32x4>(address);
    EACH (k, CONVERT_GROUP)
        weights.v[k] = float_from_bits(
            spec_word_at(CONVERT_WEIGHTS_WORD + walk.first_weight + CONVERT_GROUP * tap + k));
    return weights;
}

/**
 * Adds a burst's sums to the totals, and leaves in `sums` what rounding lost, for the next burst to
 * start from (Kahan's summation). An infinite total loses NaN, which must not be carried on.
 */
CUDA_INLINE void bank_sums(Square &total, Square &sums)
{
    EACH (k, CONVERT_GROUP) {
        EACH (i, CONVERT_GROUP) {
            const float sum  = add(total[k][i], sums[k][i]);
            const float lost = subtract(sums[k][i], subtract(sum, total[k][i]));

            sums[k][i]  = choose(lost == lost, lost, 0.0f); // NOLINT(misc-redundant-expression)
            total[k][i] = sum;
        }
    }
}

/** Sums `taps` taps of N components. next(samples) fetches each tap's lines in turn. */
template <int N, typename Source>
CUDA_INLINE void apply_band(Square (&result)[N], const ConvertSpec &spec,
                            const ConvertBandSpec &walk, u64 weights, int taps, Source next)
{
    Square sums[N] = {}, total[N] = {};

    ROLLED for (int left = choose(walk.single_burst, walk.burst, taps); left > 0;
                left -= walk.burst)
    {
        // The count is constant once specialised, and the driver's compiler unrolls the loop.
        for (int tap = 0; tap < walk.burst; tap++, weights += walk.stride) {
            const f32x4 weight = tap_weights(walk, weights, tap);
            Group samples[N];

            next(samples);
            EACH (k, CONVERT_GROUP) {
                // A float outside an output's own taps may be infinite or NaN.
                const bool skip = walk.fixed ? !(walk.nonzero[k] >> tap & 1)
                                             : spec.in.is_float && weight.v[k] == 0;

                EACH (n, N)
                    EACH (i, CONVERT_GROUP)
                        sums[n][k][i] =
                            choose(skip, sums[n][k][i],
                                   multiply_add(weight.v[k], samples[n][i], sums[n][k][i]));
            }
        }
        if (walk.precise)
            EACH (n, N)
                bank_sums(total[n], sums[n]);
        if (walk.single_burst)
            break;
    }
    EACH (n, N)
        EACH (k, CONVERT_GROUP)
            EACH (i, CONVERT_GROUP)
                result[n][k][i] = choose(walk.precise, total[n][k][i], sums[n][k][i]);
}

/** Shares `rows` rows of `across` items among the block, and calls body(row, column) for each. */
template <typename Body>
CUDA_INLINE void share_items(const ConvertDivisor &across, int rows, int first_thread, Body body)
{
    const int count = across.value * rows;
    int item        = thread_index() - first_thread;

    ROLLED for (item += item < 0 ? block_threads() : 0; item < count; item += block_threads())
    {
        const int row = convert_divide(item, &across);

        body(row, item - row * across.value);
    }
}

CUDA_INLINE int result_offset(const ConvertTileArgs &args, int grid, int component, int row,
                              int group)
{
    return args.route[grid][component].result +
           (row * args.grid[grid].groups.value + group) * CONVERT_VECTOR_BYTES;
}

/** The first source column that a chunk holds. */
CUDA_INLINE int chunk_start(const ConvertSpec &spec, const ConvertTileArgs &args, int grid,
                            int component, int chunk)
{
    const ConvertRoute &route = args.route[grid][component];
    const int first =
        find_band(spec.tile.route[grid][component].x, route.x, block_x() * args.grid[grid].step_x)
            .first;

    return (first & -CONVERT_GROUP) + chunk * route.source_groups.value * CONVERT_GROUP;
}

/**
 * Fills the column buffers of the N components from `first`, which share their bands.
 * filter(sums, band, x) applies a band to the four source columns from x.
 */
template <int N, typename Filter>
CUDA_INLINE void resample_down(const ConvertSpec &spec, const ConvertTileArgs &args, int grid,
                               int first, int chunk, Filter filter)
{
    const ConvertRoute &route   = args.route[grid][first];
    const ConvertTileGrid &tile = args.grid[grid];
    const int start             = chunk_start(spec, args, grid, first, chunk);

    share_items(
        route.source_groups, tile.row_groups, route.first_thread_down,
        [&](int row_group, int group) CUDA_LAMBDA {
            const int at =
                row_group * route.columns_pitch + convert_column_offset(CONVERT_GROUP * group);
            Square sums[N];

            filter(sums,
                   find_band(spec.tile.route[grid][first].y, route.y,
                             block_y() * tile.step_y + row_group),
                   start + CONVERT_GROUP * group);
            EACH (n, N)
                EACH (i, CONVERT_GROUP)
                    store_shared(
                        args.route[grid][first + n].columns + at + i * CONVERT_VECTOR_BYTES,
                        f32x4{ { sums[n][0][i], sums[n][1][i], sums[n][2][i], sums[n][3][i] } });
        });
}

/** Multiplies N components of the group at (x, row) by its alpha. `words` is what they came from.
 */
template <int N>
CUDA_INLINE void premultiply_group(Group (&samples)[N], const ConvertSpec &spec,
                                   const ConvertArgs &args, int row, int x, GroupWords &words)
{
    Group alpha;

    load_group(alpha, spec, CONVERT_ALPHA, args.in[CONVERT_ALPHA], row, x, CONVERT_GROUP, words,
               shares_previous_plane(spec, CONVERT_ALPHA));
    EACH (n, N)
        EACH (i, CONVERT_GROUP)
            samples[n][i] =
                multiply(samples[n][i], saturate(multiply(alpha[i], args.colour.alpha_scale)));
}

template <int N>
CUDA_INLINE void resample_down_from_frame(const ConvertSpec &spec, const ConvertTileArgs &args,
                                          int grid, int first, int chunk)
{
    const ConvertBandSpec &walk = spec.tile.route[grid][first].y;
    const ConvertBands &bands   = args.route[grid][first].y;

    if (spec.tile.route[grid][first].kind != CONVERT_ROUTE_RESAMPLE)
        return;
    resample_down<N>(
        spec, args, grid, first, chunk, [&](Square(&sums)[N], Band band, int x) CUDA_LAMBDA {
            int next_row = band.first;

            x = clip(x, 0, (args.frame.in[first].width - 1) & -CONVERT_GROUP);
            apply_band(sums, spec, walk, band.weights, bands.span,
                       [&](Group(&samples)[N]) CUDA_LAMBDA {
                           const int row    = tap_source(walk, bands, next_row++);
                           GroupWords words = { 0 };

                           EACH (n, N)
                               load_group(samples[n], spec, first + n, args.frame.in[first + n],
                                          row, x, CONVERT_GROUP, words,
                                          n && shares_previous_plane(spec, first + n));
                           if (first != CONVERT_ALPHA && spec.tile.multiplies_input)
                               premultiply_group(samples, spec, args.frame, row, x, words);
                       });
        });
}

CUDA_INLINE void resample_down_from_tile(const ConvertSpec &spec, const ConvertTileArgs &args,
                                         int component, int chunk)
{
    const int grid              = CONVERT_GRID_CHROMA;
    const ConvertTileGrid &full = args.grid[CONVERT_GRID_FULL];

    resample_down<1>(
        spec, args, grid, component, chunk, [&](Square(&sums)[1], Band band, int x) CUDA_LAMBDA {
            const int top   = args.halo_y - block_y() * full.step_y * CONVERT_GROUP;
            const int group = ((x + args.halo_x) >> 2) - block_x() * full.step_x;
            const int at    = result_offset(args, CONVERT_GRID_FULL, component, top,
                                            smaller(group, full.groups.value - 1));
            int row         = band.first;

            apply_band(sums, spec, spec.tile.route[grid][component].y, band.weights,
                       args.route[grid][component].y.span, [&](Group(&samples)[1]) CUDA_LAMBDA {
                           load_shared_group(samples[0],
                                             at + tap_source(spec.tile.route[grid][component].y,
                                                             args.route[grid][component].y, row++) *
                                                      full.groups.value * CONVERT_VECTOR_BYTES);
                       });
        });
}

CUDA_INLINE void resample_across(const ConvertSpec &spec, const ConvertTileArgs &args, int grid,
                                 int component, int chunk)
{
    const ConvertRoute &route   = args.route[grid][component];
    const ConvertTileGrid &tile = args.grid[grid];
    const ConvertBandSpec &walk = spec.tile.route[grid][component].x;
    const int start             = chunk_start(spec, args, grid, component, chunk);

    share_items(
        tile.groups, tile.row_groups, route.first_thread_across,
        [&](int row_group, int group) CUDA_LAMBDA {
            const int columns = route.columns + row_group * route.columns_pitch;
            Band band         = find_band(walk, route.x, block_x() * tile.step_x + group);
            int column = band.first - start, taps = route.x.span;
            Square sums[1];

            if (spec.tile.chunked) {
                const int skipped = larger(-column, 0);

                taps = smaller(taps, route.source_groups.value * CONVERT_GROUP - column) - skipped;
                column += skipped;
                band.weights += skipped * walk.stride;
            }
            apply_band(sums, spec, walk, band.weights, taps, [&](Group(&samples)[1]) CUDA_LAMBDA {
                load_shared_group(
                    samples[0], columns + convert_column_offset(
                                              tap_source(walk, route.x, start + column++) - start));
            });
            EACH (i, CONVERT_GROUP) {
                const int at =
                    result_offset(args, grid, component, CONVERT_GROUP * row_group + i, group);
                f32x4 row = { { sums[0][0][i], sums[0][1][i], sums[0][2][i], sums[0][3][i] } };

                if (spec.tile.chunked && chunk > 0) {
                    const f32x4 earlier = load_shared<f32x4>(at);

                    EACH (k, CONVERT_GROUP)
                        row.v[k] = add(row.v[k], earlier.v[k]);
                }
                store_shared(at, row);
            }
        });
}

#endif /* CUDA_CONVERT_BANDS_CUH */
