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
 * The embedded kernels, and the PTX that the driver is given for a spec.
 */

#ifndef AVFILTER_CONVERT_CUDA_GPU_KERNELS_H
#define AVFILTER_CONVERT_CUDA_GPU_KERNELS_H

#include "libavfilter/convert_cuda/plan/parts.h"

/** The name of its entry in the PTX. */
const char *ff_convert_kernel_name(enum ConvertKernel kernel);

/**
 * @param ptx             receives the text of the module, for av_free()
 * @param launched_early  the kernel itself must wait for the one before it; needs sm_90
 */
int ff_convert_specialise_kernel(char **ptx, enum ConvertKernel kernel, const ConvertSpec *spec,
                                 int launched_early, void *log);

#endif /* AVFILTER_CONVERT_CUDA_GPU_KERNELS_H */
