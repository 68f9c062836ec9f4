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
 * Removes copies and dead code.
 *
 * After "mov b, a", a read of b can become a read of a only if a has not changed since. That each
 * has one definition is not enough, for a loop can carry an old value round:
 *
 *     loop:  ld a, [p];  sub d, a, b;  mov b, a;  bra loop;
 *
 * It is enough if a's definition also dominates the copy, and the copy dominates every read of b.
 * For suppose that a path led from a's definition to a read, round the copy. The kernel's first
 * arrival at that definition comes before any copy, so from there the read could be reached with
 * no copy at all, which the second condition forbids.
 */

#include "steps.h"

#define MAX_READS (PTX_MAX_OPERANDS + 1)

/** Lists the registers that an understood instruction still reads. Some entries may be 0. */
static int list_reads(int reads[MAX_READS], const PTXProgram *program,
                      const PTXStatement *statement)
{
    int count = 0;

    if (ptx_runs(program, statement) == PTX_SOMETIMES)
        reads[count++] = statement->guard;
    for (int i = statement->nb_results; i < statement->nb_operands; i++)
        if (!statement->copied || i == statement->copied)
            reads[count++] = statement->operands[i].reg;
    return count;
}

static void find_early_reads(PTXProgram *program, const PTXStatement *statement)
{
    int reads[MAX_READS];

    for (int i = list_reads(reads, program, statement) - 1; i >= 0; i--) {
        PTXRegister *reg = &program->registers[reads[i]];

        if (reg->definition && reg->definition->copied &&
            !ff_convert_ptx_dominates(program, reg->definition, statement))
            reg->read_early = 1;
    }
}

static void bypass_copy(PTXProgram *program, const PTXStatement *statement)
{
    const int source            = statement->operands[statement->copied].reg;
    const PTXRegister *original = &program->registers[source];
    PTXRegister *copy           = &program->registers[statement->operands[0].reg];

    if (copy->definition && !copy->read_early && copy->family == original->family &&
        original->definition && ff_convert_ptx_dominates(program, original->definition, statement))
        copy->original = source;
}

static int is_needed(const PTXProgram *program, const PTXStatement *statement)
{
    int needed = statement->kind != PTX_PURE && statement->kind != PTX_LABEL;

    for (int i = 0; i < statement->nb_results; i++)
        needed |= program->registers[statement->operands[i].reg].live;
    return needed;
}

static void keep(PTXProgram *program, PTXStatement *statement)
{
    PTXText rest = statement->text;
    int reads[MAX_READS];

    statement->kept = 1;
    if (statement->kind == PTX_BRANCH)
        program->statements[statement->target].kept = 1;
    if (statement->kind == PTX_OPAQUE) {
        for (PTXText name; ff_convert_ptx_next_name(&name, &rest);)
            program->registers[ff_convert_ptx_find_register(program, name)].live = 1;
    } else if (!ptx_is_constant(program, statement)) {
        for (int i = list_reads(reads, program, statement) - 1; i >= 0; i--)
            program->registers[ptx_original(program, reads[i])].live = 1;
    }
}

/** Keeps the statements with effects, and those that write a register which a kept one reads. */
static void keep_instructions(PTXProgram *program)
{
    // Going backwards, one round finds all but the values that come from lower in the text.
    for (int changed = 1; changed;) {
        changed = 0;
        for (int i = program->nb_statements - 1; i >= 0; i--) {
            PTXStatement *statement = &program->statements[i];

            if (statement->block && !statement->kept && is_needed(program, statement)) {
                keep(program, statement);
                changed = 1;
            }
        }
    }
}

/** Keeps the directives, and the labels that something other than a branch refers to. */
static void keep_declarations(PTXProgram *program)
{
    PTXText rest = program->tail;

    for (int i = 0; i < program->nb_statements; i++) {
        PTXStatement *statement = &program->statements[i];

        statement->kept |= statement->kind == PTX_DIRECTIVE || statement->is_entry;
        // A jump table's name is written as a label.
        if (i && statement[-1].kind == PTX_LABEL &&
            ptx_is(ptx_word_at(statement->text.start), ".branchtargets"))
            statement[-1].kept = 1;
    }
    // Sections of debugging information follow the kernel.
    for (PTXText name; ff_convert_ptx_next_name(&name, &rest);) {
        PTXStatement *label = ff_convert_ptx_find_label(program, name);

        if (label)
            label->kept = 1;
    }
}

void ff_convert_ptx_prune(PTXProgram *program)
{
    for (int i = 0; i < program->nb_statements; i++)
        if (program->statements[i].block)
            find_early_reads(program, &program->statements[i]);
    for (int i = 0; i < program->nb_statements; i++)
        if (program->statements[i].block && program->statements[i].copied)
            bypass_copy(program, &program->statements[i]);
    keep_instructions(program);
    keep_declarations(program);
}
