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

#include <stdlib.h>

#include "../internal.h"
#include "names.h"

static unsigned bucket_of(Word word)
{
    unsigned hash = 0;

    for (int i = 0; i < word.length; i++)
        hash = hash * 31 + word.text[i];
    return hash % NAME_BUCKETS;
}

Name *ptx_find_name(const Names *names, Word word)
{
    for (int link = names->buckets[bucket_of(word)]; link; link = names->entries[link - 1].link)
        if (ptx_same_word(names->entries[link - 1].word, word))
            return &names->entries[link - 1];
    return NULL;
}

Name *ptx_add_name(Names *names, Word word, enum NameKind kind, uint64_t value)
{
    int *bucket = &names->buckets[bucket_of(word)];

    names->entries               = ptx_grow(names->entries, names->count, sizeof(Name));
    names->entries[names->count] = (Name){ word, value, kind, *bucket };
    *bucket                      = ++names->count;
    return &names->entries[names->count - 1];
}

void *ptx_grow(void *array, size_t count, size_t element_size)
{
    // The room doubles, so the array is full when count is 0 or a power of two.
    if (count & (count - 1))
        return array;
    return standin_allocated(realloc(array, (count ? 2 * count : 1) * element_size));
}
