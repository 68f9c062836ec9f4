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
 * The last stage of every kernel: matrix, alpha, quantisation, padding and store.
 */

#ifndef CUDA_CONVERT_FINISH_CUH
#define CUDA_CONVERT_FINISH_CUH

#include "dither.cuh"
#include "store.cuh"
#include "turn.cuh"

CUDA_INLINE u32 quantise(const ConvertSpec &spec, const ConvertColourArgs &args, int component,
                         float value, float threshold)
{
    const int depth     = spec.out.field[component].depth;
    const u32 largest   = largest_code(depth);
    const float clipped = saturate(value);
    const float top     = float_from_u32(largest);
    const u32 dithered  = scale_and_floor(multiply_add(clipped, top, threshold), 1);
    const u32 small     = choose(spec.dither_bits, dithered, scale_and_round(clipped, largest));
    const u32 integer   = choose(depth == 32, u32_from_float(multiply(clipped, top)), small);

    float real = choose(spec.clamp, clipped, value);
    real = choose(spec.normalise, multiply_add(real, args.gain[component], args.offset[component]),
                  real);

    const u32 narrow =
        choose(spec.out.is_bfloat, convert_to_bfloat(float_bits(real)), half_from_float(real));
    return choose(spec.out.is_float, choose(depth == 32, float_bits(real), narrow), integer);
}

CUDA_INLINE float alpha_factor(bool dividing, float alpha)
{
    alpha = saturate(alpha);
    return dividing ? choose(alpha > 0, divide(1, alpha), 0.0f) : alpha;
}

/** What is left of a row of the last matrix after ConvertSpec.mixes_first. */
CUDA_INLINE float finish_mixed(const float (&row)[4], int component, const float (&in)[4])
{
    return component ? multiply_add(row[2], in[2], multiply_add(row[0], in[1], row[3]))
                     : add(in[0], row[3]);
}

/**
 * One row of one component of a brick.
 * @param left,top  the brick's corner on the component's own grid
 * @param square    see ordered_threshold()
 */
CUDA_INLINE void make_codes(u32 (&codes)[CONVERT_GROUP], const ConvertSpec &spec,
                            const ConvertArgs &args, const Brick &brick, int component, int left,
                            int top, int square, int row)
{
    const ConvertColourArgs &colour = args.colour;
    const bool on_chroma            = convert_is_chroma(component) && is_subsampled(spec.out);
    const ConvertRect &area         = args.picture[convert_is_chroma(component)];
    const bool row_inside           = top + row >= area.top && top + row < area.bottom;
    const u32 noise = spec.blue_noise ? load_blue_noise(spec, colour.noise, left, top + row) : 0;

    EACH (i, CONVERT_GROUP) {
        float in[4], value;

        EACH (c, 4)
            in[c] = choose(on_chroma, brick.at[CONVERT_GRID_CHROMA][c][row][i],
                           brick.at[CONVERT_GRID_FULL][c][row][i]);

        const float alpha = multiply(in[CONVERT_ALPHA], colour.alpha_scale);
        if (component == CONVERT_ALPHA) {
            value = choose(spec.keeps_alpha, alpha, 1.0f);
        } else {
            value = transform(colour.matrix, spec.terms, component, in[0], in[1], in[2]);
            value = choose(spec.mixes_first,
                           finish_mixed(colour.matrix.m[component], component, in), value);
            // The controls add nothing to chroma, so its grid needs no alpha for this.
            if (spec.lift_by_alpha && !on_chroma)
                value = multiply_add(saturate(alpha), colour.late_offset[component], value);
            if (spec.alpha_step != CONVERT_ALPHA_KEEP)
                value = multiply_add(value,
                                     alpha_factor(spec.alpha_step == CONVERT_ALPHA_DIVIDE, alpha),
                                     colour.late_offset[component]);
        }

        u32 code = quantise(spec, colour, component, value,
                            choose(spec.blue_noise, blue_threshold(noise, i),
                                   ordered_threshold(spec, bayer(left, top), square, i, row)));
        code     = choose(has_bit(spec.raw, component), float_bits(in[component]), code);
        if (component == CONVERT_ALPHA && !spec.keeps_alpha && !spec.out.is_float)
            code = largest_code(spec.out.field[CONVERT_ALPHA].depth);

        const bool inside = row_inside && left + i >= area.left && left + i < area.right;
        codes[i]          = choose(spec.pad && !inside, colour.pad[component], code);
    }
}

/**
 * Writes the spec.rows rows, at most ROWS, of the group at (x, y). Both are multiples of the
 * brick's size, and may lie beyond the frame.
 * @param exchange  see store_group()
 */
template <int ROWS>
CUDA_INLINE void finish_brick(const ConvertSpec &spec, const ConvertArgs &args, const Brick &brick,
                              int x, int y, int exchange)
{
    const ConvertLayout &out = spec.out;
    const bool planar        = out.packing == CONVERT_PLANAR;
    const bool semi_planar   = out.packing == CONVERT_SEMI_PLANAR;

    // Unless it is ragged, a brick is in the frame or is not. Coalescing needs every lane, though.
    if (!spec.ragged_out &&
        ((!spec.coalescing && x >= args.out[0].width) || y >= args.out[0].height))
        return;
    Repeat<ROWS>::run([&](int row) CUDA_LAMBDA {
        const int chroma_y = (y >> out.log2_chroma_h) + row;
        Codes codes;

        if (row >= spec.rows)
            return;
        EACH (c, 4) {
            const int shift_x = log2_step_x(out, c), shift_y = log2_step_y(out, c);

            make_codes(codes[c], spec, args, brick, c, x >> shift_x, y >> shift_y,
                       smaller(CONVERT_GROUP >> shift_x, spec.rows >> shift_y), row);
        }

        if (!spec.ragged_out || y + row < args.out[0].height) {
            store_first_plane(spec, args.out[0], codes, x, y + row, exchange);
            if (planar && out.field[CONVERT_ALPHA].depth)
                store_plane<CONVERT_ALPHA, CONVERT_ALPHA>(spec, args.out[CONVERT_ALPHA], codes,
                                                          CONVERT_ALPHA_MASK, x, CONVERT_GROUP,
                                                          y + row, exchange);
        }
        if ((planar || semi_planar) && out.field[1].depth && row < spec.rows >> out.log2_chroma_h &&
            (!spec.ragged_out || chroma_y < args.out[1].height))
            store_chroma(spec, args, codes, x >> out.log2_chroma_w,
                         CONVERT_GROUP >> out.log2_chroma_w, chroma_y, exchange);
    });
}

/**
 * Writes 4x4 samples of component 0 if N is 1, or else of components 1 and 2, which need no others.
 * @param corner  on their grid, before any turn. Its coordinates are multiples of 4, and may lie
 *                beyond the frame.
 */
template <int N>
CUDA_INLINE void finish_squares(const ConvertSpec &spec, const ConvertArgs &args,
                                const f32x4 (*squares)[CONVERT_GROUP], Corner corner)
{
    const int first = N - 1;
    const bool on_canvas =
        turn_corner(corner, spec, args, N == 1 ? CONVERT_GRID_FULL : CONVERT_GRID_CHROMA);
    const int x = corner.x, y = corner.y;
    Brick brick = {};

    if (!on_canvas || x >= args.out[first].width || y >= args.out[first].height)
        return;
    EACH (grid, CONVERT_GRIDS) {
        EACH (n, N) {
            EACH (row, CONVERT_GROUP)
                EACH (i, CONVERT_GROUP)
                    brick.at[grid][first + n][row][i] = squares[n][row].v[i];
            turn_square(brick.at[grid][first + n], spec.turn, 0, 0);
        }
    }
    Repeat<CONVERT_GROUP>::run([&](int row) CUDA_LAMBDA {
        Codes codes = {};

        EACH (n, N)
            make_codes(codes[first + n], spec, args, brick, first + n, x, y, CONVERT_GROUP, row);
        if (spec.ragged_out && y + row >= args.out[first].height)
            return;
        if (N == 1)
            store_plane<0, 0>(spec, args.out[0], codes, 1 << 0, x, CONVERT_GROUP, y + row,
                              NO_EXCHANGE);
        else
            store_chroma(spec, args, codes, x, CONVERT_GROUP, y + row, NO_EXCHANGE);
    });
}

#endif /* CUDA_CONVERT_FINISH_CUH */
