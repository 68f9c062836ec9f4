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

/**
 * @file
 * Where a picture lies in its frame, and what a turn does to that.
 */

#ifndef AVFILTER_CONVERT_CUDA_REQUEST_EXTENT_H
#define AVFILTER_CONVERT_CUDA_REQUEST_EXTENT_H

#include "format.h"

/** A frame's size, and the part of it that holds the picture. */
typedef struct ConvertExtent {
    int width, height;
    /** The crop of the input, and where it lands on the output. There, it may cross the edges. */
    ConvertRect area;
    /** How much of the outermost pixels of that a crop leaves out on each side, in fine units. */
    ConvertRect inset;
} ConvertExtent;

static inline int convert_rect_width(const ConvertRect *rect)
{
    return rect->right - rect->left;
}

static inline int convert_rect_height(const ConvertRect *rect)
{
    return rect->bottom - rect->top;
}

static inline ConvertFine convert_fine_width(const ConvertExtent *extent)
{
    return convert_rect_width(&extent->area) * CONVERT_FINE_PIXEL - extent->inset.left -
           extent->inset.right;
}

static inline ConvertFine convert_fine_height(const ConvertExtent *extent)
{
    return convert_rect_height(&extent->area) * CONVERT_FINE_PIXEL - extent->inset.top -
           extent->inset.bottom;
}

static inline ConvertRect convert_move_rect(ConvertRect rect, int x, int y)
{
    return (ConvertRect){ rect.left + x, rect.top + y, rect.right + x, rect.bottom + y };
}

static inline ConvertExtent convert_whole_frame(int width, int height)
{
    return (ConvertExtent){ width, height, { 0, 0, width, height } };
}

/** The part of the picture that is inside the frame. */
static inline ConvertRect convert_visible_area(const ConvertExtent *extent)
{
    const ConvertRect *area = &extent->area;

    return (ConvertRect){ FFMAX(area->left, 0), FFMAX(area->top, 0),
                          FFMIN(area->right, extent->width), FFMIN(area->bottom, extent->height) };
}

static inline int convert_fills_frame(const ConvertExtent *extent)
{
    return !extent->area.left && !extent->area.top && extent->area.right == extent->width &&
           extent->area.bottom == extent->height;
}

static inline int convert_leaves_padding(const ConvertExtent *extent)
{
    const ConvertRect visible = convert_visible_area(extent);

    return convert_rect_width(&visible) < extent->width ||
           convert_rect_height(&visible) < extent->height;
}

/** The turn that does what `first` and then `second` do. */
static inline int convert_chain_turns(int first, int second)
{
    const int both = CONVERT_TURN_MIRROR_X | CONVERT_TURN_MIRROR_Y, mirrors = second & both;
    const int changes_axis = first & CONVERT_TURN_SWAP && mirrors && mirrors != both;

    return first ^ second ^ (changes_axis ? both : 0);
}

static inline int convert_invert_turn(int turn)
{
    const int swap = turn & CONVERT_TURN_SWAP;

    return convert_chain_turns(swap, turn ^ swap);
}

static inline ConvertExtent convert_turn_extent(ConvertExtent extent, int turn)
{
    const ConvertRect old = extent.area;
    ConvertRect *area     = &extent.area;

    if (turn & CONVERT_TURN_MIRROR_X) {
        area->left  = extent.width - old.right;
        area->right = extent.width - old.left;
        FFSWAP(int, extent.inset.left, extent.inset.right);
    }
    if (turn & CONVERT_TURN_MIRROR_Y) {
        area->top    = extent.height - old.bottom;
        area->bottom = extent.height - old.top;
        FFSWAP(int, extent.inset.top, extent.inset.bottom);
    }
    if (turn & CONVERT_TURN_SWAP) {
        FFSWAP(int, extent.width, extent.height);
        FFSWAP(int, area->left, area->top);
        FFSWAP(int, area->right, area->bottom);
        FFSWAP(int, extent.inset.left, extent.inset.top);
        FFSWAP(int, extent.inset.right, extent.inset.bottom);
    }
    return extent;
}

/** Only its subsampling changes: 4:2:2 on its side is 4:4:0. */
static inline ConvertFormat convert_turn_format(ConvertFormat format, int turn)
{
    if (turn & CONVERT_TURN_SWAP)
        FFSWAP(int, format.layout.log2_chroma_w, format.layout.log2_chroma_h);
    return format;
}

/** Narrows the input to a part of its crop, as seen after the turn. The part's size is ignored. */
static inline ConvertExtent convert_narrow_source(const ConvertExtent *in, int turn,
                                                  const ConvertExtent *part)
{
    ConvertExtent upright = convert_turn_extent(*in, turn);

    upright.area  = convert_move_rect(part->area, upright.area.left, upright.area.top);
    upright.inset = part->inset;
    return convert_turn_extent(upright, convert_invert_turn(turn));
}

/** The same for whole pixels. */
static inline ConvertRect convert_source_rect(const ConvertExtent *in, int turn, ConvertRect rect)
{
    return convert_narrow_source(in, turn, &(ConvertExtent){ .area = rect }).area;
}

#endif /* AVFILTER_CONVERT_CUDA_REQUEST_EXTENT_H */
