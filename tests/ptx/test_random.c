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
 * Random kernels, with loops and jumps of any shape, store the same before and after.
 *
 * They run on a small machine that knows which registers were never written. Where the general
 * kernel stores such a value, the special one may store anything.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/bprint.h"
#include "libavutil/lfg.h"
#include "libavutil/mem.h"

#include "support.h"

#define KERNELS    10000
#define STATEMENTS 24
#define LABELS     8
#define MAX_LINES  (2 * STATEMENTS + LABELS + 1)
#define MAX_STEPS  200
#define UNDEFINED  INT64_MIN

typedef struct Line {
    char guard[8], opcode[16], operands[4][16];
} Line;

typedef struct Machine {
    Line lines[MAX_LINES];
    int nb_lines;
    int64_t integers[100], predicates[100];
    int64_t stores[MAX_STEPS];
    int nb_stores;
} Machine;

static int pick(AVLFG *random, int count)
{
    return (int)(av_lfg_get(random) % count);
}

/** Most registers are written once, and read a little before or after that. */
static void write_statement(AVBPrint *body, AVLFG *random, int index)
{
    const int near = 10 + index - 4;
    const int a = near + pick(random, 6), b = near + pick(random, 6);
    const int result = pick(random, 8) ? 10 + index : a;
    const int kind   = pick(random, 10);
    // Most branches skip a little way ahead.
    const int label = index * LABELS / STATEMENTS + 1 + pick(random, pick(random, 4) ? 2 : LABELS);

    if (kind >= 8 || !pick(random, 8)) {
        // Guards test memory, which changes, or else a placeholder or a recent result.
        if (pick(random, 2))
            av_bprintf(body, "setp.lt.u32 %%p%d, MEMORY, 128;\n", index);
        else if (pick(random, 4))
            av_bprintf(body, "setp.lt.u32 %%p%d, SPEC_%d, 3;\n", index, pick(random, 2));
        else
            av_bprintf(body, "setp.lt.u32 %%p%d, %%r%d, 128;\n", index, a);
        if (kind != 9)
            av_bprintf(body, "@%s%%p%d ", pick(random, 2) ? "!" : "", index);
    }
    if (kind < 2)
        av_bprintf(body, "add.u32 %%r%d, MEMORY, %d;\n", result, index);
    else if (kind < 4)
        av_bprintf(body, "mov.u32 %%r%d, %%r%d;\n", result, a);
    else if (kind < 5)
        av_bprintf(body, "add.u32 %%r%d, %s, SPEC_1;\n", result, b & 1 ? "1" : text("%%r%d", a));
    else if (kind < 8)
        av_bprintf(body, "st.global.u32 [out], %%r%d;\n", a);
    else if (kind < 9)
        av_bprintf(body, "bra L%d;\n", label % LABELS);
    else
        av_bprintf(body, "selp.b32 %%r%d, %%r%d, %%r%d, %%p%d;\n", result, a, b, index);
}

static void write_kernel(AVBPrint *body, AVLFG *random)
{
    for (int i = 0; i < STATEMENTS; i++) {
        if (i % (STATEMENTS / LABELS) == 0)
            av_bprintf(body, "L%d:\n", i / (STATEMENTS / LABELS));
        write_statement(body, random, i);
    }
    if (pick(random, 4))
        av_bprintf(body, "bra L0;\n");
}

static void load(Machine *machine, const char *body)
{
    memset(machine, 0, sizeof(*machine));
    for (int i = 0; i < FF_ARRAY_ELEMS(machine->integers); i++)
        machine->integers[i] = machine->predicates[i] = UNDEFINED;
    for (; *body; body = strchr(body, '\n') + 1) {
        Line *line = &machine->lines[machine->nb_lines++];
        char copy[128];

        CHECK(machine->nb_lines <= MAX_LINES);
        if (sscanf(body, "@%7s", line->guard) == 1)
            body = strchr(body, ' ');
        av_strlcpy(copy, body, FFMIN(strcspn(body, ";:") + 1, sizeof(copy)));
        sscanf(copy, "%15s %15[^,], %15[^,], %15[^,], %15s", line->opcode, line->operands[0],
               line->operands[1], line->operands[2], line->operands[3]);
    }
}

static int64_t *find_register(Machine *machine, const char *name)
{
    return (name[1] == 'p' ? machine->predicates : machine->integers) + strtol(name + 2, NULL, 10);
}

/** MEMORY stands for a load: it is a byte that changes with each store. */
static int64_t value(Machine *machine, const char *operand)
{
    if (*operand == '%')
        return *find_register(machine, operand);
    if (!strcmp(operand, "MEMORY"))
        return (uint32_t)(machine->nb_stores * 0x9E3779B1U) >> 24;
    if (av_strstart(operand, "SPEC_", &operand))
        return usual_choices.words[strtol(operand, NULL, 10)];
    return strtoll(operand, NULL, 0);
}

static int64_t compute(Machine *machine, const Line *line)
{
    const int64_t a = value(machine, line->operands[1]), b = value(machine, line->operands[2]);
    const int64_t c = value(machine, line->operands[3]);

    if (av_strstart(line->opcode, "mov.", NULL))
        return a;
    if (!strcmp(line->opcode, "selp.b32"))
        return c == UNDEFINED ? UNDEFINED : c ? a : b;
    if (a == UNDEFINED || b == UNDEFINED)
        return UNDEFINED;
    if (!strcmp(line->opcode, "setp.lt.u32"))
        return a < b;
    CHECK(!strcmp(line->opcode, "add.u32"));
    return (uint32_t)(a + b);
}

static int find_label(const Machine *machine, const char *name)
{
    for (int i = 0; i < machine->nb_lines; i++)
        if (!strcmp(machine->lines[i].opcode, name))
            return i;
    FAIL("no label %s", name);
}

/** @return 1 if the kernel ends; 0 if it runs on, or tests an undefined guard */
static int run(Machine *machine, const char *body)
{
    int next = 0;

    load(machine, body);
    for (int step = 0; step < MAX_STEPS && next < machine->nb_lines; step++) {
        const Line *line    = &machine->lines[next++];
        const int negated   = *line->guard == '!';
        const int64_t guard = *line->guard ? value(machine, line->guard + negated) : 1;

        if (guard == UNDEFINED)
            return 0;
        if (guard == negated || *line->opcode == 'L')
            continue;
        if (!strcmp(line->opcode, "bra"))
            next = find_label(machine, line->operands[0]);
        else if (!strcmp(line->opcode, "st.global.u32"))
            machine->stores[machine->nb_stores++] = value(machine, line->operands[1]);
        else
            *find_register(machine, line->operands[0]) = compute(machine, line);
    }
    return next == machine->nb_lines;
}

/** @return how many stores were compared */
static int compare_runs(const char *general, const char *special)
{
    static Machine before, after;
    const int ends = run(&before, general), still_ends = run(&after, special);
    int compared = 0;

    // The special kernel takes no more steps, so it gets at least as far.
    if (after.nb_stores < before.nb_stores ||
        (ends && (!still_ends || after.nb_stores != before.nb_stores)))
        FAIL("the flow differs between\n%sand\n%s", general, special);
    for (int i = 0; i < before.nb_stores; i++) {
        if (before.stores[i] != UNDEFINED && before.stores[i] != after.stores[i])
            FAIL("store %d differs between\n%sand\n%s", i, general, special);
        compared += before.stores[i] != UNDEFINED;
    }
    return compared;
}

TEST(random_kernels_store_the_same)
{
    const char *seed = getenv("TEST_SEED");
    int compared     = 0;
    AVLFG random;

    av_lfg_init(&random, seed ? strtoul(seed, NULL, 0) : 0);
    for (int i = 0; i < KERNELS; i++) {
        AVBPrint general;
        char *special;

        av_bprint_init(&general, 0, AV_BPRINT_SIZE_UNLIMITED);
        write_kernel(&general, &random);
        special = specialise_body(general.str);
        compared += compare_runs(general.str, special);
        av_free(special);
        av_bprint_finalize(&general, NULL);
    }
    CHECK(compared > KERNELS);
}
