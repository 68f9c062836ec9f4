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
 * Pictures through the filter and back, and their comparison with the reference.
 */

#include "harness.h"

static void must_succeed(int status)
{
    if (status < 0) {
        print_current_case();
        log_print();
        FAIL("%s", av_err2str(status));
    }
}

static void free_frames(Conversion *conversion)
{
    av_frame_free(&conversion->host_in);
    av_frame_free(&conversion->in);
    av_frame_free(&conversion->out);
    av_frame_free(&conversion->host_out);
}

void load_frame(Conversion *conversion, AVFrame *host, const char *description)
{
    free_frames(conversion);
    conversion->host_in = host ? host : picture(description);
    conversion->in      = upload(shared_device(), conversion->host_in, description);
}

static void run(Conversion *conversion)
{
    must_succeed(graph_run(&conversion->graph, conversion->in, &conversion->out));
    conversion->host_out = conversion->out->hw_frames_ctx ? download(conversion->out)
                                                          : av_frame_clone(conversion->out);
}

int open_conversion(Conversion *conversion, AVFrame *host, const char *description,
                    const char *filters)
{
    *conversion = (Conversion){ 0 };
    set_current_case(description, filters);
    load_frame(conversion, host, description);
    log_clear();
    return graph_open(&conversion->graph, conversion->in, filters);
}

int runs(const char *description, const char *filters)
{
    Conversion conversion;
    const int ran = open_conversion(&conversion, NULL, description, filters) >= 0 &&
                    graph_run(&conversion.graph, conversion.in, &conversion.out) >= 0;

    finish(&conversion);
    return ran;
}

void check_refusal(const char *description, const char *options, const char *words)
{
    if (runs(description, TEXT("convert_cuda=%s", options))) {
        report_failure("it was accepted");
    } else if (!log_count_any(AV_LOG_ERROR, words)) {
        report_failure("no error names '%s'", words);
        log_print();
    }
}

Conversion start_graph(AVFrame *host, const char *description, const char *filters)
{
    Conversion conversion;

    must_succeed(open_conversion(&conversion, host, description, filters));
    run(&conversion);
    return conversion;
}

Conversion start(const char *description, const char *options)
{
    return start_graph(NULL, description, TEXT("convert_cuda=%s", options));
}

void feed_frame(Conversion *conversion, AVFrame *host, const char *description)
{
    load_frame(conversion, host, description);
    run(conversion);
}

void feed(Conversion *conversion, const char *description)
{
    feed_frame(conversion, NULL, description);
}

void finish(Conversion *conversion)
{
    free_frames(conversion);
    graph_close(&conversion->graph);
}

AVFrame *convert(AVFrame *host, const char *options)
{
    const char *description =
        TEXT("%s %dx%d", av_get_pix_fmt_name(host->format), host->width, host->height);
    Conversion conversion = start_graph(host, description, TEXT("convert_cuda=%s", options));
    AVFrame *result       = conversion.host_out;

    conversion.host_out = NULL;
    finish(&conversion);
    return result;
}

int command_filter(const Conversion *conversion, const char *name, const char *value)
{
    return avfilter_graph_send_command(conversion->graph.graph, "convert_cuda", name, value, NULL,
                                       0, 0);
}

static void check_tag(const char *what, int tag, int unspecified, int done)
{
    if (tag != unspecified && tag != done)
        report_failure("the %s tag is %d, but the samples are %d", what, tag, done);
}

/** Which tags must be present has tests of its own; here none may be untrue. */
static void check_tags(const RefSide *side, const AVFrame *out)
{
    if (!reference_is_gray(side->desc))
        check_tag("matrix", out->colorspace, AVCOL_SPC_UNSPECIFIED, side->matrix);
    if (reference_is_subsampled(side->desc))
        check_tag("location", out->chroma_location, AVCHROMA_LOC_UNSPECIFIED, side->chroma_loc);
    if (!reference_is_float(side->desc))
        check_tag("range", out->color_range, AVCOL_RANGE_UNSPECIFIED, side->range);
    check_tag("primaries", out->color_primaries, AVCOL_PRI_UNSPECIFIED, side->primaries);
    check_tag("transfer", out->color_trc, AVCOL_TRC_UNSPECIFIED, side->transfer);
}

void check_job(const RefJob *job, const AVFrame *in, const AVFrame *out)
{
    char report[TEXT_SIZE];

    if (reference_check(job, in, out, report, sizeof(report)) < 0)
        report_failure("%s", report);
    check_tags(&job->out, out);
}

void check_result(const Conversion *conversion, const char *options)
{
    RefScene scene = { 0 };
    RefJob job;

    must_succeed(reference_plan(&job, conversion->host_in, options));
    reference_measure(&job, &scene, conversion->host_in);
    check_job(&job, conversion->host_in, conversion->host_out);
}

void check_side_data(const Conversion *conversion, enum AVFrameSideDataType type, int kept)
{
    if (!!av_frame_get_side_data(conversion->out, type) != kept)
        report_failure("%s is %s the frame", av_frame_side_data_name(type), kept ? "off" : "on");
#if HAVE_LINK_SIDE_DATA
    int count;
    const AVFrameSideData *const *all = av_buffersink_get_side_data(conversion->graph.sink, &count);

    if (!!av_frame_side_data_get_c(all, count, type) != kept)
        report_failure("%s is %s the link", av_frame_side_data_name(type), kept ? "off" : "on");
#endif
}

void check_case(const char *description, const char *options)
{
    Conversion conversion;
    const uint8_t *primed;

    must_succeed(open_conversion(&conversion, NULL, description, TEXT("convert_cuda=%s", options)));
    primed = prime_pool(av_buffersink_get_hw_frames_ctx(conversion.graph.sink));
    run(&conversion);
    check_result(&conversion, options);
    if (conversion.out->buf[0]->data == primed && !padding_is_intact(conversion.out))
        report_failure("bytes outside the output picture were written");
    if (!upload_is_intact(conversion.in))
        report_failure("the input was written to");
    if (log_count_any(AV_LOG_ERROR, ""))
        must_succeed(AVERROR_UNKNOWN);
    finish(&conversion);
}
