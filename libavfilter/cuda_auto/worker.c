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

#include "libavutil/mem.h"

#include "libavfilter/convert_cuda/filter/frames.h"

#include "worker.h"

int ff_cuda_provide_pool(AVBufferRef **pool, AVBufferRef *device, enum AVPixelFormat format,
                         int width, int height, void *log)
{
    const AVHWFramesContext *frames = *pool ? (const void *)(*pool)->data : NULL;
    int ret;

    if (frames && frames->device_ref->data == device->data && frames->sw_format == format &&
        frames->width == width && frames->height == height)
        return 0;
    av_buffer_unref(pool);
    if ((ret = ff_convert_make_pool(pool, device, format, width, height, log)) < 0)
        av_buffer_unref(pool);
    return ret;
}

/** @param frame  is to be freed even after an error */
static int get_frame(AVFrame **frame, AVBufferRef *pool, const ConvertExtent *size)
{
    int ret;

    if (!(*frame = av_frame_alloc()))
        return AVERROR(ENOMEM);
    ret              = av_hwframe_get_buffer(pool, *frame, 0);
    (*frame)->width  = size->width;
    (*frame)->height = size->height;
    return ret;
}

static int upload(CUDAWorker *worker, AVFrame **frame, AVBufferRef *pool, const AVFrame *source,
                  AVFilterContext *ctx)
{
    const int ret = get_frame(frame, pool, &(ConvertExtent){ source->width, source->height });

    return ret < 0 ? ret : ff_cuda_upload(&worker->uploader, ctx, *frame, source);
}

static int provide_stages(CUDAWorker *worker, int count)
{
    while (worker->nb_stages < count) {
        CUDAStage *stage = av_mallocz(sizeof(*stage));

        if (!stage || av_dynarray_add_nofree(&worker->stages, &worker->nb_stages, stage) < 0) {
            av_free(stage);
            return AVERROR(ENOMEM);
        }
    }
    return 0;
}

/** @param frame  the uploaded source or NULL, and then the result of each step in turn */
static int run_steps(CUDAWorker *worker, AVFrame **frame, AVBufferRef *pool,
                     const CUDASource *source, const CUDARecipe *recipe, void *log)
{
    int ret = provide_stages(worker, recipe->nb_steps);

    for (int i = 0; i < recipe->nb_steps && ret >= 0; i++) {
        const CUDAStep *step      = &recipe->steps[i];
        const ConvertExtent *size = &step->geometry.out;
        const int is_last         = i + 1 == recipe->nb_steps;
        CUDAStage *stage          = worker->stages[i];
        AVFrame *out              = NULL;

        if (!is_last)
            ret = ff_cuda_provide_pool(&stage->pool, source->device, step->out.format.id,
                                       size->width, size->height, log);
        if (ret >= 0 && (ret = get_frame(&out, is_last ? pool : stage->pool, size)) >= 0)
            ret = ff_cuda_run_step(stage, step, out, *frame ? *frame : source->picture, log);
        av_frame_free(frame);
        *frame = out;
    }
    return ret;
}

int ff_cuda_work(CUDAWorker *worker, AVFrame **picture, AVBufferRef *pool, const CUDASource *source,
                 const CUDARecipe *recipe, AVFilterContext *ctx)
{
    const AVFrame *original = source->picture;
    int ret                 = 0;

    *picture = NULL;
    if (!original->hw_frames_ctx && ff_cuda_is_idle(recipe)) {
        ret = upload(worker, picture, pool, original, ctx);
    } else {
        if (!original->hw_frames_ctx &&
            (ret = ff_cuda_provide_pool(&worker->uploads, source->device, original->format,
                                        original->width, original->height, ctx)) >= 0)
            ret = upload(worker, picture, worker->uploads, original, ctx);
        if (ret >= 0)
            ret = run_steps(worker, picture, pool, source, recipe, ctx);
    }
    if (ret < 0)
        av_frame_free(picture);
    return ret;
}

void ff_cuda_close_worker(CUDAWorker *worker)
{
    for (int i = 0; i < worker->nb_stages; i++) {
        ff_cuda_close_stage(worker->stages[i]);
        av_free(worker->stages[i]);
    }
    av_freep(&worker->stages);
    worker->nb_stages = 0;
    ff_cuda_uploader_free(&worker->uploader);
    av_buffer_unref(&worker->uploads);
}
