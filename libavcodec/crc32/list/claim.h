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
 * Which list files the filters of this process have open, so that none writes to a file that
 * another reads or writes, under whatever name.
 */

#ifndef AVCODEC_CRC32_LIST_CLAIM_H
#define AVCODEC_CRC32_LIST_CLAIM_H

#include <stdint.h>
#include <stdio.h>

typedef struct CRC32Claim {
    struct CRC32Claim *next;
    const char *path;
    uint64_t device, inode;
    int writing;
} CRC32Claim;

/**
 * Claims a file, which must stay open until the release, or its inode could go to another. The
 * claim and the path must stay where they are too.
 */
int ff_crc32_claim(CRC32Claim *claim, FILE *file, const char *path, int writing, void *log);

/** Whether any filter has this file open. */
int ff_crc32_is_claimed(const char *path);

/** Whether a path names the claim's file now. */
int ff_crc32_is_claim_of(const CRC32Claim *claim, const char *path);

/** Does nothing to a claim that is not held. */
void ff_crc32_release(CRC32Claim *claim);

#endif /* AVCODEC_CRC32_LIST_CLAIM_H */
