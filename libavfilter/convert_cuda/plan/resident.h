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
 * Resident buffers: data that kernels read, which is uploaded once and outlives every plan.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_RESIDENT_H
#define AVFILTER_CONVERT_CUDA_PLAN_RESIDENT_H

#include <stddef.h>

enum ConvertResident {
    CONVERT_RESIDENT_PQ_TABLE,
    CONVERT_RESIDENTS
};

typedef struct ConvertResidentInfo {
    const char *name;
    size_t size;
    void (*fill)(void *data);
} ConvertResidentInfo;

extern const ConvertResidentInfo ff_convert_residents[CONVERT_RESIDENTS];

#endif /* AVFILTER_CONVERT_CUDA_PLAN_RESIDENT_H */
