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

#include <string.h>

#include "libavutil/avassert.h"
#include "libavutil/avstring.h"
#include "libavutil/common.h"
#include "libavutil/mem.h"

#include "parse.h"

#define SPACE      " \t\r"
#define SEPARATORS SPACE ",;:[]{}+|"

static int find_symbol(PTXProgram *program, const char *text, int length)
{
    unsigned slot = 0;

    for (int i = 0; i < length; i++)
        slot = (slot + text[i]) * 0x9E3779B1;
    slot >>= 8;
    for (int tries = 0;; tries++, slot++) {
        PTXOperand *symbol = &program->symbols[slot %= program->nb_symbols];

        av_assert0(tries < program->nb_symbols);
        if (slot && !symbol->text)
            *symbol = (PTXOperand){ text, length, (int)slot };
        if (symbol->length == length && !memcmp(symbol->text, text, length))
            return symbol->symbol;
    }
}

/** Whatever is not listed is assumed to do more than set its results, and is always kept. */
static enum PTXLineKind instruction_kind(const char *opcode)
{
    static const char pure[] =
        " mov selp setp add sub mul mad fma and or xor not shl shr cvt prmt ld "
        "min max neg abs bfe bfi div rem rcp sqrt lg2 ex2 cvta ";
    const size_t length = strcspn(opcode, "." SEPARATORS);
    char word[8]        = " ";

    if (av_strstart(opcode, "bra", NULL))
        return PTX_BRANCH;
    if (av_strstart(opcode, "ret", NULL))
        return PTX_RETURN;
    if (length + 2 >= sizeof(word))
        return PTX_EFFECT;
    memcpy(word + 1, opcode, length);
    word[length + 1] = ' ';
    return strstr(pure, word) ? PTX_PURE : PTX_EFFECT;
}

static void read_instruction(PTXProgram *program, PTXLine *line, const char *next)
{
    const char *results_end;

    if (*next == '@') {
        line->guard_negated = next[1] == '!';
        next += 1 + line->guard_negated;
        line->guard = find_symbol(program, next, (int)strcspn(next, SPACE));
        next += strcspn(next, SPACE);
    }
    line->opcode = next + strspn(next, SPACE);
    line->kind   = instruction_kind(line->opcode);
    next         = line->opcode + strcspn(line->opcode, SEPARATORS);
    next += strspn(next, SPACE);
    // An address in first place is read. Anything else there may be written.
    results_end = *next == '[' || line->kind == PTX_BRANCH
                      ? next
                      : next + strcspn(next, *next == '{' ? "}" : ",");

    while (*(next += strspn(next, SEPARATORS))) {
        PTXOperand *operand = &line->operands[line->nb_operands++];

        av_assert0(line->nb_operands <= PTX_MAX_OPERANDS);
        operand->text   = next;
        operand->length = (int)strcspn(next, SEPARATORS);
        if (*next == '%' || line->kind == PTX_BRANCH)
            operand->symbol = find_symbol(program, next, operand->length);
        line->nb_results += next < results_end;
        next += operand->length;
    }
    if (line->kind == PTX_PURE && !line->operands[0].symbol)
        line->kind = PTX_EFFECT;
}

/** Instructions in braces are not understood, so each register there may be read or written. */
static void read_scope(PTXProgram *program, PTXLine *line)
{
    for (const char *next = line->text; (next = strchr(next, '%')); next++) {
        const int length = (int)strcspn(next, SEPARATORS);

        av_assert0(line->nb_operands < PTX_MAX_OPERANDS);
        line->operands[line->nb_operands++] =
            (PTXOperand){ next, length, find_symbol(program, next, length) };
    }
    line->nb_results = line->nb_operands;
}

int ff_convert_read_ptx(PTXProgram *program, char *text)
{
    char *rest = NULL;
    int lines = 1, in_body = 0;

    for (const char *at = text; (at = strchr(at, '\n')); at++)
        lines++;
    program->nb_lines   = 0;
    program->nb_symbols = 2 * lines + 64; // compilers define less than one register a line
    program->lines      = av_calloc(lines, sizeof(*program->lines));
    program->symbols    = av_calloc(program->nb_symbols, sizeof(*program->symbols));
    if (!program->lines || !program->symbols)
        return AVERROR(ENOMEM);

    for (char *start; (start = av_strtok(rest ? NULL : text, "\n", &rest));) {
        PTXLine *line = &program->lines[program->nb_lines];
        char *comment = strstr(start, "//");

        if (comment)
            *comment = 0;
        line->text = start + strspn(start, SPACE);
        if (*line->text) {
            const size_t length = strcspn(line->text, SEPARATORS);

            program->nb_lines++;
            in_body |= *line->text == '{';
            if (line->text[length] == ':') {
                line->kind        = PTX_LABEL;
                line->operands[0] = program->symbols[find_symbol(program, line->text, (int)length)];
            } else if (*line->text == '{') {
                read_scope(program, line);
            } else if (in_body &&
                       (!strchr(".}", *line->text) || av_strstart(line->text, ".pragma", NULL))) {
                read_instruction(program, line, line->text);
            }
        }
        if (!rest)
            break;
    }
    return 0;
}

void ff_convert_free_ptx(PTXProgram *program)
{
    av_freep(&program->lines);
    av_freep(&program->symbols);
}
