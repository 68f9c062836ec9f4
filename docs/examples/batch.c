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
 * Decodes a video, and turns some boxes of each frame into one batch on the GPU, with no filter
 * graph. In place of a model, it copies the batch to a file.
 *
 *     cc batch.c $(pkg-config --cflags --libs libavfilter libavformat libavcodec libavutil \
 *                                             ffnvcodec) -ldl -o batch
 *     ./batch clip.mp4 crops.rgb
 *     ffplay -f rawvideo -pixel_format rgb24 -video_size 96x96 crops.rgb
 *
 * With shared libraries, add -Wl,-rpath,PREFIX/lib.
 */

#include <stdio.h>
#include <stdlib.h>

// An application that has the CUDA toolkit includes <cuda.h> and calls the driver directly.
#include <ffnvcodec/dynlink_loader.h>

#include <libavcodec/avcodec.h>
#include <libavfilter/convert_cuda.h>
#include <libavformat/avformat.h>
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>

#define CONVERSION "rgb24:96:96:letterbox=1"
#define ITEMS      3

#define CHECK(call)    check((call) >= 0, #call)
#define CHECK_CU(call) check((call) == CUDA_SUCCESS, #call)

static CudaFunctions *cu;
static AVBufferRef *device, *upload_pool;
static AVCUDADeviceContext *cuda;
static AVConvertCUDA *converter;
static CUdeviceptr tensor;
static size_t tensor_size;
static FILE *output;

static void check(int worked, const char *what)
{
    if (!worked) {
        fprintf(stderr, "failed: %s\n", what);
        exit(1);
    }
}

static void run_model(void)
{
    void *copy = malloc(tensor_size);

    check(!!copy, "allocating");
    CHECK_CU(cu->cuMemcpyDtoHAsync(copy, tensor, tensor_size, cuda->stream));
    CHECK_CU(cu->cuStreamSynchronize(cuda->stream));
    check(fwrite(copy, tensor_size, 1, output) == 1, "writing");
    free(copy);
}

static void convert(const AVFrame *frame)
{
    const float w = frame->width, h = frame->height;
    // In place of a detector. The last box is partly outside the frame.
    const float boxes[ITEMS][4] = {
        { 0, 0, w / 2, h / 2 },
        { w * 3 / 4, 0, w, h / 2 },
        { w / 2, h * 3 / 4, w + 20, h + 20 },
    };
    AVConvertCUDAPlacement placements[ITEMS];
    const AVConvertCUDASource source = { .struct_size = sizeof(source), .frame = frame };

    const AVConvertCUDABatch batch = {
        .struct_size = sizeof(batch),
        .sources     = &source,
        .nb_sources  = 1,
        .nb_items    = ITEMS,
        .boxes       = boxes[0],
        .output      = tensor,
        .output_size = tensor_size,
        .placements  = placements,
    };

    // On the stream that wrote the frame, no events are needed, and it can be freed at once.
    CHECK(av_convert_cuda_batch(converter, &batch, cuda->stream));
    for (const AVConvertCUDAPlacement *p = placements; p < placements + ITEMS; p++)
        printf("%g,%g to %g,%g is at %d,%d to %d,%d\n", p->box[0], p->box[1], p->box[2], p->box[3],
               p->picture[0], p->picture[1], p->picture[2], p->picture[3]);
}

/** For a codec that NVDEC lacks. */
static void upload(AVFrame *frame)
{
    AVHWFramesContext *pool = upload_pool ? (AVHWFramesContext *)upload_pool->data : NULL;
    AVFrame *on_gpu         = av_frame_alloc();

    check(!!on_gpu, "allocating");
    if (!pool || pool->sw_format != frame->format || pool->width != frame->width ||
        pool->height != frame->height) {
        av_buffer_unref(&upload_pool);
        check(!!(upload_pool = av_hwframe_ctx_alloc(device)), "allocating");
        pool            = (AVHWFramesContext *)upload_pool->data;
        pool->format    = AV_PIX_FMT_CUDA;
        pool->sw_format = frame->format;
        pool->width     = frame->width;
        pool->height    = frame->height;
        CHECK(av_hwframe_ctx_init(upload_pool));
    }
    CHECK(av_hwframe_get_buffer(upload_pool, on_gpu, 0));
    CHECK(av_hwframe_transfer_data(on_gpu, frame, 0));
    CHECK(av_frame_copy_props(on_gpu, frame));
    av_frame_unref(frame);
    av_frame_move_ref(frame, on_gpu);
    av_frame_free(&on_gpu);
}

/** A NULL packet drains the decoder. */
static void decode(AVCodecContext *decoder, const AVPacket *packet, AVFrame *frame)
{
    int ret;

    CHECK(avcodec_send_packet(decoder, packet));
    while ((ret = avcodec_receive_frame(decoder, frame)) >= 0) {
        if (frame->format != AV_PIX_FMT_CUDA)
            upload(frame);
        convert(frame);
        av_frame_unref(frame);
        run_model();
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

    avcodec_free_context(&decoder);
    avformat_close_input(&input);
    av_frame_free(&frame);
    av_packet_free(&packet);
}

int main(int argc, char **argv)
{
    AVDictionary *options = NULL;
    CUcontext context;

    if (argc != 3) {
        fprintf(stderr, "usage: %s VIDEO CROPS\n", argv[0]);
        return 2;
    }
    check(!!(output = fopen(argv[2], "wb")), "opening the output");

    // model_input.c shows how to share the context of PyTorch or TensorRT instead.
    CHECK(av_dict_set(&options, "all_formats", "1", 0));
    CHECK(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, NULL, options, 0));
    av_dict_free(&options);
    cuda = ((AVHWDeviceContext *)device->data)->hwctx;
    CHECK(cuda_load_functions(&cu, NULL));
    CHECK_CU(cu->cuCtxPushCurrent(cuda->cuda_ctx));

    CHECK(av_convert_cuda_alloc(&converter, device, CONVERSION));
    tensor_size = ITEMS * av_convert_cuda_query(converter, AV_CONVERT_CUDA_SLOT_BYTES);
    CHECK_CU(cu->cuMemAlloc(&tensor, tensor_size));

    read_video(argv[1]);

    av_convert_cuda_free(&converter);
    CHECK_CU(cu->cuMemFree(tensor));
    CHECK_CU(cu->cuCtxPopCurrent(&context));
    cuda_free_functions(&cu);
    av_buffer_unref(&upload_pool);
    av_buffer_unref(&device);
    check(!fclose(output), "writing");
    return 0;
}
