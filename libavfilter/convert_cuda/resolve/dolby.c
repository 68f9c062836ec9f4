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

#include "dolby.h"
#include "hdr.h"
#include "rpu.h"
#include "tags.h"

static int changes_colour(const ConvertStructure *structure)
{
    const ConvertTags *in = &structure->in.tags, *out = &structure->out.tags;

    return structure->out.format.model != structure->in.format.model || in->range != out->range ||
           !ff_convert_same_matrix(in->matrix, out->matrix) || ff_convert_changes_light(in, out) ||
           convert_has_lut(&structure->lut);
}

static int names_a_colour_space(const ConvertTags *option)
{
    return option->matrix != AVCOL_SPC_UNSPECIFIED || convert_names_light(option);
}

int ff_convert_choose_dolby(ConvertRequest *request, ConvertReshaping *reshaping,
                            ConvertNotices *notices, const ConvertOptions *options,
                            const AVFrame *frame)
{
    const ConvertStructure *structure = &request->structure;
    const ConvertFormat *in           = &structure->in.format;
    const AVDOVIMetadata *rpu = options->dolby_vision ? ff_convert_find_rpu(notices, frame) : NULL;
    const int is_needed       = rpu && convert_needs_rpu(rpu);

    // A base layer that needs its RPU is in no colour space that has a name, whatever its tags say.
    if (!rpu ||
        !(changes_colour(structure) || (is_needed && names_a_colour_space(&options->out)))) {
        if (is_needed)
            ff_convert_notify(notices, NOTICE_UNUSED_RPU, AV_LOG_WARNING,
                              "This Dolby Vision is only repacked, and looks purple and green "
                              "without its metadata. For SDR, add " CONVERT_SDR_OPTIONS ".\n");
        return 0;
    }
    if (!av_dovi_get_header(rpu)->disable_residual_flag) {
        ff_convert_notify(notices, NOTICE_UNUSED_RPU,
                          options->dolby_vision > 0 ? AV_LOG_WARNING : AV_LOG_INFO,
                          "This Dolby Vision has an enhancement layer (profile 7). Only its base "
                          "layer is used.\n");
        return 0;
    }
    if (!is_needed && options->dolby_vision < 0)
        return 0;
    if (in->model != CONVERT_MODEL_YUV || in->has_alpha) {
        ff_convert_notify(notices, NOTICE_UNUSED_RPU, AV_LOG_WARNING,
                          "Dolby Vision cannot be applied to %s. Put convert_cuda before the "
                          "filter that made it.\n",
                          ff_convert_format_name(in));
        return 0;
    }
    if (!ff_convert_read_rpu(&request->values.dolby, reshaping, rpu, notices))
        return 0;
    request->reshaping = reshaping;
    return 1;
}
