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
 * Batches: each driver call and each allocation fails in turn. That gives an error or right slots,
 * no leak, and a context that still works.
 */

#include "harness_batch.h"
#include "standin/standin.h"

static const struct {
    const char *pictures[2], *options;
    int way, on_current_context;
} jobs[] = {
    { { "gray 18x6", "gray16le 9x7 plain=1" }, "grayf32le:4:4:letterbox=1:mean=2", HOST_INDICES },
    { { "p010le 18x6 rpu=5", "p010le 18x6 rpu=5 rpu_seed=2" },
      "rgb24:s=4x4:dither=none:" TO_SDR,
      DEVICE_BOXES,
      1 },
};

/** Makes the nth call of some kind fail, or none for 0. Returns whether the last order struck. */
typedef int Injector(long n);

static int fail_driver_call(long n)
{
    return STANDIN(standin_fail)(n ? TEXT("%ld", n) : NULL) > 0;
}

static void check_failure(int status, int struck, Injector *inject)
{
    if (!struck || (inject == fail_driver_call && status != AVERROR_EXTERNAL))
        report_failure("the result is: %s", av_err2str(status));
    if (inject == fail_driver_call && !log_count_any(AV_LOG_ERROR, ""))
        report_failure("no message came with: %s", av_err2str(status));
}

/** Returns whether the fault struck. */
static int run_with_fault(int job, const Items *items, Injector *inject, long n)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    const int failures              = failure_count();
    Converter converter             = describe_converter(jobs[job].options);
    Call call                       = prepare_call(&converter, items, jobs[job].way);
    int status, struck;

    set_current_case("a batch", converter.options);
    log_clear();
    if (jobs[job].on_current_context)
        cuda_enter(cuda);
    inject(n);
    status = av_convert_cuda_alloc(
        &converter.ctx, jobs[job].on_current_context ? NULL : shared_device(), converter.options);
    CHECK_EQUAL(status < 0, !converter.ctx);
    if (status >= 0)
        status = run_call(&call);
    struck = inject(0);
    if (jobs[job].on_current_context)
        cuda_leave(cuda);

    if (status < 0)
        check_failure(status, struck, inject);
    if (converter.ctx) {
        if (status < 0)
            CHECK_OK(run_call(&call));
        check_call(&call);
    }
    close_converter(&converter);
    free_call(&call);
    if (failure_count() > failures)
        printf("  with fault %ld\n", n);
    return struck;
}

static void fail_each_in_turn(int job, Injector *inject)
{
    __typeof__(standin_device_bytes) *device_bytes = STANDIN(standin_device_bytes);
    Items items                                    = { 0 };
    long n                                         = 1;

    for (int i = 0; i < COUNT(jobs->pictures); i++) {
        add_source(&items, jobs[job].pictures[i]);
        add_item(&items, i, 0.5F, 1, 8, 5.25F);
    }
    /* Whatever is allocated once for the process is allocated now. */
    run_with_fault(job, &items, inject, 0);
    for (int struck = 1; struck; n++) {
        const long blocks  = heap_blocks();
        const size_t bytes = device_bytes();

        struck = run_with_fault(job, &items, inject, n);
        if (heap_blocks() != blocks || device_bytes() != bytes)
            report_failure("fault %ld leaks", n);
    }
    CHECK(n > 5);
    free_items(&items);
}

TEST_SHARDS(batch_driver_calls_fail, COUNT(jobs))
{
    fail_each_in_turn(shard, fail_driver_call);
}

TEST_SHARDS(batch_allocations_fail, COUNT(jobs))
{
    fail_each_in_turn(shard, heap_fail);
}
