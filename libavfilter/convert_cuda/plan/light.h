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
 * Plans the kernels' light stage.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_LIGHT_H
#define AVFILTER_CONVERT_CUDA_PLAN_LIGHT_H

#include "libavfilter/convert_cuda/colour/affine.h"
#include "libavfilter/convert_cuda/request/request.h"

/** Fills in the arguments that depend on no values, and no addresses. */
void ff_convert_plan_light(ConvertLightSpec *spec, ConvertLightArgs *args,
                           const ConvertStructure *structure);

/** Completes those arguments with values. */
void ff_convert_plan_light_values(ConvertLightArgs *args, const ConvertStructure *structure,
                                  const ConvertValues *values);

/** From what the light stage leaves to the output's components. */
ConvertAffine ff_convert_after_light(const ConvertSide *out, const ConvertControls *controls);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_LIGHT_H */
