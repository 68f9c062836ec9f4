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
 * Tone curves, in the shapes that the kernels evaluate.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_TONE_H
#define AVFILTER_CONVERT_CUDA_COLOUR_TONE_H

#include "libavfilter/convert_cuda/request/request.h"

/** The shape is part of a kernel's spec, so it does not depend on the peak. */
enum ConvertToneShape ff_convert_tone_shape(enum ConvertTonemap tonemap);

void ff_convert_fit_tone(ConvertTone *tone, enum ConvertTonemap tonemap, double peak_nits);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_TONE_H */
