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
 * Primaries, and the matrices between their linear RGBs.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_PRIMARIES_H
#define AVFILTER_CONVERT_CUDA_COLOUR_PRIMARIES_H

#include "libavutil/csp.h"

#include "affine.h"

/** @return NULL if they are unknown */
const AVColorPrimariesDesc *ff_convert_find_primaries(int primaries);

/** True also if they differ in name only. */
int ff_convert_same_primaries(int from, int to);

ConvertAffine ff_convert_rgb_to_xyz(int primaries);

/**
 * Between linear RGBs, with the white point adapted.
 * @param xyz_white  as in ConvertStructure
 */
ConvertAffine ff_convert_gamut(int from, int to, int xyz_white);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_PRIMARIES_H */
