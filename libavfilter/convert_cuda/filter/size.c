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

#include "link_compat.h"
#include "size.h"

/** Keeping the aspect can bring a size within the limit. Beyond this, that could overflow. */
#define MAX_ADJUSTED_SIZE 100000

/** A pixel format with this subsampling. After a turn that is not the format's own. */
static enum AVPixelFormat subsampled_like(const ConvertFormat *format)
{
    for (const AVPixFmtDescriptor *desc = NULL; (desc = av_pix_fmt_desc_next(desc));)
        if (desc->log2_chroma_w == format->layout.log2_chroma_w &&
            desc->log2_chroma_h == format->layout.log2_chroma_h)
            return av_pix_fmt_desc_get_id(desc);
    return format->id;
}

static int nearest_pixels(ConvertFine length)
{
    return (int)FFMAX((length + CONVERT_FINE_PIXEL / 2) >> CONVERT_FINE_BITS, 1);
}

int ff_convert_choose_size(ConvertFraming *framing, const ConvertStructure *structure,
                           const AVFilterLink *link, const ConvertFrameInfo *info)
{
    const ConvertOptions *options = framing->options;
    const ConvertFormat format    = convert_turn_format(structure->in.format, info->turn);
    ConvertExtent crop = convert_turn_extent(convert_whole_frame(link->w, link->h), info->turn);
    // FFmpeg's helper reads links. These show it the crop, and the formats behind "cuda".
    AVFilterLink in  = { .dst    = link->dst,
                         .format = subsampled_like(&format),
                         .sample_aspect_ratio =
                             convert_turn_aspect(link->sample_aspect_ratio, info->turn) };
    AVFilterLink out = { .format = structure->out.format.id };
    int width, height, ret;

    if ((ret = ff_convert_check_size(framing->log, "The input size", link->w, link->h)) < 0 ||
        (ret = ff_convert_apply_crop(&framing->crop, &crop, &format, info, framing->log)) < 0)
        return ret;
    in.w = nearest_pixels(convert_fine_width(&crop));
    in.h = nearest_pixels(convert_fine_height(&crop));

    ret =
        ff_scale_eval_dimensions(framing->log, options->w, options->h, &in, &out, &width, &height);
    if (ret >= 0 && FFMAX(FFABS64U(width), FFABS64U(height)) <= MAX_ADJUSTED_SIZE)
        ret = ff_compat_adjust_dimensions(
            &in, &width, &height, options->letterbox ? 0 : options->force_original_aspect_ratio,
            options->force_divisible_by,
            options->reset_sar || options->letterbox ? info->pixel_aspect : 1);
    if (ret < 0) {
        av_log(framing->log, AV_LOG_ERROR, "w '%s' and h '%s' give no valid size.\n", options->w,
               options->h);
        return ret;
    }
    return ff_convert_set_size(framing, width, height);
}
