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
 * Where the samples of the input and the output lie, along one axis.
 */

#ifndef AVFILTER_CONVERT_CUDA_RESAMPLE_AXIS_H
#define AVFILTER_CONVERT_CUDA_RESAMPLE_AXIS_H

#include "libavfilter/convert_cuda/request/request.h"

/** The axis along which an input component goes to an output grid. */
ConvertAxis ff_convert_axis(const ConvertStructure *structure, const ConvertGeometry *geometry,
                            int component, enum ConvertGrid grid, enum ConvertDirection direction);

/** The axis from the output's own full grid to its chroma grid. */
ConvertAxis ff_convert_subsampling_axis(const ConvertStructure *structure,
                                        const ConvertGeometry *geometry,
                                        enum ConvertDirection direction);

/** Where an output sample lies. In an interlaced frame, this counts the samples of its own field.
 */
ConvertPosition ff_convert_source_position(const ConvertAxis *axis, int index);

/** The distance between output samples, in input samples. */
double ff_convert_axis_ratio(const ConvertAxis *axis);

/** Whether each output sample is an input sample, one for one. */
int ff_convert_axis_is_copy(const ConvertAxis *axis);

#endif /* AVFILTER_CONVERT_CUDA_RESAMPLE_AXIS_H */
