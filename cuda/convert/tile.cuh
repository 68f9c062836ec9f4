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
 * The general conversion. A block brings each component of one output tile to its grids in shared
 * memory, with any filter, and then finishes the tile from there.
 */

#ifndef CUDA_CONVERT_TILE_CUH
#define CUDA_CONVERT_TILE_CUH

#include "finish.cuh"
#include "partials.cuh"
#include "source.cuh"

/** The path whose counts and steps are those of the full grid. */
#define FULL_PATH 0

/** The corner of the tile's own pixels. */
CUDA_INLINE int tile_start(const Tile &tile, int direction)
{
    return CONVERT_GROUP * first_band(tile, FULL_PATH, direction);
}

/** A component whose positions on the full grid do not change. */
CUDA_INLINE void copy_to_tile(const Tile &tile, int component)
{
    const ConvertSpec &spec       = tile.spec;
    const ConvertPathShape &shape = tile.shape.path[FULL_PATH];
    const ConvertPlane &plane     = tile.args.frame.in[component];
    const int route               = convert_route_of(CONVERT_GRID_FULL, component);
    int corner[CONVERT_DIRECTIONS];

    EACH (d, CONVERT_DIRECTIONS)
        corner[d] = tile_start(tile, d) - tile.shape.halo[d] + tile.args.copy_from[d];
    share_rows(
        tile, shape.groups, shape.axis[CONVERT_DOWN].count,
        tile.shape.route[route].first_thread[CONVERT_DOWN], [&](int band, int group) CUDA_LAMBDA {
            const int x = clip(corner[CONVERT_ACROSS] + CONVERT_GROUP * group, 0,
                               (plane.width - 1) & -CONVERT_GROUP);

            for (int i = 0; i < spec.tile.copy_rows; i++) {
                const int row    = CONVERT_GROUP * band + i;
                GroupWords words = { 0 };
                f32x4 samples;

                load_group(samples.v, spec, component, plane,
                           clip(corner[CONVERT_DOWN] + row, 0, plane.height - 1), x, CONVERT_GROUP,
                           words, false);
                EACH (k, CONVERT_GROUP)
                    samples.v[k] = choose(has_bit(spec.subnormal, component),
                                          multiply(samples.v[k], float_from_bits(power_of_two_bits(
                                                                     CONVERT_SUBNORMAL_SCALE))),
                                          samples.v[k]);
                repeat_last_sample(samples.v, spec, x, plane.width);
                store_shared(result_offset(tile, CONVERT_GRID_FULL, component, row, group),
                             samples);
            }
        });
}

/** @param adds  to what an earlier piece of the same filter has left there */
CUDA_INLINE void resample_to_result(const Tile &tile, int route, bool adds = false)
{
    resample_across<
        1>(tile, route, [&](const f32x4(*squares)[CONVERT_GROUP], int row, int band) CUDA_LAMBDA {
        const int at              = result_offset(tile, convert_route_grid(route),
                                                  convert_route_component(route), CONVERT_GROUP * row, band);
        f32x4 sums[CONVERT_GROUP] = { squares[0][0], squares[0][1], squares[0][2], squares[0][3] };

        if (adds) {
            EACH (i, CONVERT_GROUP) {
                const f32x4 earlier = load_shared<f32x4>(at, i * result_pitch(tile, route));

                EACH (k, CONVERT_GROUP)
                    sums[i].v[k] = add(earlier.v[k], sums[i].v[k]);
            }
        }
        EACH (i, CONVERT_GROUP)
            store_shared(at, sums[i], i * result_pitch(tile, route));
    });
}

/** The first step of the routes that do not follow the light stage. */
template <bool LIGHT>
CUDA_INLINE void load_tile(const Tile &tile)
{
    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        if (tile.spec.tile.route[convert_route_of(CONVERT_GRID_FULL, c)] == CONVERT_ROUTE_COPY)
            copy_to_tile(tile, c);
    });
    resample_frame_down<LIGHT>(tile);
}

/** Their second step, which leaves each one's result in shared memory. */
template <bool LIGHT>
CUDA_INLINE void fill_tile(const Tile &tile)
{
    const int *kinds = tile.spec.tile.route;

    Repeat<LIGHT ? CONVERT_ROUTES / CONVERT_GRIDS : CONVERT_ROUTES>::run(
        [&](int route) CUDA_LAMBDA {
            if (kinds[route] == CONVERT_ROUTE_RESAMPLE)
                resample_to_result(tile, route);
            if (kinds[route] == CONVERT_ROUTE_GATHER)
                gather_route(tile, route);
        });
    sync_block();
}

/** False for a tile of nothing but padding. */
CUDA_INLINE bool tile_has_picture(const Tile &tile)
{
    const ConvertRect &picture   = tile.args.frame.canvas_picture;
    const ConvertBandShape *axis = tile.shape.path[FULL_PATH].axis;
    const int x = tile_start(tile, CONVERT_ACROSS), y = tile_start(tile, CONVERT_DOWN);

    return !tile.spec.pad ||
           (x < picture.right && x + CONVERT_GROUP * axis[CONVERT_ACROSS].step > picture.left &&
            y < picture.bottom && y + CONVERT_GROUP * axis[CONVERT_DOWN].step > picture.top);
}

template <int COUNT>
CUDA_INLINE void read_samples(Group &samples, int offset, int further)
{
    const Vector<float, COUNT> vector = load_shared<Vector<float, COUNT>>(offset, further);

    EACH (i, COUNT)
        samples[i] = vector.v[i];
}

/** @param across,down  the brick's place, in bricks from the tile's corner */
CUDA_INLINE void fill_from_tile(Brick &brick, const Tile &tile, int across, int down)
{
    const ConvertSpec &spec = tile.spec;

    EACH (grid, CONVERT_GRIDS) {
        const int shift_x = log2_grid_step(spec, grid, CONVERT_ACROSS);
        const int rows    = spec.rows >> log2_grid_step(spec, grid, CONVERT_DOWN);
        const int left    = grid ? 0 : tile.shape.halo[CONVERT_ACROSS] / CONVERT_GROUP;
        const int top     = grid ? 0 : tile.shape.halo[CONVERT_DOWN];

        EACH (c, 4) {
            const int at = across * (CONVERT_VECTOR_BYTES >> shift_x) +
                           down * rows * result_pitch(tile, convert_route_of(grid, c));

            EACH (row, CONVERT_BRICK_ROWS) {
                const int further = result_offset(tile, grid, c, top + row, left);

                if (!has_bit(spec.used[grid], c) || row >= rows)
                    continue;
                if (shift_x == 0)
                    read_samples<4>(brick.at[grid][c][row], at, further);
                else if (shift_x == 1)
                    read_samples<2>(brick.at[grid][c][row], at, further);
                else
                    read_samples<1>(brick.at[grid][c][row], at, further);
            }
        }
    }
}

/** fill(brick, across, down) gives each brick its samples. */
template <typename Fill>
CUDA_INLINE void finish_bricks(const Tile &tile, Fill fill)
{
    const ConvertSpec &spec = tile.spec;

    share_patches(tile, tile.shape.bricks_across, tile.shape.bricks_down, 0, swaps_axes(spec),
                  [&](int row, int group) CUDA_LAMBDA {
                      Corner corner = { tile_start(tile, CONVERT_ACROSS) + group * CONVERT_GROUP,
                                        tile_start(tile, CONVERT_DOWN) + row * spec.rows };
                      Brick brick   = {};

                      fill(brick, group, row);
                      turn_brick(brick, spec);
                      if (turn_corner(corner, spec, tile.args.frame, CONVERT_GRID_FULL))
                          finish_brick<CONVERT_BRICK_ROWS>(spec, tile.args.frame, brick, corner.x,
                                                           corner.y, NO_EXCHANGE);
                  });
}

CUDA_INLINE void finish_tile(const Tile &tile)
{
    finish_bricks(tile, [&](Brick &brick, int across, int down)
                            CUDA_LAMBDA { fill_from_tile(brick, tile, across, down); });
}

#endif /* CUDA_CONVERT_TILE_CUH */
