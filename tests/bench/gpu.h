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
 * The device, its memory and the stopwatch. A driver error here ends the program.
 */

#ifndef TESTS_BENCH_GPU_H
#define TESTS_BENCH_GPU_H

#include "libavutil/frame.h"

/** How much to measure: the published method, or a token amount that the stand-in can run. */
typedef struct Method {
    size_t rotated_bytes; ///< inputs and outputs together, so that none is in L2 when it is used
    int max_slots;        ///< the most frames that make them up
    int runs, launches;   ///< the result is the median of `runs` runs of `launches`
    unsigned max_delay;   ///< steps that the stream may be held for while a run is queued
} Method;

/** In microseconds a launch; zero when nothing was measured. */
typedef struct Timing {
    double gpu, host;
    int host_bound; ///< the stream ran dry, so `gpu` includes waiting for the host
} Timing;

typedef struct Gpu {
    AVBufferRef *device;
    void *stream;
    char name[128];
    const char *task; ///< named if the driver fails
    Method method;
    size_t allocated; ///< bytes that libav holds now
    long compiles;    ///< modules that libav has loaded so far
    long waits;       ///< its calls so far that wait for the stream
    long uploads;     ///< and those that queue a copy, which may wait if it is large
} Gpu;

extern Gpu gpu;

/** Opens device 0 on this thread, and compiles nothing. */
void gpu_open(void);
/**
 * From here on libav's allocations come from one block, since allocating hundreds of frames for
 * each job would take longer than timing it.
 */
void gpu_prepare_timing(const Method *method);
void gpu_close(void);
void gpu_wait(void);
int gpu_attribute(int attribute);
/** Memory in use on the device as the driver counts it, or 0 if it cannot tell. */
size_t gpu_used_bytes(void);

/* Plain memory on the device. The copies have finished when they return. */
uint64_t gpu_alloc(size_t bytes);
/** Returns a new allocation. */
uint64_t gpu_upload(const void *from, size_t bytes);
void gpu_download(void *to, uint64_t from, size_t bytes);
void gpu_free(uint64_t address);

/** Fills a CUDA frame with new random samples; floats are within 0..1. Only when timing. */
void gpu_fill(AVFrame *frame);

/** Times a function that queues work on the stream. Returns its first error. */
int gpu_time(Timing *timing, int (*launch)(void *opaque), void *opaque);

/** Times a plain copy that reads and writes `bytes` in all. No frame may be allocated. */
Timing gpu_time_copy(size_t bytes);

/** Microseconds on the host's monotonic clock. */
double host_clock(void);

#endif /* TESTS_BENCH_GPU_H */
