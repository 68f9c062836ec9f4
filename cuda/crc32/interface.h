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
 * What the CRC kernels and their host code share.
 *
 * The kernels keep a CRC register in memory order: its low byte is the one that meets the next
 * byte of the message. Feeding it n zero bytes, "advancing by n", is then a linear map whatever
 * the bit order of the algorithm, so tables alone tell the algorithms apart.
 */

#ifndef CUDA_CRC32_INTERFACE_H
#define CUDA_CRC32_INTERFACE_H

#define CRC32_LANES       32
#define CRC32_CHUNK_BYTES 16 ///< what a lane reads at once
#define CRC32_STEP_BYTES  (CRC32_LANES * CRC32_CHUNK_BYTES)

#define CRC32_BLOCK_THREADS 1024
#define CRC32_BLOCK_WARPS   (CRC32_BLOCK_THREADS / CRC32_LANES)

/* Maps are looked up by fields of the register, as wide as they can be with no bank conflicts. */
#define CRC32_FIELD_BITS      5
#define CRC32_FIELDS          7
#define CRC32_LANE_FIELD_BITS 3
#define CRC32_LANE_FIELDS     11

/** Any distance is a product of one matrix for each of its bytes. */
#define CRC32_DIGITS   5
#define CRC32_MAX_SIZE ((1ULL << 8 * CRC32_DIGITS) - 1)

#define CRC32_MAX_PLANES 4

/** [f][v] is a register whose field f is v and whose other fields are zero, advanced. */
typedef unsigned CRC32Map[CRC32_FIELDS][1 << CRC32_FIELD_BITS];

typedef struct CRC32Maps {
    CRC32Map by_byte, by_word;
    /** A map for each lane, from the last word of its chunk to the end of the step */
    unsigned to_end[CRC32_LANE_FIELDS][1 << CRC32_LANE_FIELD_BITS][CRC32_LANES];
} CRC32Maps;

typedef struct CRC32Tables {
    /** [v][b] is a register whose byte b is v and whose other bytes are zero, advanced a step. */
    unsigned by_step[256][4];
    CRC32Maps maps;
    /** [d][v][b] is bit b alone, advanced by v * 256^d. */
    unsigned matrices[CRC32_DIGITS][256][32];
} CRC32Tables;

typedef struct CRC32Shared {
    unsigned by_step[256][CRC32_LANES]; ///< each row repeated to span all banks
    CRC32Maps maps;
    unsigned warp_sums[CRC32_BLOCK_WARPS];
} CRC32Shared;

typedef struct CRC32Parameters {
    unsigned long long tables; ///< address of the CRC32Tables
    unsigned initial;          ///< in memory order
    unsigned final_xor;        ///< in memory order
    unsigned byte_order;       ///< the permute_bytes() selector from memory order to a CRC
} CRC32Parameters;

/** Rows of a message, each cut into pieces. A piece is one warp's task. */
typedef struct CRC32PlaneTasks {
    unsigned long long address;
    int pitch;
    unsigned row_bytes, piece_bytes, log2_pieces;
    unsigned preceding;  ///< bytes of the message before this plane
    unsigned first_task; ///< nb_tasks in an unused plane
} CRC32PlaneTasks;

/** One message, shared among all warps. */
typedef struct CRC32MessageArgs {
    CRC32Parameters parameters;
    CRC32PlaneTasks planes[CRC32_MAX_PLANES];
    unsigned nb_tasks;
    /** The message ends here, even if that is within a row. */
    unsigned long long size;
    /** 0, or the address of a word that takes the place of size if it is less. */
    unsigned long long length;
    /** The address of a word that is zero before the launch and the CRC after it. */
    unsigned long long sum;
} CRC32MessageArgs;

/** Part of a message. The sums of a message's segments, XORed, are its CRC. */
typedef struct CRC32Segment {
    unsigned long long address;
    unsigned following; ///< bytes of the message after this segment
    unsigned short size;
    unsigned short is_first;
} CRC32Segment;

/** Many segments, one warp for each. */
typedef struct CRC32SegmentsArgs {
    CRC32Parameters parameters;
    unsigned long long segments; ///< aligned to 16 bytes
    unsigned long long sums;     ///< a word for each segment
    unsigned nb_segments;
} CRC32SegmentsArgs;

#endif /* CUDA_CRC32_INTERFACE_H */
