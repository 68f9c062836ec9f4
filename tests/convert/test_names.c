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
 * Every name that the filter takes for an option or a value means to it what it means to the model.
 */

#include "libavutil/opt.h"

#include "harness.h"

#define SHARDS 4

/** Runs the first job that allows the value. In both, every choice shows in the samples. */
static void check_value(const char *key, const char *value)
{
    static const char *const jobs[][2] = {
        { "yuva420p10le 24x10 least_alpha=0.6 " HDR10, "yuva420p:16:6:dither=none:" TO_SDR },
        { "yuva444p10le 24x10 least_alpha=0.6 " HDR10, "w=16:h=6:out_transfer=hlg" },
    };

    for (int i = 0; i < COUNT(jobs); i++) {
        const char *options = TEXT("%s:%s=%s", jobs[i][1], key, value);

        if (runs(jobs[i][0], TEXT("convert_cuda=%s", options))) {
            check_case(jobs[i][0], options);
            return;
        }
    }
    report_failure("no job takes %s=%s", key, value);
}

/* The names come from the filter, so a new one fails here until the model has learnt it. */
TEST_SHARDS(every_named_value, SHARDS)
{
    const AVClass *class = avfilter_get_by_name("convert_cuda")->priv_class;
    int n                = 0;

    for (const AVOption *option = NULL; (option = av_opt_next(&class, option));) {
        /* The model takes only plain sizes. test_geometry.c has this option's results. */
        if (!option->unit || option->type == AV_OPT_TYPE_CONST ||
            !strcmp(option->name, "force_original_aspect_ratio"))
            continue;
        for (const AVOption *value = NULL; (value = av_opt_next(&class, value));)
            if (value->type == AV_OPT_TYPE_CONST && !strcmp(value->unit, option->unit) &&
                n++ % SHARDS == shard)
                check_value(option->name, value->name);
    }
    CHECK(n > 100);
}

TEST(other_synonyms)
{
    check_case("nv12 24x10", "same:width=16:height=6");
    check_case("nv12 24x10", "none:w=8:width=16:height=4:h=6");
}
