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

#include "cuda/convert/interface.h"

enum ConvertResident {
    CONVERT_RESIDENT_FROM_PQ,
    CONVERT_RESIDENT_TO_PQ,
    CONVERT_RESIDENT_TO_HLG,
    CONVERT_RESIDENT_SCENE, ///< which kernels also write
    CONVERT_RESIDENT_NOISE,
    CONVERT_RESIDENT_LUT, ///< whose size and contents are those of the request's
    CONVERT_RESIDENTS
};

typedef struct ConvertResidentInfo {
    const char *name;
    size_t size;
    void (*fill)(void *data); ///< NULL for zeros
} ConvertResidentInfo;

extern const ConvertResidentInfo ff_convert_residents[CONVERT_RESIDENTS];

/** The table for the output's curve, if it has one. */
static inline enum ConvertResident convert_encoding_table(const ConvertLightSpec *light)
{
    return light->out_curve == CONVERT_CURVE_HLG ? CONVERT_RESIDENT_TO_HLG : CONVERT_RESIDENT_TO_PQ;
}

/** The mask of those that the light stage reads. */
static inline unsigned convert_light_residents(const ConvertLightSpec *light)
{
    return convert_decodes_by_table(light) << CONVERT_RESIDENT_FROM_PQ |
           convert_encodes_by_table(light) << convert_encoding_table(light) |
           light->measured << CONVERT_RESIDENT_SCENE |
           convert_has_lut(&light->lut.shape) << CONVERT_RESIDENT_LUT;
}

extern const unsigned char ff_convert_blue_noise[CONVERT_NOISE_SIDE * CONVERT_NOISE_SIDE];

#endif /* AVFILTER_CONVERT_CUDA_PLAN_RESIDENT_H */
