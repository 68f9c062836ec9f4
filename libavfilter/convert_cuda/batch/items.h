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
 * Finds the items of a call that belong to some of its sources, for the arguments of launches.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_ITEMS_H
#define AVFILTER_CONVERT_CUDA_BATCH_ITEMS_H

#include "source.h"

/** The sources that wait for one launch. */
typedef struct ConvertWaiting {
    ConvertBatchSource sources[CONVERT_BATCH_SOURCES];
    int count;
    int loading; ///< the enum ConvertLoading that suits them all
} ConvertWaiting;

void ff_convert_add_waiting(ConvertWaiting *waiting, const ConvertStructurePlan *structure,
                            const ConvertSource *source, int index);

/**
 * Sets all but the list.
 * @param pads  these launches also take the items that have no source
 */
void ff_convert_describe_items(ConvertBatchItems *items, const AVConvertCUDABatch *batch,
                               const ConvertSlots *slots, const ConvertWaiting *waiting, int pads);

/**
 * Takes the items of one more launch, and gives the caller the placements of those that it lists.
 * @param slot  the first to look at, which starts at 0 and is moved on
 * @return their number, or 0 if none is left
 */
int ff_convert_take_items(ConvertBatchArgs *args, int *slot, const AVConvertCUDABatch *batch,
                          int turn);

/** The pixels in the largest of so many listed boxes, or 0 if only the GPU knows them. */
int ff_convert_largest_box(const ConvertBatchItems *items, int count);

#endif /* AVFILTER_CONVERT_CUDA_BATCH_ITEMS_H */
