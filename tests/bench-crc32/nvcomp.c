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

#include <dlfcn.h>

#include "nvcomp.h"

/* The library's binary interface. Spare bytes must be zero. */

typedef struct Algorithm {
    uint32_t polynomial, initial;
    uint8_t reflect_input, reflect_output;
    uint32_t final_xor;
    uint8_t spare[16];
} Algorithm;

typedef struct Tuning {
    int32_t words[8];
} Tuning;

typedef struct Options {
    Algorithm algorithm;
    Tuning tuning;
    uint8_t spare[64];
} Options;

static int (*sum)(CUdeviceptr addresses, CUdeviceptr sizes, size_t count, CUdeviceptr sums,
                  Options options, int segment_kind, CUdeviceptr statuses, CUstream stream);
static int (*guess_tuning)(CUdeviceptr sizes, size_t count, Tuning *tuning, size_t largest,
                           CUstream stream);
static int (*search_tuning)(CUdeviceptr addresses, CUdeviceptr sizes, size_t count,
                            CUdeviceptr sums, Algorithm algorithm, Tuning *tuning, CUstream stream);

static Options options = { .algorithm = { 0x04C11DB7, UINT32_MAX, 1, 1, UINT32_MAX } };

int nvcomp_load(void)
{
    void *library = dlopen("libnvcomp.so.5", RTLD_NOW);

    if (!library)
        return 0;
    sum           = dlsym(library, "nvcompBatchedCRC32Async");
    guess_tuning  = dlsym(library, "nvcompBatchedCRC32GetHeuristicConf");
    search_tuning = dlsym(library, "nvcompBatchedCRC32SearchConf");
    return sum && guess_tuning && search_tuning;
}

void nvcomp_tune(NvcompBatch b, int search)
{
    options.tuning = (Tuning){ 0 };
    if (search)
        CHECK(!search_tuning(b.addresses, b.sizes, b.count, b.sums, options.algorithm,
                             &options.tuning, NULL));
    else
        CHECK(!guess_tuning(b.sizes, b.count, &options.tuning, 0, NULL));
}

void nvcomp_sum(NvcompBatch b)
{
    CHECK(!sum(b.addresses, b.sizes, b.count, b.sums, options, 0, 0, NULL));
}
