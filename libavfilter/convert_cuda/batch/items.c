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

#include <assert.h>
#include <string.h>

#include "check.h"
#include "items.h"

#define ELSEWHERE (-1)

static_assert(sizeof(ConvertItemPlacement) == sizeof(AVConvertCUDAPlacement),
              "they are one layout");
static_assert(AV_CONVERT_CUDA_MAX_ITEMS <= UINT16_MAX,
              "items are blocks down, and listed in 16 bits");

void ff_convert_add_waiting(ConvertWaiting *waiting, const ConvertStructurePlan *structure,
                            const ConvertSource *source, int index)
{
    ConvertBatchSource *entry = &waiting->sources[waiting->count];

    if (!waiting->count++)
        waiting->loading = CONVERT_LOAD_VECTORS;
    if (!ff_convert_can_load_vectors(structure, &source->area, &source->memory))
        waiting->loading = CONVERT_LOAD_BYTES;
    *entry = (ConvertBatchSource){ .area         = source->area,
                                   .pixel_aspect = source->pixel_aspect,
                                   .index        = index };
    for (int c = 0; c < 4; c++) {
        entry->address[c] = source->memory.planes[structure->in_plane[c]].address;
        entry->pitch[c]   = source->memory.planes[structure->in_plane[c]].pitch;
    }
}

void ff_convert_describe_items(ConvertBatchItems *items, const AVConvertCUDABatch *batch,
                               const ConvertSlots *slots, const ConvertWaiting *waiting, int pads)
{
    *items = (ConvertBatchItems){
        .boxes            = batch->device_boxes,
        .box_stride       = convert_box_stride(batch),
        .indices          = batch->device_source_indices,
        .placements       = batch->device_placements,
        .slot_bytes       = slots->bytes,
        .items_per_source = batch->nb_items / batch->nb_sources,
        .pads_from        = pads ? batch->nb_sources : 0,
        .nb_sources       = waiting->count,
    };
    // A launch over all items needs no list, but wastes blocks on those of other launches.
    items->is_listed = !items->indices && (!items->boxes || batch->source_indices ||
                                           waiting->count < batch->nb_sources);
    memcpy(items->sources, waiting->sources, waiting->count * sizeof(*waiting->sources));
}

/** @return its place among the launch's sources, CONVERT_NO_SOURCE or ELSEWHERE */
static int find_source(const ConvertBatchItems *items, int index)
{
    for (int i = 0; i < items->nb_sources; i++)
        if (items->sources[i].index == index)
            return i;
    return items->pads_from && (unsigned)index >= items->pads_from ? CONVERT_NO_SOURCE : ELSEWHERE;
}

static void report_placement(AVConvertCUDAPlacement *result, const ConvertBatchArgs *args,
                             const ConvertListedItem *item, int turn)
{
    ConvertItemPlacement placement = { 0 };

    if (item->source != CONVERT_NO_SOURCE) {
        const ConvertBatchSource *source = &args->items.sources[item->source];

        placement = convert_place_item(item->box, &source->area, source->pixel_aspect, turn,
                                       &args->rules.fitting);
    }
    memcpy(result, &placement, sizeof(placement));
}

int ff_convert_take_items(ConvertBatchArgs *args, int *slot, const AVConvertCUDABatch *batch,
                          int turn)
{
    ConvertBatchItems *items = &args->items;
    int count                = 0;

    if (!items->is_listed) {
        count = batch->nb_items - *slot;
        *slot = batch->nb_items;
    }
    for (; *slot < batch->nb_items && count < CONVERT_BATCH_LISTED; ++*slot) {
        const int source =
            find_source(items, batch->source_indices ? batch->source_indices[*slot]
                                                     : *slot / items->items_per_source);
        ConvertListedItem *item = &items->list[count];

        if (source == ELSEWHERE)
            continue;
        *item = (ConvertListedItem){ CONVERT_WHOLE_BOX, *slot, source };
        if (batch->boxes)
            item->box = convert_host_box(batch, *slot);
        if (batch->placements)
            report_placement(&batch->placements[*slot], args, item, turn);
        count++;
    }
    return count;
}

int ff_convert_largest_box(const ConvertBatchItems *items, int count)
{
    int largest = 0;

    for (int i = 0; i < count && !items->boxes; i++) {
        const ConvertListedItem *item = &items->list[i];
        const ConvertRect *area       = &items->sources[item->source % CONVERT_BATCH_SOURCES].area;
        const int whole               = convert_rect_width(area) * convert_rect_height(area);
        const float *edge             = item->box.edge;
        const float pixels            = (edge[2] - edge[0]) * (edge[3] - edge[1]);

        if (pixels > (float)largest)
            largest = FFMAX(largest, pixels < (float)whole ? (int)pixels : whole);
    }
    return largest;
}
