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
 * The benchmark of crc32: bench-crc32 [device | host | pipeline], by default all three.
 */

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "libavutil/cpu.h"

#include "bench.h"

double seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare(const void *a, const void *b)
{
    return FFDIFFSIGN(*(const double *)a, *(const double *)b);
}

double median(double times[RUNS])
{
    qsort(times, RUNS, sizeof(*times), compare);
    return times[RUNS / 2];
}

int main(int argc, char **argv)
{
    const char *only = argc > 1 ? argv[1] : NULL;
    char name[256], ffmpeg[4096];
    CUdevice ordinal;
    Device device;
    uint8_t *data;

    if (only && strcmp(only, "device") != 0 && strcmp(only, "host") != 0 &&
        strcmp(only, "pipeline") != 0) {
        fprintf(stderr, "usage: %s [device | host | pipeline]\n", argv[0]);
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    device = device_open();
    CHECK_CUDA(device.cu->cuCtxGetDevice(&ordinal));
    CHECK_CUDA(device.cu->cuDeviceGetName(name, sizeof(name), ordinal));
    printf("crc32 on %s, with %d CPU cores\n", name, av_cpu_count());

    data = random_bytes(DATA_BYTES);
    if (!only || !strcmp(only, "device"))
        bench_device_memory(&device, data);
    device_close(&device);
    if (!only || !strcmp(only, "host"))
        bench_host_memory(data);
    free(data);

    snprintf(ffmpeg, sizeof(ffmpeg), "%s/ffmpeg", dirname(argv[0]));
    if (!only || !strcmp(only, "pipeline"))
        bench_pipeline(ffmpeg);
    return 0;
}
