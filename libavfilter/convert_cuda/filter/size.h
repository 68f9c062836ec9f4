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
 * The output's size, from w, h and the input link.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_SIZE_H
#define AVFILTER_CONVERT_CUDA_FILTER_SIZE_H

#include "libavfilter/avfilter.h"

#include "libavfilter/convert_cuda/resolve/framing.h"

/**
 * Fixes the framing's size.
 * @param structure  only its formats are read
 */
int ff_convert_choose_size(ConvertFraming *framing, const ConvertStructure *structure,
                           const AVFilterLink *link, const ConvertFrameInfo *info);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_SIZE_H */
