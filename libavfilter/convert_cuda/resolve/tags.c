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

#include "libavfilter/convert_cuda/colour/matrix.h"
#include "libavfilter/convert_cuda/colour/transfer.h"
#include "libavfilter/convert_cuda/compat.h"

#include "tags.h"

ConvertTags ff_convert_known_tags(const ConvertTags *option, const ConvertFormat *format,
                                  const AVFrame *frame)
{
    ConvertTags tags = {
        .matrix     = frame->colorspace,
        .range      = frame->color_range,
        .chroma_loc = frame->chroma_location,
        .primaries  = frame->color_primaries,
        .transfer   = frame->color_trc,
        .alpha_mode = ff_compat_get_alpha_mode(frame),
    };

    if (!av_color_space_name(tags.matrix) || tags.matrix == AVCOL_SPC_RESERVED)
        tags.matrix = AVCOL_SPC_UNSPECIFIED;
    if (!av_color_primaries_name(tags.primaries) || tags.primaries == AVCOL_PRI_RESERVED0 ||
        tags.primaries == AVCOL_PRI_RESERVED)
        tags.primaries = AVCOL_PRI_UNSPECIFIED;
    if (!av_color_transfer_name(tags.transfer) || tags.transfer == AVCOL_TRC_RESERVED0 ||
        tags.transfer == AVCOL_TRC_RESERVED)
        tags.transfer = AVCOL_TRC_UNSPECIFIED;
    if ((unsigned)tags.range >= AVCOL_RANGE_NB)
        tags.range = AVCOL_RANGE_UNSPECIFIED;
    if ((unsigned)tags.chroma_loc >= AVCHROMA_LOC_NB)
        tags.chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    if ((unsigned)tags.alpha_mode > CONVERT_STRAIGHT)
        tags.alpha_mode = CONVERT_ALPHA_UNSPECIFIED;
    if (format->full_range || format->model == CONVERT_MODEL_RGB ||
        (format->model == CONVERT_MODEL_GRAY && tags.range != AVCOL_RANGE_MPEG))
        tags.range = AVCOL_RANGE_JPEG;
    if (format->is_xyz) {
        tags.primaries = AVCOL_PRI_SMPTE428;
        tags.transfer  = AVCOL_TRC_SMPTE428;
    }

    tags.matrix = convert_given_or(AVCOL_SPC_UNSPECIFIED, option->matrix, tags.matrix);
    tags.range  = convert_given_or(AVCOL_RANGE_UNSPECIFIED, option->range, tags.range);
    tags.chroma_loc =
        convert_given_or(AVCHROMA_LOC_UNSPECIFIED, option->chroma_loc, tags.chroma_loc);
    tags.primaries = convert_given_or(AVCOL_PRI_UNSPECIFIED, option->primaries, tags.primaries);
    tags.transfer  = convert_given_or(AVCOL_TRC_UNSPECIFIED, option->transfer, tags.transfer);
    tags.alpha_mode =
        convert_given_or(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, tags.alpha_mode);

    if (format->model != CONVERT_MODEL_YUV) {
        tags.matrix     = AVCOL_SPC_RGB;
        tags.chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    } else if (tags.matrix == AVCOL_SPC_RGB && convert_is_subsampled(format)) {
        tags.matrix = AVCOL_SPC_UNSPECIFIED; // left over from an RGB source
    }
    return tags;
}

/** The option; else the value that the input leads to, unless downstream will not have it. */
static int settle(int unspecified, int option, const ConvertDemand *demand, int natural)
{
    return convert_given_or(unspecified, option,
                            demand->allowed >> natural & 1 ? natural : demand->value);
}

static int output_matrix(const ConvertTags *option, const ConvertDemands *demands,
                         const ConvertStructure *structure, const ConvertTags *known, int transfer)
{
    const ConvertFormat *format = &structure->out.format;
    const int keeps_gbr         = structure->in.format.model == CONVERT_MODEL_YUV &&
                          format->model == CONVERT_MODEL_YUV && !convert_is_subsampled(format);
    int natural = known->matrix;

    if (format->model == CONVERT_MODEL_RGB)
        return AVCOL_SPC_RGB;
    if (natural == AVCOL_SPC_RGB && !keeps_gbr)
        natural = AVCOL_SPC_BT470BG;
    if (natural == AVCOL_SPC_ICTCP && transfer != known->transfer && !convert_is_hdr(transfer))
        natural = AVCOL_SPC_BT2020_NCL;
    natural = convert_given_or(AVCOL_SPC_UNSPECIFIED,
                               ff_convert_matrix_for_primaries(option->primaries), natural);

    if (format->model == CONVERT_MODEL_GRAY)
        return option->matrix == AVCOL_SPC_RGB
                   ? natural
                   : convert_given_or(AVCOL_SPC_UNSPECIFIED, option->matrix, natural);
    // BT.601 has two tags, and the option's names all stand for one of them.
    if (option->matrix != AVCOL_SPC_UNSPECIFIED &&
        ff_convert_same_matrix(option->matrix, demands->matrix.value))
        return demands->matrix.value;
    return settle(AVCOL_SPC_UNSPECIFIED, option->matrix, &demands->matrix, natural);
}

/** The options, with what XYZ formats imply. No player shows XYZ that is stored as RGB or YUV. */
static ConvertTags with_implied_light(ConvertTags option, const ConvertStructure *structure)
{
    if (structure->out.format.is_xyz) {
        option.primaries = AVCOL_PRI_SMPTE428;
        option.transfer  = AVCOL_TRC_SMPTE428;
    } else if (structure->in.format.is_xyz && !convert_names_light(&option)) {
        option.primaries = AVCOL_PRI_BT709;
        option.transfer  = AVCOL_TRC_BT709;
    }
    return option;
}

ConvertTags ff_convert_wanted_tags(const ConvertTags *given, const ConvertDemands *demands,
                                   const ConvertStructure *structure, const ConvertTags *known)
{
    const ConvertFormat *in = &structure->in.format, *out = &structure->out.format;
    const ConvertTags implied = with_implied_light(*given, structure), *option = &implied;
    ConvertTags tags = {
        .chroma_loc =
            convert_given_or(AVCHROMA_LOC_UNSPECIFIED, option->chroma_loc, known->chroma_loc),
        .primaries  = convert_given_or(AVCOL_PRI_UNSPECIFIED, option->primaries, known->primaries),
        .transfer   = convert_given_or(AVCOL_TRC_UNSPECIFIED, option->transfer, known->transfer),
        .alpha_mode = settle(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, &demands->alpha_mode,
                             in->has_alpha ? known->alpha_mode : demands->alpha_mode.value),
    };

    tags.matrix = output_matrix(option, demands, structure, known, tags.transfer);
    if (out->full_range || out->layout.is_float)
        tags.range = AVCOL_RANGE_JPEG;
    else if (out->model != CONVERT_MODEL_YUV)
        tags.range = convert_given_or(AVCOL_RANGE_UNSPECIFIED, option->range, AVCOL_RANGE_JPEG);
    else
        tags.range = settle(AVCOL_RANGE_UNSPECIFIED, option->range, &demands->range,
                            in->model == CONVERT_MODEL_YUV ? known->range : AVCOL_RANGE_MPEG);
    // Unwanted alpha is dropped as it is, whatever the link would have liked.
    if (!out->has_alpha)
        tags.alpha_mode =
            convert_given_or(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, known->alpha_mode);
    return tags;
}
