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
 * What becomes of Bayer frames: they are demosaiced, or handed on as they are.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_MOSAIC_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_MOSAIC_H

#include "options.h"

/** Completes a request that has all else, or refuses it with the reason. */
int ff_convert_resolve_mosaic(ConvertRequest *request, const ConvertOptions *options, void *log);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_MOSAIC_H */
