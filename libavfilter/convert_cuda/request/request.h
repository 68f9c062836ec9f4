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
 * A request: one frame's conversion, with every default decided. Plans are made from this alone.
 *
 * Its three parts change at different rates, and each is planned apart. They have no padding and no
 * pointers, so that two of a kind can be compared as bytes.
 */

#ifndef AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H
#define AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H

#include <string.h>

#include "extent.h"
#include "lut.h"

#define CONVERT_MAX_SIZE 16384

/** Numbered as AVAlphaMode, which older releases lack. */
enum ConvertAlphaMode {
    CONVERT_ALPHA_UNSPECIFIED,
    CONVERT_PREMULTIPLIED,
    CONVERT_STRAIGHT
};

enum ConvertDither {
    CONVERT_DITHER_NONE,
    CONVERT_DITHER_ORDERED,
    CONVERT_DITHER_BLUE
};

/** Values of libavutil's enums. */
typedef struct ConvertTags {
    int matrix, range, chroma_loc, primaries, transfer, alpha_mode;
} ConvertTags;

/** How the samples of the input or the output are stored, and what they mean. */
typedef struct ConvertSide {
    ConvertFormat format;
    ConvertTags tags; ///< none is unspecified; RGB and gray input have the matrix AVCOL_SPC_RGB
} ConvertSide;

/** Which steps there are. A change here usually needs another kernel. */
typedef struct ConvertStructure {
    ConvertSide in, out;
    int resizes, pads, turn;        ///< these follow from the geometry
    int luma_interp, chroma_interp; ///< enum ConvertInterp, but not auto
    int repeats_chroma; ///< a bit for each direction of the source in which chroma takes nearest
    int antialias, interlaced;
    int demosaic;        ///< enum ConvertDemosaic
    int balances;        ///< the ConvertSensor of the values changes its codes
    int clips_mosaic;    ///< its R, G and B are clipped to 0..1
    int via_rgb;         ///< each pixel of the output goes through the light stage, as R'G'B'
    int via_light;       ///< and from there through linear light
    ConvertLutShape lut; ///< and then through this
    int xyz_white;       ///< the primaries whose white XYZ has, or 0 for that of equal energy
    int tonemap;         ///< enum ConvertTonemap, but not auto
    int measures;        ///< the tone curve is fitted to the pictures, and not to the values
    int reshapes;        ///< Dolby Vision is applied, so the input's tags speak of its result
    float linear_white;  ///< in nits
    int adjustable;      ///< the picture controls may have any values; otherwise they are neutral
    int dither;          ///< enum ConvertDither
    int clamp, normalises, tensor;
    /** An earlier pass premultiplied the input, so the picture controls are for straight colour. */
    int in_was_straight;
} ConvertStructure;

/** Which part of the work a pass does. */
enum ConvertStage {
    CONVERT_STAGE_WHOLE,
    CONVERT_STAGE_REDUCE,  ///< from the input to partial sums
    CONVERT_STAGE_GATHER,  ///< from those to the output
    CONVERT_STAGE_MEASURE, ///< from the input to counts of its levels
    CONVERT_STAGE_ADAPT,   ///< from those to a tone curve
};

/** Where samples come from and go. A change here needs new weights. */
typedef struct ConvertGeometry {
    ConvertExtent in, out; ///< each in its own orientation
    int turn;              ///< see CONVERT_TURN_SWAP
    int moves;             ///< it resizes, and the next frame's is likely to differ
    /** The crop may have fractions. It then always counts as a resize, so that a pan keeps its
     * filters. */
    int subpixel;

    /** The planner keeps `out` here, and puts in its place the canvas: the output before the turn.
     */
    ConvertExtent turned;
    /* The planner sets these, for a request that takes several passes. */
    int stage;        ///< enum ConvertStage
    int longest_band; ///< a filter whose band would be longer is cut into pieces
} ConvertGeometry;

typedef struct ConvertControls {
    double hue, saturation, contrast, brightness;
} ConvertControls;

/** Float output becomes value * gain + offset. */
typedef struct ConvertNormalisation {
    double gain[4], offset[4];
} ConvertNormalisation;

/** What a tone curve is fitted to, in nits. */
typedef struct ConvertBrightness {
    double peak, average; ///< the average is 0 if it is unknown
} ConvertBrightness;

/** What Dolby Vision's curves leave to matrices, whose last columns are added. */
typedef struct ConvertDolbyValues {
    ConvertCurveKinds kinds;
    double base_depth;       ///< in bits
    double to_signals[3][4]; ///< from the results of the curves to PQ signals
    double to_rgb[3][4];     ///< from the light of those to BT.2020's
} ConvertDolbyValues;

/** A Bayer code becomes (code - black_level) / (largest code - black_level) * white_balance. */
typedef struct ConvertSensor {
    double black_level, white_balance[3];
} ConvertSensor;

/** The numbers that the steps use. A change here needs new arguments; see ConvertValuesPlan. */
typedef struct ConvertValues {
    ConvertBrightness brightness;
    ConvertDolbyValues dolby;
    ConvertSensor sensor;
    ConvertLutValues lut;
    int unused; ///< in place of padding
    ConvertControls controls;
    ConvertNormalisation normalisation;
    double pad_colour[4]; ///< straight R'G'B'A, 0 to 1
} ConvertValues;

typedef struct ConvertRequest {
    ConvertStructure structure;
    ConvertGeometry geometry;
    ConvertValues values;
    /** If it reshapes. No plan depends on it, and it lasts until the next frame is resolved. */
    const ConvertReshaping *reshaping;
    /** If it has one. A runner uploads it whenever this points to another. */
    const ConvertLut *lut;
} ConvertRequest;

/** A false difference, as between 0 and -0, only has something made again. */
static inline int convert_differs(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) != 0;
}

static inline ConvertControls convert_neutral_controls(void)
{
    return (ConvertControls){ .saturation = 1, .contrast = 1 };
}

static inline int convert_resizes(const ConvertGeometry *geometry)
{
    const ConvertRect in = convert_turn_extent(geometry->in, geometry->turn).area;

    return geometry->subpixel ||
           convert_rect_width(&in) != convert_rect_width(&geometry->out.area) ||
           convert_rect_height(&in) != convert_rect_height(&geometry->out.area);
}

/** Whether every pixel stays where it is, in a frame of the same size. */
static inline int convert_keeps_pixels(const ConvertGeometry *geometry)
{
    return !geometry->turn && convert_fills_frame(&geometry->in) &&
           convert_fills_frame(&geometry->out) && !convert_resizes(geometry);
}

/**
 * Whether colour must be multiplied by alpha before it is resampled. Afterwards, the colour of
 * transparent pixels would have leaked into their neighbours.
 */
static inline int convert_multiplies_first(const ConvertStructure *structure)
{
    return structure->resizes && structure->in.format.has_alpha &&
           structure->in.tags.alpha_mode == CONVERT_STRAIGHT &&
           structure->out.tags.alpha_mode == CONVERT_PREMULTIPLIED;
}

static inline int convert_divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

#endif /* AVFILTER_CONVERT_CUDA_REQUEST_REQUEST_H */
