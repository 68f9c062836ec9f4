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

#include "libavfilter/lut3d.h"

#include "grade.h"

ConvertLut *ff_cuda_make_lut(const CUDAGrade *grade)
{
    const int size  = grade->cube_size;
    ConvertLut *lut = ff_convert_alloc_lut(grade->curve_size, size);

    if (!lut)
        return NULL;
    lut->shape.clips  = grade->clips;
    lut->values.curve = grade->curve_domain;
    lut->values.cube  = grade->cube_domain;
    for (int c = 0; c < 3; c++)
        for (int row = 0; row < grade->curve_size; row++)
            lut->rows[row][c] = grade->curves[c][row];
    for (int i = 0; i < size * size * size; i++) {
        const int red = i % size, green = i / size % size, blue = i / size / size;

        memcpy(lut->rows[grade->curve_size + i], &grade->cube[(red * size + green) * size + blue],
               sizeof(*lut->rows));
    }
    ff_convert_complete_lut(lut);
    return lut;
}

int ff_cuda_clips_input(const CUDAGrade *grade)
{
    const ConvertDomain *domain = grade->curve_size ? &grade->curve_domain : &grade->cube_domain;

    for (int c = 0; c < 3; c++)
        if (domain->offset[c] > 0 || domain->scale[c] + domain->offset[c] < 1)
            return 0;
    return 1;
}
