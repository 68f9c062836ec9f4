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
 * From the counts of one frame to the levels of its scene, and to a tone curve for them. It is one
 * warp, in which each lane takes a run of bins.
 */

#include "common.cuh"
#include "interface/tone_fit.h"

#define LANE_BINS (CONVERT_BINS / CONVERT_WARP)

#define PIXELS_FOR_EACH_CLIPPED 20000
#define SETTLING_FRAMES         20
#define CHANGE_OF_A_CUT         0.03f ///< in the PQ signal
#define PEAK_RISE_OF_A_CUT      0.12f

static_assert(LANE_BINS * CONVERT_WARP == CONVERT_BINS, "every lane has as many bins");

/** The PQ signal at a place among the bins, counted in halves of a bin. */
CUDA_INLINE float signal_at(int halves)
{
    return saturate(tone_to_pq(float_from_bits(power_of_two_bits(CONVERT_LOWEST_OCTAVE) +
                                               (halves << (22 - CONVERT_BIN_BITS)))));
}

/** Combines the bits that all lanes have, and gives each the result. */
template <typename Combine>
CUDA_INLINE u32 over_warp(u32 bits, Combine combine)
{
    UNROLL for (int distance = 1; distance < CONVERT_WARP; distance *= 2) bits =
        combine(bits, shuffle(bits, thread_index() ^ distance));
    return bits;
}

CUDA_INLINE float warp_sum(float value)
{
    return float_from_bits(over_warp(float_bits(value), [](u32 a, u32 b) CUDA_LAMBDA {
        return float_bits(add(float_from_bits(a), float_from_bits(b)));
    }));
}

/** The sum over this lane and the higher ones. */
CUDA_INLINE u32 sum_upward(u32 count)
{
    UNROLL for (int distance = 1; distance < CONVERT_WARP; distance *= 2)
    {
        const int lane  = thread_index() + distance;
        const u32 other = shuffle(count, lane);

        count += choose(lane < CONVERT_WARP, other, 0U);
    }
    return count;
}

/** Takes the counts out of the scene. @return whether any pixel was counted */
CUDA_INLINE bool summarise(ConvertLevels &levels, u64 scene)
{
    const int first = thread_index() * LANE_BINS;
    u32 counts[LANE_BINS], own = 0;
    float sum = 0, squares = 0;
    int top = 0;

    EACH (k, LANE_BINS)
        counts[k] =
            load_global<u32>(add_product(scene + CONVERT_COUNTS_OFFSET, first + k, sizeof(u32)));
    EACH (k, LANE_BINS) {
        const float signal = signal_at(2 * (first + k) + 1);
        const float share  = multiply(float_from_u32(counts[k]), signal);

        store_global<u32>(add_product(scene + CONVERT_COUNTS_OFFSET, first + k, sizeof(u32)), 0);
        own += counts[k];
        sum     = add(sum, share);
        squares = multiply_add(share, signal, squares);
    }
    u32 upward       = sum_upward(own);
    const u32 total  = shuffle(upward, 0);
    const float each = fast_reciprocal(float_from_u32(total));

    EACH (k, LANE_BINS) {
        top = choose(upward > total / PIXELS_FOR_EACH_CLIPPED, first + k + 1, top);
        upward -= counts[k];
    }
    top = (int)over_warp(top, [](u32 a, u32 b) CUDA_LAMBDA { return choose(a > b, a, b); });

    levels.peak      = signal_at(2 * top);
    levels.mean      = multiply(warp_sum(sum), each);
    levels.deviation = tone_power(
        maximum(multiply_add(-levels.mean, levels.mean, multiply(warp_sum(squares), each)), 0),
        0.5f);
    return total;
}

CUDA_INLINE float blend(float from, float to, float share)
{
    return multiply_add(subtract(to, from), share, from);
}

/** How much of the way to a frame's levels the scene goes: all of it at a cut. */
CUDA_INLINE float share_of_step(const ConvertLevels &before, const ConvertLevels &frame)
{
    const float shift   = subtract(frame.mean, before.mean),
                stretch = subtract(frame.deviation, before.deviation);
    const float change  = multiply(multiply_add(shift, shift, multiply(stretch, stretch)),
                                   1 / (CHANGE_OF_A_CUT * CHANGE_OF_A_CUT));

    return choose(before.peak > 0, maximum(saturate(change), 1.0f / SETTLING_FRAMES), 1.0f);
}

/** The same for the peak alone. It must have risen in two frames, so that a glint causes no
 * flicker. */
CUDA_INLINE float share_of_rise(float peak, const ConvertLevels &before, const ConvertLevels &frame)
{
    const float rise = saturate(
        multiply(subtract(minimum(before.peak, frame.peak), peak), 1 / PEAK_RISE_OF_A_CUT));

    return multiply(multiply(rise, rise), multiply(rise, rise));
}

CUDA_INLINE ConvertLevels load_levels(u64 address)
{
    const f32x4 vector = load_global<f32x4>(address);

    return ConvertLevels{ vector.v[0], vector.v[1], vector.v[2] };
}

CUDA_INLINE void store_levels(u64 address, const ConvertLevels &levels)
{
    store_global(address, f32x4{ { levels.peak, levels.mean, levels.deviation } });
}

CUDA_KERNEL(convert_adapt, ConvertArgs, CONVERT_WARP, MIN_BLOCKS_PLACEHOLDER)
{
    Specialisation storage;
    const ConvertSpec &spec    = read_spec(storage);
    const u64 scene            = args.colour.light.scene;
    const ConvertLevels latest = load_levels(scene + CONVERT_LATEST_OFFSET);
    ConvertLevels levels       = load_levels(scene + CONVERT_SMOOTHED_OFFSET), frame;
    const bool has_picture     = summarise(frame, scene);

    sync_warp();
    if (thread_index())
        return;
    if (has_picture) {
        const float share = share_of_step(latest, frame);

        levels.peak = blend(levels.peak, frame.peak,
                            maximum(share, share_of_rise(levels.peak, latest, frame)));
        levels.mean = blend(levels.mean, frame.mean, share);
        store_levels(scene + CONVERT_SMOOTHED_OFFSET, levels);
        store_levels(scene + CONVERT_LATEST_OFFSET, frame);
    }

    const ConvertTone tone =
        convert_fit_tone(spec.fitted_tonemap, tone_from_pq(levels.peak), tone_from_pq(levels.mean));

    EACH (n, CONVERT_TONE_VECTORS) {
        const float *numbers = tone.numbers + CONVERT_GROUP * n;

        store_global(scene + n * sizeof(f32x4),
                     f32x4{ { numbers[0], numbers[1], numbers[2], numbers[3] } });
    }
}
