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
 * The lines and numbers of a list as people keep it, and how a bad one is reported.
 */

#ifndef AVCODEC_CRC32_LIST_TEXT_H
#define AVCODEC_CRC32_LIST_TEXT_H

#include <stdint.h>
#include <stdio.h>

#include "libavutil/attributes.h"

#define CRC32_MAX_LINE 4096

typedef struct CRC32Text {
    FILE *file;
    const char *path; ///< with NULL, rejections are not logged
    void *log;

    int64_t line_number;
    char line[CRC32_MAX_LINE];
} CRC32Text;

/**
 * Finds the next line that is not blank, and trims it. It may end in LF, CRLF or CR.
 *
 * @return 1, 0 at the end of the file, or an error
 */
int ff_crc32_next_line(CRC32Text *text, char **line);

/** Logs why the present line cannot be read, and returns the error for that. */
av_printf_format(2, 3) int ff_crc32_reject(const CRC32Text *text, const char *format, ...);

/** Cuts off, trims and returns what comes before the separator. `*rest` is NULL after the last. */
char *ff_crc32_next_field(char **rest, char separator);

/* Each of these two returns -1 for any other text, or for NULL. */

/** A whole number that is not negative. */
int64_t ff_crc32_parse_count(const char *text);
/** All eight digits are required, or a list cut off within a sum would blame a good packet. */
int64_t ff_crc32_parse_crc(const char *text);

#endif /* AVCODEC_CRC32_LIST_TEXT_H */
