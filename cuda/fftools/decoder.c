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
 * -cuda: the decoder of AV1. FFmpeg's own needs hardware and libdav1d uses none, so unlike other
 * codecs it cannot fall back, and the GPU must be asked first.
 */

#include "config_components.h"

#include "libavutil/pixdesc.h"

#include "fftools/ffmpeg.h"

#if CONFIG_AV1_NVDEC_HWACCEL

#include "compat/cuda/dynlink_loader.h"
#include "libavutil/hwcontext_cuda.h"

/** Leaves `caps` unsupported if the driver cannot say. */
static void ask_nvdec(CUVIDDECODECAPS *caps, const AVBufferRef *device, void *log)
{
    const AVCUDADeviceContext *hwctx = ((const AVHWDeviceContext *)device->data)->hwctx;
    CudaFunctions *cu                = NULL;
    CuvidFunctions *cuvid            = NULL;
    CUcontext popped;

    if (!cuda_load_functions(&cu, log) && !cuvid_load_functions(&cuvid, log) &&
        cuvid->cuvidGetDecoderCaps && cu->cuCtxPushCurrent(hwctx->cuda_ctx) == CUDA_SUCCESS) {
        if (cuvid->cuvidGetDecoderCaps(caps) != CUDA_SUCCESS)
            caps->bIsSupported = 0;
        cu->cuCtxPopCurrent(&popped);
    }
    cuvid_free_functions(&cuvid);
    cuda_free_functions(&cu);
}

static int nvdec_takes_av1(const AVCodecParameters *par, const AVBufferRef *device, void *log)
{
    CUVIDDECODECAPS caps = { .eCodecType    = cudaVideoCodec_AV1,
                             .eChromaFormat = cudaVideoChromaFormat_420 };

    if (par->format != AV_PIX_FMT_YUV420P && par->format != AV_PIX_FMT_YUV420P10)
        return 0;
    caps.nBitDepthMinus8 = av_pix_fmt_desc_get(par->format)->comp[0].depth - 8;
    ask_nvdec(&caps, device, log);
    return caps.bIsSupported && par->width >= caps.nMinWidth && par->width <= caps.nMaxWidth &&
           par->height >= caps.nMinHeight && par->height <= caps.nMaxHeight &&
           (int64_t)par->width * par->height / 256 <= caps.nMaxMBCount;
}

void cuda_choose_decoder(InputStream *ist, const OptionsContext *o, const DecoderOpts *opts)
{
    const AVCodec *native = avcodec_find_decoder_by_name("av1");
    const char *named     = NULL;

    if (ist->st->codecpar->codec_id != AV_CODEC_ID_AV1 || ist->dec == native)
        return;
    opt_match_per_stream_str(ist, &o->codec_names, ist->file->ctx, ist->st, &named);
    if (!named && nvdec_takes_av1(ist->st->codecpar, cuda_stream_device(opts), ist))
        ist->dec = native;
}

#else

void cuda_choose_decoder(InputStream *ist, const OptionsContext *o, const DecoderOpts *opts)
{
}

#endif
