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
#include "libavfilter/convert_cuda/colour/primaries.h"
#include "libavfilter/convert_cuda/colour/transfer.h"

#include "hdr.h"
#include "resolve.h"

static int check_matrix(void *log, const ConvertTags *tags, const char *side)
{
    if (!ff_convert_knows_matrix(tags->matrix))
        av_log(log, AV_LOG_ERROR,
               "The matrix %s is not supported. Name another with %s_color_matrix.\n",
               av_color_space_name(tags->matrix), side);
    else if (tags->matrix == AVCOL_SPC_ICTCP && !convert_is_hdr(tags->transfer))
        av_log(log, AV_LOG_ERROR,
               "%s_color_matrix ictcp needs a PQ or HLG transfer. Set %s_transfer.\n", side, side);
    else
        return 0;
    return AVERROR(EINVAL);
}

static int check_light(void *log, const ConvertTags *tags, const char *side)
{
    ConvertTransfer transfer;

    if (ff_convert_find_transfer(&transfer, tags->transfer) < 0)
        av_log(log, AV_LOG_ERROR,
               "The transfer %s is not supported. Name another with %s_transfer.\n",
               av_color_transfer_name(tags->transfer), side);
    else if (!ff_convert_find_primaries(tags->primaries))
        av_log(log, AV_LOG_ERROR,
               "The primaries %d are not supported. Name others with %s_primaries.\n",
               tags->primaries, side);
    else
        return 0;
    return AVERROR(EINVAL);
}

static int loses_bits(const ConvertFormat *in, const ConvertFormat *out)
{
    for (int c = 0; c < 3; c++) {
        const int had = in->model == out->model ? in->layout.field[c].depth : in->depth;

        if (convert_has_component(out, c) && out->layout.field[c].depth < had)
            return 1;
    }
    return 0;
}

/** Fields need a row each, in every plane. */
static int has_two_fields(const ConvertFormat *format, const ConvertRect *area)
{
    const int shift = format->layout.log2_chroma_h;

    return AV_CEIL_RSHIFT(area->bottom, shift) - (area->top >> shift) >= 2;
}

/**
 * Whether a kernel that serves any picture controls costs next to nothing more than one that does
 * not. It is then used from the start, so that the first command compiles nothing.
 */
static int adjusts_cheaply(const ConvertStructure *structure)
{
    const ConvertFormat *in = &structure->in.format, *out = &structure->out.format;
    const int to_yuv = in->model == CONVERT_MODEL_RGB && out->model == CONVERT_MODEL_YUV;
    // At the same size, the two further terms would add a fifteenth to the time.
    const int to_rgb =
        in->model == CONVERT_MODEL_YUV && out->model == CONVERT_MODEL_RGB && structure->resizes;

    // Further terms would spread a float's NaN to other components.
    return ((to_yuv || to_rgb) && !structure->via_light) ||
           (structure->resizes && out->model == CONVERT_MODEL_YUV && !in->layout.is_float);
}

static int normalises(const ConvertNormalisation *normalisation)
{
    for (int c = 0; c < 4; c++)
        if ((float)normalisation->gain[c] != 1 || (float)normalisation->offset[c] != 0)
            return 1;
    return 0;
}

static void choose_methods(ConvertStructure *structure, const ConvertOptions *options,
                           const ConvertRect *crop, const AVFrame *frame)
{
    const ConvertFormat *in = &structure->in.format, *out = &structure->out.format;

    structure->luma_interp =
        convert_given_or(CONVERT_INTERP_AUTO, options->interp_algo, CONVERT_INTERP_BICUBIC);
    structure->chroma_interp =
        convert_given_or(CONVERT_INTERP_AUTO, options->chroma_filter,
                         structure->resizes ? structure->luma_interp : CONVERT_INTERP_BILINEAR);
    structure->antialias = options->antialias || !structure->resizes;
    structure->interlaced =
        convert_given_or(-1, options->interl, !!(frame->flags & AV_FRAME_FLAG_INTERLACED)) &&
        has_two_fields(in, crop);

    structure->tonemap = ff_convert_choose_tonemap(options, structure);
    structure->dither  = convert_given_or(
         -1, options->dither,
         out->depth <= 10 && (loses_bits(in, out) || structure->tonemap != CONVERT_TONEMAP_NONE));
    structure->clamp =
        convert_given_or(-1, options->clamp,
                         !in->layout.is_float && structure->out.tags.transfer != AVCOL_TRC_LINEAR);
    structure->adjustable = options->adjusting || adjusts_cheaply(structure);
    structure->normalises = normalises(&options->normalisation);
    structure->tensor     = options->tensor;
}

static void choose_values(ConvertValues *values, ConvertResolver *resolver,
                          const ConvertStructure *structure, const AVFrame *frame)
{
    const ConvertOptions *options = resolver->options;

    if (structure->tonemap != CONVERT_TONEMAP_NONE)
        values->peak = ff_convert_source_peak(&resolver->notices, options, frame);
    values->controls      = options->controls;
    values->normalisation = options->normalisation;
    for (int c = 0; c < 4; c++)
        values->pad_colour[c] = options->pad_color[c] / 255.0;
}

/** Logs each guess that the conversion depends on, and stamps the tag that follows from it. */
static void own_up_to_guesses(ConvertResolver *resolver, const ConvertRequest *request,
                              const ConvertTags *known, ConvertTags *stamp, int uses_matrix)
{
    const ConvertSide *in = &request->structure.in, *out = &request->structure.out;
    const ConvertExtent *size = &request->geometry.in;
    ConvertNotices *notices   = &resolver->notices;
    const int regrids = in->format.layout.log2_chroma_w != out->format.layout.log2_chroma_w ||
                        in->format.layout.log2_chroma_h != out->format.layout.log2_chroma_h;

    if (uses_matrix) {
        stamp->matrix = out->tags.matrix;
        if (known->matrix == AVCOL_SPC_UNSPECIFIED)
            ff_convert_notify(notices, NOTICE_MATRIX,
                              size->width >= 1280 || size->height > 576 ? AV_LOG_WARNING
                                                                        : AV_LOG_INFO,
                              "The input has no matrix tag: assuming BT.601. If it is HD video, it "
                              "probably needs in_color_matrix=bt709.\n");
    }
    if (uses_matrix || in->tags.range != out->tags.range || resolver->options->adjusting) {
        stamp->range = out->tags.range;
        if (known->range == AVCOL_RANGE_UNSPECIFIED)
            ff_convert_notify(notices, NOTICE_RANGE, AV_LOG_INFO,
                              "The input has no range tag: assuming limited (in_range).\n");
    }
    if (uses_matrix || regrids || request->structure.turn ||
        in->tags.chroma_loc != out->tags.chroma_loc ||
        in->format.full_range != out->format.full_range) {
        stamp->chroma_loc = out->tags.chroma_loc;
        if (known->chroma_loc == AVCHROMA_LOC_UNSPECIFIED && convert_is_subsampled(&in->format) &&
            (uses_matrix || out->format.model != CONVERT_MODEL_GRAY))
            ff_convert_notify(
                notices, NOTICE_CHROMA_LOC, AV_LOG_INFO,
                "The input has no chroma location tag: assuming %s (in_chroma_loc).\n",
                av_chroma_location_name(in->tags.chroma_loc));
    }
    if (request->structure.via_light) {
        stamp->primaries = out->tags.primaries;
        stamp->transfer  = out->tags.transfer;
        if (known->primaries == AVCOL_PRI_UNSPECIFIED)
            ff_convert_notify(notices, NOTICE_PRIMARIES, AV_LOG_INFO,
                              "The input has no primaries tag: assuming BT.709 (in_primaries).\n");
        if (known->transfer == AVCOL_TRC_UNSPECIFIED)
            ff_convert_notify(notices, NOTICE_TRANSFER, AV_LOG_INFO,
                              "The input has no transfer tag: assuming BT.709 (in_transfer).\n");
    }
}

int ff_convert_resolve(ConvertResolver *resolver, ConvertRequest *request, ConvertTags *stamp,
                       const AVFrame *frame)
{
    const ConvertOptions *options = resolver->options;
    ConvertStructure *structure   = &request->structure;
    ConvertSide *in = &structure->in, *out = &structure->out;
    const ConvertTags known = ff_convert_known_tags(&options->in, &in->format, frame);
    const uint8_t *pad      = options->pad_color;
    void *log               = resolver->notices.log;
    int changes_matrix, uses_matrix, ret;

    structure->resizes = convert_resizes(&request->geometry);
    structure->pads    = convert_leaves_padding(&request->geometry.out);
    structure->turn    = request->geometry.turn;

    *stamp    = ff_convert_wanted_tags(&options->out, &resolver->demands, structure, &known);
    in->tags  = ff_convert_guess_tags(&known, &in->format);
    out->tags = ff_convert_guess_tags(stamp, &out->format);
    if (stamp->chroma_loc == AVCHROMA_LOC_UNSPECIFIED)
        out->tags.chroma_loc = in->tags.chroma_loc;

    changes_matrix       = !ff_convert_same_matrix(in->tags.matrix, out->tags.matrix);
    structure->via_light = ff_convert_changes_light(&in->tags, &out->tags) ||
                           (changes_matrix && (convert_matrix_needs_light(in->tags.matrix) ||
                                               convert_matrix_needs_light(out->tags.matrix)));
    uses_matrix = changes_matrix || structure->via_light ||
                  (structure->pads && (pad[0] != pad[1] || pad[0] != pad[2]));

    if (uses_matrix && !resolver->probing &&
        ((ret = check_matrix(log, &in->tags, "in")) < 0 ||
         (ret = check_matrix(log, &out->tags, "out")) < 0))
        return ret;
    if (structure->via_light && ((ret = check_light(log, &in->tags, "in")) < 0 ||
                                 (ret = check_light(log, &out->tags, "out")) < 0))
        return ret;

    choose_methods(structure, options, &request->geometry.in.area, frame);
    if (structure->interlaced && structure->turn & CONVERT_TURN_SWAP) {
        structure->interlaced = 0;
        ff_convert_notify(&resolver->notices, NOTICE_TURNED_FIELDS, AV_LOG_WARNING,
                          "A quarter turn treats interlaced frames as progressive. Deinterlace "
                          "them first, with bwdif_cuda.\n");
    }
    choose_values(&request->values, resolver, structure, frame);
    ff_convert_warn_of_hdr(&resolver->notices, options, structure, frame);
    own_up_to_guesses(resolver, request, &known, stamp, uses_matrix);

    if (out->format.model == CONVERT_MODEL_GRAY)
        stamp->matrix = AVCOL_SPC_UNSPECIFIED;
    if (!convert_is_subsampled(&out->format))
        stamp->chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    if (!out->format.has_alpha)
        stamp->alpha_mode = CONVERT_ALPHA_UNSPECIFIED;
    return 0;
}
