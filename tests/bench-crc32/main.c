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
 * The benchmark of crc32: bench-crc32 [device | host | pipeline | streams | files], by default all.
 */

#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "libavutil/avstring.h"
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

double median_of(double *times, int count)
{
    qsort(times, count, sizeof(*times), compare);
    return times[count / 2];
}

int main(int argc, char **argv)
{
    static const char all[] = "device,host,pipeline,streams,files";
    const char *parts       = argc > 1 ? argv[1] : all;
    char name[256], folder[PATH_MAX], ffmpeg[PATH_MAX + 8];
    CUdevice ordinal;
    Device device;
    uint8_t *data;

    if (parts != all && !av_match_name(parts, all)) {
        fprintf(stderr, "usage: %s [device | host | pipeline | streams | files]\n", argv[0]);
        return 1;
    }
    CHECK(realpath(dirname(argv[0]), folder));
    snprintf(ffmpeg, sizeof(ffmpeg), "%s/ffmpeg", folder);
    setvbuf(stdout, NULL, _IOLBF, 0);
    device = device_open();
    CHECK_CUDA(device.cu->cuCtxGetDevice(&ordinal));
    CHECK_CUDA(device.cu->cuDeviceGetName(name, sizeof(name), ordinal));
    printf("crc32 on %s, with %d CPU cores\n", name, av_cpu_count());

    data = random_bytes(DATA_BYTES);
    if (av_match_name("device", parts))
        bench_device_memory(&device, data);
    device_close(&device);
    if (av_match_name("host", parts))
        bench_host_memory(data);
    if (av_match_name("pipeline", parts))
        bench_pipeline(ffmpeg);
    if (av_match_name("streams", parts))
        bench_streams(ffmpeg, data);
    if (av_match_name("files", parts))
        bench_files(ffmpeg, data);
    free(data);
    return 0;
}
