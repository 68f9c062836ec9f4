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

#include "config.h"

#include "libavutil/common.h"
#include "libavutil/cpu.h"

#include "stage.h"
#include "streaming.h"

/** The copy is all that limits large packets, and 16 threads do a fifth more than 8. */
#define AUTO_THREADS 16
#define MAX_SLICES   (2 * AUTO_THREADS) ///< of a batch; shorter ones are copied more slowly

typedef struct CRC32Copy {
    uint8_t *buffer;
    const CRC32Part *parts;
    int nb_parts;
} CRC32Copy;

static void copy_part(uint8_t *dst, const CRC32Part *part)
{
    const CRC32Plane *plane = part->job->message.planes;
    int offset              = part->offset;

    for (int left = part->size, size; left; left -= size, offset += size, dst += size) {
        const uint8_t *row;
        int column;

        while (offset >= plane->row_bytes * plane->rows) {
            offset -= plane->row_bytes * plane->rows;
            plane++;
        }
        row = (const uint8_t *)(uintptr_t)plane->address +
              (ptrdiff_t)(offset / plane->row_bytes) * plane->pitch;
        column = offset % plane->row_bytes;
        size   = FFMIN(left, plane->row_bytes - column);
        ff_stream_bytes(dst, row + column, size);
    }
}

static void copy_share(const CRC32Copy *c, int share, int nb_shares)
{
    for (int i = c->nb_parts * share / nb_shares; i < c->nb_parts * (share + 1) / nb_shares; i++)
        copy_part(c->buffer + c->parts[i].position, &c->parts[i]);
    ff_finish_streaming();
}

static void copy_slice(void *opaque, int slice, int thread, int nb_slices, int nb_threads)
{
    const CRC32Stager *s = opaque;

    copy_share(s->copy, slice, nb_slices);
}

int ff_crc32_stage(CRC32Stager *s, uint8_t *buffer, const CRC32Part *parts, int nb_parts)
{
    const uint32_t bytes = parts[nb_parts - 1].position + parts[nb_parts - 1].size;
    const CRC32Copy copy = { buffer, parts, nb_parts };
    int ret              = 0;

    if (!HAVE_THREADS || s->max_threads == 1 || bytes < STREAMING_MIN_SHARED_BYTES ||
        atomic_exchange(&s->busy, 1)) {
        copy_share(&copy, 0, 1);
        return 0;
    }
    if (!s->threads)
        ret = avpriv_slicethread_create(&s->threads, s, copy_slice, NULL,
                                        s->max_threads ? s->max_threads
                                                       : FFMIN(av_cpu_count(), AUTO_THREADS));
    if (ret >= 0) {
        s->copy = &copy;
        avpriv_slicethread_execute(s->threads,
                                   (int)(FFMIN(bytes / STREAMING_SLICE_BYTES, MAX_SLICES)), 0);
        s->copy = NULL;
    }
    atomic_store(&s->busy, 0);
    return FFMIN(ret, 0);
}

void ff_crc32_stager_uninit(CRC32Stager *s)
{
    avpriv_slicethread_free(&s->threads);
}
