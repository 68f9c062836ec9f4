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
 * The draft: a file that holds a new list until it is complete, and then replaces the old one.
 */

#ifndef AVCODEC_CRC32_LIST_DRAFT_H
#define AVCODEC_CRC32_LIST_DRAFT_H

#include <stdio.h>

typedef struct CRC32Draft {
    FILE *file; ///< NULL unless the draft is open
    char *path; ///< NULL if the file has no name
    char *list_path;
} CRC32Draft;

/** Whether a regular file is empty or a list: 1, 0 or an error. */
int ff_crc32_is_replaceable(const char *path);

/** Takes a zeroed struct, which must be closed even after a failure. */
int ff_crc32_draft_open(CRC32Draft *d, const char *list_path);

/**
 * Replaces the old list by a flushed draft, and closes that. After a failure, which is logged, a
 * draft that has a name stays on disk.
 *
 * @param list the old list, open for writing at its start; becomes the new one, open at its end
 */
int ff_crc32_draft_publish(CRC32Draft *d, FILE **list, void *log);

/** Removes the draft, if it is still open. */
void ff_crc32_draft_close(CRC32Draft *d);

#endif /* AVCODEC_CRC32_LIST_DRAFT_H */
