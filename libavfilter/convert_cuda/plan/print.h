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
 * Describes a plan in the log.
 */

#ifndef AVFILTER_CONVERT_CUDA_PLAN_PRINT_H
#define AVFILTER_CONVERT_CUDA_PLAN_PRINT_H

#include "plan.h"

/**
 * Logs at verbose level what ff_convert_update_plan() has changed.
 * @param remade  what that returned
 */
void ff_convert_print_plan(void *log, const ConvertPlan *plan, int remade);

#endif /* AVFILTER_CONVERT_CUDA_PLAN_PRINT_H */
