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
 * The colour of the padding around the picture.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PADDING_H
#define AVFILTER_CONVERT_CUDA_PLAN_PADDING_H

#include "libavfilter/convert_cuda/request/request.h"

/** Gives each component as the output stores it: a code, or a float's bits. */
void ff_convert_encode_padding(unsigned stored[4], const ConvertSide *out,
                               const ConvertValues *values);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PADDING_H */
