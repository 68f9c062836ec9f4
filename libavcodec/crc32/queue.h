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
 * The packets that are held back, and when to launch or wait for their sums. With a batch size
 * given, which packet leaves when depends on the stream alone, never on timing.
 */

#ifndef AVCODEC_CRC32_QUEUE_H
#define AVCODEC_CRC32_QUEUE_H

#include "libavcodec/bsf.h"

#include "cpu.h"
#include "engine.h"

#define CRC32_MAX_BATCH  4096
#define CRC32_DEVICE_CPU (-1)

typedef struct CRC32Amount {
    int64_t packets, bytes;
    int64_t time; ///< in the stream's time base
} CRC32Amount;

typedef struct CRC32Queue {
    /* Options */
    int device, batch, threads;

    AVBSFContext *bsf;
    const CRC32CPU *cpu; ///< also says which algorithm
    CRC32Amount limit;   ///< less than this is held back

    CRC32Engine *host_engine, *frame_engine;
    CRC32Engine *engine; ///< of those two, the one that has the pending jobs

    CRC32Job *jobs; ///< a ring of limit.packets
    /* Job numbers: the next to leave, the first not yet launched, and the next to come */
    int64_t head, launched, tail;
    int64_t held_bytes, unlaunched_bytes;

    int64_t waiting_since; ///< for input; 0 unless batch=auto is waiting
    int64_t awaited;       ///< microseconds, for the jobs not yet launched
} CRC32Queue;

/** Takes a zeroed struct with its options set, which must be uninited even after a failure. */
int ff_crc32_queue_init(CRC32Queue *q, AVBSFContext *bsf, const CRC32CPU *cpu);
void ff_crc32_queue_uninit(CRC32Queue *q);

/**
 * Takes the filter's input, and finds the next job that is finished, with a sum or an error.
 * That stays the next until it is popped.
 *
 * @return 0, AVERROR(EAGAIN) or AVERROR_EOF
 */
int ff_crc32_queue_peek(CRC32Queue *q, CRC32Job **job);
void ff_crc32_queue_pop(CRC32Queue *q, AVPacket *pkt);

/** Drops all that is held. The numbers of those packets are not used again. */
void ff_crc32_queue_discard(CRC32Queue *q);

#endif /* AVCODEC_CRC32_QUEUE_H */
