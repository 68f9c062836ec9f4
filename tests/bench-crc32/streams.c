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
 * What one stream of sound costs, and what sixteen do: the time of a whole command on a short
 * file, and GPU memory in an application.
 */

#include <dlfcn.h>
#include <stdio.h>

#include "bench.h"

#define MAX_STREAMS  16
#define PACKET_BYTES 6144
#define NB_PACKETS   1000

typedef CUresult CUDAAPI MemGetInfo(size_t *free, size_t *total);

static double free_megabytes(const Device *device)
{
    MemGetInfo *get_info = (MemGetInfo *)dlsym(device->cu->lib, "cuMemGetInfo_v2");
    size_t free, total;

    CHECK(get_info);
    CHECK_CUDA(get_info(&free, &total));
    return (double)free * 1e-6;
}

static double megabytes_used(const Device *device, const uint8_t *data, int count)
{
    const double before                = free_megabytes(device);
    AVBSFContext *filters[MAX_STREAMS] = { NULL };
    double used;

    for (int i = 0; i < count; i++)
        filters[i] = filter_open("crc32=/dev/null");
    for (int n = 0; n < NB_PACKETS * count; n++) {
        AVPacket *pkt = packet_over(data + (size_t)n * PACKET_BYTES, PACKET_BYTES, n / count);
        int ret;

        CHECK_OK(av_bsf_send_packet(filters[n % count], pkt));
        while ((ret = av_bsf_receive_packet(filters[n % count], pkt)) >= 0)
            av_packet_unref(pkt);
        CHECK_EQUAL(ret, AVERROR(EAGAIN));
        av_packet_free(&pkt);
    }
    used = before - free_megabytes(device);
    for (int i = 0; i < count; i++)
        av_bsf_free(&filters[i]);
    return used;
}

void bench_streams(const char *ffmpeg, const uint8_t *data)
{
    static const int counts[] = { 1, MAX_STREAMS };
    Device device             = device_open();
    const int log_level       = av_log_get_level();
    double times[2][RUNS];

    enter_folder();
    for (int i = 0; i < 2; i++)
        time_command("'%s' -nostdin -v error -f lavfi -i sine=d=1 $(yes -- '-map 0' | head -n %d) "
                     "-c pcm_s16le -bsf crc32=%d.crc:device=cpu %d.nut",
                     ffmpeg, counts[i], i, i);
    for (int run = 0; run < RUNS; run++)
        for (int i = 0; i < 2; i++)
            times[i][run] = time_command("'%s' -nostdin -v error -i %d.nut -map 0 -c copy "
                                         "-bsf crc32=verify=%d.crc -f null -",
                                         ffmpeg, i, i);
    leave_folder();

    av_log_set_level(AV_LOG_WARNING);
    printf("\n%-22s %10s %14s\n", "Streams of sound", "command, s", "GPU memory, MB");
    for (int i = 0; i < 2; i++)
        printf("%-22d %10.2f %14.0f\n", counts[i], median(times[i]),
               megabytes_used(&device, data, counts[i]));
    av_log_set_level(log_level);
    device_close(&device);
}
