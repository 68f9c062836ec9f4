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
#include "libavutil/mem.h"
#include "libavutil/opt.h"

#include "libswscale/swscale.h"

#include "libavfilter/convert_cuda/request/format.h"

#include "links.h"
#include "roles.h"

/* AVFILTER_FLAG_METADATA_ONLY would not do: filters that only look at pixels have it too. Those
 * that keep many frames, such as reverse, are left out to spare the GPU's memory. */
#define PASSING_FILTERS                                                                        \
    "concat,format,fps,framestep,interleave,metadata,noformat,null,nullsink,realtime,sendcmd," \
    "setdar,setfield,setparams,setpts,setrange,setsar,settb,sidedata,split,trim,zmq"
#define DEFERRING_FILTERS "crop,hflip,lut1d,lut3d,pad,scale,transpose,vflip"

/** Of scale and its children. Any other that is set, a future one too, sends it to the CPU. */
#define HONOURED_OPTIONS                                                           \
    "w,width,h,height,s,size,flags,sws_flags,threads,interl,eval,in_color_matrix," \
    "out_color_matrix,in_range,out_range,in_chroma_loc,out_chroma_loc,"            \
    "force_original_aspect_ratio,force_divisible_by,reset_sar"

static int has_only_honoured_options(void *object)
{
    for (const AVOption *option = NULL; (option = av_opt_next(object, option));)
        if (option->type != AV_OPT_TYPE_CONST && !av_match_name(option->name, HONOURED_OPTIONS) &&
            av_opt_is_set_to_default(object, option) <= 0)
            return 0;
    for (void *child = NULL; (child = av_opt_child_next(object, child));)
        if (!has_only_honoured_options(child))
            return 0;
    return 1;
}

/** @param format  may be unknown, or one that the kernels lack */
static int has_swscale_quirk(enum AVPixelFormat format, int is_output)
{
    ConvertFormat described;

    if (ff_convert_describe_format(&described, format) < 0)
        return 0;
    // With few bits its dither is much of the picture. Its float gray has the other side's range.
    return (is_output && described.depth < 8) ||
           (described.model == CONVERT_MODEL_GRAY && described.layout.is_float);
}

static int can_scale(const AVFilterContext *ctx)
{
    int64_t flags;

    if (has_swscale_quirk(ctx->inputs[0]->format, 0) ||
        has_swscale_quirk(ctx->outputs[0]->format, 1))
        return 0;
    return ctx->nb_inputs == 1 && has_only_honoured_options(ctx->priv) &&
           av_opt_get_int(ctx->priv, "sws_flags", AV_OPT_SEARCH_CHILDREN, &flags) >= 0 &&
           !(flags & SWS_ERROR_DIFFUSION);
}

/** The default of lut3d is tetrahedral, and that of lut1d linear. A command could change them. */
static int can_grade(const AVFilterContext *ctx)
{
    for (unsigned i = 0; i < ctx->graph->nb_filters; i++)
        if (av_match_name(ctx->graph->filters[i]->filter->name, "asendcmd,azmq,sendcmd,zmq"))
            return 0;
    return av_opt_is_set_to_default_by_name(ctx->priv, "interp", 0) > 0;
}

static int may_be_converted(const AVFilterContext *ctx)
{
    const enum AVPixelFormat in = ctx->inputs[0]->format, out = ctx->outputs[0]->format;

    return (in == AV_PIX_FMT_NONE || ff_cuda_can_read(in)) &&
           (out == AV_PIX_FMT_NONE || ff_cuda_can_write(out));
}

static int selects_by_picture(const AVFilterContext *ctx)
{
    uint8_t *expression = NULL;
    const int does =
        av_opt_get(ctx->priv, "expr", 0, &expression) < 0 || strstr((char *)expression, "scene");

    av_free(expression);
    return does;
}

enum CUDARole ff_cuda_role(const AVFilterContext *ctx)
{
    if (av_match_name(ctx->filter->name, PASSING_FILTERS) ||
        (cuda_filter_is(ctx, "select") && !selects_by_picture(ctx)))
        return CUDA_ROLE_PASSES;
    // pad knows this matrix, and recipes, like swscale, do not.
    if (cuda_filter_is(ctx, "pad") && ctx->inputs[0]->colorspace == AVCOL_SPC_YCGCO)
        return CUDA_ROLE_READS;
    return av_match_name(ctx->filter->name, DEFERRING_FILTERS) && may_be_converted(ctx) &&
                   (!av_match_name(ctx->filter->name, "lut1d,lut3d") || can_grade(ctx)) &&
                   (!cuda_filter_is(ctx, "scale") || can_scale(ctx))
               ? CUDA_ROLE_DEFERS
               : CUDA_ROLE_READS;
}

int ff_cuda_is_misread_by(const AVFilterContext *ctx)
{
    int64_t checksum = 0;

    if (cuda_filter_is(ctx, "showinfo"))
        av_opt_get_int(ctx->priv, "checksum", 0, &checksum);
    // crop and vflip only mark such frames, in ways that little else heeds.
    return checksum ||
           av_match_name(ctx->filter->name, "crop,field,pixdesctest,separatefields,vflip");
}
