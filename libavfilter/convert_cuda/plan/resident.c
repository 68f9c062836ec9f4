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

#include <math.h>

#include "libavfilter/convert_cuda/colour/transfer.h"

#include "resident.h"

/* The square root of PQ's light is nearly straight near black, where light itself is not. */
static void fill_pq_table(void *data)
{
    float(*table)[2] = data;

    for (int i = 0; i < CONVERT_PQ_TABLE_BYTES / sizeof(*table); i++) {
        const double start = (double)i / CONVERT_PQ_SEGMENTS;
        const double low   = sqrt(ff_convert_pq_to_light(start));
        const double high  = sqrt(ff_convert_pq_to_light((i + 1.0) / CONVERT_PQ_SEGMENTS));
        const double slope = (high - low) * CONVERT_PQ_SEGMENTS;

        table[i][0] = (float)(low - slope * start);
        table[i][1] = (float)slope;
    }
}

const ConvertResidentInfo ff_convert_residents[CONVERT_RESIDENTS] = {
    [CONVERT_RESIDENT_PQ_TABLE] = { "PQ table", CONVERT_PQ_TABLE_BYTES, fill_pq_table },
};
