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
 * Where samples lie along one axis, and the filter between them, in whole numbers. The host works
 * this out for a frame, and the batch kernel for each box.
 */

#ifndef CUDA_CONVERT_INTERFACE_AXIS_H
#define CUDA_CONVERT_INTERFACE_AXIS_H

#include "basics.h"

/** A length in *fine* units, of which a pixel has CONVERT_FINE_PIXEL. */
typedef long long ConvertFine;

#define CONVERT_FINE_BITS  24
#define CONVERT_FINE_PIXEL (1LL << CONVERT_FINE_BITS)

#define CONVERT_LANCZOS_LOBES 3

enum ConvertDirection {
    CONVERT_ACROSS,
    CONVERT_DOWN,
    CONVERT_DIRECTIONS
};

/** The first five are numbered as in scale_cuda. */
enum ConvertInterp {
    CONVERT_INTERP_AUTO,
    CONVERT_INTERP_NEAREST,
    CONVERT_INTERP_BILINEAR,
    CONVERT_INTERP_BICUBIC,
    CONVERT_INTERP_LANCZOS,
    CONVERT_INTERP_BOX,
};

/** A plane's samples along the axis. */
typedef struct ConvertSampling {
    int start, size; ///< of the picture, in pixels
    int first, last; ///< its pixels that are inside the frame
    int log2_step;   ///< a sample stands for a cell of this many pixels
    int siting;      ///< 0 at the first pixel of its cell, 1 in the middle, 2 at the last
} ConvertSampling;

typedef struct ConvertAxis {
    ConvertSampling in, out;
    int interp, antialias, interlaced;
    /** How much of the input's first and last pixel a crop with fractions leaves out. */
    int inset_start, inset_end;
} ConvertAxis;

/** A position in input samples. It is an exact fraction, so that ties and repeats are exact too. */
typedef struct ConvertPosition {
    long long numerator, denominator;
} ConvertPosition;

/**
 * A filter as whole numbers, from which a block can compute weights. The distance from an output to
 * a sample is sample * per_sample - ((output * per_output + origin) >> shift).
 */
typedef struct ConvertFilter {
    long long origin, per_output;
    long long box_width; ///< before the shift, since a box can be far narrower than a sample
    int shift;        ///< makes room in an int; it drops only zeros unless the crop has fractions
    int first_output; ///< that of the first band
    int per_sample;
    int cell;  ///< the distance between the samples that one output reads
    int width; ///< the distance over which the filter goes from its centre to its first zero
    int reach; ///< a greater distance has no weight
    float over_width, over_sample; ///< 1 / width and 1 / per_sample
} ConvertFilter;

/** Cell and width are at most 2 to this power, so distances within the reach fit an int twice. */
#define CONVERT_FILTER_BITS 27

/** To the nearest whole number, and halves up. It must not be negative. */
CONVERT_INLINE long long convert_round(double value)
{
    return ((long long)(2 * value) + 1) >> 1;
}

CONVERT_INLINE int convert_first_sample(const ConvertSampling *sampling)
{
    return sampling->first >> sampling->log2_step;
}

CONVERT_INLINE int convert_last_sample(const ConvertSampling *sampling)
{
    return sampling->last >> sampling->log2_step;
}

/** Fields need a row each, in every plane. The bottom lies just outside. */
CONVERT_INLINE int convert_has_two_fields(const ConvertLayout *layout, int top, int bottom)
{
    return (bottom - 1) >> layout->log2_chroma_h > top >> layout->log2_chroma_h;
}

CONVERT_INLINE ConvertFine convert_crop_length(const ConvertAxis *axis)
{
    return axis->in.size * CONVERT_FINE_PIXEL - axis->inset_start - axis->inset_end;
}

/** In half pixels, from the picture's edge to the centre of sample `index`. */
CONVERT_INLINE long long convert_centre(const ConvertSampling *sampling, int index)
{
    const int step = 1 << sampling->log2_step;

    return 2 * ((long long)index * step - sampling->start) + 1 +
           (long long)sampling->siting * (step - 1);
}

/** Where an output sample lies, among the samples of both fields. */
CONVERT_INLINE ConvertPosition convert_frame_position(const ConvertAxis *axis, int index)
{
    const ConvertFine first =
        convert_centre(&axis->in, 0) * CONVERT_FINE_PIXEL - 2LL * axis->inset_start;
    const ConvertPosition position = {
        convert_centre(&axis->out, index) * convert_crop_length(axis) - first * axis->out.size,
        axis->out.size * 2 * CONVERT_FINE_PIXEL << axis->in.log2_step,
    };

    return position;
}

/** What the numerator of a position gains from one output to the next. */
CONVERT_INLINE long long convert_position_step(const ConvertAxis *axis)
{
    return 2 * convert_crop_length(axis) << axis->out.log2_step;
}

/** How many bits a number below 2^31 has. */
CONVERT_INLINE int convert_bit_length(unsigned number)
{
    int length = 0;

    for (int step = 16; step; step >>= 1)
        length += number >> length >> (step - 1) ? step : 0;
    return length;
}

/** resample/taps.c has the same widths and reaches as fractions of a sample. */
CONVERT_INLINE ConvertFilter convert_describe_filter(const ConvertAxis *axis, int first_output)
{
    const ConvertPosition zero = convert_frame_position(axis, 0);
    const long long step = convert_position_step(axis), sample = zero.denominator;
    const long long spacing = axis->antialias || step < sample ? step : sample;
    const long long longer  = (spacing > sample ? spacing : sample) << axis->interlaced;
    const int is_box        = axis->interp == CONVERT_INTERP_BOX;
    ConvertFilter filter;

    filter.origin       = zero.numerator;
    filter.per_output   = step;
    filter.shift        = convert_bit_length((unsigned)(longer >> CONVERT_FILTER_BITS));
    filter.first_output = first_output;
    filter.per_sample   = (int)(sample >> filter.shift);
    filter.cell         = filter.per_sample << axis->interlaced;
    filter.box_width    = spacing << axis->interlaced;
    filter.width        = (int)((is_box ? filter.box_width : longer) >> filter.shift);
    filter.reach        = axis->interp == CONVERT_INTERP_NEAREST ? (filter.cell + 1) / 2
                          : is_box ? (filter.width + filter.cell) / 2 + 2
                          : axis->interp == CONVERT_INTERP_BILINEAR ? filter.width
                          : axis->interp == CONVERT_INTERP_BICUBIC  ? 2 * filter.width
                                                                   : CONVERT_LANCZOS_LOBES * filter.width;
    filter.over_width   = is_box ? 0 : 1 / (float)filter.width;
    filter.over_sample  = 1 / (float)filter.per_sample;
    return filter;
}

#endif /* CUDA_CONVERT_INTERFACE_AXIS_H */
