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
 * Lays a LUT out for the kernels, as cuda/convert/interface/lut.h describes.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_LUT_TABLE_H
#define AVFILTER_CONVERT_CUDA_PLAN_LUT_TABLE_H

#include "libavfilter/convert_cuda/request/request.h"

ConvertLutSpec ff_convert_plan_lut(const ConvertStructure *structure);

static inline size_t convert_lut_table_bytes(const ConvertLutSpec *spec)
{
    return convert_curve_offset(spec, 3);
}

/** @param table  zeroed */
void ff_convert_fill_lut_table(uint8_t *table, const ConvertLutSpec *spec, const ConvertLut *lut);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_LUT_TABLE_H */
