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
 * From a general kernel's PTX to the module that the driver is given.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_MODULE_H
#define AVFILTER_CONVERT_CUDA_PTX_MODULE_H

#include <stdint.h>

/** All that makes one module differ from another of the same kernel. */
typedef struct PTXChoices {
    const uint32_t *words; ///< the values of the placeholders SPEC_0, SPEC_1 and so on
    int nb_words;
    int registers;      ///< that a thread may have, or 0 to leave that to the compiler
    int launched_early; ///< the kernel itself must wait for the one before it; needs sm_90
} PTXChoices;

/**
 * Writes words[n] over each SPEC_n, and leaves out the code that this makes dead. The driver would
 * find that too, but merely reading it takes the driver half a second. The words are also
 * declared as the constant array spec_words.
 *
 * @param module   receives text for av_free()
 * @param general  a compiler's output for one kernel, which is destroyed. The kernel must be
 *                 bounded to one block on a multiprocessor (.minnctapersm 1).
 * @return 0, AVERROR(ENOMEM), or AVERROR_INVALIDDATA after logging what is wrong with the text
 */
int ff_convert_make_module(char **module, char *general, const PTXChoices *choices, void *log);

#endif /* AVFILTER_CONVERT_CUDA_PTX_MODULE_H */
