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
 * The terms that the host and all kernels use: components, groups, grids, layouts and matrices.
 */

#ifndef CUDA_CONVERT_INTERFACE_BASICS_H
#define CUDA_CONVERT_INTERFACE_BASICS_H

/** A function that is compiled for the host and for the GPU. */
#ifdef CUDA_INLINE
#define CONVERT_INLINE CUDA_INLINE
#else
#define CONVERT_INLINE static inline
#endif

#define CONVERT_GROUP        4  ///< samples side by side that are loaded and stored together
#define CONVERT_BRICK_ROWS   4  ///< the most rows that a thread writes at once
#define CONVERT_WARP         32 ///< threads that run in step
#define CONVERT_VECTOR_BYTES 16 ///< the widest access to memory, and the size of a group of floats

/* Components are numbered Y, U, V, A or R, G, B, A. A mask has bit c set for component c. */
#define CONVERT_ALPHA       3
#define CONVERT_ALPHA_MASK  (1 << CONVERT_ALPHA)
#define CONVERT_CHROMA_MASK (1 << 1 | 1 << 2)
#define CONVERT_COLOUR_MASK (1 << 0 | CONVERT_CHROMA_MASK)

/** Whether this is U or V. G and B count too, since they are handled as a pair in the same way. */
CONVERT_INLINE int convert_is_chroma(int component)
{
    return component == 1 || component == 2;
}

/** The two sets of positions that output samples have. */
enum ConvertGrid {
    CONVERT_GRID_FULL,   ///< one for each pixel
    CONVERT_GRID_CHROMA, ///< those of subsampled U and V
    CONVERT_GRIDS
};

/** Where a component is stored: sample i of a row is in the word at byte offset + i * step. */
typedef struct ConvertField {
    int depth; ///< in bits; 0 if there is no such component
    int shift; ///< of the sample's lowest bit in the word
    int bytes; ///< in the word: 1, 2 or 4
    int offset, step;
} ConvertField;

enum ConvertPacking {
    CONVERT_PLANAR,
    CONVERT_SEMI_PLANAR, ///< U and V share a plane
    CONVERT_PACKED,
    CONVERT_PACKED_PAIRS, ///< 4:2:2, a pair of pixels sharing U and V
};

/** All that a kernel knows of a pixel format. */
typedef struct ConvertLayout {
    ConvertField field[4];
    int packing;
    int is_float, big_endian;
    int is_bfloat; ///< its 16-bit floats are the top halves of 32-bit ones. Only batches write
                   ///< them.
    int log2_chroma_w, log2_chroma_h;
} ConvertLayout;

/** A float's bits, rounded to the nearest bfloat16, or the even one of two. NaN stays NaN. */
CONVERT_INLINE unsigned convert_to_bfloat(unsigned bits)
{
    return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FFF : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

/** Right and bottom lie just outside. */
typedef struct ConvertRect {
    int left, top, right, bottom;
} ConvertRect;

/**
 * A turn is a mask of these, and stands for one of the eight orientations. The source is mirrored
 * along its own axes first, and then they are swapped. A quarter turn clockwise is the last two.
 */
enum {
    CONVERT_TURN_MIRROR_X = 1,
    CONVERT_TURN_MIRROR_Y = 2,
    CONVERT_TURN_SWAP     = 4,
};

/* Where a turn swaps the axes, a row of bricks on one side is a column on the other. A warp then
 * takes a patch of them instead. Its stores must fill whole sectors of 32 bytes: halves take up to
 * twice as long, so the patch is wide in the output, and narrow in the source. */
#define CONVERT_PATCH_LONG  8
#define CONVERT_PATCH_SHORT (CONVERT_WARP / CONVERT_PATCH_LONG)

typedef struct ConvertMatrix {
    float m[3][4]; ///< the last column is added
} ConvertMatrix;

/**
 * A mask of terms tells which of a matrix's 3x3 coefficients can be non-zero.
 * @return the bit that stands for this one
 */
CONVERT_INLINE int convert_term_bit(int row, int column)
{
    return 3 * row + column;
}

/**
 * A code of up to 16 bits, put with its top bit at bit 23 of an otherwise empty word, is already a
 * float: code / 2^depth / 2^CONVERT_SUBNORMAL_SCALE. Loading it as such a subnormal saves an
 * instruction a sample. The weights or the matrix scale it back, and the matrix takes off its bias.
 */
#define CONVERT_SUBNORMAL_SCALE 125

#endif /* CUDA_CONVERT_INTERFACE_BASICS_H */
