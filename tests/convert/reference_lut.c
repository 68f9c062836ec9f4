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
 * LUTs. Of .cube files the model reads only clean ones, such as the tests write.
 */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/common.h"

#include "reference_internal.h"

#define MAX_LUTS 256

typedef struct Table {
    int size;
    double low[3], high[3];
} Table;

struct RefLut {
    char path[256];
    Table curves, cube;
    RefPlane rows; ///< three wide
};

static int has_numbers(const char *line, const char *keyword, double *numbers, int count)
{
    if (!av_strstart(line, keyword, &line))
        return 0;
    for (int i = 0; i < count; i++) {
        char *end;

        numbers[i] = strtod(line, &end);
        if (end == line)
            return 0;
        line = end;
    }
    return 1;
}

static void read_header(Table *table, const char *line, const char *size, const char *range)
{
    double v[2];

    if (has_numbers(line, size, v, 1))
        table->size = (int)v[0];
    for (int c = 0; c < 3 && has_numbers(line, range, v, 2); c++) {
        table->low[c]  = v[0];
        table->high[c] = v[1];
    }
}

static void read_lut(RefLut *lut, FILE *file)
{
    char line[256];
    double rgb[3];
    size_t count = 0;

    lut->curves = lut->cube = (Table){ .high = { 1, 1, 1 } };
    while (fgets(line, sizeof(line), file)) {
        Table *first = lut->curves.size ? &lut->curves : &lut->cube;

        read_header(&lut->curves, line, "LUT_1D_SIZE", "LUT_1D_INPUT_RANGE");
        read_header(&lut->cube, line, "LUT_3D_SIZE", "LUT_3D_INPUT_RANGE");
        has_numbers(line, "DOMAIN_MIN", first->low, 3);
        has_numbers(line, "DOMAIN_MAX", first->high, 3);
        if (!has_numbers(line, "", rgb, 3))
            continue;
        if (!count)
            lut->rows = reference_new_plane(3, lut->curves.size + (int)pow(lut->cube.size, 3));
        memcpy(lut->rows.data + 3 * count++, rgb, sizeof(rgb));
    }
}

const RefLut *ref_load_lut(const char *path)
{
    static RefLut luts[MAX_LUTS];
    RefLut *lut = luts;
    FILE *file;

    for (; lut < luts + MAX_LUTS && *lut->path; lut++)
        if (!strcmp(lut->path, path))
            return lut;
    if (lut == luts + MAX_LUTS || !(file = fopen(path, "r")))
        return NULL;
    av_strlcpy(lut->path, path, sizeof(lut->path));
    read_lut(lut, file);
    fclose(file);
    return lut;
}

/** Returns the fraction of the way from `point` to the next. */
static double locate(const Table *table, int channel, double value, int *point)
{
    const double share =
        (value - table->low[channel]) / (table->high[channel] - table->low[channel]);
    const double position = fmin(fmax(share, 0), 1) * (table->size - 1);

    *point = FFMIN((int)position, table->size - 2);
    return position - *point;
}

static void apply_cube(const RefLut *lut, double rgb[3])
{
    const size_t size = lut->cube.size;
    double fraction[3], before = 1;
    int point[3];

    for (int c = 0; c < 3; c++) {
        fraction[c] = locate(&lut->cube, c, rgb[c], &point[c]);
        rgb[c]      = 0;
    }
    for (int corner = 0; corner < 4; corner++) {
        const size_t row = lut->curves.size + (point[2] * size + point[1]) * size + point[0];
        int axis         = 0;

        for (int c = 1; c < 3; c++)
            axis = fraction[c] > fraction[axis] ? c : axis;
        for (int c = 0; c < 3; c++)
            rgb[c] += (before - fmax(fraction[axis], 0)) * lut->rows.data[3 * row + c];
        before         = fraction[axis];
        fraction[axis] = -1;
        point[axis]++;
    }
}

void ref_apply_lut(const RefLut *lut, double rgb[3])
{
    for (int c = 0; c < 3 && lut->curves.size; c++) {
        int point;
        const double fraction = locate(&lut->curves, c, rgb[c], &point);
        const double *below   = &lut->rows.data[3 * point + c];

        rgb[c] = below[0] + fraction * (below[3] - below[0]);
    }
    if (lut->cube.size)
        apply_cube(lut, rgb);
}
