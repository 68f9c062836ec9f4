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

#include <string.h>

#include "libavutil/cpu.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"

#include "libavfilter/filters.h"

#include "download.h"
#include "pin.h"

/** The memory of one frame. */
typedef struct Block {
    CUDAHostPages pages;
    int used_before;
    struct Block *next_pinned;
} Block;

/** Where the planes lie in a block. */
typedef struct Layout {
    int linesize[4];
    size_t offset[4], size;
} Layout;

struct CUDADownloadPool {
    void *log;
    AVBufferRef *device;
    enum AVPixelFormat format;
    int width, height;
    Layout layout;

    /** Frees no block before it is closed, so the list below stays valid until then. */
    AVBufferPool *blocks;
    Block *pinned;
    int driver_refused;
};

/** Aligns and pads as libavfilter's own pools do. */
static int lay_out(Layout *layout, enum AVPixelFormat format, int width, int height)
{
    const int align = (int)av_cpu_max_align();
    ptrdiff_t linesizes[4];
    size_t sizes[4];
    int ret = av_image_fill_linesizes(layout->linesize, format, FFALIGN(width, align));

    if (ret < 0)
        return ret;
    for (int i = 0; i < 4; i++)
        linesizes[i] = layout->linesize[i] = FFALIGN(layout->linesize[i], align);
    ret = av_image_fill_plane_sizes(sizes, format, FFALIGN(height, align), linesizes);
    if (ret < 0)
        return ret;
    layout->size = 0;
    for (int i = 0; i < 4 && sizes[i]; i++) {
        if (sizes[i] > SIZE_MAX - align - layout->size)
            return AVERROR(EINVAL);
        layout->offset[i] = layout->size;
        layout->size += sizes[i] + align;
    }
    return 0;
}

static void free_block(void *opaque, uint8_t *data)
{
    Block *block = opaque;

    ff_cuda_pages_free(&block->pages);
    av_free(block);
}

static AVBufferRef *alloc_block(size_t size)
{
    Block *block        = av_mallocz(sizeof(*block));
    AVBufferRef *buffer = NULL;

    if (!block)
        return NULL;
    if (ff_cuda_pages_alloc(&block->pages, size) >= 0) {
        memset(block->pages.data, 0, size);
        buffer = av_buffer_create(block->pages.data, size, free_block, block, 0);
    }
    if (!buffer)
        free_block(block, NULL);
    return buffer;
}

/**
 * Pinning costs more than one download saves. So a command of one frame pins nothing, nor does a
 * filter that keeps every frame.
 */
static void pin_if_reused(CUDADownloadPool *pool, Block *block)
{
    if (block->used_before && !block->pages.pinned && !pool->driver_refused) {
        const int ret =
            ff_cuda_pages_pin(&block->pages, (AVHWDeviceContext *)pool->device->data, pool->log);

        if (ret >= 0) {
            block->next_pinned = pool->pinned;
            pool->pinned       = block;
        }
        pool->driver_refused = ret < 0 && ret != AVERROR(EAGAIN);
    }
    block->used_before = 1;
}

static AVFrame *get_frame(CUDADownloadPool *pool)
{
    AVFrame *frame = av_frame_alloc();

    if (!frame)
        return NULL;
    frame->buf[0] = av_buffer_pool_get(pool->blocks);
    if (!frame->buf[0]) {
        av_frame_free(&frame);
        return NULL;
    }
    pin_if_reused(pool, av_buffer_pool_buffer_get_opaque(frame->buf[0]));

    frame->format = pool->format;
    frame->width  = pool->width;
    frame->height = pool->height;
    for (int i = 0; i < 4 && pool->layout.linesize[i]; i++) {
        frame->data[i]     = frame->buf[0]->data + pool->layout.offset[i];
        frame->linesize[i] = pool->layout.linesize[i];
    }
    return frame;
}

static CUDADownloadPool *alloc_pool(const AVHWFramesContext *frames, const Layout *layout,
                                    void *log)
{
    CUDADownloadPool *pool = av_malloc(sizeof(*pool));

    if (!pool)
        return NULL;
    *pool = (CUDADownloadPool){
        .log    = log,
        .device = av_buffer_ref(frames->device_ref),
        .format = frames->sw_format,
        .width  = frames->width,
        .height = frames->height,
        .layout = *layout,
        .blocks = av_buffer_pool_init(layout->size, alloc_block),
    };
    if (!pool->device || !pool->blocks)
        ff_cuda_download_pool_free(&pool);
    return pool;
}

static int pool_serves(const CUDADownloadPool *pool, const AVHWFramesContext *frames)
{
    return pool->device->data == frames->device_ref->data && pool->format == frames->sw_format &&
           pool->width == frames->width && pool->height == frames->height;
}

/** Whether a later filter wants to place the picture, as pad does to save a copy. */
static int has_own_allocator(const AVFilterLink *link)
{
    while (link->dstpad->get_buffer.video == ff_null_get_video_buffer)
        link = link->dst->outputs[0];
    return !!link->dstpad->get_buffer.video;
}

AVFrame *ff_cuda_get_download_buffer(CUDADownloadPool **pool, AVFilterLink *outlink,
                                     const AVHWFramesContext *frames)
{
    Layout layout = { 0 };

    if (frames->format != AV_PIX_FMT_CUDA || frames->sw_format != outlink->format ||
        has_own_allocator(outlink) ||
        lay_out(&layout, frames->sw_format, frames->width, frames->height) < 0 ||
        layout.size < CUDA_MIN_PINNED_BYTES)
        return ff_get_video_buffer(outlink, frames->width, frames->height);

    if (*pool && !pool_serves(*pool, frames))
        ff_cuda_download_pool_free(pool);
    if (!*pool)
        *pool = alloc_pool(frames, &layout, outlink->src);
    return *pool ? get_frame(*pool) : NULL;
}

void ff_cuda_download_pool_free(CUDADownloadPool **pool)
{
    CUDADownloadPool *p = *pool;

    if (!p)
        return;
    for (Block *block = p->pinned; block; block = block->next_pinned)
        ff_cuda_pages_unpin(&block->pages, (AVHWDeviceContext *)p->device->data, p->log);
    av_buffer_pool_uninit(&p->blocks);
    av_buffer_unref(&p->device);
    av_freep(pool);
}
