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

#include "libavutil/intmath.h"

#include "bind.h"

/** Whether groups of this many bytes can move as the widest vectors that divide them. */
static int suits_vectors(const ConvertPlane *plane, int bytes)
{
    return !((plane->address | plane->pitch) & (FFMIN(bytes & -bytes, CONVERT_VECTOR_BYTES) - 1));
}

/**
 * A load may run past a row's last pixel, but not past the frame's memory, which stops at `end`.
 * @return the mask of the ConvertLoadings that are safe. Vectors do not imply words: a group of two
 *         bytes can be the frame's last, in the middle of a word.
 */
static unsigned safe_loadings(const ConvertPlane *plane, uint64_t end, int group, int step)
{
    const uint64_t highest_row =
        plane->address + (uint64_t)FFMAX(plane->pitch, 0) * (plane->height - 1);
    const int vectors = suits_vectors(plane, group * step) &&
                        (plane->width % group == 0 ||
                         highest_row + (uint64_t)FFALIGN(plane->width, group) * step <= end);
    const int words = group * step <= 4 * CONVERT_SHIFTED_WORDS &&
                      FFALIGN(highest_row + (uint64_t)plane->width * step, 4) <= end;

    return vectors << CONVERT_LOAD_VECTORS | words << CONVERT_LOAD_WORDS | 1 << CONVERT_LOAD_BYTES;
}

int ff_convert_can_load_vectors(const ConvertStructurePlan *structure, const ConvertRect *area,
                                const ConvertMemory *in)
{
    const ConvertFormat *format = &structure->key.in.format;
    unsigned loadings           = UINT_MAX;

    for (int c = 0; c < 4; c++) {
        const ConvertPlaneMemory *memory = &in->planes[structure->in_plane[c]];
        const ConvertPlane plane         = { memory->address, memory->pitch,
                                             AV_CEIL_RSHIFT(area->right, convert_log2_w(format, c)),
                                             AV_CEIL_RSHIFT(area->bottom, convert_log2_h(format, c)) };
        const int step                   = structure->spec.in.field[c].step;

        if (step)
            loadings &= safe_loadings(&plane, memory->end, CONVERT_GROUP, step);
    }
    return loadings >> CONVERT_LOAD_VECTORS & 1;
}

static void bind_input(ConvertLaunch *launch, const ConvertPass *pass, const ConvertMemory *in)
{
    unsigned loadings = UINT_MAX;

    for (int c = 0; c < 4; c++) {
        const ConvertPlaneMemory *memory = &in->planes[pass->structure.in_plane[c]];
        const ConvertView *view          = &pass->geometry.views[c];
        const int step                   = launch->spec.in.field[c].step;
        ConvertPlane *plane              = &launch->args.frame.in[c];

        plane->pitch = memory->pitch;
        plane->address =
            memory->address + (int64_t)view->y * memory->pitch + (int64_t)view->x * step;
        if (step)
            loadings &= safe_loadings(plane, memory->end, view->group, step);
    }
    // The fastest comes first.
    launch->spec.loading = ff_ctz((int)loadings);
}

static void bind_output(ConvertLaunch *launch, const ConvertFormat *format,
                        const ConvertMemory *out)
{
    for (int c = 0; c < 4; c++) {
        const ConvertPlaneMemory *memory = &out->planes[format->plane[c]];
        const int group =
            CONVERT_GROUP >> (launch->spec.tile.by_plane ? 0 : convert_log2_w(format, c));
        const int group_bytes = group * launch->spec.out.field[c].step;
        ConvertPlane *plane   = &launch->args.frame.out[c];

        plane->pitch   = memory->pitch;
        plane->address = memory->address;
        if (group_bytes)
            launch->spec.narrow_out |=
                !suits_vectors(plane, launch->spec.coalescing ? CONVERT_VECTOR_BYTES : group_bytes);
    }
}

/** Prefetching takes a plane for one run of memory, so it pays only if most of that is read. */
static void bind_prefetch(ConvertLaunch *launch, const ConvertFormat *format,
                          const ConvertGeometryPlan *plan)
{
    const ConvertRect *crop = &plan->key.in.area;
    const int blocks        = launch->shape.blocks_across * launch->shape.blocks_down;
    ConvertTileArgs *args   = &launch->args.tile;

    for (int c = 0; c < launch->spec.tile.prefetched_planes; c++) {
        const ConvertPlane *plane = &args->frame.in[c];
        const int top             = crop->top >> convert_log2_h(format, c);
        const int64_t row_bytes = (int64_t)(convert_rect_width(crop) >> convert_log2_w(format, c)) *
                                  launch->spec.in.field[c].step;
        const int64_t run = (int64_t)(plane->height - top - 1) * plane->pitch + row_bytes;
        const int dense   = plane->pitch > 0 && 4 * row_bytes >= 3LL * plane->pitch;
        const int lines   = dense ? (int)(run / CONVERT_PREFETCH_LINE) : 0;
        const int share = convert_divide_up(lines, blocks), skipped = share * plan->first_blocks;

        args->prefetch[c] = (ConvertPrefetch){ plane->address + (int64_t)top * plane->pitch +
                                                   (int64_t)skipped * CONVERT_PREFETCH_LINE,
                                               lines - skipped, share };
    }
}

/** A plan knows its tables and partial sums only by their offsets. */
static void bind_offsets(ConvertTileArgs *args, uint64_t tables, uint64_t partials)
{
    for (int direction = 0; direction < CONVERT_DIRECTIONS; direction++)
        args->tables[direction] += tables;
    for (int route = 0; route < CONVERT_ROUTES; route++)
        args->partials_at[route] += partials;
}

void ff_convert_bind(ConvertLaunch *launch, const ConvertPass *pass,
                     const ConvertBindings *bindings)
{
    const ConvertStructure *structure = &pass->structure.key;
    const enum ConvertStage stage     = pass->geometry.key.stage;
    ConvertLightArgs *light           = &launch->args.frame.colour.light;

    launch->kernel = pass->geometry.kernel;
    launch->shape  = pass->geometry.shape;
    launch->spec   = pass->geometry.spec;
    launch->args   = pass->geometry.args;

    launch->spec.subnormal    = pass->values.subnormal;
    launch->args.frame.colour = pass->values.args;
    light->decoding_table     = bindings->residents[CONVERT_RESIDENT_FROM_PQ];
    light->encoding_table     = bindings->residents[convert_encoding_table(&launch->spec.light)];
    light->scene              = bindings->residents[CONVERT_RESIDENT_SCENE];
    light->dolby.table        = bindings->reshaping;
    light->lut.table          = bindings->residents[CONVERT_RESIDENT_LUT];
    launch->args.frame.colour.noise = bindings->residents[CONVERT_RESIDENT_NOISE];

    if (stage != CONVERT_STAGE_GATHER)
        bind_input(launch, pass, &bindings->in);
    if (stage != CONVERT_STAGE_REDUCE && !convert_only_measures(stage))
        bind_output(launch, &structure->out.format, &bindings->out);
    if (convert_is_tiled(launch->kernel)) {
        const ConvertMemory *partials =
            stage == CONVERT_STAGE_REDUCE ? &bindings->out : &bindings->in;

        bind_prefetch(launch, &structure->in.format, &pass->geometry);
        bind_offsets(&launch->args.tile, bindings->tables, partials->planes[0].address);
    }
}
