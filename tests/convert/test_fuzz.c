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
 * Random option strings on frames with hostile properties. Each frame is refused with a message, or
 * is right wherever the model understands the case. $FUZZ_SECONDS makes it run that long.
 */

#include <limits.h>

#include "libavutil/opt.h"
#include "libavutil/time.h"

#include "harness.h"

/* Larger outputs are configured but not made. */
#define MAX_PIXELS 40000

static const char *const odd_values[] = {
    "0",          "1",      "-1",    "2",     "3",     "-2",       "7",          "0.5",
    "33",         "255",    "16384", "16385", "1e-40", "1e38",     "2147483647", "-2147483648",
    "1e300",      "nan",    "inf",   "-inf",  "iw",    "ih*2",     "iw/0",       "ow",
    "oh-1",       "a",      "sar",   "1|2|3", "0|0|0", "|",        "1||",        "red@2",
    "0x00000000", "random", "auto",  "%s%n",  "(",     "\xff\xfe", "90",         "sinc+strict",
    "-90",        "180",    "360",   "24x10", "sqcif", "area",     "+",
};

static const AVOption *random_option(Random *random, const char *unit)
{
    const AVClass *class   = avfilter_get_by_name("convert_cuda")->priv_class;
    const AVOption *chosen = NULL;
    int seen               = 0;

    for (const AVOption *option = NULL; (option = av_opt_next(&class, option));) {
        const int constant = option->type == AV_OPT_TYPE_CONST;

        if ((unit ? constant && !strcmp(option->unit, unit) : !constant) && one_in(random, ++seen))
            chosen = option;
    }
    CHECK(chosen);
    return chosen;
}

static void add_option(Case *c)
{
    const AVOption *option = random_option(&c->random, NULL);
    const char *value      = PICK(&c->random, odd_values);

    if (option->unit && !one_in(&c->random, 6))
        value = random_option(&c->random, option->unit)->name;
    else if (one_in(&c->random, 2))
        value = odd_values[random_int(&c->random, 0, 1)];
    append(c->options, ":%s=%s", option->name, value);
}

static int hostile_number(Random *random)
{
    static const int extremes[] = { -1, 255, 256, 257, 65536, INT_MAX, INT_MIN };

    return one_in(random, 4) ? PICK(random, extremes) : random_int(random, 0, 23);
}

static void add_hostile_side_data(AVFrame *frame, Random *random)
{
    static const enum AVFrameSideDataType types[] = {
        AV_FRAME_DATA_CONTENT_LIGHT_LEVEL,
        AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
        AV_FRAME_DATA_PANSCAN,
        AV_FRAME_DATA_DISPLAYMATRIX,
    };
    const enum AVFrameSideDataType type = PICK(random, types);
    const AVFrameSideData *data         = av_frame_new_side_data(frame, type, 128);

    CHECK(data);
    for (size_t i = 0; i < data->size / sizeof(int); i++)
        ((int *)data->data)[i] = hostile_number(random);
}

static AVFrame *hostile_frame(const char *description, Random *random)
{
    /* Any case may divide by alpha, which has no accurate answer near 0. */
    AVFrame *frame      = picture(TEXT("%s least_alpha=0.6", description));
    int *const fields[] = {
        (int *)&frame->colorspace,
        (int *)&frame->color_range,
        (int *)&frame->chroma_location,
        (int *)&frame->color_primaries,
        (int *)&frame->color_trc,
        &frame->sample_aspect_ratio.num,
        &frame->sample_aspect_ratio.den,
#if HAVE_ALPHA_MODE
        (int *)&frame->alpha_mode,
#endif
    };
    size_t *const crops[] = { &frame->crop_left, &frame->crop_top, &frame->crop_right,
                              &frame->crop_bottom };

    for (int i = 0; i < COUNT(fields); i++)
        if (one_in(random, 5))
            *fields[i] = hostile_number(random);
    for (int i = 0; i < COUNT(crops); i++)
        if (one_in(random, 10))
            *crops[i] = hostile_number(random);
    while (one_in(random, 3))
        add_hostile_side_data(frame, random);
    return frame;
}

/** One graph and the frames that go through it. */
typedef struct Stream {
    Case c;
    Graph graph;
    AVFrame *first; ///< on the host; what the graph was configured for
    int converted, compared;
    RefScene scene;
    int missed_a_frame; ///< so the scene is not what the filter has measured
} Stream;

static void compare(Stream *stream, const AVFrame *host_in, const AVFrame *out, int handed_on)
{
    AVFrame *host_out;
    RefJob job;

    if (reference_plan_in_stream(&job, stream->first, host_in, stream->c.options) < 0 ||
        (job.measures && stream->missed_a_frame)) {
        stream->missed_a_frame = 1;
        return;
    }
    reference_measure(&job, &stream->scene, host_in);
    job.unjudged_bits = handed_on;
    host_out          = download(out);
    check_job(&job, host_in, host_out);
    av_frame_free(&host_out);
    stream->compared = 1;
}

static void run_hostile_frame(Stream *stream, const char *description)
{
    AVFrame *host    = hostile_frame(description, &stream->c.random);
    AVFrame *in      = upload(shared_device(), host, description), *out;
    const int status = graph_run(&stream->graph, in, &out);

    // FFmpeg 7.1 gives each frame the aspect of its link before a filter sees it.
    if (LIBAVUTIL_VERSION_MAJOR < 60)
        host->sample_aspect_ratio = stream->first->sample_aspect_ratio;
    if (status >= 0) {
        CHECK_NEAR(out->width, av_buffersink_get_w(stream->graph.sink), 0);
        CHECK_NEAR(out->height, av_buffersink_get_h(stream->graph.sink), 0);
        compare(stream, host, out, out->data[0] == in->data[0]);
        stream->converted = 1;
    } else if (!log_count(AV_LOG_ERROR, "")) {
        report_failure("no message came with: %s", av_err2str(status));
    }
    CHECK_NEAR(upload_is_intact(in), 1, 0);
    av_frame_free(&host);
    av_frame_free(&in);
    av_frame_free(&out);
}

static void run_frames(Stream *stream, int n)
{
    Case *c = &stream->c;

    run_hostile_frame(stream, c->picture);
    if (stream->converted && one_in(&c->random, 2)) {
        const AVPixFmtDescriptor *format = one_in(&c->random, 4) ? c->out : c->in;
        Case other                       = case_begin(c->random, format, c->out);

        if (one_in(&c->random, 2))
            append(other.picture, " display=%d", 45 * random_int(&c->random, -4, 4));
        set_current_case(TEXT("%s, after %s, fuzz case %d", other.picture, c->picture, n),
                         c->options);
        run_hostile_frame(stream, other.picture);
    }
}

static void fuzz_once(int n, int *converted, int *compared)
{
    Stream stream = { case_of_random_formats("fuzz", n) };
    Case *c       = &stream.c;
    AVFrame *first;

    stream.first = picture(c->picture);
    first        = upload(shared_device(), stream.first, c->picture);
    if (one_in(&c->random, 6))
        append(c->options, ":rotate=auto");
    else
        case_maybe_turn(c, 4);
    if (one_in(&c->random, 3))
        case_add_geometry(c);
    for (int i = random_int(&c->random, 0, 4); i > 0; i--)
        add_option(c);
    set_current_case(TEXT("%s, fuzz case %d", c->picture, n), c->options);
    log_clear();
    if (graph_open(&stream.graph, first, TEXT("convert_cuda=%s", c->options)) < 0)
        CHECK_NEAR(log_count_any(AV_LOG_ERROR, "") > 0, 1, 0);
    else if (av_buffersink_get_w(stream.graph.sink) * av_buffersink_get_h(stream.graph.sink) <=
             MAX_PIXELS)
        run_frames(&stream, n);
    graph_close(&stream.graph);
    av_frame_free(&first);
    av_frame_free(&stream.first);
    *converted += stream.converted;
    *compared += stream.compared;
}

TEST(fuzz)
{
    const int64_t end =
        av_gettime_relative() + 1000000 * number_from_environment("FUZZ_SECONDS", 0);
    const int least = check_on_gpu() ? 40 : 400;
    int n = 0, converted = 0, compared = 0;

    /* Past that count the driver's compiler would take most of the time on a GPU. */
    for (; n < least || av_gettime_relative() < end; n++)
        fuzz_once(n, &converted, &compared);
    printf("%d of %d cases converted a frame, and the model judged %d\n", converted, n, compared);
    CHECK(converted > n / 10 && converted < n);
    CHECK(compared > converted / 3);
}
