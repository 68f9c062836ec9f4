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

/* The pinned and the device buffer are laid out alike: sums, then for host messages the
 * segments and the data. Segments end where data starts, so that one copy uploads both. */
#define SUMS_BYTES  (CRC32_BATCH_PARTS * sizeof(uint32_t))
#define DATA_OFFSET (SUMS_BYTES + CRC32_BATCH_PARTS * sizeof(CRC32Segment))

/* ffnvcodec does not load the calls for pinned memory, though every driver has them. */
typedef CUresult CUDAAPI HostAlloc(void **data, size_t size, unsigned flags);
typedef CUresult CUDAAPI HostFree(void *data);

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

/** After a failure, the next call goes on from where this one stopped. */
static int allocate(CRC32Batch *b, const CRC32Kernels *k, int staged)
{
    const size_t size = staged ? DATA_OFFSET + CRC32_BATCH_BYTES : SUMS_BYTES;
    int ret           = 0;

    if (!b->pinned) {
        HostAlloc *host_alloc = (HostAlloc *)FFNV_SYM_FUNC(k->cu->lib, "cuMemHostAlloc");

        ret =
            host_alloc ? CRC32_CHECK(k, host_alloc((void **)&b->pinned, size, 0)) : AVERROR(ENOSYS);
    }
    if (ret >= 0 && !b->memory)
        ret = CRC32_CALL(k, cuMemAlloc(&b->memory, size));
    if (ret >= 0 && !b->stream && staged)
        ret = CRC32_CALL(k, cuStreamCreate(&b->stream, CU_STREAM_NON_BLOCKING));
    if (ret >= 0 && !b->done)
        ret = CRC32_CALL(k, cuEventCreate(&b->done, CU_EVENT_DISABLE_TIMING));
    return ret;
}

static int launch_staged(CRC32Batch *b, const CRC32Kernels *k, CRC32Stager *stager)
{
    const size_t start     = DATA_OFFSET - b->nb_parts * sizeof(CRC32Segment);
    CRC32Segment *segments = (CRC32Segment *)(b->pinned + start);
    int ret                = ff_crc32_stage(stager, b->pinned + DATA_OFFSET, b->parts, b->nb_parts);

    if (ret < 0)
        return ret;
    for (int i = 0; i < b->nb_parts; i++) {
        const CRC32Part *part = &b->parts[i];

        segments[i] = (CRC32Segment){
            .address   = b->memory + DATA_OFFSET + part->position,
            .following = part->job->message.size - part->offset - part->size,
            .size      = part->size,
            .is_first  = !part->offset,
        };
    }
    ret = CRC32_CALL(k, cuMemcpyHtoDAsync(b->memory + start, segments,
                                          DATA_OFFSET - start + b->bytes, b->stream));
    if (ret < 0)
        return ret;
    return ff_crc32_launch_segments(k, b->memory, b->memory + start, b->nb_parts, b->stream);
}

static int launch_in_place(const CRC32Batch *b, const CRC32Kernels *k, CUstream stream)
{
    int ret = CRC32_CALL(k, cuMemsetD8Async(b->memory, 0, b->nb_parts * sizeof(uint32_t), stream));

    for (int i = 0; ret >= 0 && i < b->nb_parts; i++)
        ret = ff_crc32_launch_frame(k, b->memory + i * sizeof(uint32_t), &b->parts[i].job->message,
                                    stream);
    return ret;
}

int ff_crc32_batch_launch(CRC32Batch *b, const CRC32Kernels *k, CRC32Stager *stager)
{
    const int staged = !b->parts[0].job->device;
    int ret          = allocate(b, k, staged);
    CUstream stream  = staged ? b->stream : k->hwctx->stream;

    if (ret >= 0)
        ret = staged ? launch_staged(b, k, stager) : launch_in_place(b, k, stream);
    if (ret >= 0)
        ret = CRC32_CALL(
            k, cuMemcpyDtoHAsync(b->pinned, b->memory, b->nb_parts * sizeof(uint32_t), stream));
    if (ret >= 0)
        ret = CRC32_CALL(k, cuEventRecord(b->done, stream));
    // What was queued must not outlive the frames that it reads.
    if (ret < 0)
        CRC32_CALL(k, cuStreamSynchronize(stream));
    return ret;
}

int ff_crc32_batch_wait(const CRC32Batch *b, const CRC32Kernels *k)
{
    return CRC32_CALL(k, cuEventSynchronize(b->done));
}

void ff_crc32_batch_settle(CRC32Batch *b, int status)
{
    for (int i = 0; i < b->nb_parts; i++) {
        CRC32Job *job = b->parts[i].job;

        if (status < 0)
            job->error = status;
        else
            job->crc ^= ((const uint32_t *)b->pinned)[i];
        job->pending--;
    }
    b->nb_parts = 0;
    b->bytes    = 0;
}

void ff_crc32_batch_uninit(CRC32Batch *b, const CRC32Kernels *k)
{
    HostFree *host_free = (HostFree *)FFNV_SYM_FUNC(k->cu->lib, "cuMemFreeHost");

    if (b->done)
        CRC32_CALL(k, cuEventDestroy(b->done));
    if (b->stream)
        CRC32_CALL(k, cuStreamDestroy(b->stream));
    if (b->memory)
        CRC32_CALL(k, cuMemFree(b->memory));
    if (b->pinned && host_free)
        CRC32_CHECK(k, host_free(b->pinned));
}
