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

#include "libavutil/dovi_meta.h"
#include "libavutil/mastering_display_metadata.h"

#include "libavfilter/convert_cuda/colour/transfer.h"

#include "hdr.h"

#define DEFAULT_PEAK 1000
#define LOWEST_PEAK  10 ///< below this, metadata is in the wrong unit

double ff_convert_source_peak(ConvertNotices *notices, const ConvertOptions *options,
                              const AVFrame *frame)
{
    const AVFrameSideData *light = av_frame_get_side_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
    const AVFrameSideData *display =
        av_frame_get_side_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA);
    double stated[2] = { 0 };

    if (options->peak > 0)
        return options->peak;
    if (light && light->size >= sizeof(AVContentLightMetadata))
        stated[0] = ((const AVContentLightMetadata *)light->data)->MaxCLL;
    if (display && display->size >= sizeof(AVMasteringDisplayMetadata)) {
        const AVMasteringDisplayMetadata *mastering = (const void *)display->data;

        stated[1] = mastering->has_luminance ? av_q2d(mastering->max_luminance) : 0;
    }
    for (int i = 0; i < FF_ARRAY_ELEMS(stated); i++) {
        if (stated[i] >= LOWEST_PEAK && stated[i] <= CONVERT_PQ_NITS)
            return stated[i];
        if (stated[i] != 0)
            ff_convert_notify(notices, NOTICE_ABSURD_PEAK, AV_LOG_WARNING,
                              "Ignoring a %s of %g nits. Set peak to give the true one.\n",
                              i ? "mastering display peak" : "content light level", stated[i]);
    }
    ff_convert_notify(notices, NOTICE_PEAK, AV_LOG_INFO,
                      "The input states no peak: assuming %d nits (peak).\n", DEFAULT_PEAK);
    return DEFAULT_PEAK;
}

int ff_convert_choose_tonemap(const ConvertOptions *options, const ConvertStructure *structure)
{
    const int from = structure->in.tags.transfer, to = structure->out.tags.transfer;
    const int scene =
        from == AVCOL_TRC_LINEAR && to != from && structure->in.format.layout.is_float;

    if (convert_is_hdr(to) || !(convert_is_hdr(from) || scene))
        return CONVERT_TONEMAP_NONE;
    if (options->tonemap != CONVERT_TONEMAP_AUTO)
        return options->tonemap;
    return scene || to == AVCOL_TRC_LINEAR ? CONVERT_TONEMAP_NONE : CONVERT_TONEMAP_BT2390;
}

/** Profile 5 has a base layer of its own colour space, and needs its metadata to be decoded. */
static int is_dolby_vision_5(const AVFrame *frame)
{
    const AVFrameSideData *data = av_frame_get_side_data(frame, AV_FRAME_DATA_DOVI_METADATA);
    const AVDOVIMetadata *dovi =
        data && data->size >= sizeof(*dovi) ? (const void *)data->data : NULL;
    const AVDOVIRpuDataHeader *header;

    if (!dovi || data->size < sizeof(*header) || dovi->header_offset > data->size - sizeof(*header))
        return 0;
    header = av_dovi_get_header(dovi);
    return header->vdr_rpu_profile == 0 && header->bl_video_full_range_flag;
}

void ff_convert_warn_of_hdr(ConvertNotices *notices, const ConvertOptions *options,
                            const ConvertStructure *structure, const AVFrame *frame)
{
    if (is_dolby_vision_5(frame))
        ff_convert_notify(
            notices, NOTICE_DOLBY_VISION, AV_LOG_WARNING,
            "This is Dolby Vision profile 5, whose samples are not ordinary YUV: converted colours "
            "will be wrong (purple and green). Use the libplacebo filter for it.\n");
    if (convert_is_hdr(structure->in.tags.transfer) &&
        options->out.transfer == AVCOL_TRC_UNSPECIFIED && structure->out.format.depth <= 8 &&
        structure->in.format.depth > 8)
        ff_convert_notify(notices, NOTICE_SHALLOW_HDR, AV_LOG_WARNING,
                          "HDR is going to 8 bits as it is, and will look washed out. For SDR, add "
                          "out_transfer=bt709:out_primaries=bt709.\n");
}
