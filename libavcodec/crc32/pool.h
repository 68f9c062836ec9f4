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
 * The buffers that batches use on their way to a GPU and back, for all filters on that GPU.
 *
 * A batch has a slot only while it is in flight. A filter may not be called for a long time, so
 * whoever needs a slot brings another batch's sums home to get it.
 */

#ifndef AVCODEC_CRC32_POOL_H
#define AVCODEC_CRC32_POOL_H

#include "libavutil/thread.h"

#include "kernels.h"

#define CRC32_POOL_SLOTS 4
/** The most sums that one slot brings back. */
#define CRC32_SLOT_SUMS 1024

/** A slot's two buffers begin with the sums. */
typedef struct CRC32Slot {
    uint8_t *pinned;
    CUdeviceptr memory;
    CUstream stream; ///< its own, so that one slot is uploaded while another is summed
    CUevent done;

    /* The pool's */
    int taken;                  ///< a thread is filling it, or waiting for it
    struct CRC32Result *result; ///< set while it is in flight
    uint64_t launch;            ///< counts up
} CRC32Slot;

typedef struct CRC32Result {
    CRC32Slot *slot; ///< the pool's
    int status;      ///< if it is negative, there are no sums
    int nb_sums;
    uint32_t sums[CRC32_SLOT_SUMS];
} CRC32Result;

typedef struct CRC32Pool {
    size_t slot_bytes;
    AVMutex mutex;
    AVCond changed;
    CRC32Slot slots[CRC32_POOL_SLOTS];
    uint64_t launches;
} CRC32Pool;

/** Takes a zeroed struct. A slot gets its memory when it is first needed. */
int ff_crc32_pool_init(CRC32Pool *pool, size_t slot_bytes);
/** No result may be outstanding. */
void ff_crc32_pool_uninit(CRC32Pool *pool, const CRC32Kernels *k);

/** Waits for a slot. The device's context must be current. */
int ff_crc32_pool_take(CRC32Pool *pool, const CRC32Kernels *k, CRC32Slot **slot);

/**
 * @param result NULL if the slot is idle. Otherwise the slot's event has been recorded, and the
 *               result, with nb_sums set, is the pool's until it is collected.
 */
void ff_crc32_pool_give_back(CRC32Pool *pool, CRC32Slot *slot, CRC32Result *result);

/** Sleeps until the result is filled in. */
void ff_crc32_pool_collect(CRC32Pool *pool, const CRC32Kernels *k, CRC32Result *result);

#endif /* AVCODEC_CRC32_POOL_H */
