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
 * Plans what happens to the value of each sample: how it is loaded, the last matrix, and whether
 * it changes at all.
 */

#include <float.h>
#include <math.h>

#include "libavfilter/convert_cuda/colour/matrix.h"
#include "light.h"
#include "stages.h"
#include "taps.h"

static enum ConvertGrid grid_of(const ConvertFormat *out, int component)
{
    return convert_is_chroma(component) && convert_is_subsampled(out) ? CONVERT_GRID_CHROMA
                                                                      : CONVERT_GRID_FULL;
}

/**
 * Values of the picture controls whose matrix has every term that the kernel may come to need.
 * Between Y'CbCr and RGB that costs next to nothing, and saves a recompile at the first command.
 */
static const ConvertControls *broadest_controls(const ConvertRequest *request)
{
    static const ConvertControls general = { 33, 0.7, 0.9, 0.1 };
    const ConvertSide *in = &request->in, *out = &request->out;
    const int yuv_and_rgb =
        (in->format.model == CONVERT_MODEL_YUV && out->format.model == CONVERT_MODEL_RGB) ||
        (in->format.model == CONVERT_MODEL_RGB && out->format.model == CONVERT_MODEL_YUV);

    return request->adjusting || (yuv_and_rgb && !request->via_light) ? &general
                                                                      : &request->controls;
}

static enum ConvertAlphaStep alpha_step(const ConvertRequest *request)
{
    if (!request->in.format.has_alpha || request->via_light ||
        request->in.tags.alpha_mode == request->out.tags.alpha_mode)
        return CONVERT_ALPHA_KEEP;
    return request->out.tags.alpha_mode == CONVERT_PREMULTIPLIED ? CONVERT_ALPHA_MULTIPLY
                                                                 : CONVERT_ALPHA_DIVIDE;
}

/** Gray is loaded once for each RGB channel, so that each can be carried over as it is. */
static int spreads_gray(const ConvertRequest *request)
{
    return request->in.format.model == CONVERT_MODEL_GRAY &&
           request->out.format.model == CONVERT_MODEL_RGB && !request->via_light;
}

/** The last stage's matrix. */
static ConvertAffine final_matrix(const ConvertRequest *request, const ConvertControls *controls)
{
    ConvertAffine encode = ff_convert_to_codes(&request->out), map;

    for (int c = 0; c < 3 && alpha_step(request) != CONVERT_ALPHA_KEEP; c++)
        encode.m[c][3] = 0;
    if (request->via_light)
        return ff_convert_chain(ff_convert_after_light(&request->out, controls), encode);
    map = ff_convert_chain(ff_convert_from_codes(&request->in),
                           ff_convert_between(request, controls));
    for (int c = 1; c < 3 && spreads_gray(request); c++)
        FFSWAP(double, map.m[c][0], map.m[c][c]);
    return ff_convert_chain(map, encode);
}

void ff_convert_plan_layouts(ConvertPlan *plan, const ConvertRequest *request)
{
    const ConvertFormat *in = &request->in.format, *out = &request->out.format;

    plan->spec.in  = in->layout;
    plan->spec.out = out->layout;
    if (!in->has_alpha)
        plan->spec.in.field[CONVERT_ALPHA] = (ConvertField){ 0 };

    for (int c = 0; c < 4; c++) {
        const int source     = convert_is_chroma(c) && spreads_gray(request) ? 0 : c;
        ConvertPlane *target = &plan->args.frame.out[c];

        plan->spec.in.field[c]      = plan->spec.in.field[source];
        plan->source[c].plane       = in->plane[source];
        plan->args.frame.in[c].bias = (float)ff_convert_bias(&request->in, source);
        target->width               = AV_CEIL_RSHIFT(request->out.width, convert_log2_w(out, c));
        target->height              = AV_CEIL_RSHIFT(request->out.height, convert_log2_h(out, c));
    }
}

void ff_convert_plan_colour(ConvertPlan *plan, const ConvertRequest *request)
{
    const ConvertFormat *out     = &request->out.format;
    const ConvertAffine matrix   = final_matrix(request, &request->controls);
    const ConvertAffine broadest = final_matrix(request, broadest_controls(request));
    const ConvertAffine plain =
        final_matrix(request, &(const ConvertControls){ .saturation = 1, .contrast = 1 });
    const ConvertAffine encode = ff_convert_to_codes(&request->out);
    const int lit_alpha        = request->via_light && request->in.format.has_alpha &&
                          request->out.tags.alpha_mode == CONVERT_PREMULTIPLIED;
    ConvertSpec *spec = &plan->spec;
    ConvertArgs *args = &plan->args.frame;

    args->matrix      = ff_convert_to_float(&matrix);
    args->alpha_scale = (float)(1 / ff_convert_largest_code(&request->in.format, CONVERT_ALPHA));
    spec->terms       = ff_convert_terms(&matrix) | ff_convert_terms(&broadest);
    spec->keeps_alpha = request->in.format.has_alpha && out->has_alpha;
    spec->alpha_step  = alpha_step(request);
    spec->clamp       = out->layout.is_float && request->clamp;
    // Float rounding must stay below the margin between the outermost thresholds and a code.
    if (request->dither && !out->layout.is_float && out->depth <= 16)
        spec->dither_bits = out->depth > 12 ? 2 : 6;

    for (int c = 0; c < 3; c++) {
        // The picture controls' offset belongs to straight colour. The kernel applies it apart.
        const double lift = lit_alpha || spec->alpha_step == CONVERT_ALPHA_DIVIDE
                                ? matrix.m[c][3] - plain.m[c][3]
                                : 0;

        args->matrix.m[c][3] = (float)(matrix.m[c][3] - lift);
        args->zero[c]        = (float)(lit_alpha ? lift : encode.m[c][3] + lift);
        spec->used[grid_of(out, c)] |= convert_columns_of(spec->terms, c) |
                                       (spec->alpha_step != CONVERT_ALPHA_KEEP) << CONVERT_ALPHA;
    }
    spec->used[CONVERT_GRID_FULL] |= (spec->keeps_alpha || lit_alpha) << CONVERT_ALPHA;

    for (int c = 0; c < 4; c++) {
        args->gain[c]   = (float)request->normalisation.gain[c];
        args->offset[c] = (float)request->normalisation.offset[c];
        spec->normalise |= args->gain[c] != 1 || args->offset[c] != 0;
    }
}

static int keeps_positions(const ConvertRequest *request, int component)
{
    const enum ConvertGrid grid = grid_of(&request->out.format, component);
    const ConvertAxis across    = ff_convert_axis(request, component, grid, 0);
    const ConvertAxis down      = ff_convert_axis(request, component, grid, 1);

    return ff_convert_axis_is_copy(&across) && ff_convert_axis_is_copy(&down);
}

/** The mask of the output's components that get the very codes that were loaded for them. */
static int unchanged_components(const ConvertPlan *plan, const ConvertRequest *request,
                                const ConvertControls *controls)
{
    const ConvertSpec *spec    = &plan->spec;
    const ConvertAffine matrix = final_matrix(request, controls);
    const int terms            = ff_convert_terms(&matrix);
    int mask                   = 0;

    if (request->via_light || spec->alpha_step != CONVERT_ALPHA_KEEP || spec->clamp ||
        spec->normalise || spec->in.is_float != spec->out.is_float)
        return 0;
    for (int c = 0; c < 4; c++) {
        const double largest = ff_convert_largest_code(&request->out.format, c);
        int same             = convert_has_component(&request->out.format, c) &&
                   spec->in.field[c].depth == spec->out.field[c].depth &&
                   keeps_positions(request, c);

        if (c != CONVERT_ALPHA)
            same &= convert_columns_of(terms, c) == 1 << c &&
                    fabs(matrix.m[c][c] * largest - 1) < 1e-12 &&
                    fabs(matrix.m[c][3] * largest - plan->args.frame.in[c].bias) < 1e-12 * largest;
        mask |= same << c;
    }
    return mask;
}

int ff_convert_raw_components(const ConvertPlan *plan, const ConvertRequest *request)
{
    int mask = unchanged_components(plan, request, broadest_controls(request));

    for (int row = 0; row < 3; row++)
        mask &= ~(convert_columns_of(plan->spec.terms, row) & ~(1 << row));
    return mask;
}

int ff_convert_is_noop(const ConvertPlan *plan, const ConvertRequest *request)
{
    const int unchanged = unchanged_components(plan, request, &request->controls);

    for (int c = 0; c < 4; c++)
        if (convert_has_component(&request->out.format, c) && !(unchanged >> c & 1))
            return 0;
    return request->in.format.id == request->out.format.id && convert_keeps_geometry(request) &&
           !request->tensor;
}

int ff_convert_subnormal_components(const ConvertRequest *request)
{
    const ConvertFormat *in = &request->in.format, *out = &request->out.format;

    return !in->layout.is_float && in->depth <= 16 && out->depth <= 12 &&
                   alpha_step(request) == CONVERT_ALPHA_KEEP
               ? 7
               : 0;
}

int ff_convert_scale_for_subnormals(ConvertMatrix *matrix, const ConvertPlan *plan, int log2_unit)
{
    ConvertMatrix scaled = *matrix;

    for (int row = 0; row < 3; row++) {
        double offset = matrix->m[row][3];

        for (int c = 0; c < 3; c++) {
            const double coefficient =
                ldexp(matrix->m[row][c], log2_unit + plan->spec.in.field[c].depth);

            if (fabs(coefficient) > FLT_MAX)
                return 0;
            scaled.m[row][c] = (float)coefficient;
            offset -= (double)matrix->m[row][c] * plan->args.frame.in[c].bias;
        }
        scaled.m[row][3] = (float)offset;
    }
    *matrix = scaled;
    return 1;
}
