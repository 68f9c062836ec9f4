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
 * The colour difference equations of H.273, the picture controls, and 3x3 algebra.
 */

#include <math.h>
#include <stdlib.h>

#include "reference_internal.h"

/* BT.2020's camera curve, at the precision that makes its two pieces meet. */
#define CAMERA_ALPHA 1.09929682680944
#define CAMERA_BETA  0.018053968510807

typedef struct Weights {
    double r, g, b;
} Weights;

static void set(double v[3], double a, double b, double c)
{
    v[0] = a;
    v[1] = b;
    v[2] = c;
}

void ref_apply(const RefMatrix *matrix, double v[3])
{
    const double in[3] = { v[0], v[1], v[2] };

    for (int i = 0; i < 3; i++)
        v[i] = matrix->m[i][0] * in[0] + matrix->m[i][1] * in[1] + matrix->m[i][2] * in[2];
}

RefMatrix ref_multiply(const RefMatrix *a, const RefMatrix *b)
{
    RefMatrix product = { 0 };

    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            for (int k = 0; k < 3; k++)
                product.m[i][j] += a->m[i][k] * b->m[k][j];
    return product;
}

static double cofactor(const RefMatrix *matrix, int row, int column)
{
    const double *p = matrix->m[(row + 1) % 3], *q = matrix->m[(row + 2) % 3];

    return p[(column + 1) % 3] * q[(column + 2) % 3] - p[(column + 2) % 3] * q[(column + 1) % 3];
}

RefMatrix ref_invert(const RefMatrix *matrix)
{
    double determinant = 0;
    RefMatrix inverse;

    for (int j = 0; j < 3; j++)
        determinant += matrix->m[0][j] * cofactor(matrix, 0, j);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            inverse.m[j][i] = cofactor(matrix, i, j) / determinant;
    return inverse;
}

static Weights from_kr_kb(double kr, double kb)
{
    return (Weights){ kr, 1 - kr - kb, kb };
}

static Weights luma_weights(int matrix)
{
    switch (matrix) {
    case AVCOL_SPC_BT709:
        return from_kr_kb(0.2126, 0.0722);
    case AVCOL_SPC_FCC:
        return from_kr_kb(0.30, 0.11);
    case AVCOL_SPC_BT470BG:
    case AVCOL_SPC_SMPTE170M:
        return from_kr_kb(0.299, 0.114);
    case AVCOL_SPC_SMPTE240M:
        return from_kr_kb(0.212, 0.087);
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return from_kr_kb(0.2627, 0.0593);
    default:
        abort();
    }
}

int ref_same_matrix(int a, int b)
{
    return (a == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : a) ==
           (b == AVCOL_SPC_SMPTE170M ? AVCOL_SPC_BT470BG : b);
}

static double camera(double light)
{
    return light < CAMERA_BETA ? 4.5 * fmax(light, 0)
                               : CAMERA_ALPHA * pow(light, 0.45) - (CAMERA_ALPHA - 1);
}

static double camera_inverse(double signal)
{
    return signal < 4.5 * CAMERA_BETA ? fmax(signal, 0) / 4.5
                                      : pow((signal + CAMERA_ALPHA - 1) / CAMERA_ALPHA, 1 / 0.45);
}

/** What constant luminance divides a colour difference of that sign by. */
static double difference_span(double weight, double difference)
{
    return 2 * (difference > 0 ? 1 - camera(weight) : camera(1 - weight));
}

static void constant_luminance_to_rgb(double v[3])
{
    const Weights k = luma_weights(AVCOL_SPC_BT2020_CL);
    const double b  = fmax(v[0] + v[1] * difference_span(k.b, v[1]), 0);
    const double r  = fmax(v[0] + v[2] * difference_span(k.r, v[2]), 0);
    const double g  = camera_inverse(v[0]) - k.r * camera_inverse(r) - k.b * camera_inverse(b);

    set(v, r, camera(g / k.g), b);
}

static void constant_luminance_from_rgb(double v[3])
{
    const Weights k = luma_weights(AVCOL_SPC_BT2020_CL);
    const double y  = camera(k.r * camera_inverse(v[0]) + k.g * camera_inverse(v[1]) +
                             k.b * camera_inverse(v[2]));
    const double db = fmax(v[2], 0) - y, dr = fmax(v[0], 0) - y;

    set(v, y, db / difference_span(k.b, db), dr / difference_span(k.r, dr));
}

void ref_to_rgb(int matrix, double v[3])
{
    if (matrix == AVCOL_SPC_YCGCO) {
        set(v, v[0] - v[1] + v[2], v[0] + v[1], v[0] - v[1] - v[2]);
    } else if (matrix == AVCOL_SPC_BT2020_CL) {
        constant_luminance_to_rgb(v);
    } else if (matrix != AVCOL_SPC_RGB) {
        const Weights k = luma_weights(matrix);
        const double r = v[0] + 2 * (1 - k.r) * v[2], b = v[0] + 2 * (1 - k.b) * v[1];

        set(v, r, (v[0] - k.r * r - k.b * b) / k.g, b);
    }
}

void ref_from_rgb(int matrix, double v[3])
{
    if (matrix == AVCOL_SPC_YCGCO) {
        set(v, v[1] / 2 + (v[0] + v[2]) / 4, v[1] / 2 - (v[0] + v[2]) / 4, (v[0] - v[2]) / 2);
    } else if (matrix == AVCOL_SPC_BT2020_CL) {
        constant_luminance_from_rgb(v);
    } else if (matrix != AVCOL_SPC_RGB) {
        const Weights k = luma_weights(matrix);
        const double y  = k.r * v[0] + k.g * v[1] + k.b * v[2];

        set(v, y, (v[2] - y) / (2 * (1 - k.b)), (v[0] - y) / (2 * (1 - k.r)));
    }
}

void ref_apply_controls(const RefJob *job, int matrix, double v[3])
{
    double c, s;

    if (job->hue == 0 && job->saturation == 1 && job->contrast == 1 && job->brightness == 0)
        return;
    c = job->saturation * cos(job->hue * M_PI / 180);
    s = job->saturation * sin(job->hue * M_PI / 180);
    if (matrix == AVCOL_SPC_RGB)
        ref_from_rgb(AVCOL_SPC_BT470BG, v);
    set(v, job->contrast * (v[0] - 0.5) + 0.5 + job->brightness, v[1] * c - v[2] * s,
        v[1] * s + v[2] * c);
    if (matrix == AVCOL_SPC_RGB)
        ref_to_rgb(AVCOL_SPC_BT470BG, v);
}
