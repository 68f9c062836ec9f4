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
 * Frames in device memory that the test lays out itself, and the guards around them.
 */

#include "libavutil/crc.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"

#include "harness_cuda.h"

#define PRIMER 0xA5

static AVBufferRef *the_device;

AVBufferRef *shared_device(void)
{
    if (!the_device)
        CHECK_OK(av_hwdevice_ctx_create(&the_device, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0));
    return the_device;
}

void release_shared_device(void)
{
    av_buffer_unref(&the_device);
}

AVCUDADeviceContext *cuda_of_device(const AVBufferRef *device)
{
    return ((const AVHWDeviceContext *)device->data)->hwctx;
}

static const AVHWFramesContext *frames_of(const AVFrame *frame)
{
    return (const AVHWFramesContext *)frame->hw_frames_ctx->data;
}

CudaFunctions *cuda_enter(const AVCUDADeviceContext *cuda)
{
    CHECK_CUDA(cuda->internal->cuda_dl->cuCtxPushCurrent(cuda->cuda_ctx));
    return cuda->internal->cuda_dl;
}

void cuda_leave(const AVCUDADeviceContext *cuda)
{
    CUcontext popped;

    CHECK_CUDA(cuda->internal->cuda_dl->cuCtxPopCurrent(&popped));
}

AVBufferRef *new_frames_context(AVBufferRef *device, enum AVPixelFormat format, int w, int h)
{
    AVBufferRef *ref = av_hwframe_ctx_alloc(device);
    AVHWFramesContext *frames;

    CHECK(ref);
    frames            = (AVHWFramesContext *)ref->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = format;
    frames->width     = w;
    frames->height    = h;
    CHECK_OK(av_hwframe_ctx_init(ref));
    return ref;
}

/** A host copy of every buffer of a device frame, with its planes at the same places. */
typedef struct Mirror {
    const AVFrame *frame;
    uint8_t *buffers[4], *planes[4];
    int nb_buffers, nb_planes, rows[4], row_bytes[4];
} Mirror;

static Mirror mirror_open(const AVFrame *frame)
{
    const enum AVPixelFormat format = frames_of(frame)->sw_format;
    Mirror mirror = { .frame = frame, .nb_planes = av_pix_fmt_count_planes(format) };

    for (; mirror.nb_buffers < 4 && frame->buf[mirror.nb_buffers]; mirror.nb_buffers++) {
        const AVBufferRef *buffer = frame->buf[mirror.nb_buffers];
        uint8_t *copy             = av_malloc(buffer->size);

        CHECK(copy);
        mirror.buffers[mirror.nb_buffers] = copy;
        for (int p = 0; p < mirror.nb_planes; p++)
            if ((uintptr_t)frame->data[p] - (uintptr_t)buffer->data < buffer->size)
                mirror.planes[p] = copy + (frame->data[p] - buffer->data);
    }
    for (int p = 0; p < mirror.nb_planes; p++) {
        CHECK(mirror.planes[p]);
        mirror.rows[p]      = plane_rows(av_pix_fmt_desc_get(format), p, frame->height);
        mirror.row_bytes[p] = av_image_get_linesize(format, frame->width, p);
    }
    return mirror;
}

static void mirror_close(Mirror *mirror)
{
    for (int i = 0; i < mirror->nb_buffers; i++)
        av_freep(&mirror->buffers[i]);
}

enum Direction {
    TO_DEVICE,
    TO_HOST
};

static void mirror_transfer(const Mirror *mirror, enum Direction direction)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(frames_of(mirror->frame)->device_ref);
    const CudaFunctions *cu         = cuda_enter(cuda);

    for (int i = 0; i < mirror->nb_buffers; i++) {
        const CUdeviceptr address = (CUdeviceptr)mirror->frame->buf[i]->data;
        const size_t size         = mirror->frame->buf[i]->size;

        CHECK_CUDA(direction == TO_HOST
                       ? cu->cuMemcpyDtoHAsync(mirror->buffers[i], address, size, cuda->stream)
                       : cu->cuMemcpyHtoDAsync(address, mirror->buffers[i], size, cuda->stream));
    }
    CHECK_CUDA(cu->cuStreamSynchronize(cuda->stream));
    cuda_leave(cuda);
}

static Mirror mirror_fetch(const AVFrame *frame)
{
    const Mirror mirror = mirror_open(frame);

    mirror_transfer(&mirror, TO_HOST);
    return mirror;
}

static uint8_t *mirror_row(const Mirror *mirror, int plane, ptrdiff_t y)
{
    return mirror->planes[plane] + y * mirror->frame->linesize[plane];
}

static uintptr_t mirror_sum(const Mirror *mirror)
{
    uint32_t sum = 0;

    for (int i = 0; i < mirror->nb_buffers; i++)
        sum = av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), sum, mirror->buffers[i],
                     mirror->frame->buf[i]->size);
    return sum;
}

static void free_plane(void *opaque, uint8_t *data)
{
    AVBufferRef *device             = opaque;
    const AVCUDADeviceContext *cuda = cuda_of_device(device);

    CHECK_CUDA(cuda_enter(cuda)->cuMemFree((CUdeviceptr)data));
    cuda_leave(cuda);
    av_buffer_unref(&device);
}

static void allocate_planes(AVFrame *frame, const char *layout, Random *random)
{
    const AVHWFramesContext *frames = frames_of(frame);
    const AVCUDADeviceContext *cuda = cuda_of_device(frames->device_ref);
    const int aligned               = av_strstart(layout, "aligned", NULL);
    const int tight                 = av_strstart(layout, "tight", NULL);
    const int unit                  = aligned || tight ? 16 : 1 << random_int(random, 0, 3);

    for (int p = 0; p < av_pix_fmt_count_planes(frames->sw_format); p++) {
        const int bytes = av_image_get_linesize(frames->sw_format, frame->width, p);
        const size_t last =
            plane_rows(av_pix_fmt_desc_get(frames->sw_format), p, frame->height) - 1;
        const int offset  = unit * random_int(random, 0, 15);
        const int pitch   = FFALIGN(bytes, unit) + unit * random_int(random, 0, 5);
        const size_t size = offset + last * pitch + (aligned ? pitch : bytes);
        CUdeviceptr address;

        CHECK_CUDA(cuda_enter(cuda)->cuMemAlloc(&address, size));
        cuda_leave(cuda);
        frame->buf[p] = av_buffer_create((uint8_t *)address, size, free_plane,
                                         av_buffer_ref(frames->device_ref), 0);
        CHECK(frame->buf[p]);
        frame->data[p]     = frame->buf[p]->data + offset;
        frame->linesize[p] = pitch;
        if (av_strstart(layout, "flipped", NULL)) {
            frame->data[p] += last * pitch;
            frame->linesize[p] = -pitch;
        }
    }
}

AVFrame *upload(AVBufferRef *device, const AVFrame *host, const char *description)
{
    const char *layout  = picture_key(description, "layout"),
               *seed    = picture_key(description, "seed");
    AVBufferRef *frames = new_frames_context(device, host->format, host->width, host->height);
    Random random       = { seed ? strtoull(seed, NULL, 10) : 0 };
    AVFrame *frame      = av_frame_alloc();
    Mirror mirror;

    CHECK(frame);
    if (!layout || av_strstart(layout, "pool", NULL)) {
        CHECK_OK(av_hwframe_get_buffer(frames, frame, 0));
        av_buffer_unref(&frames);
    } else {
        frame->format        = AV_PIX_FMT_CUDA;
        frame->width         = host->width;
        frame->height        = host->height;
        frame->hw_frames_ctx = frames;
        allocate_planes(frame, layout, &random);
    }
    CHECK_OK(av_frame_copy_props(frame, host));

    mirror = mirror_open(frame);
    for (int i = 0; i < mirror.nb_buffers; i++) {
        const char *fill = picture_key(description, "padding");

        for (size_t at = 0; at < frame->buf[i]->size; at++)
            mirror.buffers[i][at] = fill ? strtol(fill, NULL, 0) : random_bits(&random);
    }
    for (int p = 0; p < mirror.nb_planes; p++)
        av_image_copy_plane(mirror.planes[p], frame->linesize[p], host->data[p], host->linesize[p],
                            mirror.row_bytes[p], mirror.rows[p]);
    mirror_transfer(&mirror, TO_DEVICE);
    frame->opaque = (void *)mirror_sum(&mirror);
    mirror_close(&mirror);
    return frame;
}

int upload_is_intact(const AVFrame *frame)
{
    Mirror mirror    = mirror_fetch(frame);
    const int intact = mirror_sum(&mirror) == (uintptr_t)frame->opaque;

    mirror_close(&mirror);
    return intact;
}

AVFrame *download(const AVFrame *frame)
{
    AVFrame *host = reference_new_frame(frames_of(frame)->sw_format, frame->width, frame->height);
    Mirror mirror = mirror_fetch(frame);

    CHECK_OK(av_frame_copy_props(host, frame));
    for (int p = 0; p < mirror.nb_planes; p++)
        av_image_copy_plane(host->data[p], host->linesize[p], mirror.planes[p], frame->linesize[p],
                            mirror.row_bytes[p], mirror.rows[p]);
    mirror_close(&mirror);
    return host;
}

const uint8_t *prime_pool(AVBufferRef *frames)
{
    const AVCUDADeviceContext *cuda =
        cuda_of_device(((AVHWFramesContext *)frames->data)->device_ref);
    AVFrame *frame = av_frame_alloc();
    const uint8_t *address;

    CHECK(frame);
    CHECK_OK(av_hwframe_get_buffer(frames, frame, 0));
    address = frame->buf[0]->data;
    CHECK_CUDA(cuda_enter(cuda)->cuMemsetD8Async((CUdeviceptr)address, PRIMER, frame->buf[0]->size,
                                                 cuda->stream));
    cuda_leave(cuda);
    av_frame_free(&frame);
    return address;
}

int padding_is_intact(const AVFrame *frame)
{
    Mirror mirror = mirror_fetch(frame);
    int intact    = 1;

    for (int p = 0; p < mirror.nb_planes; p++)
        for (int y = 0; y < mirror.rows[p]; y++)
            memset(mirror_row(&mirror, p, y), PRIMER, mirror.row_bytes[p]);
    for (int i = 0; i < mirror.nb_buffers; i++)
        for (size_t at = 0; at < frame->buf[i]->size; at++)
            intact &= mirror.buffers[i][at] == PRIMER;
    mirror_close(&mirror);
    return intact;
}
