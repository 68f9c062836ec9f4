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
 * Tone curves as kernels take them, and the measurement of a scene that can choose one.
 */

#ifndef CUDA_CONVERT_INTERFACE_TONE_H
#define CUDA_CONVERT_INTERFACE_TONE_H

#include "basics.h"

/** These are the numbers of the option too. */
enum ConvertTonemap {
    CONVERT_TONEMAP_AUTO = -1,
    CONVERT_TONEMAP_NONE,
    CONVERT_TONEMAP_CLIP,
    CONVERT_TONEMAP_BT2390,
    CONVERT_TONEMAP_HABLE,
    CONVERT_TONEMAP_REINHARD,
    CONVERT_TONEMAP_MOBIUS,
    CONVERT_TONEMAP_PERCEPTUAL,
};

/** The forms in which a kernel can be given a tone curve. Each maps a pixel's level m. */
enum ConvertToneShape {
    CONVERT_TONE_NONE,
    CONVERT_TONE_RATIONAL,       ///< m is the largest channel
    CONVERT_TONE_LOG_POLYNOMIAL, ///< so it is here
    CONVERT_TONE_PERCEPTUAL,     ///< m is luminance, and a share of chroma
};

/** The shape is part of a kernel's spec, so it does not depend on the peak. */
CONVERT_INLINE int convert_tone_shape(int tonemap)
{
    return tonemap == CONVERT_TONEMAP_NONE         ? CONVERT_TONE_NONE
           : tonemap == CONVERT_TONEMAP_BT2390     ? CONVERT_TONE_LOG_POLYNOMIAL
           : tonemap == CONVERT_TONEMAP_PERCEPTUAL ? CONVERT_TONE_PERCEPTUAL
                                                   : CONVERT_TONE_RATIONAL;
}

/** Between knee and peak, m is multiplied by a ratio of polynomials in m. It stays level above. */
typedef struct ConvertRationalTone {
    float knee, peak;
    float numerator[2], denominator[3]; ///< lowest power first
} ConvertRationalTone;

#define CONVERT_TONE_TERMS 6

/**
 * A polynomial in m's progress towards the peak, which is (log2(m) - log_knee) * per_octave,
 * clipped to 0..1. It gives log2 of what m becomes above the knee; for CONVERT_TONE_PERCEPTUAL, of
 * the gain.
 */
typedef struct ConvertLogTone {
    float knee, log_knee, per_octave;
    float terms[CONVERT_TONE_TERMS]; ///< lowest power first
} ConvertLogTone;

#define CONVERT_TONE_VECTORS 3

typedef union ConvertTone {
    float numbers[CONVERT_TONE_VECTORS * CONVERT_GROUP]; ///< either of the others, to copy it
    ConvertLogTone log;
    ConvertRationalTone rational;
} ConvertTone;

/*
 * The measure kernel counts the levels of some of a frame's pixels. The adapt kernel takes the
 * counts, and leaves a tone curve for the conversion that follows. The host never sees either.
 *
 * A level's bin is the top bits of its float. What lies below the first bin is black.
 */
#define CONVERT_BIN_BITS        4 ///< below the exponent
#define CONVERT_LOWEST_OCTAVE   (-14)
#define CONVERT_BINS            (20 << CONVERT_BIN_BITS)
#define CONVERT_MEASURE_THREADS 256
/** A warp measures this many pixels of a row, and the warp beside it those of the next row. */
#define CONVERT_MEASURED_RUN (CONVERT_WARP * CONVERT_GROUP)

/** Of the levels of a picture, as PQ signals. All are 0 until something but black has been seen. */
typedef struct ConvertLevels {
    float peak, mean, deviation;
    float unused; ///< so that they move as one vector
} ConvertLevels;

/** What lasts on the GPU from frame to frame. It starts as zeros. */
typedef struct ConvertScene {
    ConvertTone tone;
    unsigned counts[CONVERT_BINS];  ///< zeros again after each frame
    ConvertLevels smoothed, latest; ///< the latter are those of the last frame that was not black
} ConvertScene;

/* Kernels have no offsetof(). */
#define CONVERT_COUNTS_OFFSET   sizeof(ConvertTone)
#define CONVERT_SMOOTHED_OFFSET (sizeof(ConvertScene) - 2 * sizeof(ConvertLevels))
#define CONVERT_LATEST_OFFSET   (sizeof(ConvertScene) - sizeof(ConvertLevels))

#endif /* CUDA_CONVERT_INTERFACE_TONE_H */
