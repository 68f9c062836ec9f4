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
 * Hue, saturation, contrast and brightness, as options and as commands.
 */

#include "harness.h"
#include "standin/standin.h"

static const char *const commands[][2] = {
    { "hue", "40" },          { "saturation", "0.5" }, { "contrast", "1.25" },
    { "brightness", "-0.1" }, { "hue", "0" },          { "saturation", "1" },
    { "contrast", "1" },      { "brightness", "0" },   { "hue", "-170" },
};

TEST(picture_controls)
{
    const char *all = "hue=33:saturation=1.2:contrast=0.8:brightness=0.1";

    check_case("nv12 67x9 matrix=bt709", TEXT("nv12:%s", all));
    check_case("nv12 67x9 matrix=bt709", TEXT("p010le:out_color_matrix=bt2020:%s", all));
    check_case("rgb24 67x9", TEXT("rgb24:%s", all));
    check_case("rgb24 67x9", TEXT("nv12:40:12:out_color_matrix=bt709:%s", all));
    check_case("gray 67x9", TEXT("gray:%s", all));
    check_case("p010le 67x9 " HDR10, TEXT("rgb24:dither=none:" TO_SDR ":%s", all));
}

TEST(controls_turn_chroma_as_documented)
{
    AVFrame *frame = convert(picture("yuv444p 2x2 flat=100,168,128"), "hue=90:saturation=0.5");

    CHECK_NEAR(sample(frame, 0, 0, 0), 100, 0);
    CHECK_NEAR(sample(frame, 1, 0, 0), 128, 0);
    CHECK_NEAR(sample(frame, 2, 0, 0), 148, 0);
    av_frame_free(&frame);
}

TEST(commands)
{
    static const char *const starts[] = { "nv12", "rgb24", "yuv420p:40:12" };

    for (int s = 0; s < COUNT(starts); s++) {
        Conversion conversion = start("nv12 67x9", starts[s]);
        char *options         = TEXT("%s", starts[s]);

        for (int i = 0; i < COUNT(commands); i++) {
            CHECK_OK(command_filter(&conversion, commands[i][0], commands[i][1]));
            feed(&conversion, "nv12 67x9");
            check_result(&conversion, append(options, ":%s=%s", commands[i][0], commands[i][1]));
        }
        CHECK(command_filter(&conversion, "hue", "nan") < 0);
        CHECK(command_filter(&conversion, "brightness", "2") < 0);
        CHECK(command_filter(&conversion, "format", "gray") < 0);
        feed(&conversion, "nv12 67x9");
        check_result(&conversion, options);
        finish(&conversion);
    }
}

TEST(commands_do_not_recompile)
{
    static const struct {
        const char *picture, *options;
        int first_use;
    } rows[] = {
        { "nv12 16x8", "rgb24:8:4", 0 },  { "nv12 16x8", "rgb24:hue=5", 0 },
        { "nv12 16x8", "rgb24", 1 },      { "bgr0 16x8", "nv12", 0 },
        { "nv12 16x8", "nv12:hue=5", 0 }, { "nv12 16x8", "nv12", 1 },
        { "rgb24 16x8", "bgra:8:4", 1 },  { "p010le 16x8 " HDR10, "rgb24:" TO_SDR, 1 },
    };
    __typeof__(standin_count_calls) *count_calls = STANDIN(standin_count_calls);

    for (int r = 0; r < COUNT(rows); r++) {
        Conversion conversion = start(rows[r].picture, rows[r].options);
        long allowed          = count_calls("cuModuleLoad") + rows[r].first_use;

        for (int i = 0; i < COUNT(commands); i++) {
            CHECK_OK(command_filter(&conversion, commands[i][0], commands[i][1]));
            feed(&conversion, rows[r].picture);
            if (count_calls("cuModuleLoad") > allowed)
                report_failure("%s=%s loaded a module", commands[i][0], commands[i][1]);
            allowed = count_calls("cuModuleLoad");
        }
        finish(&conversion);
    }
}
