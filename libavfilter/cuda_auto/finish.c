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

#include <stdio.h>

#include "libavutil/avstring.h"
#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/filter/frames.h"
#include "libavfilter/convert_cuda/filter/link_compat.h"
#include "libavfilter/cuda_transfer/download.h"
#include "libavfilter/video.h"

#include "deferred.h"
#include "finish.h"
#include "frame.h"
#include "worker.h"
#include "links.h"

typedef struct FinishContext {
    char *formats;
    int prefers_source;
    CUDAWorker worker;
    AVBufferRef *device; ///< of CUDA output
    AVBufferRef *pool;   ///< of the finished pictures
    CUDADownloadPool *downloads;
} FinishContext;

int ff_cuda_is_listed(const char *formats, enum AVPixelFormat format)
{
    const char *name = av_get_pix_fmt_name(format);

    return !strcmp(formats, "any") || (name && av_match_list(name, formats, '|'));
}

int ff_cuda_check_formats(const char *formats, void *log)
{
    int has_useful = 0, length;

    if (!*formats || !strcmp(formats, "any") || !strcmp(formats, "none"))
        return 0;
    for (const char *rest = formats; *rest; rest += length + !!rest[length]) {
        enum AVPixelFormat format;
        char name[32];

        length = (int)strcspn(rest, "|");
        snprintf(name, sizeof(name), "%.*s", length, rest);
        format = av_get_pix_fmt(name);
        if (!ff_cuda_is_listed(name, format) || format == AV_PIX_FMT_NONE) {
            has_useful = 0;
            break;
        }
        has_useful |= ff_cuda_can_hold(format);
    }
    if (has_useful)
        return 0;
    av_log(log, AV_LOG_ERROR,
           "cuda_formats is '%s'. It must be none, any, or the full names of formats that CUDA "
           "frames can hold, such as nv12|p010le.\n",
           formats);
    return AVERROR(EINVAL);
}

static av_cold void uninit(AVFilterContext *ctx)
{
    FinishContext *s = ctx->priv;

    ff_cuda_close_worker(&s->worker);
    ff_cuda_download_pool_free(&s->downloads);
    av_buffer_unref(&s->pool);
    av_buffer_unref(&s->device);
    av_freep(&s->formats);
}

/** One that gives software frames is inserted after negotiation, and is never asked. */
static int query_formats(const AVFilterContext *ctx, AVFilterFormatsConfig **cfg_in,
                         AVFilterFormatsConfig **cfg_out)
{
    const FinishContext *s   = ctx->priv;
    AVFilterFormats *formats = NULL;
    int ret;

    for (int format = 0; av_pix_fmt_desc_get(format); format++)
        if (ff_cuda_can_hold(format) && ff_cuda_is_listed(s->formats, format) &&
            (ret = ff_add_format(&formats, format)) < 0)
            return ret;
    if ((ret = ff_formats_ref(formats, &cfg_in[0]->formats)) < 0)
        return ret;
    return ff_formats_ref(ff_make_formats_list_singleton(AV_PIX_FMT_CUDA), &cfg_out[0]->formats);
}

/** Whether two formats can hold the same samples, as nv12 and yuv420p can. */
static int are_twins(enum AVPixelFormat a, enum AVPixelFormat b)
{
    ConvertFormat first, second;

    return ff_convert_describe_format(&first, a) >= 0 &&
           ff_convert_describe_format(&second, b) >= 0 && first.model == second.model &&
           first.has_alpha == second.has_alpha &&
           first.layout.log2_chroma_w == second.layout.log2_chroma_w &&
           first.layout.log2_chroma_h == second.layout.log2_chroma_h;
}

enum AVPixelFormat ff_cuda_finish_format(const AVFilterContext *ctx, enum AVPixelFormat in)
{
    const FinishContext *s        = ctx->priv;
    const AVFilterContext *origin = s->prefers_source ? ff_cuda_find_origin(ctx->inputs[0]) : NULL;
    enum AVPixelFormat source;

    if (!origin || ff_cuda_predict_format(origin->outputs[0]) != in)
        return in;
    source = ff_cuda_predict_format(origin->inputs[0]);
    return are_twins(source, in) && ff_cuda_is_listed(s->formats, source) ? source : in;
}

/** The source's frames context, if its frames may well be handed on. They can be larger than the
 * picture. */
static AVBufferRef *shared_frames(const AVFilterLink *inlink, enum AVPixelFormat format)
{
    const AVFilterContext *origin = ff_cuda_find_origin(inlink);
    AVBufferRef *source = origin ? ff_filter_link(origin->inputs[0])->hw_frames_ctx : NULL;
    const AVHWFramesContext *frames = source ? (const void *)source->data : NULL;

    return frames && frames->sw_format == format && origin->inputs[0]->w == inlink->w &&
                   origin->inputs[0]->h == inlink->h && frames->width >= inlink->w &&
                   frames->height >= inlink->h
               ? source
               : NULL;
}

static int config_output(AVFilterLink *outlink)
{
    AVFilterContext *ctx            = outlink->src;
    FinishContext *s                = ctx->priv;
    const AVFilterLink *inlink      = ctx->inputs[0];
    const enum AVPixelFormat format = ff_cuda_finish_format(ctx, inlink->format);
    AVBufferRef *shared             = shared_frames(inlink, format);
    const AVHWFramesContext *like   = shared ? (const void *)shared->data : NULL;
    int ret;

    if (outlink->format != AV_PIX_FMT_CUDA)
        return 0;
    if ((ret = av_buffer_replace(&s->device, ff_cuda_find_device(outlink))) < 0 ||
        (ret = ff_cuda_provide_pool(&s->pool, s->device, format, like ? like->width : inlink->w,
                                    like ? like->height : inlink->h, ctx)) < 0)
        return ret;
    return av_buffer_replace(&ff_filter_link(outlink)->hw_frames_ctx, shared ? shared : s->pool);
}

static int finish_to_software(AVFilterContext *ctx, AVFrame **picture, const AVFrame *frame)
{
    FinishContext *s         = ctx->priv;
    const CUDASource *source = ff_cuda_source(frame);
    AVFrame *made            = NULL;
    int ret;

    if (!ff_cuda_is_idle(ff_cuda_recipe(frame)))
        ret = ff_cuda_provide_pool(&s->pool, source->device, frame->format, frame->width,
                                   frame->height, ctx);
    else
        ret = (made = av_frame_clone(source->picture)) ? 0 : AVERROR(ENOMEM);
    if (ret < 0 || (!made && (ret = ff_cuda_work(&s->worker, &made, s->pool, source,
                                                 ff_cuda_recipe(frame), ctx)) < 0))
        return ret;
    if (!made->hw_frames_ctx) {
        *picture = made;
        return 0;
    }

    *picture = ff_cuda_get_download_buffer(&s->downloads, ctx->outputs[0],
                                           (const void *)made->hw_frames_ctx->data);
    ret      = *picture ? av_hwframe_transfer_data(*picture, made, 0) : AVERROR(ENOMEM);
    if (ret >= 0) {
        (*picture)->width  = frame->width;
        (*picture)->height = frame->height;
    }
    av_frame_free(&made);
    return ret;
}

/** convert_cuda takes a crop as the frame's crop fields, which saves a launch and a rounding. */
static int hand_crop_on(const AVFilterContext *ctx, AVFrame *frame, const CUDARecipe *recipe)
{
    const ConvertGeometry *geometry = &recipe->steps->geometry;

    if (!cuda_filter_is(ctx->outputs[0]->dst, "convert_cuda") || recipe->nb_steps > 1 ||
        !ff_cuda_keeps_coding(recipe->steps) || geometry->turn || convert_resizes(geometry) ||
        !convert_fills_frame(&geometry->out))
        return 0;
    frame->crop_left += geometry->in.area.left;
    frame->crop_top += geometry->in.area.top;
    frame->crop_right += geometry->in.width - geometry->in.area.right;
    frame->crop_bottom += geometry->in.height - geometry->in.area.bottom;
    return 1;
}

/**
 * NVENC and most CUDA filters take a frame's planes to lie where its pool put them, which those of
 * a cropped or flipped frame do not. So that is copied, if the kernels can.
 */
static int needs_copy(const AVFilterContext *ctx, const AVFrame *picture, const CUDARecipe *recipe)
{
    return picture->data[0] != picture->buf[0]->data && recipe->steps->in.format.nb_planes &&
           !cuda_filter_is(ctx->outputs[0]->dst, "convert_cuda");
}

/** @return 1 if the source itself will do, 0 if not, or an AVERROR */
static int hand_source_on(AVFilterContext *ctx, AVFrame **picture, AVFrame *frame)
{
    const CUDASource *source = ff_cuda_source(frame);
    const CUDARecipe *recipe = ff_cuda_recipe(frame);
    const int crops          = source->picture->hw_frames_ctx && hand_crop_on(ctx, frame, recipe);
    int ret;

    if (!crops && (!source->picture->hw_frames_ctx || !ff_cuda_is_idle(recipe) ||
                   needs_copy(ctx, source->picture, recipe)))
        return 0;
    if (!(*picture = av_frame_clone(source->picture)))
        return AVERROR(ENOMEM);
    ret =
        crops ? 1 : ff_convert_move_frame(*picture, ff_filter_link(ctx->outputs[0])->hw_frames_ctx);
    if (!ret)
        av_frame_free(picture);
    return ret;
}

static int finish_to_cuda(AVFilterContext *ctx, AVFrame **picture, AVFrame *frame)
{
    FinishContext *s                = ctx->priv;
    const AVHWFramesContext *frames = (const void *)s->pool->data;
    const enum AVPixelFormat format = frames->sw_format;
    CUDARecipe *recipe;
    int ret;

    if (!ff_cuda_has_recipe(frame)) {
        const CUDACoding coding = ff_cuda_coding(frame->format, frame);

        if ((ret = ff_cuda_defer_frame(frame, s->device, &coding, &coding)) < 0)
            return ret;
    }
    if (ff_cuda_source(frame)->device->data != s->device->data) {
        av_log(ctx, AV_LOG_ERROR,
               "Frames of two CUDA devices meet here. Make one, with -init_hw_device cuda=gpu:0, "
               "and give all inputs -hwaccel_device gpu.\n");
        return AVERROR(EINVAL);
    }
    if (!(recipe = ff_cuda_edit_recipe(frame, frame)))
        return AVERROR(ENOMEM);
    recipe->steps[recipe->nb_steps - 1].out.format = ff_cuda_coding(format, frame).format;
    if ((ret = hand_source_on(ctx, picture, frame)))
        return ret;

    // A command, or scale's eval=frame, has made the pictures larger.
    if ((frame->width > frames->width || frame->height > frames->height) &&
        (ret = ff_cuda_provide_pool(&s->pool, s->device, format, frame->width, frame->height,
                                    ctx)) < 0)
        return ret;
    if ((ret = ff_cuda_work(&s->worker, picture, s->pool, ff_cuda_source(frame), recipe, ctx)) < 0)
        return ret;
    return ff_convert_move_frame(*picture, ff_filter_link(ctx->outputs[0])->hw_frames_ctx);
}

static int filter_frame(AVFilterLink *inlink, AVFrame *frame)
{
    AVFilterContext *ctx  = inlink->dst;
    AVFilterLink *outlink = ctx->outputs[0];
    AVFrame *picture      = NULL;
    int ret               = 0;

    // Commands change the link after a filter, and the next one must see that as if we were not
    // here.
    outlink->w                   = inlink->w;
    outlink->h                   = inlink->h;
    outlink->sample_aspect_ratio = inlink->sample_aspect_ratio;

    if (outlink->format == AV_PIX_FMT_CUDA)
        ret = finish_to_cuda(ctx, &picture, frame);
    else if (ff_cuda_has_recipe(frame))
        ret = finish_to_software(ctx, &picture, frame);
    if (ret >= 0 && picture) {
        ff_convert_swap_pictures(frame, picture);
        frame->format = picture->format;
    }
    av_frame_free(&picture);
    if (ret < 0) {
        av_frame_free(&frame);
        return ret;
    }
    return ff_filter_frame(outlink, frame);
}

static const AVFilterPad inputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .filter_frame = filter_frame },
};

static const AVFilterPad outputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .config_props = config_output },
};

static const FF_COMPAT_FILTER finish_filter = {
    FF_COMPAT_PUBLIC(name)  = CUDA_FINISH_NAME,
    FF_COMPAT_PUBLIC(flags) = AVFILTER_FLAG_METADATA_ONLY,
    .priv_size              = sizeof(FinishContext),
    .uninit                 = uninit,
    .flags_internal         = FF_FILTER_FLAG_HWFRAME_AWARE,
    FILTER_INPUTS(inputs),
    FILTER_OUTPUTS(outputs),
    FILTER_QUERY_FUNC2(query_formats),
};

int ff_cuda_insert_filter(AVFilterLink *link, const AVFilter *filter, const char *options)
{
    AVFilterGraph *graph = link->dst->graph;
    AVFilterContext *ctx;
    char name[48];
    int ret;

    snprintf(name, sizeof(name), "auto_%s_%u", filter->name, graph->nb_filters);
    ret = avfilter_graph_create_filter(&ctx, filter, name, options, NULL, graph);
    return ret < 0 ? ret : avfilter_insert_filter(link, ctx, 0, 0);
}

int ff_cuda_insert_finish(AVFilterLink *link, const char *formats, int prefers_source)
{
    const int ret = ff_cuda_insert_filter(link, (const AVFilter *)&finish_filter, NULL);
    FinishContext *s;

    if (ret < 0)
        return ret;
    s                 = link->dst->priv;
    s->prefers_source = prefers_source;
    s->formats        = av_strdup(formats);
    return s->formats ? 0 : AVERROR(ENOMEM);
}
