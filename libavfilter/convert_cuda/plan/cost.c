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

#include "cost.h"

/* Instructions of a thread, as counted in compiled kernels. */
#define THREAD_START  30
#define ITEM_START    32
#define PIXEL_LIGHT   80
#define SAMPLE_FINISH 5
#define PARTIAL_SUM   4

#define MAX_RESIDENT_THREADS (CONVERT_REGISTERS / CONVERT_LEAST_REGISTERS)
#define MOST_REGISTERS       128
#define MAX_RESIDENT_BLOCKS  16
#define SCHEDULERS           4

/* These, and the fractions in ff_convert_tiling_cost(), are fitted to some thousands of timings. */
#define BARRIER_CYCLES  200
#define BURST_CYCLES    32
#define CRAMPED_CYCLES  300 ///< more for a burst, where the compiler lacks the registers for it
#define ROOMY_REGISTERS 80
#define BURST_WORDS     48 ///< that a thread can have in flight
#define LAUNCH_CYCLES   1400
#define BYTES_A_CYCLE   16 ///< that a multiprocessor moves

/** What a block does between two barriers. */
typedef struct Step {
    int warps;                                      ///< of the block
    int next;                                       ///< the warp that takes the next items
    int work[CONVERT_TILE_THREADS / CONVERT_WARP];  ///< instructions of each
    int waits[CONVERT_TILE_THREADS / CONVERT_WARP]; ///< for global memory
} Step;

typedef struct Block {
    int64_t work;   ///< instructions of all its warps
    int64_t serial; ///< those of the busiest warp of each step
    int waits;      ///< likewise
    int barriers;
} Block;

static void add_items(Step *step, int items, int instructions, int waits)
{
    const int warps = convert_divide_up(items, CONVERT_WARP);

    for (int i = 0; i < step->warps; i++) {
        const int warp  = (step->next + i) % step->warps;
        const int turns = warps / step->warps + (i < warps % step->warps);

        step->work[warp] += turns * instructions;
        step->waits[warp] += turns * waits;
    }
    step->next = (step->next + warps) % step->warps;
}

static void end_step(Block *block, Step *step)
{
    int most = 0, waits = 0;

    for (int i = 0; i < step->warps; i++) {
        block->work += step->work[i];
        most  = FFMAX(most, step->work[i]);
        waits = FFMAX(waits, step->waits[i]);
    }
    block->serial += most;
    block->waits += waits;
    block->barriers += most > 0;
    *step = (Step){ step->warps };
}

/** @param fetch  the instructions that get one tap's samples */
static int band_instructions(const ConvertBands *bands, int components, int fetch)
{
    const ConvertBandSpec *spec = &bands->spec;
    int products                = 0;

    for (int k = 0; k < CONVERT_GROUP; k++)
        products += CONVERT_GROUP * (spec->end[k] - spec->begin[k]);
    return ITEM_START + bands->span * (fetch + (spec->weights != CONVERT_WEIGHTS_FIXED)) +
           components * products * (bands->span / spec->burst);
}

static int instructions_down(const ConvertRoutes *routes, const ConvertTileShape *shape, int route)
{
    const int path = convert_route_path(route), components = convert_route_components(route);
    const ConvertBands *bands = routes->bands[path];
    const int unpack          = routes->structure->key.in.format.depth == 8 ? 4 : 6;

    switch (routes->kinds[route]) {
    case CONVERT_ROUTE_COPY:
        return components * (ITEM_START + CONVERT_GROUP * (8 + unpack));
    case CONVERT_ROUTE_GATHER:
        return ITEM_START + PARTIAL_SUM * convert_piece_count(&bands[CONVERT_DOWN].pieces) *
                                AV_CEIL_RSHIFT(convert_piece_count(&bands[CONVERT_ACROSS].pieces),
                                               shape->path[path].log2_lanes);
    case CONVERT_ROUTE_SUBSAMPLE:
        return band_instructions(&bands[CONVERT_DOWN], components, 4);
    default:
        return band_instructions(&bands[CONVERT_DOWN], components,
                                 3 + (routes->mixes_first ? 3 * unpack + (components == 1 ? 12 : 8)
                                                          : components * unpack));
    }
}

static int instructions_across(const ConvertRoutes *routes, int route)
{
    const int components = routes->by_plane ? convert_route_components(route) : 1;

    return band_instructions(&routes->bands[convert_route_path(route)][CONVERT_ACROSS], components,
                             1 + components) +
           routes->by_plane * components * CONVERT_GROUP * CONVERT_GROUP * SAMPLE_FINISH;
}

static int waits_down(const ConvertRoutes *routes, const ConvertTileShape *shape, int route)
{
    const int path            = convert_route_path(route);
    const ConvertBands *bands = routes->bands[path];
    // A group has as many words as a pixel has bytes.
    const int step = routes->structure->spec.in.field[convert_route_component(route)].step;

    switch (routes->kinds[route]) {
    case CONVERT_ROUTE_COPY:
        return convert_route_components(route);
    case CONVERT_ROUTE_GATHER:
        return convert_divide_up(
            convert_piece_count(&bands[CONVERT_DOWN].pieces) *
                AV_CEIL_RSHIFT(convert_piece_count(&bands[CONVERT_ACROSS].pieces),
                               shape->path[path].log2_lanes),
            16);
    case CONVERT_ROUTE_SUBSAMPLE:
        return 0;
    default:
        return FFMAX(
            convert_divide_up(bands[CONVERT_DOWN].span, FFMIN(bands[CONVERT_DOWN].spec.burst, 24)),
            convert_divide_up(bands[CONVERT_DOWN].span * step, BURST_WORDS));
    }
}

/** Both steps of the routes that come after the light stage, or of those before it. */
static void add_routes(Block *block, Step *step, const ConvertTileShape *shape,
                       const ConvertRoutes *routes, int after_light)
{
    for (int d = CONVERT_DOWN; d >= CONVERT_ACROSS; d--) {
        for (int route = 0; route < CONVERT_ROUTES; route++) {
            const int items = d == CONVERT_DOWN ? ff_convert_items_down(shape, routes, route)
                                                : ff_convert_items_across(shape, routes, route);

            if (!items || (routes->kinds[route] == CONVERT_ROUTE_SUBSAMPLE) != after_light)
                continue;
            add_items(step, items,
                      d == CONVERT_DOWN ? instructions_down(routes, shape, route)
                                        : instructions_across(routes, route),
                      d == CONVERT_DOWN ? waits_down(routes, shape, route) : 0);
        }
        end_step(block, step);
    }
}

static void add_tables(Step *step, const ConvertTileShape *shape, const ConvertRoutes *routes)
{
    const int light = routes->geometry->stage == CONVERT_STAGE_REDUCE
                          ? 0
                          : convert_light_tables_bytes(&routes->structure->spec.light);

    add_items(step,
              light / CONVERT_VECTOR_BYTES + shape->table_vectors[CONVERT_ACROSS] +
                  shape->table_vectors[CONVERT_DOWN],
              8, 0);
}

static Block model_block(const ConvertTileShape *shape, const ConvertRoutes *routes)
{
    const ConvertStructure *structure = &routes->structure->key;
    Step step                         = { shape->threads / CONVERT_WARP };
    Block block                       = { (int64_t)THREAD_START * step.warps };

    add_tables(&step, shape, routes);
    end_step(&block, &step);
    add_routes(&block, &step, shape, routes, 0);
    if (!shape->bricks_down)
        return block;

    if (structure->via_rgb) {
        add_items(&step, shape->path[0].groups.value * shape->lit_rows, CONVERT_GROUP * PIXEL_LIGHT,
                  0);
        end_step(&block, &step);
        add_routes(&block, &step, shape, routes, 1);
    }
    add_items(&step, ff_convert_items_to_finish(shape, routes),
              ITEM_START + (convert_is_subsampled(&structure->out.format) ? 2 : 4) * SAMPLE_FINISH *
                               CONVERT_GROUP * CONVERT_GROUP *
                               shape->path[0].axis[CONVERT_DOWN].step / shape->bricks_down,
              0);
    end_step(&block, &step);
    return block;
}

int ff_convert_resident_blocks(const ConvertLaunchShape *launch, const ConvertLimits *limits)
{
    return FFMIN3(limits->multiprocessor_bytes /
                      (launch->shared_bytes + convert_reserved_bytes(limits) + 1),
                  MAX_RESIDENT_THREADS / launch->threads, MAX_RESIDENT_BLOCKS);
}

int ff_convert_tile_registers(const ConvertLaunchShape *launch, const ConvertLimits *limits)
{
    const int blocks = FFMIN(
        ff_convert_resident_blocks(launch, limits),
        convert_divide_up(launch->blocks_across * launch->blocks_down, limits->multiprocessors));
    // Each scheduler has its own share of them, and deals them out in eights.
    const int warps =
        convert_divide_up(FFMAX(blocks, 2) * launch->threads, SCHEDULERS * CONVERT_WARP);

    return FFMIN(CONVERT_REGISTERS / (warps * SCHEDULERS * CONVERT_WARP) & -8, MOST_REGISTERS);
}

/** Whether a thread has so many sums, weights and loads in hand that 64 registers would spill. */
static int needs_room(const ConvertRoutes *routes)
{
    for (int grid = 0; grid < CONVERT_GRIDS; grid++) {
        const int route           = convert_route_of(grid, 1);
        const ConvertBands *bands = routes->bands[convert_route_path(route)];
        const ConvertBands *down = &bands[CONVERT_DOWN], *across = &bands[CONVERT_ACROSS];

        if (routes->kinds[route] == CONVERT_ROUTE_RESAMPLE &&
            ((down->spec.weights != CONVERT_WEIGHTS_FIXED && down->span >= 8) ||
             (across->spec.weights != CONVERT_WEIGHTS_FIXED && across->span >= 7 &&
              routes->by_plane) ||
             (down->span * routes->structure->spec.in.field[1].step > BURST_WORDS &&
              routes->by_plane)))
            return 1;
    }
    return 0;
}

/** Tiles of nothing but padding are soon done. */
static int busy_blocks(const ConvertTiling *tiling, const ConvertRoutes *routes)
{
    const ConvertRect area = convert_visible_area(&routes->geometry->out);
    const int width        = CONVERT_GROUP * tiling->shape.path[0].axis[CONVERT_ACROSS].step;
    const int height       = CONVERT_GROUP * tiling->shape.path[0].axis[CONVERT_DOWN].step;

    if (routes->geometry->stage == CONVERT_STAGE_REDUCE)
        return tiling->launch.blocks_across * tiling->launch.blocks_down;
    return (convert_divide_up(area.right, width) - area.left / width) *
           (convert_divide_up(area.bottom, height) - area.top / height);
}

static int64_t memory_cycles(int64_t bytes, const ConvertLimits *limits)
{
    return bytes / ((int64_t)BYTES_A_CYCLE * limits->multiprocessors);
}

/** Those of the frames that the pass reads and writes. */
static int64_t frame_bytes(const ConvertRoutes *routes)
{
    const ConvertStructure *structure = &routes->structure->key;
    const ConvertGeometry *geometry   = routes->geometry;
    const int64_t read                = (int64_t)convert_rect_width(&geometry->in.area) *
                         convert_rect_height(&geometry->in.area) * structure->in.format.bits;
    const int64_t written =
        (int64_t)geometry->out.width * geometry->out.height * structure->out.format.bits;

    return ((geometry->stage != CONVERT_STAGE_GATHER) * read +
            (geometry->stage != CONVERT_STAGE_REDUCE) * written) /
           8;
}

int64_t ff_convert_tiling_cost(const ConvertTiling *tiling, const ConvertRoutes *routes,
                               const ConvertLimits *limits)
{
    const ConvertLaunchShape *launch = &tiling->launch;
    const Block block                = model_block(&tiling->shape, routes);
    const int blocks     = convert_divide_up(busy_blocks(tiling, routes), limits->multiprocessors);
    const int resident   = av_clip(ff_convert_resident_blocks(launch, limits), 1, blocks);
    const int is_cramped = ff_convert_tile_registers(launch, limits) < ROOMY_REGISTERS;
    // A multiprocessor is bound by issuing instructions, or by one block after another.
    const int64_t ideal   = blocks * block.work / SCHEDULERS;
    const int64_t waiting = convert_divide_up(blocks, resident) *
                            (5 * block.serial / 2 + BARRIER_CYCLES * block.barriers +
                             (BURST_CYCLES + is_cramped * CRAMPED_CYCLES) * (int64_t)block.waits);
    // Few blocks cover little of one another's barriers.
    int64_t issuing = ideal + ideal / (2 * (int64_t)resident);

    if (is_cramped && needs_room(routes))
        issuing += 3 * ideal / 10;
    // Shared memory is taken from the L1 cache, through which bands read their overlaps.
    if (8 * resident * launch->shared_bytes > 7 * limits->multiprocessor_bytes)
        issuing += ideal / 10;
    if (launch->threads < SCHEDULERS * CONVERT_WARP)
        issuing += ideal / 12;
    // Nothing overlaps the loads of the first blocks, or the stores of the last.
    return FFMAX(issuing, waiting) + FFMIN(issuing, waiting) / 2 +
           memory_cycles(frame_bytes(routes), limits) * resident / blocks;
}

int64_t ff_convert_handover_cost(size_t bytes, const ConvertLimits *limits)
{
    return LAUNCH_CYCLES + memory_cycles((int64_t)bytes, limits);
}
