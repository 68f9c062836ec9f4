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
 * Runs decoded kernels, on the same fibers and with the same checks as the host build of a kernel.
 */

#include <stdlib.h>
#include <string.h>

#include "../internal.h"
#include "opcodes.h"

#define ALL_LANES 0xFFFFFFFF
#define LAST_LANE 31

typedef struct Region {
    uint8_t *data;
    size_t size;
} Region;

typedef struct Block {
    const PTXKernel *kernel;
    Region regions[SPACE_NB]; ///< all but the global space, which is the allocations
    uint64_t *slots;          ///< those of each thread in turn
} Block;

/** The low bits, as a number of that type. */
static inline Value as_type(uint64_t bits, Type type)
{
    const int unused = 64 - type.bits;

    if (type.is_signed)
        return (int64_t)(bits << unused) >> unused;
    return bits << unused >> unused;
}

static inline Value get(const uint64_t *slots, const Operand *operand)
{
    return as_type(slots[operand->slot], operand->type);
}

/** The value is extended, since a load or a conversion may write a register wider than its type. */
static inline void set(uint64_t *slots, const Operand *operand, uint64_t bits)
{
    slots[operand->slot] = as_type(bits, operand->type);
}

/** The host memory behind an access. Aborts unless all of it is there, and aligned. */
static uint8_t *locate(const Block *block, const Instruction *instruction, uint64_t base,
                       size_t size)
{
    const uint64_t address = base + instruction->offset;
    const Region *region   = &block->regions[instruction->space];
    const char *space      = ptx_space_names[instruction->space];
    // Outside the global space an address has 32 bits.
    const uint32_t offset = address - SPACE_BASE(instruction->space);

    if (instruction->space == SPACE_GLOBAL) {
        standin_check_access(address, size);
        return (uint8_t *)(uintptr_t)address;
    }
    if (offset + size > region->size)
        PTX_ABORT(instruction->line, "%zu bytes at offset %d overrun %zu of %s memory", size,
                  (int)offset, region->size, space);
    if (offset % size)
        PTX_ABORT(instruction->line, "misaligned access of %zu bytes to %s memory", size, space);
    if (instruction->action != ACTION_LOAD && instruction->space != SPACE_SHARED)
        PTX_ABORT(instruction->line, "write to %s memory", space);
    return region->data + offset;
}

static void load(const Block *block, const Instruction *instruction, uint64_t *slots)
{
    const Operand *operands = instruction->operands;
    const int count = instruction->nb_operands - 1, bytes = instruction->bits / 8;
    const uint8_t *data = locate(block, instruction, slots[operands[count].slot], count * bytes);

    for (int i = 0; i < count; i++) {
        uint64_t bits = 0;

        memcpy(&bits, data + i * bytes, bytes);
        set(slots, &operands[i], bits);
    }
}

static void store(const Block *block, const Instruction *instruction, const uint64_t *slots)
{
    const Operand *operands = instruction->operands;
    const int count = instruction->nb_operands - 1, bytes = instruction->bits / 8;
    uint8_t *data = locate(block, instruction, slots[operands[0].slot], count * bytes);

    for (int i = 0; i < count; i++)
        memcpy(data + i * bytes, &slots[operands[1 + i].slot], bytes);
}

/** It is atomic because fibers take turns. */
static void reduce(const Block *block, const Instruction *instruction, const uint64_t *slots)
{
    const Operand *operands = instruction->operands;
    const int bytes         = instruction->bits / 8;
    uint8_t *data           = locate(block, instruction, slots[operands[0].slot], bytes);
    uint64_t bits           = 0;

    memcpy(&bits, data, bytes);
    bits = instruction->compute(
        (Value[]){ as_type(bits, operands[1].type), get(slots, &operands[1]) }, instruction->bits);
    memcpy(data, &bits, bytes);
}

/** Fibers know one barrier for the block, and only whole warps. */
static void require(const Instruction *instruction, const uint64_t *slots, int operand,
                    uint32_t value)
{
    if (get(slots, &instruction->operands[operand]) != value)
        PTX_ABORT(instruction->line, "only %#x is known as operand %d", value, operand + 1);
}

static uint64_t *start_thread(const Block *block)
{
    const Names *names = &block->kernel->slots;
    const int odd      = standin_thread.index & 1;
    uint64_t *slots    = block->slots + (size_t)standin_thread.index * names->count;

    // A predicate is the lowest bit. No value of it is poison, so threads get both.
    for (int i = 0; i < names->count; i++)
        slots[i] = names->entries[i].value ^ (odd && names->entries[i].kind == NAME_REGISTER);
    slots[SLOT_THREAD]        = standin_thread.index;
    slots[SLOT_BLOCK_THREADS] = standin_thread.block_threads;
    slots[SLOT_BLOCK_X]       = standin_thread.block_x;
    slots[SLOT_BLOCK_Y]       = standin_thread.block_y;
    slots[SLOT_BLOCKS_ACROSS] = standin_thread.blocks_across;
    return slots;
}

static void run_thread(const void *opaque)
{
    const Block *block       = opaque;
    const Instruction *first = block->kernel->instructions, *next = first;
    uint64_t *slots            = start_thread(block);
    Value in[MAX_OPERANDS - 1] = { 0 };

    for (;;) {
        const Instruction *instruction = next++;
        const Operand *operands        = instruction->operands;

        if ((slots[instruction->guard] & 1) != instruction->runs_if)
            continue;
        switch ((enum Action)instruction->action) {
        case ACTION_COMPUTE:
            for (int i = 1; i < instruction->nb_operands; i++)
                in[i - 1] = get(slots, &operands[i]);
            set(slots, &operands[0], instruction->compute(in, instruction->bits));
            break;
        case ACTION_SPLIT:
            in[0] = get(slots, &operands[2]);
            set(slots, &operands[0], in[0]);
            set(slots, &operands[1], in[0] >> instruction->bits / 2);
            break;
        case ACTION_LOAD:
            load(block, instruction, slots);
            break;
        case ACTION_STORE:
            store(block, instruction, slots);
            break;
        case ACTION_REDUCE:
            reduce(block, instruction, slots);
            break;
        case ACTION_PREFETCH:
            locate(block, instruction, slots[operands[0].slot], 1);
            break;
        case ACTION_BRANCH:
            next = first + slots[operands[0].slot];
            break;
        case ACTION_RETURN:
            return;
        case ACTION_SYNC_BLOCK:
            require(instruction, slots, 0, 0);
            standin_sync_block();
            break;
        case ACTION_SYNC_WARP:
            require(instruction, slots, 0, ALL_LANES);
            standin_sync_warp();
            break;
        case ACTION_SHUFFLE:
            require(instruction, slots, 3, LAST_LANE);
            require(instruction, slots, 4, ALL_LANES);
            set(slots, &operands[0],
                standin_shuffle(get(slots, &operands[1]), get(slots, &operands[2])));
            break;
        case ACTION_WAIT_FOR_GRID: // the launch before this one is over already
            break;
        }
    }
}

void ptx_run_block(const PTXKernel *kernel, const void *parameter, size_t shared_bytes)
{
    const size_t nb_slots = (size_t)standin_thread.block_threads * kernel->slots.count;
    const Block block     = {
        .kernel  = kernel,
        .regions = {
            [SPACE_SHARED] = { standin_thread.shared, shared_bytes },
            [SPACE_PARAM]  = { (uint8_t *)parameter, kernel->parameter_bytes },
            [SPACE_CONST]  = { kernel->module->constants, kernel->module->constant_bytes },
        },
        .slots = standin_allocated(malloc(nb_slots * sizeof(uint64_t))),
    };

    standin_run_block(run_thread, &block);
    free(block.slots);
}
