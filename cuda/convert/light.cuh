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
 * The light stage: a pixel's way from loaded samples, through R'G'B', linear light and a LUT, to
 * the output's signals.
 */

#ifndef CUDA_CONVERT_LIGHT_CUH
#define CUDA_CONVERT_LIGHT_CUH

#include "dolby.cuh"
#include "lut.cuh"
#include "tone.cuh"

/**
 * From the input's signals to light in the output's primaries, or for CONVERT_TONE_PERCEPTUAL to
 * its chroma.
 * @return the luminance that goes with that chroma
 */
CUDA_INLINE float to_output_light(Colour &colour, const ConvertLightSpec &spec,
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
            colour[c] =
                multiply_add(args.gamut.m[c][2], blue,
                             multiply_add(args.gamut.m[c][1], green,
                                          choose(spec.tone == CONVERT_TONE_PERCEPTUAL, 0.0f, red)));
        return multiply_add(args.to_grey[2], blue, multiply_add(args.to_grey[1], green, red));
    }
    EACH (c, 3)
        colour[c] = choose(has_factors, multiply(colour[c], factors[c]), colour[c]);
    const float grey = luminance(args.to_grey, colour);

    apply_matrix(colour, args.gamut, spec.gamut_terms);
    return grey;
}

/**
 * The first half of the stage. Calls then(i, colour, grey, alpha) for each pixel of a group, with
 * the results of to_output_light().
 * @tparam CONSTANT_LUMINANCE  whether the kernel has that at all
 */
template <bool CONSTANT_LUMINANCE, typename Then>
CUDA_INLINE void decode_group(Group (&samples)[4], const ConvertLightSpec &spec,
                              const ConvertColourArgs &args, Then then)
{
    if (spec.reshapes)
        reshape_group(samples, spec, args.light.dolby);
    Repeat<CONVERT_GROUP>::run([&](int i) CUDA_LAMBDA {
        const float alpha = saturate(multiply(samples[CONVERT_ALPHA][i], args.alpha_scale));
        Colour colour     = { samples[0][i], samples[1][i], samples[2][i] };

        apply_matrix(colour, args.light.in, spec.in_terms);
        if (CONSTANT_LUMINANCE && spec.in_constant_luminance)
            from_constant_luminance(colour, args.light);
        EACH (c, 3)
            colour[c] = choose(spec.unpremultiply,
                               multiply(colour[c], choose(alpha > 0, fast_reciprocal(alpha), 0.0f)),
                               colour[c]);
        const float grey = spec.via_light ? to_output_light(colour, spec, args.light) : 0;

        then(i, colour, grey, alpha);
    });
}

/** From loaded samples to the output's signals, or to luma and two differences from it. */
template <bool CONSTANT_LUMINANCE>
CUDA_INLINE void convert_light(Group (&samples)[4], const ConvertTone &tone,
                               const ConvertLightSpec &spec, const ConvertColourArgs &args)
{
    decode_group<CONSTANT_LUMINANCE>(
        samples, spec, args, [&](int i, Colour &colour, float grey, float alpha) CUDA_LAMBDA {
            float log_gain = 0;

            if (spec.tone == CONVERT_TONE_PERCEPTUAL)
                map_perceptually(colour, grey, tone.log, spec);
            else if (spec.tone != CONVERT_TONE_NONE)
                log_gain = map_largest_channel(colour, tone, spec, args.light);
            if (spec.via_light)
                encode_curve(colour, spec, args.light, log_gain);
            apply_lut(colour, spec.lut, args.light.lut);

            if (CONSTANT_LUMINANCE && spec.out_constant_luminance)
                to_constant_luminance(colour, args.light);
            if (spec.differences) {
                const float luma = luminance(args.light.coded_luma, colour);
                const float red  = subtract(colour[0], luma);

                colour[1] = subtract(colour[2], luma);
                colour[2] = red;
                colour[0] = luma;
            }
            EACH (c, 3)
                samples[c][i] = choose(spec.premultiply, multiply(colour[c], alpha), colour[c]);
        });
}

#endif /* CUDA_CONVERT_LIGHT_CUH */
