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
 * A route: its components are resampled down, into shared memory, and then across.
 *
 * Both steps are the same product. Four sums share a band of source samples, and a thread applies
 * it to four lines at once: up to 16 multiply-adds for two loads. The step down leaves four rows of
 * a column in each vector, which is just what the step across wants to load.
 */

#ifndef CUDA_CONVERT_BANDS_CUH
#define CUDA_CONVERT_BANDS_CUH

#include "load.cuh"
#include "tile_context.cuh"
#include "turn.cuh"

/** What one band gives for four lines: [sum][line]. */
typedef Group Square[CONVERT_GROUP];

/** @param band  counted from the tile's first */
CUDA_INLINE int band_start(const Tile &tile, int path, int direction, int band)
{
    const ConvertBandSpec &walk   = tile.spec.tile.bands[path][direction];
    const ConvertBandPlace &place = tile.args.places[path][direction];

    band += first_band(tile, path, direction);
    return choose(
        walk.weights == CONVERT_WEIGHTS_FIXED, place.first + band * walk.step,
        convert_run_start(&place, band >> tile.shape.path[path].axis[direction].pieces.log2_bands));
}

CUDA_INLINE f32x4 tap_weights(const ConvertBandSpec &walk, int offset, int tap)
{
    f32x4 weights;

    if (walk.weights != CONVERT_WEIGHTS_FIXED)
        return load_shared<f32x4>(offset, tap * CONVERT_VECTOR_BYTES);
    EACH (k, CONVERT_GROUP)
        weights.v[k] = float_from_bits(spec_word_at(CONVERT_WEIGHTS_WORD + walk.weights_at[k] +
                                                    clip(tap, walk.begin[k], walk.end[k] - 1)));
    return weights;
}

/**
 * Applies one of the tile's bands to N components. fetch(samples, done, tap) gives the lines of the
 * tap that comes `tap` after the first `done`.
 */
template <int N, typename Source>
CUDA_INLINE void apply_band(Square (&sums)[N], const Tile &tile, int path, int direction, int band,
                            Source fetch)
{
    const ConvertBandSpec &walk   = tile.spec.tile.bands[path][direction];
    const ConvertBandShape &bands = tile.shape.path[path].axis[direction];
    const int weights             = bands.weights + band * convert_weights_pitch(bands.span);
    int done                      = 0;

    ROLLED do
    {
        Square earlier[N];

        EACH (n, N) {
            EACH (k, CONVERT_GROUP) {
                EACH (i, CONVERT_GROUP) {
                    earlier[n][k][i] = sums[n][k][i];
                    sums[n][k][i]    = choose(walk.sums_bursts, 0.0f, sums[n][k][i]);
                }
            }
        }
        // The count is constant once specialised, and the driver's compiler unrolls the loop.
        for (int tap = 0; tap < walk.burst; tap++) {
            const f32x4 weight = tap_weights(walk, weights + done * CONVERT_VECTOR_BYTES, tap);
            Group samples[N];

            fetch(samples, done, tap);
            EACH (k, CONVERT_GROUP) {
                const bool skip = (tap < walk.begin[k]) | (tap >= walk.end[k]) |
                                  (walk.skips_zeros && weight.v[k] == 0);

                EACH (n, N)
                    EACH (i, CONVERT_GROUP)
                        sums[n][k][i] =
                            choose(skip, sums[n][k][i],
                                   multiply_add(weight.v[k], samples[n][i], sums[n][k][i]));
            }
        }
        EACH (n, N)
            EACH (k, CONVERT_GROUP)
                EACH (i, CONVERT_GROUP)
                    sums[n][k][i] = choose(walk.sums_bursts, add(earlier[n][k][i], sums[n][k][i]),
                                           sums[n][k][i]);
        done += walk.burst;
    }
    while (!walk.single_burst && done < bands.span)
        ;
}

/** Gives the columns of a group that lie beyond the picture the sums of its edge. */
CUDA_INLINE void repeat_edge_columns(int offset, const ConvertBandPlace &place, int x)
{
    f32x4 columns[CONVERT_GROUP];

    EACH (i, CONVERT_GROUP)
        columns[i] = load_shared<f32x4>(offset + (clip(x + i, place.lowest, place.highest) & 3) *
                                                     CONVERT_VECTOR_BYTES);
    EACH (i, CONVERT_GROUP)
        store_shared(offset + i * CONVERT_VECTOR_BYTES, columns[i]);
}

/**
 * Fills a route's column buffer. fetch(samples, row, x) gives its N components' group at x, in a
 * row that is counted from the picture's top. Both are inside the picture.
 */
template <int N, typename Source>
CUDA_INLINE void resample_down(const Tile &tile, int route, Source fetch)
{
    const int path                 = convert_route_path(route);
    const ConvertPathShape &shape  = tile.shape.path[path];
    const ConvertBandPlace &across = tile.args.places[path][CONVERT_ACROSS];
    const ConvertBandPlace &down   = tile.args.places[path][CONVERT_DOWN];
    const int left                 = band_start(tile, path, CONVERT_ACROSS, 0) & -CONVERT_GROUP;

    share_rows(
        tile, shape.source_groups, shape.axis[CONVERT_DOWN].count,
        tile.shape.route[route].first_thread[CONVERT_DOWN], [&](int band, int group) CUDA_LAMBDA {
            const int x      = left + CONVERT_GROUP * group;
            const int inside = clip(x, across.lowest, across.highest) & -CONVERT_GROUP;
            const int top    = band_start(tile, path, CONVERT_DOWN, band) - down.lowest;
            const int at     = tile.shape.route[route].columns + band * shape.columns_pitch +
                           convert_column_offset(CONVERT_GROUP * group);
            const int to_next = shape.axis[CONVERT_DOWN].count * shape.columns_pitch;
            Square sums[N]    = {};

            apply_band(sums, tile, path, CONVERT_DOWN, band,
                       [&](Group(&samples)[N], int done, int tap) CUDA_LAMBDA {
                           fetch(samples,
                                 nearest_row(top + done + tap, down.highest - down.lowest + 1,
                                             tile.spec.tile.bands[path][CONVERT_DOWN].by_field),
                                 inside);
                       });
            EACH (n, N)
                EACH (i, CONVERT_GROUP)
                    store_shared(
                        at, f32x4{ { sums[n][0][i], sums[n][1][i], sums[n][2][i], sums[n][3][i] } },
                        n * to_next + i * CONVERT_VECTOR_BYTES);
            if (x < across.lowest || x + CONVERT_GROUP - 1 > across.highest)
                EACH (n, N)
                    repeat_edge_columns(at + n * to_next, across, x);
        });
}

/**
 * A column buffer has a gap after every eight columns. `count` columns cross count / 8 of them, or
 * one more, depending on where they start.
 * @return the bytes of that one more, or 0
 */
CUDA_INLINE int further_gap(int first, int count)
{
    // A table with a byte for each count % 8, set where first % 8 + count % 8 reaches 8.
    const u64 gaps = 0x0101010101010101ULL * CONVERT_VECTOR_BYTES << 8 << 8 * (7 - (first & 7));

    return (int)choose(count & 7,
                       permute_bytes((u32)(gaps >> 8 * (count & 4)), 0, 0x4440 | (count & 3)), 0U);
}

/**
 * Resamples one square of N components across from a route's column buffer, as [component][row].
 * @param row  the band down. If N is 1, those of V are counted on from U's.
 */
template <int N>
CUDA_INLINE void make_squares(f32x4 (&squares)[N][CONVERT_GROUP], const Tile &tile, int route,
                              int row, int band)
{
    const int path                = convert_route_path(route);
    const ConvertBandSpec &walk   = tile.spec.tile.bands[path][CONVERT_ACROSS];
    const ConvertPathShape &shape = tile.shape.path[path];
    const bool fixed              = walk.weights == CONVERT_WEIGHTS_FIXED;
    const int start               = band_start(tile, path, CONVERT_ACROSS, 0);
    const int lead                = choose(fixed && walk.lead >= 0, walk.lead, start & 3);
    // Whole eights of columns are kept apart, since the offsets of the rest then fold.
    const int eights = choose(fixed, band * (walk.step & -8), 0);
    const int rest   = lead + choose(fixed, band * (walk.step & 7),
                                     band_start(tile, path, CONVERT_ACROSS, band) - start);
    const int at =
        tile.shape.route[route].columns + row * shape.columns_pitch + convert_column_offset(eights);
    Square sums[N] = {};

    apply_band(sums, tile, path, CONVERT_ACROSS, band,
               [&](Group(&samples)[N], int done, int tap) CUDA_LAMBDA {
                   EACH (n, N)
                       load_shared_group(
                           samples[n],
                           at + convert_column_offset(rest + done) + further_gap(rest + done, tap),
                           convert_column_offset(tap) +
                               n * shape.axis[CONVERT_DOWN].count * shape.columns_pitch);
               });
    EACH (n, N)
        EACH (i, CONVERT_GROUP)
            squares[n][i] = f32x4{ { sums[n][0][i], sums[n][1][i], sums[n][2][i], sums[n][3][i] } };
}

/** Makes all of a route's squares. deliver(squares, row, band) takes each. */
template <int N, typename Sink>
CUDA_INLINE void resample_across(const Tile &tile, int route, Sink deliver)
{
    const ConvertPathShape &shape = tile.shape.path[convert_route_path(route)];

    share_patches(
        tile, shape.groups, convert_route_components(route) / N * shape.axis[CONVERT_DOWN].count,
        tile.shape.route[route].first_thread[CONVERT_ACROSS],
        tile.spec.tile.by_plane && swaps_axes(tile.spec), [&](int row, int band) CUDA_LAMBDA {
            f32x4 squares[N][CONVERT_GROUP];

            make_squares(squares, tile, route, row, band);
            deliver(squares, row, band);
        });
}

#endif /* CUDA_CONVERT_BANDS_CUH */
