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
 * The functions of convert_cuda.h. Their work is done in convert_cuda/batch/.
 */

#include "config_components.h"

#include "libavutil/error.h"
#include "libavutil/mem.h"

#include "convert_cuda.h"

#if CONFIG_CONVERT_CUDA_FILTER

#include "convert_cuda/batch/check.h"
#include "convert_cuda/batch/launcher.h"

struct AVConvertCUDA {
    ConvertOptions options; ///< first, since it starts with the class
    ConvertSlots slots;
    AVBufferRef *device;
    ConvertSourceReader reader;
    ConvertLauncher launcher;
};

static const AVClass batch_class = {
    .class_name = "convert_cuda",
    .item_name  = av_default_item_name,
    .option     = ff_convert_options,
    .version    = LIBAVUTIL_VERSION_INT,
};

static int open_device(AVConvertCUDA *ctx, AVBufferRef *device)
{
    AVDictionary *options = NULL;
    int ret;

    if (device && ((AVHWDeviceContext *)device->data)->type != AV_HWDEVICE_TYPE_CUDA) {
        av_log(ctx, AV_LOG_ERROR, "The device is not a CUDA device.\n");
        return AVERROR(EINVAL);
    }
    if (device)
        return av_buffer_replace(&ctx->device, device);
    if ((ret = av_dict_set(&options, "current_ctx", "1", 0)) >= 0)
        ret = av_hwdevice_ctx_create(&ctx->device, AV_HWDEVICE_TYPE_CUDA, NULL, options, 0);
    av_dict_free(&options);
    return ret;
}

static int open_context(AVConvertCUDA *ctx, AVBufferRef *device, const char *options)
{
    const AVCUDADeviceContext *hwctx;
    int ret;

    ctx->options.class = &batch_class;
    av_opt_set_defaults(ctx);
    if ((ret = ff_convert_parse_slots(&ctx->slots, &ctx->options, options)) < 0 ||
        (ret = open_device(ctx, device)) < 0)
        return ret;
    hwctx = ((AVHWDeviceContext *)ctx->device->data)->hwctx;
    if (!hwctx->cuda_ctx || !hwctx->internal) {
        av_log(
            ctx, AV_LOG_ERROR,
            device
                ? "The device has not been initialised.\n"
                : "This thread has no current CUDA context. Give a device, or use CUDA first.\n");
        return AVERROR(EINVAL);
    }
    if ((ret = ff_convert_open_reader(&ctx->reader, &ctx->options, &ctx->slots, hwctx->cuda_ctx)) <
        0)
        return ret;
    return ff_convert_open_launcher(&ctx->launcher, &ctx->slots, hwctx, ctx);
}

int av_convert_cuda_alloc(AVConvertCUDA **ctx, AVBufferRef *device, const char *options)
{
    int ret;

    *ctx = av_mallocz(sizeof(**ctx));
    if (!*ctx)
        return AVERROR(ENOMEM);
    if ((ret = open_context(*ctx, device, options)) < 0)
        av_convert_cuda_free(ctx);
    return ret;
}

void av_convert_cuda_free(AVConvertCUDA **ctx)
{
    if (!ctx || !*ctx)
        return;
    ff_convert_close_launcher(&(*ctx)->launcher);
    ff_convert_close_reader(&(*ctx)->reader);
    av_buffer_unref(&(*ctx)->device);
    av_freep(&(*ctx)->options.lut);
    av_opt_free(*ctx);
    av_freep(ctx);
}

int64_t av_convert_cuda_query(const AVConvertCUDA *ctx, enum AVConvertCUDAProperty property)
{
    const ConvertSlots *slots = &ctx->slots;

    switch (property) {
    case AV_CONVERT_CUDA_WIDTH:
        return slots->extent.width;
    case AV_CONVERT_CUDA_HEIGHT:
        return slots->extent.height;
    case AV_CONVERT_CUDA_CHANNELS:
        return slots->channels;
    case AV_CONVERT_CUDA_LAYOUT:
        return slots->layout;
    case AV_CONVERT_CUDA_ELEMENT:
        return slots->element;
    case AV_CONVERT_CUDA_SLOT_BYTES:
        return slots->bytes;
    }
    return AVERROR(EINVAL);
}

int av_convert_cuda_batch(AVConvertCUDA *ctx, const AVConvertCUDABatch *batch,
                          struct CUstream_st *stream)
{
    const int ret = ff_convert_check_batch(batch, &ctx->slots, ctx);

    if (ret < 0 || !batch->nb_items)
        return ret;
    return ff_convert_launch_batch(&ctx->launcher, &ctx->reader, batch, stream);
}

#else

int av_convert_cuda_alloc(AVConvertCUDA **ctx, AVBufferRef *device, const char *options)
{
    *ctx = NULL;
    return AVERROR(ENOSYS);
}

void av_convert_cuda_free(AVConvertCUDA **ctx)
{
}

int64_t av_convert_cuda_query(const AVConvertCUDA *ctx, enum AVConvertCUDAProperty property)
{
    return AVERROR(ENOSYS);
}

int av_convert_cuda_batch(AVConvertCUDA *ctx, const AVConvertCUDABatch *batch,
                          struct CUstream_st *stream)
{
    return AVERROR(ENOSYS);
}

#endif
