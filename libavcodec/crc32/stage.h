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
 * Gathering parts of messages in host memory into a staging buffer. One core copies no faster
 * than it could sum, so several share the work.
 */

#ifndef AVCODEC_CRC32_STAGE_H
#define AVCODEC_CRC32_STAGE_H

#include <stdatomic.h>

#include "libavutil/slicethread.h"

#include "job.h"

#define CRC32_MAX_THREADS 64

/** A range of a job's message. */
typedef struct CRC32Part {
    CRC32Job *job;
    uint32_t offset, size;
    uint32_t position; ///< in the staging buffer; rises from part to part
} CRC32Part;

typedef struct CRC32Stager {
    int max_threads;        ///< 0 is automatic
    AVSliceThread *threads; ///< started by the first copy that is worth them

    atomic_int busy;
    const struct CRC32Copy *copy; ///< what the threads are working on
} CRC32Stager;

/** Any thread may call this. One that finds the stager's threads busy copies alone. */
int ff_crc32_stage(CRC32Stager *stager, uint8_t *buffer, const CRC32Part *parts, int nb_parts);
void ff_crc32_stager_uninit(CRC32Stager *stager);

#endif /* AVCODEC_CRC32_STAGE_H */
