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
 * What the host and the tile and reduce kernels agree on. docs/architecture.md has drawings.
 *
 * A route brings Y, A, or U and V together, to one grid of a tile. It resamples down and then
 * across, each time by bands: a band is a run of source samples with four weights for each, which
 * gives four sums. The routes of Y and A to a grid have the same bands, and so share a path.
 */

#ifndef CUDA_CONVERT_INTERFACE_TILE_H
#define CUDA_CONVERT_INTERFACE_TILE_H

#include "axis.h"

#define CONVERT_TILE_THREADS 512 ///< in a block, at most

/* Each grid has three routes, and two paths. */
#define CONVERT_ROUTES (3 * CONVERT_GRIDS)
#define CONVERT_PATHS  (2 * CONVERT_GRIDS)

CONVERT_INLINE int convert_route_of(int grid, int component)
{
    return 3 * grid + component - (component > 1);
}

CONVERT_INLINE int convert_route_grid(int route)
{
    return route / 3;
}

/** The first of a route's components. */
CONVERT_INLINE int convert_route_component(int route)
{
    return route % 3 == 2 ? CONVERT_ALPHA : route % 3;
}

CONVERT_INLINE int convert_route_components(int route)
{
    return route % 3 == 1 ? 2 : 1;
}

CONVERT_INLINE int convert_route_path(int route)
{
    return 2 * convert_route_grid(route) + (route % 3 == 1);
}

enum ConvertRouteKind {
    CONVERT_ROUTE_NONE,
    CONVERT_ROUTE_COPY,      ///< positions do not change
    CONVERT_ROUTE_RESAMPLE,  ///< from the input frame
    CONVERT_ROUTE_GATHER,    ///< from the partial sums that the reduce kernel has left
    CONVERT_ROUTE_SUBSAMPLE, ///< from the tile's own full grid, after the light stage
};

/** Where the weights of bands come from. */
enum ConvertWeights {
    CONVERT_WEIGHTS_NONE,
    CONVERT_WEIGHTS_FIXED,    ///< all bands have the same, as at ratios of 2 or 1.5: the spec
    CONVERT_WEIGHTS_TABLE,    ///< a block copies its part of a table to shared memory
    CONVERT_WEIGHTS_COMPUTED, ///< a block computes them there
    CONVERT_WEIGHTS_SHARED,   ///< an earlier path has put the same ones there
};

/** How to walk the bands of one axis of a path. */
typedef struct ConvertBandSpec {
    int weights;      ///< enum ConvertWeights
    int interp;       ///< of computed weights
    int log2_gain;    ///< on all weights, which scales subnormal samples up
    int by_field;     ///< rows beyond the picture repeat the edge of their own field
    int burst;        ///< taps that are unrolled, so that their loads are in flight together
    int single_burst; ///< one burst is the whole span
    int sums_bursts;  ///< each burst is summed from 0 and then added, which loses less to rounding
    /** For each sum, the taps of a burst outside which its weight is always 0. */
    int begin[CONVERT_GROUP], end[CONVERT_GROUP];
    int skips_zeros; ///< other weights can be 0 too, and the samples infinite or NaN

    /* Of fixed bands: */
    int weights_at[CONVERT_GROUP]; ///< where each sum's tap 0 would be in ConvertSpec.weights
    int step;                      ///< from the start of one band to the next
    int lead; ///< the column, within its group, at which every tile's first band starts; or -1
} ConvertBandSpec;

/**
 * Where the bands of one axis lie in the source. Samples outside lowest..highest repeat those two.
 * The starts are a line in fixed point, so a thread needs no table to begin loading.
 */
typedef struct ConvertBandPlace {
    int first, step;
    unsigned phase, fraction; ///< the 32 bits below the point of those two
    int lowest, highest;
} ConvertBandPlace;

/** The first source sample of a run. A run has one band, unless it is a piece of a long filter. */
CONVERT_INLINE int convert_run_start(const ConvertBandPlace *place, int run)
{
    return place->first + run * place->step +
           (int)(((unsigned long long)(unsigned)run * place->fraction + place->phase) >> 32);
}

/** A number that threads divide by. GPUs have no such instruction, so they multiply instead. */
typedef struct ConvertDivisor {
    int value;
    int factor; ///< 2^CONVERT_DIVISOR_BITS / value, rounded up
} ConvertDivisor;

#define CONVERT_DIVISOR_BITS 24

/** @param value  1 or more */
CONVERT_INLINE ConvertDivisor convert_divisor(int value)
{
    const ConvertDivisor divisor = { value, (int)(((1U << CONVERT_DIVISOR_BITS) - 1) / value) + 1 };

    return divisor;
}

/** Exact only for small numbers. The planner tries it on the largest that a tile will have. */
CONVERT_INLINE int convert_divide(int number, const ConvertDivisor *divisor)
{
    return (int)((unsigned)number * divisor->factor >> CONVERT_DIVISOR_BITS);
}

/** The items that cover these rows patch by patch. A patch may run on into the next rows. */
CONVERT_INLINE int convert_patch_items(int across, int rows)
{
    const int columns = across * ((rows + CONVERT_PATCH_LONG - 1) / CONVERT_PATCH_LONG);

    return ((columns + CONVERT_PATCH_SHORT - 1) & -CONVERT_PATCH_SHORT) * CONVERT_PATCH_LONG;
}

/**
 * Where a source column lies in a row of a route's column buffer. A gap after every eight keeps
 * both the stores of four columns at a time and the loads of one clear of bank conflicts.
 */
CONVERT_INLINE int convert_column_offset(int column)
{
    return (column + (column >> 3)) * CONVERT_VECTOR_BYTES;
}

/**
 * The most groups of source columns that a tile's bands read.
 * @param runs  from the first band's to the last's
 * @param lead  the last column of a group at which the first can start
 */
CONVERT_INLINE int convert_source_groups(const ConvertBandPlace *place, int runs, int span,
                                         int lead)
{
    const int last =
        runs * place->step +
        (int)(((unsigned long long)(unsigned)runs * place->fraction + 0xFFFFFFFF) >> 32);

    return (lead + last + span + CONVERT_GROUP - 1) >> 2;
}

/** From one band's weights to the next's. An odd number of vectors avoids bank conflicts. */
CONVERT_INLINE int convert_weights_pitch(int span)
{
    return (span | 1) * CONVERT_VECTOR_BYTES;
}

/**
 * How a long filter is cut up. The source between the centres of two outputs is `parts` runs, and
 * the filter reaches `reach` such intervals to each side. So a run adds to 2 * reach outputs, for
 * which it has 2^log2_bands bands. With a reach of 0, the filter is whole.
 */
typedef struct ConvertPieces {
    int reach, parts, log2_bands;
} ConvertPieces;

/** How many partial sums an output has along the axis. */
CONVERT_INLINE int convert_piece_count(const ConvertPieces *pieces)
{
    return pieces->reach ? 2 * pieces->reach * pieces->parts : 1;
}

/** The output, counted from the first, that sum k of a band belongs to. */
CONVERT_INLINE int convert_band_output(const ConvertPieces *pieces, int band, int k)
{
    const int run = band >> pieces->log2_bands;
    const int sum = CONVERT_GROUP * (band - (run << pieces->log2_bands)) + k;

    return pieces->reach ? run / pieces->parts - (2 * pieces->reach - 1) + sum
                         : CONVERT_GROUP * band + k;
}

/** The inverse: 4 * band + k for one part of one of the intervals that an output reaches. */
CONVERT_INLINE int convert_partial_index(const ConvertPieces *pieces, int output, int interval,
                                         int part)
{
    const int run = (output + interval) * pieces->parts + part;

    return pieces->reach
               ? (CONVERT_GROUP * run << pieces->log2_bands) + 2 * pieces->reach - 1 - interval
               : output;
}

/* A tile's shape. Offsets and pitches are in bytes of shared memory. Each step of a tile starts at
 * a thread of its own, so that short ones run side by side. */

typedef struct ConvertBandShape {
    int span;  ///< source samples in each band
    int count; ///< bands in a tile, halo included
    int step;  ///< bands from one tile to the next
    int weights, first_thread;
    ConvertPieces pieces;
} ConvertBandShape;

typedef struct ConvertPathShape {
    ConvertBandShape axis[CONVERT_DIRECTIONS];
    ConvertDivisor groups;        ///< the count of bands across
    ConvertDivisor source_groups; ///< groups of columns that they read
    int columns_pitch;
    int log2_lanes; ///< threads that gather one output together
} ConvertPathShape;

/** In both buffers, the rows of V follow those of U. */
typedef struct ConvertRouteShape {
    int columns; ///< the column buffer: the source's columns once resampled down
    int result;  ///< the component on its grid, row after row
    int first_thread[CONVERT_DIRECTIONS];
} ConvertRouteShape;

/** It has only ints, since kernels pick it from the spec or the arguments a word at a time. */
typedef struct ConvertTileShape {
    int threads;
    int halo[CONVERT_DIRECTIONS]; ///< full-grid samples that are computed before the tile's own
    int lit_rows;                 ///< rows of the full grid that the light stage must convert
    int table_vectors[CONVERT_DIRECTIONS]; ///< of weights, for each column and each row of tiles
    ConvertDivisor bricks_across;
    int bricks_down;
    ConvertPathShape path[CONVERT_PATHS];
    ConvertRouteShape route[CONVERT_ROUTES];
} ConvertTileShape;

typedef struct ConvertTileSpec {
    int route[CONVERT_ROUTES]; ///< enum ConvertRouteKind
    ConvertBandSpec bands[CONVERT_PATHS][CONVERT_DIRECTIONS];
    /** Always CONVERT_GROUP. Here, it keeps a loop rolled in the PTX, for the driver to unroll. */
    int copy_rows;
    /** No output plane needs more than one route, so each square is stored as soon as it is made.
     */
    int by_plane;
    int prefetched_planes;
    int multiplies_input; ///< colour is multiplied by alpha as it is loaded
    int compensates;      ///< there can be so many partial sums that adding them loses precision
    /** The shape is that of the arguments, so that nothing here depends on a size or a ratio. */
    int moves;
    ConvertTileShape shape;
} ConvertTileSpec;

/** The cache lines of a plane that later blocks will read, of which each block asks for a share. */
typedef struct ConvertPrefetch {
    unsigned long long address;
    int lines, share;
} ConvertPrefetch;

#define CONVERT_PREFETCH_PLANES 3
#define CONVERT_PREFETCH_LINE   128

/** The partial sums of a path, as a picture of floats with four rows and columns for each band. */
typedef struct ConvertPartials {
    int bands[CONVERT_DIRECTIONS];
    int first_output[CONVERT_DIRECTIONS], outputs[CONVERT_DIRECTIONS]; ///< on the path's grid
} ConvertPartials;

#endif /* CUDA_CONVERT_INTERFACE_TILE_H */
