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

#include "codes.h"
#include "matrix.h"

typedef struct Coding {
    double zero, span; ///< code = zero + span * value
} Coding;

double ff_convert_largest_code(const ConvertFormat *format, int component)
{
    const int depth = format->layout.field[component].depth;

    return format->layout.is_float || !depth ? 1 : ldexp(1, depth) - 1;
}

static Coding coding(const ConvertSide *side, int component)
{
    const int depth      = side->format.layout.field[component].depth;
    const int difference = convert_is_chroma(component) && convert_is_ycbcr(side);
    const double unit    = ldexp(1, depth - 8);

    if (!depth || side->format.layout.is_float)
        return (Coding){ 0, 1 };
    if (component == CONVERT_ALPHA || side->tags.range == AVCOL_RANGE_JPEG)
        return (Coding){ difference ? 128 * unit : 0,
                         ff_convert_largest_code(&side->format, component) };
    return (Coding){ (difference ? 128 : 16) * unit,
                     (difference && side->tags.matrix != AVCOL_SPC_YCGCO ? 224 : 219) * unit };
}

double ff_convert_bias(const ConvertSide *side, int component)
{
    return floor(coding(side, component).zero);
}

ConvertAffine ff_convert_from_codes(const ConvertSide *side)
{
    ConvertAffine map = { 0 };

    for (int c = 0; c < 3; c++) {
        // Gray is R'G'B' with one sample for all three.
        const int source  = side->format.model == CONVERT_MODEL_GRAY ? 0 : c;
        const Coding code = coding(side, source);

        map.m[c][source] = 1 / code.span;
        map.m[c][3]      = (ff_convert_bias(side, source) - code.zero) / code.span;
    }
    return map;
}

ConvertAffine ff_convert_to_codes(const ConvertSide *side)
{
    ConvertAffine map = { 0 };

    for (int c = 0; c < 3 && convert_has_component(&side->format, c); c++) {
        const Coding code    = coding(side, c);
        const double largest = ff_convert_largest_code(&side->format, c);

        map.m[c][c] = code.span / largest;
        map.m[c][3] = code.zero / largest;
    }
    return map;
}
