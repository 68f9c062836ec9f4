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
 * The turn that rotate, hflip, vflip and a display matrix ask for.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESOLVE_TURN_H
#define AVFILTER_CONVERT_CUDA_RESOLVE_TURN_H

#include "libavutil/frame.h"

#include "notice.h"
#include "options.h"

/** Whether the turn will carry out this display matrix, which may be NULL. */
int ff_convert_follows_matrix(const ConvertOptions *options, const AVFrameSideData *matrix);

/** @param matrix  the display matrix, or NULL */
int ff_convert_choose_turn(const ConvertOptions *options, const AVFrameSideData *matrix,
                           ConvertNotices *notices);

/** The same where an anticlockwise angle stands for the matrix. */
int ff_convert_turn_for_angle(const ConvertOptions *options, double display_rotation);

/** Brings a frame's field order in line with its turn. */
void ff_convert_turn_fields(AVFrame *frame, const ConvertStructure *structure);

#endif /* AVFILTER_CONVERT_CUDA_RESOLVE_TURN_H */
