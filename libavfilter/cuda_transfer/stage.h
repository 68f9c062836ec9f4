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
 * Copying a software frame into a staging buffer on several threads, and handing on each piece as
 * soon as it is there. Nothing here calls CUDA.
 */

#ifndef AVFILTER_CUDA_TRANSFER_STAGE_H
#define AVFILTER_CUDA_TRANSFER_STAGE_H

#include "libavutil/frame.h"

/** No row may be longer, and no buffer shorter. */
#define CUDA_MAX_STAGED_ROW_BYTES (256 << 10)

/** Consecutive rows of one plane. */
typedef struct CUDAPiece {
    int plane, first_row, rows;
    int row_bytes; ///< without padding
    uint8_t *data; ///< in the staging buffer
    int pitch;
} CUDAPiece;

/** Both functions run on the thread that called ff_cuda_stage(), and return 0 or an error. */
typedef struct CUDAPieceSink {
    /** Starts to read a piece. */
    int (*send)(void *opaque, const CUDAPiece *piece);
    /** Returns when all that was sent has been read. */
    int (*wait)(void *opaque);
    void *opaque;
} CUDAPieceSink;

typedef struct CUDAStager CUDAStager;

/** The buffer stays the caller's. If no thread can be started, the stager works without. */
CUDAStager *ff_cuda_stager_alloc(uint8_t *buffer, size_t size, int max_threads);
void ff_cuda_stager_free(CUDAStager **stager);

/** How large a buffer takes the whole frame at once; 0 if its planes cannot be staged. */
size_t ff_cuda_staged_size(const AVFrame *frame);

/**
 * Sends the whole frame, filling the buffer as often as that takes, and waits for the sink.
 *
 * @return 0 or the sink's first error, after which the sink may still be reading
 */
int ff_cuda_stage(CUDAStager *stager, const AVFrame *frame, const CUDAPieceSink *sink);

#endif /* AVFILTER_CUDA_TRANSFER_STAGE_H */
