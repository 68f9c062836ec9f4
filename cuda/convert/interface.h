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
 * What the host tells the convert_cuda kernels. This file and those of interface/ are both C and
 * CUDA, and hold every fact that the two sides share.
 *
 * The spec holds the choices that shape the code. It is written into the PTX, where every test of
 * it is folded. Whatever may change without a recompile is an argument.
 */

#ifndef CUDA_CONVERT_INTERFACE_H
#define CUDA_CONVERT_INTERFACE_H

#include "interface/basics.h"
#include "interface/batch.h"
#include "interface/light.h"
#include "interface/mosaic.h"
#include "interface/tile.h"
#include "interface/window.h"

/** What alpha does to a colour after the last matrix. */
enum ConvertAlphaStep {
    CONVERT_ALPHA_KEEP,
    CONVERT_ALPHA_MULTIPLY,
    CONVERT_ALPHA_DIVIDE
};

/** How groups are loaded. Each way suits all memory that those before it do. */
enum ConvertLoading {
    CONVERT_LOAD_VECTORS, ///< whole, even past a row's end; rows are aligned for that
    CONVERT_LOAD_WORDS,   ///< as the aligned 32-bit words that hold them, then shifted into place
    CONVERT_LOAD_BYTES,   ///< nothing but the samples themselves is read
};

/** The largest group that CONVERT_LOAD_WORDS can load, in words. */
#define CONVERT_SHIFTED_WORDS 4

#define CONVERT_FIXED_WEIGHTS 512

/** The side of the tile of blue noise. Each of its thresholds is a byte, of 0 to 255. */
#define CONVERT_NOISE_SIDE 64

/** It has only ints and unsigneds, since it is taken apart into 32-bit words. */
typedef struct ConvertSpec {
    ConvertLayout in, out;
    int interlaced; ///< windows repeat edge rows within a field
    int rows;       ///< in a brick
    int turn;       ///< bricks are filled in the source's orientation, and then turned
    int registers;  ///< that a thread may have, or 0 to leave that to the compiler

    int loading;               ///< enum ConvertLoading
    int narrow_out;            ///< output rows are not aligned for vectors
    int ragged_in, ragged_out; ///< the frame ends inside a brick
    int coalescing;            ///< a warp rearranges its stores in shared memory

    int used[CONVERT_GRIDS]; ///< masks of the components that finishing reads on each grid
    int terms;               ///< of the last matrix; see convert_term_bit()
    /**
     * RGB is mixed as it is loaded. Y goes to the full grid and lacks only the matrix's offset. R -
     * G and B - G go to the chroma grid, which is all that U and V depend on.
     */
    int mixes_first;
    int raw;           ///< mask of the components whose bits are carried over untouched
    int subnormal;     ///< mask of those loaded as subnormal floats; see CONVERT_SUBNORMAL_SCALE
    int keeps_alpha;   ///< else the fourth field is opaque, or unused bits
    int alpha_step;    ///< enum ConvertAlphaStep
    int lift_by_alpha; ///< colour was multiplied before the last matrix; see ConvertColourArgs
    int dither_bits;   ///< of a threshold, or 0 for no dither
    int blue_noise;    ///< thresholds are from that tile, and not from a Bayer matrix
    int clamp, normalise;
    int pad;

    ConvertWindowSpec window;
    ConvertMosaicSpec mosaic;
    ConvertTileSpec tile;
    ConvertLightSpec light;
    ConvertBatchSpec batch;
    int fitted_tonemap; ///< the enum ConvertTonemap that the adapt kernel fits
    /** Those of fixed bands, as floats' bits. Kernels index them with spec_word_at(). */
    unsigned weights[CONVERT_FIXED_WEIGHTS];
} ConvertSpec;

/** The number of words in a spec before its weights, which come last. */
#define CONVERT_WEIGHTS_WORD (sizeof(ConvertSpec) / sizeof(unsigned) - CONVERT_FIXED_WEIGHTS)

/**
 * One component's samples in memory. An input plane ends where the crop does. For windows it also
 * starts there, and for tiles at the frame's corner.
 */
typedef struct ConvertPlane {
    unsigned long long address;
    int pitch;
    int width, height; ///< in samples
    float bias;        ///< of input: the code that loading turns into 0
} ConvertPlane;

/** The arguments that can be new for each frame at no cost. */
typedef struct ConvertColourArgs {
    ConvertMatrix matrix; ///< the last one, which gives shares of the output's largest code
    /**
     * Where alpha acts on the colour, the part of the matrix's offset that is kept out of it. With
     * an alpha step this is added afterwards, as the code of black must be. With lift_by_alpha it
     * is the offset of the picture controls, which is multiplied by alpha and then added.
     */
    float late_offset[3];
    float alpha_scale;        ///< from loaded alpha to 0..1
    float gain[4], offset[4]; ///< of normalisation
    unsigned pad[4];          ///< codes, or floats' bits
    ConvertLightArgs light;
    ConvertMosaicLevels mosaic;
    unsigned long long noise; ///< the address of the tile of blue noise
} ConvertColourArgs;

/** The arguments of the direct kernels, with which those of the others begin. */
typedef struct ConvertArgs {
    ConvertPlane in[4], out[4];
    ConvertRect picture[CONVERT_GRIDS]; ///< padding lies outside
    ConvertColourArgs colour;
    int canvas[CONVERT_DIRECTIONS]; ///< the size within which a turn mirrors
    ConvertRect canvas_picture;     ///< where the picture lies in that, before the turn
    ConvertMosaicFrame mosaic;
} ConvertArgs;

typedef struct ConvertStripArgs {
    ConvertArgs frame;
    int steps; ///< of one warp, on average; see CONVERT_STEPS_POINT
} ConvertStripArgs;

/** Its planes start at the frame's corner. */
typedef struct ConvertMeasureArgs {
    ConvertArgs frame;
    ConvertRect crop;
    int row_step;   ///< a power of two: each run of pixels is measured in one row of so many
    int warps_down; ///< of the whole launch
} ConvertMeasureArgs;

/** The arguments of the tile and reduce kernels. Those that most jobs read come first. */
typedef struct ConvertTileArgs {
    ConvertArgs frame;
    unsigned long long
        tables[CONVERT_DIRECTIONS]; ///< the weights of the first column and row of tiles
    ConvertPrefetch prefetch[CONVERT_PREFETCH_PLANES];
    ConvertBandPlace places[CONVERT_PATHS][CONVERT_DIRECTIONS];
    int copy_from[CONVERT_DIRECTIONS]; ///< source position of the output's corner
    ConvertPartials partials[CONVERT_PATHS];
    unsigned long long partials_at[CONVERT_ROUTES];
    /* For a crop that moves: */
    ConvertFilter filters[CONVERT_PATHS][CONVERT_DIRECTIONS];
    ConvertTileShape shape;
} ConvertTileArgs;

/** The frame has the output's first slot, and no address of the input. */
typedef struct ConvertBatchArgs {
    ConvertArgs frame;
    ConvertBatchRules rules;
    ConvertBatchStill still;
    ConvertBatchItems items;
} ConvertBatchArgs;

#endif /* CUDA_CONVERT_INTERFACE_H */
