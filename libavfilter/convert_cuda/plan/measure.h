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
 * Plans the two kernels that fit a tone curve to the pictures.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_MEASURE_H
#define AVFILTER_CONVERT_CUDA_PLAN_MEASURE_H

#include "parts.h"

/** @param plan  has its key and the structure's spec, and is otherwise zero */
void ff_convert_plan_measuring(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                               const ConvertLimits *limits);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_MEASURE_H */
