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

#include "listing.h"

void ff_crc32_listing_init(CRC32Listing *l, const CRC32Stream *stream, const CRC32Powers *powers)
{
    *l = (CRC32Listing){
        .stream     = *stream,
        .powers     = powers,
        .extradata  = stream->extradata,
        .total      = { 0, ff_crc32_empty(powers->algorithm) },
        .owes_total = 1,
    };
}

static int list_extradata(CRC32File *file, CRC32Digest extradata)
{
    return ff_crc32_print(file, "#extradata: %" PRIu64 " bytes, crc %08" PRIx32 "\n",
                          extradata.size, extradata.crc);
}

int ff_crc32_list_head(const CRC32Listing *l, CRC32File *file)
{
    const CRC32Stream *s = &l->stream;
    int ret              = ff_crc32_print(file, "#tb: %d/%d\n", s->time_base.num, s->time_base.den);

    if (ret >= 0 && s->extradata.size)
        ret = list_extradata(file, s->extradata);
    return ret < 0 ? ret : ff_crc32_print(file, "#index, dts, pts, duration, size, crc\n");
}

int ff_crc32_list_packet(CRC32Listing *l, CRC32File *file, const CRC32Record *p)
{
    int ret;

    l->owes_total = 1;
    l->packets++;
    if (p->has_sum) {
        ff_crc32_append(l->powers, &l->total, p->digest);
        ret = ff_crc32_print(file,
                             "%" PRId64 ", %10" PRId64 ", %10" PRId64 ", %8" PRId64 ", %8" PRIu64
                             ", %08" PRIx32 "\n",
                             p->index, p->dts, p->pts, p->duration, p->digest.size, p->digest.crc);
    } else {
        l->unsummed++;
        ret = ff_crc32_print(file, "#failed: packet %" PRId64 " has no sum\n", p->index);
    }
    if (ret < 0 || !p->new_extradata.size || ff_crc32_same(p->new_extradata, l->extradata))
        return ret;
    l->extradata = p->new_extradata;
    return list_extradata(file, l->extradata);
}

int ff_crc32_list_total(CRC32Listing *l, CRC32File *file)
{
    if (!l->owes_total)
        return 0;
    l->owes_total = 0;
    if (l->unsummed)
        return ff_crc32_print(file, "#total: %" PRIu64 " packets, %" PRIu64 " without a sum\n",
                              l->packets, l->unsummed);
    return ff_crc32_print(file,
                          "#total: %" PRIu64 " packets, %" PRIu64 " bytes, crc %08" PRIx32 "\n",
                          l->packets, l->total.size, l->total.crc);
}
