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
 * What the host and the kernels' light stage agree on.
 *
 * Linear light is in units of SDR white.
 */

#ifndef CUDA_CONVERT_INTERFACE_LIGHT_H
#define CUDA_CONVERT_INTERFACE_LIGHT_H

#include "basics.h"
#include "dolby.h"
#include "lut.h"
#include "tone.h"

enum ConvertCurve {
    CONVERT_CURVE_LINEAR,
    CONVERT_CURVE_POWER,
    CONVERT_CURVE_MIRRORED, ///< a power that keeps the sign, and is not clipped
    CONVERT_CURVE_SRGB,
    CONVERT_CURVE_PQ,
    CONVERT_CURVE_HLG,
};

#define CONVERT_WHITE_NITS 203.0
#define CONVERT_PQ_NITS    10000.0
#define CONVERT_PQ_M1      (2610.0 / 16384)
#define CONVERT_PQ_M2      (2523.0 / 4096 * 128)
#define CONVERT_PQ_C1      (3424.0 / 4096)
#define CONVERT_PQ_C2      (2413.0 / 4096 * 32)
#define CONVERT_PQ_C3      (2392.0 / 4096 * 32)
#define CONVERT_HLG_NITS   1000.0
#define CONVERT_HLG_GAMMA  1.2
#define CONVERT_HLG_A      0.17883277
#define CONVERT_HLG_B      0.28466892
#define CONVERT_HLG_C      0.55991073
/* BT.2020's camera curve, which defines constant luminance. */
#define CONVERT_CAMERA_ALPHA 1.09929682680944
#define CONVERT_CAMERA_BETA  0.018053968510807
#define CONVERT_CAMERA_SLOPE 4.5
#define CONVERT_CAMERA_POWER 0.45

/*
 * The slowest curves are tables of lines, each two floats a and b for a + b * x.
 *
 * PQ is decoded by equal segments of the signal, whose lines give the square root of light. One
 * more serves the signal 1. PQ and HLG are encoded by the top bits of the light's float, which give
 * each octave below 1 as many segments. The first line also serves all below it, and the last is
 * for 1.
 */
#define CONVERT_TABLE_SEGMENTS    1024
#define CONVERT_OCTAVE_BITS       5
#define CONVERT_TABLE_OCTAVES     (CONVERT_TABLE_SEGMENTS >> CONVERT_OCTAVE_BITS)
#define CONVERT_LIGHT_TABLE_BYTES ((CONVERT_TABLE_SEGMENTS + 2) * 8) ///< in whole vectors

typedef struct ConvertLightSpec {
    int via_light;                  ///< else the stage goes no further than R'G'B'
    int unpremultiply, premultiply; ///< before and after light, which needs straight colour
    int in_terms, gamut_terms;      ///< of ConvertLightArgs' matrices; see convert_term_bit()
    /** Light is never NaN or infinite, and the output is integers, which hide a rounding error
     * at 1. */
    int bounded;
    int keeps_grey; ///< three equal channels are the same grey on both sides, and light is finite
    /**
     * The stage ends with Y', B' - Y' and R' - Y' instead of R'G'B'. Chroma of any matrix is made
     * from the last two, so only they need to be subsampled.
     */
    int differences;
    int in_constant_luminance, out_constant_luminance;
    int in_curve, out_curve; ///< enum ConvertCurve
    int tone;                ///< enum ConvertToneShape
    int measured;            ///< the tone curve is that of ConvertLightArgs.scene
    int reshapes;            ///< Dolby Vision's curves come first
    ConvertLutSpec lut;
} ConvertLightSpec;

CONVERT_INLINE int convert_decodes_by_table(const ConvertLightSpec *light)
{
    return light->in_curve == CONVERT_CURVE_PQ;
}

CONVERT_INLINE int convert_encodes_by_table(const ConvertLightSpec *light)
{
    return light->out_curve == CONVERT_CURVE_PQ || light->out_curve == CONVERT_CURVE_HLG;
}

/* A kernel keeps the tables that it reads at the start of shared memory: that which decodes, that
 * which encodes, and Dolby Vision's. */

CONVERT_INLINE int convert_reshaping_offset(const ConvertLightSpec *light)
{
    return (convert_decodes_by_table(light) + convert_encodes_by_table(light)) *
           CONVERT_LIGHT_TABLE_BYTES;
}

CONVERT_INLINE int convert_light_tables_bytes(const ConvertLightSpec *light)
{
    return convert_reshaping_offset(light) + light->reshapes * (int)sizeof(ConvertReshaping);
}

typedef struct ConvertLightArgs {
    unsigned long long decoding_table, encoding_table; ///< their addresses
    unsigned long long scene;                          ///< the address of a ConvertScene
    ConvertMatrix in; ///< from loaded or reshaped samples to R'G'B', or to L'M'S'
    /** From the input's light to the output's. For CONVERT_TONE_PERCEPTUAL, to the output's chroma.
     */
    ConvertMatrix gamut;
    float to_grey[3];          ///< from the input's light to luminance, for CONVERT_TONE_PERCEPTUAL
    float coded_luma[3];       ///< weights of the signals in the output's luma
    float in_power, out_power; ///< exponents of the power curves
    float out_log_scale; ///< log2 of the factor on a power curve's signal, or on tone-mapped linear
                         ///< light
    float in_luma[3], out_luma[3]; ///< luminance of each channel
    float constant_luma[3];        ///< BT.2020's Kr, Kg, Kb
    float constant_reach[2][2];    ///< twice the range of B' - Y' and R' - Y', downward and upward
    ConvertTone tone;
    ConvertDolbyArgs dolby;
    ConvertLutArgs lut;
} ConvertLightArgs;

#endif /* CUDA_CONVERT_INTERFACE_LIGHT_H */
