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
 * The tables of one geometry, gathered in one buffer so that they take one upload.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESAMPLE_TABLES_H
#define AVFILTER_CONVERT_CUDA_RESAMPLE_TABLES_H

#include <stddef.h>
#include <stdint.h>

/** Starts zeroed. */
typedef struct ConvertTables {
    uint8_t *data;
    size_t size;
} ConvertTables;

/** Appends zeroed, aligned room, which may move `data`. @return its offset, or an AVERROR */
int ff_convert_grow_tables(ConvertTables *tables, size_t size);

void ff_convert_free_tables(ConvertTables *tables);

#endif /* AVFILTER_CONVERT_CUDA_RESAMPLE_TABLES_H */
