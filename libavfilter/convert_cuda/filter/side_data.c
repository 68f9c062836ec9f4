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
#include "libavfilter/convert_cuda/resolve/tags.h"

#include "link_compat.h"
#include "side_data.h"

static int is_hdr_metadata(enum AVFrameSideDataType type)
{
    return type == AV_FRAME_DATA_MASTERING_DISPLAY_METADATA ||
           type == AV_FRAME_DATA_CONTENT_LIGHT_LEVEL;
}

int ff_convert_has_hdr_metadata(const AVFilterLink *link)
{
    return ff_compat_link_side_data(link, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA) ||
           ff_compat_link_side_data(link, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL);
}

/** It goes even if the input was SDR already, or is taken to be. */
static int has_no_place_in_output(const ConvertOptions *options, enum AVFrameSideDataType type)
{
    const int is_for_hdr = type == AV_FRAME_DATA_AMBIENT_VIEWING_ENVIRONMENT ||
                           (ff_compat_depends_on_colour(type) && type != AV_FRAME_DATA_ICC_PROFILE);

    return is_for_hdr && options->out.transfer != AVCOL_TRC_UNSPECIFIED &&
           !convert_is_hdr(options->out.transfer);
}

static int changes_light(const ConvertRequest *request)
{
    return ff_convert_changes_light(&request->structure.in.tags, &request->structure.out.tags);
}

void ff_convert_prune_link(AVFilterContext *ctx, const ConvertOptions *options,
                           const ConvertRequest *probe, int crop_varies)
{
    const int moves_pixels     = crop_varies || !convert_keeps_pixels(&probe->geometry);
    const int may_change_light = convert_names_light(&options->out) || changes_light(probe);

    for (int i = 0; i < ff_compat_count_link_side_data(ctx->inputs[0]); i++) {
        const enum AVFrameSideDataType type = ff_compat_link_side_data_type(ctx->inputs[0], i);
        // HDR metadata is for PQ and BT.2020, and the probe has taken the input to be that.
        const int new_light = is_hdr_metadata(type) ? changes_light(probe) : may_change_light;

        if ((moves_pixels && ff_compat_depends_on_size(type)) ||
            (new_light && ff_compat_depends_on_colour(type)) ||
            has_no_place_in_output(options, type))
            ff_compat_remove_link_side_data(ctx->outputs[0], type);
    }
}

/** An RPU is for the very codes that it came with. */
static int changes_codes(const ConvertStructure *structure)
{
    return structure->reshapes || convert_has_lut(&structure->lut) ||
           structure->in.tags.range != structure->out.tags.range ||
           !ff_convert_same_matrix(structure->in.tags.matrix, structure->out.tags.matrix);
}

static int stays_on_frame(const AVFilterContext *ctx, enum AVFrameSideDataType type,
                          const ConvertRequest *request)
{
    // A frame of another size than the link's is resized, whatever the link expected.
    if (ff_compat_depends_on_size(type) && !convert_keeps_pixels(&request->geometry))
        return 0;
    if (changes_codes(&request->structure) &&
        (type == AV_FRAME_DATA_DOVI_METADATA || type == AV_FRAME_DATA_DOVI_RPU_BUFFER))
        return 0;
    // What becomes of a display matrix depends on its own angle.
    if (type != AV_FRAME_DATA_DISPLAYMATRIX && ff_compat_link_side_data(ctx->inputs[0], type))
        return !!ff_compat_link_side_data(ctx->outputs[0], type);
    return !ff_compat_depends_on_colour(type) || !changes_light(request);
}

void ff_convert_prune_frame(const AVFilterContext *ctx, const ConvertOptions *options,
                            AVFrame *frame, const ConvertRequest *request)
{
    for (int i = 0; i < frame->nb_side_data;) {
        const enum AVFrameSideDataType type = frame->side_data[i]->type;

        // Removing a type moves only entries that have not been looked at.
        if (stays_on_frame(ctx, type, request) && !has_no_place_in_output(options, type))
            i++;
        else
            av_frame_remove_side_data(frame, type);
    }
}
