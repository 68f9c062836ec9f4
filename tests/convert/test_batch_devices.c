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
 * Batches: CUDA contexts, ownership, streams, threads and CUDA graphs.
 */

#include <dlfcn.h>
#include <pthread.h>

#include "harness_batch.h"

#define THREADS 16
#define OPTIONS "gbrpf32le:20:12:letterbox=1:element=float16"

/** Two pictures with seeded boxes. */
static void fill_items(Items *items, const Converter *converter, int seed)
{
    Random random = random_for_case("batch_devices", seed);

    if (!items->nb_sources) {
        add_source(items, "nv12 66x38");
        add_source(items, "nv12 45x51 layout=awkward plain=1 seed=1");
    }
    items->count = 0;
    add_random_items(items, converter, &random, 4);
}

static CUcontext current_context(void)
{
    CUcontext context;

    CHECK_CUDA(cuda_of_device(shared_device())->internal->cuda_dl->cuCtxGetCurrent(&context));
    return context;
}

/* The context is current only while the batch's is made. Later there is none, or another. */
TEST(batch_on_the_current_context)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    Converter converter             = describe_converter(OPTIONS);
    Items items                     = { 0 };
    AVBufferRef *other;

    CHECK_OK(av_hwdevice_ctx_create(&other, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0));
    CHECK(!current_context());
    CHECK(av_convert_cuda_alloc(&converter.ctx, NULL, OPTIONS) < 0);
    CHECK(!converter.ctx);
    CHECK(log_count(AV_LOG_ERROR, "context"));

    cuda_enter(cuda);
    CHECK_OK(av_convert_cuda_alloc(&converter.ctx, NULL, OPTIONS));
    CHECK(current_context() == cuda->cuda_ctx);
    cuda_leave(cuda);
    fill_items(&items, &converter, 0);
    check_items(&converter, &items, HOST_BOXES);
    CHECK(!current_context());

    cuda_enter(cuda_of_device(other));
    check_items(&converter, &items, DEVICE_BOXES);
    close_converter(&converter);
    CHECK(current_context() == cuda_of_device(other)->cuda_ctx);
    cuda_leave(cuda_of_device(other));

    /* The CUDA context was only borrowed. */
    CHECK(upload_is_intact(items.pictures->frame));
    free_items(&items);
    av_buffer_unref(&other);
}

TEST(batch_holds_its_device_and_no_frame)
{
    const int references = av_buffer_get_ref_count(shared_device());
    Converter converter  = open_converter(OPTIONS);
    Items items          = { 0 };

    CHECK(av_buffer_get_ref_count(shared_device()) > references);
    fill_items(&items, &converter, 0);
    check_items(&converter, &items, HOST_BOXES);
    CHECK_EQUAL(av_buffer_get_ref_count(items.pictures->frame->buf[0]), 1);
    free_items(&items);
    /* The context's is now the last reference. */
    release_shared_device();
    close_converter(&converter);
}

/* With a frame, nothing else of a source is read. */
TEST(batch_ignores_the_fields_after_a_frame)
{
    Converter converter = open_converter(OPTIONS);
    Items items         = { 0 };

    fill_items(&items, &converter, 0);
    memset(&items.sources->format, 0x7F,
           sizeof(*items.sources) - offsetof(AVConvertCUDASource, format));
    check_items(&converter, &items, HOST_BOXES);
    free_items(&items);
    close_converter(&converter);
}

/* They have less shared memory, and launch in the ordinary way. */
TEST(batch_on_an_older_gpu)
{
    if (check_on_gpu())
        check_skip("needs the CPU stand-in");
    setenv("STANDIN_SM", "75", 1);
    check_batch("nv12 150x38", "gbrpf32le:70:40", 4);
    check_batch("gbrapf32le 512x30", "rgbaf32le:2:2:interp_algo=lanczos", 2);
}

static CUstream new_stream(void)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    CUstream stream;

    CHECK_CUDA(cuda_enter(cuda)->cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    cuda_leave(cuda);
    return stream;
}

static void free_stream(CUstream stream)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());

    CHECK_CUDA(cuda_enter(cuda)->cuStreamDestroy(stream));
    cuda_leave(cuda);
}

/*
 * The boxes reach their place only after slow work on a non-blocking stream, and the host's are
 * spoilt as soon as their call returns. The stand-in never defers work, so there this shows only
 * that such a stream is accepted.
 */
TEST(batch_on_a_stream_of_the_caller)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    const size_t slow_bytes         = check_on_gpu() ? 256 << 20 : 256;
    Converter converter             = open_converter(OPTIONS);
    Items items                     = { 0 };
    Call device, host, right;
    CUdeviceptr ballast;
    CudaFunctions *cu;

    fill_items(&items, &converter, 0);
    check_items(&converter, &items, HOST_BOXES);
    device = prepare_call(&converter, &items, DEVICE_BOXES);
    fill_items(&items, &converter, 1);
    right       = prepare_call(&converter, &items, DEVICE_BOXES);
    host        = prepare_call(&converter, &items, HOST_INDICES);
    host.stream = device.stream = new_stream();

    cu = cuda_enter(cuda);
    CHECK_CUDA(cu->cuMemAlloc(&ballast, slow_bytes));
    for (int i = 0; i < 20; i++)
        CHECK_CUDA(cu->cuMemsetD8Async(ballast, i, slow_bytes, host.stream));
    CHECK_CUDA(cu->cuMemcpyDtoDAsync(device.batch.device_boxes, right.batch.device_boxes,
                                     items.count * 4 * sizeof(float), host.stream));
    CHECK_OK(run_call(&device));
    CHECK_OK(run_call(&host));
    memset(host.boxes, 0, items.count * 4 * sizeof(float));
    memset(host.indices, 0, items.count * sizeof(int32_t));
    check_call(&device);
    check_call(&host);
    CHECK_CUDA(cu->cuMemFree(ballast));
    cuda_leave(cuda);

    free_stream(host.stream);
    free_call(&device);
    free_call(&host);
    free_call(&right);
    free_items(&items);
    close_converter(&converter);
}

typedef struct Worker {
    const Items *items;
    const uint8_t *expected;
    pthread_barrier_t *start;
} Worker;

static void *work(void *argument)
{
    const Worker *worker = argument;
    Converter converter  = describe_converter(OPTIONS);
    CUstream stream      = new_stream();

    pthread_barrier_wait(worker->start);
    CHECK_OK(av_convert_cuda_alloc(&converter.ctx, shared_device(), OPTIONS));
    for (int n = 0; n < (check_on_gpu() ? 100 : 3); n++) {
        Call call = prepare_call(&converter, worker->items, HOST_BOXES);
        uint8_t *slots;

        call.stream = stream;
        CHECK_OK(run_call(&call));
        slots = fetch_slots(&call);
        CHECK(!memcmp(slots, worker->expected, call.output.size));
        free(slots);
        free_call(&call);
    }
    close_converter(&converter);
    free_stream(stream);
    return NULL;
}

TEST(batch_contexts_on_threads)
{
    Converter converter = open_converter(OPTIONS);
    Items items         = { 0 };
    pthread_t threads[THREADS];
    pthread_barrier_t start;
    uint8_t *expected;
    Worker worker;
    Call call;

    fill_items(&items, &converter, 0);
    call = prepare_call(&converter, &items, HOST_BOXES);
    CHECK_OK(run_call(&call));
    check_call(&call);
    expected = fetch_slots(&call);
    worker   = (Worker){ &items, expected, &start };
    CHECK_EQUAL(pthread_barrier_init(&start, NULL, THREADS), 0);
    for (int t = 0; t < THREADS; t++)
        CHECK_EQUAL(pthread_create(&threads[t], NULL, work, &worker), 0);
    for (int t = 0; t < THREADS; t++)
        CHECK_EQUAL(pthread_join(threads[t], NULL), 0);
    pthread_barrier_destroy(&start);
    free(expected);
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
}

/* In this mode an allocation or a wait on any thread spoils the capture. */
#define CAPTURE_MODE_GLOBAL 0

/** The driver's calls for graphs, which FFmpeg does not load. Graphs are opaque pointers. */
typedef struct GraphCalls {
    CUresult (*begin_capture)(CUstream stream, int mode);
    CUresult (*end_capture)(CUstream stream, void **graph);
    CUresult (*instantiate)(void **executable, void *graph, unsigned long long flags);
    CUresult (*launch)(void *executable, CUstream stream);
    CUresult (*destroy_executable)(void *executable);
    CUresult (*destroy)(void *graph);
} GraphCalls;

static void *driver_symbol(const char *name)
{
    void *symbol = dlsym(cuda_of_device(shared_device())->internal->cuda_dl->lib, name);

    if (!symbol)
        FAIL("the driver has no %s", name);
    return symbol;
}

static GraphCalls load_graph_calls(void)
{
    if (!check_on_gpu())
        check_skip("needs a GPU");
    return (GraphCalls){
        driver_symbol("cuStreamBeginCapture_v2"),     driver_symbol("cuStreamEndCapture"),
        driver_symbol("cuGraphInstantiateWithFlags"), driver_symbol("cuGraphLaunch"),
        driver_symbol("cuGraphExecDestroy"),          driver_symbol("cuGraphDestroy"),
    };
}

/** Returns the call's status. The capture must survive it either way. */
static int capture(const GraphCalls *graphs, const Call *call, void **graph)
{
    int status;

    CHECK_CUDA(graphs->begin_capture(call->stream, CAPTURE_MODE_GLOBAL));
    status = run_call(call);
    CHECK_CUDA(graphs->end_capture(call->stream, graph));
    return status;
}

static void check_other_picture(const Converter *converter, const char *description)
{
    Items items = { 0 };

    add_source(&items, description);
    add_item(&items, 0, 1, 1, 5, 5);
    check_items(converter, &items, HOST_BOXES);
    free_items(&items);
}

TEST_SHARDS(batch_in_a_cuda_graph, 2)
{
    const GraphCalls graphs         = load_graph_calls();
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    const int way                   = shard ? DEVICE_BOXES | DEVICE_INDICES | STRIDED : HOST_BOXES;
    Converter converter             = open_converter(OPTIONS);
    Random random                   = random_for_case("batch_graph", 0);
    Items items                     = { 0 };
    void *graph, *executable;
    Call call;

    /* The first call has only its kind in common with the one that is captured. */
    check_other_picture(&converter, "nv12 8x8");
    fill_items(&items, &converter, 0);
    call        = prepare_call(&converter, &items, way);
    call.stream = new_stream();
    cuda_enter(cuda);
    CHECK_OK(capture(&graphs, &call, &graph));
    CHECK_CUDA(graphs.instantiate(&executable, graph, 0));
    CHECK(output_is_untouched(&call));

    /* The graph outlives the host's boxes, and other uses of the context. */
    memset(call.boxes, 0, items.count * 4 * sizeof(float));
    check_other_picture(&converter, "bgr0 8x8");
    for (int n = 0; n < 3; n++) {
        if (way & DEVICE_BOXES) {
            fill_items(&items, &converter, 1 + n);
            shuffle_items(&items, &random);
            store_items(&call);
        }
        CHECK_CUDA(graphs.launch(executable, call.stream));
        check_call(&call);
    }
    CHECK_CUDA(graphs.destroy_executable(executable));
    CHECK_CUDA(graphs.destroy(graph));
    cuda_leave(cuda);
    free_stream(call.stream);
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
}

TEST(batch_refuses_to_capture_dolby_vision)
{
    const GraphCalls graphs         = load_graph_calls();
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    Converter converter             = open_converter("rgb24:12:10:dither=none:" TO_SDR);
    Items items                     = { 0 };
    void *graph;
    Call call;

    add_source(&items, "p010le 40x22 rpu=5");
    add_item(&items, 0, 1, 1, 30, 20);
    check_items(&converter, &items, HOST_BOXES);
    call        = prepare_call(&converter, &items, HOST_BOXES);
    call.stream = new_stream();
    cuda_enter(cuda);
    CHECK(capture(&graphs, &call, &graph) < 0);
    CHECK(log_count(AV_LOG_ERROR, "Dolby Vision"));
    CHECK_CUDA(graphs.destroy(graph));
    cuda_leave(cuda);
    CHECK_OK(run_call(&call));
    check_call(&call);
    free_stream(call.stream);
    free_call(&call);
    free_items(&items);
    close_converter(&converter);
}
