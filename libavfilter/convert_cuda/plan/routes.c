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

#include <string.h>

#include "routes.h"

#define MAX_BURST   16
#define BURST_BYTES 32 ///< the most taps times bytes a pixel, so that a burst's loads fit registers

typedef struct Router {
    ConvertRoutes *routes;
    ConvertGeometryPlan *plan;
    const ConvertStructure *structure;
    int may_fix;
} Router;

/** Finds or makes a table. */
static int get_table(const ConvertBandTable **result, const Router *router,
                     const ConvertBandKey *key)
{
    ConvertRoutes *routes   = router->routes;
    ConvertBandTable *table = routes->tables;

    for (; table < routes->tables + routes->nb_tables; table++) {
        *result = table;
        if (!memcmp(&table->key, key, sizeof(*key)))
            return 0;
    }
    routes->nb_tables++;
    table->key = *key;
    *result    = table;
    if (router->may_fix && ff_convert_fix_bands(table, &router->plan->spec, &routes->fixed_weights))
        return 0;
    return ff_convert_make_bands(table, &router->plan->tables);
}

static ConvertBandKey band_key(const Router *router, enum ConvertGrid grid, int component,
                               enum ConvertRouteKind kind, enum ConvertDirection direction)
{
    const ConvertSpec *spec         = &router->plan->spec;
    const ConvertGeometry *geometry = &router->plan->key;
    const int before                = router->routes->halo_before[direction],
              after                 = router->routes->halo_after[direction];
    const int size     = direction == CONVERT_DOWN ? geometry->out.height + CONVERT_MAX_TILE_HEIGHT
                                                   : geometry->out.width + CONVERT_MAX_TILE_WIDTH;
    ConvertBandKey key = {
        .axis      = kind == CONVERT_ROUTE_SUBSAMPLE
                         ? ff_convert_subsampling_axis(router->structure, geometry, direction)
                         : ff_convert_axis(router->structure, geometry, component, grid, direction),
        .max_burst = MAX_BURST,
        .deep      = router->structure->out.format.depth > 12,
        .regular   = kind == CONVERT_ROUTE_SUBSAMPLE,
    };

    key.groups = (size >> key.axis.out.log2_step) / CONVERT_GROUP + 1;
    if (grid == CONVERT_GRID_FULL) {
        key.origin = -before;
        key.groups += convert_divide_up(before + after, CONVERT_GROUP);
    }
    // Only this step loads from the frame. U and V go through it together.
    if (kind == CONVERT_ROUTE_RESAMPLE && direction == CONVERT_DOWN) {
        key.max_burst = av_clip(BURST_BYTES / spec->in.field[component].step, 2,
                                convert_is_chroma(component) ? MAX_BURST / 2 : MAX_BURST);
        key.log2_gain = spec->subnormal >> component & 1 ? CONVERT_SUBNORMAL_SCALE : 0;
    }
    return key;
}

static int plan_route(const Router *router, enum ConvertGrid grid, int component,
                      enum ConvertRouteKind kind)
{
    const ConvertBandTable **bands = router->routes->bands[grid][component];
    ConvertRoute *route            = &router->plan->args.tile.route[grid][component];

    for (int direction = 0; direction < CONVERT_DIRECTIONS; direction++) {
        const ConvertBandKey key = band_key(router, grid, component, kind, direction);
        const int ret            = get_table(&bands[direction], router, &key);

        if (ret < 0)
            return ret;
    }
    router->plan->spec.tile.route[grid][component] =
        (ConvertRouteSpec){ kind, bands[CONVERT_ACROSS]->spec, bands[CONVERT_DOWN]->spec };
    route->x = bands[CONVERT_ACROSS]->bands;
    route->y = bands[CONVERT_DOWN]->bands;
    return 0;
}

/** These routes come first, since the halo is whatever their bands read around the tile. */
static int plan_subsampling(const Router *router)
{
    ConvertRoutes *routes = router->routes;

    for (int c = 1; c <= 2; c++) {
        const int ret = plan_route(router, CONVERT_GRID_CHROMA, c, CONVERT_ROUTE_SUBSAMPLE);

        if (ret < 0)
            return ret;
    }
    for (int direction = 0; direction < CONVERT_DIRECTIONS; direction++) {
        const ConvertBandTable *table = routes->bands[CONVERT_GRID_CHROMA][1][direction];
        const int lead                = ff_convert_band_start(table, &router->plan->tables, 0);
        const int tail =
            lead + table->bands.span - (CONVERT_GROUP << table->key.axis.out.log2_step);
        const int unit = direction == CONVERT_ACROSS ? CONVERT_GROUP : 1;

        routes->halo_before[direction] = FFALIGN(FFMAX(-lead, 0), unit);
        routes->halo_after[direction]  = FFALIGN(FFMAX(tail, 0), unit);
    }
    return 0;
}

/** Whether a component's groups can go to the full grid as they are loaded. */
static int can_copy(const ConvertStructure *structure, const ConvertGeometry *geometry,
                    int component)
{
    const ConvertAxis across =
        ff_convert_axis(structure, geometry, component, CONVERT_GRID_FULL, CONVERT_ACROSS);
    const ConvertAxis down =
        ff_convert_axis(structure, geometry, component, CONVERT_GRID_FULL, CONVERT_DOWN);

    return !structure->resizes && ff_convert_axis_is_copy(&across) &&
           ff_convert_axis_is_copy(&down) &&
           (across.in.start - across.out.start) % CONVERT_GROUP == 0;
}

int ff_convert_plan_routes(ConvertRoutes *routes, ConvertGeometryPlan *plan,
                           const ConvertStructurePlan *structure, int may_fix)
{
    const Router router = { routes, plan, &structure->key, may_fix };
    int ret;

    memset(routes, 0, sizeof(*routes));
    memset(plan->spec.weights, 0, sizeof(plan->spec.weights));
    ff_convert_free_tables(&plan->tables);
    if (convert_has_halo(&structure->key) && (ret = plan_subsampling(&router)) < 0)
        return ret;
    for (int i = 0; i < CONVERT_ROUTES; i++) {
        const int grid = i / 4, c = i % 4;

        // If either of U and V is needed, both are made.
        if (!(structure->reads[grid] & (convert_is_chroma(c) ? CONVERT_CHROMA_MASK : 1 << c)))
            continue;
        if (grid == CONVERT_GRID_FULL && can_copy(&structure->key, &plan->key, c))
            plan->spec.tile.route[grid][c].kind = CONVERT_ROUTE_COPY;
        else if ((ret = plan_route(&router, grid, c, CONVERT_ROUTE_RESAMPLE)) < 0)
            return ret;
    }
    return 0;
}
