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

#include "libavutil/avstring.h"

#include "libswscale/swscale.h"

#include "libavfilter/convert_cuda/compat.h"
#include "libavfilter/convert_cuda/resolve/options.h"
#include "libavfilter/convert_cuda/resolve/tags.h"
#include "libavfilter/filters.h"
#include "libavfilter/lut3d.h"
#include "libavfilter/transpose.h"
#include "libavfilter/video.h"

#include "deferred.h"
#include "frame.h"
#include "links.h"

static int pass_on(AVFilterLink *inlink, AVFrame *frame, const CUDARecipe *recipe)
{
    const ConvertExtent *out = &recipe->steps[recipe->nb_steps - 1].geometry.out;

    frame->width  = out->width;
    frame->height = out->height;
    return ff_filter_frame(inlink->dst->outputs[0], frame);
}

static int drop(AVFrame *frame, int error)
{
    av_frame_free(&frame);
    return error;
}

int ff_cuda_defer_crop(AVFilterLink *inlink, AVFrame *frame, int x, int y, int w, int h)
{
    CUDARecipe *recipe;

    if (x + w > frame->width || y + h > frame->height) {
        av_log(inlink->dst, AV_LOG_ERROR,
               "A frame of %dx%d is too small for the crop. Put scale before it, or build a new "
               "graph when the size changes.\n",
               frame->width, frame->height);
        return drop(frame, AVERROR(EINVAL));
    }
    if (!(recipe = ff_cuda_edit_recipe(frame, frame)))
        return drop(frame, AVERROR(ENOMEM));
    ff_cuda_add_crop(recipe, (ConvertRect){ x, y, x + w, y + h });
    return pass_on(inlink, frame, recipe);
}

static int defer_turn(AVFilterLink *inlink, AVFrame *frame, int turn)
{
    CUDARecipe *recipe = ff_cuda_edit_recipe(frame, frame);

    if (!recipe)
        return drop(frame, AVERROR(ENOMEM));
    ff_cuda_add_turn(recipe, turn);
    return pass_on(inlink, frame, recipe);
}

int ff_cuda_defer_flip(AVFilterLink *inlink, AVFrame *frame, int vertical)
{
    return defer_turn(inlink, frame, vertical ? CONVERT_TURN_MIRROR_Y : CONVERT_TURN_MIRROR_X);
}

int ff_cuda_defer_transpose(AVFilterLink *inlink, AVFrame *frame, int dir)
{
    static const uint8_t mirrors[] = {
        [TRANSPOSE_CCLOCK_FLIP] = 0,
        [TRANSPOSE_CLOCK]       = CONVERT_TURN_MIRROR_Y,
        [TRANSPOSE_CCLOCK]      = CONVERT_TURN_MIRROR_X,
        [TRANSPOSE_CLOCK_FLIP]  = CONVERT_TURN_MIRROR_X | CONVERT_TURN_MIRROR_Y,
    };

    if (frame->sample_aspect_ratio.num)
        frame->sample_aspect_ratio = av_inv_q(frame->sample_aspect_ratio);
    return defer_turn(inlink, frame, mirrors[dir] | CONVERT_TURN_SWAP);
}

/** Whether, in software, the filter before pad would draw straight into pad's own frame. */
static int pads_in_place(const AVFilterLink *link)
{
    const AVFilterLink *before;

    while (link->src->nb_inputs &&
           link->src->input_pads->get_buffer.video == ff_null_get_video_buffer)
        link = link->src->inputs[0];
    if (!cuda_filter_is(link->src, "scale"))
        return av_match_name(link->src->filter->name, "hflip,pad,transpose");
    before = link->src->inputs[0];
    return before->w != link->w || before->h != link->h || before->format != link->format;
}

int ff_cuda_defer_pad(AVFilterLink *inlink, AVFrame *frame, int x, int y, int w, int h,
                      const uint8_t color[4])
{
    const AVFilterLink *outlink = inlink->dst->outputs[0];
    const CUDACoding coding     = ff_cuda_coding(frame->format, frame);
    // pad covers the last column of a picture that ends inside a chroma sample, and in place the
    // last row too.
    const ConvertRect kept = { 0, 0, FFMIN(w, frame->width),
                               FFMIN(pads_in_place(inlink) ? h : outlink->h - y, frame->height) };
    const int alpha_mode   = ff_compat_get_alpha_mode(inlink);
    const int weight =
        coding.format.has_alpha && alpha_mode == CONVERT_PREMULTIPLIED ? color[3] : 255;
    CUDARecipe *recipe = ff_cuda_edit_recipe(frame, frame);
    uint8_t stored[4]  = { 0, 0, 0, coding.format.has_alpha ? color[3] : 255 };

    if (!recipe)
        return drop(frame, AVERROR(ENOMEM));
    for (int c = 0; c < 3; c++)
        stored[c] = ROUNDED_DIV(color[c] * weight, 255);
    if (kept.right && kept.bottom)
        ff_cuda_add_crop(recipe, kept);
    ff_cuda_add_padding(recipe, &coding,
                        (ConvertExtent){ outlink->w, outlink->h, convert_move_rect(kept, x, y) },
                        stored);
    return pass_on(inlink, frame, recipe);
}

static int defer_grade(AVFilterLink *inlink, AVFrame *frame, CUDAGrade *grade)
{
    const CUDACoding coding = ff_cuda_coding(frame->format, frame);
    CUDARecipe *recipe      = ff_cuda_edit_recipe(frame, frame);

    if (!recipe)
        return drop(frame, AVERROR(ENOMEM));
    grade->clips = !coding.format.layout.is_float;
    ff_cuda_add_grade(recipe, &coding, grade);
    return pass_on(inlink, frame, recipe);
}

int ff_cuda_defer_lut3d(AVFilterLink *inlink, AVFrame *frame)
{
    const LUT3DContext *s     = inlink->dst->priv;
    const Lut3DPreLut *shaper = &s->prelut;
    CUDAGrade grade           = { .cube        = s->lut,
                                  .curve_size  = shaper->size,
                                  .cube_size   = s->lutsize,
                                  .cube_domain = { { s->scale.r, s->scale.g, s->scale.b } } };

    for (int c = 0; c < 3 && shaper->size; c++) {
        grade.curves[c]              = shaper->lut[c];
        grade.curve_domain.scale[c]  = shaper->scale[c] / (float)(shaper->size - 1);
        grade.curve_domain.offset[c] = -shaper->min[c] * grade.curve_domain.scale[c];
    }
    return defer_grade(inlink, frame, &grade);
}

int ff_cuda_defer_lut1d(AVFilterLink *inlink, AVFrame *frame, const float *const curves[3],
                        int size, const float scale[3])
{
    CUDAGrade grade = { .curve_size = size };

    for (int c = 0; c < 3; c++) {
        grade.curves[c]             = curves[c];
        grade.curve_domain.scale[c] = scale[c];
    }
    return defer_grade(inlink, frame, &grade);
}

int ff_cuda_report_if_deferring(AVFilterContext *ctx)
{
    if (!ff_cuda_is_in_run(ctx->inputs[0]))
        return 0;
    av_log(ctx, AV_LOG_ERROR,
           "This filter takes no commands on the GPU. Put hwdownload before it, or send them "
           "with sendcmd or zmq.\n");
    return 1;
}

/** swscale mostly makes RGB of the same size by repeating chroma, in one direction or both. */
static void choose_repetition(CUDAScaling *scaling, int sws_flags)
{
    const ConvertFormat *in = &scaling->in.format, *out = &scaling->out.format;
    const int is_packed = out->nb_planes == 1;

    if (out->model != CONVERT_MODEL_RGB || in->layout.log2_chroma_w != 1)
        return;
    // Its converters with no scaler.
    scaling->repeats_down = in->depth == 8 && in->layout.packing == CONVERT_PLANAR &&
                            (is_packed ? out->bits <= 48 : out->id == AV_PIX_FMT_GBRP) &&
                            !(sws_flags & SWS_ACCURATE_RND) && !(scaling->height & 1);
    scaling->repeats_across =
        scaling->repeats_down ||
        (is_packed && !(sws_flags & SWS_FULL_CHR_H_INT) && !(scaling->width & 1));
}

int ff_cuda_defer_scale(AVFrame *out, const AVFrame *in, int sws_flags, int out_chroma_loc)
{
    const int interp = convert_given_or(CONVERT_INTERP_AUTO, ff_convert_interp_for_flags(sws_flags),
                                        CONVERT_INTERP_BICUBIC);
    CUDAScaling scaling = {
        .in            = ff_cuda_coding(in->format, in),
        .out           = ff_cuda_coding(out->format, out),
        .width         = out->width,
        .height        = out->height,
        .interp        = interp,
        .chroma_interp = sws_flags & SWS_BICUBLIN ? CONVERT_INTERP_BILINEAR : interp,
        .interlaced    = !!(in->flags & AV_FRAME_FLAG_INTERLACED),
    };
    CUDARecipe *recipe = ff_cuda_edit_recipe(out, in);

    if (!recipe)
        return AVERROR(ENOMEM);
    if (in->chroma_location && convert_is_subsampled(&scaling.in.format))
        scaling.in.chroma_loc = in->chroma_location;
    if (out_chroma_loc && convert_is_subsampled(&scaling.out.format))
        scaling.out.chroma_loc = out_chroma_loc;
    if (out->width == in->width && out->height == in->height)
        choose_repetition(&scaling, sws_flags);
    ff_cuda_add_scaling(recipe, &scaling);
    return 0;
}
