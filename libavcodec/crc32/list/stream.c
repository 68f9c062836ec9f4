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

#include <inttypes.h>
#include <stdio.h>

#include "libavutil/avstring.h"
#include "libavutil/log.h"

#include "format.h"
#include "stream.h"

char ff_crc32_type_letter(enum AVMediaType type)
{
    return CRC32_TYPE_LETTERS[(unsigned)type <= AVMEDIA_TYPE_ATTACHMENT ? type + 1 : 0];
}

const char *ff_crc32_stream_name(char name[CRC32_NAME_SIZE], int64_t index, enum AVMediaType type,
                                 int ordinal)
{
    snprintf(name, CRC32_NAME_SIZE, "Stream %" PRId64, index);
    if (type != AVMEDIA_TYPE_UNKNOWN)
        av_strlcatf(name, CRC32_NAME_SIZE, " (%c:%d)", ff_crc32_type_letter(type), ordinal);
    return name;
}

void ff_crc32_log_fault(const CRC32Stream *s, const CRC32Record *at, const char *format, ...)
{
    const int64_t time = !at ? AV_NOPTS_VALUE : at->pts != AV_NOPTS_VALUE ? at->pts : at->dts;
    char place[160], fault[512];
    va_list args;

    ff_crc32_stream_name(place, s->index, s->type, s->ordinal);
    if (time != AV_NOPTS_VALUE && s->time_base.num > 0 && s->time_base.den > 0)
        av_strlcatf(place, sizeof(place), " at %.3f s", (double)time * av_q2d(s->time_base));
    if (at && at->pos >= 0)
        av_strlcatf(place, sizeof(place), ", file position %" PRId64, at->pos);
    va_start(args, format);
    vsnprintf(fault, sizeof(fault), format, args);
    va_end(args);
    av_log(s->log, AV_LOG_ERROR, "%s: %s.\n", place, fault);
}
