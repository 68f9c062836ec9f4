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

#include "libavutil/opt.h"

#include "application.h"

#define MIN_DB      38
#define MAX_FORMATS 16

static double paint_8_bits(int component, int x, int y)
{
    if (component)
        return round(128 + 30 * sin(x / 29.0 + y / 37.0 + 2 * component));
    return round(120 + 30 * sin(x / 7.0 + y / 13.0) + 30 * sin(x * x / 400.0 + y / 2.3));
}

static double paint_10_bits(int component, int x, int y)
{
    return 4 * paint_8_bits(component, x, y) + (x + y) % 4;
}

static AVFrame *scene(const char *description)
{
    AVFrame *frame = picture(description);

    paint(frame,
          av_pix_fmt_desc_get(frame->format)->comp[0].depth > 8 ? paint_10_bits : paint_8_bits);
    return frame;
}

AVFrame *cuda_scene(const char *description)
{
    AVFrame *host  = scene(description);
    AVFrame *frame = upload(shared_device(), host, description);

    av_frame_free(&host);
    return frame;
}

static int set_formats(AVFilterContext *sink, const char *names)
{
    enum AVPixelFormat formats[MAX_FORMATS];
    char *rest = TEXT("%s", names);
    int count  = 0;

    while (rest)
        formats[count++] = av_get_pix_fmt(strsep(&rest, "|"));
#if LIBAVFILTER_VERSION_MAJOR >= 11
    return av_opt_set_array(sink, "pixel_formats", AV_OPT_SEARCH_CHILDREN, 0, count,
                            AV_OPT_TYPE_PIXEL_FMT, formats);
#else
    return av_opt_set_bin(sink, "pix_fmts", (const uint8_t *)formats, count * sizeof(*formats),
                          AV_OPT_SEARCH_CHILDREN);
#endif
}

/** Takes first over. */
static int open_graph(Graph *graph, const Application *application, AVFrame *first)
{
    int ret = graph_parse(graph, first, application->filters);

    av_frame_free(&first);
    if (ret < 0)
        return ret;
    // The harness's sink is already initialised, which is too late for options.
    avfilter_free(graph->sink);
    graph->sink =
        avfilter_graph_alloc_filter(graph->graph, avfilter_get_by_name("buffersink"), "out");
    CHECK(graph->sink);
    if (application->sink_formats)
        CHECK_OK(set_formats(graph->sink, application->sink_formats));
    if (application->cuda_formats &&
        (ret = av_opt_set(graph->sink, "cuda_formats", application->cuda_formats,
                          AV_OPT_SEARCH_CHILDREN)) < 0)
        return ret;
    if (application->no_conversion)
        avfilter_graph_set_auto_convert(graph->graph, AVFILTER_AUTO_CONVERT_NONE);
    ret = avfilter_init_str(graph->sink, NULL);
    return ret < 0 ? ret : graph_start(graph);
}

int open_on_cuda(Graph *graph, const Application *application)
{
    return open_graph(graph, application, cuda_scene(application->picture));
}

Pair open_pair(const Application *application, const char *software_formats)
{
    const Application software = { application->picture, application->filters, software_formats };
    Pair pair                  = { 0 };

    printf("%s through %s\n", application->picture, application->filters);
    CHECK_OK(open_graph(&pair.software, &software, scene(software.picture)));
    log_clear();
    if (open_on_cuda(&pair.cuda, application) < 0) {
        log_print();
        FAIL("the graph does not take CUDA frames");
    }
    return pair;
}

static double decibels(const AVFrame *a, const AVFrame *b)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(a->format);
    double squares = 0, count = 0;

    for (int c = 0; c < desc->nb_components; c++) {
        const int is_chroma = c == 1 || c == 2;
        const int w         = AV_CEIL_RSHIFT(a->width, is_chroma * desc->log2_chroma_w);
        const int h         = AV_CEIL_RSHIFT(a->height, is_chroma * desc->log2_chroma_h);
        const double peak   = (1 << desc->comp[c].depth) - 1;

        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                squares += pow((sample(a, c, x, y) - sample(b, c, x, y)) / peak, 2);
        count += w * h;
    }
    return -10 * log10(squares / count);
}

static void check_alike(const AVFrame *actual, const AVFrame *expected, enum Likeness likeness)
{
    double db;

    CHECK_EQUAL(actual->format, expected->format);
    CHECK_EQUAL(actual->width, expected->width);
    CHECK_EQUAL(actual->height, expected->height);
    CHECK_EQUAL(actual->sample_aspect_ratio.num, expected->sample_aspect_ratio.num);
    CHECK_EQUAL(actual->sample_aspect_ratio.den, expected->sample_aspect_ratio.den);
    CHECK_EQUAL(actual->colorspace, expected->colorspace);
    CHECK_EQUAL(actual->color_range, expected->color_range);
    CHECK_EQUAL(actual->color_primaries, expected->color_primaries);
    CHECK_EQUAL(actual->color_trc, expected->color_trc);
    CHECK_EQUAL(actual->chroma_location, expected->chroma_location);
    CHECK_EQUAL(actual->pts, expected->pts);
    CHECK(!actual->crop_left && !actual->crop_top && !actual->crop_right && !actual->crop_bottom);
    db = decibels(actual, expected);
    if (db < (likeness == EXACT ? INFINITY : MIN_DB))
        FAIL("%.1f dB", db);
}

void check_frame(Pair *pair, const char *description, enum Likeness likeness)
{
    AVFrame *host = scene(description), *in = cuda_scene(description), *expected, *actual;

    host->pts = in->pts = pair->frames++;
    av_frame_free(&pair->out);
    CHECK_OK(graph_run(&pair->software, host, &expected));
    CHECK_OK(graph_run(&pair->cuda, in, &pair->out));
    CHECK_EQUAL(av_buffersink_get_format(pair->cuda.sink), pair->out->format);
    CHECK_EQUAL(av_buffersink_get_w(pair->cuda.sink), av_buffersink_get_w(pair->software.sink));
    CHECK_EQUAL(av_buffersink_get_h(pair->cuda.sink), av_buffersink_get_h(pair->software.sink));
    actual = pair->out->hw_frames_ctx ? download(pair->out) : av_frame_clone(pair->out);
    check_alike(actual, expected, likeness);
    av_frame_free(&actual);
    av_frame_free(&expected);
    av_frame_free(&in);
    av_frame_free(&host);
}

int send_command(Pair *pair, const char *target, const char *command, const char *argument)
{
    const int ret =
        avfilter_graph_send_command(pair->software.graph, target, command, argument, NULL, 0, 0);

    CHECK_EQUAL(
        avfilter_graph_send_command(pair->cuda.graph, target, command, argument, NULL, 0, 0), ret);
    return ret;
}

void close_pair(Pair *pair)
{
    av_frame_free(&pair->out);
    graph_close(&pair->cuda);
    graph_close(&pair->software);
}
