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

#ifndef AVCODEC_CRC32_LIST_READER_H
#define AVCODEC_CRC32_LIST_READER_H

#include <stdio.h>

#include "contents.h"

/** Takes a zeroed struct, which must be freed even after a failure. */
int ff_crc32_read_list(CRC32Contents *contents, FILE *file, const char *path,
                       const CRC32Algorithm *algorithm, void *log);

/** Whether the header of a file names a format of list. The rest may be damaged. Logs nothing. */
int ff_crc32_is_list(FILE *file);

#endif /* AVCODEC_CRC32_LIST_READER_H */
