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
 * One filter's side of writing a list. Each error is returned once.
 */

#ifndef AVCODEC_CRC32_LIST_WRITER_H
#define AVCODEC_CRC32_LIST_WRITER_H

#include "book.h"

typedef struct CRC32Writer {
    /* Options */
    char *path; ///< NULL for the log
    int overwrite;
    int run_complete; ///< the caller's word; with -1, the end of the stream completes the run

    int damaged; ///< set by the caller: the packets differ from what they should be

    const CRC32Stream *stream;
    CRC32Book *book;
    CRC32Chapter *chapter;
    int has_begun; ///< a packet, or the end of the stream, has come
    int has_ended; ///< and no packet since the end
} CRC32Writer;

/** Takes a zeroed struct with its options set. The stream must stay where it is. */
int ff_crc32_writer_open(CRC32Writer *w, const CRC32Stream *stream, const CRC32Algorithm *algorithm,
                         int log_level);

/** Does nothing unless it is open. */
int ff_crc32_writer_close(CRC32Writer *w);

int ff_crc32_writer_add(CRC32Writer *w, const CRC32Record *packet);

/** Hands the lines so far to the system. */
int ff_crc32_writer_flush(CRC32Writer *w);

/** Writes the total so far. If that completes the run, the list replaces an old one. */
int ff_crc32_writer_end(CRC32Writer *w);

#endif /* AVCODEC_CRC32_LIST_WRITER_H */
