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
 * Plans values: the coefficients, tone curve and padding colour that a kernel takes as arguments.
 */

#include <float.h>
#include <math.h>
#include <string.h>

#include "libavfilter/convert_cuda/colour/codes.h"

#include "last_matrix.h"
#include "light.h"
#include "padding.h"
#include "parts.h"

/** Takes out of the matrix's offset what alpha must not act on. See ConvertColourArgs. */
static void plan_offsets(ConvertColourArgs *args, const ConvertAffine *matrix,
                         const ConvertStructurePlan *structure)
{
    const ConvertSpec *spec    = &structure->spec;
    const ConvertAffine encode = ff_convert_to_codes(&structure->key.out);
    // The picture controls' offset, their lift, is meant for straight colour.
    const int is_premultiplied = spec->lift_by_alpha || spec->alpha_step == CONVERT_ALPHA_DIVIDE;

    for (int c = 0; c < 3; c++) {
        const double lift = is_premultiplied ? matrix->m[c][3] - structure->neutral_offset[c] : 0;

        args->matrix.m[c][3] = (float)(matrix->m[c][3] - lift);
        args->late_offset[c] = (float)(spec->lift_by_alpha ? lift : encode.m[c][3] + lift);
    }
}

/**
 * Makes a matrix that takes codes less their bias take subnormal samples instead.
 * @return 0, and leaves it alone, if a coefficient would overflow
 */
static int scale_for_subnormals(ConvertMatrix *matrix, const ConvertStructurePlan *structure,
                                int log2_gain)
{
    ConvertMatrix scaled = *matrix;

    for (int row = 0; row < 3; row++) {
        double offset = matrix->m[row][3];

        for (int c = 0; c < 3; c++) {
            const double coefficient =
                ldexp(matrix->m[row][c], log2_gain + structure->spec.in.field[c].depth);

            if (fabs(coefficient) > FLT_MAX)
                return 0;
            scaled.m[row][c] = (float)coefficient;
            offset -= (double)matrix->m[row][c] * structure->bias[c];
        }
        scaled.m[row][3] = (float)offset;
    }
    *matrix = scaled;
    return 1;
}

static ConvertMosaicLevels plan_levels(const ConvertSensor *sensor, const ConvertFormat *format)
{
    const double span = ff_convert_largest_code(format, 0) - sensor->black_level;
    ConvertMosaicLevels levels;

    for (int c = 0; c < 3; c++) {
        const double gain = ldexp(sensor->white_balance[c] / span, -CONVERT_MOSAIC_HEADROOM);

        levels.gain[c]   = (float)ldexp(gain, CONVERT_SUBNORMAL_SCALE + format->depth);
        levels.offset[c] = (float)(-sensor->black_level * gain);
    }
    return levels;
}

void ff_convert_plan_values(ConvertValuesPlan *plan, const ConvertValues *key,
                            const ConvertStructurePlan *structure, int log2_subnormal_gain)
{
    const ConvertStructure *steps = &structure->key;
    const ConvertAffine matrix    = ff_convert_last_matrix(steps, &key->controls);
    ConvertColourArgs *args       = &plan->args;
    ConvertMatrix *first_matrix   = steps->reshapes  ? &args->light.dolby.to_base
                                    : steps->via_rgb ? &args->light.in
                                                     : &args->matrix;

    memset(plan, 0, sizeof(*plan));
    plan->key       = *key;
    plan->unchanged = ff_convert_unchanged_components(steps, &matrix);

    args->matrix = ff_convert_to_float(&matrix);
    plan_offsets(args, &matrix, structure);
    args->alpha_scale = (float)(1 / ff_convert_largest_code(&steps->in.format, CONVERT_ALPHA));
    for (int c = 0; c < 4; c++) {
        args->gain[c]   = (float)key->normalisation.gain[c];
        args->offset[c] = (float)key->normalisation.offset[c];
    }
    if (steps->pads)
        ff_convert_encode_padding(args->pad, &steps->out, key);
    if (steps->balances)
        args->mosaic = plan_levels(&key->sensor, &steps->in.format);
    args->light = structure->light;
    ff_convert_plan_light_values(&args->light, steps, key);

    if (structure->spec.subnormal &&
        scale_for_subnormals(first_matrix, structure, log2_subnormal_gain))
        plan->subnormal = structure->spec.subnormal;
}
