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

#include "dolby.h"
#include "guesses.h"
#include "hdr.h"
#include "mosaic.h"
#include "peak.h"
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

/** Refuses steps that have no meaning together. */
static int check_steps(void *log, const ConvertStructure *structure)
{
    const ConvertTags *out = &structure->out.tags;

    if (convert_has_lut(&structure->lut) && out->matrix == AVCOL_SPC_ICTCP)
        av_log(log, AV_LOG_ERROR,
               "lut needs R'G'B', which ictcp output lacks. Add out_color_matrix=bt2020nc.\n");
    else if (structure->xyz_white && structure->tonemap != CONVERT_TONEMAP_NONE &&
             out->primaries == AVCOL_PRI_SMPTE428)
        av_log(log, AV_LOG_ERROR,
               "xyz_white must be e when tone mapping to XYZ. Tone map to "
               "rgb48le:out_primaries=smpte432:out_transfer=bt709 in a filter before this one.\n");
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
    return ((to_yuv || to_rgb) && !structure->via_rgb) ||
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
        convert_has_two_fields(&in->layout, crop->top, crop->bottom);

    structure->tonemap  = ff_convert_choose_tonemap(options, structure);
    structure->measures = structure->tonemap != CONVERT_TONEMAP_NONE &&
                          structure->tonemap != CONVERT_TONEMAP_CLIP &&
                          options->peak_source == CONVERT_PEAK_MEASURE && options->peak == 0;
    structure->linear_white = (float)options->linear_white;
    structure->xyz_white    = options->xyz_white;
    structure->dither       = convert_given_or(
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

    if (structure->tonemap != CONVERT_TONEMAP_NONE && !structure->measures)
        values->brightness =
            ff_convert_stated_brightness(&resolver->notices, options, structure, frame);
    values->controls      = options->controls;
    values->normalisation = options->normalisation;
    for (int c = 0; c < 4; c++)
        values->pad_colour[c] = options->pad_color[c] / 255.0;
}

/** Settles the tags again, for the picture that Dolby Vision gives. */
static void take_as_hdr10(ConvertResolver *resolver, ConvertStructure *structure,
                          ConvertTags *known, ConvertTags *stamp, const AVFrame *frame)
{
    known->matrix    = AVCOL_SPC_BT2020_NCL;
    known->primaries = AVCOL_PRI_BT2020;
    known->transfer  = AVCOL_TRC_SMPTE2084;
    *stamp = ff_convert_wanted_tags(&resolver->options->out, &resolver->demands, structure, known);
    ff_convert_guess_tags(structure, known, stamp, resolver->options, frame);
    // Links are negotiated before any frame has shown its RPU.
    if (structure->out.format.model == CONVERT_MODEL_YUV &&
        !ff_convert_same_matrix(stamp->matrix, resolver->demands.matrix.value))
        ff_convert_notify(&resolver->notices, NOTICE_UNANNOUNCED_MATRIX, AV_LOG_WARNING,
                          "Dolby Vision gives BT.2020, but later filters expect the input's matrix "
                          "and may convert to that. "
                          "Add out_primaries=bt2020.\n");
}

int ff_convert_resolve(ConvertResolver *resolver, ConvertRequest *request, ConvertTags *stamp,
                       const AVFrame *frame)
{
    const ConvertOptions *options = resolver->options;
    ConvertStructure *structure   = &request->structure;
    ConvertSide *in = &structure->in, *out = &structure->out;
    ConvertTags known  = ff_convert_known_tags(&options->in, &in->format, frame);
    const uint8_t *pad = options->pad_color;
    void *log          = resolver->notices.log;
    int changes_matrix, uses_matrix, ret;

    structure->resizes = convert_resizes(&request->geometry);
    structure->pads    = convert_leaves_padding(&request->geometry.out);
    structure->turn    = request->geometry.turn;

    if (options->lut) {
        request->lut        = options->lut;
        structure->lut      = options->lut->shape;
        request->values.lut = options->lut->values;
    }

    *stamp = ff_convert_wanted_tags(&options->out, &resolver->demands, structure, &known);
    ff_convert_guess_tags(structure, &known, stamp, options, frame);
    structure->reshapes =
        ff_convert_choose_dolby(request, resolver->reshaping, &resolver->notices, options, frame);
    if (structure->reshapes)
        take_as_hdr10(resolver, structure, &known, stamp, frame);

    changes_matrix       = !ff_convert_same_matrix(in->tags.matrix, out->tags.matrix);
    structure->via_light = structure->reshapes || ff_convert_changes_light(&in->tags, &out->tags) ||
                           (changes_matrix && (convert_matrix_needs_light(in->tags.matrix) ||
                                               convert_matrix_needs_light(out->tags.matrix)));
    structure->via_rgb = structure->via_light || options->lut;
    uses_matrix        = changes_matrix || structure->via_light ||
                  (structure->pads && (pad[0] != pad[1] || pad[0] != pad[2]));

    if ((uses_matrix || options->lut) && !resolver->probing &&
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
    if ((ret = ff_convert_resolve_mosaic(request, options, log)) < 0 ||
        (!resolver->probing && (ret = check_steps(log, structure)) < 0))
        return ret;
    ff_convert_warn_of_hdr(&resolver->notices, options, structure);
    ff_convert_own_up_to_guesses(&resolver->notices, options, request, &known, stamp, uses_matrix);
    // A LUT rests on the same guesses, but changes no tag.
    if (options->lut)
        ff_convert_own_up_to_guesses(&resolver->notices, options, request, &known,
                                     &(ConvertTags){ 0 }, 1);

    if (out->format.model == CONVERT_MODEL_GRAY)
        stamp->matrix = AVCOL_SPC_UNSPECIFIED;
    if (!convert_is_subsampled(&out->format))
        stamp->chroma_loc = AVCHROMA_LOC_UNSPECIFIED;
    if (!out->format.has_alpha)
        stamp->alpha_mode = CONVERT_ALPHA_UNSPECIFIED;
    return 0;
}
