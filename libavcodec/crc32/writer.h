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
 * Writing the list. After an error, which is returned once, the list ends: it never has a hole.
 */

#ifndef AVCODEC_CRC32_WRITER_H
#define AVCODEC_CRC32_WRITER_H

#include <stdio.h>

#include "libavutil/rational.h"

#include "algorithm.h"
#include "claim.h"
#include "draft.h"
#include "job.h"

typedef struct CRC32Writer {
    /* Options */
    char *path; ///< NULL for the log
    int overwrite;
    int run_complete; ///< the caller's word; with -1, the end of the stream completes the run

    void *log;
    FILE *file;
    CRC32Claim claim;
    CRC32Draft draft; ///< while it is open, the lines go there and the file is untouched
    int created;      ///< the file is new
    int started;      ///< a packet, or the end of the stream, has come
    int damaged;      ///< set by the caller: the packets differ from what they should be
    int failed, buffered;
    int owes_total;

    CRC32Powers powers;
    uint64_t packets, bytes, unsummed;
    uint32_t crc;
} CRC32Writer;

/** Takes a zeroed struct with its options set, which must be closed even after a failure. */
int ff_crc32_writer_open(CRC32Writer *w, const CRC32Algorithm *algorithm, AVRational time_base,
                         void *log);
void ff_crc32_writer_close(CRC32Writer *w);

int ff_crc32_writer_add(CRC32Writer *w, const CRC32Job *job);

/** Hands the lines so far to the system. */
int ff_crc32_writer_flush(CRC32Writer *w);

/**
 * Writes the total so far, unless it has just been written, and flushes. If that completes the
 * run, the list replaces an old one.
 */
int ff_crc32_writer_end(CRC32Writer *w);

#endif /* AVCODEC_CRC32_WRITER_H */
