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
 * The hooks by which a graph's negotiation takes in CUDA frames, in the order of their calls.
 * Without an explicit cuda_defer, they change only a graph that would fail or give a wrong picture.
 */

#ifndef AVFILTER_CUDA_AUTO_GRAPH_H
#define AVFILTER_CUDA_AUTO_GRAPH_H

#include "config_components.h"

#include "libavfilter/avfilter.h"

/** Asks a new filter for its formats. */
typedef int (*CUDAQuery)(AVFilterContext *ctx);

#if CONFIG_CUDA_DEFER_FILTER

/**
 * When filters have declared their formats, and before any are merged: starts a run of deferred
 * frames wherever CUDA frames meet a software filter, and ends one before each CUDA filter.
 * @param converts  automatic conversion is on
 */
int ff_cuda_bridge_graph(AVFilterGraph *graph, CUDAQuery query, int converts);

/**
 * Before a link is merged: if it has CUDA frames and needs a converter, makes room for one.
 * @param link  is left as the one that goes into the same filter
 */
int ff_cuda_bridge_conflict(AVFilterLink **link, CUDAQuery query, int converts);

/** Before formats are picked: gives each hwdownload the one that is nearest to its frames' own. */
void ff_cuda_choose_downloads(AVFilterGraph *graph, int converts);

/** After they are picked: ends each run before a filter that needs pixels, and says what runs
 * where. */
int ff_cuda_place_exits(AVFilterGraph *graph, int converts);

#else

#define ff_cuda_bridge_graph(graph, query, converts)   0
#define ff_cuda_bridge_conflict(link, query, converts) 0
#define ff_cuda_choose_downloads(graph, converts)      ((void)0)
#define ff_cuda_place_exits(graph, converts)           0

#endif

/** The frames context of a buffer source, or NULL. It is in buffersrc.c. */
const AVBufferRef *ff_buffersrc_hw_frames(const AVFilterContext *ctx);

#endif /* AVFILTER_CUDA_AUTO_GRAPH_H */
