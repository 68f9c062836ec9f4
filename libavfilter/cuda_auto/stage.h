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
 * Carries out one step of a recipe on the GPU.
 */

#ifndef AVFILTER_CUDA_AUTO_STAGE_H
#define AVFILTER_CUDA_AUTO_STAGE_H

#include "libavfilter/convert_cuda/gpu/runner.h"
#include "libavfilter/convert_cuda/resolve/framing.h"

#include "recipe.h"

/** What is kept from one frame's step to the next frame's. It starts zeroed. */
typedef struct CUDAStage {
    ConvertRunner runner;
    ConvertFraming framing; ///< only to notice a geometry that moves
    CUDAGrade grade;
    ConvertLut *lut;   ///< made of that, or NULL
    AVBufferRef *pool; ///< for its output, unless it is the last
} CUDAStage;

/** @param out,in  CUDA frames of one device, with the step's formats and sizes */
int ff_cuda_run_step(CUDAStage *stage, const CUDAStep *step, AVFrame *out, const AVFrame *in,
                     void *log);

void ff_cuda_close_stage(CUDAStage *stage);

#endif /* AVFILTER_CUDA_AUTO_STAGE_H */
