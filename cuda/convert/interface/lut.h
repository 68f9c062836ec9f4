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
 * What the host and the kernels agree on about a LUT.
 *
 * Its table has the points of the cube, with red varying fastest, and then the red, green and blue
 * curves. A point is four floats, R, G, B and 0, or is packed. A curve has two floats for each row:
 * the value there, and the rise to the next.
 */

#ifndef CUDA_CONVERT_INTERFACE_LUT_H
#define CUDA_CONVERT_INTERFACE_LUT_H

#include "basics.h"

/** All zeros if there is no LUT. */
typedef struct ConvertLutShape {
    int curve_size;  ///< rows of the curves, or 0
    int cube_size;   ///< points along each side of the cube, or 0
    int cube_scales; ///< the cube's domain is not 0..1
    int is_packable; ///< the cube's values suit packed points
    int clips;       ///< the result is clipped to 0..1
} ConvertLutShape;

/**
 * A packed point has 16 bits a channel, as shares of a span of 2^this. Its two words have R and G
 * in their middle bytes, B in their low bytes, and zeros on top, which makes them subnormal floats.
 */
#define CONVERT_LOG2_PACKED_SPAN 1

typedef struct ConvertLutSpec {
    ConvertLutShape shape;
    int packed;
    int fraction_bits; ///< of a position along an axis, which has 23 in all
    int cube_bytes;
} ConvertLutSpec;

/** Takes each channel's domain to 0..1. */
typedef struct ConvertDomain {
    float scale[3], offset[3];
} ConvertDomain;

typedef struct ConvertLutValues {
    ConvertDomain curve, cube;
    float packed_zero; ///< the value for which a packed point has 0
} ConvertLutValues;

typedef struct ConvertLutArgs {
    unsigned long long table; ///< its address
    ConvertLutValues values;
} ConvertLutArgs;

CONVERT_INLINE int convert_has_lut(const ConvertLutShape *lut)
{
    return lut->curve_size || lut->cube_size;
}

CONVERT_INLINE int convert_point_bytes(const ConvertLutSpec *lut)
{
    return lut->packed ? 8 : 16;
}

#define CONVERT_CURVE_ROW_BYTES 8

/** Where a channel's curve starts in the table. That of channel 3 would be the table's end. */
CONVERT_INLINE int convert_curve_offset(const ConvertLutSpec *lut, int channel)
{
    return lut->cube_bytes + channel * lut->shape.curve_size * CONVERT_CURVE_ROW_BYTES;
}

#endif /* CUDA_CONVERT_INTERFACE_LUT_H */
