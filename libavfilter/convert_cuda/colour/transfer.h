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
 * Transfer functions, as the standards define them.
 */

#ifndef AVFILTER_CONVERT_CUDA_COLOUR_TRANSFER_H
#define AVFILTER_CONVERT_CUDA_COLOUR_TRANSFER_H

#include "libavfilter/convert_cuda/request/request.h"

typedef struct ConvertTransfer {
    enum ConvertCurve curve;
    double power; ///< of the two power curves
    double white; ///< light of the signal 1, in units of SDR white
} ConvertTransfer;

static inline int convert_is_hdr(int transfer)
{
    return transfer == AVCOL_TRC_SMPTE2084 || transfer == AVCOL_TRC_ARIB_STD_B67;
}

/** @return 0, or AVERROR(ENOSYS) */
int ff_convert_find_transfer(ConvertTransfer *result, int transfer);

/** False if transfer and primaries differ in name only. */
int ff_convert_changes_light(const ConvertTags *in, const ConvertTags *out);

/* Here light is 1 at signal 1. It is the display's for PQ, and the scene's for the other curves. */
double ff_convert_pq_to_light(double signal);
double ff_convert_pq_from_light(double light);
double ff_convert_hlg_to_light(double signal);
double ff_convert_hlg_from_light(double light);
double ff_convert_camera_to_light(double signal);
double ff_convert_camera_from_light(double light);

#endif /* AVFILTER_CONVERT_CUDA_COLOUR_TRANSFER_H */
