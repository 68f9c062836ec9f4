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

#include <dlfcn.h>
#include <stdio.h>

#include "libavutil/mem.h"

#include "batch_ring.h"
#include "npp.h"

#define RESIZE_BATCH "nppiResizeBatch_8u_C3R_Advanced_Ctx"
#define INTER_LINEAR 2
#define BAYER_RGGB   1

/* NPP's types. */

typedef struct Size {
    int width, height;
} Size;

typedef struct Rect {
    int x, y, width, height;
} Rect;

typedef struct Image {
    uint64_t data;
    int pitch;
    Size size;
} Image;

typedef struct StreamContext {
    void *stream;
    int device, multiprocessors, threads_per_multiprocessor, threads_per_block;
    size_t shared_bytes_per_block;
    int major, minor;
    unsigned stream_flags;
    int reserved;
} StreamContext;

enum Attribute {
    THREADS_PER_BLOCK          = 1,
    SHARED_BYTES_PER_BLOCK     = 8,
    MULTIPROCESSORS            = 16,
    THREADS_PER_MULTIPROCESSOR = 39,
    CAPABILITY_MAJOR           = 75,
    CAPABILITY_MINOR           = 76,
};

/** The functions differ in which side takes arrays of planes and pitches, and in a matrix. */
enum Shape {
    PLANES_TO_PACKED,
    PACKED_TO_PLANES,
    PLANES_TO_PLANES,
    TWIST_TO_PACKED,
    TWIST_TO_PLANES,
    MOSAIC_TO_PACKED
};

static const struct {
    enum AVPixelFormat from, to;
    enum Shape shape;
    const char *name;
} conversions[] = {
    { AV_PIX_FMT_NV12, AV_PIX_FMT_RGB24, PLANES_TO_PACKED, "nppiNV12ToRGB_709CSC_8u_P2C3R_Ctx" },
    { AV_PIX_FMT_P010LE, AV_PIX_FMT_RGB48LE, TWIST_TO_PACKED,
      "nppiNV12ToRGB_16u_ColorTwist32f_P2C3R_Ctx" },
    // NPP has this one only with red and blue exchanged, which is the same work.
    { AV_PIX_FMT_RGBA, AV_PIX_FMT_YUV420P, PACKED_TO_PLANES, "nppiBGRToYCbCr420_8u_AC4P3R_Ctx" },
    { AV_PIX_FMT_RGB24, AV_PIX_FMT_NV12, TWIST_TO_PLANES,
      "nppiRGBToNV12_8u_ColorTwist32f_C3P2R_Ctx" },
    { AV_PIX_FMT_NV12, AV_PIX_FMT_YUV420P, PLANES_TO_PLANES, "nppiNV12ToYUV420_8u_P2P3R_Ctx" },
    { AV_PIX_FMT_BAYER_RGGB8, AV_PIX_FMT_RGB24, MOSAIC_TO_PACKED, "nppiCFAToRGB_8u_C1C3R_Ctx" },
};

typedef struct Call {
    Ring *ring;
    void *function;
    enum Shape shape;
    StreamContext context;
} Call;

/** What a batch resize reads from GPU memory. */
typedef struct BatchTables {
    Image from[MAX_BATCH_ITEMS], to[MAX_BATCH_ITEMS];
    struct {
        Rect from, to;
    } rects[MAX_BATCH_ITEMS];
} BatchTables;

typedef struct BatchCall {
    int (*function)(int max_width, int max_height, uint64_t from, uint64_t to, uint64_t rects,
                    unsigned count, int interpolation, StreamContext context);
    BatchRing ring;
    uint64_t tables; ///< one BatchTables for each call of the ring
    Size largest;    ///< of the rectangles that are written
    int count;
    StreamContext context;
} BatchCall;

static void *library, *geometry_library;

static void *open_library(const char *folder, const char *name, int major)
{
    char path[4096];

    snprintf(path, sizeof(path), "%s%s%s.so.%d", folder, *folder ? "/" : "", name, major);
    return dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
}

const char *npp_load(const char *folder)
{
    const char *const folders[] = { folder ? folder : "", "", "/usr/local/cuda/lib64" };
    static char text[32];

    for (int i = 0; i < FF_ARRAY_ELEMS(folders); i++) {
        for (int major = 13; major >= 12; major--) {
            void *core                  = open_library(folders[i], "libnppc", major);
            const int *(*version)(void) = core ? dlsym(core, "nppGetLibVersion") : NULL;

            if (version && (library = open_library(folders[i], "libnppicc", major))) {
                geometry_library = open_library(folders[i], "libnppig", major);
                snprintf(text, sizeof(text), "%d.%d", version()[0], version()[1]);
                return text;
            }
        }
    }
    return NULL;
}

static int call_npp(void *opaque)
{
    // Its values do not affect the time.
    static const float twist[3][4] = { { 0.3f, 0.6f, 0.1f, 0 },
                                       { -0.2f, -0.3f, 0.5f, 128 },
                                       { 0.5f, -0.4f, -0.1f, 128 } };
    const Call *call               = opaque;
    const int slot                 = ring_advance(call->ring);
    AVFrame *in = call->ring->inputs[slot], *out = call->ring->outputs[slot];
    const Size size = { in->width, in->height };

    switch (call->shape) {
    case PLANES_TO_PACKED:
        return ((int (*)(uint8_t **, int, uint8_t *, int, Size, StreamContext))call->function)(
            in->data, in->linesize[0], out->data[0], out->linesize[0], size, call->context);
    case PACKED_TO_PLANES:
        return ((int (*)(uint8_t *, int, uint8_t **, int *, Size, StreamContext))call->function)(
            in->data[0], in->linesize[0], out->data, out->linesize, size, call->context);
    case PLANES_TO_PLANES:
        return ((int (*)(uint8_t **, int, uint8_t **, int *, Size, StreamContext))call->function)(
            in->data, in->linesize[0], out->data, out->linesize, size, call->context);
    case TWIST_TO_PACKED:
        return ((int (*)(uint8_t **, int *, uint8_t *, int, Size, const void *,
                         StreamContext))call->function)(
            in->data, in->linesize, out->data[0], out->linesize[0], size, twist, call->context);
    case TWIST_TO_PLANES:
        return ((int (*)(uint8_t *, int, uint8_t **, int *, Size, const void *,
                         StreamContext))call->function)(in->data[0], in->linesize[0], out->data,
                                                        out->linesize, size, twist, call->context);
    case MOSAIC_TO_PACKED:
        return ((int (*)(uint8_t *, int, Size, Rect, uint8_t *, int, int, int,
                         StreamContext))call->function)(
            in->data[0], in->linesize[0], size, (Rect){ 0, 0, in->width, in->height }, out->data[0],
            out->linesize[0], BAYER_RGGB, 0, call->context);
    }
    return -1;
}

static StreamContext stream_context(void)
{
    return (StreamContext){
        .stream                     = gpu.stream,
        .multiprocessors            = gpu_attribute(MULTIPROCESSORS),
        .threads_per_multiprocessor = gpu_attribute(THREADS_PER_MULTIPROCESSOR),
        .threads_per_block          = gpu_attribute(THREADS_PER_BLOCK),
        .shared_bytes_per_block     = gpu_attribute(SHARED_BYTES_PER_BLOCK),
        .major                      = gpu_attribute(CAPABILITY_MAJOR),
        .minor                      = gpu_attribute(CAPABILITY_MINOR),
    };
}

void npp_time(Timing *timing, Ring *ring)
{
    for (int i = 0; library && i < FF_ARRAY_ELEMS(conversions); i++) {
        if (conversions[i].from == frame_sw_format(ring->inputs[0]) &&
            conversions[i].to == frame_sw_format(ring->outputs[0])) {
            Call call        = { ring, dlsym(library, conversions[i].name), conversions[i].shape,
                                 stream_context() };
            const int status = call.function ? gpu_time(timing, call_npp, &call) : -1;

            if (status < 0)
                fprintf(stderr, "%s failed with %d\n", conversions[i].name, status);
        }
    }
}

static int call_npp_batch(void *opaque)
{
    BatchCall *call       = opaque;
    const uint64_t tables = call->tables + batch_ring_advance(&call->ring) * sizeof(BatchTables);

    return call->function(call->largest.width, call->largest.height,
                          tables + offsetof(BatchTables, from), tables + offsetof(BatchTables, to),
                          tables + offsetof(BatchTables, rects), call->count, INTER_LINEAR,
                          call->context);
}

static Rect picture_rect(const RefSide *side)
{
    return (Rect){ side->picture.x, side->picture.y, side->picture.w, side->picture.h };
}

static uint64_t upload_tables(const BatchRing *ring, const Job *job, const RefJob *plans)
{
    const int side = batch_side(job), pitch = 3 * side;
    BatchTables *tables = av_calloc(ring->nb_calls, sizeof(*tables));
    uint64_t address;

    CHECK(tables);
    for (int i = 0; i < ring->nb_calls; i++) {
        for (int item = 0; item < batch_items(job); item++) {
            const AVFrame *in = ring->calls[i].frames[batch_source_of(job, item)];

            tables[i].from[item] =
                (Image){ (uintptr_t)in->data[0], in->linesize[0], { in->width, in->height } };
            tables[i].to[item] =
                (Image){ ring->calls[i].output + item * side * pitch, pitch, { side, side } };
            tables[i].rects[item].from = picture_rect(&plans[item].in);
            tables[i].rects[item].to   = picture_rect(&plans[item].out);
        }
    }
    address = gpu_upload(tables, ring->nb_calls * sizeof(*tables));
    av_free(tables);
    return address;
}

void npp_time_batch(Timing *timing, const Job *job, const RefJob *plans)
{
    const int side = batch_side(job);
    BatchCall call = { .count = batch_items(job) };
    int status;

    if (!geometry_library || !(call.function = dlsym(geometry_library, RESIZE_BATCH)))
        return;
    for (int item = 0; item < call.count; item++) {
        call.largest.width  = FFMAX(call.largest.width, plans[item].out.picture.w);
        call.largest.height = FFMAX(call.largest.height, plans[item].out.picture.h);
    }
    batch_ring_fill(&call.ring, job, AV_PIX_FMT_RGB24, call.count * side * side * 3);
    call.tables  = upload_tables(&call.ring, job, plans);
    call.context = stream_context();
    if ((status = gpu_time(timing, call_npp_batch, &call)) < 0)
        fprintf(stderr, RESIZE_BATCH " failed with %d\n", status);
    batch_ring_free(&call.ring);
    gpu_free(call.tables);
}
