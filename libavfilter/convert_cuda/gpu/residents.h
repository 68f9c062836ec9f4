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
 * What kernels read besides frames and weights: residents, and Dolby Vision's curves.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_RESIDENTS_H
#define AVFILTER_CONVERT_CUDA_GPU_RESIDENTS_H

#include "bind.h"
#include "buffer.h"

/** Starts zeroed. */
typedef struct ConvertResidentBuffers {
    ConvertBuffer residents[CONVERT_RESIDENTS];
    unsigned uploaded;       ///< mask of those
    const ConvertLut *lut;   ///< what CONVERT_RESIDENT_LUT is to hold
    ConvertLutSpec lut_spec; ///< and how
    ConvertBuffer reshaping;
    ConvertReshaping curves; ///< what that is to hold
    int curves_ready;        ///< it does
} ConvertResidentBuffers;

/** Notes the request's curves and LUT, if it has any, for the next upload. This calls no CUDA. */
void ff_convert_note_tables(ConvertResidentBuffers *buffers, const ConvertRequest *request);

/* The device's context must be current for the rest. */

/** Queues what the plan reads and the GPU does not have yet, and binds all of it. */
int ff_convert_provide_residents(ConvertResidentBuffers *buffers, ConvertBindings *bindings,
                                 const ConvertPlan *plan, const ConvertDriver *driver);

void ff_convert_free_residents(ConvertResidentBuffers *buffers, const ConvertDriver *driver);

#endif /* AVFILTER_CONVERT_CUDA_GPU_RESIDENTS_H */
