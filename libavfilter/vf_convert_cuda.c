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
 * Pixel format, size and colour conversion of CUDA frames.
 *
 * Each frame's tags and the options make a request, a request makes a plan, and each pass of a plan
 * is one launch of a kernel specialised for it. The layers are in convert_cuda/.
 */

#include "libavutil/internal.h"
#include "libavutil/mem.h"

#include "avfilter.h"
#include "filters.h"
#include "video.h"

#include "convert_cuda/compat.h"
#include "convert_cuda/filter/frames.h"
#include "convert_cuda/filter/link_compat.h"
#include "convert_cuda/filter/negotiate.h"
#include "convert_cuda/filter/placement.h"
#include "convert_cuda/filter/side_data.h"
#include "convert_cuda/filter/size.h"
#include "convert_cuda/gpu/runner.h"
#include "convert_cuda/resolve/resolve.h"
#include "convert_cuda/resolve/turn.h"

typedef struct ConvertContext {
    ConvertOptions options; ///< first, since it starts with the class
    ConvertNegotiation negotiation;
    ConvertFraming framing;
    ConvertResolver resolver;
    ConvertReshaping reshaping;
    ConvertRunner runner;
    ConvertFormat in_format, out_format;
    AVBufferRef *pool; ///< the output link's frames context too, unless it shares the input's
    AVFrame *spare;    ///< empty between frames
    ConvertPlacement placement;
    int expected_turn;       ///< by the link, and so by the output's size
    ConvertFrameInfo latest; ///< of the last frame, at whose n and t a crop command is judged
} ConvertContext;

/** All that is decided about one frame. */
typedef struct Conversion {
    ConvertRequest request;
    ConvertTags tags; ///< for the output frame
    int uses_crop_fields;
} Conversion;

static av_cold int init(AVFilterContext *ctx)
{
    ConvertContext *s = ctx->priv;
    int ret           = ff_convert_parse_options(&s->options, ctx);

    if (ret >= 0 && s->options.format_name)
        ret = ff_convert_check_output(&s->options, &s->options.format, ctx);
    if (ret < 0)
        return ret;
    s->framing  = (ConvertFraming){ &s->options, ctx };
    s->resolver = (ConvertResolver){ &s->options, .notices.log = ctx, .reshaping = &s->reshaping };
    s->spare    = av_frame_alloc();
    ff_convert_init_negotiation(&s->negotiation);
    return s->spare ? ff_convert_parse_crop(&s->framing.crop, &s->options, ctx) : AVERROR(ENOMEM);
}

static av_cold void uninit(AVFilterContext *ctx)
{
    ConvertContext *s = ctx->priv;

    ff_convert_close_runner(&s->runner);
    ff_convert_free_crop(&s->framing.crop);
    ff_convert_free_negotiation(&s->negotiation);
    ff_convert_free_placement(&s->placement);
    av_buffer_unref(&s->pool);
    av_frame_free(&s->spare);
    av_freep(&s->options.lut);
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
    conversion->request.structure.in.format  = s->in_format;
    conversion->request.structure.out.format = s->out_format;
}

static const AVFrameSideData *display_matrix(const AVFilterLink *link, const AVFrame *frame)
{
    const AVFrameSideData *own = av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);

    return own ? own : ff_compat_link_side_data(link, AV_FRAME_DATA_DISPLAYMATRIX);
}

static ConvertFrameInfo frame_info(AVFilterLink *link, const AVFrame *frame)
{
    ConvertContext *s = link->dst->priv;
    const int turn =
        ff_convert_choose_turn(&s->options, display_matrix(link, frame), &s->resolver.notices);
    const AVRational aspect = convert_knows_aspect(frame->sample_aspect_ratio)
                                  ? frame->sample_aspect_ratio
                                  : link->sample_aspect_ratio;

    return (ConvertFrameInfo){
        // While filter_frame() runs, the link has not yet counted its frame.
        .number = (double)ff_filter_link(link)->frame_count_out,
        .time   = frame->pts == AV_NOPTS_VALUE ? NAN : (double)frame->pts * av_q2d(link->time_base),
        .pixel_aspect = convert_pixel_aspect(aspect, turn),
        .is_off_size  = frame->width != link->w || frame->height != link->h,
        .turn         = turn,
    };
}

static int decide(Conversion *conversion, const ConvertFraming *framing, ConvertResolver *resolver,
                  const AVFrame *frame, const ConvertFrameInfo *info)
{
    const int ret = ff_convert_place_frame(framing, &conversion->request, frame, info);

    if (ret < 0)
        return ret;
    conversion->uses_crop_fields = ret;
    return ff_convert_resolve(resolver, &conversion->request, &conversion->tags, frame);
}

/** Decides for a frame like those that the input link announces, and so fixes the output size. */
static int probe(AVFilterContext *ctx, Conversion *conversion)
{
    ConvertContext *s        = ctx->priv;
    AVFilterLink *inlink     = ctx->inputs[0];
    ConvertResolver resolver = s->resolver;
    AVFrame *frame           = av_frame_alloc();
    ConvertFrameInfo info;
    int ret;

    if (!frame)
        return AVERROR(ENOMEM);
    frame->width       = inlink->w;
    frame->height      = inlink->h;
    frame->colorspace  = inlink->colorspace;
    frame->color_range = inlink->color_range;
    // Links have no transfer or primaries, and their side data must be judged now.
    if (ff_convert_has_hdr_metadata(inlink)) {
        frame->color_trc       = AVCOL_TRC_SMPTE2084;
        frame->color_primaries = AVCOL_PRI_BT2020;
    }
    info             = frame_info(inlink, frame);
    s->expected_turn = info.turn;
    info.probing = resolver.probing = 1;
    resolver.notices.given          = CONVERT_ALL_NOTICES;

    start_conversion(conversion, s);
    ret = ff_convert_choose_size(&s->framing, &conversion->request.structure, inlink, &info);
    if (ret >= 0)
        ret = decide(conversion, &s->framing, &resolver, frame, &info);
    av_frame_free(&frame);
    return ret;
}

/** Whether the frames are likely to be handed on, as far as the link can tell. */
static int expects_passthrough(const ConvertContext *s, const ConvertRequest *request)
{
    const ConvertOptions *options = &s->options;
    const ConvertSide *in = &request->structure.in, *out = &request->structure.out;

    return options->passthrough && in->format.id == out->format.id &&
           convert_keeps_pixels(&request->geometry) && in->tags.range == out->tags.range &&
           in->tags.matrix == out->tags.matrix && options->out.transfer == AVCOL_TRC_UNSPECIFIED &&
           options->out.primaries == AVCOL_PRI_UNSPECIFIED &&
           options->out.chroma_loc == AVCHROMA_LOC_UNSPECIFIED && !options->adjusting &&
           !options->normalising && !options->tensor && !options->lut;
}

static int make_pool(AVFilterContext *ctx, const ConvertRequest *request)
{
    ConvertContext *s           = ctx->priv;
    AVBufferRef *input          = ff_filter_link(ctx->inputs[0])->hw_frames_ctx;
    const AVHWFramesContext *in = (const void *)input->data;
    const ConvertExtent *out    = &request->geometry.out;
    // A decoder's frames can be larger than the picture. They can pass only under their own
    // context.
    const int share =
        expects_passthrough(s, request) && in->width >= out->width && in->height >= out->height;
    int ret;

    av_buffer_unref(&s->pool);
    ret =
        ff_convert_make_pool(&s->pool, in->device_ref, s->out_format.id,
                             share ? in->width : out->width, share ? in->height : out->height, ctx);
    return ret < 0 ? ret
                   : av_buffer_replace(&ff_filter_link(ctx->outputs[0])->hw_frames_ctx,
                                       share ? input : s->pool);
}

static int config_output(AVFilterLink *outlink)
{
    AVFilterContext *ctx = outlink->src;
    ConvertContext *s    = ctx->priv;
    AVFilterLink *inlink = ctx->inputs[0];
    AVBufferRef *frames  = ff_filter_link(inlink)->hw_frames_ctx;
    const ConvertRequest *request;
    const AVHWFramesContext *in;
    Conversion conversion;
    int ret;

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
    outlink->w = request->geometry.out.width;
    outlink->h = request->geometry.out.height;
    outlink->sample_aspect_ratio =
        ff_convert_output_aspect(&s->framing, &request->geometry, inlink->sample_aspect_ratio);
    if (s->out_format.model == CONVERT_MODEL_YUV) {
        outlink->colorspace  = conversion.tags.matrix;
        outlink->color_range = conversion.tags.range;
    }
    ff_convert_prune_link(ctx, &s->options, request, s->framing.crop.varies);
    if (ff_convert_follows_matrix(&s->options,
                                  ff_compat_link_side_data(inlink, AV_FRAME_DATA_DISPLAYMATRIX)))
        ff_compat_remove_link_side_data(outlink, AV_FRAME_DATA_DISPLAYMATRIX);

    ff_convert_close_runner(&s->runner);
    if ((ret = ff_convert_open_runner(&s->runner, in->device_ref, ctx)) < 0)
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
    const ConvertMemory memory = ff_convert_frame_memory(frame);
    int ret;

    if (!cuda || cuda->cuda_ctx != s->runner.driver.hwctx->cuda_ctx ||
        cuda->stream != s->runner.driver.hwctx->stream) {
        av_log(ctx, AV_LOG_ERROR,
               "A frame is not on the CUDA device and stream that the link was configured for. "
               "Build a new graph for it.\n");
        return AVERROR(EINVAL);
    }
    if (frames->sw_format != s->in_format.id &&
        (ret = ff_convert_require_format(ctx, &s->in_format, frames->sw_format, 0)) < 0)
        return ret;

    return ff_convert_check_planes(ctx, &s->in_format, frame->width, &memory);
}

/** Later frames may turn otherwise, and are stretched like any frame of another shape. */
static int check_first_turn(AVFilterContext *ctx, const ConvertFrameInfo *info)
{
    const ConvertContext *s = ctx->priv;

    if (info->number > 0 || !((info->turn ^ s->expected_turn) & CONVERT_TURN_SWAP))
        return 0;
    av_log(ctx, AV_LOG_ERROR,
           "The output's size was chosen for another rotation than the first frame has. Set "
           "display_rotation, or (after FFmpeg 7.1) give the buffer source the display matrix.\n");
    return AVERROR(EINVAL);
}

/** Gives the frame a new picture, which spares a new frame and a copy of all its properties. */
static int convert(AVFilterContext *ctx, AVFrame *frame)
{
    ConvertContext *s        = ctx->priv;
    AVFilterLink *outlink    = ctx->outputs[0];
    AVFrame *out             = s->spare;
    const ConvertMemory from = ff_convert_frame_memory(frame);
    ConvertMemory to;
    int ret;

    if ((ret = av_hwframe_get_buffer(s->pool, out, 0)) >= 0 &&
        (ret = ff_convert_move_frame(out, ff_filter_link(outlink)->hw_frames_ctx)) >= 0) {
        out->width  = outlink->w;
        out->height = outlink->h;
        if (s->options.tensor)
            ff_convert_make_tensor(out, &s->out_format);
        to  = ff_convert_frame_memory(out);
        ret = ff_convert_run(&s->runner, &to, &from);
        ff_convert_swap_pictures(frame, out);
    }
    av_frame_unref(out);
    return ret;
}

static void stamp_tags(AVFrame *frame, const ConvertTags *tags)
{
    frame->colorspace      = tags->matrix;
    frame->color_range     = tags->range;
    frame->chroma_location = tags->chroma_loc;
    frame->color_primaries = tags->primaries;
    frame->color_trc       = tags->transfer;
    ff_compat_set_alpha_mode(frame, tags->alpha_mode);
}

static int process(AVFilterContext *ctx, AVFrame *frame)
{
    ConvertContext *s           = ctx->priv;
    const ConvertFrameInfo info = frame_info(ctx->inputs[0], frame);
    Conversion conversion;
    const ConvertRequest *request = &conversion.request;
    int ret                       = check_input(ctx, frame);

    if (ret < 0 || (ret = check_first_turn(ctx, &info)) < 0)
        return ret;
    s->latest = info;
    start_conversion(&conversion, s);
    if ((ret = decide(&conversion, &s->framing, &s->resolver, frame, &info)) < 0)
        return ret;
    ff_convert_track_movement(&s->framing, &conversion.request.geometry);
    if ((ret = ff_convert_prepare(&s->runner, request)) < 0)
        return ret;

    if (s->options.passthrough && s->runner.plan.is_noop)
        ret = ff_convert_move_frame(frame, ff_filter_link(ctx->outputs[0])->hw_frames_ctx);
    if (!ret)
        ret = convert(ctx, frame);
    if (ret < 0)
        return ret;

    stamp_tags(frame, &conversion.tags);
    ff_convert_turn_fields(frame, &request->structure);
    if (ff_convert_follows_matrix(&s->options,
                                  av_frame_get_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX)))
        av_frame_remove_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX);
    ff_convert_prune_frame(ctx, &s->options, frame, request);
    frame->sample_aspect_ratio =
        ff_convert_output_aspect(&s->framing, &request->geometry, frame->sample_aspect_ratio);
    if (conversion.uses_crop_fields)
        frame->crop_left = frame->crop_right = frame->crop_top = frame->crop_bottom = 0;
    return s->options.letterbox
               ? ff_convert_record_picture(frame, &s->placement, &request->geometry.out.area)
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

static int change_crop(AVFilterContext *ctx, const char *command, const char *argument)
{
    ConvertContext *s           = ctx->priv;
    const AVFilterLink *inlink  = ctx->inputs[0];
    const int turn              = s->expected_turn;
    const ConvertFormat format  = convert_turn_format(s->in_format, turn);
    const ConvertFrameInfo info = { s->latest.number, s->latest.time,
                                    convert_pixel_aspect(inlink->sample_aspect_ratio, turn), turn };
    // Before the link has a size, only configuring it can judge the crop.
    const ConvertExtent frame = s->runner.device
                                    ? convert_whole_frame(inlink->w, inlink->h)
                                    : convert_whole_frame(CONVERT_MAX_SIZE, CONVERT_MAX_SIZE);

    return ff_convert_change_crop(&s->framing.crop, &s->options, command, argument,
                                  convert_turn_extent(frame, turn), &format, &info, ctx);
}

static int process_command(AVFilterContext *ctx, const char *command, const char *argument,
                           char *response, int response_size, int flags)
{
    ConvertContext *s            = ctx->priv;
    const ConvertControls before = s->options.controls;
    const double rotation        = s->options.display_rotation;
    int ret                      = change_crop(ctx, command, argument);

    if (ret == AVERROR(ENOSYS))
        ret = ff_filter_process_command(ctx, command, argument, response, response_size, flags);
    if (ret >= 0)
        ret = ff_convert_check_numbers(&s->options, ctx);
    if (ret < 0) {
        s->options.controls         = before;
        s->options.display_rotation = rotation;
    }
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
    FF_COMPAT_PUBLIC(flags)      = AVFILTER_FLAG_HWDEVICE,
    .priv_size                   = sizeof(ConvertContext),
    .init                        = init,
    .uninit                      = uninit,
    .process_command             = process_command,
    .flags_internal              = FF_FILTER_FLAG_HWFRAME_AWARE,
    FILTER_INPUTS(inputs),
    FILTER_OUTPUTS(outputs),
    FILTER_QUERY_FUNC2(query_formats),
};
