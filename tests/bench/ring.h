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
 * One filter between a source and a sink, fed from a ring of random frames.
 */

#ifndef TESTS_BENCH_RING_H
#define TESTS_BENCH_RING_H

#include "convert/harness.h"
#include "job.h"

#define MAX_SLOTS 512

typedef struct Ring {
    AVBufferRef *frames;
    Graph graph;
    /** Outputs are held until their slot comes round again, so the filter's pool rotates too. */
    AVFrame *inputs[MAX_SLOTS], *outputs[MAX_SLOTS];
    int nb_slots, last_slot;
    int64_t pts;
    enum Change change;
    int on_footage;
    int rpu_profile;
    long first_compiles, first_waits,
        first_uploads; ///< the GPU's counts when the first frame was through
} Ring;

/** Makes the first input frame, and nothing of the filter's. */
int ring_prepare(Ring *ring, const Job *job);
/** Configures the filter and puts one frame through it. */
int ring_start(Ring *ring, const char *filter, const char *options);
/** Grows the ring to the method's size. */
int ring_fill(Ring *ring);
/** Moves on to the next slot. */
int ring_advance(Ring *ring);
/** Filters the next slot's frame; for gpu_time(). */
int ring_filter_frame(void *ring);
void ring_free(Ring *ring);

enum AVPixelFormat frame_sw_format(const AVFrame *frame);

#endif /* TESTS_BENCH_RING_H */
