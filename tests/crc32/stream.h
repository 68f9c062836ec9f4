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
 * Driving the filter as ffmpeg does, and looking at what it wrote.
 */

#ifndef TESTS_CRC32_STREAM_H
#define TESTS_CRC32_STREAM_H

#include "libavutil/frame.h"

#include "support.h"

#define MAX_PACKETS 4096

typedef struct Stream {
    AVPacket *packets[MAX_PACKETS];
    int count;
    /* What each packet should give */
    int64_t sizes[MAX_PACKETS];
    uint32_t crcs[MAX_PACKETS];
} Stream;

typedef struct Outcome {
    int errors;
    int first_error_at; ///< how many packets had come out by then
    int most_held;
    int64_t most_bytes_held;
} Outcome;

void stream_add(Stream *s, AVPacket *pkt, int64_t size, uint32_t crc);
/** The data must outlive the stream. */
void stream_add_bytes(Stream *s, int algorithm, const uint8_t *data, int size);
/** Adds a frame of random bytes, on the device or, without one, in host memory. */
AVFrame *stream_add_frame(Stream *s, int algorithm, AVBufferRef *device, enum AVPixelFormat format,
                          int width, int height);
void stream_free(Stream *s);

/**
 * Sends all packets and then the end, and carries on after errors. Fails the test unless each
 * packet comes out once, unchanged and in order.
 */
Outcome stream_run(const Stream *s, AVBSFContext *bsf);

/** The filter's clock moves only by this much, before each packet of stream_run(). */
extern int microseconds_between_packets;

/** Opens the chain, runs the stream through it and closes it. */
Outcome stream_run_chain(const Stream *s, const char *chain);

/** Fails the test if any line of the list is wrong. Returns how many packets have one. */
int stream_check_list(const Stream *s, const char *path);

/** Valid until the next call. */
const char *read_text(const char *path);
void write_text(const char *path, const char *text);

/** From here on, messages are kept and not printed. Forgets earlier ones. */
void log_capture(void);
const char *log_text(void);
int log_errors(void);

/* From tests/convert/harness_heap.c */
long heap_blocks(void);
int heap_fail(long n);

#define CHECK_TEXT(text, part) (strstr(text, part) ? (void)0 : FAIL("no '%s' in:\n%s", part, text))

#endif /* TESTS_CRC32_STREAM_H */
