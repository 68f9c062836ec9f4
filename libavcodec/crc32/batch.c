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

#include "libavutil/common.h"

#include "batch.h"

/** One warp's share of a host message. */
#define PART_BYTES 16384
/** A cache line, so that no two threads write to one. */
#define PART_ALIGNMENT 64

/* The two buffers of a slot are laid out alike: sums, then for host messages the
 * segments and the data. Segments end where data starts, so that one copy uploads both. */
#define SUMS_BYTES  (CRC32_BATCH_PARTS * sizeof(uint32_t))
#define DATA_OFFSET (SUMS_BYTES + CRC32_BATCH_PARTS * sizeof(CRC32Segment))

size_t ff_crc32_batch_slot_bytes(int staged)
{
    return staged ? DATA_OFFSET + CRC32_BATCH_BYTES : SUMS_BYTES;
}

uint64_t ff_crc32_batch_add(CRC32Batch *b, CRC32Job *job, uint64_t offset)
{
    const uint64_t left = job->message.size - offset;
    const uint32_t size = job->device ? left : FFMIN(left, PART_BYTES);

    b->parts[b->nb_parts++] = (CRC32Part){ job, offset, size, b->bytes };
    if (!job->device)
        b->bytes += FFALIGN(size, PART_ALIGNMENT);
    job->pending++;
    return offset + size;
}

int ff_crc32_batch_is_full(const CRC32Batch *b)
{
    return b->nb_parts == CRC32_BATCH_PARTS || b->bytes + PART_BYTES > CRC32_BATCH_BYTES;
}

static int launch_staged(const CRC32Batch *b, const CRC32Slot *slot, const CRC32Kernels *k,
                         CRC32Stager *stager)
{
    const size_t start     = DATA_OFFSET - b->nb_parts * sizeof(CRC32Segment);
    CRC32Segment *segments = (CRC32Segment *)(slot->pinned + start);
    int ret = ff_crc32_stage(stager, slot->pinned + DATA_OFFSET, b->parts, b->nb_parts);

    if (ret < 0)
        return ret;
    for (int i = 0; i < b->nb_parts; i++) {
        const CRC32Part *part = &b->parts[i];

        segments[i] = (CRC32Segment){
            .address   = slot->memory + DATA_OFFSET + part->position,
            .following = part->job->message.size - part->offset - part->size,
            .size      = part->size,
            .is_first  = !part->offset,
        };
    }
    ret = CRC32_CALL(k, cuMemcpyHtoDAsync(slot->memory + start, segments,
                                          DATA_OFFSET - start + b->bytes, slot->stream));
    if (ret < 0)
        return ret;
    return ff_crc32_launch_segments(k, slot->memory, slot->memory + start, b->nb_parts,
                                    slot->stream);
}

static int launch_in_place(const CRC32Batch *b, const CRC32Slot *slot, const CRC32Kernels *k,
                           CUstream stream)
{
    int ret =
        CRC32_CALL(k, cuMemsetD8Async(slot->memory, 0, b->nb_parts * sizeof(uint32_t), stream));

    for (int i = 0; ret >= 0 && i < b->nb_parts; i++)
        ret = ff_crc32_launch_frame(k, slot->memory + i * sizeof(uint32_t),
                                    &b->parts[i].job->message, stream);
    return ret;
}

int ff_crc32_batch_launch(CRC32Batch *b, const CRC32Kernels *k, CRC32Pool *pool,
                          CRC32Stager *stager)
{
    const int staged = !b->parts[0].job->device;
    CRC32Slot *slot;
    CUstream stream;
    int ret = ff_crc32_pool_take(pool, k, &slot);

    if (ret < 0)
        return ret;
    stream = staged ? slot->stream : k->hwctx->stream;
    ret    = staged ? launch_staged(b, slot, k, stager) : launch_in_place(b, slot, k, stream);
    if (ret >= 0)
        ret = CRC32_CALL(k, cuMemcpyDtoHAsync(slot->pinned, slot->memory,
                                              b->nb_parts * sizeof(uint32_t), stream));
    if (ret >= 0)
        ret = CRC32_CALL(k, cuEventRecord(slot->done, stream));
    // What was queued must not outlive the frames that it reads.
    if (ret < 0)
        CRC32_CALL(k, cuStreamSynchronize(stream));
    b->result.nb_sums = b->nb_parts;
    ff_crc32_pool_give_back(pool, slot, ret < 0 ? NULL : &b->result);
    return ret;
}

void ff_crc32_batch_settle(CRC32Batch *b, int status)
{
    for (int i = 0; i < b->nb_parts; i++) {
        CRC32Job *job = b->parts[i].job;

        if (status < 0)
            job->error = status;
        else
            job->crc ^= b->result.sums[i];
        job->pending--;
    }
    b->nb_parts = 0;
    b->bytes    = 0;
}
