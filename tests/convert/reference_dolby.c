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
 * Dolby Vision, from metadata that is known to be sound.
 */

#include <math.h>

#include "libavutil/common.h"

#include "reference_internal.h"

const AVDOVIMetadata *ref_find_rpu(const AVFrame *frame)
{
    const AVFrameSideData *data = av_frame_get_side_data(frame, AV_FRAME_DATA_DOVI_METADATA);

    return data ? (const void *)data->data : NULL;
}

static double base_sample(const RefJob *job, int component, double value)
{
    const int depth      = av_dovi_get_header(job->rpu)->bl_bit_depth;
    const double largest = ldexp(1, depth) - 1;
    const double code    = job->in.range == AVCOL_RANGE_JPEG
                               ? value * largest + (component ? ldexp(1, depth - 1) : 0)
                               : ldexp(component ? 128 + 224 * value : 16 + 219 * value, depth - 8);

    return av_clipd(code / largest, 0, 1);
}

static double reshape(const AVDOVIMetadata *rpu, int component, const double s[3])
{
    const AVDOVIRpuDataHeader *header = av_dovi_get_header(rpu);
    const AVDOVIReshapingCurve *curve = &av_dovi_get_mapping(rpu)->curves[component];
    const double largest              = ldexp(1, header->bl_bit_depth) - 1;
    const double terms[]              = {
                     s[0], s[1], s[2], s[0] * s[1], s[0] * s[2], s[1] * s[2], s[0] * s[1] * s[2]
    };
    double sum = 0;
    int piece  = 0;

    // The sample was a code before it was scaled, so it may be a rounding short of one.
    for (int i = 1; i < curve->num_pivots - 1; i++)
        piece += curve->pivots[i] <= s[component] * largest + 1e-9;
    if (curve->mapping_idc[piece] == AV_DOVI_MAPPING_MMR) {
        sum = (double)curve->mmr_constant[piece];
        for (int k = 1; k <= curve->mmr_order[piece]; k++)
            for (int j = 0; j < FF_ARRAY_ELEMS(terms); j++)
                sum += (double)curve->mmr_coef[piece][k - 1][j] * pow(terms[j], k);
    } else {
        for (int k = 0; k <= curve->poly_order[piece]; k++)
            sum += (double)curve->poly_coef[piece][k] * pow(s[component], k);
    }
    return av_clipd(ldexp(sum, -header->coef_log2_denom), curve->pivots[0] / largest,
                    curve->pivots[curve->num_pivots - 1] / largest);
}

static void apply_rationals(const AVRational entries[9], double v[3])
{
    RefMatrix matrix;

    for (int i = 0; i < 9; i++)
        matrix.m[i / 3][i % 3] = av_q2d(entries[i]);
    ref_apply(&matrix, v);
}

void ref_dolby_decode(const RefJob *job, double pixel[3])
{
    static const RefMatrix crosstalk = {
        { { 0.92, 0.04, 0.04 }, { 0.04, 0.92, 0.04 }, { 0.04, 0.04, 0.92 } }
    };
    const AVDOVIColorMetadata *colour = av_dovi_get_color(job->rpu);
    double s[3];

    for (int c = 0; c < 3; c++)
        s[c] = base_sample(job, c, pixel[c]);
    for (int c = 0; c < 3; c++)
        pixel[c] = reshape(job->rpu, c, s) - av_q2d(colour->ycc_to_rgb_offset[c]);
    apply_rationals(colour->ycc_to_rgb_matrix, pixel);
    for (int c = 0; c < 3; c++)
        pixel[c] = ref_signal_to_light(AVCOL_TRC_SMPTE2084, pixel[c]);
    apply_rationals(colour->rgb_to_lms_matrix, pixel);
    ref_apply(&crosstalk, pixel);
}
