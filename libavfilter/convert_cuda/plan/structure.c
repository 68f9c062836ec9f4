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
 * Plans a structure: the layouts, the steps that a sample goes through, and what each step reads.
 */

#include <math.h>
#include <string.h>

#include "libavfilter/convert_cuda/colour/codes.h"

#include "last_matrix.h"
#include "light.h"
#include "parts.h"
#include "resident.h"

static void plan_layouts(ConvertStructurePlan *plan)
{
    const ConvertStructure *key = &plan->key;

    plan->spec.in     = key->in.format.layout;
    plan->spec.out    = key->out.format.layout;
    plan->spec.turn   = key->turn;
    plan->spec.mosaic = (ConvertMosaicSpec){ .demosaic = key->demosaic,
                                             .balances = key->balances,
                                             .clips    = key->clips_mosaic };
    if (!key->in.format.has_alpha)
        plan->spec.in.field[CONVERT_ALPHA] = (ConvertField){ 0 };

    for (int c = 0; c < 4; c++) {
        const int loaded = ff_convert_loaded_component(key, c);

        plan->spec.in.field[c] = plan->spec.in.field[loaded];
        plan->in_plane[c]      = key->in.format.plane[loaded];
        plan->bias[c]          = (float)ff_convert_bias(&key->in, loaded);
    }
}

static void plan_alpha(ConvertSpec *spec, const ConvertStructure *key)
{
    const int premultiplies =
        key->in.format.has_alpha && key->out.tags.alpha_mode == CONVERT_PREMULTIPLIED;

    spec->keeps_alpha           = key->in.format.has_alpha && key->out.format.has_alpha;
    spec->alpha_step            = ff_convert_alpha_step(key);
    spec->tile.multiplies_input = convert_multiplies_first(key);
    spec->lift_by_alpha =
        premultiplies && (key->via_rgb || key->in_was_straight || spec->tile.multiplies_input);
}

static int ignores_grey(const double row[4])
{
    return fabs(row[0] + row[1] + row[2]) <= 1e-12 * fabs(row[1]);
}

/** Finds the terms that the last matrix can ever have, and the components that can bypass it. */
static void plan_last_matrix(ConvertStructurePlan *plan)
{
    // Under these, every term that can be non-zero is. A new control needs a value here.
    static const ConvertControls general = { 33, 0.7, 0.9, 0.1 };
    const ConvertControls at_rest        = convert_neutral_controls();
    const ConvertStructure *key          = &plan->key;
    const ConvertAffine neutral          = ff_convert_last_matrix(key, &at_rest);
    const ConvertAffine broadest =
        key->adjustable ? ff_convert_last_matrix(key, &general) : neutral;

    plan->spec.terms    = ff_convert_terms(&neutral) | ff_convert_terms(&broadest);
    plan->may_be_raw    = ff_convert_unchanged_components(key, &broadest);
    plan->equal_is_grey = ignores_grey(neutral.m[1]) && ignores_grey(neutral.m[2]) &&
                          ignores_grey(broadest.m[1]) && ignores_grey(broadest.m[2]);
    for (int row = 0; row < 3; row++) {
        plan->neutral_offset[row] = neutral.m[row][3];
        // A component that goes into another one is needed as a number.
        plan->may_be_raw &= ~(convert_columns_of(plan->spec.terms, row) & ~(1 << row));
    }
}

static void plan_quantisation(ConvertSpec *spec, const ConvertStructure *key)
{
    const ConvertFormat *out = &key->out.format;

    spec->clamp     = out->layout.is_float && key->clamp;
    spec->normalise = key->normalises;
    spec->pad       = key->pads;
    // Deep output gets fewer bits: with 6, float rounding could push an exact code to the next.
    if (key->dither && !out->layout.is_float && out->depth <= 16) {
        spec->dither_bits = out->depth > 12 ? 2 : 6;
        spec->blue_noise  = key->dither == CONVERT_DITHER_BLUE;
    }
}

/**
 * The mask of the components that can be loaded as subnormal floats. Those keep their bias until
 * the matrix, which costs more precision than deep output can spare, and would be multiplied by
 * alpha along with the colour.
 */
static int subnormal_components(const ConvertStructure *key)
{
    const ConvertFormat *in = &key->in.format, *out = &key->out.format;
    const int applies_alpha =
        ff_convert_alpha_step(key) != CONVERT_ALPHA_KEEP || convert_multiplies_first(key);

    return !in->layout.is_float && in->depth <= 16 && out->depth <= 12 && !applies_alpha &&
                   !key->demosaic
               ? CONVERT_COLOUR_MASK
               : 0;
}

/** Works back from the output to the components that each grid needs. */
static void plan_reads(ConvertStructurePlan *plan)
{
    ConvertSpec *spec = &plan->spec;
    int *full         = &plan->reads[CONVERT_GRID_FULL];

    for (int c = 0; c < 3; c++)
        spec->used[convert_grid_of(&plan->key.out.format, c)] |=
            convert_columns_of(spec->terms, c) | (spec->alpha_step != CONVERT_ALPHA_KEEP)
                                                     << CONVERT_ALPHA;
    spec->used[CONVERT_GRID_FULL] |= (spec->keeps_alpha || spec->lift_by_alpha) << CONVERT_ALPHA;
    if (!plan->key.via_rgb) {
        memcpy(plan->reads, spec->used, sizeof(plan->reads));
        return;
    }

    // The light stage takes whole pixels, and the chroma grid is made from its result.
    *full = spec->used[CONVERT_GRID_FULL] & CONVERT_ALPHA_MASK;
    *full |= (spec->light.premultiply || spec->light.unpremultiply) << CONVERT_ALPHA;
    for (int row = 0; row < 3; row++)
        *full |= convert_columns_of(spec->light.in_terms, row);
}

void ff_convert_plan_structure(ConvertStructurePlan *plan, const ConvertStructure *key)
{
    memset(plan, 0, sizeof(*plan));
    plan->key = *key;
    plan_layouts(plan);
    plan_alpha(&plan->spec, key);
    plan_last_matrix(plan);
    plan_quantisation(&plan->spec, key);
    plan->spec.subnormal = subnormal_components(key);
    plan->residents      = plan->spec.blue_noise << CONVERT_RESIDENT_NOISE;
    if (key->via_rgb) {
        ff_convert_plan_light(&plan->spec.light, &plan->light, key);
        plan->residents |= convert_light_residents(&plan->spec.light);
    }
    plan_reads(plan);
}
