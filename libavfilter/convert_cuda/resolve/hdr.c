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

#include "libavfilter/convert_cuda/colour/transfer.h"

#include "hdr.h"

int ff_convert_choose_tonemap(const ConvertOptions *options, const ConvertStructure *structure)
{
    const int from = structure->in.tags.transfer, to = structure->out.tags.transfer;
    const int scene =
        from == AVCOL_TRC_LINEAR && to != from && structure->in.format.layout.is_float;

    if (convert_is_hdr(to) || !(convert_is_hdr(from) || scene))
        return CONVERT_TONEMAP_NONE;
    if (options->tonemap != CONVERT_TONEMAP_AUTO)
        return options->tonemap;
    return scene || to == AVCOL_TRC_LINEAR ? CONVERT_TONEMAP_NONE : CONVERT_TONEMAP_PERCEPTUAL;
}

static void warn_of_kept_transfer(ConvertNotices *notices, const ConvertOptions *options,
                                  const ConvertStructure *structure)
{
    const ConvertFormat *out = &structure->out.format;
    const int is_unasked     = options->out.transfer == AVCOL_TRC_UNSPECIFIED;

    if (is_unasked && options->lut && out->depth <= 8)
        ff_convert_notify(notices, NOTICE_STILL_HDR, AV_LOG_WARNING,
                          "The output is still tagged as HDR. If the LUT makes SDR, add "
                          "out_color_matrix=bt709, and put "
                          "setparams=color_primaries=bt709:color_trc=bt709 after this filter.\n");
    else if (is_unasked && out->depth <= 8 && structure->in.format.depth > 8)
        ff_convert_notify(notices, NOTICE_STILL_HDR, AV_LOG_WARNING,
                          "HDR is going to 8 bits as it is, and will look washed out. For SDR, "
                          "add " CONVERT_SDR_OPTIONS ".\n");
    else if (is_unasked && (out->layout.is_float || options->tensor))
        ff_convert_notify(notices, NOTICE_STILL_HDR, AV_LOG_WARNING,
                          "The output holds HDR signals, which a model trained on SDR sees as "
                          "washed out. For SDR, add " CONVERT_SDR_OPTIONS
                          ". To keep them, give out_transfer=%s.\n",
                          av_color_transfer_name(structure->in.tags.transfer));
    else if (options->tonemap > CONVERT_TONEMAP_NONE || options->peak_source != CONVERT_PEAK_AUTO)
        ff_convert_notify(
            notices, NOTICE_STILL_HDR, AV_LOG_WARNING,
            "%s does nothing, since the output is HDR too. For SDR, add " CONVERT_SDR_OPTIONS ".\n",
            options->tonemap > CONVERT_TONEMAP_NONE ? "tonemap" : "peak_source");
}

void ff_convert_warn_of_hdr(ConvertNotices *notices, const ConvertOptions *options,
                            const ConvertStructure *structure)
{
    const ConvertTags *in = &structure->in.tags, *out = &structure->out.tags;

    if (convert_is_hdr(in->transfer) && convert_is_hdr(out->transfer))
        warn_of_kept_transfer(notices, options, structure);
    if (options->out.transfer != AVCOL_TRC_UNSPECIFIED && !convert_is_hdr(out->transfer) &&
        out->transfer != AVCOL_TRC_LINEAR && options->out.primaries == AVCOL_PRI_UNSPECIFIED &&
        out->primaries == AVCOL_PRI_BT2020)
        ff_convert_notify(
            notices, NOTICE_STILL_WIDE, AV_LOG_WARNING,
            "The output keeps BT.2020 primaries, which most SDR players show as dull colours. Add "
            "out_primaries=bt709, or out_primaries=bt2020 to keep them.\n");
}
