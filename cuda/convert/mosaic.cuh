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
 * Fills a brick with R, G and B from a Bayer mosaic, demosaicing in registers.
 */

#ifndef CUDA_CONVERT_MOSAIC_CUH
#define CUDA_CONVERT_MOSAIC_CUH

#include "load.cuh"

#define MOSAIC_REACH   2 ///< sites that the filters read on each side
#define MOSAIC_COLUMNS (CONVERT_GROUP + 2 * MOSAIC_REACH)
#define MOSAIC_PAIRS   (MOSAIC_COLUMNS / 2)

/** A row of sites as they are stored, two in each word. */
typedef u32 SitePairs[MOSAIC_PAIRS];

/** The byte of its word at which a pair starts. A group of 8-bit sites is loaded as one word. */
CUDA_INLINE int start_of_pair(int pair, int bytes)
{
    return pair == 2 && bytes == 1 ? 2 : 0;
}

/**
 * Reflects a position about the first and the last, which keeps its colour. One too far out for
 * that is never used, and only has to be safe to read.
 */
CUDA_INLINE int reflect(int position, int last)
{
    const int from_last = last - larger(position, -position);
    const int inside    = last - larger(from_last, -from_last);

    return smaller(larger(inside, -inside), last);
}

CUDA_INLINE void load_inner_sites(SitePairs &pairs, u64 group, int bytes)
{
    pairs[0] = load_word(group - 2 * bytes, 2 * bytes);
    if (bytes == 1) {
        pairs[1] = pairs[2] = load_global<u32>(group);
    } else {
        const u32x2 own = load_global<u32x2>(group);

        pairs[1] = own.v[0];
        pairs[2] = own.v[1];
    }
    pairs[3] = load_word(group + CONVERT_GROUP * bytes, 2 * bytes);
}

/** @param row  its address, at any alignment */
CUDA_INLINE void load_any_sites(SitePairs &pairs, u64 row, const int (&columns)[MOSAIC_COLUMNS],
                                int bytes)
{
    EACH (i, MOSAIC_PAIRS) {
        const u32 left  = load_unaligned(add_product(row, columns[2 * i], bytes), bytes);
        const u32 right = load_unaligned(add_product(row, columns[2 * i + 1], bytes), bytes);

        pairs[i] = (left | right << 8 * bytes) << 8 * start_of_pair(i, bytes);
    }
    if (bytes == 1)
        pairs[1] = pairs[2] = pairs[1] | pairs[2];
}

/** The sites of ROWS rows around the group at (x, y) of the crop. */
template <int ROWS>
CUDA_INLINE void load_sites(SitePairs (&pairs)[ROWS], const ConvertSpec &spec,
                            const ConvertArgs &args, int x, int y)
{
    const ConvertMosaicFrame &frame = args.mosaic;
    const int left = frame.crop_x + x - MOSAIC_REACH, top = frame.crop_y + y - MOSAIC_REACH;
    const int bytes = spec.in.field[0].bytes;
    int columns[MOSAIC_COLUMNS];

    if (spec.loading == CONVERT_LOAD_VECTORS && (left | top) >= 0 &&
        left + MOSAIC_COLUMNS - 1 <= frame.last_x && top + ROWS - 1 <= frame.last_y) {
        const u64 first = locate(args.in[0], y - MOSAIC_REACH, x * bytes);

        EACH (k, ROWS)
            load_inner_sites(pairs[k], add_product(first, k, args.in[0].pitch), bytes);
        return;
    }
    EACH (i, MOSAIC_COLUMNS)
        columns[i] = reflect(left + i, frame.last_x) - frame.crop_x;
    EACH (k, ROWS)
        load_any_sites(pairs[k],
                       locate(args.in[0], reflect(top + k, frame.last_y) - frame.crop_y, 0),
                       columns, bytes);
}

/** Site i of a row, as a subnormal float. */
CUDA_INLINE float decode_site(const ConvertSpec &spec, const SitePairs &pairs, int i)
{
    const int bytes = spec.in.field[0].bytes, first = start_of_pair(i / 2, bytes) + i % 2 * bytes;
    const int high = first + !spec.in.big_endian;
    const u32 code =
        choose(bytes == 1, SELECTOR(0, first, ZERO_BYTE, 0), SELECTOR(0, high, high ^ 1, 0));

    return float_from_bits(
        permute_bytes(pairs[i / 2], 0, code | SELECTOR(ZERO_BYTE, 0, 0, ZERO_BYTE)));
}

/** What the filters multiply levels by, to take the largest code to 1. */
CUDA_INLINE float gain_of_filters(const ConvertSpec &spec)
{
    const float unit = float_from_bits(power_of_two_bits(CONVERT_SUBNORMAL_SCALE));

    return choose(
        spec.mosaic.balances, float_from_bits(power_of_two_bits(CONVERT_MOSAIC_HEADROOM)),
        multiply(unit, choose(spec.in.field[0].bytes == 1, 256 / 255.0f, 65536 / 65535.0f)));
}

/** The level of a site, and sums of those around it. */
struct Neighbours {
    float centre, across, down, diagonal, far_across, far_down;
    float gain; ///< see gain_of_filters()
};

CUDA_INLINE float weighed(const Neighbours &n, float weight, float level, float sum = -0.0f)
{
    return multiply_add(multiply(weight, n.gain), level, sum);
}

/* The filters are those of Malvar, He and Cutler (2004). Each is the bilinear one, plus a share of
 * the curvature of the site's own colour. */

/** @param result  green, and the colour of the diagonal neighbours */
CUDA_INLINE void estimate_at_red_or_blue(float (&result)[2], const Neighbours &n, bool malvar)
{
    const float curvature = multiply_add(-0.25f, add(n.far_across, n.far_down), n.centre);

    result[0] = weighed(n, 0.25f, add(n.across, n.down),
                        choose(malvar, weighed(n, 0.5f, curvature), -0.0f));
    result[1] = weighed(n, 0.25f, n.diagonal, choose(malvar, weighed(n, 0.75f, curvature), -0.0f));
}

/** @param result  the colour of the neighbours across, and of those above and below */
CUDA_INLINE void estimate_at_green(float (&result)[2], const Neighbours &n, bool malvar)
{
    const float shared  = weighed(n, -0.125f, n.diagonal, weighed(n, 0.625f, n.centre));
    const float near[2] = { n.across, n.down }, far[2] = { n.far_across, n.far_down };

    EACH (d, 2)
        result[d] = weighed(
            n, 0.5f, near[d],
            choose(malvar, weighed(n, 0.0625f, far[1 - d], weighed(n, -0.125f, far[d], shared)),
                   -0.0f));
}

CUDA_INLINE void demosaic_site(float (&rgb)[3], const Neighbours &n, const ConvertMosaicSpec &spec,
                               bool red_column, bool red_row)
{
    const bool malvar = spec.demosaic == CONVERT_DEMOSAIC_MALVAR, green = red_column != red_row;
    const float own = weighed(n, 1, n.centre);
    float at_green[2], at_other[2];

    estimate_at_green(at_green, n, malvar);
    estimate_at_red_or_blue(at_other, n, malvar);

    const float of_row    = choose(green, at_green[0], own);
    const float of_others = choose(green, at_green[1], at_other[1]);

    rgb[0] = choose(red_row, of_row, of_others);
    rgb[1] = choose(green, own, at_other[0]);
    rgb[2] = choose(red_row, of_others, of_row);
    EACH (c, 3)
        rgb[c] = choose(spec.clips, saturate(rgb[c]), rgb[c]);
}

/** Fills the full grid with 0..1, or where a component is raw with the output's code. y is even. A
 * brick outside the picture gets the samples of one inside. */
template <int ROWS>
CUDA_INLINE void fill_from_mosaic(Brick &brick, const ConvertSpec &spec, const ConvertArgs &args,
                                  int x, int y)
{
    const ConvertMosaicLevels &levels = args.colour.mosaic;
    const int red_x = spec.mosaic.red_x, red_y = spec.mosaic.red_y ^ spec.window.lag;
    SitePairs pairs[ROWS + 2 * MOSAIC_REACH];
    float at[ROWS + 2 * MOSAIC_REACH][MOSAIC_COLUMNS];

    load_sites(pairs, spec, args, clip(x, 0, (args.in[0].width - 1) & -CONVERT_GROUP),
               y + spec.window.lag);
    EACH (k, ROWS + 2 * MOSAIC_REACH) {
        EACH (i, MOSAIC_COLUMNS) {
            const int c       = ((i & 1) ^ red_x) + ((k & 1) ^ red_y);
            const float code  = decode_site(spec, pairs[k], i);
            const float level = multiply_add(
                code, choose(c == 1, levels.gain[1], choose(c, levels.gain[2], levels.gain[0])),
                choose(c == 1, levels.offset[1], choose(c, levels.offset[2], levels.offset[0])));

            at[k][i] = choose(spec.mosaic.balances, level, code);
        }
    }
    Repeat<ROWS * CONVERT_GROUP>::run([&](int n) CUDA_LAMBDA {
        const int row = n / CONVERT_GROUP, column = n % CONVERT_GROUP;
        const int k = row + MOSAIC_REACH, i = column + MOSAIC_REACH;
        const Neighbours neighbours = {
            at[k][i],
            add(at[k][i - 1], at[k][i + 1]),
            add(at[k - 1][i], at[k + 1][i]),
            add(add(at[k - 1][i - 1], at[k - 1][i + 1]), add(at[k + 1][i - 1], at[k + 1][i + 1])),
            add(at[k][i - 2], at[k][i + 2]),
            add(at[k - 2][i], at[k + 2][i]),
            gain_of_filters(spec),
        };
        float rgb[3];

        demosaic_site(rgb, neighbours, spec.mosaic, (i & 1) == red_x, (k & 1) == red_y);
        EACH (c, 3) {
            const u32 code = scale_and_round(rgb[c], largest_code(spec.out.field[c].depth));

            brick.at[CONVERT_GRID_FULL][c][row][column] =
                choose(has_bit(spec.raw, c), float_from_bits(code), rgb[c]);
        }
    });
}

#endif /* CUDA_CONVERT_MOSAIC_CUH */
