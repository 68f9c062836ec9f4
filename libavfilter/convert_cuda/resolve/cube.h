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
 * Reads .cube files, in Adobe's dialect, Resolve's, or a mixture.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_CUBE_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_CUBE_H

#include "libavfilter/convert_cuda/request/lut.h"

/** @param lut  is to be freed with av_free(). After an error, which is logged, it is NULL. */
int ff_convert_read_cube(ConvertLut **lut, const char *path, void *log);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_CUBE_H */
