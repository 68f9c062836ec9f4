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
 * Negotiation of matrix, range and alpha mode on the output link.
 *
 * An unconstrained link inherits the input link's value, and afterwards that looks just like a
 * demand for it. So the filter waits one round, and notes what downstream really accepts.
 */

#ifndef AVFILTER_CONVERT_CUDA_FILTER_NEGOTIATE_H
#define AVFILTER_CONVERT_CUDA_FILTER_NEGOTIATE_H

#include "libavfilter/avfilter.h"

#include "libavfilter/convert_cuda/resolve/options.h"
#include "libavfilter/convert_cuda/resolve/tags.h"

enum {
    CONVERT_LINK_MATRIX,
    CONVERT_LINK_RANGE,
    CONVERT_LINK_ALPHA_MODE,
    CONVERT_LINK_PROPERTIES
};

typedef struct ConvertNegotiation {
    unsigned accepted[CONVERT_LINK_PROPERTIES]; ///< masks
    int preferred[CONVERT_LINK_PROPERTIES];
    AVFilterFormats *alpha_modes; ///< a hardware link does not record its own
} ConvertNegotiation;

/** For a filter that is inserted after negotiation, nothing is demanded. */
void ff_convert_init_negotiation(ConvertNegotiation *negotiation);

/** A query_func2, given the filter's state. */
int ff_convert_query_formats(ConvertNegotiation *negotiation, const ConvertOptions *options,
                             const AVFilterContext *ctx, AVFilterFormatsConfig *in,
                             AVFilterFormatsConfig *out);

/** What was decided. Call it before changing the output link. */
ConvertDemands ff_convert_read_demands(const ConvertNegotiation *negotiation,
                                       const AVFilterContext *ctx);

void ff_convert_free_negotiation(ConvertNegotiation *negotiation);

#endif /* AVFILTER_CONVERT_CUDA_FILTER_NEGOTIATE_H */
