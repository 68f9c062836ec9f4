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
 * The instructions that are understood. The mnemonic, each modifier and the shape of the operands
 * must all be listed here, or the instruction stays opaque.
 */

#include "libavutil/macros.h"

#include "steps.h"

/**
 * A shape has a letter for each operand:
 *   d  a register that is written       D  the same, or a vector of them
 *   s  a register, number or name       S  the same, or a vector of them
 *   a  an address: [s] or [s+number]    l  a label
 */
typedef struct Form {
    const char *mnemonic, *shape;
    enum PTXKind kind;
} Form;

/** The most frequent come first. */
static const Form forms[] = {
    { "selp", "dsss", PTX_PURE }, { "mov", "DS", PTX_PURE },     { "setp", "dss", PTX_PURE },
    { "bra", "l", PTX_BRANCH },   { "ld", "Da", PTX_PURE },      { "add", "dss", PTX_PURE },
    { "fma", "dsss", PTX_PURE },  { "cvt", "ds", PTX_PURE },     { "or", "dss", PTX_PURE },
    { "shl", "dss", PTX_PURE },   { "mul", "dss", PTX_PURE },    { "prmt", "dsss", PTX_PURE },
    { "and", "dss", PTX_PURE },   { "sub", "dss", PTX_PURE },    { "shr", "dss", PTX_PURE },
    { "mad", "dsss", PTX_PURE },  { "st", "aS", PTX_EFFECT },    { "min", "dss", PTX_PURE },
    { "max", "dss", PTX_PURE },   { "xor", "dss", PTX_PURE },    { "not", "ds", PTX_PURE },
    { "neg", "ds", PTX_PURE },    { "abs", "ds", PTX_PURE },     { "div", "dss", PTX_PURE },
    { "rem", "dss", PTX_PURE },   { "bfe", "dsss", PTX_PURE },   { "bfi", "dssss", PTX_PURE },
    { "shf", "dsss", PTX_PURE },  { "popc", "ds", PTX_PURE },    { "clz", "ds", PTX_PURE },
    { "rcp", "ds", PTX_PURE },    { "sqrt", "ds", PTX_PURE },    { "rsqrt", "ds", PTX_PURE },
    { "lg2", "ds", PTX_PURE },    { "ex2", "ds", PTX_PURE },     { "sin", "ds", PTX_PURE },
    { "cos", "ds", PTX_PURE },    { "cvta", "ds", PTX_PURE },    { "shfl", "dssss", PTX_EFFECT },
    { "red", "as", PTX_EFFECT },  { "atom", "das", PTX_EFFECT }, { "prefetch", "a", PTX_EFFECT },
    { "bar", "s", PTX_EFFECT },   { "ret", "", PTX_RETURN },
};

/**
 * Modifiers that give an instruction no effect and no operand beyond those of its form. Among
 * those left out are cc, which sets the carry, and volatile and acquire, which order loads.
 */
// clang-format off
static const char *const modifiers[] = {
    "b32", "f32", "s32", "u32", "pred", "b64", "s64", "u64", "b16", "s16", "u16", "f16",
    "b8", "s8", "u8", "v2", "v4",
    "rn", "rz", "rm", "rp", "rni", "rzi", "rmi", "rpi", "sat", "ftz", "approx", "lo", "hi", "wide",
    "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan",
    "uni", "global", "param", "shared", "const", "local", "nc", "to", "L2",
    "l", "r", "wrap", "clamp", "sync", "warp", "idx", "up", "down", "bfly",
    "add", "min", "max", "and", "or", "xor",
};
// clang-format on

static int is_modifier(PTXText name)
{
    for (int i = 0; i < FF_ARRAY_ELEMS(modifiers); i++)
        if (ptx_is(name, modifiers[i]))
            return 1;
    return 0;
}

static const Form *find_form(PTXText opcode)
{
    const PTXText mnemonic = ptx_name_at(opcode.start);

    for (PTXText part = mnemonic; part.end < opcode.end;)
        if (!is_modifier(part = ptx_name_at(part.end + 1)))
            return NULL;
    for (int i = 0; i < FF_ARRAY_ELEMS(forms); i++)
        if (ptx_is(mnemonic, forms[i].mnemonic))
            return &forms[i];
    return NULL;
}

/** A place in an instruction. The functions that move it return 0 if the text does not fit. */
typedef struct Reader {
    const PTXProgram *program;
    PTXStatement *statement;
    const char *at;
} Reader;

static int accept_char(Reader *reader, char c)
{
    reader->at = ptx_skip_space(reader->at);
    if (*reader->at != c)
        return 0;
    reader->at++;
    return 1;
}

static PTXText read_name(Reader *reader)
{
    const PTXText name = ptx_name_at(ptx_skip_space(reader->at));

    reader->at = name.end;
    return name;
}

static int read_number(Reader *reader)
{
    accept_char(reader, '-');
    return av_isdigit(*read_name(reader).start);
}

static int read_scalar(Reader *reader, int is_result)
{
    PTXStatement *statement = reader->statement;
    PTXOperand operand      = { { reader->at = ptx_skip_space(reader->at) } };

    if (*reader->at == '-' || av_isdigit(*reader->at)) {
        if (!read_number(reader))
            return 0;
    } else {
        const PTXText name = read_name(reader);

        operand.reg = ff_convert_ptx_find_register(reader->program, name);
        if (!operand.reg) {
            if (!ptx_length(name) || ff_convert_ptx_find_label(reader->program, name))
                return 0;
            reader->at = ptx_word_at(name.start).end; // as in %tid.x
        }
    }
    if ((is_result && !operand.reg) || statement->nb_operands == PTX_MAX_OPERANDS)
        return 0;
    operand.text.end                              = reader->at;
    statement->operands[statement->nb_operands++] = operand;
    statement->nb_results += is_result;
    return 1;
}

static int read_scalar_or_vector(Reader *reader, int is_result)
{
    if (!accept_char(reader, '{'))
        return read_scalar(reader, is_result);
    reader->statement->has_vector = 1;
    do {
        if (!read_scalar(reader, is_result))
            return 0;
    } while (accept_char(reader, ','));
    return accept_char(reader, '}');
}

static int read_address(Reader *reader)
{
    return accept_char(reader, '[') && read_scalar(reader, 0) &&
           (!accept_char(reader, '+') || read_number(reader)) && accept_char(reader, ']');
}

/** The target is -1 if there is no such label. */
static int read_target(Reader *reader)
{
    const PTXStatement *label = ff_convert_ptx_find_label(reader->program, read_name(reader));

    reader->statement->target = label ? (int)(label - reader->program->statements) : -1;
    return 1;
}

static int read_operand(Reader *reader, char shape)
{
    switch (shape) {
    case 'a':
        return read_address(reader);
    case 'l':
        return read_target(reader);
    case 'D':
    case 'S':
        return read_scalar_or_vector(reader, shape == 'D');
    default:
        return read_scalar(reader, shape == 'd');
    }
}

static int read_instruction(Reader *reader)
{
    PTXStatement *statement = reader->statement;
    const Form *form;

    if (accept_char(reader, '@')) {
        statement->guard_negated = accept_char(reader, '!');
        if (!(statement->guard = ff_convert_ptx_find_register(reader->program, read_name(reader))))
            return 0;
    }
    statement->opcode = ptx_word_at(ptx_skip_space(reader->at));
    reader->at        = statement->opcode.end;
    if (!(form = find_form(statement->opcode)))
        return 0;
    statement->kind = form->kind;
    for (const char *shape = form->shape; *shape; shape++)
        if ((shape > form->shape && !accept_char(reader, ',')) || !read_operand(reader, *shape))
            return 0;
    return accept_char(reader, ';');
}

/** @param statement  NULL if it may also leave the old value in place */
static void note_write(PTXRegister *reg, PTXText name, const PTXStatement *statement)
{
    reg->name       = name;
    reg->definition = reg->written ? NULL : statement;
    reg->written    = 1;
}

/** Assumes the worst of each register and label in a text that is not understood. */
static int note_names(PTXProgram *program, PTXText text)
{
    const char *table = ff_convert_ptx_find_word(text, ".branchtargets");

    if (table && memchr(table, '<', text.end - table))
        return ff_convert_ptx_refuse(program, table, "a jump table does not spell out its labels");
    for (PTXText name; ff_convert_ptx_next_name(&name, &text);) {
        PTXStatement *label = ff_convert_ptx_find_label(program, name);

        note_write(&program->registers[ff_convert_ptx_find_register(program, name)], name, NULL);
        if (label)
            label->is_entry = 1;
    }
    return 0;
}

static int decode_statement(PTXProgram *program, PTXStatement *statement)
{
    const PTXText text = statement->text;
    Reader reader      = { program, statement, text.start };

    if (statement->kind == PTX_LABEL)
        return 0;
    if (statement->kind == PTX_DIRECTIVE)
        return note_names(program, text);
    if (!read_instruction(&reader)) {
        *statement = (PTXStatement){ PTX_OPAQUE, text };
        return note_names(program, text);
    }
    if (statement->target < 0)
        return ff_convert_ptx_refuse(program, text.start, "a branch leads to an unknown label");
    for (int i = 0; i < statement->nb_results; i++)
        note_write(&program->registers[statement->operands[i].reg], statement->operands[i].text,
                   statement->guard ? NULL : statement);
    return 0;
}

int ff_convert_ptx_decode(PTXProgram *program)
{
    int ret = 0;

    for (int i = 0; i < program->nb_statements && ret >= 0; i++)
        ret = decode_statement(program, &program->statements[i]);
    return ret;
}
