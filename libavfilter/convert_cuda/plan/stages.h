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
 * The steps of ff_convert_make_plan(), in their order.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_STAGES_H
#define AVFILTER_CONVERT_CUDA_PLAN_STAGES_H

#include "plan.h"

/** The mask of the components that a row of a matrix reads. */
static inline int convert_columns_of(int terms, int row)
{
    return terms >> 3 * row & 7;
}

void ff_convert_plan_layouts(ConvertPlan *plan, const ConvertRequest *request);
void ff_convert_plan_colour(ConvertPlan *plan, const ConvertRequest *request);
void ff_convert_plan_padding(ConvertPlan *plan, const ConvertRequest *request);
int ff_convert_is_noop(const ConvertPlan *plan, const ConvertRequest *request);

/** A sample that keeps its bias costs more precision than deep output can spare. */
int ff_convert_subnormal_components(const ConvertRequest *request);

/** Appends zeroed, aligned room. @return its offset, or an AVERROR */
int ff_convert_grow_tables(ConvertTables *tables, size_t size);

/**
 * Completes the plan for the direct or the strip kernel, if that can do the job.
 * @param reads  masks of the input components that each grid needs
 * @return whether it can
 */
int ff_convert_plan_window(ConvertPlan *plan, const ConvertRequest *request,
                           const int reads[CONVERT_GRIDS], const ConvertLimits *limits);

/** Completes the plan for a tile kernel, which can do any job. */
int ff_convert_plan_tiles(ConvertPlan *plan, const ConvertRequest *request,
                          const int reads[CONVERT_GRIDS], const ConvertLimits *limits);

/**
 * Makes the first matrix take subnormal samples, each worth 2^(log2_unit + depth) codes.
 * @return 0 if its coefficients would overflow
 */
int ff_convert_scale_for_subnormals(ConvertMatrix *matrix, const ConvertPlan *plan, int log2_unit);

/** The components that do not change, and that no other needs as a number. */
int ff_convert_raw_components(const ConvertPlan *plan, const ConvertRequest *request);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_STAGES_H */
