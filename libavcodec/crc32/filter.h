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
 * The state of one crc32 bitstream filter, which its run needs too.
 */

#ifndef AVCODEC_CRC32_FILTER_H
#define AVCODEC_CRC32_FILTER_H

#include "list/verify.h"
#include "list/writer.h"
#include "queue.h"

typedef struct CRC32Context {
    const AVClass *class;
    int algorithm, metadata, keep_going;

    CRC32Stream stream;
    CRC32CPU cpu;
    CRC32Queue queue;
    CRC32Writer writer;
    CRC32Verifier verifier;

    int reported;  ///< the next packet has been listed and checked
    int postponed; ///< the first error that keep_going has held back
    int overdue;   ///< one from an earlier pass, which the next packet brings up
    int failure;   ///< the first error of all

    /* The filters of a run */
    struct CRC32Context *next, **link;
    int is_withdrawn; ///< its stream is not read
} CRC32Context;

extern const AVClass ff_crc32_class;

/** Takes a filter out of its run, if it is in one. */
static inline void ff_crc32_unlink(CRC32Context *s)
{
    if (s->link && (*s->link = s->next))
        s->next->link = s->link;
    s->link = NULL;
}

#endif /* AVCODEC_CRC32_FILTER_H */
