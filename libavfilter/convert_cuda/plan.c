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
#include <string.h>
#include <stdlib.h>

#include "libavutil/common.h"
#include "libavutil/intfloat.h"
#include "libavutil/mem.h"

#include "colour.h"
#include "light.h"
#include "plan.h"
#include "taps.h"

#define TABLE_ALIGNMENT 128

int tune(const char *name, int value)
{
    const char *text = getenv("TUNE"); char key[32]; snprintf(key, 32, "_%s", name);
    for (; text && (text = strstr(text, key)); text++) if (text[strlen(key)] <= '9') return atoi(text + strlen(key));
    return value;
}

int ff_convert_grow_tables(ConvertTables *tables, size_t size)
{
    const size_t start = FFALIGN(tables->size, TABLE_ALIGNMENT);
    uint8_t *data      = av_realloc(tables->data, start + size);

    if (!data)
        return AVERROR(ENOMEM);
    memset(data + tables->size, 0, start + size - tables->size);
    *tables = (ConvertTables){ data, start + size };
    return (int)start;
}

static enum ConvertGrid grid_of(const ConvertFormat *out, int component)
{
    return convert_is_chroma(component) && convert_is_subsampled(out) ? CONVERT_GRID_CHROMA : CONVERT_GRID_FULL;
}

/**
 * Values of the picture controls whose matrix has every term that the kernel may come to need.
 * Between Y'CbCr and RGB that costs next to nothing, and saves a recompile at the first command.
 */
static const ConvertControls *broadest_controls(const ConvertRequest *request)
{
    static const ConvertControls general = { 33, 0.7, 0.9, 0.1 };
    const ConvertSide *in = &request->in, *out = &request->out;
    const int yuv_and_rgb = (in->format.model == CONVERT_MODEL_YUV && out->format.model == CONVERT_MODEL_RGB) || (in->format.model == CONVERT_MODEL_RGB && out->format.model == CONVERT_MODEL_YUV);

    return request->adjusting || (yuv_and_rgb && !request->converts_light) ? &general : &request->controls;
}

static enum ConvertAlphaStep alpha_step(const ConvertRequest *request)
{
    if (!request->in.format.has_alpha || request->converts_light || request->in.tags.alpha_mode == request->out.tags.alpha_mode)
        return CONVERT_ALPHA_KEEP;
    return request->out.tags.alpha_mode == CONVERT_PREMULTIPLIED ? CONVERT_ALPHA_MULTIPLY : CONVERT_ALPHA_DIVIDE;
}

/** Gray is loaded once for each RGB channel, so that each can be carried over as it is. */
static int spreads_gray(const ConvertRequest *request)
{
    return request->in.format.model == CONVERT_MODEL_GRAY && request->out.format.model == CONVERT_MODEL_RGB && !request->converts_light;
}

/** The last stage's matrix. */
static ConvertAffine final_matrix(const ConvertRequest *request, const ConvertControls *controls)
{
    ConvertAffine encode = ff_convert_to_codes(&request->out), map;

    for (int c = 0; c < 3 && alpha_step(request) != CONVERT_ALPHA_KEEP; c++)
        encode.m[c][3] = 0;
    if (request->converts_light)
        return ff_convert_chain(ff_convert_after_light(&request->out, controls), encode);
    map = ff_convert_chain(ff_convert_from_codes(&request->in), ff_convert_between(request, controls));
    for (int c = 1; c < 3 && spreads_gray(request); c++)
        FFSWAP(double, map.m[c][0], map.m[c][c]);
    return ff_convert_chain(map, encode);
}

static void plan_layouts(ConvertPlan *plan, const ConvertRequest *request)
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

static int columns_of(int terms, int row)
{
    return terms >> 3 * row & 7;
}

static void plan_colour(ConvertPlan *plan, const ConvertRequest *request)
{
    const ConvertFormat *out     = &request->out.format;
    const ConvertAffine matrix   = final_matrix(request, &request->controls);
    const ConvertAffine broadest = final_matrix(request, broadest_controls(request));
    const ConvertAffine plain = final_matrix(request, &(const ConvertControls){ .saturation = 1, .contrast = 1 });
    const ConvertAffine encode   = ff_convert_to_codes(&request->out);
    const int lit_alpha = request->converts_light && request->in.format.has_alpha && request->out.tags.alpha_mode == CONVERT_PREMULTIPLIED;
    ConvertSpec *spec            = &plan->spec;
    ConvertArgs *args            = &plan->args.frame;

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
        const double lift = lit_alpha || spec->alpha_step == CONVERT_ALPHA_DIVIDE ? matrix.m[c][3] - plain.m[c][3] : 0;

        args->matrix.m[c][3] = (float)(matrix.m[c][3] - lift);
        args->zero[c] = (float)(lit_alpha ? lift : encode.m[c][3] + lift);
        spec->used[grid_of(out, c)] |= columns_of(spec->terms, c) | (spec->alpha_step != CONVERT_ALPHA_KEEP) << CONVERT_ALPHA;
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
static int unchanged_components(const ConvertPlan *plan, const ConvertRequest *request, const ConvertControls *controls)
{
    const ConvertSpec *spec    = &plan->spec;
    const ConvertAffine matrix = final_matrix(request, controls);
    const int terms            = ff_convert_terms(&matrix);
    int mask                   = 0;

    if (request->converts_light || spec->alpha_step != CONVERT_ALPHA_KEEP || spec->clamp || spec->normalise || spec->in.is_float != spec->out.is_float)
        return 0;
    for (int c = 0; c < 4; c++) {
        const double largest = ff_convert_largest_code(&request->out.format, c);
        int same = convert_has_component(&request->out.format, c) && spec->in.field[c].depth == spec->out.field[c].depth && keeps_positions(request, c);

        if (c != CONVERT_ALPHA)
            same &= columns_of(terms, c) == 1 << c && fabs(matrix.m[c][c] * largest - 1) < 1e-12 && fabs(matrix.m[c][3] * largest - plan->args.frame.in[c].bias) < 1e-12 * largest;
        mask |= same << c;
    }
    return mask;
}

/** Those unchanged components that no other needs as a number. */
static int raw_components(const ConvertPlan *plan, const ConvertRequest *request)
{
    int mask = unchanged_components(plan, request, broadest_controls(request));

    for (int row = 0; row < 3; row++)
        mask &= ~(columns_of(plan->spec.terms, row) & ~(1 << row));
    return mask;
}

static int is_noop(const ConvertPlan *plan, const ConvertRequest *request)
{
    const int unchanged = unchanged_components(plan, request, &request->controls);

    for (int c = 0; c < 4; c++)
        if (convert_has_component(&request->out.format, c) && !(unchanged >> c & 1))
            return 0;
    return request->in.format.id == request->out.format.id && convert_keeps_geometry(request) && !request->tensor;
}

static unsigned half_bits(double value)
{
    const double size  = fabs(value);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);

    // A mantissa that rounds up carries into the exponent, as it should.
    return (value < 0) << 15 | (exponent > 15 ? 0x7C00 : ((exponent + 14) << 10) + lrint(ldexp(size, 10 - exponent)));
}

static void plan_pad_colour(ConvertArgs *args, const ConvertRequest *request)
{
    const ConvertSide *out     = &request->out;
    const ConvertAffine encode = ff_convert_to_codes(out);
    double colour[4];

    for (int c = 0; c < 4; c++)
        colour[c] = request->pad_color[c] / 255.0;
    if (!out->format.has_alpha)
        colour[CONVERT_ALPHA] = 1;
    ff_convert_encode_colour(out, colour);
    for (int c = 0; c < 3 && out->tags.alpha_mode == CONVERT_PREMULTIPLIED; c++)
        colour[c] *= colour[CONVERT_ALPHA];
    ff_convert_apply(&encode, colour);

    for (int c = 0; c < 4; c++) {
        const double real = colour[c] * request->normalisation.gain[c] + request->normalisation.offset[c];

        if (!out->format.layout.is_float)
            args->pad[c] = llrint(av_clipd(colour[c], 0, 1) * ff_convert_largest_code(&out->format, c));
        else
            args->pad[c] = out->format.depth == 16 ? half_bits(real) : av_float2int((float)real);
    }
}

static void plan_padding(ConvertPlan *plan, const ConvertRequest *request)
{
    const ConvertSide *out = &request->out;

    plan->spec.pad = !convert_fills_frame(out);
    if (plan->spec.pad)
        plan_pad_colour(&plan->args.frame, request);
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        const int log2_w = convert_log2_w(&out->format, grid), log2_h = convert_log2_h(&out->format, grid);

        plan->args.frame.picture[grid] = (ConvertRect){
            .left = out->area.left >> log2_w,
            .top  = out->area.top >> log2_h,
            .right  = AV_CEIL_RSHIFT(out->area.right, log2_w),
            .bottom = AV_CEIL_RSHIFT(out->area.bottom, log2_h),
        };
    }
}

/** Windows see only the crop. Tiles see the plane from its corner, to keep their loads aligned. */
static void plan_sources(ConvertPlan *plan, const ConvertRequest *request, int windowed)
{
    const ConvertSide *in = &request->in;

    for (int c = 0; c < 4; c++) {
        const int log2_w = convert_log2_w(&in->format, c), log2_h = convert_log2_h(&in->format, c);
        ConvertSource *source = &plan->source[c];
        ConvertPlane *plane   = &plan->args.frame.in[c];

        source->x     = windowed ? in->area.left >> log2_w : 0;
        source->y     = windowed ? in->area.top >> log2_h : 0;
        source->group = windowed ? CONVERT_GROUP >> log2_w : CONVERT_GROUP;
        plane->width  = AV_CEIL_RSHIFT(in->area.right, log2_w) - source->x;
        plane->height = AV_CEIL_RSHIFT(in->area.bottom, log2_h) - source->y;
        plan->spec.ragged_in |= plane->width % source->group != 0;
    }
    plan->spec.ragged_out = request->out.width % CONVERT_GROUP || request->out.height % plan->spec.rows || (plan->spec.transposed && request->out.width * plan->spec.out.field[0].step % 16);
}

static int plan_light(ConvertPlan *plan, ConvertLightArgs *args, const ConvertRequest *request, int reads[CONVERT_GRIDS])
{
    ConvertLightSpec *spec = &plan->spec.light;
    int offset;

    ff_convert_plan_light(spec, args, request);
    reads[CONVERT_GRID_CHROMA] = 0;
    reads[CONVERT_GRID_FULL] &= 1 << CONVERT_ALPHA;
    reads[CONVERT_GRID_FULL] |= (spec->premultiply || spec->unpremultiply) << CONVERT_ALPHA;
    for (int row = 0; row < 3; row++)
        reads[CONVERT_GRID_FULL] |= columns_of(spec->in_terms, row);

    if (spec->in_curve != CONVERT_CURVE_PQ)
        return 0;
    if ((offset = ff_convert_grow_tables(&plan->tables, CONVERT_PQ_TABLE_BYTES)) < 0)
        return offset;
    ff_convert_make_pq_table((void *)(plan->tables.data + offset));
    args->pq_table = offset;
    return 0;
}

/** Without its bias a sample is larger than its value, which costs more precision than deep output has. */
static int subnormal_components(const ConvertRequest *request)
{
    const ConvertFormat *in = &request->in.format, *out = &request->out.format;

    return !in->layout.is_float && in->depth <= 16 && out->depth <= 12 && alpha_step(request) == CONVERT_ALPHA_KEEP && tune("SUBN", 1) ? 7 : 0;
}

/**
 * Makes the first matrix take subnormal samples, each worth 2^(log2_unit + depth) codes.
 * @return 0 if its coefficients would overflow
 */
static int scale_for_subnormals(ConvertMatrix *matrix, const ConvertPlan *plan, int log2_unit)
{
    ConvertMatrix scaled = *matrix;

    for (int row = 0; row < 3; row++) {
        double offset = matrix->m[row][3];

        for (int c = 0; c < 3; c++) {
            const double coefficient = ldexp(matrix->m[row][c], log2_unit + plan->spec.in.field[c].depth);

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

int ff_convert_make_plan(ConvertPlan *plan, const ConvertRequest *request, const ConvertLimits *limits)
{
    ConvertLightArgs light = { 0 };
    int reads[CONVERT_GRIDS], windowed, ret;

    ff_convert_free_plan(plan);
    plan_layouts(plan, request);
    plan_colour(plan, request);
    plan_padding(plan, request);
    plan->is_noop = is_noop(plan, request);

    memcpy(reads, plan->spec.used, sizeof(reads));
    if (request->converts_light && (ret = plan_light(plan, &light, request, reads)) < 0)
        return ret;

    plan->spec.subnormal = subnormal_components(request);
    windowed = ff_convert_plan_window(plan, request, reads, limits);
    if (!windowed && (ret = ff_convert_plan_tiles(plan, request, reads, limits)) < 0)
        return ret;
    plan_sources(plan, request, windowed);
    if (plan->spec.subnormal && !scale_for_subnormals(request->converts_light ? &light.in : &plan->args.frame.matrix, plan, windowed ? CONVERT_SUBNORMAL_SCALE : 0))
        plan->spec.subnormal = 0;

    if (windowed && !request->converts_light)
        plan->spec.raw = raw_components(plan, request);
    else if (plan->kernel == CONVERT_KERNEL_STRIP)
        plan->args.strip.light = light;
    else
        plan->args.tile.light = light;
    return 0;
}

void ff_convert_free_plan(ConvertPlan *plan)
{
    av_free(plan->tables.data);
    memset(plan, 0, sizeof(*plan));
}

void ff_convert_place_tables(ConvertPlan *plan, uint64_t address)
{
    if (plan->kernel == CONVERT_KERNEL_STRIP) {
        plan->args.strip.light.pq_table += address;
        return;
    }
    plan->args.tile.light.pq_table += address;
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        for (int c = 0; c < 4; c++) {
            plan->args.tile.job[grid][c].x.groups += address;
            plan->args.tile.job[grid][c].y.groups += address;
        }
    }
}

static void print_side(AVBPrint *text, const ConvertSide *side, int light)
{
    av_bprintf(text, "%s %dx%d", av_get_pix_fmt_name(side->format.id), side->width, side->height);
    if (!convert_fills_frame(side))
        av_bprintf(text, " [%dx%d at %d,%d]", convert_rect_width(&side->area), convert_rect_height(&side->area), side->area.left, side->area.top);
    av_bprintf(text, " %s %s", av_color_space_name(side->tags.matrix), av_color_range_name(side->tags.range));
    if (convert_is_subsampled(&side->format))
        av_bprintf(text, " %s", av_chroma_location_name(side->tags.chroma_loc));
    if (light)
        av_bprintf(text, " %s %s", av_color_primaries_name(side->tags.primaries), av_color_transfer_name(side->tags.transfer));
}

void ff_convert_print_plan(AVBPrint *text, const ConvertPlan *plan, const ConvertRequest *request)
{
    static const char *const kernels[CONVERT_KERNELS] = { "direct", "direct_far", "strip", "tile", "tile_light" };

    print_side(text, &request->in, request->converts_light);
    av_bprintf(text, " -> ");
    print_side(text, &request->out, request->converts_light);
    if (plan->is_noop)
        av_bprintf(text, ", no sample changes");
    if (request->interlaced)
        av_bprintf(text, ", by field");
    if (request->tonemap != CONVERT_TONEMAP_NONE)
        av_bprintf(text, ", tone mapped from %g nits", request->peak);
    if (plan->spec.dither_bits)
        av_bprintf(text, ", dithered");
    av_bprintf(text, "; %s kernel, %dx%d blocks of %d threads, %d bytes shared, %zu of tables", kernels[plan->kernel], plan->grid_width, plan->grid_height, plan->threads, plan->shared_bytes, plan->tables.size);
}
