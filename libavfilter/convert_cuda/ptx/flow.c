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
 * The flow of control that is left once the guards are known: its blocks, and which of them
 * dominate others. A block dominates another if every path to the other goes through it.
 */

#include "libavutil/error.h"
#include "libavutil/mem.h"

#include "steps.h"

/** The block that begins at a statement, made if it is new. It is 0 past the last statement. */
static int reach(PTXProgram *program, int first, int from)
{
    if (first == program->nb_statements)
        return 0;
    if (!program->statements[first].block) {
        program->statements[first].block      = program->nb_blocks;
        program->blocks[program->nb_blocks++] = (PTXBlock){ .first = first, .dominator = from };
    }
    return program->statements[first].block;
}

static void walk_block(PTXProgram *program, int index)
{
    PTXBlock *block = &program->blocks[index];

    for (int i = block->first; i < program->nb_statements; i++) {
        PTXStatement *statement = &program->statements[i];
        const enum PTXRuns runs = ptx_runs(program, statement);

        if (statement->kind == PTX_LABEL && i > block->first) {
            block->successors[0] = reach(program, i, index);
            return;
        }
        statement->block = runs == PTX_NEVER ? 0 : index;
        if (statement->kind == PTX_BRANCH && runs != PTX_NEVER) {
            block->successors[0] = reach(program, statement->target, index);
            if (runs == PTX_SOMETIMES)
                block->successors[1] = reach(program, i + 1, index);
            return;
        }
        if (statement->kind == PTX_RETURN && runs == PTX_ALWAYS)
            return;
    }
}

/** The last block that dominates both, as far as is known. */
static int common_dominator(const PTXBlock *blocks, int a, int b)
{
    while (a != b) {
        if (a > b)
            a = blocks[a].dominator;
        else
            b = blocks[b].dominator;
    }
    return a;
}

/**
 * The first guess at a block's dominator is the block from which it was found. The guess moves up
 * until it dominates every block that leads there.
 */
static void find_dominators(PTXBlock *blocks, int nb_blocks)
{
    for (int changed = 1; changed;) {
        changed = 0;
        for (int from = 1; from < nb_blocks; from++) {
            for (int i = 0; i < 2; i++) {
                PTXBlock *to        = &blocks[blocks[from].successors[i]];
                const int dominator = common_dominator(blocks, to->dominator, from);

                changed |= dominator != to->dominator;
                to->dominator = dominator;
            }
        }
    }
}

int ff_convert_ptx_trace_flow(PTXProgram *program)
{
    program->blocks = av_calloc(program->nb_statements + 1, sizeof(*program->blocks));
    if (!program->blocks)
        return AVERROR(ENOMEM);
    program->nb_blocks = 1;

    reach(program, 0, 0);
    for (int i = 0; i < program->nb_statements; i++)
        if (program->statements[i].is_entry)
            reach(program, i, 0);
    for (int i = 1; i < program->nb_blocks; i++)
        walk_block(program, i);
    find_dominators(program->blocks, program->nb_blocks);
    return 0;
}

int ff_convert_ptx_dominates(const PTXProgram *program, const PTXStatement *earlier,
                             const PTXStatement *later)
{
    if (earlier->block == later->block)
        return earlier < later;
    return earlier->block &&
           common_dominator(program->blocks, earlier->block, later->block) == earlier->block;
}
