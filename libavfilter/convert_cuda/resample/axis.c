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

#include "axis.h"

/** @param turn  that the side's samples will be given, which their location already allows for */
static ConvertSampling sampling(const ConvertSide *side, const ConvertExtent *extent, int turn,
                                int chroma, enum ConvertDirection direction)
{
    static const uint8_t sitings[AVCHROMA_LOC_NB][CONVERT_DIRECTIONS] = {
        [AVCHROMA_LOC_LEFT] = { 0, 1 },       [AVCHROMA_LOC_CENTER] = { 1, 1 },
        [AVCHROMA_LOC_TOPLEFT] = { 0, 0 },    [AVCHROMA_LOC_TOP] = { 1, 0 },
        [AVCHROMA_LOC_BOTTOMLEFT] = { 0, 2 }, [AVCHROMA_LOC_BOTTOM] = { 1, 2 },
    };
    const ConvertRect *area = &extent->area, visible = convert_visible_area(extent);
    const int down = direction == CONVERT_DOWN;
    const int log2_step =
        down ? convert_log2_h(&side->format, chroma) : convert_log2_w(&side->format, chroma);
    const int siting      = sitings[side->tags.chroma_loc][turn & CONVERT_TURN_SWAP ? !down : down];
    const int is_mirrored = turn & (down ? CONVERT_TURN_MIRROR_Y : CONVERT_TURN_MIRROR_X);

    return (ConvertSampling){
        .start     = down ? area->top : area->left,
        .size      = down ? convert_rect_height(area) : convert_rect_width(area),
        .first     = down ? visible.top : visible.left,
        .last      = (down ? visible.bottom : visible.right) - 1,
        .log2_step = log2_step,
        .siting    = !log2_step    ? 0
                     : is_mirrored ? 2 - siting
                                   : siting,
    };
}

ConvertAxis ff_convert_axis(const ConvertStructure *structure, const ConvertGeometry *geometry,
                            int component, enum ConvertGrid grid, enum ConvertDirection direction)
{
    const int from_chroma =
        convert_is_chroma(component) && structure->in.format.model == CONVERT_MODEL_YUV;
    const ConvertRect *inset = &geometry->in.inset;
    const int to_chroma      = grid == CONVERT_GRID_CHROMA;
    const int chroma_interp  = structure->repeats_chroma >> direction & 1 ? CONVERT_INTERP_NEAREST
                                                                          : structure->chroma_interp;

    return (ConvertAxis){
        .in     = sampling(&structure->in, &geometry->in, 0, from_chroma, direction),
        .out    = sampling(&structure->out, &geometry->out, structure->turn, to_chroma, direction),
        .interp = from_chroma || to_chroma ? chroma_interp : structure->luma_interp,
        .antialias   = structure->antialias,
        .interlaced  = direction == CONVERT_DOWN && structure->interlaced,
        .inset_start = direction == CONVERT_DOWN ? inset->top : inset->left,
        .inset_end   = direction == CONVERT_DOWN ? inset->bottom : inset->right,
    };
}

ConvertAxis ff_convert_subsampling_axis(const ConvertStructure *structure,
                                        const ConvertGeometry *geometry,
                                        enum ConvertDirection direction)
{
    ConvertAxis axis = ff_convert_axis(structure, geometry, 0, CONVERT_GRID_CHROMA, direction);

    axis.in          = sampling(&structure->out, &geometry->out, 0, 0, direction);
    axis.interp      = structure->chroma_interp; // only the input's chroma is ever repeated
    axis.inset_start = axis.inset_end = 0;
    axis.interlaced &= axis.in.size > 1;
    return axis;
}

ConvertPosition ff_convert_source_position(const ConvertAxis *axis, int index)
{
    ConvertPosition position = convert_frame_position(axis, index);

    if (axis->interlaced) {
        position.numerator -= (index & 1) * position.denominator;
        position.denominator *= 2;
    }
    return position;
}

double ff_convert_axis_ratio(const ConvertAxis *axis)
{
    return (double)convert_position_step(axis) /
           (double)convert_frame_position(axis, 0).denominator;
}

int ff_convert_axis_is_copy(const ConvertAxis *axis)
{
    const ConvertPosition position = ff_convert_source_position(axis, 0);

    return ff_convert_axis_ratio(axis) == 1 && position.numerator % position.denominator == 0;
}
