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
 * What each filter can do with a deferred frame.
 */

#ifndef AVFILTER_CUDA_AUTO_ROLES_H
#define AVFILTER_CUDA_AUTO_ROLES_H

#include "libavfilter/avfilter.h"

enum CUDARole {
    CUDA_ROLE_READS,  ///< it needs the pixels
    CUDA_ROLE_PASSES, ///< it hands frames on, or drops them
    CUDA_ROLE_DEFERS, ///< it adds to the recipe
};

/** Its formats count too, once they are negotiated. */
enum CUDARole ff_cuda_role(const AVFilterContext *ctx);

/** Whether it offers to take CUDA frames, but would fail or leave a wrong picture. */
int ff_cuda_is_misread_by(const AVFilterContext *ctx);

#endif /* AVFILTER_CUDA_AUTO_ROLES_H */
