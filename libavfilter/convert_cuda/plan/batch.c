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

#include "libavfilter/convert_cuda/resample/axis.h"

#include "batch.h"
#include "routes.h"

#define THREADS         128 ///< a power of two
#define REGISTERS       96
#define RESIDENT_BLOCKS (CONVERT_REGISTERS / (THREADS * REGISTERS))
#define BURST \
    4 ///< boxes are often enlarged, by short bands that a longer one would fill with zeros
#define MOST_BANDS  32 ///< along a side of a tile, which has at most a brick for each thread
#define BLOCK_TILES 4  ///< so many of the largest repay a block's planning

#define SHARED_UNIT  256 ///< bytes, to which a GPU may round up what a block asks for
#define LONGEST_SPAN 192
/** Holds an item's plan, and a tile of one such band each way in four components. */
#define LEAST_SHARED_BYTES (28 << 10)

#define MOST_STILL_REDUCTION 18 ///< whole filters then fit any GPU, and stay accurate

void ff_convert_generalise_request(ConvertRequest *request, const ConvertExtent *slot)
{
    request->geometry.in    = convert_whole_frame(CONVERT_GROUP, CONVERT_GROUP);
    request->geometry.out   = *slot;
    request->geometry.moves = 1;
}

void ff_convert_make_batch_spec(ConvertSpec *spec, const ConvertPass *pass,
                                const ConvertFitting *fitting)
{
    const ConvertStructure *structure = &pass->structure.key;
    const ConvertExtent *slot         = &pass->geometry.key.turned;

    spec->batch = (ConvertBatchSpec){
        .via_rgb      = structure->via_rgb,
        .longest_sum  = FFMIN(ff_convert_longest_sum(&structure->out.format), LONGEST_SPAN),
        .longest_span = LONGEST_SPAN,
    };
    spec->pad = (spec->tile.moves && fitting->letterbox) || convert_leaves_padding(slot);
    if (!spec->tile.moves)
        return;
    spec->tile.shape.threads = THREADS;
    spec->registers          = REGISTERS;
    spec->rows               = CONVERT_BRICK_ROWS;
    spec->ragged_out |= slot->height % spec->rows != 0;
    for (int i = 0; i < CONVERT_BATCH_PATHS * CONVERT_DIRECTIONS; i++) {
        ConvertBandSpec *walk = &spec->tile.bands[i / CONVERT_DIRECTIONS][i % CONVERT_DIRECTIONS];

        walk->burst = BURST;
        for (int k = 0; k < CONVERT_GROUP; k++)
            walk->end[k] = BURST;
    }
}

static int light_bytes(const ConvertPass *pass)
{
    return convert_light_tables_bytes(&pass->structure.spec.light);
}

ConvertLaunchShape ff_convert_plan_batch(ConvertBatchRules *rules, const ConvertPass *pass,
                                         int items, int largest_box, const ConvertLimits *limits)
{
    const ConvertStructure *structure = &pass->structure.key;
    const ConvertGeometry *geometry   = &pass->geometry.key;
    const int across                  = convert_divide_up(geometry->out.width, CONVERT_GROUP);
    const int down                    = convert_divide_up(geometry->out.height, CONVERT_GROUP);
    const int columns                 = convert_divide_up(across, MOST_BANDS),
              wide                    = convert_divide_up(across, columns);
    const int rows                    = convert_divide_up(down, THREADS / wide);
    // Planning takes a block some microseconds, so it is best if all of them do that at once.
    const int blocks = FFMAX(RESIDENT_BLOCKS * limits->multiprocessors / items,
                             convert_divide_up(columns * rows, BLOCK_TILES));

    for (int d = 0; d < CONVERT_DIRECTIONS; d++)
        rules->chroma_siting[d] =
            ff_convert_axis(structure, geometry, 1, CONVERT_GRID_FULL, d).in.siting;
    rules->antialias                  = structure->antialias;
    rules->most_bands[CONVERT_ACROSS] = wide;
    rules->most_bands[CONVERT_DOWN]   = FFMIN(convert_divide_up(down, rows), MOST_BANDS);
    rules->shared_bytes = FFMAX((limits->multiprocessor_bytes / RESIDENT_BLOCKS & -SHARED_UNIT) -
                                    convert_reserved_bytes(limits),
                                light_bytes(pass) + LEAST_SHARED_BYTES);
    rules->least_blocks = blocks;
    return (ConvertLaunchShape){ FFMIN(FFMAX(blocks, largest_box >> CONVERT_LOG2_BLOCK_PIXELS),
                                       across * down),
                                 items, THREADS, rules->shared_bytes };
}

int ff_convert_plan_still_batch(ConvertPass *pass, const ConvertRequest *request, int items,
                                const ConvertLimits *limits)
{
    ConvertRequest steps[CONVERT_MAX_PASSES];
    const ConvertRect *in = &steps->geometry.in.area, *out = &steps->geometry.out.area;
    ConvertLimits share = *limits;
    int ret;

    ff_convert_split_request(steps, request);
    if (convert_rect_width(in) > MOST_STILL_REDUCTION * convert_rect_width(out) ||
        convert_rect_height(in) > MOST_STILL_REDUCTION * convert_rect_height(out))
        return 0;
    // Each item has only its share of the GPU to fill.
    share.multiprocessors = convert_divide_up(limits->multiprocessors, items);
    ff_convert_plan_structure(&pass->structure, &steps->structure);
    if ((ret = ff_convert_plan_geometry(&pass->geometry, &steps->geometry, &pass->structure,
                                        &share)) < 0)
        return ret;
    pass->geometry.spec.tile.prefetched_planes = 0;
    return 1;
}

ConvertLaunchShape ff_convert_describe_still(ConvertBatchStill *still, const ConvertPass *pass,
                                             const ConvertTileArgs *args, int items)
{
    const ConvertLaunchShape *one = &pass->geometry.shape;

    memcpy(still->tables, args->tables, sizeof(still->tables));
    memcpy(still->places, args->places, sizeof(still->places));
    still->tiles_across = one->blocks_across;
    still->row_factor   = ((1ULL << CONVERT_ROW_FACTOR_BITS) - 1) / one->blocks_across + 1;
    // The kernel's source reads an item's plan even where it has no use for one.
    return (ConvertLaunchShape){ one->blocks_across * one->blocks_down, items, one->threads,
                                 FFMAX(one->shared_bytes, light_bytes(pass) + CONVERT_ITEM_BYTES) };
}
