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
 * One filter's side of verifying: its stream's packets and extradata, against their section.
 */

#ifndef AVCODEC_CRC32_LIST_VERIFY_H
#define AVCODEC_CRC32_LIST_VERIFY_H

#include "audit.h"
#include "span.h"

typedef struct CRC32Verifier {
    /* Options */
    char *path; ///< with NULL, the functions do nothing
    int number; ///< of the section to use, or -1
    int checks_extradata;

    CRC32Stream stream;
    CRC32Audit *audit;
    const CRC32Section *section; ///< NULL if the list has none for the stream
    CRC32Matcher matcher;
    CRC32Span span;

    CRC32Digest extradata; ///< the latest
    int extradata_is_judged;
    int last_extradata; ///< where in the section it was found
    int next_extradata; ///< the first of the section whose packet is still to come

    CRC32Record last; ///< packet
    int has_begun, has_packets, has_ended, has_arrived;
    int has_ended_early; ///< before its section did
    int is_excused, is_restarted, is_withdrawn;
} CRC32Verifier;

/** Takes a zeroed struct with its options set. */
int ff_crc32_verifier_open(CRC32Verifier *v, const CRC32Stream *stream,
                           const CRC32Algorithm *algorithm);

/* Each of these three returns AVERROR_INVALIDDATA for a difference, once. */

int ff_crc32_verifier_check(CRC32Verifier *v, const CRC32Record *packet);
int ff_crc32_verifier_end(CRC32Verifier *v);
/**
 * Logs the stream's result. Does nothing unless the verifier is open.
 *
 * @param available as for ff_crc32_audit_arrive()
 */
int ff_crc32_verifier_close(CRC32Verifier *v, const int *available);

/** For a stream that will not be read. The verifier must still be closed. */
void ff_crc32_verifier_withdraw(CRC32Verifier *v);

/** Closes the verifier of a filter that could not start. */
void ff_crc32_verifier_abandon(CRC32Verifier *v);

/** Prepares for the stream to start again. */
void ff_crc32_verifier_restart(CRC32Verifier *v);

/** Whether it checks one of the several streams of a list, which it has found by itself. */
int ff_crc32_verifier_has_company(const CRC32Verifier *v);

#endif /* AVCODEC_CRC32_LIST_VERIFY_H */
