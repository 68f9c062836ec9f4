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
 * A kernel's PTX as a list of statements, and what the steps of steps.h have found out about each.
 *
 * Only the instructions listed in decode.c are understood. Any other is opaque: it is taken to
 * read and write every register that it names, to jump to every label that it names, and to have
 * effects of its own. So an unknown instruction can make a module longer, but never wrong.
 */

#ifndef AVFILTER_CONVERT_CUDA_PTX_PROGRAM_H
#define AVFILTER_CONVERT_CUDA_PTX_PROGRAM_H

#include <stdint.h>

#include "text.h"

#define PTX_MAX_OPERANDS 5
#define PTX_MAX_FAMILIES 16

enum PTXKind {
    PTX_OPAQUE,    ///< an instruction that is not understood, or a whole scope in braces
    PTX_DIRECTIVE, ///< a declaration or a source position, which stays even in dead code
    PTX_LABEL,
    PTX_PURE,   ///< an instruction that only sets its results
    PTX_EFFECT, ///< one that does more, such as a store, and then goes on to the next
    PTX_BRANCH,
    PTX_RETURN,
};

/** A register, a number or a name. Of an address, it is the base; a vector is several operands. */
typedef struct PTXOperand {
    PTXText text;
    int reg; ///< index into the registers; 0 if it is none
} PTXOperand;

typedef struct PTXStatement {
    enum PTXKind kind;
    PTXText text; ///< with its guard and semicolon; of a label, only the name

    /* Of an instruction that is understood. */
    PTXText opcode;              ///< with its modifiers: "mul.lo.s32"
    int guard, guard_negated;    ///< the register of "@%p" or "@!%p", or 0
    int target;                  ///< of a branch: the index of the label's statement
    int has_vector;              ///< some operands are in braces
    int nb_results, nb_operands; ///< results come first
    PTXOperand operands[PTX_MAX_OPERANDS];

    /* Of a label. */
    int is_entry; ///< an opaque statement or a jump table names it, so control may start here

    /* Found by the steps. */
    int copied; ///< the operand that the result is a copy of, or 0
    int block;  ///< index into the blocks; 0 if the statement never runs
    int kept;   ///< it goes into the module
} PTXStatement;

/** The registers of one declaration, such as ".reg .b32 %r<100>;". They have the same type. */
typedef struct PTXFamily {
    PTXText prefix;
    int first, count; ///< their place among the registers
    int is_predicate;
} PTXFamily;

typedef struct PTXRegister {
    PTXText name;
    int family;
    /**
     * The only statement that writes it. NULL if there are several or none, or if that one has a
     * guard, or if an opaque statement names the register.
     */
    const PTXStatement *definition;
    int written; ///< some statement may write it

    /* Found by the steps. */
    int known; ///< it always holds the value below, which for a predicate is 0 or 1
    uint32_t value;
    int read_early; ///< some path reaches a read without passing the definition
    int original;   ///< a register that is read in its place, or 0
    int live;       ///< a statement that is kept reads it
} PTXRegister;

typedef struct PTXLabel {
    PTXText name;
    int statement;
} PTXLabel;

/** Statements that are entered only at the first, and left by a branch only at the last. */
typedef struct PTXBlock {
    int first;         ///< index of the first statement
    int successors[2]; ///< the blocks that can come next, or 0
    int dominator;     ///< the last block that every path to this one passes; it has a lower index
} PTXBlock;

typedef struct PTXProgram {
    void *log;
    const uint32_t *words; ///< the values of the placeholders
    int nb_words;

    PTXText head;      ///< all before the kernel's opening brace
    PTXText signature; ///< the end of the head, from ".entry" on
    PTXText tail;      ///< all after its closing brace

    PTXStatement *statements;
    int nb_statements;
    PTXFamily families[PTX_MAX_FAMILIES];
    int nb_families;
    PTXRegister *registers; ///< [0] stands for no register
    int nb_registers;
    PTXLabel *labels; ///< sorted by name
    int nb_labels;
    PTXBlock *blocks; ///< [0] is empty, and leads to the kernel's start and to each entry label
    int nb_blocks;
} PTXProgram;

/** Logs why the module cannot be made, with the line of `where`. @return AVERROR_INVALIDDATA */
int ff_convert_ptx_refuse(const PTXProgram *program, const char *where, const char *reason);

void ff_convert_ptx_free(PTXProgram *program);

#endif /* AVFILTER_CONVERT_CUDA_PTX_PROGRAM_H */
