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
 * Constant folding, of 32-bit integers and predicates.
 *
 * A register is constant if its only definition computes a constant. That holds on every path:
 * a read that comes before the definition gets an undefined value, for which the constant will do.
 */

#include <stdlib.h>

#include "libavutil/macros.h"

#include "steps.h"

enum Type {
    TYPE_OTHER,
    TYPE_UNSIGNED,
    TYPE_SIGNED,
    TYPE_PREDICATE
};

typedef struct Value {
    int known;
    uint32_t bits;
} Value;

/** Splits "mul.lo.s32" into the operation "mul.lo" and a type. */
static enum Type split_opcode(PTXText *operation, PTXText opcode)
{
    PTXText type = { opcode.end, opcode.end };

    while (type.start > opcode.start && *type.start != '.')
        type.start--;
    *operation = (PTXText){ opcode.start, type.start };
    if (ptx_is(type, ".u32") || ptx_is(type, ".b32"))
        return TYPE_UNSIGNED;
    if (ptx_is(type, ".s32"))
        return TYPE_SIGNED;
    return ptx_is(type, ".pred") ? TYPE_PREDICATE : TYPE_OTHER;
}

static Value known(int64_t bits)
{
    return (Value){ 1, (uint32_t)bits };
}

static const Value unknown = { 0 };

/** Numbers are read only as integers, so not by an instruction of another type. */
static Value operand_value(const PTXProgram *program, const PTXOperand *operand, enum Type type)
{
    const PTXRegister *reg = &program->registers[operand->reg];
    int64_t number;
    char *end;
    int word;

    if (operand->reg)
        return (Value){ reg->known, reg->value };
    if (type == TYPE_OTHER)
        return unknown;
    word = ff_convert_ptx_placeholder(operand->text);
    if (word >= 0 && word < program->nb_words) {
        number = program->words[word];
    } else {
        number = strtoll(operand->text.start, &end, 0);
        if (end != operand->text.end || number < INT32_MIN || number > UINT32_MAX)
            return unknown;
    }
    return known(type == TYPE_PREDICATE ? !!number : number);
}

/** An operation whose sources are all known. They are extended to 64 bits as the type says. */
static Value evaluate(PTXText operation, enum Type type, const Value in[3])
{
    const int64_t a = type == TYPE_SIGNED ? (int32_t)in[0].bits : (int64_t)in[0].bits;
    const int64_t b = type == TYPE_SIGNED ? (int32_t)in[1].bits : (int64_t)in[1].bits;
    const int shift = (int)FFMIN(in[1].bits, 32);
    const struct {
        const char *operation;
        int64_t result;
    } results[] = {
        { "setp.eq", a == b },
        { "setp.ne", a != b },
        { "setp.lt", a < b },
        { "setp.le", a <= b },
        { "setp.gt", a > b },
        { "setp.ge", a >= b },
        { "not", type == TYPE_PREDICATE ? !a : ~a },
        { "and", a & b },
        { "or", a | b },
        { "xor", a ^ b },
        { "shl", (uint32_t)((uint64_t)in[0].bits << shift) },
        { "shr", a >> shift },
        { "neg", -a },
        { "add", a + b },
        { "sub", a - b },
        { "mul.lo", (uint32_t)(in[0].bits * in[1].bits) },
        { "mad.lo", (uint32_t)(in[0].bits * in[1].bits + in[2].bits) },
        { "min", FFMIN(a, b) },
        { "max", FFMAX(a, b) },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(results); i++)
        if (ptx_is(operation, results[i].operation))
            return known(results[i].result);
    if (ptx_is(operation, "bfe") && type == TYPE_UNSIGNED && b < 32 && in[2].bits < 32)
        return known(a >> b & ((1U << in[2].bits) - 1));
    return unknown;
}

static int is_value(Value value, uint32_t bits)
{
    return value.known && value.bits == bits;
}

static Value result_value(const PTXProgram *program, const PTXStatement *statement)
{
    const PTXOperand *sources  = statement->operands + 1;
    const int nb_sources       = statement->nb_operands - 1;
    Value in[PTX_MAX_OPERANDS] = { 0 };
    PTXText operation;
    const enum Type type = split_opcode(&operation, statement->opcode);
    int nb_known         = 0;

    if (statement->copied)
        return operand_value(program, &statement->operands[statement->copied], type);
    if (type == TYPE_OTHER)
        return unknown;
    for (int i = 0; i < nb_sources; i++) {
        in[i] = operand_value(program, &sources[i], type);
        nb_known += in[i].known;
    }
    if (nb_known == nb_sources)
        return evaluate(operation, type, in);

    // One source can decide the result, whatever the other is.
    if (ptx_is(operation, "and") && (is_value(in[0], 0) || is_value(in[1], 0)))
        return known(0);
    if (ptx_is(operation, "or") && type == TYPE_PREDICATE &&
        (is_value(in[0], 1) || is_value(in[1], 1)))
        return known(1);
    return unknown;
}

static int copied_operand(const PTXProgram *program, const PTXStatement *statement)
{
    const PTXText mnemonic = ptx_name_at(statement->opcode.start);

    if (ptx_is(mnemonic, "selp")) {
        const Value first = operand_value(program, &statement->operands[3], TYPE_PREDICATE);

        return !first.known ? 0 : first.bits ? 1 : 2;
    }
    return ptx_is(mnemonic, "mov");
}

/** @return whether the result has now become known */
static int fold_statement(PTXProgram *program, PTXStatement *statement)
{
    PTXRegister *result = &program->registers[statement->operands[0].reg];
    Value value;

    if (statement->kind != PTX_PURE || statement->has_vector || result->known)
        return 0;
    if (!statement->copied)
        statement->copied = copied_operand(program, statement);
    if (!result->definition)
        return 0;
    value         = result_value(program, statement);
    result->known = value.known;
    result->value = value.bits;
    return value.known;
}

void ff_convert_ptx_fold(PTXProgram *program)
{
    // A definition can stand lower in the text than its use.
    for (int changed = 1; changed;) {
        changed = 0;
        for (int i = 0; i < program->nb_statements; i++)
            changed |= fold_statement(program, &program->statements[i]);
    }
}
