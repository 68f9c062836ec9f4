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
 * cuda/device.cuh for the CPU. It is included first and takes that header's guard, so the
 * kernels compile unchanged.
 */

#ifndef CUDA_DEVICE_CUH
#define CUDA_DEVICE_CUH

#include "../../cuda/types.cuh"
#include "standin.h"

#define CUDA_INLINE static inline __attribute__((unused))
#define CUDA_LAMBDA

#define CUDA_KERNEL(name, Args, threads, blocks)                            \
    static void name##_body(const Args &args);                              \
    static void name##_run(const void *args)                                \
    {                                                                       \
        if (standin_thread.block_threads > (threads))                       \
            __builtin_trap();                                               \
        name##_body(*static_cast<const Args *>(args));                      \
    }                                                                       \
    __attribute__((constructor)) static void name##_register()              \
    {                                                                       \
        static StandinKernel kernel = { #name, __BASE_FILE__, name##_run }; \
        standin_register_kernel(&kernel);                                   \
    }                                                                       \
    static void name##_body(const Args &args)

// clang-format off
CUDA_INLINE int thread_index() { return standin_thread.index; }
CUDA_INLINE int block_x() { return standin_thread.block_x; }
CUDA_INLINE int block_y() { return standin_thread.block_y; }
CUDA_INLINE int blocks_across() { return standin_thread.blocks_across; }
CUDA_INLINE u8 *shared_memory() { return standin_thread.shared; }
CUDA_INLINE u32 spec_word_at(int index) { return standin_thread.spec[index]; }
template <int INDEX> CUDA_INLINE u32 spec_word() { return standin_thread.spec[INDEX]; }

CUDA_INLINE u32 shift_right(u32 value, int bits) { return value >> bits; }
CUDA_INLINE void prefetch_global(u64 address) { standin_check_access(address, 1); }
CUDA_INLINE void sync_block() { standin_sync_block(); }
CUDA_INLINE void sync_warp() { standin_sync_warp(); }
CUDA_INLINE u32 shuffle(u32 value, int lane) { return standin_shuffle(value, lane); }

CUDA_INLINE u64 add_product(u64 base, int a, int b) { return base + (s64)a * b; }
CUDA_INLINE float float_from_bits(u32 a) { float f; __builtin_memcpy(&f, &a, 4); return f; }
CUDA_INLINE u32 float_bits(float a) { u32 bits; __builtin_memcpy(&bits, &a, 4); return bits; }
CUDA_INLINE float float_from_u32(u32 a) { return (float)a; }
CUDA_INLINE float float_from_int(int a) { return (float)a; }
CUDA_INLINE float float_from_s64(s64 a) { return (float)a; }
CUDA_INLINE float saturate(float a) { return a > 0 ? (a < 1 ? a : 1) : 0; }
CUDA_INLINE float absolute(float a) { return __builtin_fabsf(a); }
CUDA_INLINE float add(float a, float b) { return a + b; }
CUDA_INLINE float subtract(float a, float b) { return a - b; }
CUDA_INLINE float multiply(float a, float b) { return a * b; }
CUDA_INLINE float divide(float a, float b) { return a / b; }
CUDA_INLINE float minimum(float a, float b) { return a < b || b != b ? a : b; }
CUDA_INLINE float maximum(float a, float b) { return a > b || b != b ? a : b; }
CUDA_INLINE float multiply_add(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
CUDA_INLINE float fast_log2(float a) { return __builtin_log2f(a); }
CUDA_INLINE float fast_exp2(float a) { return __builtin_exp2f(a); }
CUDA_INLINE float fast_reciprocal(float a) { return 1 / a; }
CUDA_INLINE u32 scale_and_round(float a, u32 scale) { return (u32)__builtin_lrint((double)a * scale); }
CUDA_INLINE u32 scale_and_floor(float a, u32 scale) { return (u32)((double)a * scale); }
// clang-format on

template <typename T>
CUDA_INLINE T load_global(u64 address)
{
    standin_check_access(address, sizeof(T));
    return *(const T *)address;
}

template <typename T>
CUDA_INLINE void store_global(u64 address, T value)
{
    standin_check_access(address, sizeof(T));
    *(T *)address = value;
}

CUDA_INLINE void atomic_xor_global(u64 address, u32 value)
{
    store_global(address, load_global<u32>(address) ^ value);
}

template <typename T>
CUDA_INLINE T load_shared(int offset, int further = 0)
{
    return *(T *)(shared_memory() + offset + further);
}

template <typename T>
CUDA_INLINE void store_shared(int offset, T value, int further = 0)
{
    *(T *)(shared_memory() + offset + further) = value;
}

CUDA_INLINE void atomic_add_global(u64 address, u32 value)
{
    store_global(address, load_global<u32>(address) + value);
}

CUDA_INLINE void atomic_add_shared(int offset, u32 value)
{
    store_shared(offset, load_shared<u32>(offset) + value);
}

CUDA_INLINE u32 permute_bytes(u32 low, u32 high, u32 selector)
{
    const u64 bytes = (u64)high << 32 | low;
    u32 result      = 0;

    for (int i = 0; i < 4; i++)
        result |= (u32)(bytes >> 8 * (selector >> 4 * i & 7) & 0xFF) << 8 * i;
    return result;
}

CUDA_INLINE u32 u32_from_float(float a)
{
    return a >= 4294967296.0f ? 0xFFFFFFFF : a > 0 ? (u32)__builtin_llrintf(a) : 0;
}

CUDA_INLINE float float_from_half(u32 half)
{
    const int exponent = (int)(half >> 10 & 31), mantissa = (int)(half & 1023);
    const float size = exponent == 31 ? (mantissa ? __builtin_nanf("") : __builtin_inff())
                       : exponent     ? __builtin_ldexpf((float)(1024 + mantissa), exponent - 25)
                                      : __builtin_ldexpf((float)mantissa, -24);

    return half & 0x8000 ? -size : size;
}

CUDA_INLINE u32 half_from_float(float value)
{
    const u32 sign   = float_bits(value) >> 16 & 0x8000;
    const float size = absolute(value);
    int exponent     = (int)(float_bits(size) >> 23) - 127;

    if (value != value)
        return 0x7FFF;
    if (exponent > 15)
        return sign | 0x7C00;
    exponent = exponent < -14 ? -14 : exponent;
    // A mantissa that rounds up carries into the exponent, as it should.
    return sign |
           (((exponent + 14) << 10) + (u32)__builtin_lrintf(__builtin_ldexpf(size, 10 - exponent)));
}

#endif /* CUDA_DEVICE_CUH */
