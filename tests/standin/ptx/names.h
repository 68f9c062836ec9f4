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
 * A table of words with a value each, numbered in the order in which they were added.
 */

#ifndef TESTS_STANDIN_PTX_NAMES_H
#define TESTS_STANDIN_PTX_NAMES_H

#include <stddef.h>

#include "scanner.h"

#define NAME_BUCKETS 4096

enum NameKind {
    NAME_CONSTANT,
    NAME_REGISTER,
    NAME_LABEL,
    NAME_UNDEFINED ///< used, and perhaps a label further down
};

typedef struct Name {
    Word word;
    uint64_t value;
    enum NameKind kind;
    int link;
} Name;

/** Starts zeroed. Links and buckets hold an entry's number plus one, so that 0 ends a chain. */
typedef struct Names {
    Name *entries;
    int count;
    int buckets[NAME_BUCKETS];
} Names;

/** The entry, valid until the next is added; or NULL. */
Name *ptx_find_name(const Names *names, Word word);
Name *ptx_add_name(Names *names, Word word, enum NameKind kind, uint64_t value);

/** Makes room for one more in an array of count elements, which only this has allocated. */
void *ptx_grow(void *array, size_t count, size_t element_size);

#endif /* TESTS_STANDIN_PTX_NAMES_H */
