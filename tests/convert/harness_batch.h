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
 * What the tests of libavfilter/convert_cuda.h are written with.
 */

#ifndef TESTS_CONVERT_HARNESS_BATCH_H
#define TESTS_CONVERT_HARNESS_BATCH_H

#include "libavfilter/convert_cuda.h"

#include "harness_cuda.h"

/* harness_batch_slots.c */

/** A context, with what its options must make of a slot. */
typedef struct Converter {
    AVConvertCUDA *ctx;
    char options[TEXT_SIZE];
    char model_options[TEXT_SIZE]; ///< the filter's, for the same samples but for their storage
    enum AVPixelFormat model_format;
    enum AVConvertCUDALayout layout;
    enum AVConvertCUDAElement element;
    int w, h, channels, element_bytes;
    int components[4]; ///< each channel's, in the model's format
    size_t slot_bytes;
} Converter;

/** Makes no context. The options start with the format, and give the size in plain numbers. */
Converter describe_converter(const char *options);
/** The same with a context on the shared device, whose properties it checks. */
Converter open_converter(const char *options);
void close_converter(Converter *converter);
/** Removes "KEY=VALUE" from a string of options, and returns the value. It is empty if absent. */
const char *remove_option(char *options, const char *key, char value[TEXT_SIZE]);

/** The size of a host frame after its crop fields and its turn, at 0,0. */
RefRect upright_picture(const Converter *converter, const AVFrame *host);
/**
 * Holds a slot to the reference, and says in expected what its placement must be.
 *
 * @param box NULL for the whole picture
 */
void check_slot(const Converter *converter, const AVFrame *host, const char *description,
                const float *box, const uint8_t *slot, AVConvertCUDAPlacement *expected);

/* harness_batch_items.c */

#define MAX_PICTURES 40

typedef struct Item {
    int32_t source;
    float box[4];
} Item;

/** Pictures on the shared device, and boxes in them. It starts as zeros. */
typedef struct Items {
    struct {
        char *description;
        AVFrame *host, *frame;
    } pictures[MAX_PICTURES];
    AVConvertCUDASource sources[MAX_PICTURES];
    Item *list;
    int nb_sources, count;
} Items;

/** Takes picture()'s keys. With plain=1 the source has pointers and tags in place of a frame. */
void add_source(Items *items, const char *description);
/** The same with host, which it takes over. */
void add_painted_source(Items *items, AVFrame *host, const char *description);
void add_item(Items *items, int source, float left, float top, float right, float bottom);
/** Mostly boxes with a picture, of every shape. Each source in turn gets count of them. */
void add_random_items(Items *items, const Converter *converter, Random *random, int count);
void shuffle_items(Items *items, Random *random);
void free_items(Items *items);

/* harness_batch.c */

/** How a call is told its items. With none of these, boxes are in host memory and have no gaps. */
enum Way {
    HOST_BOXES     = 0,
    DEVICE_BOXES   = 1,
    NO_BOXES       = 2, ///< whole sources
    HOST_INDICES   = 4,
    DEVICE_INDICES = 8,
    STRIDED        = 16, ///< boxes lie among other floats, as a detector's do
    NO_PLACEMENTS  = 32,
};

/** Device memory between guards. */
typedef struct Guarded {
    CUdeviceptr allocation, address;
    size_t size;
} Guarded;

/** A batch with all of its memory. */
typedef struct Call {
    const Converter *converter;
    const Items *items;
    int way;
    AVConvertCUDABatch batch;
    CUstream stream;
    Guarded output, device_placements;
    CUdeviceptr device_boxes, device_indices; ///< allocations, which end with the last item
    float *boxes;
    int32_t *indices;
    AVConvertCUDAPlacement *placements;
} Call;

/** Each address has the least alignment that is allowed. */
Call prepare_call(const Converter *converter, const Items *items, int way);
/** Writes the items' boxes and indices again, to the same addresses. */
void store_items(const Call *call);
int run_call(const Call *call);
/** Waits, checks the guards and returns the slots. Free them with free(). */
uint8_t *fetch_slots(const Call *call);
/** Whether no byte of the output has been written. */
int output_is_untouched(const Call *call);
/** Waits, and holds the slots and the placements to the reference. No source may have changed. */
void check_call(const Call *call);
void free_call(Call *call);

/** Prepares, runs and checks a call. */
void check_items(const Converter *converter, const Items *items, int way);
/** Runs count random boxes in one picture, from the host and then from the device. */
void check_batch(const char *description, const char *options, int count);
/** Makes a context's first call one of whole pictures like that, which the still kernel serves. */
void check_whole_sources(const char *description, const char *options);

#endif /* TESTS_CONVERT_HARNESS_BATCH_H */
