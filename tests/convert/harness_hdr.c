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
 * Dolby Vision and HDR10+ side data for test pictures.
 */

#include "libavutil/hdr_dynamic_metadata.h"

#include "harness.h"
#include "reference_internal.h"

#define LARGEST_CODE 1023
#define LOG2_DENOM   23

double pq_of_nits(double nits)
{
    return ref_light_to_signal(AVCOL_TRC_SMPTE2084, nits / SDR_WHITE_NITS);
}

static int64_t fixed(double value)
{
    return llrint(ldexp(value, LOG2_DENOM));
}

/** A parabola between two points, which for a short piece has large coefficients that cancel. */
static void draw_polynomial(AVDOVIReshapingCurve *curve, int piece, double from, double to,
                            Random *random)
{
    const double x0    = curve->pivots[piece] / (double)LARGEST_CODE,
                 x1    = curve->pivots[piece + 1] / (double)LARGEST_CODE;
    const double slope = (to - from) / (x1 - x0);
    const double bend =
        one_in(random, 4) ? 0 : av_clipd(random_real(random, -0.5, 0.5) / (x1 - x0), -30, 30);

    curve->poly_order[piece]   = bend != 0 ? 2 : 1;
    curve->poly_coef[piece][0] = fixed(from - slope * x0 + bend * x0 * x1);
    curve->poly_coef[piece][1] = fixed(slope - bend * (x0 + x1));
    // A coefficient beyond the order must not be read.
    curve->poly_coef[piece][2] = fixed(bend != 0 ? bend : 99);
}

/** The component itself, and for each term a power of its distance from what grey gives it. */
static void draw_mmr(AVDOVIReshapingCurve *curve, int piece, int component, int order,
                     Random *random)
{
    static const double centres[]   = { 0.5, 0.5, 0.5, 0.25, 0.25, 0.25, 0.125 };
    static const int binomials[][4] = { { 1, 1 }, { 1, 2, 1 }, { 1, 3, 3, 1 } };

    curve->mapping_idc[piece] = AV_DOVI_MAPPING_MMR;
    curve->mmr_order[piece]   = order;
    for (int j = 0; j < COUNT(centres); j++) {
        const double size = random_real(random, -1, 1) * pow(6, order) / 60;

        curve->mmr_constant[piece] += fixed(size * pow(-centres[j], order));
        for (int k = 1; k <= 3; k++)
            curve->mmr_coef[piece][k - 1][j] =
                fixed(k > order ? 99
                                : size * binomials[order - 1][k] * pow(-centres[j], order - k) +
                                      (k == 1 && j == component));
    }
}

static void draw_curve(AVDOVIReshapingCurve *curve, int component, int profile, int seed,
                       Random *random)
{
    const int jumps  = seed & 1;
    const int pieces = !seed               ? (component ? 1 : 8)
                       : one_in(random, 2) ? 1
                                           : random_int(random, 2, 8);
    const int low    = seed && one_in(random, 2) ? 63 : 0,
              high   = seed && one_in(random, 2) ? 942 : LARGEST_CODE;
    // Profile 5 stretches a scene's narrow chroma over all codes.
    const double gain = component ? (profile == 5 ? 0.3 : 1) : 0.8, origin = component ? 0.5 : 0;
    double from = origin + gain * (low / (double)LARGEST_CODE - origin);

    curve->num_pivots = pieces + 1;
    curve->pivots[0]  = low;
    for (int i = 0; i < pieces; i++) {
        const int rest = pieces - 1 - i;
        const int is_mmr =
            !seed ? component && profile == 8 : (pieces == 1 || jumps) && one_in(random, 2);
        double to;

        curve->pivots[i + 1] =
            rest ? random_int(random, curve->pivots[i] + 8,
                              curve->pivots[i] + (high - curve->pivots[i]) / (rest + 1) * 3 / 2)
                 : high;
        to = origin + gain * (curve->pivots[i + 1] / (double)LARGEST_CODE - origin) +
             random_real(random, -0.003, 0.003);
        if (is_mmr)
            draw_mmr(curve, i, component, seed ? random_int(random, 1, 3) : 3, random);
        else
            draw_polynomial(curve, i, from, to, random);
        from = to + jumps * 0.02;
    }
}

static void set_matrices(AVDOVIColorMetadata *colour, int profile)
{
    static const int matrices[2][2][9] = {
        { { 8192, 799, 1681, 8192, -933, 1091, 8192, 267, -5545 },
          { 17081, -349, -349, -349, 17081, -349, -349, -349, 17081 } },
        { { 9574, 0, 13802, 9574, -1540, -5348, 9574, 17610, 0 },
          { 7222, 8771, 390, 2654, 12430, 1300, 0, 422, 15962 } },
    };

    for (int i = 0; i < 9; i++) {
        colour->ycc_to_rgb_matrix[i] = av_make_q(matrices[profile != 5][0][i], 8192);
        colour->rgb_to_lms_matrix[i] = av_make_q(matrices[profile != 5][1][i], 16384);
    }
    for (int c = 0; c < 3; c++)
        colour->ycc_to_rgb_offset[c] = av_make_q(c ? 8 : profile != 5, 16);
    colour->source_max_pq = (uint16_t)lrint(4095 * pq_of_nits(4000));
}

AVDOVIMetadata *attach_rpu(AVFrame *frame, int profile, int seed)
{
    Random random = { (uint64_t)seed };
    size_t size;
    AVDOVIMetadata *rpu = av_dovi_metadata_alloc(&size);

    CHECK(rpu);
    *av_dovi_get_header(rpu) = (AVDOVIRpuDataHeader){
        .vdr_rpu_profile          = profile != 5,
        .coef_log2_denom          = LOG2_DENOM,
        .bl_video_full_range_flag = profile == 5,
        .bl_bit_depth             = 10,
        .disable_residual_flag    = profile != 7,
    };
    for (int c = 0; c < 3; c++)
        draw_curve(&av_dovi_get_mapping(rpu)->curves[c], c, profile, seed, &random);
    set_matrices(av_dovi_get_color(rpu), profile);
    CHECK(av_frame_new_side_data_from_buf(frame, AV_FRAME_DATA_DOVI_METADATA,
                                          av_buffer_create((uint8_t *)rpu, size, NULL, NULL, 0)));
    return rpu;
}

void set_level_1(AVDOVIMetadata *rpu, double peak, double average)
{
    rpu->num_ext_blocks      = 2;
    *av_dovi_get_ext(rpu, 0) = (AVDOVIDmData){ .level = 5 };
    *av_dovi_get_ext(rpu, 1) = (AVDOVIDmData){
        .level = 1,
        .l1    = { 0, (uint16_t)lrint(4095 * pq_of_nits(peak)),
                   (uint16_t)lrint(4095 * pq_of_nits(average)) },
    };
}

void attach_hdr10_plus(AVFrame *frame, double peak, double average)
{
    AVDynamicHDRPlus *plus = av_dynamic_hdr_plus_create_side_data(frame);

    CHECK(plus);
    plus->num_windows = 1;
    for (int c = 0; c < 3; c++)
        plus->params->maxscl[c] = av_make_q((int)(peak * (c == 1 ? 10 : 8)), 100000);
    plus->params->average_maxrgb = av_make_q((int)(average * 10), 100000);
}
