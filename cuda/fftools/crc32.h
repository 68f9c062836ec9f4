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
 * What the ffmpeg program does for the crc32 bitstream filter: it makes one run of all such
 * filters, and fails if that does. Commands without the filter are not affected.
 */

#ifndef CUDA_FFTOOLS_CRC32_H
#define CUDA_FFTOOLS_CRC32_H

#include "libavcodec/bsf.h"
#include "libavformat/avformat.h"

struct OptionsContext;

/** Call it for each stream's bitstream filters, before they are initialised. */
int crc32_add_stream(AVBSFContext *chain, const struct OptionsContext *o,
                     const AVFormatContext *file, const AVStream *stream);

/** Call it for each input and output, once that has its streams. */
int crc32_add_file(const struct OptionsContext *o, const AVFormatContext *file);

/** Call it once all files are open, before any thread starts. */
int crc32_start(void);

/** Call it when -c copy drops a packet before the first key frame. The chain may be NULL. */
void crc32_skip_non_key_packet(const AVBSFContext *chain, void *log);

/** Notes that the inputs will not be read to their ends. Any thread may call it. */
void crc32_cut_short(void);

/** Takes and returns ffmpeg's exit status. No thread may be running. */
int crc32_finish(int status);

#endif /* CUDA_FFTOOLS_CRC32_H */
