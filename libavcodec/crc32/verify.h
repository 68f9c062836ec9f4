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
 * Comparing a stream with a list, and naming each packet that is changed, missing or extra.
 */

#ifndef AVCODEC_CRC32_VERIFY_H
#define AVCODEC_CRC32_VERIFY_H

#include "claim.h"
#include "job.h"
#include "reader.h"

typedef struct CRC32Verifier {
    /* Options */
    char *path; ///< with NULL, the functions do nothing
    int stream;

    void *log;
    FILE *file;
    CRC32Claim claim;
    CRC32List list;

    int64_t next;          ///< the entry that the next packet should match; may pass the end
    int unmatched;         ///< how many packets just before it matched no entry
    int64_t doubtful_gap;  ///< entries that were taken for missing, and may not be
    int64_t first_doubted; ///< the packet at which they were passed over
    int64_t matched, faults;
    int ended, restarted;
} CRC32Verifier;

/** Takes a zeroed struct with its options set, which must be closed even after a failure. */
int ff_crc32_verifier_open(CRC32Verifier *v, const CRC32Algorithm *algorithm, void *log);
void ff_crc32_verifier_close(CRC32Verifier *v);

/** Each of these two returns AVERROR_INVALIDDATA for a difference, once. */
int ff_crc32_verifier_check(CRC32Verifier *v, const CRC32Job *job);
int ff_crc32_verifier_end(CRC32Verifier *v);

/** Prepares for the stream to start again. */
void ff_crc32_verifier_restart(CRC32Verifier *v);

#endif /* AVCODEC_CRC32_VERIFY_H */
