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
 * Sums by libavutil's CRC, for device=cpu and for extradata.
 */

#ifndef AVCODEC_CRC32_CPU_H
#define AVCODEC_CRC32_CPU_H

#include "libavutil/crc.h"

#include "algorithm.h"
#include "job.h"

typedef struct CRC32CPU {
    const CRC32Algorithm *algorithm;
    AVCRC table[1024];
} CRC32CPU;

int ff_crc32_cpu_init(CRC32CPU *cpu, const CRC32Algorithm *algorithm);

CRC32Digest ff_crc32_cpu_digest(const CRC32CPU *cpu, const uint8_t *data, size_t size);

/** Sets the CRC of a job that has been located. A CUDA frame is downloaded. */
int ff_crc32_cpu_sum(const CRC32CPU *cpu, CRC32Job *job);

#endif /* AVCODEC_CRC32_CPU_H */
