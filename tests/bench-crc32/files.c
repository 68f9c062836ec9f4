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
 * The whole ffmpeg command, from its start to its exit, on a file that the system has cached.
 */

#include <stdio.h>

#include "bench.h"

/** 1080p, 4:2:2 at 8 bits */
#define FRAME_BYTES ((size_t)1920 * 1080 * 2)
#define FILE_RUNS   3

static void make_file(const char *ffmpeg, const uint8_t *data, size_t frames)
{
    char command[8192];
    FILE *input;

    snprintf(command, sizeof(command),
             "'%s' -v error -y -f rawvideo -pix_fmt uyvy422 -s 1920x1080 -i pipe: -c copy film.nut",
             ffmpeg);
    CHECK((input = popen(command, "w"))); // NOLINT(cert-env33-c)
    for (size_t i = 0; i < frames; i++)
        CHECK(fwrite(data + i * FRAME_BYTES % (DATA_BYTES - FRAME_BYTES), FRAME_BYTES, 1, input));
    CHECK_EQUAL(pclose(input), 0);
}

void bench_files(const char *ffmpeg, const uint8_t *data)
{
    static const size_t lengths[] = { 110, 1000 };
    // framehash comes before the two that verify against it.
    static const struct {
        const char *name, *options;
    } ways[] = {
        { "no sum", "-f null -" },
        { "CUDA alone", "-init_hw_device cuda -f null -" },
        { "framehash", "-f framehash -hash crc32 hashes" },
        { "crc32", "-bsf crc32=/dev/null:verify=hashes -f null -" },
        { "device=cpu", "-bsf crc32=/dev/null:verify=hashes:device=cpu -f null -" },
        { "no CLMUL", "-cpuflags 0 -bsf crc32=/dev/null:verify=hashes:device=cpu -f null -" },
        { "framemd5", "-f framemd5 /dev/null" },
    };

    enter_folder();
    printf("\n%-22s", "Whole command, s");
    for (int i = 0; i < FF_ARRAY_ELEMS(ways); i++)
        printf(" %10s", ways[i].name);
    for (int n = 0; n < FF_ARRAY_ELEMS(lengths); n++) {
        double times[FF_ARRAY_ELEMS(ways)][FILE_RUNS];

        make_file(ffmpeg, data, lengths[n]);
        // The ways take turns, since the system is slower for a while after it has written a file.
        for (int run = 0; run < FILE_RUNS; run++)
            for (int i = 0; i < FF_ARRAY_ELEMS(ways); i++)
                times[i][run] =
                    time_command("'%s' -nostdin -v error -y -i film.nut -map 0 -c copy %s", ffmpeg,
                                 ways[i].options);
        printf("\na file of %4.2f GB     ", (double)(lengths[n] * FRAME_BYTES) * 1e-9);
        for (int i = 0; i < FF_ARRAY_ELEMS(ways); i++)
            printf(" %10.2f", median_of(times[i], FILE_RUNS));
    }
    printf("\n");
    leave_folder();
}
