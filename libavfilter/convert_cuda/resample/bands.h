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
 * Gathers a filter's taps into the bands that the tile and reduce kernels resample with. See
 * cuda/convert/interface/tile.h.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESAMPLE_BANDS_H
#define AVFILTER_CONVERT_CUDA_RESAMPLE_BANDS_H

#include "axis.h"

/** The bands of one axis. They have no padding, so they can be compared with memcmp(). */
typedef struct ConvertBands {
    ConvertAxis axis;
    int first_output; ///< that of band 0
    ConvertPieces pieces;
    ConvertBandPlace place;
    int span;
    int count; ///< up to the last that serves the picture
    ConvertBandSpec spec;
} ConvertBands;

/** The span that ff_convert_place_bands() gives a whole filter. */
int ff_convert_whole_span(const ConvertAxis *axis);

/**
 * Places the bands by arithmetic alone, which is fast, and may leave them a tap longer than need
 * be.
 * @param piece  cut the filter into runs of at most this many samples, or 0 to leave it whole
 */
void ff_convert_place_bands(ConvertBands *bands, const ConvertAxis *axis, int first_output,
                            int piece);

/**
 * Serves whole bands with one set of weights, if there is one and it fits among the spec's, of
 * which *used are taken.
 * @return whether it did
 */
int ff_convert_fix_bands(ConvertBands *bands, ConvertSpec *spec, int *used);

/** Trims the bands to the taps that a table will have, and finds the range of each sum's. */
int ff_convert_trim_bands(ConvertBands *bands);

/** The weights of a table: [count][span][CONVERT_GROUP], for av_free(). NULL if out of memory. */
float *ff_convert_tabulate_bands(const ConvertBands *bands);

#endif /* AVFILTER_CONVERT_CUDA_RESAMPLE_BANDS_H */
