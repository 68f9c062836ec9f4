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
 * The arithmetic of PTX that C has no operator for.
 */

#ifndef TESTS_STANDIN_PTX_ARITHMETIC_H
#define TESTS_STANDIN_PTX_ARITHMETIC_H

#include <math.h>
#include <string.h>

#include "program.h"

#define FLOAT_NAN 0x7FFFFFFF
#define HALF_NAN  0x7FFF

static inline Value least(Value a, Value b)
{
    return a < b ? a : b;
}

static inline Value greatest(Value a, Value b)
{
    return a > b ? a : b;
}

static inline uint64_t low_mask(Value bits)
{
    return bits < 64 ? (1ULL << bits) - 1 : UINT64_MAX;
}

static inline uint64_t shift_left(uint64_t a, Value count)
{
    return count < 64 ? a << count : 0;
}

/** The field ends with the type, if not before. A signed one is extended from its top bit. */
static inline uint64_t extract_field(Value a, int position, int length, int is_signed)
{
    const uint64_t field = a >> least(position, 64), mask = low_mask(length);

    return is_signed && length && a >> least(position + length - 1, 64) & 1 ? field | ~mask
                                                                            : field & mask;
}

static inline uint64_t insert_field(uint64_t field, uint64_t into, int position, int length)
{
    const uint64_t mask = shift_left(low_mask(length), position);

    return (into & ~mask) | (shift_left(field, position) & mask);
}

/** Each nibble of the selector picks a byte. With its top bit set, it picks that byte's sign. */
static inline uint32_t permute(uint64_t bytes, uint32_t selector)
{
    uint32_t result = 0;

    for (int i = 0; i < 4; i++, selector >>= 4) {
        const uint32_t byte = bytes >> 8 * (selector & 7) & 0xFF;

        result |= (selector & 8 ? (byte >> 7) * 0xFF : byte) << 8 * i;
    }
    return result;
}

static inline float as_float(uint32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof(value));
    return value;
}

/** The bits of a result. A GPU gives the same NaN whatever the operands were. */
static inline uint32_t as_result(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof(bits));
    return isnan(value) ? FLOAT_NAN : bits;
}

static inline double as_double(uint64_t bits)
{
    double value;

    memcpy(&value, &bits, sizeof(value));
    return value;
}

static inline uint64_t double_bits(double value)
{
    uint64_t bits;

    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static inline float flush_subnormal(float a)
{
    return fpclassify(a) == FP_SUBNORMAL ? copysignf(0, a) : a;
}

/** Ignores a NaN, and takes -0 to be below +0, which fminf() need not. */
static inline float least_float(float a, float b)
{
    return a < b || isnan(b) || (a == b && signbit(a)) ? a : b;
}

static inline float round_towards_zero(double exact)
{
    const float nearest = (float)exact;

    return fabsf(nearest) > fabs(exact) ? nextafterf(nearest, 0) : nearest;
}

/** Clips a whole number to a range. NaN gives 0. */
static inline int64_t saturate_whole(double whole, double low, double high)
{
    return isnan(whole) ? 0 : (int64_t)fmin(fmax(whole, low), high);
}

static inline float half_to_float(unsigned half)
{
    const int exponent = half >> 10 & 31, fraction = half & 1023;
    const float sign = half >> 15 ? -1 : 1;

    if (exponent == 31)
        return fraction ? NAN : sign * INFINITY;
    return sign * (exponent ? ldexpf(1024 + fraction, exponent - 25) : ldexpf(fraction, -24));
}

static inline unsigned float_to_half(float value)
{
    // 65536 is where the next exponent would start, so it comes out as infinity.
    const float size     = fminf(fabsf(value), 65536);
    const int exponent   = ilogbf(fmaxf(size, 0x1p-14f));
    const unsigned steps = lrintf(ldexpf(size, 10 - exponent));

    return isnan(value) ? HALF_NAN : !!signbit(value) << 15 | ((exponent + 14) * 1024 + steps);
}

#endif /* TESTS_STANDIN_PTX_ARITHMETIC_H */
