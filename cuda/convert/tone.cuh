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
 * Tone mapping: from HDR light to light within 0..1. docs/arithmetic.md has the formulas.
 */

#ifndef CUDA_CONVERT_TONE_CUH
#define CUDA_CONVERT_TONE_CUH

#include "transfer.cuh"

#define LOWEST_IN_SIZE 0.125f
#define SIZE_IN_LEVEL  0.25f
#define SOFTNESS       0.15f ///< the share of room on either side of 1 over which chroma is eased in

CUDA_INLINE ConvertTone current_tone(const ConvertLightSpec &spec, const ConvertLightArgs &args)
{
    ConvertTone tone;

    EACH (n, CONVERT_TONE_VECTORS) {
        f32x4 measured = {};

        if (spec.measured)
            measured = load_global<f32x4>(args.scene + n * sizeof(f32x4));
        EACH (i, CONVERT_GROUP)
            tone.numbers[CONVERT_GROUP * n + i] =
                choose(spec.measured, measured.v[i], args.tone.numbers[CONVERT_GROUP * n + i]);
    }
    return tone;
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

/** log2 of what the curve multiplies a colour by. */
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

CUDA_INLINE float follow_polynomial(const ConvertLogTone &tone, float log_level)
{
    const float progress = saturate(
        multiply_add(log_level, tone.per_octave, -multiply(tone.log_knee, tone.per_octave)));
    float sum = tone.terms[CONVERT_TONE_TERMS - 1];

    EACH (k, CONVERT_TONE_TERMS - 1)
        sum = multiply_add(sum, progress, tone.terms[CONVERT_TONE_TERMS - 2 - k]);
    return sum;
}

/**
 * Applies a named curve and brings the colour into gamut, but for a factor on all its channels.
 * @return log2 of that factor; NaN means black
 */
CUDA_INLINE float map_largest_channel(Colour &colour, const ConvertTone &tone,
                                      const ConvertLightSpec &spec, const ConvertLightArgs &args)
{
    const float log_level = fast_log2(largest_channel(colour, spec, tone.log.knee));
    const float gain      = choose(spec.tone == CONVERT_TONE_RATIONAL,
                                   rational_gain(tone.rational, largest_channel(colour, spec, 0)),
                                   subtract(follow_polynomial(tone.log, log_level), log_level));
    const float lowest    = lowest_channel(colour, spec);
    const float grey      = luminance(args.out_luma, colour);

    // Moving toward grey until the lowest channel is 0 is a shift, and a gain that restores grey.
    EACH (c, 3)
        colour[c] = subtract(colour[c], lowest);
    return add(gain, subtract(fast_log2(grey), fast_log2(subtract(grey, lowest))));
}

/** Yellow has little chroma upward. By that alone, it would go to white all at once. */
CUDA_INLINE float chroma_size(const Colour &chroma, const ConvertLightSpec &spec)
{
    return multiply_add(lowest_channel(chroma, spec), -LOWEST_IN_SIZE,
                        largest_channel(chroma, spec, 0));
}

/** What the tone curve is a function of. @param colour  chroma, where there is a luminance beside
 * it */
CUDA_INLINE float tone_level(const Colour &colour, float grey, const ConvertLightSpec &spec)
{
    return choose(spec.tone == CONVERT_TONE_PERCEPTUAL,
                  multiply_add(chroma_size(colour, spec), SIZE_IN_LEVEL, grey),
                  largest_channel(colour, spec, 0));
}

CUDA_INLINE float square(float value)
{
    return multiply(value, value);
}

/* These two are polynomials, since the units for roots and logarithms are what limits the kernel.
 */

/** Nearly 1 / max(a, b), but with no corner where they are equal. */
CUDA_INLINE float over_soft_maximum(float a, float b)
{
    const float over = fast_reciprocal(maximum(a, b));

    return multiply(over,
                    multiply_add(square(square(multiply(minimum(a, b), over))), -1.0f / 9, 1));
}

/** The share of its chroma that a colour keeps, if `room` times as much would just fit. NaN
 * gives 1. */
CUDA_INLINE float soft_limit(float room)
{
    const float tightness =
        saturate(multiply_add(room, -0.5f / SOFTNESS, (1 + SOFTNESS) * 0.5f / SOFTNESS));

    return minimum(room, multiply_add(square(tightness), -SOFTNESS, 1));
}

/** @param colour  comes as chroma, which is each channel's difference from grey */
CUDA_INLINE void map_perceptually(Colour &colour, float grey, const ConvertLogTone &tone,
                                  const ConvertLightSpec &spec)
{
    const float gain =
        fast_exp2(follow_polynomial(tone, fast_log2(tone_level(colour, grey, spec))));
    const float mapped = saturate(multiply(grey, gain));
    // How far chroma reaches towards 0 and towards 1, both times mapped * (1 - mapped).
    const float down = multiply(-lowest_channel(colour, spec), multiply_add(-mapped, gain, gain));
    const float up   = multiply(chroma_size(colour, spec), multiply(mapped, gain));
    const float kept =
        soft_limit(multiply(multiply_add(-mapped, mapped, mapped), over_soft_maximum(down, up)));
    const float scale = multiply(kept, gain);

    // Adding white turns red to pink, and blue to violet. Filling in green first keeps their hues.
    colour[1] = maximum(colour[1], multiply(colour[1], kept));
    EACH (c, 3)
        colour[c] = saturate(multiply_add(colour[c], scale, mapped));
}

#endif /* CUDA_CONVERT_TONE_CUH */
