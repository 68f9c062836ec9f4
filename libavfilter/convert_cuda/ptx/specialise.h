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
 * Turns a general kernel's PTX into that of one conversion.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_SPECIALISE_H
#define AVFILTER_CONVERT_CUDA_PTX_SPECIALISE_H

#include <stdint.h>

#include "libavutil/bprint.h"

/**
 * Writes words[n] over each SPEC_n, and leaves out the code that this makes dead. The driver would
 * find that too, but merely reading it takes the driver half a second. The words are also
 * declared as the constant array spec_words.
 *
 * @param ptx  a compiler's output for one kernel, which is destroyed
 */
int ff_convert_specialise(AVBPrint *result, char *ptx, const uint32_t *words, int nb_words);

#endif /* AVFILTER_CONVERT_CUDA_PTX_SPECIALISE_H */
