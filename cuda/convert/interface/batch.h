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
 * What the host and the batch kernel agree on, and how a box becomes a crop and a picture.
 *
 * Boxes may be known to the GPU alone, so each block plans its own item, as for a crop that moves.
 * Whole sources of one size can instead have a still plan from the host.
 */

#ifndef CUDA_CONVERT_INTERFACE_BATCH_H
#define CUDA_CONVERT_INTERFACE_BATCH_H

#include "tile.h"

/* Of one launch. They are as many as fit the 4 KiB of arguments that every GPU takes. */
#define CONVERT_BATCH_SOURCES 16
#define CONVERT_BATCH_LISTED  80
#define CONVERT_NO_SOURCE     CONVERT_BATCH_SOURCES

#define CONVERT_BATCH_PATHS   2 ///< batches are never subsampled, so only the full grid has any
#define CONVERT_BATCH_ROUTES  3
#define CONVERT_LARGEST_FLOAT 3.40282347e38f
#define CONVERT_ITEM_BYTES    1024 ///< of shared memory, for a block's plan; after the light tables

#define CONVERT_LOG2_BLOCK_PIXELS 15 ///< a large box has a block for every so many of its pixels

/** A box is left, top, right and bottom. So a direction is the index of its lower edge. */
typedef struct ConvertBox {
    float edge[2 * CONVERT_DIRECTIONS];
} ConvertBox;

/** Laid out as AVConvertCUDAPlacement. */
typedef struct ConvertItemPlacement {
    ConvertBox box;
    ConvertRect picture;
} ConvertItemPlacement;

typedef struct ConvertBatchSource {
    unsigned long long address[4]; ///< of the plane that each component is loaded from
    int pitch[4];
    ConvertRect area;    ///< what the frame's crop fields leave
    double pixel_aspect; ///< after the turn
    int index;           ///< among all the sources of the call
    int unused;
} ConvertBatchSource;

typedef struct ConvertListedItem {
    ConvertBox box;
    unsigned short slot;
    unsigned short source; ///< among those of the launch, or CONVERT_NO_SOURCE
} ConvertListedItem;

/** How crops are put in slots, after the turn. */
typedef struct ConvertFitting {
    int width, height; ///< of a slot, less the padding that aligns it
    int letterbox;
    int log2_corner[CONVERT_DIRECTIONS]; ///< a letterboxed picture starts at a multiple of these
} ConvertFitting;

typedef struct ConvertBatchSpec {
    int via_rgb;
    int longest_sum;  ///< a filter with more taps is cut into pieces, which are added up in turn
    int longest_span; ///< and so is a band with more
} ConvertBatchSpec;

/** Where an item's block finds it. Blocks down are items, and blocks across share one's tiles. */
typedef struct ConvertBatchItems {
    unsigned long long boxes, box_stride; ///< in GPU memory; or 0, if the list has the boxes
    unsigned long long indices;           ///< of their sources; or 0, for runs of items_per_source
    unsigned long long placements;        ///< or 0
    unsigned long long slot_bytes;
    int items_per_source;
    /**
     * The blocks serve the list's items. Otherwise they are for every item of the call, and end at
     * once if its source is not of this launch.
     */
    int is_listed;
    int pads_from; ///< then this launch pads the items whose index, unsigned, is at least this; or
                   ///< 0
    int nb_sources;
    ConvertBatchSource sources[CONVERT_BATCH_SOURCES];
    ConvertListedItem list[CONVERT_BATCH_LISTED];
} ConvertBatchItems;

/** What a block needs to plan an item, besides the item. */
typedef struct ConvertBatchRules {
    ConvertFitting fitting;
    int chroma_siting[CONVERT_DIRECTIONS]; ///< of the source
    int antialias;
    int most_bands[CONVERT_DIRECTIONS]; ///< in a tile
    int shared_bytes;
    int least_blocks; ///< that share an item
} ConvertBatchRules;

/** What a still plan has in place of that. Each block makes one tile, row after row. */
typedef struct ConvertBatchStill {
    unsigned long long tables[CONVERT_DIRECTIONS]; ///< see ConvertTileArgs
    ConvertBandPlace places[CONVERT_BATCH_PATHS][CONVERT_DIRECTIONS];
    unsigned long long row_factor; ///< 2^CONVERT_ROW_FACTOR_BITS / tiles_across, rounded up
    int tiles_across;
} ConvertBatchStill;

#define CONVERT_ROW_FACTOR_BITS 38 ///< enough to divide the number of any tile exactly

/** @param aspect  of the picture as it is displayed */
CONVERT_INLINE ConvertRect convert_letterbox(const ConvertFitting *fitting, double aspect)
{
    const double wide = fitting->height * aspect, high = fitting->width / aspect;
    const int across = wide < fitting->width ? (int)convert_round(wide) : fitting->width;
    const int down   = high < fitting->height ? (int)convert_round(high) : fitting->height;
    const int width = across + !across, height = down + !down;
    const int left = (fitting->width - width) / 2 & -(1 << fitting->log2_corner[CONVERT_ACROSS]);
    const int top  = (fitting->height - height) / 2 & -(1 << fitting->log2_corner[CONVERT_DOWN]);
    const ConvertRect picture = { left, top, left + width, top + height };

    return picture;
}

/** @param pixels  not negative */
CONVERT_INLINE ConvertFine convert_to_fine(double pixels)
{
    return convert_round(pixels * (double)CONVERT_FINE_PIXEL);
}

/** The box is clipped to the source as it is after the turn. All is 0 if nothing is left. */
CONVERT_INLINE ConvertItemPlacement convert_place_item(ConvertBox box, const ConvertRect *area,
                                                       double pixel_aspect, int turn,
                                                       const ConvertFitting *fitting)
{
    const int across = area->right - area->left, down = area->bottom - area->top;
    const ConvertItemPlacement nothing = { { { 0, 0, 0, 0 } }, { 0, 0, 0, 0 } };
    ConvertItemPlacement placement     = { box, { 0, 0, fitting->width, fitting->height } };
    float *edge                        = placement.box.edge;
    int is_finite                      = 1;
    ConvertFine width, height;

    for (int i = 0; i < 2 * CONVERT_DIRECTIONS; i++) {
        const float side = (float)((i & 1) != !!(turn & CONVERT_TURN_SWAP) ? down : across);

        is_finite &= (edge[i] >= -CONVERT_LARGEST_FLOAT) & (edge[i] <= CONVERT_LARGEST_FLOAT);
        edge[i] = edge[i] > 0 ? (edge[i] < side ? edge[i] : side) : 0;
    }
    width  = convert_to_fine(edge[2]) - convert_to_fine(edge[0]);
    height = convert_to_fine(edge[3]) - convert_to_fine(edge[1]);
    if (!is_finite || width <= 0 || height <= 0)
        return nothing;
    if (fitting->letterbox)
        placement.picture =
            convert_letterbox(fitting, pixel_aspect * (double)width / (double)height);
    return placement;
}

#endif /* CUDA_CONVERT_INTERFACE_BATCH_H */
