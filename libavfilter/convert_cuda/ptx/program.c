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

#include "libavutil/error.h"
#include "libavutil/log.h"
#include "libavutil/mem.h"

#include "program.h"

int ff_convert_ptx_refuse(const PTXProgram *program, const char *where, const char *reason)
{
    int line = 1;

    for (const char *at = program->head.start; at < where; at++)
        line += *at == '\n';
    av_log(program->log, AV_LOG_ERROR, "Cannot specialise a kernel: %s, at line %d of its PTX.\n",
           reason, line);
    return AVERROR_INVALIDDATA;
}

void ff_convert_ptx_free(PTXProgram *program)
{
    av_freep(&program->statements);
    av_freep(&program->registers);
    av_freep(&program->labels);
    av_freep(&program->blocks);
}
