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

#include "libavutil/hdr_dynamic_metadata.h"
#include "libavutil/mastering_display_metadata.h"

#include "libavfilter/convert_cuda/colour/transfer.h"

#include "peak.h"
#include "rpu.h"

#define DEFAULT_PEAK 1000
/* Below these, metadata is empty or in the wrong unit. */
#define LOWEST_PEAK       10
#define LOWEST_SCENE_PEAK 1
/* Above these, it would only darken the picture. Real scenes do exceed their stream's peak a
 * little. */
#define HIGHEST_AVERAGE 2000
#define MOST_EXCESS     4

#define LARGEST_RPU_CODE 4095.0

static double from_rpu_code(int code)
{
    return code > LARGEST_RPU_CODE
               ? INFINITY
               : ff_convert_pq_to_light(code / LARGEST_RPU_CODE) * CONVERT_PQ_NITS;
}

/** @return 0 if the stream states none */
static double static_peak(ConvertNotices *notices, int reshapes, const AVFrame *frame)
{
    const AVFrameSideData *light = av_frame_get_side_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
    const AVFrameSideData *display =
        av_frame_get_side_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);
    const AVDOVIMetadata *rpu        = reshapes ? ff_convert_find_rpu(notices, frame) : NULL;
    static const char *const names[] = { "content light level", "mastering display peak",
                                         "Dolby Vision source peak" };
    double stated[3]                 = { 0 };

    if (light && light->size >= sizeof(AVContentLightMetadata))
        stated[0] = ((const AVContentLightMetadata *)light->data)->MaxCLL;
    if (display && display->size >= sizeof(AVMasteringDisplayMetadata)) {
        const AVMasteringDisplayMetadata *mastering = (const void *)display->data;

        stated[1] = mastering->has_luminance ? av_q2d(mastering->max_luminance) : 0;
    }
    // Where the base layer is HDR10 or HLG, the peak is that layer's.
    if (rpu && convert_needs_rpu(rpu))
        stated[2] = from_rpu_code(av_dovi_get_color(rpu)->source_max_pq);
    for (int i = 0; i < FF_ARRAY_ELEMS(stated); i++) {
        if (stated[i] >= LOWEST_PEAK && stated[i] <= CONVERT_PQ_NITS)
            return stated[i];
        if (stated[i] != 0)
            ff_convert_notify(notices, NOTICE_ABSURD_PEAK, AV_LOG_WARNING,
                              "Ignoring a %s of %g nits. Set peak to give the true one.\n",
                              names[i], stated[i]);
    }
    return 0;
}

static int read_level_1(ConvertBrightness *scene, ConvertNotices *notices, const AVFrame *frame)
{
    const AVDOVIMetadata *rpu = ff_convert_find_rpu(notices, frame);
    const AVDOVIDmData *block = rpu ? av_dovi_find_level(rpu, 1) : NULL;

    if (block)
        *scene =
            (ConvertBrightness){ from_rpu_code(block->l1.max_pq), from_rpu_code(block->l1.avg_pq) };
    return !!block;
}

/** What is damaged is read as a peak that is NaN. */
static int read_hdr10_plus(ConvertBrightness *scene, const AVFrame *frame)
{
    const AVFrameSideData *data = av_frame_get_side_data(frame, AV_FRAME_DATA_DYNAMIC_HDR_PLUS);
    const AVDynamicHDRPlus *plus;

    if (!data)
        return 0;
    plus   = (const void *)data->data;
    *scene = (ConvertBrightness){ NAN };
    if (data->size < sizeof(*plus) || !plus->num_windows)
        return 1;
    for (int c = 0; c < 3; c++)
        scene->peak = fmax(scene->peak, av_q2d(plus->params->maxscl[c]) * CONVERT_PQ_NITS);
    if (plus->params->average_maxrgb.num)
        scene->average = av_q2d(plus->params->average_maxrgb) * CONVERT_PQ_NITS;
    return 1;
}

static int is_credible(ConvertNotices *notices, const char *source, const ConvertBrightness *scene,
                       double stream_peak)
{
    const double highest =
        stream_peak > 0 ? fmin(MOST_EXCESS * stream_peak, CONVERT_PQ_NITS) : CONVERT_PQ_NITS;

    if (scene->peak >= LOWEST_SCENE_PEAK && scene->peak <= highest && scene->average >= 0 &&
        scene->average <= fmin(scene->peak, HIGHEST_AVERAGE))
        return 1;
    ff_convert_notify(
        notices, NOTICE_ABSURD_SCENE, AV_LOG_WARNING,
        "Ignoring %s metadata that gives a scene a peak of %g nits and an average of %g. "
        "If the brightness jumps, set peak_source=measure.\n",
        source, scene->peak, scene->average);
    return 0;
}

ConvertBrightness ff_convert_stated_brightness(ConvertNotices *notices,
                                               const ConvertOptions *options,
                                               const ConvertStructure *structure,
                                               const AVFrame *frame)
{
    const int is_dynamic = options->peak_source == CONVERT_PEAK_AUTO
                               ? structure->tonemap == CONVERT_TONEMAP_PERCEPTUAL
                               : options->peak_source == CONVERT_PEAK_DYNAMIC;
    ConvertBrightness scene;
    double peak;

    if (options->peak > 0)
        return (ConvertBrightness){ options->peak };
    peak = static_peak(notices, structure->reshapes, frame);
    if (is_dynamic &&
        ((read_level_1(&scene, notices, frame) &&
          is_credible(notices, "Dolby Vision", &scene, peak)) ||
         (read_hdr10_plus(&scene, frame) && is_credible(notices, "HDR10+", &scene, peak))))
        return scene;
    if (peak > 0)
        return (ConvertBrightness){ peak };
    ff_convert_notify(notices, NOTICE_PEAK, AV_LOG_INFO,
                      "The input states no peak: assuming %d nits (peak, peak_source).\n",
                      DEFAULT_PEAK);
    return (ConvertBrightness){ DEFAULT_PEAK };
}
