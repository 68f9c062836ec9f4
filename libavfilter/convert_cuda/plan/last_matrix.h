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
 * The last matrix, which gives each output component as a share of its largest code, and the alpha
 * step after it.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_LAST_MATRIX_H
#define AVFILTER_CONVERT_CUDA_PLAN_LAST_MATRIX_H

#include "libavfilter/convert_cuda/colour/affine.h"
#include "libavfilter/convert_cuda/request/request.h"

enum ConvertAlphaStep ff_convert_alpha_step(const ConvertStructure *structure);

/**
 * The input component that is loaded as this one. Gray that goes to RGB is loaded as all three, so
 * that each can be carried over as it is.
 */
int ff_convert_loaded_component(const ConvertStructure *structure, int component);

/**
 * From loaded samples, or from what the light stage leaves, to shares of the output's largest code.
 * With an alpha step it leaves out the code of black, which must be added after that.
 */
ConvertAffine ff_convert_last_matrix(const ConvertStructure *structure,
                                     const ConvertControls *controls);

/** The mask of the components that get, under that last matrix, the very codes that were loaded. */
int ff_convert_unchanged_components(const ConvertStructure *structure, const ConvertAffine *matrix);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_LAST_MATRIX_H */
