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
 * Everything that the kernels need from the GPU, spelled so that clang (with no CUDA headers)
 * and nvcc both take it. Nothing here is newer than sm_30 and PTX 6.0.
 */

#ifndef CUDA_DEVICE_CUH
#define CUDA_DEVICE_CUH

#ifdef __NVCC__
#define CUDA_INLINE              static __device__ __forceinline__
#define CUDA_LAUNCH_BOUNDS(n, b) __launch_bounds__(n, b)
#define CUDA_LAMBDA
extern __shared__ __align__(16) unsigned char cuda_shared_memory[];
#else
#define CUDA_INLINE              static __device__ inline __attribute__((always_inline))
#define CUDA_LAUNCH_BOUNDS(n, b) __attribute__((launch_bounds(n, b)))
#define CUDA_LAMBDA              __attribute__((always_inline))
extern __attribute__((shared)) __align__(16) unsigned char cuda_shared_memory[];
#endif

/**
 * Defines a kernel. Its one argument, named args, is a struct passed by value. Blocks are
 * one-dimensional, with at most `threads` threads, and `blocks` of them fit a multiprocessor.
 */
#define CUDA_KERNEL(name, Args, threads, blocks) \
    extern "C" __global__ void CUDA_LAUNCH_BOUNDS(threads, blocks) name(const Args args)

#include "types.cuh"

#define CUDA_SPECIAL_REGISTER(name, reg)             \
    CUDA_INLINE int name()                           \
    {                                                \
        int value;                                   \
        asm("mov.u32 %0, %%" reg ";" : "=r"(value)); \
        return value;                                \
    }

CUDA_SPECIAL_REGISTER(thread_index, "tid.x")
CUDA_SPECIAL_REGISTER(block_x, "ctaid.x")
CUDA_SPECIAL_REGISTER(block_y, "ctaid.y")
CUDA_SPECIAL_REGISTER(blocks_across, "nctaid.x")

/** Word INDEX of the kernel's specialisation. The host writes it in before the module loads. */
template <int INDEX>
CUDA_INLINE u32 spec_word()
{
    u32 value;
    asm("mov.u32 %0, SPEC_%1;" : "=r"(value) : "n"(INDEX));
    return value;
}

/** As spec_word(), from constant memory, so that the index may be a variable. */
CUDA_INLINE u32 spec_word_at(int index)
{
    u64 words;
    u32 value;
    asm("mov.u64 %0, spec_words;" : "=l"(words));
    asm("ld.const.u32 %0, [%1];" : "=r"(value) : "l"(words + 4 * (u64)index));
    return value;
}

/** The block's shared memory, sized at launch. */
CUDA_INLINE u8 *shared_memory()
{
    return cuda_shared_memory;
}

#ifndef __NVCC__
/** clang 14 stores a struct one member at a time, but a vector of its own in one access. */
template <typename T>
struct Stored {
    typedef T Type;
};

template <typename T, int N>
struct Stored<Vector<T, N>> {
    typedef T Type __attribute__((ext_vector_type(N)));
};
#endif

/** Global memory is read and written through these, at addresses aligned to sizeof(T). */
template <typename T>
CUDA_INLINE T load_global(u64 address)
{
#ifdef __NVCC__
    return *(const T *)__cvta_global_to_generic(address);
#else
    // A struct is copied through a generic pointer. clang may merge that with a load of a
    // kernel's argument, and then has to copy all the arguments to local memory.
    typedef typename Stored<T>::Type Type;
    const Type value = *(const __attribute__((address_space(1))) Type *)address;

    return __builtin_bit_cast(T, value);
#endif
}

template <typename T>
CUDA_INLINE void store_global(u64 address, T value)
{
#ifdef __NVCC__
    *(T *)__cvta_global_to_generic(address) = value;
#else
    typedef typename Stored<T>::Type Type;

    *(__attribute__((address_space(1))) Type *)address = __builtin_bit_cast(Type, value);
#endif
}

/**
 * A place in shared memory. If `further` is constant once specialised, it becomes part of the
 * instruction, provided that no compiler has added it to something else first.
 */
CUDA_INLINE u32 shared_address(int offset, int further)
{
#ifdef __NVCC__
    u32 address = (u32)__cvta_generic_to_shared(cuda_shared_memory);
#else
    u32 address;

    // A cast would go by way of a generic address. The operand only has the array declared.
    asm("mov.u32 %0, cuda_shared_memory;" : "=r"(address) : "l"(cuda_shared_memory));
#endif

    asm("add.u32 %0, %0, %1;" : "+r"(address) : "r"(offset));
    asm("add.u32 %0, %0, %1;" : "+r"(address) : "r"(further));
    return address;
}

template <typename T>
CUDA_INLINE T *locate_shared(int offset, int further)
{
    const u32 address = shared_address(offset, further);

#ifdef __NVCC__
    return (T *)__cvta_shared_to_generic(address);
#else
    return (T *)(__attribute__((address_space(3))) T *)(u64)address;
#endif
}

template <typename T>
CUDA_INLINE T load_shared(int offset, int further = 0)
{
    return *locate_shared<T>(offset, further);
}

/** As an assignment, but in one access. */
template <typename T>
CUDA_INLINE void store_shared(int offset, T value, int further = 0)
{
#ifdef __NVCC__
    *locate_shared<T>(offset, further) = value;
#else
    typedef typename Stored<T>::Type Type;

    *locate_shared<Type>(offset, further) = __builtin_bit_cast(Type, value);
#endif
}

CUDA_INLINE void atomic_xor_global(u64 address, u32 value)
{
    asm volatile("red.global.xor.b32 [%0], %1;" : : "l"(address), "r"(value) : "memory");
}

CUDA_INLINE void atomic_add_global(u64 address, u32 value)
{
    asm volatile("red.global.add.u32 [%0], %1;" : : "l"(address), "r"(value) : "memory");
}

CUDA_INLINE void atomic_add_shared(int offset, u32 value)
{
    asm volatile("red.shared.add.u32 [%0], %1;"
                 :
                 : "r"(shared_address(offset, 0)), "r"(value)
                 : "memory");
}

/** Starts moving the line at a valid address into L2. */
CUDA_INLINE void prefetch_global(u64 address)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

CUDA_INLINE void sync_block()
{
    asm volatile("bar.sync 0;" : : : "memory");
}

/** All 32 lanes of the warp must reach this, and the shuffle below. */
CUDA_INLINE void sync_warp()
{
    asm volatile("bar.warp.sync -1;" : : : "memory");
}

/** The value of another lane, counted modulo 32. */
CUDA_INLINE u32 shuffle(u32 value, int lane)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(value) : "r"(lane) : "memory");
    return value;
}

/** base + a * b. The driver makes one instruction of these two, but three of mad.wide. */
CUDA_INLINE u64 add_product(u64 base, int a, int b)
{
    u64 result;
    asm("mul.wide.s32 %0, %1, %2;" : "=l"(result) : "r"(a), "r"(b));
    asm("add.s64 %0, %1, %2;" : "=l"(result) : "l"(result), "l"(base));
    return result;
}

/** Compilers merge a plain shift with a later one to the left, which then costs an instruction
 * more. */
CUDA_INLINE u32 shift_right(u32 value, int bits)
{
    asm("shr.u32 %0, %0, %1;" : "+r"(value) : "r"(bits));
    return value;
}

/** Byte n of the result is the byte of high:low that nibble n of the selector names (0 to 7). */
CUDA_INLINE u32 permute_bytes(u32 low, u32 high, u32 selector)
{
    u32 result;
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selector));
    return result;
}

/* Float arithmetic names its rounding, which stops compilers from fusing it: every compiler,
 * and the CPU, then gives the same bits. */

#define CUDA_UNARY(name, To, to, From, from, instruction)       \
    CUDA_INLINE To name(From a)                                 \
    {                                                           \
        To result;                                              \
        asm(instruction " %0, %1;" : "=" to(result) : from(a)); \
        return result;                                          \
    }

#define CUDA_BINARY(name, instruction)                                   \
    CUDA_INLINE float name(float a, float b)                             \
    {                                                                    \
        float result;                                                    \
        asm(instruction " %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b)); \
        return result;                                                   \
    }

#define CUDA_TERNARY(name, instruction)                                              \
    CUDA_INLINE float name(float a, float b, float c)                                \
    {                                                                                \
        float result;                                                                \
        asm(instruction " %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c)); \
        return result;                                                               \
    }

CUDA_UNARY(float_from_bits, float, "f", u32, "r", "mov.b32")
CUDA_UNARY(float_bits, u32, "r", float, "f", "mov.b32")
CUDA_UNARY(float_from_u32, float, "f", u32, "r", "cvt.rn.f32.u32")
CUDA_UNARY(float_from_int, float, "f", int, "r", "cvt.rn.f32.s32")
CUDA_UNARY(float_from_s64, float, "f", s64, "l", "cvt.rn.f32.s64")
/** Rounds to nearest and saturates; NaN gives 0. */
CUDA_UNARY(u32_from_float, u32, "r", float, "f", "cvt.rni.u32.f32")
/** Clips to 0..1; NaN gives 0. */
CUDA_UNARY(saturate, float, "f", float, "f", "cvt.sat.f32.f32")
CUDA_UNARY(absolute, float, "f", float, "f", "abs.f32")
CUDA_BINARY(add, "add.rn.f32")
CUDA_BINARY(subtract, "sub.rn.f32")
CUDA_BINARY(multiply, "mul.rn.f32")
CUDA_BINARY(divide, "div.rn.f32")
/** These two ignore a NaN operand. */
CUDA_BINARY(minimum, "min.f32")
CUDA_BINARY(maximum, "max.f32")
CUDA_BINARY(multiply_down, "mul.rz.f32")
CUDA_TERNARY(multiply_add, "fma.rn.f32")

/* Good to about 2^-22, and not the same bits everywhere. Only conversions of light use them. */
CUDA_UNARY(fast_log2, float, "f", float, "f", "lg2.approx.ftz.f32")
CUDA_UNARY(fast_exp2, float, "f", float, "f", "ex2.approx.ftz.f32")
CUDA_UNARY(fast_reciprocal, float, "f", float, "f", "rcp.approx.ftz.f32")

CUDA_INLINE float float_from_half(u32 half)
{
    float result;
    asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"((u16)half));
    return result;
}

CUDA_INLINE u32 half_from_float(float value)
{
    u16 result;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(result) : "f"(value));
    return result;
}

/* The bits of a subnormal float are an integer, and GPUs multiply subnormals at full speed. So
 * one multiplication scales, rounds and converts, where cvt would run at a fraction of the rate.
 * The value is not negative, and the result is below 2^23. */

CUDA_INLINE u32 scale_and_round(float value, u32 scale)
{
    return float_bits(multiply(value, float_from_bits(scale)));
}

CUDA_INLINE u32 scale_and_floor(float value, u32 scale)
{
    return float_bits(multiply_down(value, float_from_bits(scale)));
}

#endif /* CUDA_DEVICE_CUH */
