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

#include "direct.h"
#include "window.h"

#define SMALL_SHARE \
    24000 ///< pixels for each multiprocessor, which give it under two rounds of threads

/** Bricks of four rows load less twice, and those of two give a small picture more threads. */
static int brick_rows(const ConvertGeometryPlan *plan, const ConvertFormat *out,
                      const ConvertLimits *limits)
{
    const int64_t pixels = (int64_t)plan->key.out.width * plan->key.out.height;

    // Wide pixels have enough bytes in flight, and would take too many registers.
    return out->bits > 64 || pixels < (int64_t)SMALL_SHARE * limits->multiprocessors
               ? 2
               : CONVERT_BRICK_ROWS;
}

int ff_convert_plan_direct(ConvertGeometryPlan *plan, const ConvertStructurePlan *structure,
                           const ConvertLimits *limits)
{
    const int swaps = structure->key.turn & CONVERT_TURN_SWAP;
    const int lanes = swaps ? CONVERT_PATCH_LONG : CONVERT_WARP;
    int rows        = convert_turns_rows(&structure->key)
                          ? CONVERT_BRICK_ROWS
                          : brick_rows(plan, &structure->key.out.format, limits);

    // Windows do not filter alpha.
    if (structure->reads[CONVERT_GRID_CHROMA] & CONVERT_ALPHA_MASK)
        return 0;
    while (!ff_convert_fit_window(plan, structure, rows, 0))
        if ((rows *= 2) > CONVERT_BRICK_ROWS)
            return 0;
    plan->kernel = ff_convert_window_is_near(&plan->spec.window, CONVERT_BRICK_ROWS)
                       ? CONVERT_KERNEL_DIRECT
                       : CONVERT_KERNEL_DIRECT_FAR;
    // Wide pixels need more registers than the compiler would give them, to be loaded together.
    plan->spec.registers = plan->spec.in.field[0].step > 8 ? 168 : 0;
    plan->shape          = (ConvertLaunchShape){
                 convert_divide_up(plan->key.turned.width, lanes * CONVERT_GROUP),
                 convert_divide_up(plan->key.turned.height, CONVERT_DIRECT_THREADS / lanes * rows),
                 CONVERT_DIRECT_THREADS,
    };
    // That needs the lanes of a warp in one row.
    if (!swaps)
        ff_convert_plan_coalescing(plan, &structure->key);
    return 1;
}
