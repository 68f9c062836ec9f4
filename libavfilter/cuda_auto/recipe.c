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

#include <string.h>

#include "recipe.h"

/** swscale knows only the matrices that Kr and Kb define, and takes any other for BT.601. */
static int plain_matrix(enum AVColorSpace matrix)
{
    switch (matrix) {
    case AVCOL_SPC_BT709:
    case AVCOL_SPC_FCC:
    case AVCOL_SPC_SMPTE240M:
        return matrix;
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
        return AVCOL_SPC_BT2020_NCL;
    default:
        return AVCOL_SPC_BT470BG;
    }
}

CUDACoding ff_cuda_coding(enum AVPixelFormat format, const AVFrame *frame)
{
    CUDACoding coding = { .chroma_loc = AVCHROMA_LOC_CENTER };
    int is_yuv;

    if (ff_convert_describe_format(&coding.format, format) < 0)
        coding.format = (ConvertFormat){ format };
    is_yuv        = coding.format.model == CONVERT_MODEL_YUV;
    coding.matrix = is_yuv ? plain_matrix(frame->colorspace) : AVCOL_SPC_UNSPECIFIED;
    coding.range  = !is_yuv || coding.format.full_range || frame->color_range == AVCOL_RANGE_JPEG
                        ? AVCOL_RANGE_JPEG
                        : AVCOL_RANGE_MPEG;
    return coding;
}

static int has_same_tags(const CUDACoding *a, const CUDACoding *b)
{
    return a->matrix == b->matrix && a->range == b->range && a->chroma_loc == b->chroma_loc;
}

static int is_graded(const CUDAStep *step)
{
    return cuda_is_grade(&step->grade);
}

int ff_cuda_keeps_coding(const CUDAStep *step)
{
    return step->in.format.id == step->out.format.id && has_same_tags(&step->in, &step->out) &&
           !is_graded(step);
}

int ff_cuda_is_idle(const CUDARecipe *recipe)
{
    return recipe->nb_steps == 1 && ff_cuda_keeps_coding(recipe->steps) &&
           convert_keeps_pixels(&recipe->steps->geometry);
}

static CUDAStep *last_step(CUDARecipe *recipe)
{
    return &recipe->steps[recipe->nb_steps - 1];
}

static CUDAStep *append_step(CUDARecipe *recipe, const CUDACoding *in, const CUDACoding *out,
                             int width, int height)
{
    const ConvertExtent frame = convert_whole_frame(width, height);

    recipe->steps[recipe->nb_steps++] = (CUDAStep){ *in, *out, { frame, frame } };
    return last_step(recipe);
}

void ff_cuda_start_recipe(CUDARecipe *recipe, const CUDACoding *in, const CUDACoding *out,
                          int width, int height)
{
    recipe->nb_steps = 0;
    append_step(recipe, in, out, width, height);
}

/** The last step if it can do more, and else a new one that takes its output for this coding. */
static CUDAStep *open_step(CUDARecipe *recipe, const CUDACoding *coding, int fits)
{
    CUDAStep *step = last_step(recipe);
    // A filter such as setparams may have changed the tags, but not the samples.
    const int can_relabel = has_same_tags(&step->in, &step->out) &&
                            step->in.format.model == step->out.format.model &&
                            step->out.chroma_loc == coding->chroma_loc &&
                            !convert_leaves_padding(&step->geometry.out) && !is_graded(step);

    if (!fits || step->interlaced || !(can_relabel || has_same_tags(&step->out, coding)))
        return append_step(recipe, coding, coding, step->geometry.out.width,
                           step->geometry.out.height);
    if (can_relabel) {
        step->in.matrix = step->out.matrix = coding->matrix;
        step->in.range = step->out.range = coding->range;
    }
    return step;
}

/** Filters that only move samples take no notice of where chroma lies. */
static CUDAStep *open_moving_step(CUDARecipe *recipe, int fits)
{
    CUDACoding coding = last_step(recipe)->out;

    coding.chroma_loc = AVCHROMA_LOC_CENTER;
    return open_step(recipe, &coding, fits);
}

void ff_cuda_add_crop(CUDARecipe *recipe, ConvertRect rect)
{
    const ConvertRect old   = last_step(recipe)->geometry.out.area;
    const int meets_picture = rect.left < old.right && rect.right > old.left &&
                              rect.top < old.bottom && rect.bottom > old.top;
    ConvertGeometry *geometry = &open_moving_step(recipe, meets_picture)->geometry;
    ConvertExtent *out        = &geometry->out;

    *out = (ConvertExtent){ convert_rect_width(&rect), convert_rect_height(&rect),
                            convert_move_rect(out->area, -rect.left, -rect.top) };
    // After a resize the picture hangs over the frame's edges, since those lie between source
    // pixels.
    if (!convert_resizes(geometry)) {
        const ConvertRect visible = convert_visible_area(out);

        geometry->in.area =
            convert_source_rect(&geometry->in, geometry->turn,
                                convert_move_rect(visible, -out->area.left, -out->area.top));
        out->area = visible;
    }
}

void ff_cuda_add_turn(CUDARecipe *recipe, int turn)
{
    ConvertGeometry *geometry = &open_moving_step(recipe, 1)->geometry;

    geometry->turn = convert_chain_turns(geometry->turn, turn);
    geometry->out  = convert_turn_extent(geometry->out, turn);
}

void ff_cuda_add_padding(CUDARecipe *recipe, const CUDACoding *coding, ConvertExtent canvas,
                         const uint8_t color[4])
{
    CUDAStep *step            = last_step(recipe);
    const ConvertRect visible = convert_visible_area(&step->geometry.out);
    const int hangs_over      = memcmp(&visible, &step->geometry.out.area, sizeof(visible)) != 0;
    const int has_other_color = convert_leaves_padding(&step->geometry.out) &&
                                memcmp(step->pad_color, color, sizeof(step->pad_color)) != 0;

    step        = open_step(recipe, coding, !hangs_over && !has_other_color);
    canvas.area = convert_move_rect(step->geometry.out.area, canvas.area.left, canvas.area.top);
    step->geometry.out = canvas;
    memcpy(step->pad_color, color, sizeof(step->pad_color));
}

void ff_cuda_add_grade(CUDARecipe *recipe, const CUDACoding *coding, const CUDAGrade *grade)
{
    const CUDAStep *last = last_step(recipe);
    // A domain beyond 0..1 would let through colours that the RGB before it has clipped.
    const int fits = !is_graded(last) && !convert_leaves_padding(&last->geometry.out) &&
                     (ff_cuda_keeps_coding(last) || ff_cuda_clips_input(grade));

    open_step(recipe, coding, fits)->grade = *grade;
}

/** Whether chroma in between is as fine, along one axis, as what comes before or after it needs. */
static int keeps_chroma(int first, int between, int last, int was_resized, int resizes)
{
    return between <= (was_resized ? last : resizes ? first : FFMAX(first, last));
}

/** The format whose detail a step has to give. A LUT makes colour, and all of it, from any source.
 */
static ConvertFormat finest_format(const CUDAStep *step)
{
    ConvertFormat format = convert_turn_format(step->in.format, step->geometry.turn);

    if (is_graded(step)) {
        format.model                = CONVERT_MODEL_RGB;
        format.layout.log2_chroma_w = format.layout.log2_chroma_h = 0;
    }
    return format;
}

/** Whether the step's output format loses nothing that would show in the next one. */
static int can_skip_format(const CUDAStep *step, const ConvertFormat *last, int resizes)
{
    const ConvertFormat first    = finest_format(step);
    const ConvertFormat *between = &step->out.format;
    const int was_resized        = convert_resizes(&step->geometry);
    const int is_padded          = convert_leaves_padding(&step->geometry.out);

    if (between->depth < FFMIN(first.depth, last->depth) ||
        (last->has_alpha && first.has_alpha && !between->has_alpha))
        return 0;
    if (between->model == CONVERT_MODEL_GRAY)
        return last->model == CONVERT_MODEL_GRAY ||
               (first.model == CONVERT_MODEL_GRAY && !is_padded);
    // RGB clips the colours of YUV that it cannot hold, and a resize would spread them.
    if (between->model == CONVERT_MODEL_RGB)
        return first.model != CONVERT_MODEL_YUV || (last->model == CONVERT_MODEL_RGB && !resizes);
    // Gray made from YUV is its luma, and so depends on its matrix.
    if (last->model == CONVERT_MODEL_GRAY)
        return first.model == CONVERT_MODEL_GRAY || step->in.matrix == step->out.matrix;
    return keeps_chroma(first.layout.log2_chroma_w, between->layout.log2_chroma_w,
                        last->layout.log2_chroma_w, was_resized, resizes) &&
           keeps_chroma(first.layout.log2_chroma_h, between->layout.log2_chroma_h,
                        last->layout.log2_chroma_h, was_resized, resizes);
}

static int can_scale_too(const CUDAStep *step, const CUDAScaling *scaling, int resizes)
{
    const ConvertGeometry *geometry = &step->geometry;

    if (resizes &&
        (convert_resizes(geometry) || is_graded(step) || convert_leaves_padding(&geometry->out)))
        return 0;
    // Its fields are those of the frame that it is given.
    if (scaling->interlaced && !convert_keeps_pixels(geometry))
        return 0;
    return can_skip_format(step, &scaling->out.format, resizes);
}

void ff_cuda_add_scaling(CUDARecipe *recipe, const CUDAScaling *scaling)
{
    CUDAStep *step = last_step(recipe);
    const int resizes =
        scaling->width != step->geometry.out.width || scaling->height != step->geometry.out.height;

    step = open_step(recipe, &scaling->in, can_scale_too(step, scaling, resizes));
    if (!convert_resizes(&step->geometry) && !(is_graded(step) && step->interp)) {
        const int swaps = step->geometry.turn & CONVERT_TURN_SWAP;

        step->repeats_chroma = scaling->repeats_across << (swaps ? CONVERT_DOWN : CONVERT_ACROSS) |
                               scaling->repeats_down << (swaps ? CONVERT_ACROSS : CONVERT_DOWN);
        step->interp        = scaling->interp;
        step->chroma_interp = scaling->chroma_interp;
    }
    if (resizes)
        step->geometry.out = convert_whole_frame(scaling->width, scaling->height);
    // swscale clips float RGB before it makes YUV or gray of it.
    step->grade.clips |= is_graded(step) && !scaling->out.format.layout.is_float;
    step->out        = scaling->out;
    step->interlaced = scaling->interlaced;
}
