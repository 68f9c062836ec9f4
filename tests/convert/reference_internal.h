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
 * What the parts of the reference share. A pixel is three colour channels in the order of the
 * descriptor and then alpha, with black at 0, white at 1 and chroma centred on 0.
 */

#ifndef TESTS_CONVERT_REFERENCE_INTERNAL_H
#define TESTS_CONVERT_REFERENCE_INTERNAL_H

#include "reference.h"

#define ALPHA     3
#define REF_NODES 6

/** The exact result for one component, and how far a channel near black or a LUT may move it. */
typedef struct RefExpected {
    RefPlane value;
    RefPlane slack; ///< no data unless light is converted, or there is a LUT
} RefExpected;

typedef struct RefMatrix {
    double m[3][3];
} RefMatrix;

/** Where the samples of a plane lie. Index 0 is horizontal. */
typedef struct RefGrid {
    int step[2];
    double siting[2];
    RefRect picture; ///< in luma pixels
    RefInset inset;
    int turn; ///< that of its side
} RefGrid;

typedef struct RefLight {
    const RefJob *job;
    RefMatrix gamut, lms_to_rgb, ictcp_to_lms;
    double in_luminance[3], out_luminance[3];
    double log_results[REF_NODES]; ///< of the perceptual curve
} RefLight;

/* reference.c */

/** Fills one entry for each channel, over the samples of the output picture without padding. */
void ref_convert(const RefJob *job, const AVFrame *in, RefExpected expected[4]);
/** The channels of each pixel of the whole frame, with the chroma sample that covers it. */
void ref_read_pixels(const RefSide *side, const AVFrame *frame, RefPlane planes[4]);
void ref_pad_pixel(const RefJob *job, double pixel[4]);

/* reference_pixels.c */

int ref_channel(const AVPixFmtDescriptor *desc, int component);
/** code = offset + scale * value */
void ref_code_scale(const RefSide *side, int component, double *offset, double *scale);
double ref_round_to_half(double value);
double ref_round_to_bfloat(float value);

/* reference_resample.c */

RefGrid ref_grid(const RefSide *side, int channel);
/** The samples of the plane that belong to the picture. */
RefRect ref_grid_samples(const RefGrid *grid);
/**
 * @param source    holds the samples of from's picture and no others
 * @param magnitude weigh by absolute values, which bounds how an error spreads
 */
RefPlane ref_resample(const RefJob *job, RefPlane source, const RefGrid *from, const RefGrid *to,
                      enum RefKernel kernel, int magnitude);

/* reference_turn.c */

/** Clockwise. Returns -1 for an angle that is no multiple of 90. */
int ref_turn_of_angle(int degrees);
/** 0 if the frame has no display matrix, or one of another angle. */
int ref_turn_of_frame(const AVFrame *frame);
/** A rectangle at 0,0 with the size that a picture has after the turn. */
RefRect ref_upright_size(int w, int h, int turn);
/** Where a part of the upright picture lies in the frame. whole is that picture, as it is stored.
 */
RefBox ref_stored_box(RefBox part, RefRect whole, int turn);
int ref_is_resized(const RefJob *job);

/* reference_matrix.c */

void ref_apply(const RefMatrix *matrix, double v[3]);
RefMatrix ref_multiply(const RefMatrix *a, const RefMatrix *b);
RefMatrix ref_invert(const RefMatrix *matrix);
int ref_same_matrix(int a, int b);
/** Neither takes ICtCp, which has no R'G'B'. */
void ref_to_rgb(int matrix, double v[3]);
void ref_from_rgb(int matrix, double v[3]);
/** On channels under that matrix; R'G'B' borrows BT.601. */
void ref_apply_controls(const RefJob *job, int matrix, double v[3]);

/* reference_gamut.c */

RefMatrix ref_rgb_to_xyz(int primaries);
RefMatrix ref_gamut_matrix(int from, int to, int xyz_white);
int ref_same_primaries(int a, int b);

/* reference_curves.c */

#define SDR_WHITE_NITS 203.0

int ref_is_hdr(int transfer);
int ref_same_curve(int a, int b);
/** For HLG these two stop at scene light. */
double ref_signal_to_light(int transfer, double signal);
double ref_light_to_signal(int transfer, double light);
double ref_tone_curve(enum RefCurve curve, double peak_nits, double light);

/* reference_perceptual.c */

void ref_perceptual_init(RefLight *light);
double ref_perceptual_level(const RefLight *light, const double rgb[3]);
void ref_perceptual_map(const RefLight *light, double rgb[3]);

/* reference_dolby.c */

/** NULL if the frame has none. */
const AVDOVIMetadata *ref_find_rpu(const AVFrame *frame);
/** From the input's channels to the light of BT.2100's L, M and S. */
void ref_dolby_decode(const RefJob *job, double pixel[3]);

/* reference_mosaic.c */

/** R, G and B of the side's picture. */
void ref_demosaic(const RefSide *side, const AVFrame *frame, RefPlane planes[3]);

/* reference_lut.c */

/** Each path is read once. NULL if it cannot be. */
const RefLut *ref_load_lut(const char *path);
void ref_apply_lut(const RefLut *lut, double rgb[3]);

/* reference_scene.c */

/** Sets the job's peak and average from side data. */
void ref_read_brightness(RefJob *job, const AVFrame *frame, int dynamic);

/* reference_light.c */

int ref_converts_light(const RefJob *job);
RefLight ref_light_init(const RefJob *job);
/** The level of one pixel of the input: what the tone curve is a function of. */
double ref_light_level(const RefLight *light, double pixel[4]);
/** From the input's channels to the output's, in place, through light, the LUT or both. */
void ref_light_convert(const RefLight *light, double pixel[4], double slack[3]);
/** From the output's R'G'B' to its channels. */
void ref_encode_rgb(const RefSide *out, double v[3]);
void ref_multiply_alpha(double pixel[4]);
void ref_divide_alpha(double pixel[4]);

#endif /* TESTS_CONVERT_REFERENCE_INTERNAL_H */
