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
#include <string.h>

#include "libavfilter/convert_cuda/colour/transfer.h"

#include "resident.h"

#define LINES (int)(CONVERT_LIGHT_TABLE_BYTES / sizeof(Line))

typedef float Line[2];

static void draw_line(Line line, double (*curve)(double), double start, double end)
{
    const double slope = (curve(end) - curve(start)) / (end - start);

    line[0] = (float)(curve(start) - slope * start);
    line[1] = (float)slope;
}

/** The square root of PQ's light is nearly straight near black, where light itself is not. */
static double root_of_pq(double signal)
{
    return sqrt(ff_convert_pq_to_light(signal) * CONVERT_PQ_NITS / CONVERT_WHITE_NITS);
}

static void fill_from_pq(void *data)
{
    for (int i = 0; i < LINES; i++)
        draw_line(((Line *)data)[i], root_of_pq, (double)i / CONVERT_TABLE_SEGMENTS,
                  (i + 1.0) / CONVERT_TABLE_SEGMENTS);
}

/** The light at which a line of an encoding table starts. */
static double start_of_line(int line)
{
    const int per_octave = 1 << CONVERT_OCTAVE_BITS;

    return ldexp(1 + (double)(line % per_octave) / per_octave,
                 (line >> CONVERT_OCTAVE_BITS) - CONVERT_TABLE_OCTAVES);
}

static void fill_encoding(Line *lines, double (*curve)(double))
{
    for (int i = 0; i < LINES; i++)
        draw_line(lines[i], curve, i ? start_of_line(i) : 0, start_of_line(i + 1));
}

static void fill_to_pq(void *data)
{
    fill_encoding(data, ff_convert_pq_from_light);
}

static void fill_to_hlg(void *data)
{
    fill_encoding(data, ff_convert_hlg_from_light);
}

static void fill_noise(void *data)
{
    memcpy(data, ff_convert_blue_noise, sizeof(ff_convert_blue_noise));
}

const ConvertResidentInfo ff_convert_residents[CONVERT_RESIDENTS] = {
    [CONVERT_RESIDENT_FROM_PQ] = { "table from PQ", CONVERT_LIGHT_TABLE_BYTES, fill_from_pq },
    [CONVERT_RESIDENT_TO_PQ]   = { "table to PQ", CONVERT_LIGHT_TABLE_BYTES, fill_to_pq },
    [CONVERT_RESIDENT_TO_HLG]  = { "table to HLG", CONVERT_LIGHT_TABLE_BYTES, fill_to_hlg },
    [CONVERT_RESIDENT_SCENE]   = { "scene", sizeof(ConvertScene) },
    [CONVERT_RESIDENT_NOISE]   = { "blue noise", sizeof(ff_convert_blue_noise), fill_noise },
    [CONVERT_RESIDENT_LUT]     = { "LUT" },
};
