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
 * Deferred frames, and the hooks by which FFmpeg's filters add to them.
 *
 * A deferred frame has a software format, a size and tags like any other, but no pixels. It holds a
 * source picture and a recipe instead. So filters negotiate, evaluate their expressions and take
 * commands exactly as in software, and only their work on pixels is put off. exits.c sees to it
 * that such a frame reaches no filter that would read it.
 */

#ifndef AVFILTER_CUDA_AUTO_DEFERRED_H
#define AVFILTER_CUDA_AUTO_DEFERRED_H

#include "config_components.h"

#include "libavutil/frame.h"

#include "libavfilter/avfilter.h"

/** The callers' branches, and with them the calls below, vanish from a build without CUDA. */
#define ff_cuda_is_deferred(frame) (CONFIG_CUDA_DEFER_FILTER && ff_cuda_has_recipe(frame))

int ff_cuda_has_recipe(const AVFrame *frame);

/* These take the place of a filter_frame(): they pass the frame on, or free it. */

int ff_cuda_defer_crop(AVFilterLink *inlink, AVFrame *frame, int x, int y, int w, int h);
int ff_cuda_defer_flip(AVFilterLink *inlink, AVFrame *frame, int vertical);

/** @param dir  enum TransposeDir */
int ff_cuda_defer_transpose(AVFilterLink *inlink, AVFrame *frame, int dir);

/** Puts up to w x h pixels of the frame at (x, y), in one of the output link's size. */
int ff_cuda_defer_pad(AVFilterLink *inlink, AVFrame *frame, int x, int y, int w, int h,
                      const uint8_t color[4]);

int ff_cuda_defer_lut3d(AVFilterLink *inlink, AVFrame *frame);

/** @param curves,scale  of R, G and B, as lut1d keeps them */
int ff_cuda_defer_lut1d(AVFilterLink *inlink, AVFrame *frame, const float *const curves[3],
                        int size, const float scale[3]);

/** Recipes point to the tables of those two, so neither can take a command that changes them. */
#define ff_cuda_refuses_commands(ctx) (CONFIG_CUDA_DEFER_FILTER && ff_cuda_report_if_deferring(ctx))

int ff_cuda_report_if_deferring(AVFilterContext *ctx);

/** Takes the place of sws_scale_frame(), and makes `out` a deferred frame. */
int ff_cuda_defer_scale(AVFrame *out, const AVFrame *in, int sws_flags, int out_chroma_loc);

#endif /* AVFILTER_CUDA_AUTO_DEFERRED_H */
