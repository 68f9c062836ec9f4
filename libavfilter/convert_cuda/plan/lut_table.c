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

#include <float.h>
#include <math.h>

#include "libavutil/intreadwrite.h"

#include "lut_table.h"

ConvertLutSpec ff_convert_plan_lut(const ConvertStructure *structure)
{
    const int size      = structure->lut.cube_size;
    ConvertLutSpec spec = { structure->lut };

    if (!size)
        return spec;
    // Packing errs by 1/64 of a code at 10 bits, and the picture controls can magnify that tenfold.
    spec.packed = structure->lut.is_packable &&
                  structure->out.format.depth <= (structure->adjustable ? 8 : 10);
    spec.fraction_bits = 23 - av_ceil_log2(size - 1);
    spec.cube_bytes    = size * size * size * convert_point_bytes(&spec);
    return spec;
}

static void pack_point(uint8_t *point, const float rgb[3], double zero)
{
    const int blue        = (int)lrint((rgb[2] - zero) / CONVERT_PACKED_STEP);
    const int low_bytes[] = { blue >> 8, blue & 255 };

    for (int c = 0; c < 2; c++)
        AV_WL32(point + 4 * c, lrint((rgb[c] - zero) / CONVERT_PACKED_STEP - low_bytes[c] / 256.0)
                                       << 8 |
                                   low_bytes[c]);
}

void ff_convert_fill_lut_table(uint8_t *table, const ConvertLutSpec *spec, const ConvertLut *lut)
{
    const int rows = lut->shape.curve_size, size = lut->shape.cube_size;

    for (int i = 0; i < size * size * size; i++) {
        uint8_t *point = table + (size_t)i * convert_point_bytes(spec);

        if (spec->packed)
            pack_point(point, lut->rows[rows + i], lut->values.packed_zero);
        else
            memcpy(point, lut->rows[rows + i], sizeof(*lut->rows));
    }
    for (int c = 0; c < 3; c++) {
        float(*curve)[2] = (void *)(table + convert_curve_offset(spec, c));

        for (int row = 0; row < rows; row++) {
            curve[row][0] = lut->rows[row][c];
            curve[row][1] = av_clipf(lut->rows[FFMIN(row + 1, rows - 1)][c] - lut->rows[row][c],
                                     -FLT_MAX, FLT_MAX);
        }
    }
}
