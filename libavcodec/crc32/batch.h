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
 * One trip to the GPU: parts of host messages that are uploaded and summed together, or whole
 * CUDA frames. Functions that take kernels need their context to be current.
 */

#ifndef AVCODEC_CRC32_BATCH_H
#define AVCODEC_CRC32_BATCH_H

#include "pool.h"
#include "stage.h"

#define CRC32_BATCH_PARTS CRC32_SLOT_SUMS
#define CRC32_BATCH_BYTES (16 << 20)

typedef struct CRC32Batch {
    CRC32Part parts[CRC32_BATCH_PARTS];
    int nb_parts;
    uint32_t bytes; ///< of the staging buffer in use
    CRC32Result result;
} CRC32Batch;

/** How large a slot must be for batches of host messages, which are staged, or of CUDA frames. */
size_t ff_crc32_batch_slot_bytes(int staged);

/** Adds as much of the job, from `offset` on, as one part holds. Returns where that ends. */
uint64_t ff_crc32_batch_add(CRC32Batch *batch, CRC32Job *job, uint64_t offset);

int ff_crc32_batch_is_full(const CRC32Batch *batch);

/** Queues the work of a batch that is not empty. After a success, its result must be collected. */
int ff_crc32_batch_launch(CRC32Batch *batch, const CRC32Kernels *k, CRC32Pool *pool,
                          CRC32Stager *stager);

/** Empties the batch, and gives its jobs their sums or, if it is negative, `status`. */
void ff_crc32_batch_settle(CRC32Batch *batch, int status);

#endif /* AVCODEC_CRC32_BATCH_H */
