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
 * Writes out what the steps of steps.h have left, with numbers for the placeholders.
 */

#include <inttypes.h>

#include "steps.h"

static void append(AVBPrint *out, PTXText text)
{
    av_bprint_append_data(out, text.start, ptx_length(text));
}

/** Changes nothing but the placeholders. */
static int print_text(AVBPrint *out, const PTXProgram *program, PTXText text)
{
    PTXText rest = text;

    for (PTXText name; ff_convert_ptx_next_name(&name, &rest);) {
        const int word = ff_convert_ptx_placeholder(name);

        if (word >= program->nb_words)
            return ff_convert_ptx_refuse(program, name.start, "a placeholder has no value");
        if (word >= 0) {
            append(out, (PTXText){ text.start, name.start });
            av_bprintf(out, "0x%" PRIx32, program->words[word]);
            text.start = name.end;
        }
    }
    append(out, text);
    return 0;
}

static int print_operand(AVBPrint *out, const PTXProgram *program, const PTXOperand *operand)
{
    const int original = ptx_original(program, operand->reg);

    if (!operand->reg)
        return print_text(out, program, operand->text);
    append(out, original == operand->reg ? operand->text : program->registers[original].name);
    return 0;
}

static void print_guard(AVBPrint *out, const PTXProgram *program, const PTXStatement *statement)
{
    const int original = ptx_original(program, statement->guard);

    if (ptx_runs(program, statement) == PTX_ALWAYS)
        return;
    if (original == statement->guard) {
        append(out, (PTXText){ statement->text.start, statement->opcode.start });
    } else {
        av_bprintf(out, statement->guard_negated ? "@!" : "@");
        append(out, program->registers[original].name);
        av_bprintf(out, " ");
    }
}

static void print_constant(AVBPrint *out, const PTXProgram *program, const PTXRegister *reg)
{
    av_bprintf(out, "mov.%s %.*s, 0x%" PRIx32 ";",
               program->families[reg->family].is_predicate ? "pred" : "b32", ptx_length(reg->name),
               reg->name.start, reg->value);
}

static int print_copy(AVBPrint *out, const PTXProgram *program, const PTXStatement *statement)
{
    const PTXText type   = { ptx_name_at(statement->opcode.start).end, statement->opcode.end };
    const PTXText result = statement->operands[0].text;
    int ret;

    av_bprintf(out, "mov%.*s %.*s, ", ptx_length(type), type.start, ptx_length(result),
               result.start);
    ret = print_operand(out, program, &statement->operands[statement->copied]);
    av_bprintf(out, ";");
    return ret;
}

static int print_instruction(AVBPrint *out, const PTXProgram *program,
                             const PTXStatement *statement)
{
    const char *rest = statement->opcode.start;
    int ret          = 0;

    print_guard(out, program, statement);
    if (ptx_is_constant(program, statement)) {
        print_constant(out, program, &program->registers[statement->operands[0].reg]);
        return 0;
    }
    if (statement->copied)
        return print_copy(out, program, statement);
    for (int i = 0; i < statement->nb_operands && ret >= 0; i++) {
        append(out, (PTXText){ rest, statement->operands[i].text.start });
        ret  = print_operand(out, program, &statement->operands[i]);
        rest = statement->operands[i].text.end;
    }
    append(out, (PTXText){ rest, statement->text.end });
    return ret;
}

int ff_convert_ptx_print_body(AVBPrint *out, const PTXProgram *program)
{
    int ret = 0;

    for (int i = 0; i < program->nb_statements && ret >= 0; i++) {
        const PTXStatement *statement = &program->statements[i];

        if (!statement->kept)
            continue;
        ret = statement->opcode.start ? print_instruction(out, program, statement)
                                      : print_text(out, program, statement->text);
        av_bprintf(out, statement->kind == PTX_LABEL ? ":\n" : "\n");
    }
    return ret;
}

int ff_convert_ptx_print_lines(AVBPrint *out, const PTXProgram *program, PTXText text)
{
    int ret = 0;

    while (ret >= 0 && (text.start = ptx_skip_space(text.start)) < text.end) {
        const char *line_break = memchr(text.start, '\n', ptx_length(text));
        const PTXText line     = { text.start, line_break ? line_break : text.end };

        ret = print_text(out, program, line);
        av_bprintf(out, "\n");
        text.start = line.end;
    }
    return ret;
}
