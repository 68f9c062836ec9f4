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
 * Reading the spec, and the few helpers that all stages use.
 *
 * Registers cannot be indexed, and the spec is unknown until load time. So loops run to a fixed
 * bound and test the spec inside, and choices among registers are selects.
 */

#ifndef CUDA_CONVERT_COMMON_CUH
#define CUDA_CONVERT_COMMON_CUH

#include "../device.cuh"
#include "interface.h"

#ifdef __CUDA_ARCH__
#define UNROLL _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#else
#define UNROLL
#define ROLLED
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): i is declared here
#define EACH(i, count) UNROLL for (int i = 0; i < (count); i++)

/** A launch bound that the host finds in the PTX, and replaces with ConvertSpec.registers. */
#define MIN_BLOCKS_PLACEHOLDER 1

typedef float Group[CONVERT_GROUP];

static_assert(sizeof(Group) == CONVERT_VECTOR_BYTES, "a group moves as one vector");

/** The pixels that a thread finishes at once, before the last matrix: [grid][component][row]. */
struct Brick {
    Group at[CONVERT_GRIDS][4][CONVERT_BRICK_ROWS];
};

/** Calls body(0) .. body(N - 1). Compilers refuse to unroll loops this large. */
template <int N>
struct Repeat {
    template <typename Body>
    CUDA_INLINE void run(Body body)
    {
        Repeat<N - 1>::run(body);
        body(N - 1);
    }
};

template <>
struct Repeat<0> {
    template <typename Body>
    CUDA_INLINE void run(Body)
    {
    }
};

template <int FIRST, int COUNT>
struct SpecWords {
    CUDA_INLINE void read(u32 *words)
    {
        SpecWords<FIRST, COUNT / 2>::read(words);
        SpecWords<FIRST + COUNT / 2, COUNT - COUNT / 2>::read(words);
    }
};

template <int FIRST>
struct SpecWords<FIRST, 1> {
    CUDA_INLINE void read(u32 *words)
    {
        words[FIRST] = spec_word<FIRST>();
    }
};

/** Room for a spec, less its weights. It costs nothing, since each word is a constant. */
union Specialisation {
    ConvertSpec spec;
    u32 words[CONVERT_WEIGHTS_WORD];
};

CUDA_INLINE const ConvertSpec &read_spec(Specialisation &storage)
{
    SpecWords<0, CONVERT_WEIGHTS_WORD>::read(storage.words);
    return storage.spec;
}

/** Both values are computed first, which keeps branches out of the PTX. */
template <typename T>
CUDA_INLINE T choose(bool first, T a, T b)
{
    return first ? a : b;
}

CUDA_INLINE bool has_bit(int mask, int bit)
{
    return mask >> bit & 1;
}

CUDA_INLINE int smaller(int a, int b)
{
    return a < b ? a : b;
}

CUDA_INLINE int larger(int a, int b)
{
    return a > b ? a : b;
}

CUDA_INLINE int clip(int value, int low, int high)
{
    return larger(smaller(value, high), low);
}

CUDA_INLINE u32 largest_code(int depth)
{
    return 0xFFFFFFFF >> (-depth & 31);
}

CUDA_INLINE u32 power_of_two_bits(int exponent)
{
    return (127 + exponent) << 23;
}

/** Changes the byte order of each word of 1, 2 or 4 bytes. */
CUDA_INLINE u32 reverse_bytes(u32 words, int bytes)
{
    return permute_bytes(words, 0, 0x3210 ^ (bytes - 1) * 0x1111);
}

CUDA_INLINE int log2_step_x(const ConvertLayout &layout, int component)
{
    return convert_is_chroma(component) ? layout.log2_chroma_w : 0;
}

CUDA_INLINE int log2_step_y(const ConvertLayout &layout, int component)
{
    return convert_is_chroma(component) ? layout.log2_chroma_h : 0;
}

CUDA_INLINE bool is_subsampled(const ConvertLayout &layout)
{
    return layout.log2_chroma_w | layout.log2_chroma_h;
}

/** The address of a byte in a row. The offset is added first, so that rows can share that sum. */
CUDA_INLINE u64 locate(const ConvertPlane &plane, int row, u32 offset)
{
    return add_product(plane.address + offset, row, plane.pitch);
}

CUDA_INLINE void load_shared_group(Group &samples, int offset, int further = 0)
{
    const f32x4 vector = load_shared<f32x4>(offset, further);

    EACH (i, CONVERT_GROUP)
        samples[i] = vector.v[i];
}

/** One row of a matrix. Leaving out the zero terms saves work, and keeps a NaN to its channel. */
CUDA_INLINE float transform(const ConvertMatrix &matrix, int terms, int row, float a, float b,
                            float c)
{
    const float in[3] = { a, b, c };
    float sum         = matrix.m[row][3];

    EACH (k, 3)
        sum = choose(has_bit(terms, convert_term_bit(row, k)),
                     multiply_add(matrix.m[row][k], in[k], sum), sum);
    return sum;
}

#endif /* CUDA_CONVERT_COMMON_CUH */
