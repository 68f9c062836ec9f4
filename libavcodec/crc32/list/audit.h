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
 * A list that is being verified against, and the streams that share it: which section each has,
 * which sections no stream has, and the verdict on them all.
 */

#ifndef AVCODEC_CRC32_LIST_AUDIT_H
#define AVCODEC_CRC32_LIST_AUDIT_H

#include "stream.h"
#include "contents.h"

typedef struct CRC32Audit CRC32Audit;

/** From best to worst. */
enum CRC32Outcome {
    CRC32_OUTCOME_PASSED,
    CRC32_OUTCOME_PARTIAL, ///< what was checked has matched
    CRC32_OUTCOME_ABANDONED,
    CRC32_OUTCOME_FAILED,
};

/**
 * Reads a list, unless that has been done for the stream's file.
 *
 * @param stream  gets its index and ordinal, if it has no run
 * @param number  of the section to use, or -1 to go by the stream's place in its file
 * @param section receives it; NULL if the list has none for the stream of a run
 */
int ff_crc32_audit_join(CRC32Audit **audit, const CRC32Section **section, const char *path,
                        const CRC32Algorithm *algorithm, CRC32Stream *stream, int number);

/**
 * Joins for no stream, on behalf of an option that matched none. What it would check is then due.
 *
 * @param nothing has only its log, run and file
 */
int ff_crc32_audit_demand(CRC32Audit **audit, const char *path, const CRC32Algorithm *algorithm,
                          const CRC32Stream *nothing, int number);

/** Takes back a stream that has joined, but will not be read. Its section stays due. */
void ff_crc32_audit_withdraw(CRC32Audit *audit, const CRC32Stream *stream,
                             const CRC32Section *section);

const CRC32Contents *ff_crc32_audit_contents(const CRC32Audit *audit);

/** Whether the stream is a track, such as a timecode, that a muxer has added to those listed. */
int ff_crc32_audit_excuses(const CRC32Audit *audit, const CRC32Stream *stream,
                           const CRC32Section *section);

/**
 * Each user calls this once. The last one learns of the list's streams that never came.
 *
 * @param available as for av_crc32_run_finish(), but NULL if that is unknown
 */
int ff_crc32_audit_arrive(CRC32Audit *audit, const int *available, void *log);

/** Takes the place of arriving, for a filter that could not start. No stream is then missed. */
void ff_crc32_audit_abandon(CRC32Audit *audit);

/** The last to leave logs the verdict. */
void ff_crc32_audit_leave(CRC32Audit **audit, enum CRC32Outcome outcome, void *log);

#endif /* AVCODEC_CRC32_LIST_AUDIT_H */
