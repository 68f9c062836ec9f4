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
 * Counts the levels of a frame's pixels into ConvertScene.counts. The sums are of integers, so the
 * order in which blocks run does not show.
 */

#include "light.cuh"
#include "load.cuh"
#include "share.cuh"

/** Each pixel gets the chroma sample that covers it. */
CUDA_INLINE void load_pixels(Group (&samples)[4], const ConvertSpec &spec, const ConvertArgs &args,
                             int x, int y)
{
    Repeat<4>::run([&](int c) CUDA_LAMBDA {
        const int shift  = log2_step_x(spec.in, c);
        GroupWords words = { 0 };
        Group own        = { 0 };

        if (has_bit(spec.used[CONVERT_GRID_FULL], c))
            load_group(own, spec, c, args.in[c], y >> log2_step_y(spec.in, c), x >> shift,
                       CONVERT_GROUP >> shift, words, false);
        EACH (i, CONVERT_GROUP)
            samples[c][i] = choose(shift == 0, own[i], choose(shift == 1, own[i / 2], own[0]));
    });
}

/** Negative for black. */
CUDA_INLINE int bin_of(float level)
{
    return smaller(((int)float_bits(maximum(level, 0)) >> (23 - CONVERT_BIN_BITS)) -
                       ((127 + CONVERT_LOWEST_OCTAVE) << CONVERT_BIN_BITS),
                   CONVERT_BINS - 1);
}

CUDA_KERNEL(convert_measure, ConvertMeasureArgs, CONVERT_MEASURE_THREADS, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const ConvertSpec &spec         = read_spec(storage);
    const ConvertColourArgs &colour = args.frame.colour;
    const ConvertRect &crop         = args.crop;
    const int counts                = convert_light_tables_bytes(&spec.light);

    const u32 thread = thread_index();
    const int run    = (int)((u32)crop.left / CONVERT_MEASURED_RUN) + block_x();
    const int x      = run * CONVERT_MEASURED_RUN + (int)(thread % CONVERT_WARP) * CONVERT_GROUP;
    const int warp =
        block_y() * (CONVERT_MEASURE_THREADS / CONVERT_WARP) + (int)(thread / CONVERT_WARP);
    const int top = crop.top + ((run - crop.top) & (args.row_step - 1));

    share_light_tables(spec.light, colour.light, CONVERT_MEASURE_THREADS);
    ROLLED for (int bin = (int)thread; bin < CONVERT_BINS; bin += CONVERT_MEASURE_THREADS)
        store_shared<u32>(bin * (int)sizeof(u32), 0, counts);
    sync_block();

    ROLLED for (int y = top + warp * args.row_step; y < crop.bottom && x < crop.right;
                y += args.warps_down * args.row_step)
    {
        Group samples[4];

        load_pixels(samples, spec, args.frame, x, y);
        decode_group<true>(samples, spec.light, colour,
                           [&](int i, Colour &light, float grey, float) CUDA_LAMBDA {
                               const int bin = bin_of(tone_level(light, grey, spec.light));

                               if (bin >= 0 && x + i >= crop.left && x + i < crop.right)
                                   atomic_add_shared(counts + bin * (int)sizeof(u32), 1);
                           });
    }
    sync_block();

    ROLLED for (int bin = (int)thread; bin < CONVERT_BINS; bin += CONVERT_MEASURE_THREADS)
    {
        const u32 count = load_shared<u32>(bin * (int)sizeof(u32), counts);

        if (count)
            atomic_add_global(
                add_product(colour.light.scene + CONVERT_COUNTS_OFFSET, bin, sizeof(u32)), count);
    }
}
