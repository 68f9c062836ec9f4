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

#include "libavutil/mem.h"

#include "batch.h"
#include "device.h"
#include "engine.h"

#define NB_BATCHES 4

struct CRC32Engine {
    CRC32Device *device;
    CRC32Kernels kernels;
    CRC32Stager stager; ///< unused if the number of threads is automatic
    CRC32Batch batches[NB_BATCHES];
    int oldest, in_flight; ///< the batch after those in flight is filling
};

int ff_crc32_engine_alloc(CRC32Engine **engine, AVBufferRef *frames, int ordinal,
                          const CRC32Algorithm *algorithm, int max_threads, void *log)
{
    CRC32Engine *e = *engine = av_mallocz(sizeof(*e));
    int ret;

    if (!e)
        return AVERROR(ENOMEM);
    e->stager.max_threads = max_threads;
    ret = ff_crc32_device_open(&e->device, &e->kernels, frames, ordinal, algorithm, log);
    if (ret < 0)
        av_freep(engine);
    return ret;
}

void ff_crc32_engine_free(CRC32Engine **engine)
{
    CRC32Engine *e = *engine;

    if (!e)
        return;
    ff_crc32_stager_uninit(&e->stager);
    ff_crc32_device_close(&e->device, &e->kernels);
    av_freep(engine);
}

int ff_crc32_engine_is_on(const CRC32Engine *e, const AVBufferRef *device)
{
    return e->kernels.device->data == device->data;
}

static CRC32Batch *filling(CRC32Engine *e)
{
    return &e->batches[(e->oldest + e->in_flight) % NB_BATCHES];
}

static void collect_oldest(CRC32Engine *e)
{
    CRC32Batch *batch = &e->batches[e->oldest];

    ff_crc32_pool_collect(&e->device->pool, &e->kernels, &batch->result);
    ff_crc32_batch_settle(batch, batch->result.status);
    e->oldest = (e->oldest + 1) % NB_BATCHES;
    e->in_flight--;
}

static int launch(CRC32Engine *e, CRC32Batch *batch)
{
    CRC32Stager *stager = e->stager.max_threads ? &e->stager : &e->device->stager;
    int ret             = ff_crc32_enter(&e->kernels), left;

    if (ret < 0)
        return ret;
    ret  = ff_crc32_batch_launch(batch, &e->kernels, &e->device->pool, stager);
    left = ff_crc32_leave(&e->kernels, ret);
    if (ret >= 0 && left < 0)
        ff_crc32_pool_collect(&e->device->pool, &e->kernels, &batch->result);
    return left;
}

void ff_crc32_engine_launch(CRC32Engine *e)
{
    CRC32Batch *batch = filling(e);
    int ret;

    if (!batch->nb_parts)
        return;
    ret = launch(e, batch);
    if (ret < 0)
        ff_crc32_batch_settle(batch, ret);
    else if (++e->in_flight == NB_BATCHES)
        collect_oldest(e);
}

void ff_crc32_engine_add(CRC32Engine *e, CRC32Job *job)
{
    uint64_t offset = 0;

    do {
        offset = ff_crc32_batch_add(filling(e), job, offset);
        if (ff_crc32_batch_is_full(filling(e)))
            ff_crc32_engine_launch(e);
    } while (offset < job->message.size && !job->error);
}

void ff_crc32_engine_wait(CRC32Engine *e, const CRC32Job *job)
{
    while (job->pending) {
        if (e->in_flight)
            collect_oldest(e);
        else
            ff_crc32_engine_launch(e);
    }
}
