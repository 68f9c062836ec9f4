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

#include <math.h>
#include <string.h>

#include "libavfilter/convert_cuda/colour/affine.h"
#include "libavfilter/convert_cuda/colour/encoding.h"

#include "rpu.h"

/* Real coefficients stay below 100, and real determinants above 0.1. */
#define LARGEST_COEFFICIENT 1e4
#define LEAST_DETERMINANT   1e-3

/** A sample that is exactly on a pivot must not be rounded into the piece before. */
#define PIVOT_MARGIN 0x1p-20
#define CROSSTALK    0.04

static void warn_of_damage(ConvertNotices *notices, const char *what)
{
    ff_convert_notify(
        notices, NOTICE_DAMAGED_RPU, AV_LOG_WARNING,
        "Ignoring Dolby Vision metadata with %s. Such frames show their base layer.\n", what);
}

#define HOLDS(data, offset, type)                                  \
    ((offset) % _Alignof(type) == 0 && (offset) <= (data)->size && \
     sizeof(type) <= (data)->size - (offset))

static int is_whole(const AVFrameSideData *data)
{
    const AVDOVIMetadata *rpu = (const void *)data->data;

    if (data->size < sizeof(*rpu) || !HOLDS(data, rpu->header_offset, AVDOVIRpuDataHeader) ||
        !HOLDS(data, rpu->mapping_offset, AVDOVIDataMapping) ||
        !HOLDS(data, rpu->color_offset, AVDOVIColorMetadata) ||
        (unsigned)rpu->num_ext_blocks > AV_DOVI_MAX_EXT_BLOCKS)
        return 0;
    for (int i = 0; i < rpu->num_ext_blocks; i++)
        if (rpu->ext_block_size > data->size ||
            !HOLDS(data, rpu->ext_block_offset + i * rpu->ext_block_size, AVDOVIDmData))
            return 0;
    return 1;
}

const AVDOVIMetadata *ff_convert_find_rpu(ConvertNotices *notices, const AVFrame *frame)
{
    const AVFrameSideData *data = av_frame_get_side_data(frame, AV_FRAME_DATA_DOVI_METADATA);

    if (data && is_whole(data))
        return (const void *)data->data;
    if (data)
        warn_of_damage(notices, "a wrong size");
    return NULL;
}

/** Turns a curve's fixed-point coefficients into floats, for a result of 0..1 between its end
 * pivots. */
typedef struct Scaling {
    double unit;      ///< of a coefficient
    double low, span; ///< of the pivots
    double largest;   ///< of the coefficients so far
} Scaling;

static float scale(Scaling *scaling, int64_t coefficient, int is_constant)
{
    const double value = (double)coefficient * scaling->unit;

    scaling->largest = FFMAX(scaling->largest, fabs(value));
    return (float)((value - is_constant * scaling->low) / scaling->span);
}

/** @return whether its method and order exist */
static int read_piece(ConvertReshapingCurve *result, const AVDOVIReshapingCurve *curve, int piece,
                      Scaling *scaling)
{
    float *polynomial = result->pieces[piece].coefficients;

    if (curve->mapping_idc[piece] == AV_DOVI_MAPPING_POLYNOMIAL && curve->poly_order[piece] <= 2) {
        for (int k = 0; k <= curve->poly_order[piece]; k++)
            polynomial[k] = scale(scaling, curve->poly_coef[piece][k], k == 0);
        return curve->poly_order[piece] > 0;
    }
    if (curve->mapping_idc[piece] == AV_DOVI_MAPPING_MMR && curve->mmr_order[piece] <= 3) {
        polynomial[0] = scale(scaling, curve->mmr_constant[piece], 1);
        for (int k = 0; k < curve->mmr_order[piece]; k++)
            for (int term = 0; term < CONVERT_MMR_TERMS; term++)
                result->mmr[term][piece][k] = scale(scaling, curve->mmr_coef[piece][k][term], 0);
        return curve->mmr_order[piece] > 0;
    }
    return 0;
}

static int has_rising_pivots(const AVDOVIReshapingCurve *curve, double largest_code)
{
    const int last = curve->num_pivots - 1;

    if (last < 1 || last > CONVERT_PIECES)
        return 0;
    for (int i = 0; i < last; i++)
        if (curve->pivots[i] > curve->pivots[i + 1])
            return 0;
    return curve->pivots[0] < curve->pivots[last] && curve->pivots[last] <= largest_code;
}

/** @param to_range  receives the map from the curves' results to the range of their pivots */
static int read_curves(ConvertReshaping *reshaping, ConvertCurveKinds *kinds,
                       ConvertAffine *to_range, const AVDOVIMetadata *rpu)
{
    const AVDOVIRpuDataHeader *header = av_dovi_get_header(rpu);
    const double largest_code         = ldexp(1, header->bl_bit_depth) - 1;

    if (header->bl_bit_depth < 8 || header->bl_bit_depth > 16 || header->coef_log2_denom > 32)
        return 0;
    memset(reshaping, 0, sizeof(*reshaping));
    for (int c = 0; c < 3; c++) {
        const AVDOVIReshapingCurve *curve = &av_dovi_get_mapping(rpu)->curves[c];
        const int pieces                  = curve->num_pivots - 1;
        Scaling scaling                   = { ldexp(1, -header->coef_log2_denom) };

        if (!has_rising_pivots(curve, largest_code))
            return 0;
        to_range->m[c][3] = scaling.low = curve->pivots[0] / largest_code;
        to_range->m[c][c] = scaling.span = curve->pivots[pieces] / largest_code - scaling.low;
        for (int i = 0; i < CONVERT_PIECES; i++)
            reshaping->curves[c].pieces[i].start =
                i < pieces ? (float)(curve->pivots[i] / largest_code - PIVOT_MARGIN) : 2;
        for (int i = 0; i < pieces; i++) {
            if (!read_piece(&reshaping->curves[c], curve, i, &scaling))
                return 0;
            kinds->has_mmr |= (curve->mapping_idc[i] == AV_DOVI_MAPPING_MMR) << c;
        }
        kinds->has_pieces |= (pieces > 1) << c;
        // A black scene can have a luma curve of zeros, but neutral chroma is a half.
        if (scaling.largest > LARGEST_COEFFICIENT || (c && scaling.largest == 0))
            return 0;
    }
    return 1;
}

/** @return whether it keeps three dimensions of colour */
static int read_matrix(ConvertAffine *map, const AVRational entries[9])
{
    double determinant = 0;

    for (int i = 0; i < 9; i++) {
        map->m[i / 3][i % 3] = av_q2d(entries[i]);
        if (!(fabs(map->m[i / 3][i % 3]) <= LARGEST_COEFFICIENT))
            return 0;
    }
    for (int i = 0; i < 3; i++)
        determinant += map->m[0][i] * (map->m[1][(i + 1) % 3] * map->m[2][(i + 2) % 3] -
                                       map->m[1][(i + 2) % 3] * map->m[2][(i + 1) % 3]);
    return fabs(determinant) >= LEAST_DETERMINANT;
}

/** Dolby Vision's cones are BT.2100's without their crosstalk. */
static ConvertAffine cones_to_rgb(void)
{
    const ConvertSide ictcp       = { .tags.matrix = AVCOL_SPC_ICTCP };
    const double own              = 1 - 2 * CROSSTALK;
    const ConvertAffine crosstalk = { { { own, CROSSTALK, CROSSTALK },
                                        { CROSSTALK, own, CROSSTALK },
                                        { CROSSTALK, CROSSTALK, own } } };

    return ff_convert_chain(crosstalk, ff_convert_invert(ff_convert_channels_from_rgb(&ictcp)));
}

static int read_matrices(ConvertDolbyValues *values, ConvertAffine to_range,
                         const AVDOVIColorMetadata *colour)
{
    ConvertAffine to_signals = { 0 }, to_cones = { 0 };

    for (int c = 0; c < 3; c++) {
        const double offset = av_q2d(colour->ycc_to_rgb_offset[c]);

        // Where a stream has no colour block, FFmpeg fills in offsets above 1.
        if (!(offset >= 0 && offset <= 1))
            return 0;
        to_range.m[c][3] -= offset;
    }
    if (!read_matrix(&to_signals, colour->ycc_to_rgb_matrix) ||
        !read_matrix(&to_cones, colour->rgb_to_lms_matrix))
        return 0;
    to_signals = ff_convert_chain(to_range, to_signals);
    to_cones   = ff_convert_chain(to_cones, cones_to_rgb());
    memcpy(values->to_signals, to_signals.m, sizeof(to_signals.m));
    memcpy(values->to_rgb, to_cones.m, sizeof(to_cones.m));
    return 1;
}

int ff_convert_read_rpu(ConvertDolbyValues *values, ConvertReshaping *reshaping,
                        const AVDOVIMetadata *rpu, ConvertNotices *notices)
{
    ConvertDolbyValues read = { .base_depth = av_dovi_get_header(rpu)->bl_bit_depth };
    ConvertAffine to_range  = { 0 };

    if (!read_curves(reshaping, &read.kinds, &to_range, rpu)) {
        warn_of_damage(notices, "impossible curves");
        return 0;
    }
    if (!read_matrices(&read, to_range, av_dovi_get_color(rpu))) {
        warn_of_damage(notices, "missing or impossible matrices");
        return 0;
    }
    *values = read;
    return 1;
}
