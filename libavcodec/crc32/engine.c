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
#include "engine.h"

#define NB_BATCHES 4

struct CRC32Engine {
    CRC32Kernels kernels;
    CRC32Stager stager;
    CRC32Batch batches[NB_BATCHES];
    int oldest, in_flight; ///< the batch after those in flight is filling
};

int ff_crc32_engine_alloc(CRC32Engine **engine, AVBufferRef *device,
                          const CRC32Algorithm *algorithm, int max_threads, void *log)
{
    int ret;

    *engine = av_mallocz(sizeof(**engine));
    if (!*engine)
        return AVERROR(ENOMEM);
    (*engine)->stager.max_threads = max_threads;
    ret = ff_crc32_kernels_load(&(*engine)->kernels, device, algorithm, log);
    if (ret < 0) {
        ff_crc32_kernels_unload(&(*engine)->kernels);
        av_freep(engine);
    }
    return ret;
}

void ff_crc32_engine_free(CRC32Engine **engine)
{
    CRC32Engine *e = *engine;
    int entered;

    if (!e)
        return;
    entered = ff_crc32_enter(&e->kernels) >= 0;
    for (int i = 0; i < NB_BATCHES; i++)
        ff_crc32_batch_uninit(&e->batches[i], &e->kernels);
    if (entered)
        ff_crc32_leave(&e->kernels, 0);
    ff_crc32_stager_uninit(&e->stager);
    ff_crc32_kernels_unload(&e->kernels);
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
    int ret           = ff_crc32_enter(&e->kernels);

    if (ret >= 0)
        ret = ff_crc32_leave(&e->kernels, ff_crc32_batch_wait(batch, &e->kernels));
    ff_crc32_batch_settle(batch, ret);
    e->oldest = (e->oldest + 1) % NB_BATCHES;
    e->in_flight--;
}

void ff_crc32_engine_launch(CRC32Engine *e)
{
    CRC32Batch *batch = filling(e);
    int ret;

    if (!batch->nb_parts)
        return;
    ret = ff_crc32_enter(&e->kernels);
    if (ret >= 0)
        ret = ff_crc32_leave(&e->kernels, ff_crc32_batch_launch(batch, &e->kernels, &e->stager));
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
