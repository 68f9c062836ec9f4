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
 * Checks the structs of a call, so that a bad one queues nothing, and reads their arrays.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_CHECK_H
#define AVFILTER_CONVERT_CUDA_BATCH_CHECK_H

#include "slots.h"

/** All but what each source says of its picture. */
int ff_convert_check_batch(const AVConvertCUDABatch *batch, const ConvertSlots *slots, void *log);

/** A caller's struct may be larger than ours. */
static inline const AVConvertCUDASource *convert_source_at(const AVConvertCUDABatch *batch,
                                                           int index)
{
    return (const void *)((const uint8_t *)batch->sources + index * batch->sources->struct_size);
}

static inline uint64_t convert_box_stride(const AVConvertCUDABatch *batch)
{
    return batch->box_stride ? batch->box_stride : sizeof(ConvertBox);
}

static inline ConvertBox convert_host_box(const AVConvertCUDABatch *batch, int index)
{
    const float *edge = batch->boxes + index * (convert_box_stride(batch) / sizeof(float));

    return (ConvertBox){ { edge[0], edge[1], edge[2], edge[3] } };
}

#endif /* AVFILTER_CONVERT_CUDA_BATCH_CHECK_H */
