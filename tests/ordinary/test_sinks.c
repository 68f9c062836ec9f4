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
 * Which frames a sink gets.
 */

#include "application.h"

#define NV12          "nv12 96x64 matrix=bt709 range=tv loc=left"
#define NVENC_FORMATS "yuv420p|nv12|p010le|yuv444p|p016le|yuv444p16le|bgr0|rgb0"

static enum AVPixelFormat sw_format(const AVBufferRef *frames)
{
    return frames ? ((const AVHWFramesContext *)frames->data)->sw_format : AV_PIX_FMT_NONE;
}

/** The sink gets what software frames would give it in that format, as CUDA frames or not. */
static void check_sink(Application application, const char *format, int on_cuda)
{
    Pair pair = open_pair(&application, format);

    check_frame(&pair, application.picture, CLOSE);
    CHECK_EQUAL(pair.out->format == AV_PIX_FMT_CUDA, on_cuda);
    // An encoder is opened with the sink's frames context.
    CHECK_EQUAL(sw_format(av_buffersink_get_hw_frames_ctx(pair.cuda.sink)),
                sw_format(pair.out->hw_frames_ctx));
    close_pair(&pair);
}

TEST(sink_without_a_list_gets_cuda_frames)
{
    check_sink((Application){ NV12, "null" }, "nv12", 1);
    check_sink((Application){ NV12, "scale=64:48,hflip" }, "nv12", 1);
    CHECK_EQUAL(log_count_any(AV_LOG_INFO, "Filters on the GPU: scale, hflip. Frames stay there."),
                1);
}

TEST(format_filter_asks_for_software_frames)
{
    check_sink((Application){ NV12, "scale=64:48,format=rgb24" }, "rgb24", 0);
    CHECK_EQUAL(log_count_any(AV_LOG_INFO, "Filters on the GPU: scale. Frames leave it before"), 1);
    check_sink((Application){ NV12, "format=nv12" }, "nv12", 0);
    check_sink((Application){ NV12, "hflip,format=nv12|cuda" }, "nv12", 1);
}

TEST(software_filter_gives_software_frames)
{
    check_sink((Application){ NV12, "scale=64:48,unsharp" }, "yuv420p", 0);
}

TEST(sink_with_a_list)
{
    check_sink((Application){ NV12, "null", "rgb24" }, "rgb24", 0);
    check_sink((Application){ NV12, "crop=64:48", "gray|yuv420p|rgb24" }, "yuv420p", 0);
    check_sink((Application){ NV12, "scale=64:48", "cuda" }, "nv12", 1);
    check_sink((Application){ NV12, "scale=64:48", "yuv420p|nv12|cuda" }, "nv12", 1);
}

TEST(cuda_formats_none_and_any)
{
    check_sink((Application){ NV12, "null", NULL, "none" }, "nv12", 0);
    check_sink((Application){ NV12, "vflip", NULL, "none" }, "nv12", 0);
    check_sink((Application){ NV12, "scale=64:48,format=rgb24", NULL, "any" }, "rgb24", 1);
}

TEST(encoder_gets_a_format_that_it_takes)
{
    static const struct {
        const char *picture, *format;
    } cases[] = {
        { NV12, "nv12" },
        { "yuvj420p 96x64 matrix=bt470bg range=pc loc=center", "yuv420p" },
        { "yuv420p10le 96x64 matrix=bt709 range=tv loc=left", "p010le" },
    };
    static const char *const graphs[] = { "null", "scale=64:48" };

    for (int i = 0; i < COUNT(cases); i++)
        for (int j = 0; j < COUNT(graphs); j++)
            check_sink(
                (Application){ cases[i].picture, graphs[j], NVENC_FORMATS "|cuda", NVENC_FORMATS },
                cases[i].format, 1);
}

TEST(encoder_after_convert_cuda_gets_a_format_that_it_takes)
{
    static const struct {
        const char *picture;
        enum AVPixelFormat format;
    } cases[] = {
        { "yuvj420p 96x64 range=pc", AV_PIX_FMT_YUV420P },
        { "yuv420p10le 96x64", AV_PIX_FMT_P010LE },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        const Application application = { cases[i].picture, "convert_cuda=w=64:h=48",
                                          NVENC_FORMATS "|cuda", NVENC_FORMATS };
        AVFrame *in                   = cuda_scene(application.picture), *out;
        Graph graph;

        CHECK_OK(open_on_cuda(&graph, &application));
        CHECK_OK(graph_run(&graph, in, &out));
        CHECK_EQUAL(sw_format(out->hw_frames_ctx), cases[i].format);
        CHECK_EQUAL(sw_format(av_buffersink_get_hw_frames_ctx(graph.sink)), cases[i].format);
        graph_close(&graph);
        av_frame_free(&out);
        av_frame_free(&in);
    }
}

TEST(unknown_cuda_format_is_an_error)
{
    Graph graph;

    CHECK(open_on_cuda(&graph, &(Application){ NV12, "hflip", NULL, "nv12|nonsense" }) < 0);
    CHECK(log_count_any(AV_LOG_ERROR, "nonsense"));
    graph_close(&graph);
}

TEST(automatic_conversion_can_be_off)
{
    static const Application refused[] = {
        { NV12, "scale=64:48", .no_conversion = 1 },
        { NV12, "hflip", .no_conversion = 1 },
        { NV12, "null", "nv12", .no_conversion = 1 },
    };

    for (int i = 0; i < COUNT(refused); i++) {
        Graph graph;

        CHECK(open_on_cuda(&graph, &refused[i]) < 0);
        graph_close(&graph);
    }
    CHECK_EQUAL(log_count_any(AV_LOG_INFO, "Filters on the GPU"), 0);
    check_sink((Application){ NV12, "null", .no_conversion = 1 }, "nv12", 1);
}
