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

#include <string.h>

#include "pool.h"

/* ffnvcodec does not load the calls for pinned memory, though every driver has them. */
typedef CUresult CUDAAPI HostAlloc(void **data, size_t size, unsigned flags);
typedef CUresult CUDAAPI HostFree(void *data);

int ff_crc32_pool_init(CRC32Pool *pool, size_t slot_bytes)
{
    int ret = ff_mutex_init(&pool->mutex, NULL);

    if (!ret && (ret = ff_cond_init(&pool->changed, NULL)))
        ff_mutex_destroy(&pool->mutex);
    pool->slot_bytes = slot_bytes;
    return AVERROR(ret);
}

void ff_crc32_pool_uninit(CRC32Pool *pool, const CRC32Kernels *k)
{
    for (CRC32Slot *slot = pool->slots; slot < pool->slots + CRC32_POOL_SLOTS; slot++) {
        HostFree *host_free;
        int entered;

        if (!slot->pinned)
            continue;
        host_free = (HostFree *)FFNV_SYM_FUNC(k->cu->lib, "cuMemFreeHost");
        entered   = ff_crc32_enter(k) >= 0;
        if (slot->done)
            CRC32_CALL(k, cuEventDestroy(slot->done));
        if (slot->stream)
            CRC32_CALL(k, cuStreamDestroy(slot->stream));
        if (slot->memory)
            CRC32_CALL(k, cuMemFree(slot->memory));
        if (host_free)
            CRC32_CHECK(k, host_free(slot->pinned));
        if (entered)
            ff_crc32_leave(k, 0);
    }
    ff_cond_destroy(&pool->changed);
    ff_mutex_destroy(&pool->mutex);
}

/** After a failure, the next call goes on from where this one stopped. */
static int allocate(CRC32Slot *slot, const CRC32Kernels *k, size_t size)
{
    int ret = 0;

    if (!slot->pinned) {
        HostAlloc *host_alloc = (HostAlloc *)FFNV_SYM_FUNC(k->cu->lib, "cuMemHostAlloc");

        if (!host_alloc)
            return AVERROR(ENOSYS);
        ret = CRC32_CHECK(k, host_alloc((void **)&slot->pinned, size, 0));
    }
    if (ret >= 0 && !slot->memory)
        ret = CRC32_CALL(k, cuMemAlloc(&slot->memory, size));
    if (ret >= 0 && !slot->stream)
        ret = CRC32_CALL(k, cuStreamCreate(&slot->stream, CU_STREAM_NON_BLOCKING));
    if (ret >= 0 && !slot->done)
        ret = CRC32_CALL(
            k, cuEventCreate(&slot->done, CU_EVENT_DISABLE_TIMING | CU_EVENT_BLOCKING_SYNC));
    return ret;
}

static int has_landed(const CRC32Slot *slot, const CRC32Kernels *k)
{
    const CUresult state = k->cu->cuEventQuery(slot->done);

    return state != CUDA_ERROR_NOT_READY &&
           ff_cuda_check(k->log, k->cu->cuGetErrorName, k->cu->cuGetErrorString, state,
                         "cuEventQuery") >= 0;
}

/** Waits for a slot in flight, and makes it idle. Lets go of the mutex meanwhile. */
static void bring_home(CRC32Pool *pool, const CRC32Kernels *k, CRC32Slot *slot, CRC32Result *result)
{
    slot->taken = 1;
    ff_mutex_unlock(&pool->mutex);
    result->status = ff_crc32_enter(k);
    if (result->status >= 0)
        result->status = ff_crc32_leave(k, CRC32_CALL(k, cuEventSynchronize(slot->done)));
    if (result->status >= 0)
        memcpy(result->sums, slot->pinned, result->nb_sums * sizeof(*result->sums));
    ff_mutex_lock(&pool->mutex);
    result->slot = NULL;
    slot->result = NULL;
    slot->taken  = 0;
    ff_cond_broadcast(&pool->changed);
}

/** Pinning memory takes milliseconds, so a new slot comes only before one that needs a wait. */
static CRC32Slot *choose_slot(CRC32Pool *pool, const CRC32Kernels *k)
{
    CRC32Slot *oldest = NULL, *unused = NULL;

    for (CRC32Slot *slot = pool->slots; slot < pool->slots + CRC32_POOL_SLOTS; slot++) {
        if (slot->taken)
            continue;
        if (!slot->done)
            unused = unused ? unused : slot;
        else if (!slot->result)
            return slot;
        else if (!oldest || slot->launch < oldest->launch)
            oldest = slot;
    }
    return !unused || (oldest && has_landed(oldest, k)) ? oldest : unused;
}

int ff_crc32_pool_take(CRC32Pool *pool, const CRC32Kernels *k, CRC32Slot **taken)
{
    CRC32Slot *slot;
    int ret;

    ff_mutex_lock(&pool->mutex);
    while (!(slot = choose_slot(pool, k)))
        ff_cond_wait(&pool->changed, &pool->mutex);
    if (slot->result)
        bring_home(pool, k, slot, slot->result);
    slot->taken = 1;
    ff_mutex_unlock(&pool->mutex);

    ret = allocate(slot, k, pool->slot_bytes);
    if (ret < 0)
        ff_crc32_pool_give_back(pool, slot, NULL);
    else
        *taken = slot;
    return ret;
}

void ff_crc32_pool_give_back(CRC32Pool *pool, CRC32Slot *slot, CRC32Result *result)
{
    ff_mutex_lock(&pool->mutex);
    slot->taken  = 0;
    slot->result = result;
    slot->launch = pool->launches++;
    if (result)
        result->slot = slot;
    ff_cond_broadcast(&pool->changed);
    ff_mutex_unlock(&pool->mutex);
}

void ff_crc32_pool_collect(CRC32Pool *pool, const CRC32Kernels *k, CRC32Result *result)
{
    ff_mutex_lock(&pool->mutex);
    while (result->slot) {
        if (result->slot->taken)
            ff_cond_wait(&pool->changed, &pool->mutex);
        else
            bring_home(pool, k, result->slot, result);
    }
    ff_mutex_unlock(&pool->mutex);
}
