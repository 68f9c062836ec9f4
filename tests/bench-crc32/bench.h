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

#ifndef TESTS_BENCH_CRC32_BENCH_H
#define TESTS_BENCH_CRC32_BENCH_H

#include "crc32/support.h"

/** Far more than any cache. Runs take their turns through it, so they always find it cold. */
#define DATA_BYTES ((size_t)1 << 30)

#define RUNS 7

double seconds(void);
double median_of(double *times, int count);
#define median(times) median_of(times, RUNS)

/** Makes a folder in $TMPDIR the current one, until leave_folder() removes it with its files. */
void enter_folder(void);
void leave_folder(void);

/** Runs a shell command that must succeed, and returns its wall time in seconds. */
__attribute__((format(printf, 1, 2))) double time_command(const char *format, ...);

/* Each prints a table, and checks every sum that it times. */

void bench_device_memory(const Device *device, const uint8_t *data);
void bench_host_memory(const uint8_t *data);
void bench_pipeline(const char *ffmpeg);
void bench_files(const char *ffmpeg, const uint8_t *data);
void bench_streams(const char *ffmpeg, const uint8_t *data);

#endif /* TESTS_BENCH_CRC32_BENCH_H */
