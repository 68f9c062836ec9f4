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
 * The filter works on the input's device and stream, from any number of threads.
 */

#include <pthread.h>

#include "harness_cuda.h"

#define THREADS  16
#define PICTURES 3

static const char *const jobs[] = { "rgb24", "nv12:40:12", "gbrpf32le:tensor=1",
                                    "nv12:out_transfer=smpte2084" };

static AVBufferRef *new_device(void)
{
    AVBufferRef *device;

    CHECK_OK(av_hwdevice_ctx_create(&device, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0));
    return device;
}

static const char *nth_picture(int n)
{
    static const char *const pictures[PICTURES] = { "nv12 66x18 seed=1", "nv12 66x18 seed=2",
                                                    "nv12 66x18 seed=3" };

    return pictures[n % PICTURES];
}

/** A graph with its inputs on some device, and the results that the shared device gave. */
typedef struct Branch {
    AVBufferRef *device;
    Graph graph;
    const char *options;
    AVFrame *in[PICTURES], *expected[PICTURES];
} Branch;

static void branch_prepare(Branch *branch, AVBufferRef *device, const char *options)
{
    *branch = (Branch){ .device = device, .options = options };
    for (int i = 0; i < PICTURES; i++) {
        AVFrame *host = picture(nth_picture(i));

        branch->in[i]       = upload(device, host, "");
        branch->expected[i] = convert(host, options);
    }
}

static void branch_open(Branch *branch)
{
    CHECK_OK(graph_open(&branch->graph, branch->in[0], TEXT("convert_cuda=%s", branch->options)));
}

/** Frees out. */
static void branch_check(const Branch *branch, int n, AVFrame *out)
{
    AVFrame *host = download(out);

    CHECK(((AVHWFramesContext *)out->hw_frames_ctx->data)->device_ref->data ==
          branch->device->data);
    CHECK(same_samples(host, branch->expected[n % PICTURES]));
    av_frame_free(&host);
    av_frame_free(&out);
}

static void branch_step(Branch *branch, int n)
{
    AVFrame *out;

    CHECK_OK(graph_run(&branch->graph, branch->in[n % PICTURES], &out));
    branch_check(branch, n, out);
}

static void branch_close(Branch *branch)
{
    graph_close(&branch->graph);
    for (int i = 0; i < PICTURES; i++) {
        av_frame_free(&branch->in[i]);
        av_frame_free(&branch->expected[i]);
    }
}

TEST(two_devices)
{
    AVBufferRef *other = new_device();

    for (int j = 0; j < COUNT(jobs); j++) {
        Branch branches[2];

        for (int b = 0; b < 2; b++) {
            branch_prepare(&branches[b], b ? other : shared_device(), jobs[j]);
            branch_open(&branches[b]);
        }
        for (int n = 0; n < 2 * PICTURES; n++)
            branch_step(&branches[n & 1], n);
        branch_close(&branches[0]);
        branch_close(&branches[1]);
    }
    av_buffer_unref(&other);
}

/* On the stand-in, the context is on a GPU that can do less than the first. */
TEST(context_of_the_application)
{
    AVBufferRef *owner, *device = av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA);
    Branch branch;

    setenv("STANDIN_DEVICES", "2", 1);
    setenv("STANDIN_SM", "75", 1);
    CHECK(device);
    CHECK_OK(
        av_hwdevice_ctx_create(&owner, AV_HWDEVICE_TYPE_CUDA, check_on_gpu() ? "0" : "1", NULL, 0));
    cuda_of_device(device)->cuda_ctx = cuda_of_device(owner)->cuda_ctx;
    CHECK_OK(av_hwdevice_ctx_init(device));
    for (int j = 0; j < COUNT(jobs); j++) {
        branch_prepare(&branch, device, jobs[j]);
        branch_open(&branch);
        branch_step(&branch, 0);
        branch_close(&branch);
    }
    av_buffer_unref(&device);
    av_buffer_unref(&owner);
}

static void *run_branch(void *branch)
{
    branch_open(branch);
    for (int n = 0; n < (check_on_gpu() ? 300 : 20); n++)
        branch_step(branch, n);
    branch_close(branch);
    return NULL;
}

TEST(graphs_on_threads)
{
    Branch branches[THREADS];
    pthread_t threads[THREADS];

    for (int t = 0; t < THREADS; t++)
        branch_prepare(&branches[t], shared_device(), jobs[t % COUNT(jobs)]);
    for (int t = 0; t < THREADS; t++)
        CHECK_EQUAL(pthread_create(&threads[t], NULL, run_branch, &branches[t]), 0);
    for (int t = 0; t < THREADS; t++)
        CHECK_EQUAL(pthread_join(threads[t], NULL), 0);
}

/** For nv12 of even size. It is quicker than same_samples(). */
static int same_bytes(const AVFrame *a, const AVFrame *b)
{
    for (int plane = 0; plane < 2; plane++)
        for (ptrdiff_t y = 0; y < a->height >> plane; y++)
            if (memcmp(a->data[plane] + y * a->linesize[plane],
                       b->data[plane] + y * b->linesize[plane], a->width) != 0)
                return 0;
    return 1;
}

/*
 * On a recent GPU a kernel is set up while the one before it is still draining. Each of these reads
 * what that one wrote, into pool frames that come round again at once.
 */
TEST(kernels_back_to_back)
{
    static AVFrame *outputs[200];
    const int frames = check_on_gpu() ? COUNT(outputs) : 4;
    AVFrame *in[2], *expected[2];
    Graph graph;

    for (int i = 0; i < 2; i++) {
        expected[i] = picture(TEXT("nv12 %s seed=%d", check_on_gpu() ? "3840x2160" : "66x18", i));
        in[i]       = upload(shared_device(), expected[i], "");
    }
    CHECK_OK(
        graph_open(&graph, in[0],
                   "convert_cuda=yuv420p16le,convert_cuda=nv21:dither=none,convert_cuda=p010le,"
                   "convert_cuda=nv12:dither=none"));
    /* The first pass fills the last pool, whose allocations would keep the queue empty. */
    for (int pass = 0; pass < 2; pass++) {
        for (int n = 0; n < frames; n++) {
            av_frame_free(&outputs[n]);
            CHECK_OK(graph_run(&graph, in[(n + pass) & 1], &outputs[n]));
        }
    }
    for (int n = 0; n < frames; n++) {
        AVFrame *host = download(outputs[n]);

        CHECK(same_bytes(host, expected[(n + 1) & 1]));
        av_frame_free(&host);
        av_frame_free(&outputs[n]);
    }
    graph_close(&graph);
    for (int i = 0; i < 2; i++) {
        av_frame_free(&in[i]);
        av_frame_free(&expected[i]);
    }
}

/* They launch in the ordinary way, and have less shared memory. */
TEST_SHARDS(older_gpus, 2)
{
    if (check_on_gpu())
        check_skip("needs the CPU stand-in");
    if (shard && strstr(avfilter_configuration(), "--enable-cuda-nvcc"))
        check_skip("needs another build: nvcc's kernels need sm_75");
    setenv("STANDIN_SM", shard ? "30" : "75", 1);
    check_case("nv12 150x38", "rgbaf32le");
    check_case("nv12 1920x70", "nv12:16:8");
    check_case("p010le 150x38 " HDR10, "nv12:dither=none:" TO_SDR);
    check_case("p010le 768x256 " HDR10, "nv12:384:128:dither=none:" TO_SDR);
}

/*
 * Each picture reaches the one input buffer only after slow work on a non-blocking stream, and
 * nothing waits until the end. A launch on any other stream would read the picture before.
 * The stand-in never defers work, so there this shows only that such a stream is accepted.
 */
TEST(own_stream)
{
    static AVFrame *outputs[1000];
    const int frames        = check_on_gpu() ? COUNT(outputs) : 10;
    const size_t slow_bytes = check_on_gpu() ? 256 << 20 : 256;
    AVBufferRef *device;
    AVCUDADeviceContext *cuda;
    CudaFunctions *cu;
    CUdeviceptr ballast;
    AVFrame *in;
    Branch branch;

    device = new_device();
    cuda   = cuda_of_device(device);
    cu     = cuda_enter(cuda);
    CHECK_CUDA(cu->cuStreamCreate(&cuda->stream, CU_STREAM_NON_BLOCKING));
    CHECK_CUDA(cu->cuMemAlloc(&ballast, slow_bytes));
    branch_prepare(&branch, device, jobs[1]);
    branch_open(&branch);
    in = av_frame_alloc();
    CHECK_OK(av_hwframe_get_buffer(branch.in[0]->hw_frames_ctx, in, 0));

    /* The first pass fills the pool, whose allocations could make the second wait. */
    for (int pass = 0; pass < 2; pass++) {
        for (int n = 0; n < frames; n++) {
            CHECK_CUDA(cu->cuMemsetD8Async(ballast, n, slow_bytes, cuda->stream));
            CHECK_OK(av_hwframe_transfer_data(in, branch.in[n % PICTURES], 0));
            CHECK_OK(graph_run(&branch.graph, in, &outputs[n]));
        }
        for (int n = 0; n < frames; n++)
            branch_check(&branch, n, outputs[n]);
    }

    av_frame_free(&in);
    branch_close(&branch);
    CHECK_CUDA(cu->cuMemFree(ballast));
    CHECK_CUDA(cu->cuStreamDestroy(cuda->stream));
    cuda->stream = NULL;
    cuda_leave(cuda);
    av_buffer_unref(&device);
}
