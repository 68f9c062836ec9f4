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
 * Checking the 4K frames of a GPU pipeline with the ffmpeg program, in place and by download.
 * The clock runs from the line of one frame to that of another, which leaves start-up out.
 */

#include <stdio.h>

#include "bench.h"

#define DISTINCT 16
#define WARM_UP  (4 * DISTINCT)

/** Seconds a frame. Checks the sums against those given, or sets those that are still zero. */
static double run(const char *ffmpeg, const char *format, const char *ending, int frames,
                  uint32_t sums[DISTINCT])
{
    double start = 0, end = 0;
    char text[8192];
    int count = 0;
    FILE *output;
    Row row;

    snprintf(text, sizeof(text),
             "'%s' -nostdin -v error -xerror -f lavfi -i testsrc2=s=3840x2160,format=nv12 "
             "-frames:v %d -vf hwupload_cuda,loop=-1:%d,convert_cuda=%s:in_color_matrix=bt709%s",
             ffmpeg, WARM_UP + frames, DISTINCT, format, ending);
    output = popen(text, "r"); // NOLINT(cert-env33-c)
    CHECK(output);
    while (fgets(text, sizeof(text), output)) {
        if (!parse_row(&row, text))
            continue;
        if (!sums[count % DISTINCT])
            sums[count % DISTINCT] = row.crc;
        CHECK_EQUAL(row.crc, sums[count % DISTINCT]);
        end = seconds();
        if (++count == WARM_UP)
            start = end;
    }
    CHECK_EQUAL(pclose(output), 0);
    CHECK_EQUAL(count, WARM_UP + frames);
    return (end - start) / frames;
}

void bench_pipeline(const char *ffmpeg)
{
    static const char *const formats[] = { "rgb24", "yuv420p" };

    printf("\n%-22s %9s %18s %7s\n", "Pipeline, us a frame", "crc32", "download+framehash",
           "speedup");
    for (int i = 0; i < FF_ARRAY_ELEMS(formats); i++) {
        uint32_t sums[DISTINCT] = { 0 };
        char ending[128];
        double ours, download;

        snprintf(ending, sizeof(ending),
                 ",hwdownload,format=%s -flush_packets 1 -f framehash -hash crc32 -", formats[i]);
        download = run(ffmpeg, formats[i], ending, 200, sums);
        ours     = run(ffmpeg, formats[i], " -bsf:v crc32=- -f null -", 20000, sums);
        printf("4K nv12 to %-11s %9.1f %18.1f %7.1f\n", formats[i], ours * 1e6, download * 1e6,
               download / ours);
    }
}
