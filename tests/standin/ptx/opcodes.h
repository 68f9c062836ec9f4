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
 * The instruction set: which mnemonics exist, what operands they take, and what they compute.
 */

#ifndef TESTS_STANDIN_PTX_OPCODES_H
#define TESTS_STANDIN_PTX_OPCODES_H

#include "program.h"

/**
 * One form of an instruction.
 *
 * In the mnemonic, I stands for any integer type, T for any type, and S for a space.
 *
 * The operands have a letter each, a capital if the operand is written. The letter gives its type:
 * t the mnemonic's first I or T, s its second, w twice the size of t, h half of it, u 32 bits
 * unsigned, f a float, d any 64 bits, p a predicate. l is a label, @ an address in brackets, and
 * braces enclose a vector.
 */
typedef struct Opcode {
    const char *mnemonic, *operands;
    enum Action action;
    Compute *compute;
    int version, target; ///< the least that a module must declare, as 78 for 7.8 and 90 for sm_90
} Opcode;

/** What the capitals in an opcode's mnemonic stood for. */
typedef struct Suffixes {
    Type types[2];
    int nb_types;
    enum Space space;
} Suffixes;

/**
 * @param shape  the operands, as in Opcode, with a dot in place of each letter
 * @return NULL if there is no such instruction
 */
const Opcode *ptx_find_opcode(Word mnemonic, const char *shape, Suffixes *suffixes);

/** The type that a word such as "u32" names. Its size is 0 if there is none. */
Type ptx_type(Word name);

extern const char *const ptx_space_names[SPACE_NB];

#endif /* TESTS_STANDIN_PTX_OPCODES_H */
