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
 * One pixel's way through linear light: transfer, primaries and tone mapping.
 *
 * The logarithm of a negative number is NaN, which saturate() turns into 0. That clips for free.
 */

#ifndef CUDA_CONVERT_LIGHT_CUH
#define CUDA_CONVERT_LIGHT_CUH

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
    const int table  = convert_light_tables_bytes(&spec) - CONVERT_LIGHT_TABLE_BYTES;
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

/** From the input's signals to light in the output's primaries. */
CUDA_INLINE void to_output_light(Colour &colour, const ConvertLightSpec &spec,
                                 const ConvertLightArgs &args)
{
    Colour factors         = { 1, 1, 1 };
    const bool has_factors = decode_curve(colour, factors, spec.in_curve, args);
    const float red        = choose(has_factors, multiply(colour[0], factors[0]), colour[0]);

    if (spec.keeps_grey) {
        // Each channel is then red, plus shares of the other two's differences from it.
        const float green = multiply_add(colour[1], factors[1], -red);
        const float blue  = multiply_add(colour[2], factors[2], -red);

        EACH (c, 3)
            colour[c] = multiply_add(args.gamut.m[c][2], blue,
                                     multiply_add(args.gamut.m[c][1], green, red));
    } else {
        EACH (c, 3)
            colour[c] = choose(has_factors, multiply(colour[c], factors[c]), colour[c]);
        apply_matrix(colour, args.gamut, spec.gamut_terms);
    }
}

/** @param log_gain  from map_tones(), if that ran. A power curve takes it for next to nothing. */
CUDA_INLINE void encode_curve(Colour &colour, const ConvertLightSpec &spec,
                              const ConvertLightArgs &args, float log_gain)
{
    const int curve       = spec.out_curve;
    const bool mapped     = spec.tone != CONVERT_TONE_NONE;
    const float log_scale = choose(
        mapped, multiply_add(log_gain, args.out_power, args.out_log_scale), args.out_log_scale);

    EACH (c, 3)
        colour[c] = choose(mapped && curve != CONVERT_CURVE_POWER,
                           maximum(multiply(colour[c], fast_exp2(log_gain)), 0), colour[c]);
    if (curve == CONVERT_CURVE_POWER) {
        // Mapped colours are within 0..1 already, so only a NaN gain has to be caught.
        const bool in_range = mapped && spec.bounded;
        const float finite  = choose(in_range, maximum(log_scale, -1000), log_scale);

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
    }
}

/* Floats that are not NaN can be ranked by their bits, and recent GPUs rank three integers at once.
 */

/** @param floor  not negative */
CUDA_INLINE float largest_channel(const Colour &colour, const ConvertLightSpec &spec, float floor)
{
    const int bits = larger(larger((int)float_bits(colour[0]), (int)float_bits(colour[1])),
                            larger((int)float_bits(colour[2]), (int)float_bits(floor)));

    return choose(spec.bounded, float_from_bits(bits),
                  maximum(maximum(colour[0], colour[1]), maximum(colour[2], floor)));
}

/** The most negative channel, or 0. */
CUDA_INLINE float lowest_channel(const Colour &colour, const ConvertLightSpec &spec)
{
    u32 bits = 0x80000000; // -0

    EACH (c, 3)
        bits = choose(float_bits(colour[c]) > bits, float_bits(colour[c]), bits);
    return choose(spec.bounded, float_from_bits(bits),
                  minimum(minimum(colour[0], colour[1]), minimum(colour[2], 0)));
}

/* These two give log2 of what a tone curve multiplies a colour by, given its largest channel. */

CUDA_INLINE float rational_gain(const ConvertRationalTone &tone, float largest)
{
    const float held = minimum(largest, tone.peak);
    const float numerator =
        multiply(multiply_add(tone.numerator[1], held, tone.numerator[0]), held);
    const float denominator = multiply_add(
        multiply_add(tone.denominator[2], held, tone.denominator[1]), held, tone.denominator[0]);

    return choose(largest > tone.knee,
                  subtract(fast_log2(numerator), fast_log2(multiply(denominator, largest))), 0.0f);
}

/** @param largest  at least the knee */
CUDA_INLINE float polynomial_gain(const ConvertLogTone &tone, float largest)
{
    const float log = fast_log2(largest);
    const float progress =
        saturate(multiply_add(log, tone.per_octave, -multiply(tone.log_knee, tone.per_octave)));
    float mapped = tone.terms[CONVERT_TONE_TERMS - 1];

    EACH (k, CONVERT_TONE_TERMS - 1)
        mapped = multiply_add(mapped, progress, tone.terms[CONVERT_TONE_TERMS - 2 - k]);
    return subtract(mapped, log);
}

/**
 * Applies the tone curve and brings the colour into gamut, but for a factor on all its channels.
 * @return log2 of that factor; NaN means black
 */
CUDA_INLINE float map_tones(Colour &colour, const ConvertLightSpec &spec,
                            const ConvertLightArgs &args)
{
    const float gain =
        spec.tone == CONVERT_TONE_RATIONAL
            ? rational_gain(args.tone.rational, largest_channel(colour, spec, 0))
            : polynomial_gain(args.tone.log, largest_channel(colour, spec, args.tone.log.knee));
    const float lowest = lowest_channel(colour, spec);
    const float grey   = luminance(args.out_luma, colour);

    // Moving toward grey until the lowest channel is 0 is a shift, and a gain that restores grey.
    EACH (c, 3)
        colour[c] = subtract(colour[c], lowest);
    return add(gain, subtract(fast_log2(grey), fast_log2(subtract(grey, lowest))));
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

/**
 * From loaded samples to the output's signals, or to luma and two differences from it.
 * @tparam CONSTANT_LUMINANCE  whether the kernel has that at all
 */
template <bool CONSTANT_LUMINANCE>
CUDA_INLINE void convert_light(Colour &colour, float alpha, const ConvertLightSpec &spec,
                               const ConvertLightArgs &args)
{
    alpha = saturate(alpha);
    apply_matrix(colour, args.in, spec.in_terms);
    if (CONSTANT_LUMINANCE && spec.in_constant_luminance)
        from_constant_luminance(colour, args);
    EACH (c, 3)
        colour[c] =
            choose(spec.unpremultiply,
                   multiply(colour[c], choose(alpha > 0, fast_reciprocal(alpha), 0.0f)), colour[c]);

    to_output_light(colour, spec, args);
    encode_curve(colour, spec, args,
                 spec.tone != CONVERT_TONE_NONE ? map_tones(colour, spec, args) : 0);

    if (CONSTANT_LUMINANCE && spec.out_constant_luminance)
        to_constant_luminance(colour, args);
    if (spec.differences) {
        const float luma = luminance(args.coded_luma, colour);
        const float red  = subtract(colour[0], luma);

        colour[1] = subtract(colour[2], luma);
        colour[2] = red;
        colour[0] = luma;
    }
    EACH (c, 3)
        colour[c] = choose(spec.premultiply, multiply(colour[c], alpha), colour[c]);
}

#endif /* CUDA_CONVERT_LIGHT_CUH */
