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
 * The steps from a general kernel to a special one, in their order. Each needs those before it.
 * One that returns an error other than ENOMEM has logged it.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_STEPS_H
#define AVFILTER_CONVERT_CUDA_PTX_STEPS_H

#include "libavutil/bprint.h"

#include "program.h"

/**
 * Finds the module's one kernel, and cuts its body into statements.
 * @param text  loses its comments, and must outlive the program
 */
int ff_convert_ptx_split(PTXProgram *program, char *text);

/** Lists the registers and labels that the body declares. */
int ff_convert_ptx_list_names(PTXProgram *program);
/** @return the register's index, or 0 */
int ff_convert_ptx_find_register(const PTXProgram *program, PTXText name);
/** @return the label's statement, or NULL */
PTXStatement *ff_convert_ptx_find_label(const PTXProgram *program, PTXText name);

/** Reads the instructions that are understood, and notes where each register is written. */
int ff_convert_ptx_decode(PTXProgram *program);

/** Finds the registers that are constant, and the statements that only copy an operand. */
void ff_convert_ptx_fold(PTXProgram *program);

enum PTXRuns {
    PTX_NEVER,
    PTX_SOMETIMES,
    PTX_ALWAYS
};

/** Whether the guard lets a statement run. */
static inline enum PTXRuns ptx_runs(const PTXProgram *program, const PTXStatement *statement)
{
    const PTXRegister *guard = &program->registers[statement->guard];

    if (!statement->guard)
        return PTX_ALWAYS;
    if (!guard->known)
        return PTX_SOMETIMES;
    return guard->value != statement->guard_negated ? PTX_ALWAYS : PTX_NEVER;
}

static inline int ptx_is_constant(const PTXProgram *program, const PTXStatement *statement)
{
    return statement->nb_results && program->registers[statement->operands[0].reg].known;
}

/** Finds the statements that can run, and the paths between them. */
int ff_convert_ptx_trace_flow(PTXProgram *program);
/** Whether every path to `later`, which can run, has passed `earlier`. */
int ff_convert_ptx_dominates(const PTXProgram *program, const PTXStatement *earlier,
                             const PTXStatement *later);

/** Lets statements read an original in the place of its copy, and keeps only those needed. */
void ff_convert_ptx_prune(PTXProgram *program);

/** The register that is read in the place of this one, which may be itself. */
static inline int ptx_original(const PTXProgram *program, int reg)
{
    while (program->registers[reg].original)
        reg = program->registers[reg].original;
    return reg;
}

/** Writes the statements that are kept, one on each line. */
int ff_convert_ptx_print_body(AVBPrint *out, const PTXProgram *program);
/** Writes a part of the head or the tail, without indents and empty lines. */
int ff_convert_ptx_print_lines(AVBPrint *out, const PTXProgram *program, PTXText text);

#endif /* AVFILTER_CONVERT_CUDA_PTX_STEPS_H */
