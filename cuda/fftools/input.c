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
 * -cuda: the device, the decoder's frames, and the filter that starts a run on the GPU.
 */

#include <stdlib.h>

#include "libavutil/hwcontext.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"
#include "libavutil/pixdesc.h"

#include "fftools/ffmpeg.h"

/** Filters are given the newest device. A command that made one of its own must keep that. */
static void keep_filter_device(void)
{
    const AVBufferRef *device = filter_hw_device ? NULL : hw_device_for_filter();

    if (device)
        filter_hw_device = hw_device_get_by_type(((AVHWDeviceContext *)device->data)->type);
}

/** All inputs that ask for one GPU share a device, so that their frames can meet. */
static int open_gpu(HWDevice **device, long number, void *log)
{
    char name[32], description[64];
    int ret;

    snprintf(name, sizeof(name), "gpu#%ld", number);
    if ((*device = hw_device_get_by_name(name)))
        return 0;
    keep_filter_device();
    snprintf(description, sizeof(description), "cuda=%s:%ld", name, number);
    if ((ret = hw_device_init_from_string(description, device)) < 0)
        av_log(log, AV_LOG_FATAL,
               "-cuda needs an NVIDIA GPU and its driver, and could not open GPU %ld. Check "
               "nvidia-smi, or leave out -cuda to work on the CPU.\n",
               number);
    return ret;
}

static int find_device(HWDevice **device, const char *name, void *log)
{
    char *end         = NULL;
    const long number = name ? strtol(name, &end, 10) : 0;

    *device = name ? hw_device_get_by_name(name) : hw_device_get_by_type(AV_HWDEVICE_TYPE_CUDA);
    if (*device && (*device)->type == AV_HWDEVICE_TYPE_CUDA)
        return 0;
    if (!name || (!*device && !*end))
        return open_gpu(device, number, log);
    av_log(
        log, AV_LOG_FATAL,
        "-cuda needs a CUDA device, and '%s' is not one. Give -hwaccel_device a GPU's number, or "
        "the name from -init_hw_device cuda=NAME.\n",
        name);
    return AVERROR(EINVAL);
}

int cuda_open_stream(DecoderOpts *opts, void *log)
{
    HWDevice *device;
    int ret;

    if (!avfilter_get_by_name("cuda_defer")) {
        av_log(log, AV_LOG_FATAL,
               "This ffmpeg was built without the cuda_defer filter, which -cuda needs.\n");
        return AVERROR(ENOSYS);
    }
    if (opts->hwaccel_id == HWACCEL_GENERIC && opts->hwaccel_device_type != AV_HWDEVICE_TYPE_CUDA) {
        av_log(log, AV_LOG_FATAL, "-cuda cannot go with -hwaccel %s. Leave one of them out.\n",
               av_hwdevice_get_type_name(opts->hwaccel_device_type));
        return AVERROR(EINVAL);
    }
    if ((ret = find_device(&device, opts->hwaccel_device, log)) < 0)
        return ret;

    av_free(opts->hwaccel_device);
    opts->hwaccel_device        = av_strdup(device->name);
    opts->hwaccel_id            = HWACCEL_GENERIC;
    opts->hwaccel_device_type   = AV_HWDEVICE_TYPE_CUDA;
    opts->hwaccel_output_format = AV_PIX_FMT_CUDA;
    opts->cuda                  = 1;
    return opts->hwaccel_device ? 0 : AVERROR(ENOMEM);
}

AVBufferRef *cuda_stream_device(const DecoderOpts *opts)
{
    return opts->cuda ? hw_device_get_by_name(opts->hwaccel_device)->device_ref : NULL;
}

int cuda_keeps_chroma(AVCodecContext *decoder)
{
    const AVPixFmtDescriptor *coded = av_pix_fmt_desc_get(decoder->sw_pix_fmt), *given;
    AVBufferRef *frames;

    if (!coded || !decoder->hw_device_ctx ||
        avcodec_get_hw_frames_parameters(decoder, decoder->hw_device_ctx, AV_PIX_FMT_CUDA,
                                         &frames) < 0)
        return 1;
    given = av_pix_fmt_desc_get(((AVHWFramesContext *)frames->data)->sw_format);
    av_buffer_unref(&frames);
    return coded->nb_components == 1 || (given->log2_chroma_w <= coded->log2_chroma_w &&
                                         given->log2_chroma_h <= coded->log2_chroma_h);
}

int cuda_apply_cropping(AVFrame *frame)
{
    const int format = frame->format;
    int ret;

    // Hardware frames would keep their top and left edges, but a CUDA frame's planes are plain
    // pointers.
    if (format == AV_PIX_FMT_CUDA)
        frame->format = ((AVHWFramesContext *)frame->hw_frames_ctx->data)->sw_format;
    ret           = av_frame_apply_cropping(frame, AV_FRAME_CROP_UNALIGNED);
    frame->format = format;
    return ret;
}

int cuda_defer_input(AVFilterContext **last, const CudaInput *input, enum AVPixelFormat format)
{
    AVFilterContext *ctx = avfilter_graph_alloc_filter(
        (*last)->graph, avfilter_get_by_name("cuda_defer"), "cuda_defer");
    int ret;

    if (!ctx || !(ctx->hw_device_ctx = av_buffer_ref(input->device)))
        return AVERROR(ENOMEM);
    if ((ret =
             av_opt_set_pixel_fmt(ctx, "format", format == AV_PIX_FMT_CUDA ? input->format : format,
                                  AV_OPT_SEARCH_CHILDREN)) < 0 ||
        (ret = avfilter_init_dict(ctx, NULL)) < 0 || (ret = avfilter_link(*last, 0, ctx, 0)) < 0)
        return ret;
    *last = ctx;
    return 0;
}
