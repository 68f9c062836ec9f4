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
 * A recipe: the work that filters have put off on a frame, as the fewest steps that give its
 * picture.
 */

#ifndef AVFILTER_CUDA_AUTO_RECIPE_H
#define AVFILTER_CUDA_AUTO_RECIPE_H

#include "libavutil/frame.h"

#include "libavfilter/convert_cuda/request/request.h"

#include "grade.h"

/** How samples are stored and what they mean, as swscale takes them. */
typedef struct CUDACoding {
    ConvertFormat format; ///< only its id is set if the kernels cannot convert it
    int matrix, range, chroma_loc;
} CUDACoding;

/** What one conversion can do: crop, turn, resize, grade, change the coding and pad, in that order.
 */
typedef struct CUDAStep {
    CUDACoding in, out;
    ConvertGeometry geometry;
    int interp, chroma_interp; ///< CONVERT_INTERP_AUTO until a scale filter has had a part in it
    int repeats_chroma;        ///< as in ConvertStructure
    int interlaced;
    CUDAGrade grade;
    uint8_t pad_color[4];
} CUDAStep;

/** Each function that adds to it may add one step, for which there must be room. */
typedef struct CUDARecipe {
    int nb_steps; ///< at least one, which may change nothing
    CUDAStep steps[];
} CUDARecipe;

typedef struct CUDAScaling {
    CUDACoding in, out;
    int width, height;
    int interp, chroma_interp, interlaced;
    int repeats_across, repeats_down; ///< chroma is repeated instead of filtered
} CUDAScaling;

/** The coding of a frame with these tags and this format. Its chroma is taken to be centred. */
CUDACoding ff_cuda_coding(enum AVPixelFormat format, const AVFrame *frame);

void ff_cuda_start_recipe(CUDARecipe *recipe, const CUDACoding *in, const CUDACoding *out,
                          int width, int height);

/** @param rect  inside the frame */
void ff_cuda_add_crop(CUDARecipe *recipe, ConvertRect rect);
void ff_cuda_add_turn(CUDARecipe *recipe, int turn);
void ff_cuda_add_scaling(CUDARecipe *recipe, const CUDAScaling *scaling);

/** @param coding  of the frame by now, which is RGB */
void ff_cuda_add_grade(CUDARecipe *recipe, const CUDACoding *coding, const CUDAGrade *grade);

/**
 * @param coding  of the frame by now, which the colour is converted to
 * @param canvas  the new frame, and where the old one lies in it
 */
void ff_cuda_add_padding(CUDARecipe *recipe, const CUDACoding *coding, ConvertExtent canvas,
                         const uint8_t color[4]);

int ff_cuda_keeps_coding(const CUDAStep *step);

/** Whether its picture is the source's. */
int ff_cuda_is_idle(const CUDARecipe *recipe);

#endif /* AVFILTER_CUDA_AUTO_RECIPE_H */
