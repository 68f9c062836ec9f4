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
 * A stream and its packets as lists know them, and how messages name them.
 */

#ifndef AVCODEC_CRC32_LIST_STREAM_H
#define AVCODEC_CRC32_LIST_STREAM_H

#include <stdint.h>

#include "libavutil/avutil.h"

#include "libavcodec/crc32/algorithm.h"

typedef struct CRC32Stream {
    void *log;
    enum AVMediaType type;
    const char *codec;
    AVRational time_base;
    int is_pcm; ///< containers cut it into packets as they like
    CRC32Digest extradata;

    /* From av_crc32_run_add(). Without that, each list numbers its streams as they open. */
    const void *run, *file;
    int index;       ///< among the streams of its file
    int ordinal;     ///< among those of its type
    int has_limit;   ///< it may end before its input does
    int shares_list; ///< another stream is to write to the same list, but may not have opened yet
} CRC32Stream;

/** All that is kept of a packet. */
typedef struct CRC32Record {
    int64_t index;
    int64_t dts, pts, duration, pos;
    CRC32Digest digest;
    int has_sum;
    CRC32Digest new_extradata; ///< of size 0 if the packet brings none
} CRC32Record;

#define CRC32_NAME_SIZE 48

char ff_crc32_type_letter(enum AVMediaType type);

/** Writes, and returns, a name such as "Stream 2 (a:1)". */
const char *ff_crc32_stream_name(char name[CRC32_NAME_SIZE], int64_t index, enum AVMediaType type,
                                 int ordinal);

/** Logs an error after the stream's name and, if `at` is set, that packet's time and position. */
av_printf_format(3, 4) void ff_crc32_log_fault(const CRC32Stream *stream, const CRC32Record *at,
                                               const char *format, ...);

#endif /* AVCODEC_CRC32_LIST_STREAM_H */
