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
 * Between signals and light: the transfers, and constant luminance.
 *
 * The logarithm of a negative number is NaN, which saturate() turns into 0. That clips for free.
 */

#ifndef CUDA_CONVERT_TRANSFER_CUH
#define CUDA_CONVERT_TRANSFER_CUH

#include "common.cuh"

#define LOG2_E 1.4426950408889634
/** log2(CONVERT_HLG_NITS / CONVERT_WHITE_NITS / 3 ^ CONVERT_HLG_GAMMA) */
#define LOG2_HLG_GAIN 0.398493367f

typedef float Colour[3];

CUDA_INLINE float power(float base, float exponent)
{
    return fast_exp2(multiply(fast_log2(base), exponent));
}

CUDA_INLINE float luminance(const float (&weights)[3], const Colour &colour)
{
    return multiply_add(weights[2], colour[2],
                        multiply_add(weights[1], colour[1], multiply(weights[0], colour[0])));
}

CUDA_INLINE void apply_matrix(Colour &colour, const ConvertMatrix &matrix, int terms)
{
    const Colour in = { colour[0], colour[1], colour[2] };

    EACH (c, 3)
        colour[c] = transform(matrix, terms, c, in[0], in[1], in[2]);
}

/** A line up to light `beta`, then alpha * light ^ exponent - (alpha - 1). */
struct ToeCurve {
    float alpha, beta, slope, exponent;
};

#define SRGB_CURVE                           \
    ToeCurve                                 \
    {                                        \
        1.055f, 0.0031308f, 12.92f, 1 / 2.4f \
    }
#define CAMERA_CURVE                                                                          \
    ToeCurve                                                                                  \
    {                                                                                         \
        (float)CONVERT_CAMERA_ALPHA, (float)CONVERT_CAMERA_BETA, (float)CONVERT_CAMERA_SLOPE, \
            (float)CONVERT_CAMERA_POWER                                                       \
    }

CUDA_INLINE float decode_toe(ToeCurve curve, float signal)
{
    const float base = multiply_add(signal, 1 / curve.alpha, 1 - 1 / curve.alpha);

    return choose(signal > curve.beta * curve.slope, power(base, 1 / curve.exponent),
                  multiply(maximum(signal, 0), 1 / curve.slope));
}

CUDA_INLINE float encode_toe(ToeCurve curve, float light)
{
    return choose(light > curve.beta,
                  multiply_add(power(light, curve.exponent), curve.alpha, 1 - curve.alpha),
                  multiply(maximum(light, 0), curve.slope));
}

CUDA_INLINE float mirrored_power(float value, float exponent)
{
    const float size = power(absolute(value), exponent);

    return choose(value < 0, -size, size);
}

/* These two read the tables. The formulas would take up to five logarithms and exponentials, and
 * the units that compute those are what limits a light kernel. */

CUDA_INLINE float root_of_pq(float signal)
{
    const float clipped = saturate(signal);
    const f32x2 line =
        load_shared<f32x2>(scale_and_floor(clipped, CONVERT_TABLE_SEGMENTS) * (u32)sizeof(f32x2));

    return multiply_add(line.v[1], clipped, line.v[0]);
}

/** @param share  of the curve's highest light, 0 to 1 */
CUDA_INLINE float encode_by_table(const ConvertLightSpec &spec, float share)
{
    const int table  = convert_decodes_by_table(&spec) * CONVERT_LIGHT_TABLE_BYTES;
    const int lowest = (int)power_of_two_bits(-CONVERT_TABLE_OCTAVES),
              bits   = 23 - CONVERT_OCTAVE_BITS;
    const u32 index  = shift_right(larger((int)float_bits(share), lowest), bits);
    const f32x2 line = load_shared<f32x2>(index * (u32)sizeof(f32x2),
                                          table - (lowest >> bits) * (int)sizeof(f32x2));

    return multiply_add(line.v[1], share, line.v[0]);
}

/** To three times the scene's light. @return the gain that makes it the display's */
CUDA_INLINE float decode_hlg(Colour &colour, const ConvertLightArgs &args)
{
    EACH (c, 3) {
        const float signal = saturate(colour[c]);
        const float growth = fast_exp2(
            multiply_add(signal, LOG2_E / CONVERT_HLG_A, -CONVERT_HLG_C * LOG2_E / CONVERT_HLG_A));

        colour[c] = choose(signal > 0.5f, multiply_add(growth, 0.25f, CONVERT_HLG_B / 4),
                           multiply(signal, signal));
    }
    return fast_exp2(multiply_add(fast_log2(maximum(luminance(args.in_luma, colour), 0)),
                                  CONVERT_HLG_GAMMA - 1, LOG2_HLG_GAIN));
}

CUDA_INLINE void encode_hlg(Colour &colour, const ConvertLightSpec &spec,
                            const ConvertLightArgs &args)
{
    const float scale = CONVERT_WHITE_NITS / CONVERT_HLG_NITS;

    EACH (c, 3)
        colour[c] = maximum(colour[c], 0);
    const float gain = multiply(
        power(multiply(luminance(args.out_luma, colour), scale), 1 / CONVERT_HLG_GAMMA - 1), scale);
    EACH (c, 3)
        colour[c] = encode_by_table(spec, saturate(multiply(colour[c], gain)));
}

/**
 * To light, but for the gamut matrix's scale. PQ and HLG end with a multiplication, which is left
 * to the caller, since it can be part of its next step.
 * @return whether there are such factors
 */
CUDA_INLINE bool decode_curve(Colour &colour, Colour &factors, int curve,
                              const ConvertLightArgs &args)
{
    if (curve == CONVERT_CURVE_POWER) {
        EACH (c, 3)
            colour[c] = power(maximum(colour[c], 0), args.in_power);
    } else if (curve == CONVERT_CURVE_MIRRORED) {
        EACH (c, 3)
            colour[c] = mirrored_power(colour[c], args.in_power);
    } else if (curve == CONVERT_CURVE_SRGB) {
        EACH (c, 3)
            colour[c] = decode_toe(SRGB_CURVE, colour[c]);
    } else if (curve == CONVERT_CURVE_PQ) {
        EACH (c, 3)
            factors[c] = colour[c] = root_of_pq(colour[c]);
    } else if (curve == CONVERT_CURVE_HLG) {
        factors[0] = factors[1] = factors[2] = decode_hlg(colour, args);
    }
    return curve == CONVERT_CURVE_PQ || curve == CONVERT_CURVE_HLG;
}

/** @param log_gain  from map_largest_channel(), if that ran. A power curve takes it for next to
 * nothing. */
CUDA_INLINE void encode_curve(Colour &colour, const ConvertLightSpec &spec,
                              const ConvertLightArgs &args, float log_gain)
{
    const int curve       = spec.out_curve;
    const bool mapped     = spec.tone != CONVERT_TONE_NONE;
    const bool has_gain   = mapped && spec.tone != CONVERT_TONE_PERCEPTUAL;
    const float log_scale = choose(
        has_gain, multiply_add(log_gain, args.out_power, args.out_log_scale), args.out_log_scale);

    EACH (c, 3)
        colour[c] = choose(has_gain && curve != CONVERT_CURVE_POWER,
                           maximum(multiply(colour[c], fast_exp2(log_gain)), 0), colour[c]);
    if (curve == CONVERT_CURVE_POWER) {
        // Mapped colours are within 0..1 already, so only a NaN gain has to be caught.
        const bool in_range = mapped && spec.bounded;
        const float finite  = choose(in_range && has_gain, maximum(log_scale, -1000), log_scale);

        EACH (c, 3) {
            const float signal =
                fast_exp2(multiply_add(fast_log2(colour[c]), args.out_power, finite));

            colour[c] = choose(in_range, signal, saturate(signal));
        }
    } else if (curve == CONVERT_CURVE_MIRRORED) {
        EACH (c, 3)
            colour[c] = mirrored_power(colour[c], args.out_power);
    } else if (curve == CONVERT_CURVE_SRGB) {
        EACH (c, 3)
            colour[c] = encode_toe(SRGB_CURVE, saturate(colour[c]));
    } else if (curve == CONVERT_CURVE_PQ) {
        EACH (c, 3)
            colour[c] = encode_by_table(
                spec, saturate(multiply(colour[c], CONVERT_WHITE_NITS / CONVERT_PQ_NITS)));
    } else if (curve == CONVERT_CURVE_HLG) {
        encode_hlg(colour, spec, args);
    } else if (mapped) {
        EACH (c, 3)
            colour[c] = multiply(colour[c], fast_exp2(args.out_log_scale));
    }
}

CUDA_INLINE float constant_reach(const ConvertLightArgs &args, int axis, float difference)
{
    return choose(difference > 0, args.constant_reach[axis][1], args.constant_reach[axis][0]);
}

CUDA_INLINE void from_constant_luminance(Colour &colour, const ConvertLightArgs &args)
{
    const float blue = multiply_add(colour[1], constant_reach(args, 0, colour[1]), colour[0]);
    const float red  = multiply_add(colour[2], constant_reach(args, 1, colour[2]), colour[0]);
    float green      = decode_toe(CAMERA_CURVE, colour[0]);

    green     = multiply_add(-args.constant_luma[0], decode_toe(CAMERA_CURVE, red), green);
    green     = multiply_add(-args.constant_luma[2], decode_toe(CAMERA_CURVE, blue), green);
    colour[0] = maximum(red, 0);
    colour[1] = encode_toe(CAMERA_CURVE, multiply(green, fast_reciprocal(args.constant_luma[1])));
    colour[2] = maximum(blue, 0);
}

CUDA_INLINE void to_constant_luminance(Colour &colour, const ConvertLightArgs &args)
{
    Colour light;

    EACH (c, 3)
        light[c] = decode_toe(CAMERA_CURVE, colour[c]);

    const float luma = encode_toe(CAMERA_CURVE, luminance(args.constant_luma, light));
    const float blue = subtract(maximum(colour[2], 0), luma);
    const float red  = subtract(maximum(colour[0], 0), luma);

    colour[0] = luma;
    colour[1] = multiply(blue, fast_reciprocal(constant_reach(args, 0, blue)));
    colour[2] = multiply(red, fast_reciprocal(constant_reach(args, 1, red)));
}

#endif /* CUDA_CONVERT_TRANSFER_CUH */
