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
 * Starts a run of deferred frames, so that the filters after it do their work on the GPU.
 * cuda_auto/deferred.h says how.
 */

#include "libavutil/hwcontext.h"
#include "libavutil/internal.h"
#include "libavutil/opt.h"

#include "avfilter.h"
#include "filters.h"
#include "formats.h"
#include "video.h"

#include "convert_cuda/compat.h"
#include "convert_cuda/filter/link_compat.h"
#include "cuda_auto/deferred.h"
#include "cuda_auto/frame.h"
#include "cuda_auto/links.h"

typedef struct DeferContext {
    const AVClass *class;
    enum AVPixelFormat format;
    AVBufferRef *device; ///< for software frames
} DeferContext;

static av_cold void uninit(AVFilterContext *ctx)
{
    DeferContext *s = ctx->priv;

    av_buffer_unref(&s->device);
}

/**
 * The output gets the very list that the input link's source has declared. Later filters then
 * negotiate just as they would with that source, and convert in the same places.
 * @param applies  the output's format has this property
 */
static int pass_list_on(AVFilterFormats *upstream, AVFilterFormats *(*all)(void),
                        AVFilterFormats **in, AVFilterFormats **out, int applies)
{
    const int ret = ff_formats_ref(upstream ? upstream : all(), in);

    return ret < 0 ? ret : ff_formats_ref(applies ? *in : all(), out);
}

static int query_formats(const AVFilterContext *ctx, AVFilterFormatsConfig **cfg_in,
                         AVFilterFormatsConfig **cfg_out)
{
    const DeferContext *s                 = ctx->priv;
    const AVFilterFormatsConfig *upstream = &ctx->inputs[0]->incfg;
    AVFilterFormatsConfig *in = cfg_in[0], *out = cfg_out[0];
    enum AVPixelFormat format = s->format;
    AVFilterFormats *formats  = NULL;
    int is_yuv, ret;

    if (format == AV_PIX_FMT_NONE)
        format = ff_cuda_predict_format(ctx->inputs[0]);
    if (format == AV_PIX_FMT_NONE)
        format = AV_PIX_FMT_NV12;
    is_yuv = ff_fmt_is_regular_yuv(format);

    if ((ret = ff_add_format(&formats, AV_PIX_FMT_CUDA)) < 0 ||
        (!ff_cuda_carries_cuda(ctx->inputs[0]) && (ret = ff_add_format(&formats, format)) < 0) ||
        (ret = ff_formats_ref(formats, &in->formats)) < 0 ||
        (ret = ff_formats_ref(ff_make_formats_list_singleton(format), &out->formats)) < 0)
        return ret;
#if FF_COMPAT_HAS_ALPHA_MODE
    if ((ret = pass_list_on(upstream->alpha_modes, ff_all_alpha_modes, &in->alpha_modes,
                            &out->alpha_modes,
                            !!(av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_ALPHA))) < 0)
        return ret;
#endif
    if ((ret = pass_list_on(upstream->color_spaces, ff_all_color_spaces, &in->color_spaces,
                            &out->color_spaces, is_yuv)) < 0)
        return ret;
    return pass_list_on(upstream->color_ranges, ff_all_color_ranges, &in->color_ranges,
                        &out->color_ranges, is_yuv);
}

static av_cold int init(AVFilterContext *ctx)
{
    const DeferContext *s          = ctx->priv;
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(s->format);

    if (s->format == AV_PIX_FMT_NONE || (desc && !(desc->flags & AV_PIX_FMT_FLAG_HWACCEL)))
        return 0;
    av_log(ctx, AV_LOG_ERROR, "format must be a software format, such as yuv420p.\n");
    return AVERROR(EINVAL);
}

static int config_output(AVFilterLink *outlink)
{
    DeferContext *s     = outlink->src->priv;
    AVBufferRef *device = ff_cuda_find_device(outlink);

    if (device)
        return av_buffer_replace(&s->device, device);
    av_log(outlink->src, AV_LOG_ERROR,
           "There is no CUDA device to upload frames to. Give the filter one, as ffmpeg does with "
           "-init_hw_device cuda.\n");
    return AVERROR(EINVAL);
}

/** A decoder's frames hold the very codes that its software format would, whatever their own is. */
static int holds_same_codes(const CUDACoding *in, const CUDACoding *out, const AVFrame *frame)
{
    return in->format.model == CONVERT_MODEL_YUV &&
           (out->format.model != CONVERT_MODEL_RGB || frame->colorspace == AVCOL_SPC_RGB);
}

static int defer(AVFilterContext *ctx, AVFrame *frame)
{
    const DeferContext *s       = ctx->priv;
    const AVFilterLink *outlink = ctx->outputs[0];
    const AVHWFramesContext *frames =
        frame->hw_frames_ctx ? (const void *)frame->hw_frames_ctx->data : NULL;
    const enum AVPixelFormat held = frames ? frames->sw_format : frame->format;
    CUDACoding in = ff_cuda_coding(held, frame), out = ff_cuda_coding(outlink->format, frame);
    int ret;

    if (frames ? frames->format != AV_PIX_FMT_CUDA : held == AV_PIX_FMT_CUDA) {
        av_log(ctx, AV_LOG_ERROR, "A hardware frame has no CUDA frames context.\n");
        return AVERROR(EINVAL);
    }
    if (held == outlink->format)
        return ff_cuda_defer_frame(frame, s->device, &in, &out);

    if ((ret = ff_convert_require_format(ctx, &in.format, held, 0)) < 0 ||
        (ret = ff_convert_require_format(ctx, &out.format, outlink->format, 1)) < 0)
        return ret;
    if (holds_same_codes(&in, &out, frame)) {
        in.range = out.range;
        if (out.format.model == CONVERT_MODEL_RGB)
            in.matrix = AVCOL_SPC_RGB;
    } else {
        frame->colorspace  = outlink->colorspace;
        frame->color_range = outlink->color_range;
        out                = ff_cuda_coding(outlink->format, frame);
    }
    return ff_cuda_defer_frame(frame, s->device, &in, &out);
}

static int filter_frame(AVFilterLink *inlink, AVFrame *frame)
{
    const int ret = defer(inlink->dst, frame);

    if (ret < 0) {
        av_frame_free(&frame);
        return ret;
    }
    return ff_filter_frame(inlink->dst->outputs[0], frame);
}

static const AVOption cuda_defer_options[] = {
    { "format",
      "pixel format that later filters see",
      offsetof(DeferContext, format),
      AV_OPT_TYPE_PIXEL_FMT,
      { .i64 = AV_PIX_FMT_NONE },
      -1,
      INT_MAX,
      AV_OPT_FLAG_FILTERING_PARAM | AV_OPT_FLAG_VIDEO_PARAM },
    { NULL },
};

AVFILTER_DEFINE_CLASS(cuda_defer);

static const AVFilterPad inputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .filter_frame = filter_frame },
};

static const AVFilterPad outputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .config_props = config_output },
};

const FF_COMPAT_FILTER ff_vf_cuda_defer = {
    FF_COMPAT_PUBLIC(name)        = "cuda_defer",
    FF_COMPAT_PUBLIC(description) = NULL_IF_CONFIG_SMALL(
        "Run the scale, crop, pad, flips and transpose that follow on the GPU."),
    FF_COMPAT_PUBLIC(priv_class) = &cuda_defer_class,
    FF_COMPAT_PUBLIC(flags)      = AVFILTER_FLAG_HWDEVICE | AVFILTER_FLAG_METADATA_ONLY,
    .priv_size                   = sizeof(DeferContext),
    .init                        = init,
    .uninit                      = uninit,
    .flags_internal              = FF_FILTER_FLAG_HWFRAME_AWARE,
    FILTER_INPUTS(inputs),
    FILTER_OUTPUTS(outputs),
    FILTER_QUERY_FUNC2(query_formats),
};
