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
 * Pixel format, size and colour conversion of CUDA frames, in one pass.
 *
 * Each frame's tags and the options make a request, a request makes a plan, and a plan is one
 * launch of a kernel specialised for it. The parts are in convert_cuda/.
 */

#include "libavutil/internal.h"

#include "convert_cuda/compat.h"

#include "avfilter.h"
#include "filters.h"
#include "video.h"

#include "convert_cuda/gpu/runner.h"
#include "convert_cuda/filter/frames.h"
#include "convert_cuda/resolve/framing.h"
#include "convert_cuda/filter/negotiate.h"
#include "convert_cuda/colour/transfer.h"

typedef struct ConvertContext {
    ConvertOptions options; ///< first, since it starts with the class
    ConvertNegotiation negotiation;
    ConvertGeometry geometry;
    ConvertResolver resolver;
    ConvertDevice device;
    ConvertFormat in_format, out_format;
    AVBufferRef *pool; ///< the output link's frames context too, unless it shares the input's
    AVFrame *spare;    ///< empty between frames
    ConvertPlacement placement;
} ConvertContext;

/** All that is decided about one frame. */
typedef struct Conversion {
    ConvertRequest request;
    ConvertTags tags;
    int uses_crop_fields;
} Conversion;

static av_cold int init(AVFilterContext *ctx)
{
    ConvertContext *s = ctx->priv;
    const int ret     = ff_convert_parse_options(&s->options, ctx);

    s->resolver.options = &s->options;
    s->resolver.log     = ctx;
    if (ret < 0)
        return ret;
    s->spare = av_frame_alloc();
    return s->spare ? ff_convert_init_geometry(&s->geometry, &s->options, ctx) : AVERROR(ENOMEM);
}

static av_cold void uninit(AVFilterContext *ctx)
{
    ConvertContext *s = ctx->priv;

    ff_convert_close_device(&s->device);
    ff_convert_free_geometry(&s->geometry);
    ff_convert_free_negotiation(&s->negotiation);
    ff_convert_free_placement(&s->placement);
    av_buffer_unref(&s->pool);
    av_frame_free(&s->spare);
}

static int query_formats(const AVFilterContext *ctx, AVFilterFormatsConfig **cfg_in,
                         AVFilterFormatsConfig **cfg_out)
{
    ConvertContext *s = ctx->priv;

    return ff_convert_query_formats(&s->negotiation, &s->options, ctx, cfg_in[0], cfg_out[0]);
}

static void start_conversion(Conversion *conversion, const ConvertContext *s)
{
    memset(conversion, 0, sizeof(*conversion));
    conversion->request.in.format  = s->in_format;
    conversion->request.out.format = s->out_format;
}

static int decide(AVFilterContext *ctx, Conversion *conversion, const AVFrame *frame)
{
    ConvertContext *s = ctx->priv;
    const int ret =
        ff_convert_place_frame(&s->geometry, &conversion->request, ctx->inputs[0], frame);

    if (ret < 0)
        return ret;
    conversion->uses_crop_fields = ret;
    return ff_convert_resolve(&s->resolver, &conversion->request, &conversion->tags, frame);
}

static int has_hdr_metadata(const AVFilterLink *link)
{
    return ff_compat_link_side_data(link, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA) ||
           ff_compat_link_side_data(link, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
}

/** Decides for a frame like those that the input link announces, and so fixes the output size. */
static int probe(AVFilterContext *ctx, Conversion *conversion)
{
    ConvertContext *s    = ctx->priv;
    AVFilterLink *inlink = ctx->inputs[0];
    AVFrame *frame       = av_frame_alloc();
    int ret;

    if (!frame)
        return AVERROR(ENOMEM);
    frame->width       = inlink->w;
    frame->height      = inlink->h;
    frame->colorspace  = inlink->colorspace;
    frame->color_range = inlink->color_range;
    // Links have no transfer or primaries, and their side data must be judged now.
    if (has_hdr_metadata(inlink)) {
        frame->color_trc       = AVCOL_TRC_SMPTE2084;
        frame->color_primaries = AVCOL_PRI_BT2020;
    }

    start_conversion(conversion, s);
    s->resolver.probing = s->geometry.probing = 1;
    if ((ret = ff_convert_choose_size(&s->geometry, &conversion->request, inlink, frame)) >= 0)
        ret = decide(ctx, conversion, frame);
    s->resolver.probing = s->geometry.probing = 0;
    av_frame_free(&frame);
    return ret;
}

/** Whether the frames are likely to be handed on, as far as the link can tell. */
static int expects_passthrough(const ConvertContext *s, const ConvertRequest *request)
{
    const ConvertOptions *options = &s->options;

    return options->passthrough && request->in.format.id == request->out.format.id &&
           convert_keeps_geometry(request) && request->in.tags.range == request->out.tags.range &&
           request->in.tags.matrix == request->out.tags.matrix &&
           options->out.transfer == AVCOL_TRC_UNSPECIFIED &&
           options->out.primaries == AVCOL_PRI_UNSPECIFIED &&
           options->out.chroma_loc == AVCHROMA_LOC_UNSPECIFIED && !options->adjusting &&
           !options->normalising && !options->tensor;
}

static int make_pool(AVFilterContext *ctx, const ConvertRequest *request)
{
    ConvertContext *s           = ctx->priv;
    AVBufferRef *input          = ff_filter_link(ctx->inputs[0])->hw_frames_ctx;
    const AVHWFramesContext *in = (const void *)input->data;
    // A decoder's frames can be larger than the picture. They can pass only under their own
    // context.
    const int share = expects_passthrough(s, request) && in->width >= request->out.width &&
                      in->height >= request->out.height;
    int ret;

    av_buffer_unref(&s->pool);
    ret = ff_convert_make_pool(&s->pool, in->device_ref, s->out_format.id,
                               share ? in->width : request->out.width,
                               share ? in->height : request->out.height);
    return ret < 0 ? ret
                   : av_buffer_replace(&ff_filter_link(ctx->outputs[0])->hw_frames_ctx,
                                       share ? input : s->pool);
}

static int config_output(AVFilterLink *outlink)
{
    AVFilterContext *ctx  = outlink->src;
    ConvertContext *s     = ctx->priv;
    AVFilterLink *inlink  = ctx->inputs[0];
    AVBufferRef *frames   = ff_filter_link(inlink)->hw_frames_ctx;
    const ConvertTags *to = &s->options.out;
    const ConvertRequest *request;
    const AVHWFramesContext *in;
    Conversion conversion;
    int changes_light, ret;

    if (!frames) {
        av_log(ctx, AV_LOG_ERROR,
               "The input has no CUDA frames context. Decode with -hwaccel cuda "
               "-hwaccel_output_format cuda, or put hwupload_cuda=all_formats=1 first.\n");
        return AVERROR(EINVAL);
    }
    in = (const void *)frames->data;
    if ((ret = ff_convert_require_format(ctx, &s->in_format, in->sw_format, 0)) < 0)
        return ret;
    s->out_format       = s->options.format_name ? s->options.format : s->in_format;
    s->resolver.demands = ff_convert_read_demands(&s->negotiation, ctx);
    if ((ret = ff_convert_check_output(&s->options, &s->out_format, ctx)) < 0 ||
        (ret = probe(ctx, &conversion)) < 0)
        return ret;

    request    = &conversion.request;
    outlink->w = request->out.width;
    outlink->h = request->out.height;
    outlink->sample_aspect_ratio =
        ff_convert_output_aspect(&s->geometry, request, inlink->sample_aspect_ratio);
    if (s->out_format.model == CONVERT_MODEL_YUV) {
        outlink->colorspace  = conversion.tags.matrix;
        outlink->color_range = conversion.tags.range;
    }
    if (has_hdr_metadata(inlink))
        changes_light = ff_convert_changes_light(&request->in.tags, &request->out.tags);
    else
        changes_light =
            to->transfer != AVCOL_TRC_UNSPECIFIED || to->primaries != AVCOL_PRI_UNSPECIFIED;
    ff_compat_drop_link_side_data(outlink, !convert_keeps_geometry(request), changes_light);

    ff_convert_close_device(&s->device);
    if ((ret = ff_convert_open_device(&s->device, in->device_ref, ctx)) < 0)
        return ret;
    return make_pool(ctx, request);
}

/** Applications may change the frames context in mid-stream, and with it the format. */
static int check_input(AVFilterContext *ctx, const AVFrame *frame)
{
    ConvertContext *s = ctx->priv;
    const AVHWFramesContext *frames =
        frame->hw_frames_ctx ? (const void *)frame->hw_frames_ctx->data : NULL;
    const AVCUDADeviceContext *cuda =
        frames && frames->format == AV_PIX_FMT_CUDA ? frames->device_ctx->hwctx : NULL;
    int ret;

    if (!cuda || cuda->cuda_ctx != s->device.driver.hwctx->cuda_ctx ||
        cuda->stream != s->device.driver.hwctx->stream) {
        av_log(ctx, AV_LOG_ERROR,
               "A frame is not on the CUDA device and stream that the link was configured for. "
               "Build a new graph for it.\n");
        return AVERROR(EINVAL);
    }
    if (frames->sw_format != s->in_format.id &&
        (ret = ff_convert_require_format(ctx, &s->in_format, frames->sw_format, 0)) < 0)
        return ret;

    for (int c = 0; c < 4; c++) {
        const int plane = s->in_format.plane[c];
        const int64_t width =
            AV_CEIL_RSHIFT((int64_t)frame->width, convert_log2_w(&s->in_format, c));

        if (!frame->data[plane] ||
            llabs(frame->linesize[plane]) < width * s->in_format.layout.field[c].step) {
            av_log(ctx, AV_LOG_ERROR,
                   "Plane %d of a frame is missing, or its linesize is too small for its width.\n",
                   plane);
            return AVERROR(EINVAL);
        }
    }
    return 0;
}

/** Gives the frame a new picture, which spares a new frame and a copy of all its properties. */
static int convert(AVFilterContext *ctx, AVFrame *frame)
{
    ConvertContext *s     = ctx->priv;
    AVFilterLink *outlink = ctx->outputs[0];
    AVFrame *out          = s->spare;
    int ret;

    if ((ret = av_hwframe_get_buffer(s->pool, out, 0)) >= 0 &&
        (ret = ff_convert_move_frame(out, ff_filter_link(outlink)->hw_frames_ctx)) >= 0) {
        out->width  = outlink->w;
        out->height = outlink->h;
        if (s->options.tensor)
            ff_convert_make_tensor(out, &s->out_format);
        ret = ff_convert_launch(&s->device, out, frame);
        ff_convert_swap_pictures(frame, out);
    }
    av_frame_unref(out);
    return ret;
}

static int process(AVFilterContext *ctx, AVFrame *frame)
{
    ConvertContext *s = ctx->priv;
    Conversion conversion;
    const ConvertRequest *request = &conversion.request;
    int ret                       = check_input(ctx, frame);

    if (ret < 0)
        return ret;
    start_conversion(&conversion, s);
    if ((ret = decide(ctx, &conversion, frame)) < 0 ||
        (ret = ff_convert_prepare(&s->device, request)) < 0)
        return ret;

    if (s->options.passthrough && s->device.plan.is_noop)
        ret = ff_convert_move_frame(frame, ff_filter_link(ctx->outputs[0])->hw_frames_ctx);
    if (!ret)
        ret = convert(ctx, frame);
    if (ret < 0)
        return ret;

    ff_convert_stamp_frame(frame, request, &conversion.tags);
    frame->sample_aspect_ratio =
        ff_convert_output_aspect(&s->geometry, request, frame->sample_aspect_ratio);
    if (conversion.uses_crop_fields)
        frame->crop_left = frame->crop_right = frame->crop_top = frame->crop_bottom = 0;
    return s->options.letterbox
               ? ff_convert_record_picture(frame, &s->placement, &request->out.area)
               : 0;
}

static int filter_frame(AVFilterLink *inlink, AVFrame *frame)
{
    const int ret = process(inlink->dst, frame);

    if (ret < 0) {
        av_frame_free(&frame);
        return ret;
    }
    return ff_filter_frame(inlink->dst->outputs[0], frame);
}

static int process_command(AVFilterContext *ctx, const char *command, const char *argument,
                           char *response, int response_size, int flags)
{
    ConvertContext *s            = ctx->priv;
    const ConvertControls before = s->options.controls;
    int ret = ff_filter_process_command(ctx, command, argument, response, response_size, flags);

    if (ret >= 0)
        ret = ff_convert_parse_options(&s->options, ctx);
    if (ret < 0)
        s->options.controls = before;
    return ret;
}

AVFILTER_DEFINE_CLASS_EXT(convert_cuda, "convert_cuda", ff_convert_options);

static const AVFilterPad inputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .filter_frame = filter_frame },
};

static const AVFilterPad outputs[] = {
    { .name = "default", .type = AVMEDIA_TYPE_VIDEO, .config_props = config_output },
};

const FF_COMPAT_FILTER ff_vf_convert_cuda = {
    FF_COMPAT_PUBLIC(name) = "convert_cuda",
    FF_COMPAT_PUBLIC(description) =
        NULL_IF_CONFIG_SMALL("Convert the format, size and colours of CUDA frames."),
    FF_COMPAT_PUBLIC(priv_class) = &convert_cuda_class,
    .priv_size                   = sizeof(ConvertContext),
    .init                        = init,
    .uninit                      = uninit,
    .process_command             = process_command,
    .flags_internal              = FF_FILTER_FLAG_HWFRAME_AWARE,
    FILTER_INPUTS(inputs),
    FILTER_OUTPUTS(outputs),
    FILTER_QUERY_FUNC2(query_formats),
};
