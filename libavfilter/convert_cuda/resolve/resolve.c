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

#include "libavfilter/convert_cuda/compat.h"

#include "libavfilter/convert_cuda/colour/matrix.h"
#include "hdr.h"
#include "notice.h"
#include "libavfilter/convert_cuda/request/request.h"
#include "libavfilter/convert_cuda/colour/transfer.h"

static int first_given(int unspecified, int value, int otherwise)
{
    return value != unspecified ? value : otherwise;
}

/** What is known of the input: the options, else the frame's tags, else what the format implies. */
static ConvertTags known_tags(const ConvertTags *option, const ConvertFormat *format,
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

    tags.matrix     = first_given(AVCOL_SPC_UNSPECIFIED, option->matrix, tags.matrix);
    tags.range      = first_given(AVCOL_RANGE_UNSPECIFIED, option->range, tags.range);
    tags.chroma_loc = first_given(AVCHROMA_LOC_UNSPECIFIED, option->chroma_loc, tags.chroma_loc);
    tags.primaries  = first_given(AVCOL_PRI_UNSPECIFIED, option->primaries, tags.primaries);
    tags.transfer   = first_given(AVCOL_TRC_UNSPECIFIED, option->transfer, tags.transfer);
    tags.alpha_mode = first_given(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, tags.alpha_mode);

    if (format->model != CONVERT_MODEL_YUV) {
        tags.matrix     = AVCOL_SPC_RGB;
        tags.chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    } else if (tags.matrix == AVCOL_SPC_RGB && convert_is_subsampled(format)) {
        tags.matrix = AVCOL_SPC_UNSPECIFIED; // left over from an RGB source
    }
    return tags;
}

static ConvertTags with_guesses(const ConvertTags *tags, const ConvertFormat *format)
{
    return (ConvertTags){
        .matrix     = first_given(AVCOL_SPC_UNSPECIFIED, tags->matrix, AVCOL_SPC_BT470BG),
        .range      = format->layout.is_float
                          ? AVCOL_RANGE_JPEG
                          : first_given(AVCOL_RANGE_UNSPECIFIED, tags->range, AVCOL_RANGE_MPEG),
        .chroma_loc = first_given(AVCHROMA_LOC_UNSPECIFIED, tags->chroma_loc,
                                  format->full_range ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT),
        .primaries  = first_given(AVCOL_PRI_UNSPECIFIED, tags->primaries, AVCOL_PRI_BT709),
        .transfer   = first_given(AVCOL_TRC_UNSPECIFIED, tags->transfer, AVCOL_TRC_BT709),
        .alpha_mode = first_given(CONVERT_ALPHA_UNSPECIFIED, tags->alpha_mode, CONVERT_STRAIGHT),
    };
}

int ff_convert_matrix_for_primaries(int primaries)
{
    switch (primaries) {
    case AVCOL_PRI_BT709:
        return AVCOL_SPC_BT709;
    case AVCOL_PRI_BT470M:
        return AVCOL_SPC_FCC;
    case AVCOL_PRI_BT470BG:
        return AVCOL_SPC_BT470BG;
    case AVCOL_PRI_SMPTE170M:
        return AVCOL_SPC_SMPTE170M;
    case AVCOL_PRI_SMPTE240M:
        return AVCOL_SPC_SMPTE240M;
    case AVCOL_PRI_BT2020:
        return AVCOL_SPC_BT2020_NCL;
    default:
        return AVCOL_SPC_UNSPECIFIED;
    }
}

/** The option; else the value that the input leads to, unless downstream will not have it. */
static int settle(int unspecified, int option, const ConvertDemand *demand, int natural)
{
    return first_given(unspecified, option,
                       demand->allowed >> natural & 1 ? natural : demand->value);
}

static int output_matrix(const ConvertResolver *resolver, const ConvertRequest *request,
                         const ConvertTags *known, int transfer)
{
    const ConvertTags *option   = &resolver->options->out;
    const ConvertFormat *format = &request->out.format;
    const int keeps_gbr         = request->in.format.model == CONVERT_MODEL_YUV &&
                          format->model == CONVERT_MODEL_YUV && !convert_is_subsampled(format);
    int natural = known->matrix;

    if (format->model == CONVERT_MODEL_RGB)
        return AVCOL_SPC_RGB;
    if (natural == AVCOL_SPC_RGB && !keeps_gbr)
        natural = AVCOL_SPC_BT470BG;
    if (natural == AVCOL_SPC_ICTCP && transfer != known->transfer && !convert_is_hdr(transfer))
        natural = AVCOL_SPC_BT2020_NCL;
    natural = first_given(AVCOL_SPC_UNSPECIFIED, ff_convert_matrix_for_primaries(option->primaries),
                          natural);

    if (format->model == CONVERT_MODEL_GRAY)
        return option->matrix == AVCOL_SPC_RGB
                   ? natural
                   : first_given(AVCOL_SPC_UNSPECIFIED, option->matrix, natural);
    // BT.601 has two tags, and the option's names all stand for one of them.
    if (option->matrix != AVCOL_SPC_UNSPECIFIED &&
        ff_convert_same_matrix(option->matrix, resolver->demands.matrix.value))
        return resolver->demands.matrix.value;
    return settle(AVCOL_SPC_UNSPECIFIED, option->matrix, &resolver->demands.matrix, natural);
}

/** The output's tags, unspecified wherever they just follow an unspecified input. */
static ConvertTags wanted_tags(const ConvertResolver *resolver, const ConvertRequest *request,
                               const ConvertTags *known)
{
    const ConvertTags *option     = &resolver->options->out;
    const ConvertDemands *demands = &resolver->demands;
    const ConvertFormat *in = &request->in.format, *out = &request->out.format;
    ConvertTags tags = {
        .chroma_loc = first_given(AVCHROMA_LOC_UNSPECIFIED, option->chroma_loc, known->chroma_loc),
        .primaries  = first_given(AVCOL_PRI_UNSPECIFIED, option->primaries, known->primaries),
        .transfer   = first_given(AVCOL_TRC_UNSPECIFIED, option->transfer, known->transfer),
        .alpha_mode = settle(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, &demands->alpha_mode,
                             in->has_alpha ? known->alpha_mode : demands->alpha_mode.value),
    };

    tags.matrix = output_matrix(resolver, request, known, tags.transfer);
    if (out->full_range || out->layout.is_float)
        tags.range = AVCOL_RANGE_JPEG;
    else if (out->model != CONVERT_MODEL_YUV)
        tags.range = first_given(AVCOL_RANGE_UNSPECIFIED, option->range, AVCOL_RANGE_JPEG);
    else
        tags.range = settle(AVCOL_RANGE_UNSPECIFIED, option->range, &demands->range,
                            in->model == CONVERT_MODEL_YUV ? known->range : AVCOL_RANGE_MPEG);
    // Unwanted alpha is dropped as it is, whatever the link would have liked.
    if (!out->has_alpha)
        tags.alpha_mode =
            first_given(CONVERT_ALPHA_UNSPECIFIED, option->alpha_mode, known->alpha_mode);
    return tags;
}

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
static int has_two_fields(const ConvertSide *side)
{
    const int shift = side->format.layout.log2_chroma_h;

    return AV_CEIL_RSHIFT(side->area.bottom, shift) - (side->area.top >> shift) >= 2;
}

static void choose_methods(ConvertResolver *resolver, ConvertRequest *request, const AVFrame *frame)
{
    const ConvertOptions *options = resolver->options;
    const ConvertFormat *in = &request->in.format, *out = &request->out.format;
    const int resizes = convert_resizes(request);

    request->luma_interp =
        first_given(CONVERT_INTERP_AUTO, options->interp_algo, CONVERT_INTERP_BICUBIC);
    request->chroma_interp = first_given(CONVERT_INTERP_AUTO, options->chroma_filter,
                                         resizes ? request->luma_interp : CONVERT_INTERP_BILINEAR);
    request->antialias     = options->antialias || !resizes;
    request->interlaced =
        first_given(-1, options->interl, !!(frame->flags & AV_FRAME_FLAG_INTERLACED)) &&
        has_two_fields(&request->in);

    request->tonemap = ff_convert_choose_tonemap(options, request);
    if (request->tonemap != CONVERT_TONEMAP_NONE)
        request->peak = ff_convert_source_peak(resolver, frame);
    request->dither = first_given(
        -1, options->dither,
        out->depth <= 10 && (loses_bits(in, out) || request->tonemap != CONVERT_TONEMAP_NONE));
    request->clamp = first_given(
        -1, options->clamp, !in->layout.is_float && request->out.tags.transfer != AVCOL_TRC_LINEAR);

    request->tensor        = options->tensor;
    request->adjusting     = options->adjusting;
    request->controls      = options->controls;
    request->normalisation = options->normalisation;
    memcpy(request->pad_color, options->pad_color, sizeof(request->pad_color));
}

/** Logs each guess that the conversion depends on, and stamps the tag that follows from it. */
static void own_up_to_guesses(ConvertResolver *resolver, const ConvertRequest *request,
                              const ConvertTags *known, ConvertTags *stamp, int uses_matrix)
{
    const ConvertSide *in = &request->in, *out = &request->out;
    const int regrids = in->format.layout.log2_chroma_w != out->format.layout.log2_chroma_w ||
                        in->format.layout.log2_chroma_h != out->format.layout.log2_chroma_h;

    if (uses_matrix) {
        stamp->matrix = out->tags.matrix;
        if (known->matrix == AVCOL_SPC_UNSPECIFIED)
            ff_convert_notify(resolver, NOTICE_MATRIX,
                              in->width >= 1280 || in->height > 576 ? AV_LOG_WARNING : AV_LOG_INFO,
                              "The input has no matrix tag: assuming BT.601. If it is HD video, it "
                              "probably needs in_color_matrix=bt709.\n");
    }
    if (uses_matrix || in->tags.range != out->tags.range || request->adjusting) {
        stamp->range = out->tags.range;
        if (known->range == AVCOL_RANGE_UNSPECIFIED)
            ff_convert_notify(resolver, NOTICE_RANGE, AV_LOG_INFO,
                              "The input has no range tag: assuming limited (in_range).\n");
    }
    if (uses_matrix || regrids || in->tags.chroma_loc != out->tags.chroma_loc ||
        in->format.full_range != out->format.full_range) {
        stamp->chroma_loc = out->tags.chroma_loc;
        if (known->chroma_loc == AVCHROMA_LOC_UNSPECIFIED && convert_is_subsampled(&in->format) &&
            (uses_matrix || out->format.model != CONVERT_MODEL_GRAY))
            ff_convert_notify(
                resolver, NOTICE_CHROMA_LOC, AV_LOG_INFO,
                "The input has no chroma location tag: assuming %s (in_chroma_loc).\n",
                av_chroma_location_name(in->tags.chroma_loc));
    }
    if (request->via_light) {
        stamp->primaries = out->tags.primaries;
        stamp->transfer  = out->tags.transfer;
        if (known->primaries == AVCOL_PRI_UNSPECIFIED)
            ff_convert_notify(resolver, NOTICE_PRIMARIES, AV_LOG_INFO,
                              "The input has no primaries tag: assuming BT.709 (in_primaries).\n");
        if (known->transfer == AVCOL_TRC_UNSPECIFIED)
            ff_convert_notify(resolver, NOTICE_TRANSFER, AV_LOG_INFO,
                              "The input has no transfer tag: assuming BT.709 (in_transfer).\n");
    }
}

int ff_convert_resolve(ConvertResolver *resolver, ConvertRequest *request, ConvertTags *stamp,
                       const AVFrame *frame)
{
    ConvertSide *in = &request->in, *out = &request->out;
    const ConvertTags known = known_tags(&resolver->options->in, &in->format, frame);
    const uint8_t *pad      = resolver->options->pad_color;
    int changes_matrix, uses_matrix, ret;

    *stamp    = wanted_tags(resolver, request, &known);
    in->tags  = with_guesses(&known, &in->format);
    out->tags = with_guesses(stamp, &out->format);
    if (stamp->chroma_loc == AVCHROMA_LOC_UNSPECIFIED)
        out->tags.chroma_loc = in->tags.chroma_loc;

    changes_matrix     = !ff_convert_same_matrix(in->tags.matrix, out->tags.matrix);
    request->via_light = ff_convert_changes_light(&in->tags, &out->tags) ||
                         (changes_matrix && (convert_matrix_needs_light(in->tags.matrix) ||
                                             convert_matrix_needs_light(out->tags.matrix)));
    uses_matrix = changes_matrix || request->via_light ||
                  (!convert_fills_frame(out) && (pad[0] != pad[1] || pad[0] != pad[2]));

    if (uses_matrix && !resolver->probing &&
        ((ret = check_matrix(resolver->log, &in->tags, "in")) < 0 ||
         (ret = check_matrix(resolver->log, &out->tags, "out")) < 0))
        return ret;
    if (request->via_light && ((ret = check_light(resolver->log, &in->tags, "in")) < 0 ||
                               (ret = check_light(resolver->log, &out->tags, "out")) < 0))
        return ret;

    choose_methods(resolver, request, frame);
    ff_convert_warn_of_hdr(resolver, request, frame);
    own_up_to_guesses(resolver, request, &known, stamp, uses_matrix);

    if (out->format.model == CONVERT_MODEL_GRAY)
        stamp->matrix = AVCOL_SPC_UNSPECIFIED;
    if (!convert_is_subsampled(&out->format))
        stamp->chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    if (!out->format.has_alpha)
        stamp->alpha_mode = CONVERT_ALPHA_UNSPECIFIED;
    return 0;
}
