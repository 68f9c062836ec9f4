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

#include <assert.h>

#include "routes.h"
#include "tile.h"

/** A halo is wasted work, so tiles that have one are large. Two fit an H100's multiprocessor. */
#define HALO_TILE_BYTES (110 << 10)
#define HALO_THREADS    384
#define PLAIN_THREADS   256
#define MIN_TILES       2 ///< for each multiprocessor

static_assert(HALO_THREADS <= CONVERT_TILE_THREADS && PLAIN_THREADS <= CONVERT_TILE_THREADS,
              "the kernels are compiled for this many threads");

typedef struct Tiler {
    ConvertGeometryPlan *plan;
    const ConvertStructure *structure;
    ConvertRoutes routes;
    int shared_limit;
} Tiler;

static ConvertDivisor divisor(int value)
{
    return (ConvertDivisor){ value, convert_divide_up(1 << CONVERT_DIVISOR_BITS, value) };
}

/** Whether convert_divide() is exact for every item. Its error grows, so the last one tells. */
static int divides_exactly(const ConvertDivisor *across, int rows)
{
    return convert_divide(across->value * rows - 1, across) == rows - 1;
}

/** Sets all that follows from a tile's size in pixels alone. */
static void shape_grids(const Tiler *tiler, int width, int height)
{
    ConvertGeometryPlan *plan = tiler->plan;
    ConvertTileArgs *args     = &plan->args.tile;
    ConvertTileGrid *full     = &args->grid[CONVERT_GRID_FULL],
                    *chroma   = &args->grid[CONVERT_GRID_CHROMA];
    const int *before = tiler->routes.halo_before, *after = tiler->routes.halo_after;

    plan->shape.blocks_across = convert_divide_up(plan->key.out.width, width);
    plan->shape.blocks_down   = convert_divide_up(plan->key.out.height, height);
    args->bricks_across       = divisor(width / CONVERT_GROUP);
    args->bricks_down         = height / plan->spec.rows;
    args->lit_rows            = before[CONVERT_DOWN] + height + after[CONVERT_DOWN];

    full->step_x = width / CONVERT_GROUP;
    full->step_y = height / CONVERT_GROUP;
    full->groups =
        divisor((before[CONVERT_ACROSS] + width + after[CONVERT_ACROSS]) / CONVERT_GROUP);
    full->row_groups = convert_divide_up(args->lit_rows, CONVERT_GROUP);

    chroma->step_x     = full->step_x >> plan->spec.out.log2_chroma_w;
    chroma->step_y     = full->step_y >> plan->spec.out.log2_chroma_h;
    chroma->groups     = divisor(chroma->step_x);
    chroma->row_groups = chroma->step_y;
}

/** The most groups of source columns that these bands read for any one tile. */
static int source_groups(const ConvertGeometryPlan *plan, const ConvertBandTable *across,
                         const ConvertTileGrid *tile)
{
    int most = 1;

    for (int i = 0; i < plan->shape.blocks_across; i++) {
        const int first = ff_convert_band_start(across, &plan->tables, i * tile->step_x);
        const int last =
            ff_convert_band_start(across, &plan->tables, i * tile->step_x + tile->groups.value - 1);

        most = FFMAX(most, last + across->bands.span - (first & -CONVERT_GROUP));
    }
    return convert_divide_up(most, CONVERT_GROUP);
}

/** Puts the routes' results at the start of shared memory. @return where they end */
static int place_results(const Tiler *tiler)
{
    ConvertTileArgs *args = &tiler->plan->args.tile;
    int end               = 0;

    for (int i = 0; i < CONVERT_ROUTES; i++) {
        const int grid = i / 4, c = i % 4;
        const ConvertTileGrid *tile = &args->grid[grid];
        // The light stage writes all three colours, even if it reads only gray.
        const int lit =
            tiler->structure->via_light && grid == CONVERT_GRID_FULL && c != CONVERT_ALPHA;

        args->route[grid][c].result = end;
        if (lit || tiler->plan->spec.tile.route[grid][c].kind != CONVERT_ROUTE_NONE)
            end += tile->row_groups * CONVERT_GROUP * tile->groups.value * CONVERT_VECTOR_BYTES;
    }
    return end;
}

/**
 * Puts the column buffers of the routes of one kind from `start`, and shares out the threads.
 * @return where the buffers end
 */
static int place_columns(const Tiler *tiler, enum ConvertRouteKind kind, int start, int chunks)
{
    ConvertGeometryPlan *plan = tiler->plan;
    int end = start, threads_down = 0, threads_across = 0;

    for (int i = 0; i < CONVERT_ROUTES; i++) {
        const int grid = i / 4, c = i % 4;
        const ConvertTileGrid *tile = &plan->args.tile.grid[grid];
        ConvertRoute *route         = &plan->args.tile.route[grid][c];
        int groups;

        if (plan->spec.tile.route[grid][c].kind != kind)
            continue;
        groups = convert_divide_up(
            source_groups(plan, tiler->routes.bands[grid][c][CONVERT_ACROSS], tile), chunks);
        route->source_groups = divisor(groups);
        route->columns       = end;
        route->columns_pitch = convert_column_offset(groups * CONVERT_GROUP);
        end += route->columns_pitch * tile->row_groups;

        route->first_thread_down   = threads_down % plan->shape.threads;
        route->first_thread_across = threads_across % plan->shape.threads;
        // From the frame, one thread takes both U and V down, so V needs no threads of its own.
        if (kind == CONVERT_ROUTE_SUBSAMPLE || c != 2)
            threads_down += FFALIGN(tile->row_groups * groups, CONVERT_WARP);
        threads_across += FFALIGN(tile->row_groups * tile->groups.value, CONVERT_WARP);
    }
    return end;
}

static int all_divide_exactly(const Tiler *tiler)
{
    const ConvertTileArgs *args = &tiler->plan->args.tile;
    int exact                   = divides_exactly(&args->bricks_across, args->bricks_down);

    for (int i = 0; i < CONVERT_ROUTES; i++) {
        const int grid = i / 4, c = i % 4;
        const ConvertTileGrid *tile = &args->grid[grid];

        exact &= divides_exactly(&tile->groups, tile->row_groups * CONVERT_GROUP);
        if (tiler->routes.bands[grid][c][CONVERT_ACROSS])
            exact &= divides_exactly(&args->route[grid][c].source_groups, tile->row_groups);
    }
    return exact;
}

/**
 * Lays out shared memory for tiles whose source goes through it in `chunks` parts.
 * @return whether the kernel can run so
 */
static int lay_out(const Tiler *tiler, int chunks)
{
    ConvertGeometryPlan *plan = tiler->plan;
    const int results         = place_results(tiler);
    // Subsampling starts after resampling has ended, so their buffers overlap.
    const int resampling  = place_columns(tiler, CONVERT_ROUTE_RESAMPLE, results, chunks);
    const int subsampling = place_columns(tiler, CONVERT_ROUTE_SUBSAMPLE, results, chunks);

    plan->args.tile.chunks   = chunks;
    plan->shape.shared_bytes = FFMAX(resampling, subsampling);
    return plan->shape.shared_bytes <= tiler->shared_limit && all_divide_exactly(tiler);
}

/** Halves the tile until it fits and there are enough to fill the GPU; then splits its source. */
static int choose_tile(const Tiler *tiler, const ConvertLimits *limits)
{
    const ConvertLaunchShape *shape = &tiler->plan->shape;
    const int min_width             = CONVERT_GROUP << tiler->plan->spec.out.log2_chroma_w;
    const int min_height            = CONVERT_GROUP << tiler->plan->spec.out.log2_chroma_h;
    int width                       = CONVERT_MAX_TILE_WIDTH >> convert_has_halo(tiler->structure);
    int height                      = CONVERT_MAX_TILE_HEIGHT;

    for (;;) {
        shape_grids(tiler, width, height);
        if (lay_out(tiler, 1) &&
            shape->blocks_across * shape->blocks_down >= MIN_TILES * limits->multiprocessors)
            return 0;
        if (height > min_height && (height * 4 >= width || width == min_width))
            height = FFALIGN(height / 2, min_height);
        else if (width > min_width)
            width = FFALIGN(width / 2, min_width);
        else
            break;
    }
    for (int chunks = 1; chunks <= CONVERT_MAX_SIZE; chunks += chunks / 8 + 1)
        if (lay_out(tiler, chunks))
            return 0;
    return AVERROR_BUG;
}

static void complete_spec(ConvertSpec *spec, const ConvertFormat *in, int chunks)
{
    spec->tile.prefetched_planes = FFMIN(in->nb_planes, CONVERT_PREFETCH_PLANES);
    spec->tile.copy_rows         = CONVERT_GROUP;
    spec->tile.chunked           = chunks > 1;
    for (int i = 0; i < CONVERT_ROUTES; i++) {
        ConvertRouteSpec *route = &spec->tile.route[i / 4][i % 4];

        // Compensated sums need more registers than the compiler would give them.
        spec->min_blocks |= route->x.precise || route->y.precise;
        // A chunk can end anywhere in a band.
        if (spec->tile.chunked) {
            route->x.burst        = 1;
            route->x.single_burst = 0;
        }
    }
}

int ff_convert_plan_tiles(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                          const ConvertLimits *limits)
{
    const int has_halo    = convert_has_halo(&structure->key);
    ConvertTileArgs *args = &plan->args.tile;
    Tiler tiler           = { plan, &structure->key };
    int ret;

    tiler.shared_limit =
        has_halo ? FFMIN(limits->shared_bytes, HALO_TILE_BYTES) : CONVERT_BASIC_SHARED_BYTES;
    plan->kernel = structure->key.via_light ? CONVERT_KERNEL_TILE_LIGHT : CONVERT_KERNEL_TILE;
    plan->shape.threads = has_halo ? HALO_THREADS : PLAIN_THREADS;
    plan->spec.rows     = FFMAX(1 << plan->spec.out.log2_chroma_h, 2);
    // A fixed band cannot be split between chunks. If it comes to that, start again with tables.
    for (int may_fix = 1; may_fix >= 0; may_fix--) {
        if ((ret = ff_convert_plan_routes(&tiler.routes, plan, structure, may_fix)) < 0 ||
            (ret = choose_tile(&tiler, limits)) < 0)
            return ret;
        if (args->chunks == 1 || !tiler.routes.fixed_weights)
            break;
    }

    args->halo_x = tiler.routes.halo_before[CONVERT_ACROSS];
    args->halo_y = tiler.routes.halo_before[CONVERT_DOWN];
    args->copy_x = plan->key.in.area.left - plan->key.out.area.left;
    args->copy_y = plan->key.in.area.top - plan->key.out.area.top;
    complete_spec(&plan->spec, &structure->key.in.format, args->chunks);
    return 0;
}
