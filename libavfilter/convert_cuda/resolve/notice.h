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
 * Messages that are given once, however many frames call for them.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_NOTICE_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_NOTICE_H

#include "libavutil/attributes.h"
#include "libavutil/log.h"

enum ConvertNotice {
    NOTICE_MATRIX,
    NOTICE_RANGE,
    NOTICE_CHROMA_LOC,
    NOTICE_PRIMARIES,
    NOTICE_TRANSFER,
    NOTICE_PEAK,
    NOTICE_ABSURD_PEAK,
    NOTICE_ABSURD_SCENE,
    NOTICE_STILL_HDR,
    NOTICE_STILL_WIDE,
    NOTICE_XYZ,
    NOTICE_DAMAGED_RPU,
    NOTICE_UNUSED_RPU,
    NOTICE_UNANNOUNCED_MATRIX,
    NOTICE_ANGLE,
    NOTICE_TURNED_FIELDS,
};

#define CONVERT_ALL_NOTICES (~0U)

typedef struct ConvertNotices {
    void *log;
    unsigned given; ///< mask of those that will not be given again
} ConvertNotices;

av_printf_format(4, 5) void ff_convert_notify(ConvertNotices *notices, enum ConvertNotice notice,
                                              int level, const char *format, ...);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_NOTICE_H */
