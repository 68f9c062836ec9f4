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
 * Plans the strip kernel, which keeps the size and has the light stage.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_STRIP_H
#define AVFILTER_CONVERT_CUDA_PLAN_STRIP_H

#include "parts.h"

/** Whether strips can make the output of a job that suits windows. Its input may still not fit. */
int ff_convert_suits_strips(const ConvertStructure *structure, const ConvertGeometry *geometry);

/** Sets the kernel, its shape and the rest of its spec. @return 0 if it cannot do the job */
int ff_convert_plan_strips(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                           const ConvertLimits *limits);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_STRIP_H */
