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
 * Where the lines of a list go: the log, a new file, a draft, a pipe or a temporary file. After an
 * error, which is logged and returned once, nothing more is written, so a list never has a hole.
 */

#ifndef AVCODEC_CRC32_LIST_FILE_H
#define AVCODEC_CRC32_LIST_FILE_H

#include <stdio.h>

#include "libavutil/attributes.h"

#include "claim.h"
#include "draft.h"

typedef struct CRC32File {
    const char *path; ///< NULL for the log
    void *log;
    int log_level; ///< of the lines, if they go to the log

    FILE *file;
    CRC32Claim claim;
    CRC32Draft draft; ///< while it is open, the lines go there and the file is untouched
    int created;      ///< the file is new
    int started, failed, buffered;
} CRC32File;

/* Each of these two takes a zeroed struct with path and log set, which must be closed even after
 * a failure. */
int ff_crc32_file_open(CRC32File *f, int overwrite);
/** The path is then only for messages. */
int ff_crc32_file_open_temporary(CRC32File *f);

/** Removes a new file that was never started. `kept_since` says why a draft was not published. */
int ff_crc32_file_close(CRC32File *f, const char *kept_since);

/** Whether a path names this open file, and the file keeps what is written to it. */
int ff_crc32_file_is(const CRC32File *f, const char *path);

/** Call it once, when the first packet or the end of a stream has come. */
int ff_crc32_file_start(CRC32File *f);

av_printf_format(2, 3) int ff_crc32_print(CRC32File *f, const char *format, ...);

/** Hands the lines so far to the system. */
int ff_crc32_file_flush(CRC32File *f);

/** Adds the lines of a flushed temporary file, and closes that. */
int ff_crc32_file_take(CRC32File *f, CRC32File *temporary);

/** Lets a flushed draft, if there is one, replace the old list. */
int ff_crc32_file_publish(CRC32File *f);

#endif /* AVCODEC_CRC32_LIST_FILE_H */
