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
 * One filter's ring of batches: one fills while the others are in flight. Jobs finish in the
 * order they came. A failure goes to the jobs that it hit, and later ones are tried afresh.
 */

#ifndef AVCODEC_CRC32_ENGINE_H
#define AVCODEC_CRC32_ENGINE_H

#include "algorithm.h"
#include "job.h"

typedef struct CRC32Engine CRC32Engine;

/** An engine serves the CUDA frames of the device `frames` or, without one, host messages. */
int ff_crc32_engine_alloc(CRC32Engine **engine, AVBufferRef *frames, int ordinal,
                          const CRC32Algorithm *algorithm, int max_threads, void *log);
/** No job may be pending. */
void ff_crc32_engine_free(CRC32Engine **engine);

int ff_crc32_engine_is_on(const CRC32Engine *engine, const AVBufferRef *device);

/** The job must stay where it is for as long as it is pending. */
void ff_crc32_engine_add(CRC32Engine *engine, CRC32Job *job);

/** Starts work on all that was added. */
void ff_crc32_engine_launch(CRC32Engine *engine);

/** Returns when the job is no longer pending. */
void ff_crc32_engine_wait(CRC32Engine *engine, const CRC32Job *job);

#endif /* AVCODEC_CRC32_ENGINE_H */
