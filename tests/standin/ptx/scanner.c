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

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "../internal.h"
#include "scanner.h"

Word ptx_word(const char *text)
{
    return (Word){ text, (int)strlen(text) };
}

int ptx_same_word(Word a, Word b)
{
    return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

int ptx_word_as_number(Word word, uint64_t *value)
{
    char *end;

    if (word.text[0] == '0' && (word.text[1] == 'f' || word.text[1] == 'd'))
        *value = strtoull(word.text + 2, &end, 16);
    else
        *value = strtoull(word.text, &end, 0);
    return end + (*end == 'U') == word.text + word.length && end > word.text;
}

static int is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '$' || c == '%' || c == '.';
}

static void advance(Scanner *scanner)
{
    const char *start = scanner->next.text + scanner->next.length, *end;

    for (;;) {
        if (start[0] == '/' && start[1] == '/')
            start += strcspn(start, "\n");
        if (!isspace((unsigned char)*start))
            break;
        scanner->next_line += *start++ == '\n';
    }

    end = start + !!*start;
    if (*start == '"') {
        end += strcspn(end, "\"");
        end += !!*end;
    } else if (*start == '-' || is_name_character(*start)) {
        while (is_name_character(*end))
            end++;
    }
    scanner->next = (Word){ start, (int)(end - start) };
}

Scanner ptx_scan(const char *text)
{
    Scanner scanner = { .next = { text, 0 }, .line = 1, .next_line = 1 };

    advance(&scanner);
    return scanner;
}

Word ptx_take(Scanner *scanner)
{
    const Word word = scanner->next;

    if (!word.length)
        PTX_ABORT(scanner->line, "the module ends too soon");
    scanner->line = scanner->next_line;
    advance(scanner);
    return word;
}

int ptx_accept(Scanner *scanner, const char *text)
{
    if (!ptx_same_word(scanner->next, ptx_word(text)))
        return 0;
    ptx_take(scanner);
    return 1;
}

void ptx_expect(Scanner *scanner, const char *text)
{
    const Word word = ptx_take(scanner);

    if (!ptx_same_word(word, ptx_word(text)))
        PTX_ABORT(scanner->line, "expected '%s', found '%.*s'", text, SPELL(word));
}

uint64_t ptx_take_number(Scanner *scanner)
{
    const Word word = ptx_take(scanner);
    uint64_t value;

    if (!ptx_word_as_number(word, &value))
        PTX_ABORT(scanner->line, "expected a number, found '%.*s'", SPELL(word));
    return value;
}
