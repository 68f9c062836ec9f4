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
 * Decides whether a reduction takes one pass or two.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_REDUCTION_H
#define AVFILTER_CONVERT_CUDA_PLAN_REDUCTION_H

#include "parts.h"

/**
 * The choice changes the order of sums. So it ignores the limits unless light is converted, whose
 * last bits differ among GPUs anyway.
 * @return 0 for one pass; else the value for ConvertGeometry.longest_band
 */
int ff_convert_plan_reduction(const ConvertStructurePlan *structure,
                              const ConvertGeometry *geometry, const ConvertLimits *limits);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_REDUCTION_H */
