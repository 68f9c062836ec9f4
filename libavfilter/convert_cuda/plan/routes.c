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
#include <string.h>

#include "libavfilter/convert_cuda/resample/taps.h"

#include "last_matrix.h"
#include "routes.h"

#define LONGEST_PIECE 24
/** A band is unrolled whole up to this many taps of one component. More would compile slowly. */
#define MAX_UNROLLED       64
#define LOOP_BURST         8
#define LONGEST_MOVING_SUM 64 ///< in taps, for deep output; a longer filter is cut

typedef struct Router {
    ConvertRoutes *routes;
    ConvertSpec *still; ///< takes fixed weights; NULL if the kernel computes them
    int fixed_weights;  ///< how many of the spec's are taken
} Router;

/**
 * Whether RGB is mixed into luma and chroma as it is loaded, which saves resampling all of R, G and
 * B to each grid. It rounds differently, so jobs at the same size, whose bits are fixed, never do
 * it.
 */
static int should_mix_first(const ConvertStructurePlan *plan)
{
    const ConvertStructure *structure = &plan->key;
    const ConvertFormat *out          = &structure->out.format;

    return structure->resizes && !structure->via_rgb &&
           structure->in.format.model == CONVERT_MODEL_RGB &&
           (out->model == CONVERT_MODEL_GRAY ||
            (convert_is_subsampled(out) && plan->equal_is_grey));
}

int ff_convert_longest_sum(const ConvertFormat *out)
{
    return out->depth <= 12 ? 256 : out->layout.is_float || out->depth > 16 ? 64 : 24;
}

/** The most taps of a filter that is left whole. Adding it burst by burst allows more. */
static int longest_whole_filter(const ConvertRoutes *routes)
{
    const int plain = ff_convert_longest_sum(&routes->structure->key.out.format);

    return routes->geometry->moves ? FFMAX(plain, LONGEST_MOVING_SUM)
                                   : (plain - LOOP_BURST) * (LOOP_BURST / 2);
}

static int taps_of(const ConvertAxis *axis)
{
    return (int)ceil(2 * ff_convert_reach(axis));
}

static int needs_pieces(const ConvertRoutes *routes, const ConvertAxis *axis)
{
    const ConvertStructure *structure = &routes->structure->key;

    return structure->resizes && ff_convert_axis_ratio(axis) >= 2 &&
           (ff_convert_whole_span(axis) > routes->geometry->longest_band ||
            taps_of(axis) > longest_whole_filter(routes));
}

/** A crop that moves must be ready for any ratio. */
static int needs_sums_of_bursts(const Router *router, const ConvertBands *bands)
{
    const ConvertStructure *structure = &router->routes->structure->key;
    const int taps                    = !router->still        ? LONGEST_MOVING_SUM
                                        : bands->pieces.reach ? bands->span
                                                              : taps_of(&bands->axis);

    return structure->resizes && taps > ff_convert_longest_sum(&structure->out.format);
}

/** Short pieces keep more threads busy, but very many of them take long to gather. */
static int piece_length(const ConvertAxis *axis)
{
    return ff_convert_axis_ratio(axis) > 4 * LONGEST_PIECE ? 2 * LONGEST_PIECE : LONGEST_PIECE;
}

/** @param lines  how many components a thread loads for each tap */
static void choose_burst(ConvertBands *bands, int lines, int is_still)
{
    ConvertBandSpec *spec = &bands->spec;

    spec->single_burst =
        is_still && !spec->sums_bursts &&
        (spec->weights == CONVERT_WEIGHTS_FIXED || bands->span * lines <= MAX_UNROLLED);
    if (spec->single_burst) {
        spec->burst = bands->span;
        return;
    }
    spec->burst = lines > 2 || !lines ? LOOP_BURST / 2 : LOOP_BURST;
    bands->span = FFALIGN(bands->span, spec->burst);
    for (int k = 0; k < CONVERT_GROUP; k++) {
        spec->begin[k] = 0;
        spec->end[k]   = spec->burst;
    }
}

static int choose_weights(Router *router, ConvertBands *bands)
{
    ConvertBandSpec *spec = &bands->spec;

    if (!router->still) {
        spec->weights  = CONVERT_WEIGHTS_COMPUTED;
        spec->interp   = bands->axis.interp;
        spec->by_field = bands->axis.interlaced;
        return 0;
    }
    if (!spec->sums_bursts && ff_convert_fix_bands(bands, router->still, &router->fixed_weights))
        return 0;
    spec->weights  = CONVERT_WEIGHTS_TABLE;
    spec->by_field = bands->axis.interlaced && bands->pieces.reach;
    return ff_convert_trim_bands(bands);
}

static int plan_bands(Router *router, int route, enum ConvertDirection direction)
{
    ConvertRoutes *routes             = router->routes;
    const ConvertStructure *structure = &routes->structure->key;
    const ConvertGeometry *geometry   = routes->geometry;
    const int grid = convert_route_grid(route), kind = routes->kinds[route];
    const int subsamples = kind == CONVERT_ROUTE_SUBSAMPLE;
    const int loads      = direction == CONVERT_DOWN && !subsamples;
    const ConvertAxis axis =
        subsamples
            ? ff_convert_subsampling_axis(structure, geometry, direction)
            : ff_convert_axis(structure, geometry, convert_route_component(route), grid, direction);
    ConvertBands *bands = &routes->bands[convert_route_path(route)][direction];
    int ret;

    if (subsamples || geometry->stage == CONVERT_STAGE_WHOLE)
        ff_convert_place_bands(bands, &axis,
                               grid == CONVERT_GRID_FULL ? -routes->halo_before[direction] : 0, 0);
    else
        ff_convert_place_bands(bands, &axis, convert_first_sample(&axis.out),
                               needs_pieces(routes, &axis) ? piece_length(&axis) : 0);
    if (kind == CONVERT_ROUTE_GATHER)
        return 0;

    bands->spec.sums_bursts = needs_sums_of_bursts(router, bands);
    bands->spec.skips_zeros = structure->in.format.layout.is_float;
    if (loads && routes->structure->spec.subnormal && !routes->mixes_first)
        bands->spec.log2_gain = CONVERT_SUBNORMAL_SCALE;
    if ((ret = choose_weights(router, bands)) < 0)
        return ret;
    choose_burst(bands,
                 direction == CONVERT_ACROSS ? router->still != NULL
                 : routes->mixes_first       ? 3
                                             : convert_route_components(route),
                 router->still != NULL);
    return 0;
}

static int plan_path(Router *router, int route)
{
    ConvertBands(*bands)[CONVERT_DIRECTIONS] = router->routes->bands;
    const int path                           = convert_route_path(route);

    for (int d = 0; d < CONVERT_DIRECTIONS && !bands[path][CONVERT_DOWN].span; d++) {
        const int ret = plan_bands(router, route, d);

        if (ret < 0)
            return ret;
    }
    return 0;
}

/** In RGB and in 4:4:4, the two paths to a grid have the same weights. */
static void share_weights(ConvertRoutes *routes)
{
    for (int path = 0; path < CONVERT_PATHS; path += 2) {
        for (int d = 0; d < CONVERT_DIRECTIONS; d++) {
            ConvertBands *second = &routes->bands[path + 1][d];

            if (second->spec.weights >= CONVERT_WEIGHTS_TABLE &&
                !memcmp(second, &routes->bands[path][d], sizeof(*second)))
                second->spec.weights = CONVERT_WEIGHTS_SHARED;
        }
    }
}

/** This route comes first, since the halo is whatever its bands read around the tile. */
static int plan_subsampling(Router *router)
{
    ConvertRoutes *routes = router->routes;
    const int route       = convert_route_of(CONVERT_GRID_CHROMA, 1);
    int ret;

    routes->kinds[route] = CONVERT_ROUTE_SUBSAMPLE;
    if ((ret = plan_path(router, route)) < 0)
        return ret;
    for (int d = 0; d < CONVERT_DIRECTIONS; d++) {
        const ConvertBands *bands = &routes->bands[convert_route_path(route)][d];
        const int tail            = bands->place.first + bands->span - bands->place.step;
        const int unit            = d == CONVERT_ACROSS ? CONVERT_GROUP : 1;

        routes->halo_before[d] = FFALIGN(FFMAX(-bands->place.first, 0), unit);
        routes->halo_after[d]  = FFALIGN(FFMAX(tail, 0), unit);
    }
    return 0;
}

/** Whether a component's groups can go to the full grid as they are loaded. */
static int can_copy(const ConvertStructure *structure, const ConvertGeometry *geometry,
                    int component)
{
    ConvertAxis across, down;

    if (structure->resizes)
        return 0;
    across = ff_convert_axis(structure, geometry, component, CONVERT_GRID_FULL, CONVERT_ACROSS);
    down   = ff_convert_axis(structure, geometry, component, CONVERT_GRID_FULL, CONVERT_DOWN);
    return ff_convert_axis_is_copy(&across) && ff_convert_axis_is_copy(&down) &&
           (across.in.start - across.out.start) % CONVERT_GROUP == 0;
}

/** If either of U and V is needed, both are made. */
static int is_needed(const ConvertRoutes *routes, int route)
{
    const int grid = convert_route_grid(route), component = convert_route_component(route);

    if (routes->mixes_first && component != CONVERT_ALPHA)
        return component == grid && (grid == CONVERT_GRID_FULL ||
                                     convert_is_subsampled(&routes->structure->key.out.format));
    return routes->structure->reads[grid] &
           (convert_is_chroma(component) ? CONVERT_CHROMA_MASK : 1 << component);
}

static int can_go_by_plane(const ConvertRoutes *routes)
{
    const ConvertStructure *structure = &routes->structure->key;
    const ConvertSpec *spec           = &routes->structure->spec;
    const ConvertFormat *out          = &structure->out.format;
    const int is_gray                 = out->model == CONVERT_MODEL_GRAY;
    int others                        = 0; // routes besides those of the output's own components

    if (structure->via_rgb || structure->pads || spec->out.field[CONVERT_ALPHA].depth ||
        (structure->turn && !structure->resizes) ||
        (!is_gray && spec->out.packing > CONVERT_SEMI_PLANAR))
        return 0;
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        const int is_own =
            !route || (!is_gray && route == convert_route_of(convert_grid_of(out, 1), 1));

        others |= routes->kinds[route] != (is_own ? CONVERT_ROUTE_RESAMPLE : CONVERT_ROUTE_NONE);
    }
    return !others &&
           (routes->mixes_first ||
            (convert_columns_of(spec->terms, 0) == 1 << 0 &&
             !((convert_columns_of(spec->terms, 1) | convert_columns_of(spec->terms, 2)) &
               1 << 0)));
}

int ff_convert_plan_still_routes(ConvertRoutes *routes, ConvertSpec *spec,
                                 const ConvertStructurePlan *structure,
                                 const ConvertGeometry *geometry)
{
    Router router = { routes, spec };
    int ret;

    *routes = (ConvertRoutes){ structure, geometry, should_mix_first(structure) };
    if (convert_has_halo(&structure->key) && geometry->stage != CONVERT_STAGE_REDUCE &&
        (ret = plan_subsampling(&router)) < 0)
        return ret;
    for (int route = 0; route < CONVERT_ROUTES; route++) {
        if (!is_needed(routes, route))
            continue;
        if (convert_route_grid(route) == CONVERT_GRID_FULL &&
            can_copy(&structure->key, geometry, convert_route_component(route))) {
            routes->kinds[route] = CONVERT_ROUTE_COPY;
            continue;
        }
        routes->kinds[route] =
            geometry->stage == CONVERT_STAGE_GATHER ? CONVERT_ROUTE_GATHER : CONVERT_ROUTE_RESAMPLE;
        if ((ret = plan_path(&router, route)) < 0)
            return ret;
    }
    share_weights(routes);
    routes->by_plane = geometry->stage == CONVERT_STAGE_WHOLE && can_go_by_plane(routes);
    return 0;
}

void ff_convert_plan_routes(ConvertRoutes *routes, const ConvertStructurePlan *structure,
                            const ConvertGeometry *geometry)
{
    // With no tables to measure, nothing can fail.
    ff_convert_plan_still_routes(routes, NULL, structure, geometry);
}

size_t ff_convert_partials_bytes(const ConvertRoutes *routes, int route)
{
    const ConvertBands *bands = routes->bands[convert_route_path(route)];
    const int kind            = routes->kinds[route];

    if (kind != CONVERT_ROUTE_RESAMPLE && kind != CONVERT_ROUTE_GATHER)
        return 0;
    return (size_t)convert_route_components(route) * bands[CONVERT_ACROSS].count *
           bands[CONVERT_DOWN].count * CONVERT_GROUP * CONVERT_VECTOR_BYTES;
}
