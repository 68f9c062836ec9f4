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
 * What the tests of the planner are written with. They need no filter graph and no device.
 */

#ifndef TESTS_PLAN_SUPPORT_H
#define TESTS_PLAN_SUPPORT_H

#include "libavfilter/convert_cuda/plan/plan.h"

#include "convert/harness.h"

typedef struct GpuModel {
    const char *name;
    ConvertLimits limits;
} GpuModel;

/** 64, 100 and 228 KB of shared memory a multiprocessor, each with few and with many of them. */
#define GPU_MODELS 6
extern const GpuModel gpu_models[GPU_MODELS];

/** The largest of them. */
#define H100 (&gpu_models[GPU_MODELS - 1].limits)

/**
 * Resolves a job as the filter would for an untagged frame.
 * @param job  "FORMAT WxH WxH OPTIONS": the input, the output's size, and options with their names
 */
ConvertRequest request_for(const char *job);

/** Writes a seeded job of that form. Its formats are ones that all FFmpeg releases have. */
char *random_job(char job[TEXT_SIZE], Random *random);

/** A fresh plan, for drop_plan(). */
ConvertPlan *plan_for(const char *job, const ConvertLimits *limits);
void drop_plan(ConvertPlan *plan);

/**
 * Continues a CRC over all that a plan decides. It leaves out the colour arguments, which the
 * samples of other tests show, and whose last bits depend on the C library.
 */
uint32_t add_plan_to_crc(uint32_t crc, const ConvertPlan *plan);

#endif /* TESTS_PLAN_SUPPORT_H */
