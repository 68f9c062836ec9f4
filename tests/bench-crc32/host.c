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
 * Packets in host memory, from the first av_bsf_send_packet() until the last has come back and
 * the list is written, beside a bare loop of av_crc() on one core.
 */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "libavutil/common.h"

#include "bench.h"

#define RUN_BYTES   ((size_t)256 << 20)
#define RUN_PACKETS 32768

typedef struct Filter {
    AVBSFContext *bsf;
    FILE *list;
} Filter;

static Filter open_filter(const char *threads)
{
    char path[] = "/tmp/bench-crc32-XXXXXX", chain[128];
    Filter filter;

    filter.list = fdopen(mkstemp(path), "r");
    CHECK(filter.list);
    snprintf(chain, sizeof(chain), "crc32=%s:overwrite=1:threads=%s", path, threads);
    filter.bsf = filter_open(chain);
    unlink(path);
    return filter;
}

/** Bytes that have not been touched for as long as possible. */
static const uint8_t *cold(const uint8_t *data, size_t size)
{
    static size_t offset;

    if (offset + size > DATA_BYTES)
        offset = 0;
    offset += size;
    return data + offset - size;
}

static double time_cpu(const uint8_t *data, size_t size, size_t count)
{
    const double start = seconds();
    volatile uint32_t sink;

    for (size_t i = 0; i < count; i++)
        sink = cpu_crc(data + i * size, size);
    (void)sink;
    return seconds() - start;
}

static double time_filter(const Filter *f, const uint8_t *data, size_t size, size_t count)
{
    static AVPacket *packets[RUN_PACKETS + 1];
    AVPacket *out = av_packet_alloc();
    size_t listed = 0;
    char line[256];
    double time;
    Row row;
    int ret = 0;

    for (size_t i = 0; i < count; i++)
        packets[i] = packet_over(data + i * size, (int)size, (int64_t)i);
    time = seconds();
    for (size_t i = 0; i <= count; i++) {
        CHECK_OK(av_bsf_send_packet(f->bsf, packets[i]));
        while ((ret = av_bsf_receive_packet(f->bsf, out)) >= 0)
            av_packet_unref(out);
        CHECK_EQUAL(ret, i < count ? AVERROR(EAGAIN) : AVERROR_EOF);
    }
    time = seconds() - time;
    av_bsf_flush(f->bsf);

    for (clearerr(f->list); fgets(line, sizeof(line), f->list);)
        if (parse_row(&row, line))
            CHECK_EQUAL(row.crc, cpu_crc(data + listed++ * size, size));
    CHECK_EQUAL(listed, count);
    for (size_t i = 0; i < count; i++)
        av_packet_free(&packets[i]);
    av_packet_free(&out);
    return time;
}

void bench_host_memory(const uint8_t *data)
{
    Filter filters[2] = { open_filter("auto"), open_filter("1") };

    printf("\n%-22s %9s %7s %10s %7s %7s\n", "From host memory, GB/s", "av_crc", "crc32",
           "threads=1", "speedup", "threads=1");
    for (size_t size = 1024; size <= 64 << 20; size *= 4) {
        const size_t count = FFMIN(RUN_BYTES / size, RUN_PACKETS), bytes = count * size;
        double times[3][RUNS], rates[3];

        for (int run = 0; run < RUNS; run++) {
            times[0][run] = time_cpu(cold(data, bytes), size, count);
            for (int i = 0; i < 2; i++)
                times[1 + i][run] = time_filter(&filters[i], cold(data, bytes), size, count);
        }
        for (int i = 0; i < 3; i++)
            rates[i] = (double)bytes * 1e-9 / median(times[i]);
        printf("%10zu KiB packets %9.1f %7.1f %10.1f %7.2f %7.2f\n", size >> 10, rates[0], rates[1],
               rates[2], rates[1] / rates[0], rates[2] / rates[0]);
    }
    for (int i = 0; i < 2; i++) {
        av_bsf_free(&filters[i].bsf);
        fclose(filters[i].list);
    }
}
