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
 * A pixel's way through a LUT: a curve for each channel, a cube, or one after the other.
 */

#ifndef CUDA_CONVERT_LUT_CUH
#define CUDA_CONVERT_LUT_CUH

#include "transfer.cuh"

CUDA_INLINE float share_of_domain(const ConvertDomain &domain, int channel, float value)
{
    return multiply_add(value, domain.scale[channel], domain.offset[channel]);
}

CUDA_INLINE void apply_curves(Colour &colour, const ConvertLutSpec &spec,
                              const ConvertLutArgs &args)
{
    EACH (c, 3) {
        const float share    = saturate(share_of_domain(args.values.curve, c, colour[c]));
        const float position = multiply(share, float_from_int(spec.shape.curve_size - 1));
        const int row        = scale_and_floor(position, 1);
        const f32x2 line     = load_global<f32x2>(
            add_product(args.table, row, CONVERT_CURVE_ROW_BYTES) + convert_curve_offset(&spec, c));

        colour[c] = multiply_add(subtract(position, float_from_int(row)), line.v[1], line.v[0]);
    }
}

CUDA_INLINE f32x4 load_point(const ConvertLutSpec &spec, u64 address)
{
    if (!spec.packed)
        return load_global<f32x4>(address);

#ifdef __NVCC__
    // nvcc 13.0 never finishes if it can see that both branches read the same address.
    asm("" : "+l"(address));
#endif
    const u32x2 words = load_global<u32x2>(address);

    return { { float_from_bits(words.v[0]), float_from_bits(words.v[1]),
               float_from_bits(permute_bytes(words.v[0], words.v[1], 0x3043)) } };
}

/**
 * Tetrahedral interpolation. The four points are a walk from the cell's first corner to its last,
 * along the axis with the greatest fraction first. Each axis has a key, with its fraction at the
 * top and its step at the bottom, so sorting the keys gives both the weights and the walk.
 */
CUDA_INLINE void apply_cube(Colour &colour, const ConvertLutSpec &spec, const ConvertLutArgs &args)
{
    const int bits = spec.fraction_bits, bytes = convert_point_bytes(&spec);
    const int size = spec.shape.cube_size, steps[] = { 1, size, size * size };
    const int diagonal = (steps[0] + steps[1] + steps[2]) * bytes;
    const u32 key_unit = 1 << (32 - bits);
    u32 keys[3];
    int corner = 0;

    EACH (c, 3) {
        const float share = choose(spec.shape.cube_scales,
                                   share_of_domain(args.values.cube, c, colour[c]), colour[c]);
        // A share of 1 falls just short of the last point, and so in the last cell.
        const u32 position = scale_and_round(saturate(share), ((size - 1) << bits) - 1);

        corner += (int)(position >> bits) * steps[c];
        keys[c] = position * key_unit + steps[c];
    }

    const u32 higher      = choose(keys[0] > keys[1], keys[0], keys[1]);
    const u32 lower       = choose(keys[0] < keys[1], keys[0], keys[1]);
    const u32 most        = choose(higher > keys[2], higher, keys[2]);
    const u32 least       = choose(lower < keys[2], lower, keys[2]);
    const u32 middle      = keys[0] ^ keys[1] ^ keys[2] ^ most ^ least;
    const u64 start       = add_product(args.table, corner, bytes);
    const u64 addresses[] = { start, add_product(start, (int)(most & (key_unit - 1)), bytes),
                              add_product(start, (int)(least & (key_unit - 1)), -bytes) + diagonal,
                              start + diagonal };
    // As mantissas under this exponent, the fractions differ by weights that suit the points.
    const u32 unit =
        power_of_two_bits(spec.packed ? CONVERT_SUBNORMAL_SCALE + CONVERT_LOG2_PACKED_SPAN : 0);
    const u32 mantissas[] = { 1 << 23, most >> 9, middle >> 9, least >> 9, 0 };
    f32x4 points[4];

    EACH (k, 4)
        points[k] = load_point(spec, addresses[k]);

    // Sums start from the points' zeros. Were those unused, the driver would split each load in
    // two.
    const float zeros[] = { add(points[0].v[3], points[3].v[3]), points[1].v[3], points[2].v[3] };

    EACH (c, 3) {
        colour[c] = choose(spec.packed, args.values.packed_zero, zeros[c]);
        EACH (k, 4)
            colour[c] = multiply_add(subtract(float_from_bits(unit + mantissas[k]),
                                              float_from_bits(unit + mantissas[k + 1])),
                                     points[k].v[c], colour[c]);
    }
}

CUDA_INLINE void apply_lut(Colour &colour, const ConvertLutSpec &spec, const ConvertLutArgs &args)
{
    if (spec.shape.curve_size)
        apply_curves(colour, spec, args);
    if (spec.shape.cube_size)
        apply_cube(colour, spec, args);
    EACH (c, 3)
        colour[c] = choose(spec.shape.clips, saturate(colour[c]), colour[c]);
}

#endif /* CUDA_CONVERT_LUT_CUH */
