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
 * Constant folding and dead code removal, only as far as they shorten the text.
 *
 * Facts are kept only about registers that a single, unguarded line defines. Such a definition
 * comes before every use, so a fact holds everywhere and no flow analysis is needed.
 */

#include <stdlib.h>

#include "libavutil/avstring.h"
#include "libavutil/common.h"
#include "libavutil/mem.h"

#include "parse.h"
#include "specialise.h"

#define PLACEHOLDER "SPEC_"

typedef struct Symbol {
    int definitions;
    int alias; ///< a register that always has the same value, or 0
    uint8_t known, live;
    uint32_t value;
} Symbol;

typedef struct Step {
    uint8_t reached, kept;
    uint8_t chosen; ///< the operand that a select is known to pick, or 0
} Step;

typedef struct Folder {
    PTXProgram program;
    Symbol *symbols;
    Step *steps;
    const uint32_t *words;
    int nb_words;
    int changed;
} Folder;

static int resolve(const Folder *folder, int symbol)
{
    while (folder->symbols[symbol].alias)
        symbol = folder->symbols[symbol].alias;
    return symbol;
}

static Symbol *symbol_of(const Folder *folder, int symbol)
{
    return &folder->symbols[resolve(folder, symbol)];
}

static int operand_value(const Folder *folder, const PTXOperand *operand, uint32_t *value)
{
    const Symbol *symbol = symbol_of(folder, operand->symbol);
    const char *index;
    char *end;

    if (operand->symbol) {
        *value = symbol->value;
        return symbol->known;
    }
    if (av_strstart(operand->text, PLACEHOLDER, &index)) {
        const unsigned long word = strtoul(index, NULL, 10);

        *value = word < folder->nb_words ? folder->words[word] : 0;
        return word < folder->nb_words;
    }
    *value = (uint32_t)strtoll(operand->text, &end, 0);
    return end == operand->text + operand->length;
}

/** An instruction on 32-bit integers or predicates: "name.type". */
typedef struct Operation {
    char name[16];
    int is_signed, on_predicates;
} Operation;

static int read_operation(Operation *operation, const PTXLine *line)
{
    const size_t length = strcspn(line->opcode, " \t");
    char *type;

    if (length >= sizeof(operation->name))
        return 0;
    av_strlcpy(operation->name, line->opcode, length + 1);
    if (!(type = strrchr(operation->name, '.')))
        return 0;
    *type++                  = 0;
    operation->is_signed     = !strcmp(type, "s32");
    operation->on_predicates = !strcmp(type, "pred");
    return operation->is_signed || operation->on_predicates || !strcmp(type, "u32") ||
           !strcmp(type, "b32");
}

/** @param known  mask of the sources that are */
static int evaluate(uint32_t *result, const Operation *operation, const uint32_t in[3], int known)
{
    const int64_t a = operation->is_signed ? (int32_t)in[0] : (int64_t)in[0];
    const int64_t b = operation->is_signed ? (int32_t)in[1] : (int64_t)in[1];
    const int shift = (int)FFMIN(in[1], 32);
    const struct {
        const char *name;
        int needs;
        int64_t value;
    } table[] = {
        { "mov", 1, a },
        { "not", 1, ~a },
        { "neg", 1, -a },
        { "and", 3, a & b },
        { "and", a ? -1 : 1, 0 },
        { "and", b ? -1 : 2, 0 },
        { "or", 3, a | b },
        { "or", operation->on_predicates && a ? 1 : -1, 1 },
        { "or", operation->on_predicates && b ? 2 : -1, 1 },
        { "xor", 3, a ^ b },
        { "add", 3, a + b },
        { "sub", 3, a - b },
        { "mul.lo", 3, (uint32_t)(in[0] * in[1]) },
        { "mad.lo", 7, (uint32_t)(in[0] * in[1] + in[2]) },
        { "shl", 3, (uint32_t)((uint64_t)in[0] << shift) },
        { "shr", 3, a >> shift },
        { "min", 3, FFMIN(a, b) },
        { "max", 3, FFMAX(a, b) },
        { "bfe", !operation->is_signed && in[1] < 32 && in[2] < 32 ? 7 : -1,
          a >> shift & ((1U << (in[2] & 31)) - 1) },
        { "setp.eq", 3, a == b },
        { "setp.ne", 3, a != b },
        { "setp.lt", 3, a < b },
        { "setp.le", 3, a <= b },
        { "setp.gt", 3, a > b },
        { "setp.ge", 3, a >= b },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(table); i++) {
        if (!(table[i].needs & ~known) && !strcmp(table[i].name, operation->name)) {
            *result = (uint32_t)table[i].value & (operation->on_predicates ? 1 : UINT32_MAX);
            return 1;
        }
    }
    return 0;
}

/** The operand that the line is known to copy, or 0. */
static int copied_operand(const Folder *folder, const PTXLine *line)
{
    const Symbol *condition = symbol_of(folder, line->operands[3].symbol);

    if (av_strstart(line->opcode, "selp.", NULL) && condition->known)
        return condition->value ? 1 : 2;
    return av_strstart(line->opcode, "mov.", NULL) && line->nb_operands == 2;
}

/** Registers of one type differ only in their number. */
static int same_type(const PTXOperand *a, const PTXOperand *b)
{
    const size_t length = strcspn(a->text, "0123456789");

    return length < b->length && !strncmp(a->text, b->text, length) && av_isdigit(b->text[length]);
}

static void fold(Folder *folder, const PTXLine *line, Step *step)
{
    Symbol *result = &folder->symbols[line->operands[0].symbol];
    uint32_t in[3] = { 0 };
    const PTXOperand *source;
    Operation operation;
    int known = 0;

    if (line->kind != PTX_PURE || line->nb_results != 1 || result->known || result->alias)
        return;
    step->chosen = copied_operand(folder, line);
    source       = &line->operands[step->chosen];
    if (result->definitions != 1)
        return;
    if (step->chosen && symbol_of(folder, source->symbol)->definitions == 1 &&
        same_type(line->operands, source)) {
        result->alias   = source->symbol;
        folder->changed = 1;
        return;
    }
    if (line->nb_operands > 4 || !read_operation(&operation, line))
        return;
    for (int i = 1; i < line->nb_operands; i++)
        known |= operand_value(folder, &line->operands[i], &in[i - 1]) << (i - 1);
    if (step->chosen) {
        av_strlcpy(operation.name, "mov", sizeof(operation.name));
        in[0] = in[step->chosen - 1];
        known = known >> (step->chosen - 1) & 1;
    }
    result->known = known && evaluate(&result->value, &operation, in, known);
    folder->changed |= result->known;
}

/** 1 if the line always runs, 0 if never, -1 if that depends. */
static int guard_state(const Folder *folder, const PTXLine *line)
{
    const Symbol *guard = symbol_of(folder, line->guard);

    return !line->guard ? 1 : guard->known ? guard->value != line->guard_negated : -1;
}

static void mark_live(Folder *folder, int symbol)
{
    Symbol *target = symbol_of(folder, symbol);

    folder->changed |= !target->live;
    target->live = 1;
}

/** Marks the lines that can run. A label is live once a branch can reach it. */
static void reach(Folder *folder)
{
    int falls_through = 1;

    for (int i = 0; i < folder->program.nb_lines; i++) {
        const PTXLine *line = &folder->program.lines[i];
        const int runs      = guard_state(folder, line);

        if (line->kind == PTX_LABEL)
            falls_through |= folder->symbols[line->operands[0].symbol].live;
        folder->steps[i].reached = falls_through && runs;
        if (folder->steps[i].reached && line->kind == PTX_BRANCH)
            mark_live(folder, line->operands[0].symbol);
        if (runs == 1 && (line->kind == PTX_BRANCH || line->kind == PTX_RETURN))
            falls_through = 0;
    }
}

static void fold_all(Folder *folder)
{
    for (int i = 0; i < folder->program.nb_lines; i++)
        fold(folder, &folder->program.lines[i], &folder->steps[i]);
}

static int is_constant(const Folder *folder, const PTXLine *line)
{
    return line->kind == PTX_PURE && folder->symbols[line->operands[0].symbol].known;
}

/** Keeps the lines with effects, and those that define a register which a kept line reads. */
static void keep(Folder *folder)
{
    for (int i = folder->program.nb_lines - 1; i >= 0; i--) {
        const PTXLine *line = &folder->program.lines[i];
        Step *step          = &folder->steps[i];
        const int results   = line->kind == PTX_LABEL ? 1 : line->nb_results;

        if (step->kept || (!step->reached && line->kind != PTX_OTHER))
            continue;
        step->kept = line->kind != PTX_PURE && line->kind != PTX_LABEL;
        for (int k = 0; k < results; k++)
            step->kept |=
                line->operands[k].symbol && folder->symbols[line->operands[k].symbol].live;
        if (!step->kept || is_constant(folder, line))
            continue;
        if (guard_state(folder, line) < 0)
            mark_live(folder, line->guard);
        for (int k = line->kind == PTX_PURE ? results : 0; k < line->nb_operands; k++)
            if (!step->chosen || k == step->chosen)
                mark_live(folder, line->operands[k].symbol);
    }
}

static void print_operand(AVBPrint *text, const Folder *folder, const PTXOperand *operand)
{
    uint32_t value;

    if (operand->symbol)
        operand = &folder->program.symbols[resolve(folder, operand->symbol)];
    if (av_strstart(operand->text, PLACEHOLDER, NULL) && operand_value(folder, operand, &value))
        av_bprintf(text, "0x%" PRIx32, value);
    else
        av_bprint_append_data(text, operand->text, operand->length);
}

static void print_line(AVBPrint *text, const Folder *folder, const PTXLine *line, const Step *step)
{
    const PTXOperand *result = line->operands;
    const char *rest         = line->opcode ? line->opcode : line->text;

    if (guard_state(folder, line) < 0) {
        const PTXOperand *guard = &folder->program.symbols[resolve(folder, line->guard)];

        av_bprintf(text, "@%s%.*s ", line->guard_negated ? "!" : "", guard->length, guard->text);
    }
    if (is_constant(folder, line)) {
        av_bprintf(text, "mov.%s %.*s, 0x%" PRIx32 ";\n", result->text[1] == 'p' ? "pred" : "b32",
                   result->length, result->text, folder->symbols[result->symbol].value);
        return;
    }
    if (step->chosen) {
        rest = strchr(rest, '.');
        av_bprintf(text, "mov%.*s %.*s, ", (int)strcspn(rest, " \t"), rest, result->length,
                   result->text);
        print_operand(text, folder, &line->operands[step->chosen]);
        av_bprintf(text, ";\n");
        return;
    }
    for (int k = 0; k < line->nb_operands; k++) {
        av_bprint_append_data(text, rest, line->operands[k].text - rest);
        print_operand(text, folder, &line->operands[k]);
        rest = line->operands[k].text + line->operands[k].length;
    }
    av_bprintf(text, "%s\n", rest);
}

static void print_words(AVBPrint *text, const Folder *folder)
{
    av_bprintf(text, ".const .align 16 .b32 spec_words[] = {");
    for (int i = 0; i < folder->nb_words; i++)
        av_bprintf(text, " 0x%" PRIx32 "%s", folder->words[i],
                   i + 1 < folder->nb_words ? "," : " };\n");
}

static void repeat(Folder *folder, void (*pass)(Folder *folder))
{
    do {
        folder->changed = 0;
        pass(folder);
    } while (folder->changed);
}

static void specialise(AVBPrint *text, Folder *folder)
{
    const PTXProgram *program = &folder->program;

    // A line that may leave the old value in place counts as two definitions.
    for (int i = 0; i < program->nb_lines; i++)
        for (int k = 0; k < program->lines[i].nb_results; k++)
            folder->symbols[program->lines[i].operands[k].symbol].definitions +=
                program->lines[i].guard || program->lines[i].kind != PTX_PURE ? 2 : 1;
    folder->symbols[0].definitions = 0;
    repeat(folder, fold_all);
    repeat(folder, reach);
    repeat(folder, keep);

    for (int i = 0; i < program->nb_lines; i++) {
        if (folder->steps[i].kept)
            print_line(text, folder, &program->lines[i], &folder->steps[i]);
        if (av_strstart(program->lines[i].text, ".address_size", NULL))
            print_words(text, folder);
    }
}

int ff_convert_specialise(AVBPrint *result, char *ptx, const uint32_t *words, int nb_words)
{
    Folder folder = { .words = words, .nb_words = nb_words };
    int ret       = ff_convert_read_ptx(&folder.program, ptx);

    if (ret >= 0) {
        folder.symbols = av_calloc(folder.program.nb_symbols, sizeof(*folder.symbols));
        folder.steps   = av_calloc(folder.program.nb_lines + 1, sizeof(*folder.steps));
        if (folder.symbols && folder.steps)
            specialise(result, &folder);
        if (!folder.symbols || !folder.steps || !av_bprint_is_complete(result))
            ret = AVERROR(ENOMEM);
    }
    av_free(folder.symbols);
    av_free(folder.steps);
    ff_convert_free_ptx(&folder.program);
    return ret;
}
