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
 * Plans the tile kernels: the routes, their tables, a tile size, and the layout of shared memory.
 */

#include "libavutil/common.h"

#include "bands.h"

/** A halo is wasted work, so tiles that have one are large, but two still fit a multiprocessor. */
#define HALO_TILE_BYTES (110 << 10)
#define MIN_TILES       2 ///< for each multiprocessor
#define VECTOR_BYTES    16
#define MAX_TILE_WIDTH  128
#define MAX_TILE_HEIGHT 32
#define ROUTES          (4 * CONVERT_GRIDS)

enum {
    ACROSS,
    DOWN,
    AXES
};

typedef struct Planner {
    ConvertPlan *plan;
    const ConvertRequest *request;
    ConvertBandTable tables[ROUTES * AXES];
    int nb_tables;
    int shared_limit;
    int may_fix, fixed_weights;
    const ConvertBandTable *across[CONVERT_GRIDS][4]; ///< NULL for a route that does not resample
    int before[AXES], after[AXES];                    ///< the halo
} Planner;

static int has_halo(const ConvertRequest *request)
{
    return request->via_light && convert_is_subsampled(&request->out.format);
}

/** Finds or makes a table. */
static int get_table(const ConvertBandTable **result, Planner *planner,
                     const ConvertBandRequest *request)
{
    ConvertBandTable *table = planner->tables;

    for (; table < planner->tables + planner->nb_tables; table++) {
        *result = table;
        if (!memcmp(&table->request, request, sizeof(*request)))
            return 0;
    }
    planner->nb_tables++;
    table->request = *request;
    *result        = table;
    if (planner->may_fix &&
        ff_convert_fix_bands(table, &planner->plan->spec, &planner->fixed_weights))
        return 0;
    return ff_convert_make_bands(table, &planner->plan->tables);
}

/** As many taps as fit in the registers that hold their loads. */
static int max_burst(const ConvertSpec *spec, int component, int from_frame)
{
    return from_frame ? av_clip(32 / spec->in.field[component].step, 2,
                                convert_is_chroma(component) ? 8 : 16)
                      : 16;
}

static int plan_route(Planner *planner, enum ConvertGrid grid, int component,
                      enum ConvertRouteKind kind)
{
    const ConvertRequest *request = planner->request;
    ConvertRouteSpec *spec        = &planner->plan->spec.tile.route[grid][component];
    ConvertRoute *route           = &planner->plan->args.tile.route[grid][component];
    const ConvertBandTable *table[AXES];

    for (int axis = 0; axis < AXES; axis++) {
        const int size           = axis == DOWN ? request->out.height + MAX_TILE_HEIGHT
                                                : request->out.width + MAX_TILE_WIDTH;
        ConvertBandRequest bands = {
            .axis      = kind == CONVERT_ROUTE_SUBSAMPLE
                             ? ff_convert_subsampling_axis(request, axis)
                             : ff_convert_axis(request, component, grid, axis),
            .origin    = grid == CONVERT_GRID_FULL ? -planner->before[axis] : 0,
            .max_burst = max_burst(&planner->plan->spec, component,
                                   kind == CONVERT_ROUTE_RESAMPLE && axis == DOWN),
            .log2_gain = kind == CONVERT_ROUTE_RESAMPLE && axis == DOWN &&
                                 planner->plan->spec.subnormal >> component & 1
                             ? CONVERT_SUBNORMAL_SCALE
                             : 0,
            .deep      = request->out.format.depth > 12,
            .regular   = kind == CONVERT_ROUTE_SUBSAMPLE,
        };
        int ret;

        bands.groups = (size >> bands.axis.out.log2_step) / CONVERT_GROUP + 1;
        if (grid == CONVERT_GRID_FULL)
            bands.groups +=
                convert_divide_up(planner->before[axis] + planner->after[axis], CONVERT_GROUP);
        if ((ret = get_table(&table[axis], planner, &bands)) < 0)
            return ret;
    }
    *spec    = (ConvertRouteSpec){ kind, table[ACROSS]->spec, table[DOWN]->spec };
    route->x = table[ACROSS]->bands;
    route->y = table[DOWN]->bands;
    planner->across[grid][component] = table[ACROSS];
    return 0;
}

/** Subsampling after the light stage reads around the tile, which sets the halo. */
static int plan_subsampling(Planner *planner)
{
    for (int c = 1; c <= 2; c++) {
        const int ret = plan_route(planner, CONVERT_GRID_CHROMA, c, CONVERT_ROUTE_SUBSAMPLE);

        if (ret < 0)
            return ret;
    }
    for (int axis = 0; axis < AXES; axis++) {
        const ConvertBandTable *table = &planner->tables[FFMIN(axis, planner->nb_tables - 1)];
        const int lead                = ff_convert_band_start(table, &planner->plan->tables, 0);
        const int tail =
            lead + table->bands.span - (CONVERT_GROUP << table->request.axis.out.log2_step);
        const int round = axis == ACROSS ? CONVERT_GROUP : 1;

        planner->before[axis] = FFALIGN(FFMAX(-lead, 0), round);
        planner->after[axis]  = FFALIGN(FFMAX(tail, 0), round);
    }
    return 0;
}

static int can_copy(const ConvertRequest *request, int component)
{
    const ConvertAxis across = ff_convert_axis(request, component, CONVERT_GRID_FULL, ACROSS);
    const ConvertAxis down   = ff_convert_axis(request, component, CONVERT_GRID_FULL, DOWN);

    return !convert_resizes(request) && ff_convert_axis_is_copy(&across) &&
           ff_convert_axis_is_copy(&down) &&
           (across.in.start - across.out.start) % CONVERT_GROUP == 0;
}

static int plan_routes(Planner *planner, const int reads[CONVERT_GRIDS])
{
    const ConvertRequest *request = planner->request;
    int ret;

    if (has_halo(request) && (ret = plan_subsampling(planner)) < 0)
        return ret;
    for (int i = 0; i < ROUTES; i++) {
        const int grid = i / 4, c = i % 4;

        // U and V go through the vertical pass together.
        if (!(reads[grid] & (convert_is_chroma(c) ? 6 : 1 << c)))
            continue;
        if (grid == CONVERT_GRID_FULL && can_copy(request, c))
            planner->plan->spec.tile.route[grid][c].kind = CONVERT_ROUTE_COPY;
        else if ((ret = plan_route(planner, grid, c, CONVERT_ROUTE_RESAMPLE)) < 0)
            return ret;
    }
    return 0;
}

static ConvertDivisor divisor(int value)
{
    return (ConvertDivisor){ value, convert_divide_up(1 << CONVERT_DIVISOR_BITS, value) };
}

static void shape_grids(Planner *planner, int width, int height)
{
    ConvertPlan *plan     = planner->plan;
    ConvertTileArgs *args = &plan->args.tile;

    plan->blocks_across = convert_divide_up(planner->request->out.width, width);
    plan->blocks_down   = convert_divide_up(planner->request->out.height, height);
    args->output_groups = divisor(width / CONVERT_GROUP);
    args->output_rows   = height / plan->spec.rows;
    args->lit_rows      = planner->before[DOWN] + height + planner->after[DOWN];
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        ConvertTileGrid *tile = &args->grid[grid];
        const int full        = grid == CONVERT_GRID_FULL;

        tile->step_x =
            (width >> convert_log2_w(&planner->request->out.format, grid)) / CONVERT_GROUP;
        tile->step_y =
            (height >> convert_log2_h(&planner->request->out.format, grid)) / CONVERT_GROUP;
        tile->groups =
            divisor(tile->step_x +
                    full * (planner->before[ACROSS] + planner->after[ACROSS]) / CONVERT_GROUP);
        tile->row_groups = full ? convert_divide_up(args->lit_rows, CONVERT_GROUP) : tile->step_y;
    }
}

/** The most groups of source columns that any tile's route reads. */
static int source_groups(const Planner *planner, int grid, int component)
{
    const ConvertPlan *plan       = planner->plan;
    const ConvertBandTable *table = planner->across[grid][component];
    const ConvertTileGrid *tile   = &plan->args.tile.grid[grid];
    int most                      = 0;

    for (int i = 0; i < plan->blocks_across; i++) {
        const int first = ff_convert_band_start(table, &plan->tables, i * tile->step_x);
        const int last =
            ff_convert_band_start(table, &plan->tables, i * tile->step_x + tile->groups.value - 1);

        most = FFMAX(most, last + table->bands.span - (first & -CONVERT_GROUP));
    }
    return convert_divide_up(most, CONVERT_GROUP);
}

/** Lays out shared memory for tiles whose source goes through it in `chunks` parts. */
static int lay_out(Planner *planner, int chunks)
{
    ConvertPlan *plan     = planner->plan;
    ConvertTileArgs *args = &plan->args.tile;
    int results = 0, end[2], next_thread[2][2] = { 0 };

    for (int i = 0; i < ROUTES; i++) {
        const int grid = i / 4, c = i % 4;
        const int lit =
            planner->request->via_light && grid == CONVERT_GRID_FULL && c != CONVERT_ALPHA;

        args->route[grid][c].result = results;
        if (lit || plan->spec.tile.route[grid][c].kind != CONVERT_ROUTE_NONE)
            results += args->grid[grid].row_groups * CONVERT_GROUP * args->grid[grid].groups.value *
                       VECTOR_BYTES;
    }

    // Subsampling starts after the other routes have ended, and takes over their columns.
    end[0] = end[1] = results;
    for (int i = 0; i < ROUTES; i++) {
        const int grid = i / 4, c = i % 4;
        const int stage = plan->spec.tile.route[grid][c].kind == CONVERT_ROUTE_SUBSAMPLE;
        const ConvertTileGrid *tile = &args->grid[grid];
        ConvertRoute *route         = &args->route[grid][c];
        int columns;

        if (!planner->across[grid][c])
            continue;
        route->source_groups = divisor(convert_divide_up(source_groups(planner, grid, c), chunks));
        columns              = route->source_groups.value * CONVERT_GROUP;
        route->columns       = end[stage];
        route->columns_pitch = (columns + columns / 8) * VECTOR_BYTES;
        end[stage] += route->columns_pitch * tile->row_groups;

        for (int pass = 0; pass < 2; pass++) {
            const int items =
                tile->row_groups * (pass ? tile->groups.value : route->source_groups.value);

            route->first_thread[pass] = next_thread[stage][pass] % plan->threads;
            if (pass || stage || c != 2)
                next_thread[stage][pass] += FFALIGN(items, CONVERT_WARP);
        }
    }
    args->chunks       = chunks;
    plan->shared_bytes = FFMAX(end[0], end[1]);
    return plan->shared_bytes <= planner->shared_limit;
}

/** Halves the tile until it fits and there are enough to fill the GPU; then splits its source. */
static int choose_tile(Planner *planner, const ConvertLimits *limits)
{
    ConvertPlan *plan    = planner->plan;
    const int min_width  = CONVERT_GROUP << plan->spec.out.log2_chroma_w;
    const int min_height = CONVERT_GROUP << plan->spec.out.log2_chroma_h;
    int width            = has_halo(planner->request) ? MAX_TILE_WIDTH / 2 : MAX_TILE_WIDTH,
        height           = MAX_TILE_HEIGHT;

    for (;;) {
        shape_grids(planner, width, height);
        if (lay_out(planner, 1) &&
            plan->blocks_across * plan->blocks_down >= MIN_TILES * limits->multiprocessors)
            return 0;
        if (height > min_height && (height * 4 >= width || width == min_width))
            height = FFALIGN(height / 2, min_height);
        else if (width > min_width)
            width = FFALIGN(width / 2, min_width);
        else
            break;
    }
    for (int chunks = 1; chunks <= CONVERT_MAX_SIZE; chunks += chunks / 8 + 1)
        if (lay_out(planner, chunks))
            return 0;
    return AVERROR_BUG;
}

int ff_convert_plan_tiles(ConvertPlan *plan, const ConvertRequest *request,
                          const int reads[CONVERT_GRIDS], const ConvertLimits *limits)
{
    ConvertTileSpec *spec  = &plan->spec.tile;
    ConvertTileArgs *args  = &plan->args.tile;
    const int shared_limit = has_halo(request) ? FFMIN(limits->shared_bytes, HALO_TILE_BYTES)
                                               : CONVERT_BASIC_SHARED_BYTES;
    Planner planner;
    int ret;

    plan->kernel    = request->via_light ? CONVERT_KERNEL_TILE_LIGHT : CONVERT_KERNEL_TILE;
    plan->threads   = has_halo(request) ? 384 : 256;
    plan->spec.rows = FFMAX(1 << plan->spec.out.log2_chroma_h, 2);
    // A fixed band cannot be split between chunks.
    for (int may_fix = 1; may_fix >= 0; may_fix--) {
        planner = (Planner){ plan, request, .shared_limit = shared_limit, .may_fix = may_fix };
        if ((ret = plan_routes(&planner, reads)) < 0 || (ret = choose_tile(&planner, limits)) < 0)
            return ret;
        if (args->chunks == 1 || !planner.fixed_weights)
            break;
    }

    args->halo_x = planner.before[ACROSS];
    args->halo_y = planner.before[DOWN];
    args->copy_x = request->in.area.left - request->out.area.left;
    args->copy_y = request->in.area.top - request->out.area.top;
    spec->planes = FFMIN(av_pix_fmt_count_planes(request->in.format.id), CONVERT_PREFETCH_PLANES);
    spec->copy_rows = CONVERT_GROUP;
    spec->chunked   = args->chunks > 1;
    // Compensated sums need more registers than the compiler would give them.
    for (int i = 0; i < ROUTES; i++)
        plan->spec.min_blocks |=
            spec->route[i / 4][i % 4].x.precise || spec->route[i / 4][i % 4].y.precise;
    // A chunk ends anywhere in a band.
    for (int i = 0; i < ROUTES && spec->chunked; i++) {
        spec->route[i / 4][i % 4].x.burst        = 1;
        spec->route[i / 4][i % 4].x.single_burst = 0;
    }
    return 0;
}
