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
 * What lists need of files, where POSIX and Windows differ. Paths are UTF-8, and a file gets the
 * bytes that are written to it, so that a list is the same on both.
 */

#ifndef AVCODEC_CRC32_LIST_SYSTEM_H
#define AVCODEC_CRC32_LIST_SYSTEM_H

#include <stdint.h>
#include <stdio.h>

enum CRC32FileKind {
    CRC32_FILE_REGULAR,
    CRC32_FILE_DEVICE, ///< such as /dev/null or a terminal, which keeps nothing
    CRC32_FILE_OTHER,
};

typedef struct CRC32FileInfo {
    enum CRC32FileKind kind;
    int64_t size;
    uint64_t device, inode; ///< 0 where the system has none, as for a pipe on Windows
} CRC32FileInfo;

int ff_crc32_describe(CRC32FileInfo *info, FILE *file);
int ff_crc32_describe_path(CRC32FileInfo *info, const char *path);

/* These three return NULL and set errno if they fail. */

/** Takes the flags and mode of open(), for writing. */
FILE *ff_crc32_open(const char *path, int flags, int mode);
/** The file is gone once it is closed. */
FILE *ff_crc32_open_temporary(void);
/** To be freed. A file may have no name, as when /dev/stdout leads to a deleted one. */
char *ff_crc32_follow_links(const char *path);

FILE *ff_crc32_standard_output(void);

/** The file must be closed. */
void ff_crc32_remove(const char *path);

/** Keeps other processes from writing a list until it is closed. Returns 0 if one does already. */
int ff_crc32_lock(FILE *file);

/**
 * Puts one open file in the place of another, and locks it. Returns whether it could, with no
 * change to the owner, mode or other names of the old one.
 */
int ff_crc32_rename_over(FILE *file, const char *path, FILE *old, const char *old_path);

/* These work below the stream's buffer, which must be empty. Each returns 0 or an AVERROR. */

int ff_crc32_write_at(FILE *file, int64_t offset, const void *data, int size);
int ff_crc32_truncate(FILE *file, int64_t size);
/** Waits until the file is on its disk, if it has one. */
int ff_crc32_sync(FILE *file);

/** @return how many bytes it read, or an AVERROR */
int ff_crc32_read_at(FILE *file, int64_t offset, void *data, int size);

#endif /* AVCODEC_CRC32_LIST_SYSTEM_H */
