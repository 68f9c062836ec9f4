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

#include <stdio.h>

#include "libavutil/mem.h"

#include "batch.h"
#include "device.h"

/** Held while a device opens too, so that two threads do not each make a context. */
static AVMutex mutex = AV_MUTEX_INITIALIZER;
static CRC32Device *devices;

static int open_context(CRC32Device *d, AVBufferRef *frames, void *log)
{
    char name[16];
    int ret;

    if (frames)
        return av_buffer_replace(&d->context, frames);
    snprintf(name, sizeof(name), "%d", d->ordinal);
    ret = av_hwdevice_ctx_create(&d->context, AV_HWDEVICE_TYPE_CUDA, name, NULL, 0);
    if (ret < 0)
        av_log(log, AV_LOG_ERROR,
               "Cannot open CUDA device %d. This filter needs an NVIDIA GPU and its driver, "
               "unless it is given device=cpu.\n",
               d->ordinal);
    return ret;
}

static int find_or_add(CRC32Device **device, AVBufferRef *frames, int ordinal, void *log)
{
    CRC32Device *d;
    int ret;

    for (d = devices; d; d = d->next) {
        if (frames ? d->context->data == frames->data : d->ordinal == ordinal) {
            *device = d;
            return 0;
        }
    }
    if (!(d = av_mallocz(sizeof(*d))))
        return AVERROR(ENOMEM);
    d->ordinal = frames ? -1 : ordinal;
    if ((ret = open_context(d, frames, log)) < 0 ||
        (ret = ff_crc32_pool_init(&d->pool, ff_crc32_batch_slot_bytes(!frames))) < 0) {
        av_buffer_unref(&d->context);
        av_free(d);
        return ret;
    }
    d->next = devices;
    *device = devices = d;
    return 0;
}

static void drop_if_unused(CRC32Device *d, const CRC32Kernels *k)
{
    CRC32Device **link = &devices;

    if (d->users)
        return;
    while (*link != d)
        link = &(*link)->next;
    *link = d->next;

    ff_crc32_stager_uninit(&d->stager);
    ff_crc32_pool_uninit(&d->pool, k);
    for (int i = 0; i < CRC32_NB_ALGORITHMS; i++) {
        d->kernels[i].log = k->log; // the filter that loaded them may be gone
        ff_crc32_kernels_unload(&d->kernels[i]);
    }
    av_buffer_unref(&d->context);
    av_free(d);
}

static int use(CRC32Device *d, CRC32Kernels *k, const CRC32Algorithm *algorithm, void *log)
{
    CRC32Kernels *shared = &d->kernels[algorithm - ff_crc32_algorithms];
    const int ret = shared->module ? 0 : ff_crc32_kernels_load(shared, d->context, algorithm, log);

    if (ret < 0)
        ff_crc32_kernels_unload(shared);
    *k     = *shared;
    k->log = log;
    d->users += ret >= 0;
    drop_if_unused(d, k);
    return ret;
}

int ff_crc32_device_open(CRC32Device **device, CRC32Kernels *k, AVBufferRef *frames, int ordinal,
                         const CRC32Algorithm *algorithm, void *log)
{
    int ret;

    ff_mutex_lock(&mutex);
    ret = find_or_add(device, frames, ordinal, log);
    if (ret >= 0)
        ret = use(*device, k, algorithm, log);
    ff_mutex_unlock(&mutex);
    if (ret < 0)
        *device = NULL;
    return ret;
}

void ff_crc32_device_close(CRC32Device **device, const CRC32Kernels *k)
{
    ff_mutex_lock(&mutex);
    (*device)->users--;
    drop_if_unused(*device, k);
    ff_mutex_unlock(&mutex);
    *device = NULL;
}
