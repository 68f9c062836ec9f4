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

#include "guesses.h"
#include "tags.h"

static int is_hd(int width, int height)
{
    return width >= 1280 || height > 576;
}

static int guess_matrix(const ConvertOptions *options, const AVFrame *frame)
{
    return convert_given_or(CONVERT_GUESS_BY_SIZE, options->guess_matrix,
                            is_hd(frame->width, frame->height) ? AVCOL_SPC_BT709
                                                               : AVCOL_SPC_BT470BG);
}

/** Remuxing and re-encoding often keep the matrix and HDR10's metadata, and lose the other tags. */
static ConvertTags guess_light(const ConvertTags *known, const ConvertFormat *format,
                               const AVFrame *frame)
{
    const int is_wide =
        (known->matrix == AVCOL_SPC_BT2020_NCL || known->matrix == AVCOL_SPC_BT2020_CL) &&
        convert_given_or(AVCOL_PRI_UNSPECIFIED, known->primaries, AVCOL_PRI_BT2020) ==
            AVCOL_PRI_BT2020;
    const int is_pq = is_wide && format->depth >= 10 &&
                      (av_frame_get_side_data(frame, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA) ||
                       av_frame_get_side_data(frame, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL));

    return (ConvertTags){ .primaries = is_wide ? AVCOL_PRI_BT2020 : AVCOL_PRI_BT709,
                          .transfer  = is_pq ? AVCOL_TRC_SMPTE2084 : AVCOL_TRC_BT709 };
}

static ConvertTags fill_in(const ConvertTags *tags, const ConvertTags *guess,
                           const ConvertFormat *format)
{
    return (ConvertTags){
        .matrix = convert_given_or(AVCOL_SPC_UNSPECIFIED, tags->matrix, guess->matrix),
        .range  = format->layout.is_float
                      ? AVCOL_RANGE_JPEG
                      : convert_given_or(AVCOL_RANGE_UNSPECIFIED, tags->range, AVCOL_RANGE_MPEG),
        .chroma_loc =
            convert_given_or(AVCHROMA_LOC_UNSPECIFIED, tags->chroma_loc, guess->chroma_loc),
        .primaries = convert_given_or(AVCOL_PRI_UNSPECIFIED, tags->primaries, guess->primaries),
        .transfer  = convert_given_or(AVCOL_TRC_UNSPECIFIED, tags->transfer, guess->transfer),
        .alpha_mode =
            convert_given_or(CONVERT_ALPHA_UNSPECIFIED, tags->alpha_mode, CONVERT_STRAIGHT),
    };
}

void ff_convert_guess_tags(ConvertStructure *structure, const ConvertTags *known,
                           const ConvertTags *wanted, const ConvertOptions *options,
                           const AVFrame *frame)
{
    ConvertSide *in = &structure->in, *out = &structure->out;
    ConvertTags guess = guess_light(known, &in->format, frame);

    guess.matrix =
        known->matrix == AVCOL_SPC_UNSPECIFIED ? guess_matrix(options, frame) : AVCOL_SPC_BT470BG;
    guess.chroma_loc = in->format.full_range ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_LEFT;
    in->tags         = fill_in(known, &guess, &in->format);
    guess.chroma_loc = in->tags.chroma_loc;
    out->tags        = fill_in(wanted, &guess, &out->format);
}

static void own_up_to_matrix(ConvertNotices *notices, const ConvertRequest *request)
{
    const ConvertExtent *size = &request->geometry.in;

    if (request->structure.in.tags.matrix == AVCOL_SPC_BT709)
        ff_convert_notify(
            notices, NOTICE_MATRIX, AV_LOG_INFO,
            "The input has no matrix tag: assuming BT.709 (guess_matrix, in_color_matrix).\n");
    else
        ff_convert_notify(
            notices, NOTICE_MATRIX, is_hd(size->width, size->height) ? AV_LOG_WARNING : AV_LOG_INFO,
            "The input has no matrix tag: assuming BT.601. If it is HD video, it "
            "probably needs in_color_matrix=bt709; guess_matrix=size suits any file.\n");
}

/** A guess also matters where it is the reason that an out_ option has nothing to do. */
static void own_up_to_light(ConvertNotices *notices, const ConvertOptions *options,
                            const ConvertStructure *structure, const ConvertTags *known)
{
    const ConvertTags *in = &structure->in.tags;

    if (known->primaries == AVCOL_PRI_UNSPECIFIED) {
        if (in->primaries == AVCOL_PRI_BT2020 &&
            (structure->via_light || options->out.primaries != AVCOL_PRI_UNSPECIFIED))
            ff_convert_notify(notices, NOTICE_PRIMARIES, AV_LOG_WARNING,
                              "The input has BT.2020's matrix and no primaries tag: assuming "
                              "BT.2020 (in_primaries).\n");
        else if (structure->via_light)
            ff_convert_notify(notices, NOTICE_PRIMARIES, AV_LOG_INFO,
                              "The input has no primaries tag: assuming BT.709 (in_primaries).\n");
    }
    if (known->transfer == AVCOL_TRC_UNSPECIFIED) {
        if (in->transfer == AVCOL_TRC_SMPTE2084 &&
            (structure->via_light || options->out.transfer != AVCOL_TRC_UNSPECIFIED))
            ff_convert_notify(
                notices, NOTICE_TRANSFER, AV_LOG_WARNING,
                "The input has HDR metadata and no transfer tag: assuming PQ (in_transfer).\n");
        else if (structure->via_light)
            ff_convert_notify(notices, NOTICE_TRANSFER, AV_LOG_INFO,
                              "The input has no transfer tag: assuming BT.709 (in_transfer).\n");
    }
}

static void own_up_to_xyz(ConvertNotices *notices, const ConvertOptions *options,
                          const ConvertSide *out)
{
    if (!convert_names_light(&options->out))
        ff_convert_notify(notices, NOTICE_XYZ, AV_LOG_INFO,
                          "XYZ is converted to BT.709 (out_primaries, out_transfer). If white "
                          "looks bluish, add xyz_white=d65.\n");
    else if (options->out.primaries == AVCOL_PRI_UNSPECIFIED &&
             out->tags.transfer != AVCOL_TRC_LINEAR)
        ff_convert_notify(notices, NOTICE_XYZ, AV_LOG_WARNING,
                          "The output keeps XYZ's primaries, which few players show rightly. Add "
                          "out_primaries=bt709, or out_primaries=smpte428 to keep them.\n");
}

void ff_convert_own_up_to_guesses(ConvertNotices *notices, const ConvertOptions *options,
                                  const ConvertRequest *request, const ConvertTags *known,
                                  ConvertTags *stamp, int uses_matrix)
{
    const ConvertSide *in = &request->structure.in, *out = &request->structure.out;
    const int regrids = in->format.layout.log2_chroma_w != out->format.layout.log2_chroma_w ||
                        in->format.layout.log2_chroma_h != out->format.layout.log2_chroma_h;

    if (uses_matrix) {
        stamp->matrix = out->tags.matrix;
        if (known->matrix == AVCOL_SPC_UNSPECIFIED)
            own_up_to_matrix(notices, request);
    }
    if (uses_matrix || in->tags.range != out->tags.range || options->adjusting) {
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
    }
    own_up_to_light(notices, options, &request->structure, known);
    if (in->format.is_xyz && !out->format.is_xyz)
        own_up_to_xyz(notices, options, out);
}
