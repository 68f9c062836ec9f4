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
 * One call of av_convert_cuda_batch(): its memory, the guards round it, and its verdict.
 */

#include "harness_batch.h"

#define GUARD_BYTES  4096
#define GUARD        0xA5
#define BOX_OFFSET   4
#define MAX_REPORTED 3

static const AVCUDADeviceContext *cuda(void)
{
    return cuda_of_device(shared_device());
}

static void *zeroed(size_t size)
{
    void *memory = calloc(1, size);

    CHECK(memory);
    return memory;
}

static CUdeviceptr allocate(size_t size)
{
    CUdeviceptr address;

    CHECK_CUDA(cuda_enter(cuda())->cuMemAlloc(&address, size));
    cuda_leave(cuda());
    return address;
}

static void release(CUdeviceptr address)
{
    if (address) {
        CHECK_CUDA(cuda_enter(cuda())->cuMemFree(address));
        cuda_leave(cuda());
    }
}

/** It waits, so that any stream may use the memory. */
static void store(CUdeviceptr address, const void *data, size_t size)
{
    const CudaFunctions *cu = cuda_enter(cuda());

    CHECK_CUDA(cu->cuMemcpyHtoDAsync(address, data, size, cuda()->stream));
    CHECK_CUDA(cu->cuStreamSynchronize(cuda()->stream));
    cuda_leave(cuda());
}

static size_t size_with_guards(const Guarded *memory)
{
    return memory->address - memory->allocation + memory->size + GUARD_BYTES;
}

static Guarded allocate_guarded(size_t size, int alignment)
{
    const size_t total           = GUARD_BYTES + alignment + size + GUARD_BYTES;
    const CUdeviceptr allocation = allocate(total);
    uint8_t *fill                = zeroed(total);

    store(allocation, memset(fill, GUARD, total), total);
    free(fill);
    return (Guarded){ allocation, allocation + GUARD_BYTES + alignment, size };
}

static int is_guard(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != GUARD)
            return 0;
    return 1;
}

static void *fetch_guarded(const Guarded *memory, CUstream stream, const char *what)
{
    const size_t front = memory->address - memory->allocation, total = size_with_guards(memory);
    const CudaFunctions *cu = cuda_enter(cuda());
    uint8_t *copy           = zeroed(total);

    CHECK_CUDA(cu->cuMemcpyDtoHAsync(copy, memory->allocation, total, stream));
    CHECK_CUDA(cu->cuStreamSynchronize(stream));
    cuda_leave(cuda());
    if (!is_guard(copy, front) || !is_guard(copy + front + memory->size, GUARD_BYTES))
        report_failure("bytes outside the %s were written", what);
    return memmove(copy, copy + front, memory->size);
}

static int floats_between_boxes(const Call *call)
{
    return call->way & STRIDED ? 7 : 4;
}

static size_t bytes_of_boxes(const Call *call)
{
    return ((call->items->count - 1) * floats_between_boxes(call) + 4) * sizeof(float);
}

void store_items(const Call *call)
{
    const Items *items = call->items;

    /* What lies between boxes is NaN. */
    memset(call->boxes, 0xFF, bytes_of_boxes(call));
    for (int i = 0; i < items->count; i++) {
        memcpy(call->boxes + i * floats_between_boxes(call), items->list[i].box, 4 * sizeof(float));
        call->indices[i] = items->list[i].source;
    }
    if (call->device_boxes)
        store(call->device_boxes + BOX_OFFSET, call->boxes, bytes_of_boxes(call));
    if (call->device_indices)
        store(call->device_indices + BOX_OFFSET, call->indices, items->count * sizeof(int32_t));
}

static void prepare_items(Call *call)
{
    AVConvertCUDABatch *batch = &call->batch;
    const size_t index_bytes  = batch->nb_items * sizeof(int32_t);

    call->boxes   = zeroed(bytes_of_boxes(call));
    call->indices = zeroed(index_bytes);
    if (call->way & DEVICE_BOXES) {
        call->device_boxes  = allocate(BOX_OFFSET + bytes_of_boxes(call));
        batch->device_boxes = call->device_boxes + BOX_OFFSET;
    } else if (!(call->way & NO_BOXES)) {
        batch->boxes = call->boxes;
    }
    if (call->way & STRIDED)
        batch->box_stride = floats_between_boxes(call) * sizeof(float);
    if (call->way & DEVICE_INDICES) {
        call->device_indices         = allocate(BOX_OFFSET + index_bytes);
        batch->device_source_indices = call->device_indices + BOX_OFFSET;
    } else if (call->way & HOST_INDICES) {
        batch->source_indices = call->indices;
    }
    store_items(call);
}

Call prepare_call(const Converter *converter, const Items *items, int way)
{
    const size_t placement_bytes = items->count * sizeof(AVConvertCUDAPlacement);
    const int alignment          = (int)FFMIN(converter->slot_bytes & -converter->slot_bytes, 16);
    Call call                    = { converter, items, way };
    AVConvertCUDABatch *batch    = &call.batch;

    CHECK(items->count > 0);
    *batch =
        (AVConvertCUDABatch){ sizeof(*batch), items->sources, items->nb_sources, items->count };
    prepare_items(&call);
    call.output   = allocate_guarded(items->count * converter->slot_bytes, alignment);
    batch->output = call.output.address;
    /* Room to spare must stay as it is. */
    batch->output_size = call.output.size + (way & STRIDED ? GUARD_BYTES : 0);
    if (way & NO_PLACEMENTS)
        return call;
    call.device_placements   = allocate_guarded(placement_bytes, 4);
    batch->device_placements = call.device_placements.address;
    if (!(way & DEVICE_BOXES))
        batch->placements = call.placements =
            memset(zeroed(placement_bytes), GUARD, placement_bytes);
    return call;
}

int run_call(const Call *call)
{
    set_current_case(TEXT("%s, way %d", call->items->pictures->description, call->way),
                     call->converter->options);
    return av_convert_cuda_batch(call->converter->ctx, &call->batch, call->stream);
}

uint8_t *fetch_slots(const Call *call)
{
    return fetch_guarded(&call->output, call->stream, "slots");
}

int output_is_untouched(const Call *call)
{
    uint8_t *slots      = fetch_slots(call);
    const int untouched = is_guard(slots, call->output.size);

    free(slots);
    return untouched;
}

static void check_placement(const char *side, const AVConvertCUDAPlacement *got,
                            const AVConvertCUDAPlacement *want)
{
    for (int i = 0; i < 4; i++) {
        /* The header leaves open whether the box is given before or after its rounding. */
        if (!(fabsf(got->box[i] - want->box[i]) <= 0x1p-25F) || got->picture[i] != want->picture[i])
            report_failure("edge %d of the %s's placement is %.9g at %d, not %.9g at %d", i, side,
                           got->box[i], got->picture[i], want->box[i], want->picture[i]);
    }
}

static void check_item(const Call *call, int n, const uint8_t *slots,
                       const AVConvertCUDAPlacement *device_placements)
{
    static const float empty[4] = { 0 };
    const Item *item            = &call->items->list[n];
    const int stray             = item->source < 0 || item->source >= call->items->nb_sources;
    const int source            = stray ? 0 : item->source;
    const float *box            = stray ? empty : call->way & NO_BOXES ? NULL : item->box;
    AVConvertCUDAPlacement expected;

    check_slot(call->converter, call->items->pictures[source].host,
               call->items->pictures[source].description, box,
               slots + n * call->converter->slot_bytes, &expected);
    if (call->placements)
        check_placement("host", &call->placements[n], &expected);
    if (device_placements)
        check_placement("device", &device_placements[n], &expected);
}

void check_call(const Call *call)
{
    const Items *items = call->items;
    uint8_t *slots     = fetch_slots(call);
    AVConvertCUDAPlacement *placements =
        call->way & NO_PLACEMENTS
            ? NULL
            : fetch_guarded(&call->device_placements, call->stream, "placements");

    for (int n = 0, reported = 0; n < items->count && reported < MAX_REPORTED; n++) {
        const int failures = failure_count();
        const float *box   = items->list[n].box;

        check_item(call, n, slots, placements);
        if (failure_count() == failures)
            continue;
        printf("  in item %d of %d, way %d, of '%s': source %d, box %.9g %.9g %.9g %.9g\n", n,
               items->count, call->way, call->converter->options, items->list[n].source, box[0],
               box[1], box[2], box[3]);
        reported++;
    }
    for (int i = 0; i < items->nb_sources; i++)
        if (!upload_is_intact(items->pictures[i].frame))
            report_failure("source %d was written to", i);
    free(slots);
    free(placements);
}

void free_call(Call *call)
{
    release(call->output.allocation);
    release(call->device_placements.allocation);
    release(call->device_boxes);
    release(call->device_indices);
    free(call->boxes);
    free(call->indices);
    free(call->placements);
    *call = (Call){ 0 };
}

void check_items(const Converter *converter, const Items *items, int way)
{
    Call call = prepare_call(converter, items, way);
    int status;

    log_clear();
    status = run_call(&call);
    if (status < 0 || log_count_any(AV_LOG_ERROR, "")) {
        report_failure("the call gave: %s", av_err2str(status));
        log_print();
    } else {
        check_call(&call);
    }
    free_call(&call);
}

void check_batch(const char *description, const char *options, int count)
{
    Converter converter = open_converter(options);
    Random random       = random_for_case(TEXT("%s %s", description, options), 0);
    Items items         = { 0 };

    add_source(&items, description);
    for (int on_device = 0; on_device < 2; on_device++) {
        items.count = 0;
        add_item(&items, 0, 0, 0, 1e5F, 1e5F);
        add_random_items(&items, &converter, &random, count - 1);
        check_items(&converter, &items, on_device ? DEVICE_BOXES | STRIDED : HOST_BOXES);
    }
    free_items(&items);
    close_converter(&converter);
}

void check_whole_sources(const char *description, const char *options)
{
    Converter converter = open_converter(options);
    Items items         = { 0 };

    for (int i = 0; i < 2; i++) {
        add_source(&items, TEXT("%s seed=%d", description, i));
        add_item(&items, 1 - i, 0, 0, 0, 0);
    }
    add_item(&items, -1, 0, 0, 0, 0);
    check_items(&converter, &items, NO_BOXES | HOST_INDICES);
    free_items(&items);
    close_converter(&converter);
}
