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
 * An application's graph, run on CUDA frames and on software frames side by side.
 */

#ifndef TESTS_ORDINARY_APPLICATION_H
#define TESTS_ORDINARY_APPLICATION_H

#include "convert/harness.h"

typedef struct Application {
    const char *picture; ///< as for picture()
    const char *filters;
    const char *sink_formats; ///< with | between them; NULL for any
    const char *cuda_formats; ///< the sink's option; NULL leaves it alone
    int no_conversion;        ///< turns automatic conversion off
} Application;

typedef struct Pair {
    Graph cuda, software;
    AVFrame *out; ///< the last frame from the CUDA graph
    int frames;
} Pair;

enum Likeness {
    EXACT,
    CLOSE, ///< at least 38 dB
};

/** Builds and configures the graph for CUDA frames alone. Close it even after an error. */
int open_on_cuda(Graph *graph, const Application *application);

/** The software graph's sink takes software_formats, or any if that is NULL. */
Pair open_pair(const Application *application, const char *software_formats);
/** Runs a picture through both, which must give the same size, aspect, format, tags and time. */
void check_frame(Pair *pair, const char *description, enum Likeness likeness);
/** Sends a command to both, which must answer alike, and returns that answer. */
int send_command(Pair *pair, const char *target, const char *command, const char *argument);
void close_pair(Pair *pair);

/** A smooth picture with no symmetry, on the device. */
AVFrame *cuda_scene(const char *description);

#endif /* TESTS_ORDINARY_APPLICATION_H */
