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
 * What the host and the direct and strip kernels agree on.
 *
 * These kernels keep the picture's size, so every brick filters chroma with the same weights. The
 * samples that one brick's filters read are its window, which a thread holds in registers.
 */

#ifndef CUDA_CONVERT_INTERFACE_WINDOW_H
#define CUDA_CONVERT_INTERFACE_WINDOW_H

#include "basics.h"

#define CONVERT_DIRECT_THREADS 128 ///< in a block

/*
 * A window's row has room for three groups: the one before the brick, the brick's own, and the one
 * after. Subsampled chroma has fewer than four samples a group. Those before the brick are then at
 * the right of their room, and the others at the left.
 */
#define CONVERT_OWN_COLUMN     CONVERT_GROUP
#define CONVERT_NEXT_COLUMN    (2 * CONVERT_GROUP)
#define CONVERT_WINDOW_COLUMNS (3 * CONVERT_GROUP)
#define CONVERT_OWN_ROW        3 ///< the brick's first row, and so the number of rows above it
#define CONVERT_WINDOW_ROWS    (CONVERT_BRICK_ROWS + 2 * CONVERT_OWN_ROW)

/** How many samples beyond a brick a near window reaches. Only direct_far has the whole window. */
#define CONVERT_NEAR_REACH    1
#define CONVERT_COLUMN_BEFORE (CONVERT_OWN_COLUMN - CONVERT_NEAR_REACH)

/** The weight of each column and row of the window in each of the brick's, as a float's bits. */
typedef struct ConvertWindowWeights {
    unsigned x[CONVERT_GROUP][CONVERT_WINDOW_COLUMNS];
    unsigned y[CONVERT_BRICK_ROWS][CONVERT_WINDOW_ROWS];
} ConvertWindowWeights;

typedef struct ConvertWindowSpec {
    ConvertWindowWeights weights[CONVERT_GRIDS];
    /**
     * How many rows a strip converts ahead of those that it writes. It is 1 where the output halves
     * chroma rows, whose filter needs the converted row below.
     */
    int lag;
    int rows_read[4], columns_read[4]; ///< for each component, masks of the window's
} ConvertWindowSpec;

/** The shared memory in which this many threads coalesce their stores of pixels of `step` bytes. */
CONVERT_INLINE int convert_coalescing_bytes(int threads, int step)
{
    // Each warp has a vector to spare, since a staggered store looks one word ahead.
    return threads * (CONVERT_GROUP * step) + threads / CONVERT_WARP * CONVERT_VECTOR_BYTES;
}

/* Strips. Their shared memory holds the tables of light, and then the exchange area, in
 * which warps either lend rows or coalesce stores. */

#define CONVERT_STRIP_THREADS 256
#define CONVERT_STRIP_STEP    2 ///< rows that a warp converts at a time
#define CONVERT_BORROWERS     (CONVERT_STRIP_THREADS - CONVERT_WARP) ///< all but the last warp

/** Where in the exchange area a thread finds a group that the warp below has lent it. */
CONVERT_INLINE int convert_loan_offset(int component, int borrower)
{
    return (component * CONVERT_BORROWERS + borrower) * CONVERT_VECTOR_BYTES;
}

#define CONVERT_STEPS_POINT 16 ///< bits below the point, in a strip's number of steps

/** Whether either of the two chroma samples that a strip makes of a group reads this column. */
CONVERT_INLINE int convert_strip_reads(const ConvertWindowWeights *weights, int column)
{
    return (weights->x[0][column] | weights->x[1][column]) != 0;
}

/** The lanes of a warp that write. One at either end may only convert for its neighbour. */
CONVERT_INLINE int convert_strip_lanes(const ConvertWindowWeights *weights)
{
    return CONVERT_WARP - convert_strip_reads(weights, CONVERT_COLUMN_BEFORE) -
           convert_strip_reads(weights, CONVERT_NEXT_COLUMN);
}

#endif /* CUDA_CONVERT_INTERFACE_WINDOW_H */
