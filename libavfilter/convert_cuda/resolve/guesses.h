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
 * What stands in for a tag that is missing, and the messages that own up to it.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_GUESSES_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_GUESSES_H

#include "libavutil/frame.h"

#include "notice.h"
#include "options.h"

/**
 * Sets the tags of both sides, with a guess for each one that is unspecified.
 * @param known   of the input
 * @param wanted  of the output, unspecified wherever they just follow the input
 */
void ff_convert_guess_tags(ConvertStructure *structure, const ConvertTags *known,
                           const ConvertTags *wanted, const ConvertOptions *options,
                           const AVFrame *frame);

/** Logs each guess that the conversion depends on, and stamps the tag that follows from it. */
void ff_convert_own_up_to_guesses(ConvertNotices *notices, const ConvertOptions *options,
                                  const ConvertRequest *request, const ConvertTags *known,
                                  ConvertTags *stamp, int uses_matrix);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_GUESSES_H */
