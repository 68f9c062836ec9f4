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
 * What the host and the tile kernels agree on. docs/architecture.md has a drawing of a tile.
 *
 * A route brings one component to one grid of a tile. It resamples down and then across, each time
 * by bands: a band is the run of source samples that a group of four outputs reads, with four
 * weights for each of them.
 */

#ifndef CUDA_CONVERT_INTERFACE_TILE_H
#define CUDA_CONVERT_INTERFACE_TILE_H

#include "basics.h"

#define CONVERT_TILE_THREADS 512 ///< in a block, at most

/** How to walk the bands of one axis of a route. */
typedef struct ConvertBandSpec {
    int burst;        ///< taps whose loads are in flight together; divides the span
    int single_burst; ///< one burst is the whole span
    int stride;       ///< bytes from one tap's weights to the next's, in a table
    int precise;      ///< the sum is long enough to need compensation
    /** All groups have the same weights, as at ratios of 2 or 1.5, and these are in the spec. */
    int fixed;
    int first_weight;                ///< of a fixed band, in ConvertSpec.weights
    unsigned nonzero[CONVERT_GROUP]; ///< for each output of a fixed band, a mask of its taps
} ConvertBandSpec;

enum ConvertRouteKind {
    CONVERT_ROUTE_NONE,
    CONVERT_ROUTE_COPY,      ///< positions do not change
    CONVERT_ROUTE_RESAMPLE,  ///< from the input frame
    CONVERT_ROUTE_SUBSAMPLE, ///< from the tile's own full grid, after the light stage
};

typedef struct ConvertRouteSpec {
    int kind;
    ConvertBandSpec x, y;
} ConvertRouteSpec;

typedef struct ConvertTileSpec {
    ConvertRouteSpec route[CONVERT_GRIDS][4];
    /** Always CONVERT_GROUP. Here, it keeps a loop rolled in the PTX, for the driver to unroll. */
    int copy_rows;
    int prefetched_planes;
    int chunked; ///< a tile's source is too wide for shared memory, and goes through it in parts
    int multiplies_input; ///< colour is multiplied by alpha as it is loaded
} ConvertTileSpec;

/** A table of bands starts with an entry for each group of outputs. These are its 32-bit words. */
enum ConvertBandEntry {
    CONVERT_BAND_FIRST,   ///< the band's first source sample
    CONVERT_BAND_WEIGHTS, ///< the offset of its first tap's weights, from the table's start
    CONVERT_BAND_WORDS
};

/** The bands of one axis of a route. */
typedef struct ConvertBands {
    unsigned long long table; ///< its address, unless the band is fixed
    int span;                 ///< source samples in each band
    int first, step;          ///< a fixed band starts at first + step * group,
    int lowest, highest;      ///< and its samples are clipped to these
} ConvertBands;

/** A number that threads divide by. GPUs have no such instruction, so they multiply instead. */
typedef struct ConvertDivisor {
    int value;
    int factor; ///< 2^CONVERT_DIVISOR_BITS / value, rounded up
} ConvertDivisor;

#define CONVERT_DIVISOR_BITS 24

/** Exact only for small numbers. The planner tries it on the largest that a tile will have. */
CONVERT_INLINE int convert_divide(int number, const ConvertDivisor *divisor)
{
    return (int)((unsigned)number * divisor->factor >> CONVERT_DIVISOR_BITS);
}

/**
 * Where a source column lies in a row of a route's column buffer. A gap after every eight keeps
 * both the stores of four columns at a time and the loads of one clear of bank conflicts.
 */
CONVERT_INLINE int convert_column_offset(int column)
{
    return (column + (column >> 3)) * CONVERT_VECTOR_BYTES;
}

/** Offsets and pitches are in bytes of shared memory. */
typedef struct ConvertRoute {
    ConvertBands x, y;
    ConvertDivisor source_groups; ///< groups of source columns in one chunk
    int columns, columns_pitch;   ///< the column buffer: those columns once resampled down
    int result;                   ///< the component on its grid, row after row
    /** The threads that take the first item of each step, so that short routes run side by side. */
    int first_thread_down, first_thread_across;
} ConvertRoute;

/** What a block computes on one grid, halo included. All are counted in groups of four. */
typedef struct ConvertTileGrid {
    ConvertDivisor groups; ///< across
    int row_groups;        ///< down
    int step_x, step_y;    ///< from one tile to the next
} ConvertTileGrid;

/** A plane's memory as a run of cache lines, of which each block asks for an equal share. */
typedef struct ConvertPrefetch {
    unsigned long long address;
    int lines, share;
} ConvertPrefetch;

#define CONVERT_PREFETCH_PLANES 3
#define CONVERT_PREFETCH_LINE   128

#endif /* CUDA_CONVERT_INTERFACE_TILE_H */
