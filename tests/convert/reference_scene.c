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
 * How bright a scene is: by its side data, or by measurement.
 */

#include <math.h>
#include <stdlib.h>

#include "libavutil/common.h"
#include "libavutil/hdr_dynamic_metadata.h"
#include "libavutil/mastering_display_metadata.h"

#include "reference_internal.h"

#define BINS 320

static double nits_of(double signal)
{
    return ref_signal_to_light(AVCOL_TRC_SMPTE2084, signal) * SDR_WHITE_NITS;
}

/** 0 if none is stated. */
static double static_peak(const RefJob *job, const AVFrame *frame)
{
    const AVFrameSideData *content =
        av_frame_get_side_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
    const AVFrameSideData *display =
        av_frame_get_side_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);
    const AVMasteringDisplayMetadata *mastering = display ? (const void *)display->data : NULL;
    const AVDOVIMetadata *rpu                   = job->rpu;
    const double candidates[]                   = {
                          content ? ((const AVContentLightMetadata *)content->data)->MaxCLL : 0,
        mastering && mastering->has_luminance ? av_q2d(mastering->max_luminance) : 0,
        rpu && av_dovi_get_header(rpu)->bl_video_full_range_flag
            ? nits_of(av_dovi_get_color(rpu)->source_max_pq / 4095.0)
            : 0,
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(candidates); i++)
        if (candidates[i] >= 10 && candidates[i] <= 10000)
            return candidates[i];
    return 0;
}

static void consider(RefJob *job, double peak, double average, double stated)
{
    if (peak < 1 || peak > 10000 || (stated > 0 && peak > 4 * stated) || average < 0 ||
        average > peak || average > 2000)
        return;
    job->peak    = peak;
    job->average = average;
}

void ref_read_brightness(RefJob *job, const AVFrame *frame, int dynamic)
{
    const AVFrameSideData *plus = av_frame_get_side_data(frame, AV_FRAME_DATA_DYNAMIC_HDR_PLUS);
    const AVDOVIMetadata *rpu   = ref_find_rpu(frame);
    const AVDOVIDmData *level_1 = rpu ? av_dovi_find_level(rpu, 1) : NULL;
    const double stated         = static_peak(job, frame);

    job->peak = stated > 0 ? stated : 1000;
    if (dynamic && plus) {
        const AVHDRPlusColorTransformParams *window =
            ((const AVDynamicHDRPlus *)plus->data)->params;

        consider(job,
                 10000 * FFMAX3(av_q2d(window->maxscl[0]), av_q2d(window->maxscl[1]),
                                av_q2d(window->maxscl[2])),
                 10000 * av_q2d(window->average_maxrgb), stated);
    }
    if (dynamic && level_1)
        consider(job, nits_of(level_1->l1.max_pq / 4095.0), nits_of(level_1->l1.avg_pq / 4095.0),
                 stated);
}

/** Light at a place among the bins, which cut each octave from 2^-14 up into 16 equal parts. */
static double light_at(double bin)
{
    return ldexp(1 + fmod(bin, 16) / 16, (int)(bin / 16) - 14);
}

static long count_levels(const RefJob *job, const AVFrame *in, long counts[BINS])
{
    const RefLight light = ref_light_init(job);
    const RefRect *crop  = &job->in.picture;
    RefPlane planes[4];
    long total = 0;
    int step   = 1;

    while ((double)crop->w * crop->h / step > 1 << 19)
        step *= 2;
    ref_read_pixels(&job->in, in, planes);
    for (int y = crop->y; y < crop->y + crop->h; y++) {
        for (int x = crop->x; x < crop->x + crop->w; x++) {
            const size_t at    = (size_t)y * in->width + x;
            double pixel[4]    = { planes[0].data[at], planes[1].data[at], planes[2].data[at],
                                   planes[3].data[at] };
            const double level = y % step == x / 128 % step ? ref_light_level(&light, pixel) : 0;
            int bin            = 0;

            if (level < light_at(0))
                continue;
            while (bin < BINS - 1 && level >= light_at(bin + 1))
                bin++;
            counts[bin]++;
            total++;
        }
    }
    for (int c = 0; c < 4; c++)
        free(planes[c].data);
    return total;
}

static double signal_at(double bin)
{
    return ref_light_to_signal(AVCOL_TRC_SMPTE2084, light_at(bin));
}

typedef struct Levels {
    double peak, mean, deviation;
} Levels;

static Levels summarise(const long counts[BINS], long total)
{
    Levels frame  = { 0 };
    long brighter = 0;

    for (int bin = BINS - 1; bin >= 0; bin--) {
        if (brighter * 20000 <= total)
            frame.peak = signal_at(bin + 1);
        brighter += counts[bin];
        frame.mean += signal_at(bin + 0.5) * (double)counts[bin] / (double)total;
    }
    for (int bin = 0; bin < BINS; bin++)
        frame.deviation +=
            pow(signal_at(bin + 0.5) - frame.mean, 2) * (double)counts[bin] / (double)total;
    frame.deviation = sqrt(frame.deviation);
    return frame;
}

void reference_measure(RefJob *job, RefScene *scene, const AVFrame *in)
{
    long counts[BINS] = { 0 };
    const long total  = job->measures ? count_levels(job, in, counts) : 0;

    if (total) {
        const Levels frame = summarise(counts, total);
        const double change =
            hypot(frame.mean - scene->last_mean, frame.deviation - scene->last_deviation);
        const double rise  = fmin(frame.peak, scene->last_peak) - scene->peak;
        const double share = scene->peak > 0 ? av_clipd(pow(change / 0.03, 2), 0.05, 1) : 1;

        scene->peak +=
            fmax(share, pow(av_clipd(rise / 0.12, 0, 1), 4)) * (frame.peak - scene->peak);
        scene->mean += share * (frame.mean - scene->mean);
        scene->last_peak      = frame.peak;
        scene->last_mean      = frame.mean;
        scene->last_deviation = frame.deviation;
    }
    if (job->measures) {
        job->peak    = nits_of(scene->peak);
        job->average = nits_of(scene->mean);
    }
}
