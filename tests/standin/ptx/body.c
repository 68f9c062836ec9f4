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
 * Decodes a kernel's body: registers, labels and instructions. Inner braces open no new scope.
 */

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "../internal.h"
#include "decoder.h"
#include "opcodes.h"

/** What a register holds until it is written: NaN as a float or a half, and no valid address. */
#define POISON 0xFFDEFEACFFDEFEAC

/** Each operand may have braces round it. */
#define MAX_SHAPE (3 * MAX_OPERANDS)

static const char *const fixed_slots[SLOT_FIXED_NB] = {
    [SLOT_TRUE] = "1",           [SLOT_THREAD] = "%tid.x",    [SLOT_BLOCK_THREADS] = "%ntid.x",
    [SLOT_BLOCK_X] = "%ctaid.x", [SLOT_BLOCK_Y] = "%ctaid.y", [SLOT_BLOCKS_ACROSS] = "%nctaid.x",
};

static int is_in_a_family(const Decoder *decoder, Word word)
{
    Word stem = word;
    const Name *family;

    while (stem.length && isdigit((unsigned char)stem.text[stem.length - 1]))
        stem.length--;
    family = stem.length < word.length ? ptx_find_name(&decoder->families, stem) : NULL;
    return family && strtoull(stem.text + stem.length, NULL, 10) < family->value;
}

/** A word gets its slot when it is first used, since few of the declared registers ever are. */
static Name *name_of(Decoder *decoder, Word word)
{
    Names *slots = &decoder->kernel->slots;
    Name *name   = ptx_find_name(slots, word);
    uint64_t number;

    if (name)
        return name;
    if (ptx_word_as_number(word, &number))
        return ptx_add_name(slots, word, NAME_CONSTANT, number);
    if (is_in_a_family(decoder, word))
        return ptx_add_name(slots, word, NAME_REGISTER, POISON);
    if ((name = ptx_find_name(&decoder->variables, word)))
        return ptx_add_name(slots, word, NAME_CONSTANT, name->value);
    return ptx_add_name(slots, word, NAME_UNDEFINED, 0);
}

static int take_slot(Decoder *decoder)
{
    const Name *name = name_of(decoder, ptx_take(&decoder->scanner));

    return name - decoder->kernel->slots.entries;
}

static void read_registers(Decoder *decoder)
{
    Scanner *scanner = &decoder->scanner;

    ptx_take(scanner); // the type, which each instruction gives again
    do {
        const Word word = ptx_take(scanner);

        if (ptx_accept(scanner, "<")) {
            ptx_add_name(&decoder->families, word, NAME_REGISTER, ptx_take_number(scanner));
            ptx_expect(scanner, ">");
        } else {
            ptx_add_name(&decoder->kernel->slots, word, NAME_REGISTER, POISON);
        }
    } while (ptx_accept(scanner, ","));
    ptx_expect(scanner, ";");
}

static void define_label(Decoder *decoder, Word word)
{
    Name *label = name_of(decoder, word);

    if (label->kind != NAME_UNDEFINED)
        PTX_ABORT(decoder->scanner.line, "'%.*s' is defined twice", SPELL(word));
    label->kind  = NAME_LABEL;
    label->value = decoder->kernel->nb_instructions;
}

/**
 * Reads the operands' slots, and their shape as ptx_find_opcode() takes it.
 * @return 0 if they are in a form that no known instruction has
 */
static int read_operands(Decoder *decoder, Instruction *instruction, char *shape)
{
    Scanner *scanner = &decoder->scanner;

    if (ptx_accept(scanner, ";"))
        return 1;
    do {
        int is_address;

        if (instruction->nb_operands == MAX_OPERANDS)
            return 0;
        if (ptx_accept(scanner, "{"))
            *shape++ = '{';
        is_address                                             = ptx_accept(scanner, "[");
        *shape++                                               = is_address ? '@' : '.';
        instruction->operands[instruction->nb_operands++].slot = take_slot(decoder);
        if (is_address && ptx_accept(scanner, "+"))
            instruction->offset = ptx_take_number(scanner);
        if (is_address && !ptx_accept(scanner, "]"))
            return 0;
        if (ptx_accept(scanner, "}"))
            *shape++ = '}';
    } while (ptx_accept(scanner, ","));
    return ptx_accept(scanner, ";");
}

/** The type that a letter of Opcode.operands stands for. */
static Type operand_type(int letter, const Suffixes *suffixes)
{
    const Type first = suffixes->types[0];

    switch (letter) {
    case 't':
        return first;
    case 's':
        return suffixes->types[1];
    case 'w':
        return (Type){ 2 * first.bits, first.is_signed };
    case 'h':
        return (Type){ first.bits / 2 };
    case 'p':
        return (Type){ 1 };
    case 'd':
    case '@':
        return (Type){ 64 };
    default:
        return (Type){ 32 };
    }
}

static void type_operands(const Decoder *decoder, Instruction *instruction, const char *letters,
                          const Suffixes *suffixes)
{
    Operand *operand = instruction->operands;

    for (; *letters; letters++) {
        const int letter = (unsigned char)*letters;
        const Name *name;

        if (letter == '{' || letter == '}')
            continue;
        name = &decoder->kernel->slots.entries[operand->slot];
        if (isupper(letter) && name->kind != NAME_REGISTER)
            PTX_ABORT(instruction->line, "'%.*s' is not a register", SPELL(name->word));
        if (letter == 'l' && name->kind != NAME_LABEL && name->kind != NAME_UNDEFINED)
            PTX_ABORT(instruction->line, "'%.*s' is not a label", SPELL(name->word));
        if (letter != 'l' && name->kind != NAME_REGISTER && name->kind != NAME_CONSTANT)
            PTX_ABORT(instruction->line, "unknown operand '%.*s'", SPELL(name->word));
        operand++->type = operand_type(tolower(letter), suffixes);
    }
}

static void append_instruction(PTXKernel *kernel, Instruction instruction)
{
    kernel->instructions =
        ptx_grow(kernel->instructions, kernel->nb_instructions, sizeof(instruction));
    kernel->instructions[kernel->nb_instructions++] = instruction;
}

static void read_instruction(Decoder *decoder, Word mnemonic, int guard, int runs_if)
{
    Instruction instruction = { .line = decoder->scanner.line, .guard = guard, .runs_if = runs_if };
    char shape[MAX_SHAPE + 1] = "";
    const Opcode *opcode;
    Suffixes suffixes;

    if (!read_operands(decoder, &instruction, shape) ||
        !(opcode = ptx_find_opcode(mnemonic, shape, &suffixes)))
        PTX_ABORT(instruction.line, "unknown instruction '%.*s'",
                  (int)strcspn(mnemonic.text, ";\n"), mnemonic.text);
    if (decoder->version < opcode->version || decoder->target < opcode->target)
        PTX_ABORT(instruction.line, "%s needs .version %d.%d and .target sm_%d", opcode->mnemonic,
                  opcode->version / 10, opcode->version % 10, opcode->target);

    type_operands(decoder, &instruction, opcode->operands, &suffixes);
    instruction.action  = opcode->action;
    instruction.compute = opcode->compute;
    instruction.space   = suffixes.space;
    instruction.bits    = suffixes.types[0].bits;
    append_instruction(decoder->kernel, instruction);
}

static void read_statement(Decoder *decoder)
{
    Scanner *scanner = &decoder->scanner;

    if (ptx_accept(scanner, ".reg")) {
        read_registers(decoder);
    } else if (ptx_accept(scanner, ".pragma")) {
        ptx_take(scanner);
        ptx_expect(scanner, ";");
    } else if (ptx_accept(scanner, "@")) {
        const int runs_if = !ptx_accept(scanner, "!");
        const int guard   = take_slot(decoder);

        read_instruction(decoder, ptx_take(scanner), guard, runs_if);
    } else {
        const Word word = ptx_take(scanner);

        if (ptx_accept(scanner, ":"))
            define_label(decoder, word);
        else
            read_instruction(decoder, word, SLOT_TRUE, 1);
    }
}

void ptx_decode_body(Decoder *decoder)
{
    Scanner *scanner  = &decoder->scanner;
    PTXKernel *kernel = decoder->kernel;

    for (int i = 0; i < SLOT_FIXED_NB; i++)
        ptx_add_name(&kernel->slots, ptx_word(fixed_slots[i]), NAME_CONSTANT, i == SLOT_TRUE);

    ptx_expect(scanner, "{");
    for (int depth = 1; depth;) {
        if (ptx_accept(scanner, "{"))
            depth++;
        else if (ptx_accept(scanner, "}"))
            depth--;
        else
            read_statement(decoder);
    }
    // The end of the body returns too.
    append_instruction(kernel,
                       (Instruction){ .action = ACTION_RETURN, .guard = SLOT_TRUE, .runs_if = 1 });

    for (int i = 0; i < kernel->slots.count; i++)
        if (kernel->slots.entries[i].kind == NAME_UNDEFINED)
            PTX_ABORT(scanner->line, "'%.*s' was never defined",
                      SPELL(kernel->slots.entries[i].word));
    free(decoder->families.entries);
    decoder->families = (Names){ 0 };
}
