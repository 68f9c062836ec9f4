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
 * What the host tells the convert_cuda kernels. This is both C and CUDA, with no includes.
 *
 * A ConvertSpec holds the choices that shape the code. It is written into the PTX, where the
 * driver's compiler folds every test of it. Whatever may change without a recompile is an argument.
 *
 * Components are Y, U, V, A or R, G, B, A. A group is four samples side by side.
 */

#ifndef CUDA_CONVERT_INTERFACE_H
#define CUDA_CONVERT_INTERFACE_H

#define CONVERT_GROUP        4
#define CONVERT_BRICK_ROWS   4 ///< most rows that a thread writes at once
#define CONVERT_ALPHA        3
#define CONVERT_WARP         32
#define CONVERT_THREADS      128 ///< in a block of the direct and strip kernels
#define CONVERT_TILE_THREADS 512 ///< at most

/** The two sets of positions that output samples have. */
enum ConvertGrid {
    CONVERT_GRID_FULL,
    CONVERT_GRID_CHROMA,
    CONVERT_GRIDS
};

/** Sample i of a row is in the word of `bytes` bytes at offset + i * step. */
typedef struct ConvertField {
    int depth; ///< 0 if there is no such component
    int shift;
    int bytes, offset, step;
} ConvertField;

enum ConvertPacking {
    CONVERT_PLANAR,
    CONVERT_SEMI_PLANAR,
    CONVERT_PACKED,
    CONVERT_PACKED_PAIRS, ///< 4:2:2, a pair of pixels sharing U and V
};

typedef struct ConvertLayout {
    ConvertField field[4];
    int packing;
    int is_float, big_endian;
    int log2_chroma_w, log2_chroma_h;
} ConvertLayout;

/* Windows: chroma filters short enough to run in registers, the same for every thread. */

/** The samples of the group before a thread's own end here, and those of the next start a group on.
 */
#define CONVERT_OWN_COLUMN     CONVERT_GROUP
#define CONVERT_NEXT_COLUMN    (2 * CONVERT_GROUP)
#define CONVERT_WINDOW_COLUMNS (3 * CONVERT_GROUP)
#define CONVERT_OWN_ROW        3
#define CONVERT_WINDOW_ROWS    (CONVERT_BRICK_ROWS + 2 * CONVERT_OWN_ROW)

/** Float bits. */
typedef struct ConvertWindowWeights {
    unsigned x[CONVERT_GROUP][CONVERT_WINDOW_COLUMNS];
    unsigned y[CONVERT_BRICK_ROWS][CONVERT_WINDOW_ROWS];
} ConvertWindowWeights;

typedef struct ConvertWindowSpec {
    ConvertWindowWeights weights[CONVERT_GRIDS];
    int lag; ///< unsubsampled rows are read this far below the ones that are written
    int rows_read[4], columns_read[4]; ///< bit masks
} ConvertWindowSpec;

/* Tiles: any filter, from tables, through shared memory. */

/** How to walk one axis of a route's table. */
typedef struct ConvertBandSpec {
    int burst;        ///< taps in flight together; divides the span
    int single_burst; ///< and is all of it
    int stride;       ///< bytes from one tap's weights to the next's
    int precise;      ///< the sum is long enough to need compensation
    /* At ratios such as 2 or 1.5, all groups have the same band, and it needs no table. */
    int fixed;
    int first_weight;                ///< in ConvertSpec.weights
    unsigned nonzero[CONVERT_GROUP]; ///< for each output, a mask of the taps
} ConvertBandSpec;

#define CONVERT_FIXED_WEIGHTS 512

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
    int copy_rows; ///< CONVERT_GROUP
    int planes;    ///< of the input, as far as they are prefetched
    int chunked;   ///< a tile's source is too wide for shared memory, and goes through it in parts
} ConvertTileSpec;

/* Light. */

enum ConvertCurve {
    CONVERT_CURVE_LINEAR,
    CONVERT_CURVE_POWER,
    CONVERT_CURVE_MIRRORED, ///< a power that keeps the sign, and is not clipped
    CONVERT_CURVE_SRGB,
    CONVERT_CURVE_PQ,
    CONVERT_CURVE_HLG,
};

enum ConvertToneShape {
    CONVERT_TONE_NONE,
    CONVERT_TONE_RATIONAL,
    CONVERT_TONE_LOG_POLYNOMIAL
};

#define CONVERT_WHITE_NITS 203.0
#define CONVERT_PQ_NITS    10000.0
#define CONVERT_PQ_M1      (2610.0 / 16384)
#define CONVERT_PQ_M2      (2523.0 / 4096 * 128)
#define CONVERT_PQ_C1      (3424.0 / 4096)
#define CONVERT_PQ_C2      (2413.0 / 4096 * 32)
#define CONVERT_PQ_C3      (2392.0 / 4096 * 32)
#define CONVERT_HLG_NITS   1000.0
#define CONVERT_HLG_GAMMA  1.2
#define CONVERT_HLG_A      0.17883277
#define CONVERT_HLG_B      0.28466892
#define CONVERT_HLG_C      0.55991073
/* BT.2020's camera curve, which defines constant luminance. */
#define CONVERT_CAMERA_ALPHA 1.09929682680944
#define CONVERT_CAMERA_BETA  0.018053968510807
#define CONVERT_CAMERA_SLOPE 4.5
#define CONVERT_CAMERA_POWER 0.45

/** Entry i holds a and b, with sqrt(light) = a + b * signal on segment i of the PQ signal. */
#define CONVERT_PQ_SEGMENTS    1024
#define CONVERT_PQ_TABLE_BYTES ((CONVERT_PQ_SEGMENTS + 2) * 8)
#define CONVERT_TONE_TERMS     6

typedef struct ConvertLightSpec {
    int unpremultiply, premultiply;
    int in_terms, gamut_terms; ///< see ConvertSpec.terms
    int differences; ///< the result is Y', B' - Y' and R' - Y', from which a matrix makes any
                     ///< chroma
    int in_constant_luminance, out_constant_luminance;
    int in_curve, out_curve;
    int tone;
} ConvertLightSpec;

enum ConvertAlphaStep {
    CONVERT_ALPHA_KEEP,
    CONVERT_ALPHA_MULTIPLY,
    CONVERT_ALPHA_DIVIDE
};

/**
 * A code whose top bit is put just below this one is a tiny float as it stands, with no bias taken
 * off. That saves an instruction a sample; the weights and the matrix scale it back.
 */
#define CONVERT_SUBNORMAL_BITS 24
/** A tile's first step multiplies such a sample by 2 to this power, making it a share of 2^depth.
 */
#define CONVERT_SUBNORMAL_SCALE 125

/** Only ints and unsigneds, since it is taken apart into 32-bit words. */
typedef struct ConvertSpec {
    ConvertLayout in, out;
    int interlaced;
    int rows;       ///< that a thread writes at once
    int min_blocks; ///< 1 to 9 sets the budget of registers; 0 leaves it to the compiler

    int narrow_in, narrow_out; ///< rows are not aligned for vectors
    int ragged_in, ragged_out; ///< the frame ends inside a block
    int coalescing;            ///< a warp rearranges its stores in shared memory

    int used[CONVERT_GRIDS]; ///< masks of the components that the matrix reads on each grid
    int terms;               ///< bit 3 * row + column is set if that coefficient can be non-zero
    int raw;                 ///< mask of the components whose bits are carried over untouched
    int subnormal;   ///< mask of the components that are loaded so; see CONVERT_SUBNORMAL_BITS
    int keeps_alpha; ///< else the fourth field is opaque, or unused bits
    int alpha_step;
    int dither_bits;
    int clamp, normalise;
    int pad;

    ConvertWindowSpec window;
    ConvertTileSpec tile;
    ConvertLightSpec light;
    unsigned weights[CONVERT_FIXED_WEIGHTS]; ///< float bits; last, and read with spec_word_at()
} ConvertSpec;

/** A component's plane. Input planes start at the crop for windows, and end at it for all. */
typedef struct ConvertPlane {
    unsigned long long address;
    int pitch;
    int width, height; ///< in samples
    float bias;        ///< input: the code that loading turns into 0
} ConvertPlane;

typedef struct ConvertRect {
    int left, top, right, bottom;
} ConvertRect;

typedef struct ConvertMatrix {
    float m[3][4]; ///< the last column is added
} ConvertMatrix;

typedef struct ConvertArgs {
    ConvertPlane in[4], out[4];
    ConvertMatrix matrix; ///< to shares of the output's largest code
    float zero[3]; ///< the part of the matrix's offset that is added after alpha has been applied
    float alpha_scale;
    float gain[4], offset[4];
    ConvertRect picture[CONVERT_GRIDS]; ///< padding lies outside
    unsigned pad[4];
} ConvertArgs;

/** Linear light is in units of SDR white between the gamut matrix and the output curve. */
typedef struct ConvertLightArgs {
    unsigned long long pq_table;
    ConvertMatrix in, gamut;
    float coded_luma[3]; ///< weights of the signals in the output's luma
    float in_power, out_power;
    float out_log_scale;            ///< log2 of the factor on a power curve's signal
    float in_luma[3], out_luma[3];  ///< luminance of each channel
    float constant_luma[3];         ///< BT.2020's Kr, Kg, Kb
    float constant_reach[2][2];     ///< of B' - Y' and R' - Y', downward and upward
    float knee, peak;               ///< rational: in light; polynomial: log2(knee), 1 / octaves
    float tone[CONVERT_TONE_TERMS]; ///< rational: two numerator terms, then three; lowest first
} ConvertLightArgs;

typedef struct ConvertStripArgs {
    ConvertArgs frame;
    ConvertLightArgs light;
    int strip_rows;
} ConvertStripArgs;

/**
 * Each group of outputs is a weighted sum of `span` consecutive source samples. Its entry at
 * `groups` is two words: the first sample, and the offset of its weights from `groups`. Each tap
 * has four weights, one for each output.
 */
typedef struct ConvertBands {
    unsigned long long groups;
    int span;
    int first, step;     ///< a fixed band starts at first + step * group,
    int lowest, highest; ///< and its samples are clipped to these
} ConvertBands;

/** n / value is n * factor >> CONVERT_DIVISOR_BITS, for the counts that a tile has. */
#define CONVERT_DIVISOR_BITS 20
typedef struct ConvertDivisor {
    int value, factor;
} ConvertDivisor;

/** Brings one component to one grid of a tile. Offsets and pitches are in bytes of shared memory.
 */
typedef struct ConvertRoute {
    ConvertBands x, y;
    ConvertDivisor source_groups; ///< across one chunk
    int columns, columns_pitch;   ///< vertically filtered source columns, four rows to a vector
    int result;
    int first_thread[2]; ///< staggers the routes of each pass over the block
} ConvertRoute;

/** What a block computes on one grid, halo included. */
typedef struct ConvertTileGrid {
    ConvertDivisor groups;
    int row_groups;
    int step_x, step_y; ///< from one tile to the next, in groups
} ConvertTileGrid;

/** A plane's memory as a run of lines, of which each block has an equal share. */
typedef struct ConvertPrefetch {
    unsigned long long address;
    int lines, share;
} ConvertPrefetch;

#define CONVERT_PREFETCH_PLANES 3
#define CONVERT_PREFETCH_LINE   128

typedef struct ConvertTileArgs {
    ConvertArgs frame;
    ConvertPrefetch prefetch[CONVERT_PREFETCH_PLANES];
    ConvertRoute route[CONVERT_GRIDS][4];
    ConvertTileGrid grid[CONVERT_GRIDS];
    ConvertDivisor output_groups;
    int output_rows;    ///< of blocks
    int halo_x, halo_y; ///< full-grid samples computed before the tile's own
    int copy_x, copy_y; ///< source position of the canvas's corner, for copying routes
    int chunks;
    int lit_rows; ///< rows of the full grid that the light stage must convert
    ConvertLightArgs light;
} ConvertTileArgs;

#endif /* CUDA_CONVERT_INTERFACE_H */
