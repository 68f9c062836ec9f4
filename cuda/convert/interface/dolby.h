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
 * Dolby Vision's reshaping curves as kernels take them.
 *
 * A curve maps one component of the base layer, 0 to 1, to a result that is clipped to 0..1. Every
 * piece has one form: a polynomial in that component, plus polynomials in the seven products of all
 * three. Those of multivariate multiple regression (MMR) use the second part, and others the first.
 */

#ifndef CUDA_CONVERT_INTERFACE_DOLBY_H
#define CUDA_CONVERT_INTERFACE_DOLBY_H

#include "basics.h"

#define CONVERT_PIECES    8
#define CONVERT_MMR_TERMS 7

typedef struct ConvertPiece {
    float coefficients[3]; ///< lowest power first
    float start;           ///< above 1 if the curve has no such piece
} ConvertPiece;

/** Pieces lie side by side, so that lanes that want different ones use different banks. */
typedef struct ConvertReshapingCurve {
    ConvertPiece pieces[CONVERT_PIECES];
    float mmr[CONVERT_MMR_TERMS][CONVERT_PIECES][CONVERT_GROUP]; ///< for the powers 1 to 3
} ConvertReshapingCurve;

typedef struct ConvertReshaping {
    ConvertReshapingCurve curves[3];
} ConvertReshaping;

/** Masks of the curves that need more than one polynomial. No kernel is compiled for them. */
typedef struct ConvertCurveKinds {
    int has_pieces, has_mmr;
} ConvertCurveKinds;

typedef struct ConvertDolbyArgs {
    unsigned long long table; ///< the address of a ConvertReshaping
    ConvertCurveKinds kinds;
    ConvertMatrix to_base; ///< from loaded samples to the base layer's 0..1; it is diagonal
} ConvertDolbyArgs;

#endif /* CUDA_CONVERT_INTERFACE_DOLBY_H */
