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
 * The crc32 bitstream filters of one job, such as all streams of a file.
 *
 * Filters work without a run. With one, they know their streams' places in the file, share no list
 * with another job of the process, and give the caller the errors that show only when all have
 * ended.
 */

#ifndef AVCODEC_CRC32_RUN_H
#define AVCODEC_CRC32_RUN_H

#include "libavcodec/bsf.h"

typedef struct AVCRC32Run AVCRC32Run;

/** For av_crc32_run_add(): the stream may end before its input does, as with a time limit. */
#define AV_CRC32_STREAM_HAS_LIMIT (1 << 0)

/** For av_crc32_run_finish(): the job failed, was interrupted or could not read all its input. */
#define AV_CRC32_RUN_CUT_SHORT (1 << 0)

/**
 * Add the crc32 filters of a stream to a run. Call it before av_bsf_init(), and for all streams
 * before any gets a packet. No two calls for one run may overlap, nor one and the freeing of one of
 * its filters.
 *
 * @param run     points to NULL at first, and is set once there is a crc32 filter
 * @param chain   any bitstream filter, or list of them
 * @param file    any pointer that tells the stream's file from the others of the run. Each file
 *                must account for all of a list that it is verified against
 * @param index   of the stream in its file
 * @param ordinal how many streams of the same type come before it there
 * @return how many crc32 filters the chain has, or a negative error code
 */
int av_crc32_run_add(AVCRC32Run **run, AVBSFContext *chain, const void *file, enum AVMediaType type,
                     int index, int ordinal, int flags);

/**
 * Tell a run, before any packet, of a chain that will get none: it was meant for a stream that the
 * file does not have, or it was added for one that will not be read. It lists nothing, and what it
 * would have verified counts as missing. A chain that was never added may be freed at once.
 */
int av_crc32_run_add_unused(AVCRC32Run **run, AVBSFContext *chain, const void *file);

/**
 * Complete the lists, log the verdicts, free the run and set the pointer to NULL. All that is left
 * to do with its filters is to free them.
 *
 * @param available NULL, or for each media type how many streams the job had to choose from. A
 *                  filter on just the first stream of a framehash list does not miss those
 * @return 0, or the first error of any filter, whether or not that has returned it before
 */
int av_crc32_run_finish(AVCRC32Run **run, const int available[AVMEDIA_TYPE_NB], int flags);

#endif /* AVCODEC_CRC32_RUN_H */
