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
 * What the ffmpeg program does for CUDA frames: its option -cuda, and their way to an encoder.
 */

#ifndef CUDA_FFTOOLS_HOOKS_H
#define CUDA_FFTOOLS_HOOKS_H

#include "libavcodec/avcodec.h"
#include "libavfilter/avfilter.h"
#include "libavformat/avformat.h"

struct DecoderOpts;
struct InputStream;
struct OptionsContext;

/** Of one input of a filter graph. */
typedef struct CudaInput {
    AVBufferRef *device;       ///< borrowed; NULL without -cuda
    enum AVPixelFormat format; ///< of CUDA frames, as a software decoder would have given them
    int has_warned;
} CudaInput;

/** Of one output of a filter graph. */
typedef struct CudaOutput {
    int is_bound;                      ///< to an encoder; the rest is unset if not
    int takes_any;                     ///< nothing but a bitstream filter looks at the frames
    const enum AVPixelFormat *formats; ///< of an encoder that takes CUDA frames, or NULL
    const char *held;                  ///< the format in those that it has been opened for, or NULL
    int is_software;                   ///< it has been opened for software frames
} CudaOutput;

/** Sets up a video stream that has -cuda. Its decoder is chosen already, as for software. */
int cuda_open_stream(struct DecoderOpts *opts, void *log);

/** Then changes that decoder, if the command names none and NVDEC needs another. */
void cuda_choose_decoder(struct InputStream *ist, const struct OptionsContext *o,
                         const struct DecoderOpts *opts);

/** The device of a stream that cuda_open_stream() has set up, or NULL. */
AVBufferRef *cuda_stream_device(const struct DecoderOpts *opts);

/** For get_format(): whether NVDEC's frames would have all the chroma that the stream has. */
int cuda_keeps_chroma(AVCodecContext *decoder);

/** av_frame_apply_cropping() for a stream that has -cuda. */
int cuda_apply_cropping(AVFrame *frame);

/**
 * Puts cuda_defer after a buffer source.
 * @param format  of the source's frames
 */
int cuda_defer_input(AVFilterContext **last, const CudaInput *input, enum AVPixelFormat format);

/**
 * For a stream with a display matrix, in case ffmpeg does not apply it.
 * @param first       the filter that the stream goes into
 * @param format      of its frames
 * @param autorotate  the user has not turned that off
 * @return what becomes of the matrix, or an AVERROR
 */
int cuda_check_rotation(CudaInput *input, AVFilterContext *first, const int32_t matrix[9],
                        enum AVPixelFormat format, int autorotate);

enum {
    CUDA_MATRIX_AS_USUAL,
    CUDA_MATRIX_KEPT,    ///< it must reach the output, though autorotation is on
    CUDA_MATRIX_DROPPED, ///< the graph turns the picture itself
};

/** Adds a display matrix to the side data of a buffer source. */
int cuda_keep_matrix(AVFrameSideData ***side_data, int *count, const int32_t matrix[9]);

CudaOutput cuda_describe_output(const AVCodecContext *encoder, const AVOutputFormat *muxer);

/** Tells a buffer sink which CUDA frames it may be given. */
int cuda_set_up_sink(AVFilterContext *sink, const CudaOutput *output);

/** Notes what the sink of a configured graph gives, so that later graphs give the same. */
void cuda_lock_output(CudaOutput *output, AVFilterContext *sink);

/** Takes the place of the scale that ffmpeg puts before an output, if that has CUDA frames. */
int cuda_fit_output(AVFilterContext **last, int *pad, const CudaOutput *output, int width,
                    int height, const AVDictionary *sws_options);

#endif /* CUDA_FFTOOLS_HOOKS_H */
