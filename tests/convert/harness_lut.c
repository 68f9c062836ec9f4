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
 * Clean .cube files.
 */

#include "harness.h"

/** Smooth, other for each channel and axis, and a little beyond 0..1 in places. */
static double look(int channel, const double rgb[3])
{
    const double own = rgb[channel], next = rgb[(channel + 1) % 3], last = rgb[(channel + 2) % 3];

    return 1.1 * own * own * (3 - 2 * own) - 0.15 * next * own + 0.1 * sin(3 * last + channel);
}

static void write_rows(FILE *file, Random *random, int size, int dimensions, double roughness)
{
    for (int row = 0; row < (dimensions == 1 ? size : size * size * size); row++) {
        const int point[3] = { row % size, row / size % size, row / size / size };
        double rgb[3];

        for (int c = 0; c < 3; c++)
            rgb[c] = (double)point[dimensions == 1 ? 0 : c] / (size - 1);
        for (int c = 0; c < 3; c++)
            fprintf(file, "%.6f%c",
                    look(c, rgb) + random_real(random, -roughness, roughness) / size,
                    c < 2 ? ' ' : '\n');
    }
}

const char *write_lut(const char *path, int curve_size, int cube_size, const char *header)
{
    FILE *file    = fopen(path, "w");
    Random random = { 1 };

    CHECK(file);
    if (curve_size)
        fprintf(file, "LUT_1D_SIZE %d\n", curve_size);
    if (cube_size)
        fprintf(file, "LUT_3D_SIZE %d\n", cube_size);
    fputs(header, file);
    // Roughness makes the wrong tetrahedron, or the wrong pair of rows, show.
    write_rows(file, &random, curve_size, 1, 0.3);
    write_rows(file, &random, cube_size, 3, 0.3);
    CHECK(!fclose(file));
    return path;
}
