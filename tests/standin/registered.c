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
 * Host memory that the caller has had pinned. A GPU reads it at some time before the next wait for
 * the stream or an event, so this aborts if it is rewritten between an upload and such a wait.
 */

#include <stdlib.h>
#include <string.h>

#include "internal.h"

#define POINTER_ATTRIBUTE_MEMORY_TYPE 2

typedef struct Range {
    struct Range *next;
    uintptr_t start;
    size_t size;
} Range;

/** An upload that nothing has waited for, with the rows that it read. */
typedef struct Upload {
    struct Upload *next;
    long number;
    const uint8_t *source;
    size_t pitch, width, height;
    uint8_t rows[];
} Upload;

static Range *ranges;
static Upload *uploads;
static size_t registered_bytes;
static long nb_uploads;

static const Range *overlapping(const void *data, size_t size)
{
    const Range *range = ranges;

    while (range && ((uintptr_t)data + size <= range->start ||
                     (uintptr_t)data >= range->start + range->size))
        range = range->next;
    return range;
}

int standin_is_registered(const void *data, size_t size)
{
    const Range *range = overlapping(data, size);

    if (range &&
        ((uintptr_t)data < range->start || (uintptr_t)data + size > range->start + range->size))
        standin_abort("a copy of host memory that is only partly registered");
    return !!range;
}

size_t standin_registered_bytes(void)
{
    return registered_bytes;
}

void standin_begin_upload(const uint8_t *source, size_t pitch, size_t width, size_t height)
{
    Upload *upload = standin_allocated(malloc(sizeof(*upload) + width * height));

    *upload = (Upload){ uploads, ++nb_uploads, source, pitch, width, height };
    for (size_t y = 0; y < height; y++)
        memcpy(upload->rows + y * width, source + y * pitch, width);
    uploads = upload;
}

long standin_uploads_begun(void)
{
    return nb_uploads;
}

void standin_finish_uploads(long count)
{
    for (Upload **link = &uploads; *link;) {
        Upload *upload = *link;

        if (upload->number > count) {
            link = &upload->next;
            continue;
        }
        for (size_t y = 0; y < upload->height; y++)
            if (memcmp(upload->rows + y * upload->width, upload->source + y * upload->pitch,
                       upload->width))
                standin_abort("pinned memory was rewritten while an upload could be reading it");
        *link = upload->next;
        free(upload);
    }
}

CUresult cuMemHostRegister_v2(void *data, size_t size, unsigned flags)
{
    ENTER_IN_CONTEXT();
    Range *range;

    if (!size || ((uintptr_t)data | size) % standin_page_bytes() || overlapping(data, size))
        standin_abort("registering memory that is not whole pages, or is registered");
    range  = standin_allocated(malloc(sizeof(*range)));
    *range = (Range){ ranges, (uintptr_t)data, size };
    ranges = range;
    registered_bytes += size;
    standin_track(RESOURCE_MEMORY, 1);
    return CUDA_SUCCESS;
}

CUresult cuMemHostUnregister(void *data)
{
    ENTER_RELEASE();
    Range **link = &ranges, *range;

    while (*link && (*link)->start != (uintptr_t)data)
        link = &(*link)->next;
    range = *link;
    if (!range)
        standin_abort("unregistering memory that is not registered");
    standin_finish_uploads(nb_uploads);
    *link = range->next;
    registered_bytes -= range->size;
    free(range);
    standin_track(RESOURCE_MEMORY, -1);
    return result;
}

/** Knows only whether host memory is registered. */
CUresult cuPointerGetAttributes(unsigned count, const int *attributes, void **values,
                                const void *data)
{
    ENTER_IN_CONTEXT();
    if (count != 1 || *attributes != POINTER_ATTRIBUTE_MEMORY_TYPE)
        return ERROR_UNSUPPORTED;
    *(unsigned *)*values = overlapping(data, 1) ? CU_MEMORYTYPE_HOST : 0;
    return CUDA_SUCCESS;
}
