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
 * Plans one item of a batch: its bands, and tiles that fit the block's shared memory. It does for
 * the full grid, by rule, what resample/bands.c and plan/layout.c do on the host.
 */

#ifndef CUDA_CONVERT_ITEM_CUH
#define CUDA_CONVERT_ITEM_CUH

#include "turn.cuh"

#define ITEM_AXES (CONVERT_BATCH_PATHS * CONVERT_DIRECTIONS)
/** Of a sample, in the units of a line. It is far more than a line strays. */
#define LINE_MARGIN (1 << 19)
#define LINE_SAMPLE (1LL << 32)

struct ItemAxis {
    ConvertFilter filter;
    ConvertBandPlace place;
    int span; ///< of a whole band
    int taps; ///< of one output, at most
};

/** What the block converts, and where that goes. */
struct ItemFrame {
    ConvertPlane in[4];
    ConvertRect picture, canvas_picture;
    u64 slot_offset;
    int by_field;
};

/** The tiles of an item are numbered column by column, and a block takes a run of them. */
struct ItemTiles {
    int count; ///< of the block's. If it is 0, nothing else of the plan is set.
    ConvertPathShape path[CONVERT_BATCH_PATHS];
    ConvertRouteShape route[CONVERT_BATCH_ROUTES];
    int pieces[CONVERT_DIRECTIONS]; ///< of the filters
    int first[CONVERT_DIRECTIONS];  ///< the block's first tile
    int rows;                       ///< of tiles
};

/** Where they are in shared memory. */
#define ITEM_FRAME_AT (ITEM_AXES * (int)sizeof(ItemAxis))
#define ITEM_TILES_AT (ITEM_FRAME_AT + (int)sizeof(ItemFrame))

static_assert(ITEM_TILES_AT + sizeof(ItemTiles) <= CONVERT_ITEM_BYTES, "the plan fits its room");

CUDA_INLINE int item_offset(const ConvertSpec &spec)
{
    return convert_light_tables_bytes(&spec.light);
}

CUDA_INLINE ItemAxis load_axis(const ConvertSpec &spec, int path, int direction)
{
    return load_shared<ItemAxis>(item_offset(spec),
                                 (CONVERT_DIRECTIONS * path + direction) * (int)sizeof(ItemAxis));
}

CUDA_INLINE int divide_up(int value, int divisor)
{
    return (int)((u32)(value + divisor - 1) / (u32)divisor);
}

/** Which slot the block works on, from what. */
struct Item {
    ConvertBox box;
    int slot, source;
    bool is_own; ///< else another launch makes it
    bool has_source;
};

CUDA_INLINE Item listed_item(const ConvertBatchItems &items)
{
    const ConvertListedItem &listed = items.list[block_y()];
    const bool has_source           = listed.source != CONVERT_NO_SOURCE;
    Item item = { {}, listed.slot, choose<int>(has_source, listed.source, 0), true, has_source };

    EACH (i, 4)
        item.box.edge[i] = choose(has_source, listed.box.edge[i], 0.0f);
    return item;
}

CUDA_INLINE Item find_item(const ConvertBatchItems &items)
{
    Item item = { {}, block_y(), 0, true, true };

    if (items.is_listed)
        item = listed_item(items);
    if (items.boxes && item.has_source)
        EACH (i, 4)
            item.box.edge[i] =
                load_global<float>(items.boxes + item.slot * items.box_stride + i * sizeof(float));
    if (!items.is_listed) {
        const u32 index = items.indices ? load_global<u32>(items.indices + item.slot * sizeof(u32))
                                        : (u32)item.slot / (u32)items.items_per_source;

        item.is_own = false;
        ROLLED for (int i = 0; i < items.nb_sources; i++)
        {
            item.is_own |= (u32)items.sources[i].index == index;
            item.source = choose((u32)items.sources[i].index == index, i, item.source);
        }
        if (items.pads_from && index >= (u32)items.pads_from)
            item = Item{ {}, item.slot, 0, true, false };
    }
    return item;
}

struct Interval {
    ConvertFine low, high;
};

/**
 * One side of something after the turn, as it lies before.
 * @param direction  the source's
 * @param side       within which that is mirrored
 */
CUDA_INLINE Interval undo_turn(const ConvertSpec &spec, int direction, Interval across,
                               Interval down, ConvertFine side)
{
    const bool is_down     = (direction == CONVERT_DOWN) != swaps_axes(spec);
    const bool mirrors     = spec.turn & CONVERT_TURN_MIRROR_X << direction;
    const ConvertFine low  = choose(is_down, down.low, across.low);
    const ConvertFine high = choose(is_down, down.high, across.high);

    return Interval{ choose(mirrors, side - high, low), choose(mirrors, side - low, high) };
}

/** An empty one stays in the corner, where no tile meets it. */
CUDA_INLINE ConvertRect canvas_picture(const ConvertSpec &spec, const ConvertArgs &frame,
                                       const ConvertRect &picture)
{
    Interval sides[CONVERT_DIRECTIONS];

    EACH (d, CONVERT_DIRECTIONS)
        sides[d] = undo_turn(spec, d, { picture.left, picture.right },
                             { picture.top, picture.bottom }, frame.canvas[d]);
    if (picture.left == picture.right)
        return picture;
    return ConvertRect{ (int)sides[0].low, (int)sides[1].low, (int)sides[0].high,
                        (int)sides[1].high };
}

/** @param picture  on the canvas. If it is empty, any valid axis will do. */
CUDA_INLINE ConvertAxis item_axis(const ConvertSpec &spec, const ConvertBatchRules &rules,
                                  const ConvertBox &box, const ConvertRect &area,
                                  const ConvertRect &picture, int path, int direction)
{
    const bool down     = direction == CONVERT_DOWN;
    const bool is_empty = picture.left == picture.right;
    const int origin    = choose(down, area.top, area.left);
    const Interval crop =
        undo_turn(spec, direction, { convert_to_fine(box.edge[0]), convert_to_fine(box.edge[2]) },
                  { convert_to_fine(box.edge[1]), convert_to_fine(box.edge[3]) },
                  (choose(down, area.bottom, area.right) - origin) * CONVERT_FINE_PIXEL);
    ConvertAxis axis = {};

    axis.in.first = axis.in.start = origin + (int)(crop.low >> CONVERT_FINE_BITS);
    axis.in.last                  = origin + (int)((crop.high + is_empty - 1) >> CONVERT_FINE_BITS);
    axis.in.size                  = axis.in.last + 1 - axis.in.first;
    axis.in.log2_step = path * choose(down, spec.in.log2_chroma_h, spec.in.log2_chroma_w);
    axis.in.siting =
        path * choose(down, rules.chroma_siting[CONVERT_DOWN], rules.chroma_siting[CONVERT_ACROSS]);
    axis.inset_start = (int)(crop.low & (CONVERT_FINE_PIXEL - 1));
    axis.inset_end   = (int)(-crop.high & (CONVERT_FINE_PIXEL - 1));
    axis.out.start   = choose(down, picture.top, picture.left);
    axis.out.size    = choose(down, picture.bottom, picture.right) - axis.out.start + is_empty;
    axis.interp      = choose(path, spec.tile.bands[1][CONVERT_DOWN].interp,
                              spec.tile.bands[0][CONVERT_DOWN].interp);
    axis.antialias   = rules.antialias;
    axis.interlaced  = down && spec.tile.bands[0][CONVERT_DOWN].by_field &&
                      convert_has_two_fields(&spec.in, axis.in.first, axis.in.last + 1);
    return axis;
}

/** Each band starts at the first sample that its first output can reach. */
CUDA_INLINE ItemAxis place_bands(const ConvertAxis &axis)
{
    const ConvertFilter filter = convert_describe_filter(&axis, 0);
    const double to_line = (double)LINE_SAMPLE / (double)((s64)filter.per_sample << filter.shift);
    const s64 reach = (s64)((double)((s64)filter.reach << filter.shift) * to_line) + LINE_MARGIN;
    const s64 first = (s64)((double)filter.origin * to_line) - reach + LINE_SAMPLE;
    const s64 step  = (s64)((double)(CONVERT_GROUP * filter.per_output) * to_line);

    return ItemAxis{ filter,
                     { (int)(first >> 32), (int)(step >> 32), (u32)first, (u32)step,
                       convert_first_sample(&axis.in), convert_last_sample(&axis.in) },
                     (int)((step - (step >> 2) + 2 * reach) >> 32) + 1,
                     (int)(2 * reach >> 32) + 1 };
}

CUDA_INLINE bool uses_path(const ConvertSpec &spec, int path)
{
    return spec.tile.bands[path][CONVERT_DOWN].weights != CONVERT_WEIGHTS_NONE;
}

/** Both paths are cut into as many pieces, so that they can go through them together. */
CUDA_INLINE void cut_filters(ItemTiles &tiles, const ConvertSpec &spec, int direction)
{
    int pieces = 1;

    EACH (path, CONVERT_BATCH_PATHS) {
        const ItemAxis axis = load_axis(spec, path, direction);
        const int longest   = choose(axis.taps > spec.batch.longest_sum, spec.batch.longest_sum,
                                     spec.batch.longest_span);

        if (uses_path(spec, path) && axis.span > longest)
            pieces = larger(pieces, divide_up(axis.span, longest));
    }
    tiles.pieces[direction] = pieces;
    EACH (path, CONVERT_BATCH_PATHS) {
        const int burst = spec.tile.bands[path][direction].burst;
        int span        = load_axis(spec, path, direction).span;

        if (pieces > 1)
            span = divide_up(span, pieces);
        tiles.path[path].axis[direction].span = (span + burst - 1) & -burst;
    }
}

/**
 * Whether the step across leaves its results in shared memory. Otherwise a thread makes the squares
 * of a brick and finishes it at once, which saves a fifth of the time.
 */
CUDA_INLINE bool keeps_results(const ConvertSpec &spec, const ItemTiles &tiles)
{
    return !spec.tile.moves || spec.batch.via_rgb ||
           (tiles.pieces[CONVERT_ACROSS] | tiles.pieces[CONVERT_DOWN]) > 1;
}

/** Starts a step at the warp after the last step's. The threads are a power of two. */
CUDA_INLINE int take_threads(int &next, int items, const ConvertSpec &spec)
{
    const int first = next;

    next = (first + items + CONVERT_WARP - 1) & (spec.tile.shape.threads - CONVERT_WARP);
    return first;
}

/** Sets all but the divisors' factors, for so many bands. @return the shared memory that they need
 */
CUDA_INLINE int lay_out(ItemTiles &tiles, const ConvertSpec &spec, int across, int down)
{
    int end       = item_offset(spec) + CONVERT_ITEM_BYTES;
    int computing = 0, next[CONVERT_DIRECTIONS] = { 0, 0 };

    EACH (path, CONVERT_BATCH_PATHS) {
        ConvertPathShape &shape      = tiles.path[path];
        const ConvertBandPlace place = load_axis(spec, path, CONVERT_ACROSS).place;

        shape.groups.value        = across;
        shape.source_groups.value = convert_source_groups(
            &place, across - 1, shape.axis[CONVERT_ACROSS].span, CONVERT_GROUP - 1);
        shape.columns_pitch = convert_column_offset(CONVERT_GROUP * shape.source_groups.value);
        EACH (d, CONVERT_DIRECTIONS) {
            ConvertBandShape &axis = shape.axis[d];

            axis.count = axis.step = d == CONVERT_DOWN ? down : across;
            axis.weights           = path ? tiles.path[0].axis[d].weights : end;
            if (spec.tile.bands[path][d].weights != CONVERT_WEIGHTS_COMPUTED)
                continue;
            axis.weights      = end;
            axis.first_thread = take_threads(computing, CONVERT_GROUP * axis.count, spec);
            end += axis.count * convert_weights_pitch(axis.span);
        }
    }
    EACH (route, CONVERT_BATCH_ROUTES) {
        const ConvertPathShape &path = tiles.path[convert_route_path(route)];
        ConvertRouteShape &shape     = tiles.route[route];
        const int rows               = convert_route_components(route) * down;
        const bool resamples         = spec.tile.route[route] != CONVERT_ROUTE_NONE;

        // The light stage writes all three colours, even if it reads only gray.
        shape.result = end;
        if (keeps_results(spec, tiles) && (resamples || (spec.batch.via_rgb && route < 2)))
            end += rows * across * CONVERT_GROUP * CONVERT_VECTOR_BYTES;
        if (!resamples)
            continue;
        shape.columns = end;
        end += rows * path.columns_pitch;
        shape.first_thread[CONVERT_DOWN] =
            take_threads(next[CONVERT_DOWN], down * path.source_groups.value, spec);
        shape.first_thread[CONVERT_ACROSS] =
            take_threads(next[CONVERT_ACROSS], rows * across, spec);
    }
    return end;
}

/**
 * The host leaves room for a tile of one band each way, however long.
 * @param blocks  that share the item
 */
CUDA_INLINE ItemTiles choose_tiles(const ConvertSpec &spec, const ConvertBatchArgs &args,
                                   int blocks)
{
    const int *canvas = args.frame.canvas;
    int across        = args.rules.most_bands[CONVERT_ACROSS], down;
    ItemTiles tiles   = {};

    EACH (d, CONVERT_DIRECTIONS)
        cut_filters(tiles, spec, d);
    // Wide tiles read the fewest columns twice, but the step across needs a few rows to share out.
    ROLLED while (across > 1 && lay_out(tiles, spec, across, 2) > args.rules.shared_bytes)
    {
        across = (across + 1) >> 1;
    }

    const int fixed = lay_out(tiles, spec, across, 0);
    down            = (int)((u32)(args.rules.shared_bytes - fixed) /
                 (u32)(lay_out(tiles, spec, across, 1) - fixed));
    down            = smaller(down, args.rules.most_bands[CONVERT_DOWN]);
    tiles.rows      = divide_up(canvas[CONVERT_DOWN], CONVERT_GROUP * down);
    lay_out(tiles, spec, across, down);
    EACH (path, CONVERT_BATCH_PATHS) {
        tiles.path[path].groups        = convert_divisor(across);
        tiles.path[path].source_groups = convert_divisor(tiles.path[path].source_groups.value);
    }

    const int count = tiles.rows * divide_up(canvas[CONVERT_ACROSS], CONVERT_GROUP * across);
    const int share = (int)((u32)count / (u32)blocks), longer = count - share * blocks;
    const int first = block_x() * share + smaller(block_x(), longer);

    tiles.first[CONVERT_ACROSS] = (int)((u32)first / (u32)tiles.rows);
    tiles.first[CONVERT_DOWN]   = first - tiles.first[CONVERT_ACROSS] * tiles.rows;
    tiles.count                 = share + (block_x() < longer);
    return tiles;
}

CUDA_INLINE ConvertItemPlacement place_item(const ConvertSpec &spec, const ConvertBatchArgs &args,
                                            const Item &item)
{
    const ConvertBatchSource &source = args.items.sources[item.source];
    const ConvertRect area           = { source.area.left, source.area.top, source.area.right,
                                         source.area.bottom };
    const ConvertItemPlacement placement =
        convert_place_item(item.box, &area, source.pixel_aspect, spec.turn, &args.rules.fitting);
    const ConvertRect &picture = placement.picture;
    const int sides[]          = { picture.left, picture.top, picture.right, picture.bottom };
    const u64 address          = args.items.placements + item.slot * sizeof(placement);

    if (item.is_own && args.items.placements && !block_x() && !thread_index()) {
        EACH (i, 4) {
            store_global(address + i * sizeof(float), placement.box.edge[i]);
            store_global(address + sizeof(ConvertBox) + i * sizeof(int), sides[i]);
        }
    }
    return placement;
}

/** There are blocks enough for the launch's largest box. A smaller one lets some end at once. */
CUDA_INLINE int working_blocks(const ConvertBatchRules &rules, const ConvertBox &box)
{
    const float pixels =
        multiply(subtract(box.edge[2], box.edge[0]), subtract(box.edge[3], box.edge[1]));

    return smaller(larger((int)pixels >> CONVERT_LOG2_BLOCK_PIXELS, rules.least_blocks),
                   blocks_across());
}

/** The block's first warp does this. A lane takes each axis, and the first then does the rest. */
CUDA_INLINE void plan_item(const ConvertSpec &spec, const ConvertBatchArgs &args)
{
    const Item item                      = find_item(args.items);
    const ConvertBatchSource &source     = args.items.sources[item.source];
    const ConvertRect area               = { source.area.left, source.area.top, source.area.right,
                                             source.area.bottom };
    const ConvertItemPlacement placement = place_item(spec, args, item);
    const int lane                       = thread_index();
    const int blocks                     = working_blocks(args.rules, placement.box);
    ItemFrame frame                      = {};

    if (!item.is_own || block_x() >= blocks) {
        if (!lane)
            store_shared(item_offset(spec), 0, ITEM_TILES_AT);
        return;
    }
    frame.picture        = placement.picture;
    frame.canvas_picture = canvas_picture(spec, args.frame, placement.picture);
    if (lane < ITEM_AXES) {
        const ConvertAxis axis = item_axis(spec, args.rules, placement.box, area,
                                           frame.canvas_picture, lane >> 1, lane & 1);

        store_shared(item_offset(spec) + lane * (int)sizeof(ItemAxis), place_bands(axis));
    }
    sync_warp();
    if (lane)
        return;

    const ConvertFilter rows = load_axis(spec, 0, CONVERT_DOWN).filter;

    EACH (c, 4) {
        frame.in[c].address = source.address[c];
        frame.in[c].pitch   = source.pitch[c];
        frame.in[c].width   = ((area.right - 1) >> log2_step_x(spec.in, c)) + 1;
    }
    frame.slot_offset = item.slot * args.items.slot_bytes;
    frame.by_field    = rows.cell != rows.per_sample;
    store_shared(item_offset(spec), frame, ITEM_FRAME_AT);
    store_shared(item_offset(spec), choose_tiles(spec, args, blocks), ITEM_TILES_AT);
}

#endif /* CUDA_CONVERT_ITEM_CUH */
