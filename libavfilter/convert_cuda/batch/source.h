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
 * From a source of a batch, a frame or plain planes, to a request and its memory.
 */

#ifndef AVFILTER_CONVERT_CUDA_BATCH_SOURCE_H
#define AVFILTER_CONVERT_CUDA_BATCH_SOURCE_H

#include "libavfilter/convert_cuda/gpu/driver.h"
#include "libavfilter/convert_cuda/resolve/resolve.h"

#include "slots.h"

#define CONVERT_WHOLE_BOX ((ConvertBox){ { 0, 0, CONVERT_MAX_SIZE, CONVERT_MAX_SIZE } })

typedef struct ConvertSourceReader {
    const ConvertSlots *slots;
    ConvertResolver resolver;
    ConvertReshaping reshaping;
    CUcontext context;
    AVFrame *plain;                    ///< stands for plain planes, with their size and tags
    float longest[CONVERT_DIRECTIONS]; ///< no box of the current call has longer sides
    /* Those of the last source. Looking a format up would take longer than all the rest. */
    ConvertFormat format;
    char format_name[32];
} ConvertSourceReader;

typedef struct ConvertSource {
    ConvertRequest request; ///< for the whole of it
    ConvertMemory memory;
    ConvertRect area; ///< what the crop fields leave
    double pixel_aspect;
} ConvertSource;

/** Keeps all three pointers. The options are the context to log to. */
int ff_convert_open_reader(ConvertSourceReader *reader, ConvertOptions *options,
                           const ConvertSlots *slots, CUcontext context);
void ff_convert_close_reader(ConvertSourceReader *reader);

/** Starts a call. */
void ff_convert_note_boxes(ConvertSourceReader *reader, const AVConvertCUDABatch *batch);

int ff_convert_read_source(ConvertSourceReader *reader, ConvertSource *source,
                           const AVConvertCUDASource *given);

#endif /* AVFILTER_CONVERT_CUDA_BATCH_SOURCE_H */
