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
 * The formats that the filter must take, by the documented rule and not by asking it.
 */

#include "harness.h"

int format_is_supported(const AVPixFmtDescriptor *desc)
{
    return !(desc->flags &
             (AV_PIX_FMT_FLAG_HWACCEL | AV_PIX_FMT_FLAG_PAL | AV_PIX_FMT_FLAG_BITSTREAM)) &&
           strcmp(desc->name, "uyyvyy411") != 0;
}

static const AVPixFmtDescriptor *next_plain(const AVPixFmtDescriptor *desc)
{
    do
        desc = av_pix_fmt_desc_next(desc);
    while (desc && (!format_is_supported(desc) ||
                    desc->flags & (AV_PIX_FMT_FLAG_BAYER | AV_PIX_FMT_FLAG_XYZ)));
    return desc;
}

int format_count(void)
{
    int count = 0;

    for (const AVPixFmtDescriptor *desc = next_plain(NULL); desc; desc = next_plain(desc))
        count++;
    CHECK(count > 0);
    return count;
}

const AVPixFmtDescriptor *format_at(int n)
{
    const AVPixFmtDescriptor *desc = next_plain(NULL);

    for (n %= format_count(); n > 0; n--)
        desc = next_plain(desc);
    return desc;
}

const AVPixFmtDescriptor *random_format(Random *random)
{
    return format_at(random_int(random, 0, format_count() - 1));
}

int plane_rows(const AVPixFmtDescriptor *desc, int plane, int height)
{
    return AV_CEIL_RSHIFT(height, plane == 1 || plane == 2 ? desc->log2_chroma_h : 0);
}
