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
 * Cuts PTX into words. A word is a name, a mnemonic, a number, a string or one punctuation mark.
 */

#ifndef TESTS_STANDIN_PTX_SCANNER_H
#define TESTS_STANDIN_PTX_SCANNER_H

#include <stdint.h>

typedef struct Word {
    const char *text;
    int length;
} Word;

/** The arguments of printf's "%.*s". */
#define SPELL(word) (word).length, (word).text

typedef struct Scanner {
    Word next; ///< empty at the end of the text
    int line;  ///< of the word taken last
    int next_line;
} Scanner;

Word ptx_word(const char *text);
int ptx_same_word(Word a, Word b);
/** Reads an integer, or the bits of a float such as 0f3F800000. Returns whether it is either. */
int ptx_word_as_number(Word word, uint64_t *value);

Scanner ptx_scan(const char *text);
Word ptx_take(Scanner *scanner);
/** Takes the next word only if it is that one. */
int ptx_accept(Scanner *scanner, const char *text);
void ptx_expect(Scanner *scanner, const char *text);
uint64_t ptx_take_number(Scanner *scanner);

/** Aborts with a message about that line of the module. */
#define PTX_ABORT(line, format, ...) standin_abort("PTX line %d: " format, line, ##__VA_ARGS__)

#endif /* TESTS_STANDIN_PTX_SCANNER_H */
