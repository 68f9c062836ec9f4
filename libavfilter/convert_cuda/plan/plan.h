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
 * From a request to a launch: which kernel, specialised how, with what arguments and tables.
 *
 * Planning is plain arithmetic. It needs no device, and knows no frame's addresses.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PLAN_H
#define AVFILTER_CONVERT_CUDA_PLAN_PLAN_H

#include "libavutil/bprint.h"

#include "libavfilter/convert_cuda/request/request.h"

enum ConvertKernel {
    CONVERT_KERNEL_DIRECT,
    CONVERT_KERNEL_DIRECT_FAR,
    CONVERT_KERNEL_STRIP,
    CONVERT_KERNEL_TILE,
    CONVERT_KERNEL_TILE_LIGHT,
    CONVERT_KERNELS,
};

#define CONVERT_BASIC_SHARED_BYTES (48 << 10) ///< what every GPU gives a block without being asked

typedef struct ConvertLimits {
    int multiprocessors;
    int shared_bytes; ///< the most that a block can have
} ConvertLimits;

/** What a kernel reads from global memory besides the frame. */
typedef struct ConvertTables {
    uint8_t *data;
    size_t size;
} ConvertTables;

/** Where a component's plane, as the kernel is given it, lies in the input frame. */
typedef struct ConvertSource {
    int plane;
    int x, y;
    int group; ///< samples in one load
} ConvertSource;

typedef struct ConvertPlan {
    int is_noop; ///< no sample changes, so the frame may be handed on
    enum ConvertKernel kernel;
    ConvertSpec spec; ///< but for narrow_in and narrow_out, which depend on the frames
    ConvertSource source[4];

    /** All three start with a ConvertArgs. Addresses of tables are offsets into `tables`. */
    union {
        ConvertArgs frame;
        ConvertStripArgs strip;
        ConvertTileArgs tile;
    } args;
    ConvertTables tables;

    int blocks_across, blocks_down, threads, shared_bytes;
} ConvertPlan;

/** @param plan  zeroed, or an earlier plan to replace */
int ff_convert_make_plan(ConvertPlan *plan, const ConvertRequest *request,
                         const ConvertLimits *limits);
void ff_convert_free_plan(ConvertPlan *plan);

/** Turns the offsets in the plan's arguments into addresses. */
void ff_convert_place_tables(ConvertPlan *plan, uint64_t address);

void ff_convert_print_plan(AVBPrint *text, const ConvertPlan *plan, const ConvertRequest *request);

static inline int convert_divide_up(int value, int divisor)
{
    return (value + divisor - 1) / divisor;
}

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PLAN_H */
