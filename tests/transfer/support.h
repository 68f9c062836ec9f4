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
 * What these tests add to the harness of convert_cuda. Any error here fails the test.
 */

#ifndef TESTS_TRANSFER_SUPPORT_H
#define TESTS_TRANSFER_SUPPORT_H

#include "convert/harness.h"

/** The documented cap. */
#define MAX_PINNED_BYTES ((size_t)512 << 20)

/** A software frame of random bytes, other ones each time. */
AVFrame *noise(enum AVPixelFormat format, int width, int height);
/** Overwrites all of its buffers, as their next user might. */
void scribble(AVFrame *frame);
/** Negates the linesizes, as vflip does. */
void flip(AVFrame *frame);
/** Both are software frames. Padding is not compared. */
void check_same_picture(const AVFrame *actual, const AVFrame *expected);

/** A CUDA frame with that picture, by libavutil alone. */
AVFrame *plain_upload(AVBufferRef *device, const AVFrame *host);
/** Holds a CUDA frame to a software one, and frees the first. */
void check_uploaded(AVFrame **uploaded, const AVFrame *expected);

/** What the driver says of a software frame. */
int is_pinned(const AVFrame *frame);
/** How often the log since log_clear() says that a filter pinned memory. */
int times_pinned(void);

/** hwdownload, followed by the filters in rest: "" or ",NAME...". */
Graph open_download(const AVFrame *first, const char *rest);
/** hwupload to that device, in any format. */
Graph open_upload(AVBufferRef *device, const AVFrame *first, int threads);
AVFrame *run(Graph *graph, const AVFrame *in);
/** Runs two frames through, and returns the second: by then a filter has pinned what it needs. */
AVFrame *run_twice(Graph *graph, const AVFrame *in);

/** A device of its own, with options such as "primary_ctx=1". It takes all formats. */
AVBufferRef *new_device(const char *options);

#endif /* TESTS_TRANSFER_SUPPORT_H */
