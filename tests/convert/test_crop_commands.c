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
 * crop_w, crop_h, crop_x and crop_y as filter commands.
 */

#include "harness.h"
#include "standin/standin.h"

#define PICTURE "nv12 64x36"

TEST_SHARDS(crop_commands, 5)
{
    /* The model is given the size that the filter took at the start. */
    static const char *const starts[][2] = {
        { "nv12", "nv12:64:36" },
        { "rgb24:40:24:letterbox=1", "rgb24:40:24:letterbox=1" },
        { "nv12:crop_w=20:crop_h=10", "nv12:20:10:crop_w=20:crop_h=10" },
        { "rgb24:rotate=90", "rgb24:36:64:rotate=90" },
        { "rgb24:subpixel=1", "rgb24:64:36:subpixel=1" },
    };
    /* A name, its expression, and that as a number without and with subpixel. */
    static const char *const commands[][4] = {
        { "crop_w", "20", "20", "20" },      { "crop_x", "3.75", "3", "3.75" },
        { "crop_h", "ow/2", "10", "10" },    { "crop_y", "n+1", "5", "5" },
        { "crop_y", "0", "0", "0" },         { "crop_h", "31", "31", "31" },
        { "crop_w", "min(iw,7)", "7", "7" },
    };
    const int subpixel    = !!strstr(starts[shard][0], "subpixel");
    Conversion conversion = start(PICTURE, starts[shard][0]);
    char *options         = TEXT("%s", starts[shard][1]);

    for (int i = 0; i < COUNT(commands); i++) {
        CHECK_OK(command_filter(&conversion, commands[i][0], commands[i][1]));
        append(options, ":%s=%s", commands[i][0], commands[i][2 + subpixel]);
        set_current_case(PICTURE, options);
        feed(&conversion, PICTURE);
        check_result(&conversion, options);
    }
    finish(&conversion);
}

TEST(a_crop_command_can_come_before_the_first_frame)
{
    Conversion conversion;

    CHECK_OK(open_conversion(&conversion, NULL, PICTURE, "convert_cuda=rgb24:16:12"));
    CHECK_OK(command_filter(&conversion, "crop_w", "30-t*25"));
    for (int n = 0; n < 3; n++) {
        feed(&conversion, TEXT(PICTURE " pts=%d", 25 * (n & 1)));
        check_result(&conversion, n & 1 ? "rgb24:16:12:crop_w=5" : "rgb24:16:12:crop_w=30");
    }
    finish(&conversion);
}

TEST_SHARDS(bad_crop_commands_leave_the_old_crop, 2)
{
    static const char *const commands[][2] = {
        { "crop_w", "nonsense" }, { "crop_w", "(" },   { "crop_w", "" },    { "crop_w", "0" },
        { "crop_w", "iw+1" },     { "crop_h", "0/0" }, { "crop_h", "1/0" }, { "crop_h", "-1" },
        { "crop_y", "0/0" },      { "crop_x", "n+" },
    };
    const char *options   = TEXT("rgb24:16:12:subpixel=%d:crop_w=20:crop_x=3", shard);
    Conversion conversion = start(PICTURE, options);

    for (int i = 0; i < COUNT(commands); i++) {
        log_clear();
        if (command_filter(&conversion, commands[i][0], commands[i][1]) >= 0 ||
            !log_count(AV_LOG_ERROR, ""))
            report_failure("%s=%s was not refused with a message", commands[i][0], commands[i][1]);
        feed(&conversion, PICTURE);
        check_result(&conversion, options);
    }
    CHECK(command_filter(&conversion, "subpixel", shard ? "0" : "1") < 0);
    CHECK(command_filter(&conversion, "w", "20") < 0);

    /* Nothing of a refused command may come back with a good one. */
    CHECK_OK(command_filter(&conversion, "crop_h", "10"));
    feed(&conversion, PICTURE);
    check_result(&conversion, TEXT("%s:crop_h=10", options));
    finish(&conversion);
}

TEST(crop_commands_are_judged_at_the_last_frame)
{
    static const char *const commands[][2] = {
        { "crop_w", "999" },
        { "crop_w", "0" },
        { "crop_w", "999+n" },
        { "crop_y", "0/0" },
    };
    Conversion conversion = start(PICTURE, "rgb24:16:12:crop_w=20:crop_h=20+n");

    for (int i = 0; i < COUNT(commands); i++) {
        CHECK(command_filter(&conversion, commands[i][0], commands[i][1]) < 0);
        feed(&conversion, PICTURE);
        check_result(&conversion, TEXT("rgb24:16:12:crop_w=20:crop_h=%d", 21 + i));
    }
    CHECK_OK(command_filter(&conversion, "crop_w", "3*n"));
    feed(&conversion, PICTURE);
    check_result(&conversion, "rgb24:16:12:crop_w=15:crop_h=25");
    finish(&conversion);
}

/* Commands come one by one, and need not agree in between. */
TEST_SHARDS(after_a_command_a_crop_is_moved_inside_the_frame, 2)
{
    /* A command, and the crop that it leaves. */
    static const char *const steps[][3] = {
        { "crop_x", "50", "crop_w=20:crop_x=44" },  { "crop_w", "10", "crop_w=10:crop_x=50" },
        { "crop_w", "iw", "crop_w=64:crop_x=0" },   { "crop_w", "8", "crop_w=8:crop_x=50" },
        { "crop_x", "-1e30", "crop_w=8:crop_x=0" }, { "crop_x", "n*100", "crop_w=8:crop_x=56" },
        { "crop_y", "1e30", "crop_w=8:crop_x=56" },
    };
    const char *job       = TEXT("rgb24:16:12:subpixel=%d", shard);
    Conversion conversion = start(PICTURE, TEXT("%s:crop_w=20:crop_x=3", job));

    for (int i = 0; i < COUNT(steps); i++) {
        CHECK_OK(command_filter(&conversion, steps[i][0], steps[i][1]));
        feed(&conversion, PICTURE);
        check_result(&conversion, TEXT("%s:%s", job, steps[i][2]));
    }
    finish(&conversion);
}

TEST(a_crop_command_without_memory_leaves_the_old_crop)
{
    Conversion conversion = start(PICTURE, "rgb24:16:12:crop_w=20:crop_x=3");
    long n                = 1;

    for (int struck = 1; struck; n++) {
        int status;

        CHECK_OK(command_filter(&conversion, "crop_x", "3"));
        heap_fail(n);
        status = command_filter(&conversion, "crop_x", "2*5");
        struck = heap_fail(0);
        CHECK(status >= 0 || struck);
        feed(&conversion, PICTURE);
        check_result(&conversion, TEXT("rgb24:16:12:crop_w=20:crop_x=%d", status < 0 ? 3 : 10));
    }
    CHECK(n > 2);
    finish(&conversion);
}

TEST_SHARDS(many_crop_commands_compile_few_kernels, 2)
{
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);
    const char *description = "nv12 640x90", *job = TEXT("gbrpf32le:16:12:subpixel=%d", shard);
    Conversion conversion = start(description, job);
    const long before     = count_calls("cuModuleLoadData");

    for (int n = 0; n < 25; n++) {
        const double w = 3 + n * n + 0.3 * shard, h = 89 - 3 * n, x = n + 0.6 * shard;

        CHECK_OK(command_filter(&conversion, "crop_w", TEXT("%g", w)));
        CHECK_OK(command_filter(&conversion, "crop_h", TEXT("%g", h)));
        CHECK_OK(command_filter(&conversion, "crop_x", TEXT("%g", x)));
        feed(&conversion, description);
        check_result(&conversion, TEXT("%s:crop_w=%g:crop_h=%g:crop_x=%g", job, w, h, x));
    }
    CHECK(count_calls("cuModuleLoadData") - before <= 4);
    finish(&conversion);
}
