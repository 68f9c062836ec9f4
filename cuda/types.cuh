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
 * Sized types for kernels, which are compiled with no system headers.
 */

#ifndef CUDA_TYPES_CUH
#define CUDA_TYPES_CUH

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef long long s64;

/** N values that move to and from memory in one access. */
template <typename T, int N>
struct alignas(sizeof(T) * N) Vector {
    T v[N];
};

typedef Vector<u32, 2> u32x2;
typedef Vector<u32, 4> u32x4;
typedef Vector<float, 2> f32x2;
typedef Vector<float, 4> f32x4;

#endif /* CUDA_TYPES_CUH */
