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
 * Just enough of a PTX reader to see what each line of a compiler's output defines and uses.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_PARSE_H
#define AVFILTER_CONVERT_CUDA_PTX_PARSE_H

#include <stdint.h>

#define PTX_MAX_OPERANDS 8

enum PTXLineKind {
    PTX_OTHER, ///< a directive, or a brace
    PTX_LABEL,
    PTX_PURE,   ///< an instruction that only sets its results
    PTX_EFFECT, ///< any other instruction
    PTX_BRANCH,
    PTX_RETURN,
};

typedef struct PTXOperand {
    const char *text; ///< not terminated
    int length;
    int symbol; ///< a register or label; 0 for anything else
} PTXOperand;

typedef struct PTXLine {
    enum PTXLineKind kind;
    const char *text, *opcode;
    int guard, guard_negated;    ///< the predicate's symbol, or 0
    int nb_results, nb_operands; ///< results come first
    PTXOperand operands[PTX_MAX_OPERANDS];
} PTXLine;

typedef struct PTXProgram {
    PTXLine *lines;
    int nb_lines;
    PTXOperand *symbols; ///< a hash table of their names
    int nb_symbols;
} PTXProgram;

/**
 * Reads a module with one kernel and one instruction on each line. Comments are left out.
 * @param text  is cut into lines, and must outlive the program
 */
int ff_convert_read_ptx(PTXProgram *program, char *text);
void ff_convert_free_ptx(PTXProgram *program);

#endif /* AVFILTER_CONVERT_CUDA_PTX_PARSE_H */
