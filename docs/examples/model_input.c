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
 * Decodes a video, turns each frame into a normalised 3x224x224 float tensor on the GPU, and hands
 * it to the application's own CUDA stream. In place of a model, that stream copies it to a file.
 *
 *     cc model_input.c $(pkg-config --cflags --libs libavfilter libavformat libavcodec \
 *                                                   libavutil ffnvcodec) -ldl -o model_input
 *     ./model_input clip.mp4 tensors.raw
 *
 * With shared libraries, add -Wl,-rpath,PREFIX/lib.
 */

#include <stdio.h>
#include <stdlib.h>

// An application that has the CUDA toolkit includes <cuda.h> and calls the driver directly.
#include <ffnvcodec/dynlink_loader.h>

#include <libavcodec/avcodec.h>
#include <libavfilter/avfilter.h>
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
#include <libavformat/avformat.h>
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>

#define CONVERSION \
    "gbrpf32le:224:224:letterbox=1:tensor=1:mean=0.485|0.456|0.406:std=0.229|0.224|0.225"

#define CHECK(call)    check((call) >= 0, #call)
#define CHECK_CU(call) check((call) == CUDA_SUCCESS, #call)

static CudaFunctions *cu;
static AVBufferRef *device;
static AVCUDADeviceContext *ffmpeg_cuda;
static CUstream model_stream;
static CUevent converted;
static AVFilterGraph *graph;
static AVFilterContext *source, *sink;
static FILE *output;

static void check(int worked, const char *what)
{
    if (!worked) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static void run_model(const AVFrame *frame)
{
    static float tensor[3][224][224];
    // The planes are stored as R, G, B, and gbrp calls R its third.
    const CUdeviceptr on_gpu = (CUdeviceptr)frame->data[2];

    // The conversion may still be running on FFmpeg's stream.
    CHECK_CU(cu->cuEventRecord(converted, ffmpeg_cuda->stream));
    CHECK_CU(cu->cuStreamWaitEvent(model_stream, converted, 0));
    CHECK_CU(cu->cuMemcpyDtoHAsync(tensor, on_gpu, sizeof(tensor), model_stream));
    // The filter reuses the memory once the frame is released, so keep it until the work is done.
    CHECK_CU(cu->cuStreamSynchronize(model_stream));
    check(fwrite(tensor, sizeof(tensor), 1, output) == 1, "writing");
}

static AVFilterContext *add_filter(const char *name, AVFilterContext *previous, const char *options)
{
    AVFilterContext *filter = avfilter_graph_alloc_filter(graph, avfilter_get_by_name(name), name);

    check(filter && (filter->hw_device_ctx = av_buffer_ref(device)), name);
    if (previous) {
        CHECK(avfilter_init_str(filter, options));
        CHECK(avfilter_link(previous, 0, filter, 0));
    }
    return filter;
}

static void build_graph(const AVFrame *first, AVRational time_base)
{
    AVBufferSrcParameters *parameters = av_buffersrc_parameters_alloc();
    AVFilterContext *last;

    check(parameters && (graph = avfilter_graph_alloc()), "allocating");
    parameters->format              = first->format;
    parameters->width               = first->width;
    parameters->height              = first->height;
    parameters->sample_aspect_ratio = first->sample_aspect_ratio;
    parameters->color_space         = first->colorspace;
    parameters->color_range         = first->color_range;
    parameters->hw_frames_ctx       = first->hw_frames_ctx;
    parameters->time_base           = time_base;

    source = add_filter("buffer", NULL, NULL);
    CHECK(av_buffersrc_parameters_set(source, parameters));
    CHECK(avfilter_init_str(source, NULL));
    av_free(parameters);
    // hwupload hands NVDEC's frames on, and uploads those of a codec that NVDEC lacks.
    last = add_filter("hwupload", source, NULL);
    last = add_filter("convert_cuda", last, CONVERSION);
    sink = add_filter("buffersink", last, NULL);
    CHECK(avfilter_graph_config(graph, NULL));
}

/** A NULL packet drains the decoder. */
static void decode(AVCodecContext *decoder, const AVPacket *packet, AVFrame *frame)
{
    int ret;

    CHECK(avcodec_send_packet(decoder, packet));
    while ((ret = avcodec_receive_frame(decoder, frame)) >= 0) {
        if (!graph)
            build_graph(frame, decoder->pkt_timebase);
        CHECK(av_buffersrc_add_frame(source, frame));
        CHECK(av_buffersink_get_frame(sink, frame));
        run_model(frame);
        av_frame_unref(frame);
    }
    check(ret == AVERROR(EAGAIN) || ret == AVERROR_EOF, "decoding");
}

static void read_video(const char *path)
{
    AVPacket *packet       = av_packet_alloc();
    AVFrame *frame         = av_frame_alloc();
    AVFormatContext *input = NULL;
    AVCodecContext *decoder;
    const AVCodec *codec;
    int stream, ret;

    CHECK(avformat_open_input(&input, path, NULL, NULL));
    CHECK(avformat_find_stream_info(input, NULL));
    CHECK(stream = av_find_best_stream(input, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0));
    decoder = avcodec_alloc_context3(codec);
    check(packet && frame && decoder && (decoder->hw_device_ctx = av_buffer_ref(device)),
          "allocating");
    CHECK(avcodec_parameters_to_context(decoder, input->streams[stream]->codecpar));
    decoder->pkt_timebase = input->streams[stream]->time_base;
    CHECK(avcodec_open2(decoder, codec, NULL));

    while ((ret = av_read_frame(input, packet)) >= 0) {
        if (packet->stream_index == stream)
            decode(decoder, packet, frame);
        av_packet_unref(packet);
    }
    check(ret == AVERROR_EOF, "reading");
    decode(decoder, NULL, frame);

    avfilter_graph_free(&graph);
    avcodec_free_context(&decoder);
    avformat_close_input(&input);
    av_frame_free(&frame);
    av_packet_free(&packet);
}

int main(int argc, char **argv)
{
    AVDictionary *options = NULL;
    CUcontext context;
    CUdevice gpu;

    if (argc != 3) {
        fprintf(stderr, "usage: %s VIDEO TENSORS\n", argv[0]);
        return 2;
    }
    check(!!(output = fopen(argv[2], "wb")), "opening the output");

    // The primary context is the one that the CUDA runtime, PyTorch and TensorRT use.
    CHECK(cuda_load_functions(&cu, NULL));
    CHECK_CU(cu->cuInit(0));
    CHECK_CU(cu->cuDeviceGet(&gpu, 0));
    CHECK_CU(cu->cuDevicePrimaryCtxRetain(&context, gpu));
    CHECK_CU(cu->cuCtxPushCurrent(context));

    // primary_ctx=1 would insist on FFmpeg's own flags, and so fail if one of those has started.
    CHECK(av_dict_parse_string(&options, "current_ctx=1,all_formats=1", "=", ",", 0));
    CHECK(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, "0", options, 0));
    av_dict_free(&options);
    ffmpeg_cuda = ((AVHWDeviceContext *)device->data)->hwctx;

    CHECK_CU(cu->cuStreamCreate(&model_stream, CU_STREAM_NON_BLOCKING));
    CHECK_CU(cu->cuEventCreate(&converted, CU_EVENT_DISABLE_TIMING));

    read_video(argv[1]);

    CHECK_CU(cu->cuEventDestroy(converted));
    CHECK_CU(cu->cuStreamDestroy(model_stream));
    // FFmpeg only borrows the context, which must outlive the device and its frames.
    av_buffer_unref(&device);
    CHECK_CU(cu->cuCtxPopCurrent(&context));
    CHECK_CU(cu->cuDevicePrimaryCtxRelease(gpu));
    cuda_free_functions(&cu);
    check(!fclose(output), "writing");
    return 0;
}
