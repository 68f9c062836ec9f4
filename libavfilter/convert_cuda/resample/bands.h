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
 * Gathers taps into the bands that the tile kernels resample with. See
 * cuda/convert/interface/tile.h.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_BANDS_H
#define AVFILTER_CONVERT_CUDA_PLAN_BANDS_H

#include "axis.h"
#include "tables.h"

/** All that the bands of one axis depend on. Routes with equal keys share a table. */
typedef struct ConvertBandKey {
    ConvertAxis axis;
    int origin;    ///< the output sample at which the first group starts
    int groups;    ///< of four outputs
    int max_burst; ///< see ConvertBandSpec.burst
    int log2_gain; ///< on all weights
    int deep;      ///< the output has bits enough to show the rounding error of long sums
    /**
     * Bands are evenly spaced, and may reach outside the picture with weights of 0. Otherwise they
     * stay inside it, and outputs beyond the picture repeat those at its edge.
     */
    int regular;
} ConvertBandKey;

typedef struct ConvertBandTable {
    ConvertBandKey key;
    ConvertBands bands; ///< its `table` is an offset into the ConvertTables
    ConvertBandSpec spec;
} ConvertBandTable;

/**
 * Serves table->key with one band for all groups, if there is one and it fits among the
 * spec's weights, of which *used are taken.
 * @return whether it did
 */
int ff_convert_fix_bands(ConvertBandTable *table, ConvertSpec *spec, int *used);

/** Appends the table that table->key describes. */
int ff_convert_make_bands(ConvertBandTable *table, ConvertTables *tables);

/** The first source sample of a group. It never falls from one group to the next. */
int ff_convert_band_start(const ConvertBandTable *table, const ConvertTables *tables, int group);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_BANDS_H */
