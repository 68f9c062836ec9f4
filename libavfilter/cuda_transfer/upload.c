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

#include <assert.h>

#include "libavutil/hwcontext.h"
#include "libavutil/hwcontext_cuda_internal.h"

#include "libavutil/cuda_check.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"

#include "libavfilter/filters.h"

#include "pin.h"
#include "stage.h"
#include "upload.h"

#define CHECK_CU(call) FF_CUDA_CHECK_DL(u->ctx, u->cu, u->cu->call)

#define MAX_BUFFER_BYTES ((size_t)16 << 20)

static_assert(CUDA_MIN_PINNED_BYTES >= CUDA_MAX_STAGED_ROW_BYTES, "any buffer must hold a row");

enum State {
    STATE_NEW,      ///< one frame would not repay the pinning, so the first is not staged
    STATE_UNPINNED, ///< each frame tries to pin the buffer, until the cap has room
    STATE_READY,
    STATE_FAILED,
};

struct CUDAUploader {
    AVFilterContext *ctx;
    AVBufferRef *device;
    const AVCUDADeviceContext *hwctx;
    const CudaFunctions *cu;

    enum State state;
    CUDAHostPages buffer;
    CUDAStager *stager;
    CUevent fetched;

    AVFrame *dst; ///< of the upload in progress
};

/** Anything unusual is left to libavutil, and so ends as it does there. */
static int is_plain_upload(const AVFrame *dst, const AVFrame *src)
{
    const AVHWFramesContext *frames = (AVHWFramesContext *)dst->hw_frames_ctx->data;

    if (frames->format != AV_PIX_FMT_CUDA || src->hw_frames_ctx ||
        src->format != frames->sw_format || src->width > frames->width ||
        src->height > frames->height)
        return 0;
    for (int i = 0; i < av_pix_fmt_count_planes(src->format); i++)
        if (dst->linesize[i] < av_image_get_linesize(src->format, src->width, i))
            return 0;
    return 1;
}

static CUDAUploader *alloc_uploader(AVFilterContext *ctx, const AVHWFramesContext *frames)
{
    CUDAUploader *u = av_mallocz(sizeof(*u));

    if (!u)
        return NULL;
    u->ctx    = ctx;
    u->hwctx  = frames->device_ctx->hwctx;
    u->cu     = u->hwctx->internal->cuda_dl;
    u->device = av_buffer_ref(frames->device_ref);
    if (!u->device)
        av_freep(&u);
    return u;
}

/** The waits are shorter than a sleeping thread takes to wake, so the event does not block. */
static int create_event(CUDAUploader *u)
{
    CUresult result = u->cu->cuCtxPushCurrent(u->hwctx->cuda_ctx);
    CUcontext popped;

    if (result == CUDA_SUCCESS) {
        result = u->cu->cuEventCreate(&u->fetched, CU_EVENT_DISABLE_TIMING);
        u->cu->cuCtxPopCurrent(&popped);
    }
    return result == CUDA_SUCCESS ? 0 : AVERROR_EXTERNAL;
}

static void destroy_event(CUDAUploader *u)
{
    const int entered = CHECK_CU(cuCtxPushCurrent(u->hwctx->cuda_ctx)) >= 0;
    CUcontext popped;

    CHECK_CU(cuEventDestroy(u->fetched));
    if (entered)
        CHECK_CU(cuCtxPopCurrent(&popped));
}

/** @return 0, or an error as of ff_cuda_pages_pin() */
static int set_up(CUDAUploader *u, size_t frame_bytes)
{
    int ret = 0;

    if (!u->buffer.data)
        ret = ff_cuda_pages_alloc(&u->buffer, FFMIN(frame_bytes, MAX_BUFFER_BYTES));
    if (ret >= 0)
        ret = ff_cuda_pages_pin(&u->buffer, (AVHWDeviceContext *)u->device->data, u->ctx);
    if (ret >= 0)
        ret = create_event(u);
    if (ret < 0)
        return ret;
    u->stager =
        ff_cuda_stager_alloc(u->buffer.data, u->buffer.size, ff_filter_get_nb_threads(u->ctx));
    return u->stager ? 0 : AVERROR(ENOMEM);
}

static void release_buffer(CUDAUploader *u)
{
    ff_cuda_pages_unpin(&u->buffer, (AVHWDeviceContext *)u->device->data, u->ctx);
    ff_cuda_pages_free(&u->buffer);
}

/** Returns whether this frame can be staged. No failure here is an error of the upload. */
static int get_ready(CUDAUploader *u, size_t frame_bytes)
{
    if (u->state == STATE_NEW) {
        u->state = STATE_UNPINNED;
    } else if (u->state == STATE_UNPINNED) {
        const int ret = set_up(u, frame_bytes);

        if (ret >= 0) {
            u->state = STATE_READY;
        } else if (ret != AVERROR(EAGAIN)) {
            release_buffer(u);
            u->state = STATE_FAILED;
        }
    }
    return u->state == STATE_READY;
}

static int send_piece(void *opaque, const CUDAPiece *piece)
{
    const CUDAUploader *u    = opaque;
    const size_t pitch       = u->dst->linesize[piece->plane];
    const CUDA_MEMCPY2D copy = {
        .srcMemoryType = CU_MEMORYTYPE_HOST,
        .srcHost       = piece->data,
        .srcPitch      = piece->pitch,
        .dstMemoryType = CU_MEMORYTYPE_DEVICE,
        .dstDevice     = (CUdeviceptr)u->dst->data[piece->plane] + piece->first_row * pitch,
        .dstPitch      = pitch,
        .WidthInBytes  = piece->row_bytes,
        .Height        = piece->rows,
    };

    return CHECK_CU(cuMemcpy2DAsync(&copy, u->hwctx->stream));
}

/**
 * This frees the buffer for reuse. It also means that the frame has arrived when the upload
 * returns, as one from pageable memory all but has. Graphs rely on that: overlay_cuda can read the
 * frames of two hwupload_cuda, whose streams nothing orders.
 */
static int wait_for_pieces(void *opaque)
{
    const CUDAUploader *u = opaque;
    const int ret         = CHECK_CU(cuEventRecord(u->fetched, u->hwctx->stream));

    return ret < 0 ? ret : CHECK_CU(cuEventSynchronize(u->fetched));
}

static int upload_staged(CUDAUploader *u, AVFrame *dst, const AVFrame *src)
{
    const CUDAPieceSink sink = { send_piece, wait_for_pieces, u };
    CUcontext popped;
    int ret = CHECK_CU(cuCtxPushCurrent(u->hwctx->cuda_ctx));

    if (ret < 0)
        return ret;
    u->dst = dst;
    ret    = ff_cuda_stage(u->stager, src, &sink);
    if (ret < 0) // the next frame expects the buffer to be free
        CHECK_CU(cuStreamSynchronize(u->hwctx->stream));
    CHECK_CU(cuCtxPopCurrent(&popped));
    return ret;
}

int ff_cuda_upload(CUDAUploader **uploader, AVFilterContext *ctx, AVFrame *dst, const AVFrame *src)
{
    const AVHWFramesContext *frames = (AVHWFramesContext *)dst->hw_frames_ctx->data;
    const size_t size               = is_plain_upload(dst, src) ? ff_cuda_staged_size(src) : 0;

    if (size >= CUDA_MIN_PINNED_BYTES) {
        if (*uploader && (*uploader)->device->data != frames->device_ref->data)
            ff_cuda_uploader_free(uploader);
        if (!*uploader)
            *uploader = alloc_uploader(ctx, frames);
        if (*uploader && get_ready(*uploader, size))
            return upload_staged(*uploader, dst, src);
    }
    return av_hwframe_transfer_data(dst, src, 0);
}

void ff_cuda_uploader_free(CUDAUploader **uploader)
{
    CUDAUploader *u = *uploader;

    if (!u)
        return;
    ff_cuda_stager_free(&u->stager);
    if (u->fetched)
        destroy_event(u);
    release_buffer(u);
    av_buffer_unref(&u->device);
    av_freep(uploader);
}
