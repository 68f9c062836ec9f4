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
 * Which encoders get CUDA frames, and of what format and size.
 */

#include <string.h>

#include "libavfilter/buffersink.h"
#include "libavutil/bprint.h"
#include "libavutil/opt.h"
#include "libavutil/pixdesc.h"

#include "fftools/ffmpeg.h"

CudaOutput cuda_describe_output(const AVCodecContext *encoder, const AVOutputFormat *muxer)
{
    const enum AVCodecID id           = encoder->codec->id;
    const enum AVPixelFormat *formats = NULL;
    // Other muxers of wrapped frames, such as yuv4mpegpipe and the displays, read their pixels.
    CudaOutput output = { 1, id == AV_CODEC_ID_VNULL || (id == AV_CODEC_ID_WRAPPED_AVFRAME &&
                                                         !strcmp(muxer->name, "null")) };

    if (encoder->codec_type == AVMEDIA_TYPE_VIDEO)
        avcodec_get_supported_config(encoder, NULL, AV_CODEC_CONFIG_PIX_FORMAT, 0,
                                     (const void **)&formats, NULL);
    for (int i = 0; formats && formats[i] != AV_PIX_FMT_NONE; i++)
        if (formats[i] == AV_PIX_FMT_CUDA)
            output.formats = formats;
    return output;
}

int cuda_set_up_sink(AVFilterContext *sink, const CudaOutput *output)
{
    AVBPrint list;

    if (!output->is_bound)
        return 0;
    if (output->is_software)
        return av_opt_set(sink, "cuda_formats", "none", AV_OPT_SEARCH_CHILDREN);
    av_bprint_init(&list, 0, AV_BPRINT_SIZE_AUTOMATIC);
    for (int i = 0; output->formats && output->formats[i] != AV_PIX_FMT_NONE; i++)
        av_bprintf(&list, "%s%s", i ? "|" : "", av_get_pix_fmt_name(output->formats[i]));
    return av_opt_set(sink, "cuda_formats",
                      list.len            ? list.str
                      : output->takes_any ? "any"
                                          : "none",
                      AV_OPT_SEARCH_CHILDREN);
}

void cuda_lock_output(CudaOutput *output, AVFilterContext *sink)
{
    const AVBufferRef *frames = av_buffersink_get_hw_frames_ctx(sink);

    output->is_software = av_buffersink_get_format(sink) != AV_PIX_FMT_CUDA;
    if (frames && output->formats)
        output->held = av_get_pix_fmt_name(((AVHWFramesContext *)frames->data)->sw_format);
}

/** Adds those of swscale's flags that convert_cuda has. The rest say nothing of the kernel. */
static void add_flags(AVBPrint *options, const AVClass *class, const char *flags)
{
    av_bprintf(options, ":flags=0");
    while (*flags) {
        const int length = 1 + (int)strcspn(flags + 1, "+-");
        const int sign   = *flags == '+' || *flags == '-';
        char name[32];

        snprintf(name, sizeof(name), "%.*s", length - sign, flags + sign);
        if (av_opt_find(&class, name, "flags", 0, AV_OPT_SEARCH_FAKE_OBJ))
            av_bprintf(options, "%c%s", sign ? *flags : '+', name);
        flags += length;
    }
}

int cuda_fit_output(AVFilterContext **last, int *pad, const CudaOutput *output, int width,
                    int height, const AVDictionary *sws_options)
{
    const AVDictionaryEntry *flags = av_dict_get(sws_options, "sws_flags", NULL, 0);
    const AVFilter *filter         = avfilter_get_by_name("convert_cuda");
    AVBufferRef *device            = hw_device_for_filter();
    AVFilterContext *ctx;
    AVBPrint options;
    int ret;

    if (!filter)
        return 0;
    // Unlike scale it takes every format that a CUDA filter can have made.
    av_bprint_init(&options, 0, AV_BPRINT_SIZE_AUTOMATIC);
    av_bprintf(&options, "%s:%d:%d", output->held ? output->held : "same", width, height);
    if (flags)
        add_flags(&options, filter->priv_class, flags->value);
    if ((ret = avfilter_graph_create_filter(&ctx, filter, "scaler_out", options.str, NULL,
                                            (*last)->graph)) < 0 ||
        (ret = av_buffer_replace(&ctx->hw_device_ctx, device)) < 0 ||
        (ret = avfilter_link(*last, *pad, ctx, 0)) < 0)
        return ret;
    *last = ctx;
    *pad  = 0;
    return 0;
}
