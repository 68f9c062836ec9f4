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

#include "libavutil/mem.h"

#include "contents.h"

void ff_crc32_contents_free(CRC32Contents *c)
{
    for (int i = 0; i < c->nb_sections; i++) {
        av_free(c->sections[i].entries);
        av_free(c->sections[i].extradata);
    }
    av_freep(&c->sections);
    c->nb_sections = 0;
}

CRC32Section *ff_crc32_section_by_number(const CRC32Contents *c, int64_t number)
{
    if (number < c->nb_sections && c->sections[number].number == number)
        return &c->sections[number];
    for (int i = 0; i < c->nb_sections; i++)
        if (c->sections[i].number == number)
            return &c->sections[i];
    return NULL;
}

/* Types and ordinals, unlike indices, survive the loss of another type's stream, and a remux that
 * puts the video first. */
CRC32Section *ff_crc32_section_for(const CRC32Contents *c, int index, enum AVMediaType type,
                                   int ordinal)
{
    CRC32Section *first = c->sections;

    if (!c->nb_sections)
        return NULL;
    if (c->kind != CRC32_KIND_MANY_STREAMS && c->nb_sections == 1 && !first->number)
        return first;
    if (c->kind == CRC32_KIND_FRAMEHASH &&
        (type == AVMEDIA_TYPE_UNKNOWN || first->type == AVMEDIA_TYPE_UNKNOWN))
        return ff_crc32_section_by_number(c, index);
    for (int i = 0; i < c->nb_sections; i++)
        if (c->sections[i].type == type && c->sections[i].ordinal == ordinal)
            return &c->sections[i];
    return NULL;
}
