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

#include "libavutil/imgutils.h"

#include "convert/harness_cuda.h"
#include "support.h"

#define POINTER_ATTRIBUTE_MEMORY_TYPE 2

AVFrame *noise(enum AVPixelFormat format, int width, int height)
{
    static int count;
    Random random  = random_for_case("noise", count++);
    AVFrame *frame = av_frame_alloc();

    CHECK(frame);
    frame->format = format;
    frame->width  = width;
    frame->height = height;
    CHECK_OK(av_frame_get_buffer(frame, 0));
    for (size_t i = 0; i < frame->buf[0]->size / sizeof(uint32_t); i++)
        ((uint32_t *)frame->buf[0]->data)[i] = random_bits(&random);
    return frame;
}

void scribble(AVFrame *frame)
{
    for (int i = 0; i < 4 && frame->buf[i]; i++)
        memset(frame->buf[i]->data, 0x5A, frame->buf[i]->size);
}

static int rows_of(const AVFrame *frame, int plane)
{
    return plane_rows(av_pix_fmt_desc_get(frame->format), plane, frame->height);
}

void flip(AVFrame *frame)
{
    for (int p = 0; p < av_pix_fmt_count_planes(frame->format); p++) {
        frame->data[p] += (ptrdiff_t)(rows_of(frame, p) - 1) * frame->linesize[p];
        frame->linesize[p] *= -1;
    }
}

void check_same_picture(const AVFrame *actual, const AVFrame *expected)
{
    CHECK_EQUAL(actual->format, expected->format);
    CHECK_EQUAL(actual->width, expected->width);
    CHECK_EQUAL(actual->height, expected->height);
    for (int p = 0; p < av_pix_fmt_count_planes(actual->format); p++) {
        const int bytes = av_image_get_linesize(actual->format, actual->width, p);

        for (ptrdiff_t y = 0; y < rows_of(actual, p); y++)
            if (memcmp(actual->data[p] + y * actual->linesize[p],
                       expected->data[p] + y * expected->linesize[p], bytes))
                FAIL("%s %dx%d differs in plane %d, row %td", av_get_pix_fmt_name(actual->format),
                     actual->width, actual->height, p, y);
    }
}

AVFrame *plain_upload(AVBufferRef *device, const AVFrame *host)
{
    AVBufferRef *frames = new_frames_context(device, host->format, host->width, host->height);
    AVFrame *frame      = av_frame_alloc();

    CHECK(frame);
    CHECK_OK(av_hwframe_get_buffer(frames, frame, 0));
    CHECK_OK(av_hwframe_transfer_data(frame, host, 0));
    av_buffer_unref(&frames);
    return frame;
}

void check_uploaded(AVFrame **uploaded, const AVFrame *expected)
{
    AVFrame *back = av_frame_alloc();

    CHECK(back);
    CHECK_OK(av_hwframe_transfer_data(back, *uploaded, 0));
    check_same_picture(back, expected);
    av_frame_free(&back);
    av_frame_free(uploaded);
}

int is_pinned(const AVFrame *frame)
{
    typedef CUresult GetAttributes(unsigned, int *, void **, CUdeviceptr);
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    GetAttributes *get =
        (GetAttributes *)FFNV_SYM_FUNC(cuda_enter(cuda)->lib, "cuPointerGetAttributes");
    int attribute = POINTER_ATTRIBUTE_MEMORY_TYPE;
    unsigned type = 0;
    void *value   = &type;

    CHECK_CUDA(get(1, &attribute, &value, (CUdeviceptr)frame->data[0]));
    cuda_leave(cuda);
    return type == CU_MEMORYTYPE_HOST;
}

int times_pinned(void)
{
    return log_count_any(AV_LOG_VERBOSE, "Pinned");
}

Graph open_download(const AVFrame *first, const char *rest)
{
    const AVHWFramesContext *frames = (AVHWFramesContext *)first->hw_frames_ctx->data;
    Graph graph;

    CHECK_OK(
        graph_open(&graph, first,
                   TEXT("hwdownload,format=%s%s", av_get_pix_fmt_name(frames->sw_format), rest)));
    return graph;
}

Graph open_upload(AVBufferRef *device, const AVFrame *first, int threads)
{
    Graph graph;

    CHECK_OK(graph_parse(&graph, first, "hwupload"));
    graph.graph->nb_threads                                     = threads;
    graph.segment->chains[0]->filters[0]->filter->hw_device_ctx = av_buffer_ref(device);
    CHECK_OK(graph_start(&graph));
    return graph;
}

AVFrame *run(Graph *graph, const AVFrame *in)
{
    AVFrame *out;

    CHECK_OK(graph_run(graph, in, &out));
    return out;
}

AVFrame *run_twice(Graph *graph, const AVFrame *in)
{
    AVFrame *out = run(graph, in);

    if (!out->hw_frames_ctx)
        scribble(out);
    av_frame_free(&out);
    return run(graph, in);
}

AVBufferRef *new_device(const char *options)
{
    AVDictionary *parsed = NULL;
    AVBufferRef *device;

    CHECK_OK(av_dict_parse_string(&parsed, options, "=", ",", 0));
    CHECK_OK(av_dict_set(&parsed, "all_formats", "1", 0));
    CHECK_OK(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, NULL, parsed, 0));
    av_dict_free(&parsed);
    return device;
}
