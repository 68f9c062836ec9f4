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
 * Reading a list of ours, or the output of the framehash muxer.
 */

#ifndef AVCODEC_CRC32_READER_H
#define AVCODEC_CRC32_READER_H

#include <stdio.h>

#include "algorithm.h"

#define CRC32_NO_SUM UINT64_MAX
/** The entries are one allocation, which libavutil keeps below 2 GiB. */
#define CRC32_MAX_ENTRIES (1 << 26)

typedef struct CRC32Entry {
    uint64_t size; ///< CRC32_NO_SUM for a packet that the list's writer could not sum
    uint32_t crc;
    int starts_pass; ///< it follows a total: the stream had ended, and was looped
} CRC32Entry;

typedef struct CRC32List {
    CRC32Entry *entries; ///< for the caller to av_free(), even after a failure
    int nb_entries;
} CRC32List;

/** Appends to an empty list. `stream` selects among the lines of framehash. */
int ff_crc32_read_list(CRC32List *list, FILE *file, const char *path,
                       const CRC32Algorithm *algorithm, int stream, void *log);

/** Whether the header of a file names a format of list. The rest may be damaged. Logs nothing. */
int ff_crc32_is_list(FILE *file);

#endif /* AVCODEC_CRC32_READER_H */
