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

#include "libavutil/mem.h"

#include "lut.h"

ConvertLut *ff_convert_alloc_lut(int curve_size, int cube_size)
{
    const ConvertLutShape shape = { curve_size, cube_size };
    ConvertLut *lut = av_malloc(sizeof(*lut) + convert_lut_rows(&shape) * sizeof(*lut->rows));

    if (lut) {
        lut->shape  = shape;
        lut->values = (ConvertLutValues){ 0 };
    }
    return lut;
}

void ff_convert_complete_lut(ConvertLut *lut)
{
    const ConvertDomain *domain = &lut->values.cube;
    double lowest = 0, highest = 1;

    if (!lut->shape.cube_size)
        return;
    for (int c = 0; c < 3; c++) {
        lut->shape.cube_scales |= domain->scale[c] != 1 || domain->offset[c] != 0;
        for (int row = lut->shape.curve_size; row < convert_lut_rows(&lut->shape); row++) {
            lowest  = fmin(lowest, lut->rows[row][c]);
            highest = fmax(highest, lut->rows[row][c]);
        }
    }
    // A step to spare at each end lets R and G make up for the byte of B that lies below them.
    lowest                  = (floor(lowest / CONVERT_PACKED_STEP) - 1) * CONVERT_PACKED_STEP;
    lut->shape.is_packable  = highest - lowest < 65534 * CONVERT_PACKED_STEP;
    lut->values.packed_zero = lut->shape.is_packable ? (float)lowest : 0;
}
