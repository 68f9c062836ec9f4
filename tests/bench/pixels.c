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

#include <pthread.h>
#include <stdio.h>

#include "libavutil/cpu.h"
#include "libavutil/hwcontext.h"
#include "libavutil/mathematics.h"

#include "ring.h"
#include "lib/check.h"
#include "pixels.h"

#define MAX_THREADS  32
#define STRIP_ROWS   192
#define SAMPLED_ROWS 16
/** No kernel reaches further than this many rows of the smaller picture. */
#define REACH 24
/** Strips start on whole chroma rows of both fields. */
#define ROW_MULTIPLE 8

typedef struct Strip {
    Job *job; ///< NULL while the slot is free
    pthread_t thread;
    RefJob plan;
    AVFrame *in, *out;
    int wrong;
    char place[32], report[256];
} Strip;

static Strip strips[MAX_THREADS];

static AVFrame *download_rows(const AVFrame *frame, int top, int bottom)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(frame_sw_format(frame));
    AVFrame *copy = reference_new_frame(frame_sw_format(frame), frame->width, bottom - top);
    AVFrame *rows = av_frame_clone(frame);

    CHECK(rows);
    rows->height = copy->height;
    for (int p = 0; p < av_pix_fmt_count_planes(copy->format); p++)
        rows->data[p] +=
            (ptrdiff_t)rows->linesize[p] * (top >> (p == 1 || p == 2 ? desc->log2_chroma_h : 0));
    CHECK_OK(av_hwframe_transfer_data(copy, rows, 0));
    av_frame_free(&rows);
    return copy;
}

/** The side of the input that the output's rows count along. */
static int source_length(const RefSide *in)
{
    return in->turn & REF_TRANSPOSE ? in->width : in->height;
}

/** Downloads what becomes those rows of the upright input. */
static AVFrame *download_source(const RefSide *side, const AVFrame *frame, int top, int bottom)
{
    const int first = side->turn & REF_VFLIP ? source_length(side) - bottom : top;
    const int end   = first + bottom - top;
    AVFrame *columns;

    if (!(side->turn & REF_TRANSPOSE))
        return download_rows(frame, first, end);
    columns             = download_rows(frame, 0, frame->height);
    columns->crop_left  = first;
    columns->crop_right = frame->width - end;
    CHECK_OK(av_frame_apply_cropping(columns, AV_FRAME_CROP_UNALIGNED));
    return columns;
}

static void *check_strip(void *opaque)
{
    Strip *strip = opaque;

    strip->wrong = reference_check(&strip->plan, strip->in, strip->out, strip->report,
                                   sizeof(strip->report)) < 0;
    return NULL;
}

static void finish_strip(Strip *strip)
{
    Job *job = strip->job;

    if (!job)
        return;
    CHECK(!pthread_join(strip->thread, NULL));
    if (strip->wrong && job->pixels != PIXELS_WRONG)
        fprintf(stderr, "%s %dx%d %s, %s: %s\n", av_get_pix_fmt_name(job->format), job->width,
                job->height, job->options, strip->place, strip->report);
    job->pixels = FFMAX(job->pixels, strip->wrong ? PIXELS_WRONG : PIXELS_RIGHT);
    av_frame_free(&strip->in);
    av_frame_free(&strip->out);
    strip->job = NULL;
}

void finish_checking_pixels(void)
{
    for (int i = 0; i < MAX_THREADS; i++)
        finish_strip(&strips[i]);
}

static Strip *free_strip(void)
{
    static int next;
    Strip *strip = &strips[next++ % av_clip(av_cpu_count() - 1, 1, MAX_THREADS)];

    finish_strip(strip);
    return strip;
}

void start_checking_item(Job *job, int item, const RefJob *plan, const AVFrame *in, AVFrame *out)
{
    Strip *strip = free_strip();

    *strip =
        (Strip){ .job = job, .plan = *plan, .in = download_rows(in, 0, in->height), .out = out };
    snprintf(strip->place, sizeof(strip->place), "item %d", item);
    CHECK(!pthread_create(&strip->thread, NULL, check_strip, strip));
}

/** Judges `rows` output rows from `first` on, modelling `margin` more on each side. */
static void start_strip(Job *job, const RefJob *plan, const AVFrame *in, const AVFrame *out,
                        int first, int rows, int margin)
{
    Strip *strip  = free_strip();
    const int top = FFMAX(first - margin, 0), bottom = FFMIN(first + rows + margin, out->height);
    const int length = source_length(&plan->in);

    *strip = (Strip){
        .job  = job,
        .plan = *plan,
        .in   = download_source(&plan->in, in, top * length / out->height,
                                bottom * length / out->height),
        .out  = download_rows(out, top, bottom),
    };
    snprintf(strip->place, sizeof(strip->place), "counting from row %d", top);
    if (strip->out->height < out->height) {
        if (plan->in.turn & REF_TRANSPOSE)
            strip->plan.in.width = strip->plan.in.picture.w = strip->in->width;
        else
            strip->plan.in.height = strip->plan.in.picture.h = strip->in->height;
        strip->plan.out.height = strip->plan.out.picture.h = strip->out->height;
        strip->plan.unjudged_top                           = first - top;
        strip->plan.unjudged_bottom                        = FFMAX(bottom - first - rows, 0);
    }
    CHECK(!pthread_create(&strip->thread, NULL, check_strip, strip));
}

/**
 * The least output rows that map to whole input rows. A crop or padding allows no strips, and nor
 * does a mirrored input whose strips would start inside a row of chroma.
 */
static int strip_unit(const RefJob *plan)
{
    const RefSide *in = &plan->in, *out = &plan->out;
    const int length  = source_length(in);
    const int cropped = in->turn & REF_TRANSPOSE ? in->picture.w : in->picture.h;

    if (cropped != length || out->picture.h != out->height ||
        (in->turn & REF_VFLIP && length % ROW_MULTIPLE))
        return out->height;
    return ROW_MULTIPLE * out->height / (int)av_gcd(length, out->height);
}

static int whole_units(int rows, int unit)
{
    return (rows + unit - 1) / unit * unit;
}

int plan_reference(RefJob *plan, const Job *job, const AVFrame *in)
{
    AVFrame described = *in;

    described.format = job->format;
    return reference_plan(plan, &described, job->options);
}

static void measure_scene(RefJob *plan, const AVFrame *in)
{
    AVFrame *whole = download_rows(in, 0, in->height);

    reference_measure(plan, &(RefScene){ 0 }, whole);
    av_frame_free(&whole);
}

void start_checking_pixels(Job *job, const AVFrame *in, const AVFrame *out, int sampled)
{
    int length, unit, rows, margin, last;
    RefJob plan;

    if (plan_reference(&plan, job, in) < 0) {
        fprintf(stderr, "not checked, since the reference cannot read it: %s\n", job->options);
        return;
    }
    if (plan.measures)
        measure_scene(&plan, in);
    length = source_length(&plan.in);
    unit   = strip_unit(&plan);
    rows   = whole_units(sampled ? SAMPLED_ROWS : STRIP_ROWS, unit);
    margin = whole_units(REACH * FFMAX(out->height, length) / length, unit);
    last   = (out->height - 1) / rows;
    for (int i = 0; i <= last; i++)
        if (!sampled || i == 0 || i == last / 2 || i == last)
            start_strip(job, &plan, in, out, i * rows, rows, margin);
    // It belongs to the frame, which is about to be freed.
    if (plan.rpu)
        finish_checking_pixels();
}
