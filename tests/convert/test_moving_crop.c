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
 * Crops whose expressions use n or t. Frames are 1/25 s apart.
 */

#include "harness.h"
#include "standin/standin.h"

/** Opens the filter for pictures like that, and sends none yet. */
static Conversion open_stream(const char *description, const char *options)
{
    Conversion conversion;

    CHECK_OK(open_conversion(&conversion, NULL, description, TEXT("convert_cuda=%s", options)));
    return conversion;
}

static double ramp(int component, int x, int y)
{
    return x;
}

/** Sends a ramp, whose samples say which column they are from, and returns the output's first. */
static double left_edge(Conversion *conversion, const char *description)
{
    AVFrame *host = picture(description);

    paint(host, ramp);
    feed_frame(conversion, host, description);
    return sample(conversion->host_out, 0, 0, 0);
}

TEST(crop_counts_frames_from_zero)
{
    Conversion conversion = open_stream("gray 16x4", "crop_w=1:crop_h=1:crop_x=n");

    for (int n = 0; n < 5; n++)
        CHECK_NEAR(left_edge(&conversion, "gray 16x4"), n, 0);
    finish(&conversion);
}

TEST(crop_counts_on_after_a_size_change)
{
    Conversion conversion = open_stream("gray 16x4", "crop_w=1:crop_h=1:crop_x=n");

    for (int n = 0; n < 6; n++)
        CHECK_NEAR(left_edge(&conversion, n == 2 || n == 3 ? "gray 24x6" : "gray 16x4"), n, 0);
    finish(&conversion);
}

TEST(crop_counts_frames_that_are_handed_on)
{
    /* The first two frames are whole, and so is the fourth. */
    static const int edges[] = { 0, 0, 2, 0, 4, 5 };
    Conversion conversion =
        open_stream("gray 16x4",
                    "w=16:h=4:interp_algo=nearest:crop_x=iw-ow:crop_w='iw-n*gt(n,1)*not(eq(n,3))'");

    for (int n = 0; n < COUNT(edges); n++) {
        CHECK_NEAR(left_edge(&conversion, "gray 16x4"), edges[n], 0);
        CHECK_NEAR(conversion.out->data[0] == conversion.in->data[0], !edges[n], 0);
    }
    finish(&conversion);
}

#define WIDE "nv12 400x100"

TEST(crops_that_change_with_time)
{
    static const struct {
        const char *crop, *same_as[3]; ///< for frames 0, 1 and 2, which are a second apart
    } cases[] = {
        { "crop_w=iw-10*t", { "crop_w=400", "crop_w=390", "crop_w=380" } },
        { "crop_w=100+t", { "crop_w=100", "crop_w=101", "crop_w=102" } },
        { "crop_w=n+1", { "crop_w=1", "crop_w=2", "crop_w=3" } },
        { "crop_h=ih/(1+t)", { "crop_h=100", "crop_h=50", "crop_h=33" } },
        { "crop_w=300:crop_x=t*10",
          { "crop_w=300:crop_x=0", "crop_w=300:crop_x=10", "crop_w=300:crop_x=20" } },
        { "crop_w=iw-40*t:crop_h=ow/4",
          { "crop_w=400:crop_h=100", "crop_w=360:crop_h=90", "crop_w=320:crop_h=80" } },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = open_stream(WIDE, TEXT("nv12:320:180:%s", cases[i].crop));

        for (int n = 0; n < COUNT(cases[i].same_as); n++) {
            feed(&conversion, TEXT(WIDE " pts=%d", 25 * n));
            check_result(&conversion, TEXT("nv12:320:180:%s", cases[i].same_as[n]));
        }
        finish(&conversion);
    }
}

TEST_SHARDS(random_moving_crops, 4)
{
    for (int n = 0; n < 24; n++) {
        Case c = case_of_random_formats(TEXT("moving_%d", shard), n);

        case_maybe_turn(&c, 4);
        case_add_geometry(&c);
        case_add_sample_options(&c);
        check_case(c.picture, TEXT("%s:crop_x=0" AS_IF_MOVING, c.options));
    }
}

/* From an enlargement to a reduction that takes two passes. */
TEST(a_zoom_through_all_ratios_compiles_few_kernels)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);
    const long before                            = count_calls("cuModuleLoadData");
    const char *description                      = "nv12 1280x300";
    Conversion conversion                        = open_stream(
                               description, "gbrpf32le:16:12:crop_w=3+n*n*2:crop_h=300-n*11:crop_x=n:crop_y=n");

    for (int n = 0; n < 25; n++) {
        feed(&conversion, description);
        check_result(&conversion, TEXT("gbrpf32le:16:12:crop_w=%d:crop_h=%d:crop_x=%d:crop_y=%d",
                                       3 + n * n * 2, 300 - n * 11, n, n));
    }
    CHECK(count_calls("cuModuleLoadData") - before <= 4);
    finish(&conversion);
}

TEST(a_zoom_with_no_size_keeps_its_size_at_the_start)
{
    static const struct {
        const char *crop;
        int width;
    } cases[] = {
        { "max(iw-10*t,16)", 400 },
        { "min(100+10*t,iw)", 100 },
        { "if(lt(t,1),iw,100)", 400 },
        { "200+n", 200 },
        { "10*t", 400 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = open_stream(WIDE, TEXT("crop_w='%s'", cases[i].crop));

        CHECK_EQUAL(av_buffersink_get_w(conversion.graph.sink), cases[i].width);
        finish(&conversion);
    }
}

TEST(fixed_bad_crops_are_refused_at_configuration)
{
    static const char *const cases[][2] = {
        { "crop_w=0", "crop_w" },          { "crop_w=iw+1", "crop_w" },
        { "crop_h=0/0", "crop_h" },        { "crop_w=iw+1:crop_x=t", "crop_w" },
        { "crop_h=0:crop_x=n", "crop_h" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion;
        const int status = open_conversion(&conversion, NULL, WIDE,
                                           TEXT("convert_cuda=nv12:320:180:%s", cases[i][0]));

        if (status >= 0 || !log_count(AV_LOG_ERROR, cases[i][1]))
            report_failure("it was not refused with an error that names %s", cases[i][1]);
        finish(&conversion);
    }
}

TEST(a_zoom_that_runs_out_is_an_error)
{
    Conversion conversion = start(WIDE " pts=0", "nv12:32:18:crop_w=iw-10*t");

    av_frame_free(&conversion.out);
    conversion.in->pts = 40 * 25;
    CHECK(graph_run(&conversion.graph, conversion.in, &conversion.out) < 0);
    CHECK_EQUAL(log_count(AV_LOG_ERROR, "crop_w"), 1);
    finish(&conversion);
}
