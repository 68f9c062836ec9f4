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
 * What a list says, once it has been read.
 */

#ifndef AVCODEC_CRC32_LIST_CONTENTS_H
#define AVCODEC_CRC32_LIST_CONTENTS_H

#include "libavutil/avutil.h"

#include "libavcodec/crc32/algorithm.h"

#define CRC32_NO_SUM UINT64_MAX
/** A stream's entries are one allocation, which libavutil keeps below 2 GiB. */
#define CRC32_MAX_ENTRIES (1 << 26)

/** A packet that is not empty. Muxers drop empty ones, so those have no entry. */
typedef struct CRC32Entry {
    uint64_t size; ///< CRC32_NO_SUM for a packet that the list's writer could not sum
    uint32_t crc;
    unsigned number : 31;     ///< among all of the stream's packets
    unsigned starts_pass : 1; ///< it follows a total: the stream had ended, and was looped
} CRC32Entry;

typedef struct CRC32Extradata {
    CRC32Digest digest;
    int entry;     ///< the first that it is for, or -1 for a header
    int is_change; ///< it came with that packet, and no muxer can have replaced it
} CRC32Extradata;

/** Of one stream. */
typedef struct CRC32Section {
    int64_t number;
    enum AVMediaType type;
    int ordinal; ///< among the streams of that type

    CRC32Entry *entries;
    int nb_entries;
    CRC32Extradata *extradata; ///< each that the stream had in its course
    int nb_extradata;

    /* While it is read */
    int nb_packets;
    int64_t last_index;
    uint32_t crc; ///< of the packets joined
    int has_total, starts_pass;
} CRC32Section;

enum CRC32Kind {
    CRC32_KIND_UNKNOWN,
    CRC32_KIND_ONE_STREAM,
    CRC32_KIND_MANY_STREAMS,
    CRC32_KIND_FRAMEHASH,
};

typedef struct CRC32Contents {
    enum CRC32Kind kind;
    CRC32Powers powers;
    CRC32Section *sections;
    int nb_sections;
    int is_incomplete;       ///< its run did not reach the end of its input, or may not have
    int has_unreadable_sums; ///< of extradata
} CRC32Contents;

void ff_crc32_contents_free(CRC32Contents *contents);

/** NULL if there is none. */
CRC32Section *ff_crc32_section_by_number(const CRC32Contents *contents, int64_t number);

/** The section that a stream of a file is to be compared with, or NULL. */
CRC32Section *ff_crc32_section_for(const CRC32Contents *contents, int index, enum AVMediaType type,
                                   int ordinal);

#endif /* AVCODEC_CRC32_LIST_CONTENTS_H */
