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
 * A decoded module. Each name or number that a kernel mentions has a slot, and each thread has its
 * own copy of the slots, so registers, constants, addresses and labels are all read alike.
 */

#ifndef TESTS_STANDIN_PTX_PROGRAM_H
#define TESTS_STANDIN_PTX_PROGRAM_H

#include <stdint.h>

#include "interpreter.h"
#include "names.h"

#define MAX_OPERANDS 5

/** Holds every value of every type, so that one expression serves signed and unsigned types. */
typedef __int128 Value;

typedef struct Type {
    uint8_t bits, is_signed;
} Type;

enum Space {
    SPACE_GLOBAL,
    SPACE_SHARED,
    SPACE_PARAM,
    SPACE_CONST,
    SPACE_NB
};

/** Where a space other than the global one starts. They lie apart, so a mix-up is a stray access.
 */
#define SPACE_BASE(space) ((uint32_t)(space) << 24)

/** The first slots of every kernel. */
enum FixedSlot {
    SLOT_TRUE, ///< the guard of an instruction that has none
    SLOT_THREAD,
    SLOT_BLOCK_THREADS,
    SLOT_BLOCK_X,
    SLOT_BLOCK_Y,
    SLOT_BLOCKS_ACROSS,
    SLOT_FIXED_NB
};

enum Action {
    ACTION_COMPUTE,
    ACTION_SPLIT,
    ACTION_LOAD,
    ACTION_STORE,
    ACTION_REDUCE,
    ACTION_PREFETCH,
    ACTION_BRANCH,
    ACTION_RETURN,
    ACTION_SYNC_BLOCK,
    ACTION_SYNC_WARP,
    ACTION_SHUFFLE,
    ACTION_WAIT_FOR_GRID
};

/**
 * @param in    the operands after the first
 * @param bits  the size of the instruction's type
 */
typedef uint64_t Compute(const Value *in, int bits);

typedef struct Operand {
    int slot;
    Type type;
} Operand;

typedef struct Instruction {
    Compute *compute;
    Operand operands[MAX_OPERANDS]; ///< in the order of the text, with a vector's one by one
    int offset;                     ///< is added to the operand that is an address
    int guard;                      ///< the slot of the predicate that decides whether it runs
    int line;
    uint8_t runs_if; ///< the value that the guard must have
    uint8_t action, space, bits, nb_operands;
} Instruction;

struct PTXKernel {
    PTXKernel *next;
    const PTXModule *module;
    Word name;
    size_t parameter_bytes;
    int max_threads;
    Names slots; ///< with the values that a thread starts from
    Instruction *instructions;
    int nb_instructions;
};

struct PTXModule {
    PTXKernel *kernels;
    uint8_t *constants;
    size_t constant_bytes;
};

#endif /* TESTS_STANDIN_PTX_PROGRAM_H */
