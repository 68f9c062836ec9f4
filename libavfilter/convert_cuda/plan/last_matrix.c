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

#include "libavfilter/convert_cuda/colour/codes.h"
#include "libavfilter/convert_cuda/colour/matrix.h"

#include "last_matrix.h"
#include "light.h"

/** Far above the rounding error of doubles, and far below what could change a code. */
#define NEGLIGIBLE 1e-12

enum ConvertAlphaStep ff_convert_alpha_step(const ConvertStructure *structure)
{
    const int from = structure->in.tags.alpha_mode, to = structure->out.tags.alpha_mode;

    // With via_rgb or multiplies_first, the light stage or the load has applied alpha already.
    if (!structure->in.format.has_alpha || from == to || structure->via_rgb ||
        convert_multiplies_first(structure))
        return CONVERT_ALPHA_KEEP;
    return to == CONVERT_PREMULTIPLIED ? CONVERT_ALPHA_MULTIPLY : CONVERT_ALPHA_DIVIDE;
}

static int spreads_gray(const ConvertStructure *structure)
{
    return structure->in.format.model == CONVERT_MODEL_GRAY &&
           structure->out.format.model == CONVERT_MODEL_RGB && !structure->via_rgb;
}

int ff_convert_loaded_component(const ConvertStructure *structure, int component)
{
    return convert_is_chroma(component) && spreads_gray(structure) ? 0 : component;
}

ConvertAffine ff_convert_last_matrix(const ConvertStructure *structure,
                                     const ConvertControls *controls)
{
    const ConvertSide *in = &structure->in, *out = &structure->out;
    ConvertAffine encode = ff_convert_to_codes(out), map;

    for (int c = 0; c < 3 && ff_convert_alpha_step(structure) != CONVERT_ALPHA_KEEP; c++)
        encode.m[c][3] = 0;
    if (structure->via_rgb)
        return ff_convert_chain(ff_convert_after_light(out, controls), encode);
    map = ff_convert_chain(convert_from_loaded(structure), ff_convert_between(in, out, controls));
    for (int c = 1; c < 3 && spreads_gray(structure); c++)
        FFSWAP(double, map.m[c][0], map.m[c][c]);
    return ff_convert_chain(map, encode);
}

/** Where the matrix would change nothing, demosaicing can as well round to the output's codes. */
static int demosaiced_codes(const ConvertStructure *structure, const ConvertAffine *matrix)
{
    const ConvertFormat *out = &structure->out.format;

    for (int i = 0; i < 3 * 4; i++)
        if (fabs(matrix->m[i / 4][i % 4] - (i / 4 == i % 4)) > NEGLIGIBLE)
            return 0;
    return structure->via_rgb || structure->dither || out->layout.is_float || out->depth > 16
               ? 0
               : CONVERT_COLOUR_MASK;
}

int ff_convert_unchanged_components(const ConvertStructure *structure, const ConvertAffine *matrix)
{
    const ConvertFormat *in = &structure->in.format, *out = &structure->out.format;
    const int terms = ff_convert_terms(matrix);
    int mask        = 0;

    if (structure->demosaic)
        return demosaiced_codes(structure, matrix);
    if (structure->via_rgb || ff_convert_alpha_step(structure) != CONVERT_ALPHA_KEEP ||
        convert_multiplies_first(structure) || (structure->clamp && out->layout.is_float) ||
        structure->normalises || in->layout.is_float != out->layout.is_float)
        return 0;
    for (int c = 0; c < 4; c++) {
        const int loaded = ff_convert_loaded_component(structure, c);
        int same         = convert_has_component(in, loaded) && convert_has_component(out, c) &&
                   in->layout.field[loaded].depth == out->layout.field[c].depth;

        if (same && c != CONVERT_ALPHA) {
            const double largest = ff_convert_largest_code(out, c);
            const double bias    = ff_convert_bias(&structure->in, loaded);

            same = convert_columns_of(terms, c) == 1 << c &&
                   fabs(matrix->m[c][c] * largest - 1) < NEGLIGIBLE &&
                   fabs(matrix->m[c][3] * largest - bias) < NEGLIGIBLE * largest;
        }
        mask |= same << c;
    }
    return mask;
}
