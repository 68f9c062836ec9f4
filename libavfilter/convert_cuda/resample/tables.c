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

#include <string.h>

#include "libavutil/error.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"

#include "tables.h"

#define TABLE_ALIGNMENT 128 ///< a cache line

int ff_convert_grow_tables(ConvertTables *tables, size_t size)
{
    const size_t start = FFALIGN(tables->size, TABLE_ALIGNMENT);
    uint8_t *data      = av_realloc(tables->data, start + size);

    if (!data)
        return AVERROR(ENOMEM);
    memset(data + tables->size, 0, start + size - tables->size);
    *tables = (ConvertTables){ data, start + size };
    return (int)start;
}

void ff_convert_free_tables(ConvertTables *tables)
{
    av_freep(&tables->data);
    tables->size = 0;
}
