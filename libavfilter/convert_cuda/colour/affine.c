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

#include "libavutil/macros.h"

#include "affine.h"

/** A sum this far below its largest term is a zero with rounding error. */
#define CANCELLED 1e-12

ConvertAffine ff_convert_diagonal(double a, double b, double c)
{
    return (ConvertAffine){ { { a, 0, 0 }, { 0, b, 0 }, { 0, 0, c } } };
}

ConvertAffine ff_convert_chain(ConvertAffine first, ConvertAffine second)
{
    ConvertAffine result;

    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            double sum = column == 3 ? second.m[row][3] : 0, largest = fabs(sum);

            for (int k = 0; k < 3; k++) {
                const double term = second.m[row][k] * first.m[k][column];

                sum += term;
                largest = FFMAX(largest, fabs(term));
            }
            result.m[row][column] = fabs(sum) <= largest * CANCELLED ? 0 : sum;
        }
    }
    return result;
}

static double cofactor(const ConvertAffine *map, int row, int column)
{
    const double *a = map->m[(row + 1) % 3], *b = map->m[(row + 2) % 3];
    const int i = (column + 1) % 3, j = (column + 2) % 3;
    const double difference = a[i] * b[j] - a[j] * b[i];

    return fabs(difference) <= fabs(a[i] * b[j]) * CANCELLED ? 0 : difference;
}

ConvertAffine ff_convert_invert(ConvertAffine map)
{
    ConvertAffine result = { 0 };
    double determinant   = 0;

    for (int column = 0; column < 3; column++)
        determinant += map.m[0][column] * cofactor(&map, 0, column);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            result.m[j][i] = cofactor(&map, i, j) / determinant;
    return result;
}

void ff_convert_apply(const ConvertAffine *map, double colour[3])
{
    const double a = colour[0], b = colour[1], c = colour[2];

    for (int row = 0; row < 3; row++)
        colour[row] = map->m[row][0] * a + map->m[row][1] * b + map->m[row][2] * c + map->m[row][3];
}

int ff_convert_terms(const ConvertAffine *map)
{
    int terms = 0;

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            terms |= (map->m[row][column] != 0) << convert_term_bit(row, column);
    return terms;
}

ConvertMatrix ff_convert_to_float(const ConvertAffine *map)
{
    ConvertMatrix result;

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.m[row][column] = (float)map->m[row][column];
    return result;
}
