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

#include "libavutil/bswap.h"
#include "libavutil/error.h"
#include "libavutil/frame.h"
#include "libavutil/hwcontext.h"

#include "cpu.h"

int ff_crc32_cpu_init(CRC32CPU *cpu, const CRC32Algorithm *a)
{
    cpu->algorithm = a;
    return av_crc_init(cpu->table, a->reflected, 32, ff_crc32_ordered_polynomial(a),
                       sizeof(cpu->table));
}

/** av_crc() keeps the register of a CRC that is not reflected with its bytes swapped. */
static uint32_t swap_register(const CRC32Algorithm *a, uint32_t value)
{
    return a->reflected ? value : av_bswap32(value);
}

/** The CRC of a message and more bytes, from that of the message. */
static uint32_t extend(const CRC32CPU *cpu, uint32_t crc, const uint8_t *data, size_t size)
{
    const CRC32Algorithm *a = cpu->algorithm;

    if (!size)
        return crc;
    crc = av_crc(cpu->table, swap_register(a, crc ^ a->final_xor), data, size);
    return swap_register(a, crc) ^ a->final_xor;
}

CRC32Digest ff_crc32_cpu_digest(const CRC32CPU *cpu, const uint8_t *data, size_t size)
{
    return (CRC32Digest){ size, extend(cpu, ff_crc32_empty(cpu->algorithm), data, size) };
}

static uint32_t sum_message(const CRC32CPU *cpu, const CRC32Message *message)
{
    uint32_t crc = ff_crc32_empty(cpu->algorithm);

    for (const CRC32Plane *p = message->planes; p < message->planes + CRC32_MAX_PLANES; p++)
        for (int64_t row = 0; row < p->rows; row++)
            crc = extend(cpu, crc, (const uint8_t *)(uintptr_t)(p->address + row * p->pitch),
                         p->row_bytes);
    return crc;
}

static int sum_download(const CRC32CPU *cpu, CRC32Job *job)
{
    AVFrame *frame       = av_frame_alloc();
    CRC32Message message = job->message;
    const int ret = frame ? av_hwframe_transfer_data(frame, (const AVFrame *)job->packet->data, 0)
                          : AVERROR(ENOMEM);

    if (ret >= 0) {
        for (int i = 0; i < CRC32_MAX_PLANES; i++) {
            message.planes[i].address = (uintptr_t)frame->data[i];
            message.planes[i].pitch   = frame->linesize[i];
        }
        job->crc = sum_message(cpu, &message);
    }
    av_frame_free(&frame);
    return ret;
}

int ff_crc32_cpu_sum(const CRC32CPU *cpu, CRC32Job *job)
{
    if (job->device)
        return sum_download(cpu, job);
    job->crc = sum_message(cpu, &job->message);
    return 0;
}
