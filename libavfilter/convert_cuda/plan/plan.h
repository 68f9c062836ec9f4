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
 * A plan: the passes that serve a request, each one launch of a kernel.
 *
 * Planning is plain arithmetic. It needs no device, and knows no frame's addresses.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PLAN_H
#define AVFILTER_CONVERT_CUDA_PLAN_PLAN_H

#include "parts.h"
#include "passes.h"

/** What one pass writes and the next reads: a picture, plane after plane, or partial sums. */
typedef struct ConvertScratch {
    int pitch;
    size_t plane_bytes, bytes;
} ConvertScratch;

typedef struct ConvertPass {
    ConvertStructurePlan structure;
    ConvertGeometryPlan geometry;
    ConvertValuesPlan values;
    int stale; ///< mask of the ConvertParts that an update has yet to remake
    ConvertScratch
        scratch; ///< what it writes; empty for the last pass, and for those that only measure
} ConvertPass;

/** Starts zeroed. */
typedef struct ConvertPlan {
    ConvertRequest request; ///< what it serves
    int nb_passes;
    ConvertPass passes[CONVERT_MAX_PASSES];
    int longest_band;   ///< see ff_convert_plan_reduction()
    unsigned residents; ///< mask of the ConvertResidents that any pass reads
    int is_noop;        ///< no sample changes, so the frame may be handed on
} ConvertPlan;

enum ConvertPart {
    CONVERT_PART_STRUCTURE = 1 << 0,
    CONVERT_PART_GEOMETRY  = 1 << 1,
    CONVERT_PART_VALUES    = 1 << 2,
};

int ff_convert_plan_serves(const ConvertPlan *plan, const ConvertRequest *request);

/**
 * Makes the plan serve the request, by remaking only the parts that differ.
 * @param limits  the same for as long as the plan lives
 * @return the mask of the ConvertParts that were remade, or an AVERROR, which leaves the plan empty
 */
int ff_convert_update_plan(ConvertPlan *plan, const ConvertRequest *request,
                           const ConvertLimits *limits);

/** Leaves it zeroed. */
void ff_convert_free_plan(ConvertPlan *plan);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PLAN_H */
