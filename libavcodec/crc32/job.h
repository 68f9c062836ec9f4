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
 * A packet on its way through the filter, and where the bytes to sum lie.
 */

#ifndef AVCODEC_CRC32_JOB_H
#define AVCODEC_CRC32_JOB_H

#include "cuda/crc32/interface.h"
#include "libavcodec/packet.h"

typedef struct CRC32Plane {
    uint64_t address;
    int pitch, row_bytes, rows;
} CRC32Plane;

/** The rows of all planes, joined. Unused planes are zero. */
typedef struct CRC32Message {
    CRC32Plane planes[CRC32_MAX_PLANES];
    uint64_t size;
} CRC32Message;

typedef struct CRC32Job {
    AVPacket *packet;
    int64_t index;
    CRC32Message message;
    AVBufferRef *device; ///< borrowed from the packet's frame; NULL for host memory
    int mapped;          ///< the frame is one of a decoder's few surfaces
    int pending;         ///< parts whose sums have not come back
    int error;           ///< if set, there is no sum
    uint32_t crc;
} CRC32Job;

/** Sets message, device and mapped from the packet, which is of wrapped_avframe if `wrapped` is
 * set. */
int ff_crc32_job_locate(CRC32Job *job, int wrapped, void *log);

#endif /* AVCODEC_CRC32_JOB_H */
