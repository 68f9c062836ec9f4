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
 * From a batch's option string to the filter's options, and the shape of a slot.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_SLOTS_H
#define AVFILTER_CONVERT_CUDA_BATCH_SLOTS_H

#include "libavfilter/convert_cuda.h"
#include "libavfilter/convert_cuda/gpu/bind.h"
#include "libavfilter/convert_cuda/resolve/framing.h"

typedef struct ConvertSlots {
    ConvertFormat format; ///< the options', in the layout and with the elements asked for
    ConvertFitting fitting;
    ConvertExtent extent;
    enum AVConvertCUDALayout layout;
    enum AVConvertCUDAElement element;
    int channels;
    int64_t bytes; ///< of one
} ConvertSlots;

/** @param options  at their defaults. They are the context to log to, and are freed by the caller.
 */
int ff_convert_parse_slots(ConvertSlots *slots, ConvertOptions *options, const char *text);

ConvertMemory ff_convert_slot_memory(const ConvertSlots *slots, uint64_t address);

#endif /* AVFILTER_CONVERT_CUDA_BATCH_SLOTS_H */
