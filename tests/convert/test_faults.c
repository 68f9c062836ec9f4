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
 * Each driver call and each allocation fails in turn: an error or a right picture, and no leak.
 */

#include "harness.h"
#include "standin/standin.h"

/* The second picture makes the filter plan again. */
static const struct {
    const char *pictures[2], *options;
} jobs[] = {
    { { "nv12 18x6", "nv12 18x6 matrix=bt709 loc=center" }, "rgb24" },
    { { "nv12 18x6", "nv12 30x10" },
      "gbrpf32le:12:12:letterbox=1:tensor=1:mean=1|2|3:crop_h=6:crop_y=0" },
    { { "p010le 18x6 cll=500 " HDR10, "p010le 18x6 " HLG },
      "nv12:out_range=tv:out_chroma_loc=left:" TO_SDR },
    { { "nv12 600x8", "nv12 8x600" }, "rgb24:2:2" },
    { { "bayer_rggb8 18x6", "bayer_bggr16le 30x10" }, "nv12:18:6:lut=look.cube:dither=blue" },
};

/** Makes the nth call of some kind fail, or none for 0. Returns whether the last order struck. */
typedef int Injector(long n);

/** Returns whether the fault struck. */
static int run_with_fault(int job, Injector *inject, long n)
{
    const char *filters = TEXT("convert_cuda=%s", jobs[job].options);
    Conversion steps[2] = { 0 };
    int status, struck;

    set_current_case(TEXT("%s, fault %ld", jobs[job].pictures[0], n), filters);
    for (int i = 0; i < 2; i++) {
        steps[i].host_in = picture(jobs[job].pictures[i]);
        steps[i].in      = upload(shared_device(), steps[i].host_in, "");
    }
    log_clear();

    /* FFmpeg's parser silently loses options when it has no memory, so faults begin after it. */
    CHECK_OK(graph_parse(&steps->graph, steps->in, filters));
    inject(n);
    status = graph_start(&steps->graph);
    for (int i = 0; i < 2 && status >= 0; i++)
        status = graph_run(&steps->graph, steps[i].in, &steps[i].out);
    struck = inject(0);

    if (status < 0 && (!struck || status == AVERROR(EAGAIN) || status == AVERROR_EOF))
        report_failure("%s", av_err2str(status));
    for (int i = 0; i < 2; i++) {
        if (steps[i].out) {
            steps[i].host_out = download(steps[i].out);
            check_result(&steps[i], jobs[job].options);
        }
        finish(&steps[i]);
    }
    return struck;
}

static void fail_each_in_turn(int job, Injector *inject)
{
    __typeof__(standin_device_bytes) *device_bytes = STANDIN(standin_device_bytes);
    long n                                         = 1;

    write_lut("look.cube", 4, 3, "");
    /* Whatever is allocated once for the process is allocated now. */
    run_with_fault(job, inject, 0);
    for (int struck = 1; struck; n++) {
        const long blocks = heap_blocks();

        struck = run_with_fault(job, inject, n);
        CHECK_NEAR(heap_blocks(), blocks, 0);
        CHECK_NEAR(device_bytes(), 0, 0);
    }
    CHECK(n > 5);
}

static int fail_driver_call(long n)
{
    return STANDIN(standin_fail)(n ? TEXT("%ld", n) : NULL) > 0;
}

TEST_SHARDS(driver_calls_fail, COUNT(jobs))
{
    fail_each_in_turn(shard, fail_driver_call);
}

TEST_SHARDS(allocations_fail, COUNT(jobs))
{
    fail_each_in_turn(shard, heap_fail);
}
