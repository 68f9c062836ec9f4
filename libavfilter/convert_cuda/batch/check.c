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

#include <inttypes.h>

#include "check.h"

#define LARGEST_STRUCT 4096 ///< a larger size is taken for a field that was never set
#define LARGEST_STRIDE (1 << 30)

#define REFUSE(...) (av_log(log, AV_LOG_ERROR, __VA_ARGS__), AVERROR(EINVAL))

/**
 * There has been one size of each struct so far. One that grows must be copied into a zeroed one,
 * so that shorter ones are still accepted.
 */
static int check_size(const void *given, size_t known, const char *name, void *log)
{
    const uint64_t size = *(const uint64_t *)given;

    if (size < known || size > LARGEST_STRUCT || size % sizeof(uint64_t))
        return REFUSE("struct_size of an %s is %" PRIu64 ". Set it to the sizeof of that.\n", name,
                      size);
    for (size_t i = known; i < size; i++) {
        if (((const uint8_t *)given)[i]) {
            av_log(log, AV_LOG_ERROR,
                   "An %s sets a field, past struct_size %zu, that needs a later libavfilter.\n",
                   name, known);
            return AVERROR(ENOSYS);
        }
    }
    return 0;
}

static int check_sources(const AVConvertCUDABatch *batch, void *log)
{
    int ret = 0;

    if (!batch->sources || batch->nb_sources < 1 || batch->nb_sources > AV_CONVERT_CUDA_MAX_SOURCES)
        return REFUSE("A batch needs sources, and nb_sources from 1 to %d. It has %d.\n",
                      AV_CONVERT_CUDA_MAX_SOURCES, batch->nb_sources);
    for (int i = 0; i < batch->nb_sources && ret >= 0; i++) {
        const AVConvertCUDASource *source = convert_source_at(batch, i);

        if (source->struct_size != batch->sources->struct_size)
            return REFUSE("struct_size of source %d differs from that of the first.\n", i);
        ret = check_size(source, sizeof(*source), "AVConvertCUDASource", log);
    }
    return ret;
}

static int check_items(const AVConvertCUDABatch *batch, void *log)
{
    const struct {
        uint64_t value;
        const char *name;
    } multiples[] = {
        { batch->device_boxes, "device_boxes" },
        { batch->box_stride, "box_stride" },
        { batch->device_source_indices, "device_source_indices" },
        { batch->device_placements, "device_placements" },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(multiples); i++)
        if (multiples[i].value % sizeof(float))
            return REFUSE("%s must be a multiple of 4.\n", multiples[i].name);
    if (batch->box_stride &&
        (batch->box_stride < sizeof(ConvertBox) || batch->box_stride > LARGEST_STRIDE))
        return REFUSE("box_stride is in bytes, and must be 16 to 2^30. It is %" PRIu64 ".\n",
                      batch->box_stride);
    if (batch->boxes && batch->device_boxes)
        return REFUSE("Set either boxes or device_boxes.\n");
    if (batch->source_indices && batch->device_source_indices)
        return REFUSE("Set either source_indices or device_source_indices.\n");
    if (batch->device_source_indices && !batch->device_boxes)
        return REFUSE("device_source_indices needs device_boxes.\n");
    if (batch->placements && batch->device_boxes)
        return REFUSE("placements cannot go with device_boxes, which the host never sees. Use "
                      "device_placements.\n");
    if (!batch->source_indices && !batch->device_source_indices &&
        batch->nb_items % batch->nb_sources)
        return REFUSE("nb_items, %d, is no multiple of nb_sources, %d. Give source_indices.\n",
                      batch->nb_items, batch->nb_sources);
    return 0;
}

static int check_output(const AVConvertCUDABatch *batch, const ConvertSlots *slots, void *log)
{
    // Every slot is then aligned alike, and one kernel serves any address.
    const int alignment = (int)FFMIN(slots->bytes & -slots->bytes, CONVERT_VECTOR_BYTES);

    if (!batch->output || batch->output % alignment)
        return REFUSE("output must be a device address, and a multiple of %d.\n", alignment);
    if (batch->output_size / slots->bytes < batch->nb_items)
        return REFUSE("output_size is %" PRIu64 ", but %d slots take %" PRId64 " bytes.\n",
                      batch->output_size, batch->nb_items, batch->nb_items * slots->bytes);
    return 0;
}

int ff_convert_check_batch(const AVConvertCUDABatch *batch, const ConvertSlots *slots, void *log)
{
    int ret = batch ? check_size(batch, sizeof(*batch), "AVConvertCUDABatch", log)
                    : REFUSE("The batch is NULL.\n");

    if (ret < 0 || !batch->nb_items)
        return ret;
    if (batch->nb_items < 0 || batch->nb_items > AV_CONVERT_CUDA_MAX_ITEMS)
        return REFUSE("nb_items is %d, and must be 0 to %d.\n", batch->nb_items,
                      AV_CONVERT_CUDA_MAX_ITEMS);
    if ((ret = check_sources(batch, log)) < 0 || (ret = check_items(batch, log)) < 0)
        return ret;
    return check_output(batch, slots, log);
}
