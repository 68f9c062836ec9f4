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
 * Defaults, demands from downstream, and the tags that come out.
 */

#include "harness.h"

#define SIZE " 16x8 "
#define FULL "matrix=bt709 range=pc loc=top primaries=smpte432 transfer=iec61966-2-1"

typedef struct TagCase {
    const char *picture, *options;
    const char *tags;    ///< matrix, range, location, primaries, transfer; a dash is untagged
    const char *demand;  ///< options of a format filter that follows
    const char *same_as; ///< options that amount to the demand
} TagCase;

static const char *or_dash(const char *name)
{
    return !strcmp(name, "unknown") || !strcmp(name, "unspecified") ? "-" : name;
}

static void check_tag_case(const TagCase *c)
{
    Conversion conversion =
        start(c->picture, TEXT("%s,format=cuda:%s", c->options, c->demand ? c->demand : ""));
    const AVFrame *out = conversion.out;
    const char *tags   = TEXT("%s %s %s %s %s", or_dash(av_color_space_name(out->colorspace)),
                              or_dash(av_color_range_name(out->color_range)),
                              or_dash(av_chroma_location_name(out->chroma_location)),
                              or_dash(av_color_primaries_name(out->color_primaries)),
                              or_dash(av_color_transfer_name(out->color_trc)));

    if (strcmp(tags, c->tags) != 0)
        report_failure("the tags are '%s', not '%s'", tags, c->tags);
    check_result(&conversion, TEXT("%s:%s", c->options, c->same_as ? c->same_as : ""));
    finish(&conversion);
}

TEST(default_tags)
{
    static const TagCase cases[] = {
        { "nv12" SIZE, "yuv420p", "- - - - -" },
        { "nv12" SIZE, "rgb24", "gbr pc - - -" },
        { "nv12" SIZE, "rgb24:out_range=tv", "gbr tv - - -" },
        { "nv12" SIZE FULL, "yuv420p", "bt709 pc top smpte432 iec61966-2-1" },
        { "nv12" SIZE FULL, "yuv444p", "bt709 pc - smpte432 iec61966-2-1" },
        { "nv12" SIZE FULL, "gray", "- pc - smpte432 iec61966-2-1" },
        { "nv12" SIZE FULL, "nv12:out_color_matrix=bt601", "bt470bg pc top smpte432 iec61966-2-1" },
        { "nv12" SIZE FULL, "nv12:out_range=tv:out_chroma_loc=left",
          "bt709 tv left smpte432 iec61966-2-1" },
        { "nv12" SIZE "matrix=bt709 range=tv loc=left", "yuvj420p", "bt709 pc left - -" },
        { "yuvj420p" SIZE "matrix=bt470bg loc=center", "nv12", "bt470bg pc center - -" },
        { "rgb24" SIZE, "nv12", "bt470bg tv left - -" },
        { "rgb24" SIZE "matrix=gbr range=pc", "nv12", "bt470bg tv left - -" },
        { "rgb24" SIZE "matrix=bt709 range=tv", "nv12", "bt470bg tv left - -" },
        { "gray" SIZE "range=tv", "nv12", "bt470bg tv left - -" },
        { "nv12" SIZE, "nv12:in_color_matrix=bt709:in_range=pc:in_chroma_loc=top",
          "bt709 pc top - -" },
        { "nv12" SIZE, "nv12:in_primaries=bt2020:in_transfer=smpte2084", "- - - bt2020 smpte2084" },
        { "nv12" SIZE "transfer=bt709", "nv12:out_transfer=bt2020-10", "- - - - bt2020-10" },
        { "rgb24" SIZE "transfer=bt709", "nv12:out_primaries=bt2020",
          "bt2020nc tv left bt2020 bt709" },
        { "rgb24" SIZE "transfer=bt709", "nv12:out_primaries=bt470m", "fcc tv left bt470m bt709" },
        { "rgb24" SIZE "transfer=bt709", "nv12:out_primaries=smpte170m",
          "smpte170m tv left smpte170m bt709" },
        { "nv12" SIZE FULL, "nv12:out_primaries=film", "bt709 pc top film iec61966-2-1" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_tag_case(&cases[i]);
}

#define MISTAGGED      "nv12" SIZE "matrix=bt470bg range=tv loc=left"
#define DEMAND(matrix) "color_spaces=" matrix, "out_color_matrix=" matrix

TEST(demands_from_downstream)
{
    static const TagCase cases[] = {
        { "bgr0" SIZE, "nv12", "bt709 tv left - -", DEMAND("bt709") },
        { MISTAGGED, "nv12", "bt709 tv left - -", DEMAND("bt709") },
        { MISTAGGED, "nv12", "bt470bg pc left - -", "color_ranges=pc", "out_range=pc" },
        { MISTAGGED, "nv12:in_range=pc", "bt470bg pc left - -" },
        { MISTAGGED, "nv12:in_range=pc", "bt470bg tv left - -", "color_ranges=tv", "out_range=tv" },
        { MISTAGGED, "rgb24", "gbr pc - - -", DEMAND("bt709") },
        { MISTAGGED, "p010le:in_color_matrix=bt709", "bt709 tv left - -" },
        { MISTAGGED, "p010le:in_color_matrix=bt709", "bt470bg tv left - -", DEMAND("bt470bg") },
        { "p010le" SIZE HDR10, "out_primaries=bt709", "bt709 tv topleft bt709 smpte2084" },
        { "p010le" SIZE HDR10, "out_primaries=bt709", "bt2020nc tv topleft bt709 smpte2084",
          DEMAND("bt2020nc") },
        /* An encoder that takes either range demands neither. */
        { "nv12" SIZE FULL, "yuv420p", "bt709 pc top smpte432 iec61966-2-1", "color_ranges=tv|pc" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_tag_case(&cases[i]);
}

/* A later scale filter believes the link, so the link may not contradict the frames. */
TEST(link_agrees_with_frames)
{
    static const char *const cases[][2] = {
        { MISTAGGED, "out_range=pc" },           { MISTAGGED, "out_color_matrix=bt709" },
        { MISTAGGED, "in_color_matrix=bt709" },  { MISTAGGED, "yuvj420p" },
        { "p010le" SIZE HDR10, "nv12:" TO_SDR }, { "rgb24" SIZE "matrix=gbr range=pc", "nv12" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(cases[i][0], cases[i][1]);
        const int matrix      = av_buffersink_get_colorspace(conversion.graph.sink);
        const int range       = av_buffersink_get_color_range(conversion.graph.sink);

        if (i == 0 || range != AVCOL_RANGE_UNSPECIFIED)
            CHECK_NEAR(range, conversion.out->color_range, 0);
        if (i == 1 || matrix != AVCOL_SPC_UNSPECIFIED)
            CHECK_NEAR(matrix, conversion.out->colorspace, 0);
        finish(&conversion);
    }
}

TEST(tags_are_read_on_every_frame)
{
    static const char *const changes[] = {
        "matrix=bt709", "matrix=bt2020nc range=pc", "loc=bottom", "interlaced=1", HDR10, HLG, "",
        "matrix=ycgco",
    };
    static const char *const options[] = { "rgb24", "yuv444p:dither=none:out_range=tv:" TO_SDR };

    for (int o = 0; o < COUNT(options); o++) {
        Conversion conversion = start("nv12 34x12", options[o]);

        for (int i = 0; i < COUNT(changes); i++) {
            set_current_case(changes[i], options[o]);
            feed(&conversion, TEXT("nv12 34x12 %s", changes[i]));
            check_result(&conversion, options[o]);
        }
        finish(&conversion);
    }
}

TEST(alpha_mode_tag)
{
#if HAVE_ALPHA_MODE
    static const struct {
        const char *picture, *options;
        int mode;
    } cases[] = {
        { "rgba" SIZE "alpha=premultiplied", "bgra", AVALPHA_MODE_PREMULTIPLIED },
        { "rgba" SIZE "alpha=premultiplied", "out_alpha_mode=straight", AVALPHA_MODE_STRAIGHT },
        { "rgba" SIZE, "out_alpha_mode=premultiplied", AVALPHA_MODE_PREMULTIPLIED },
        { "rgba" SIZE, "out_alpha_mode=premultiplied,hwdownload,format=rgba",
          AVALPHA_MODE_PREMULTIPLIED },
        { "rgba" SIZE, "bgra", AVALPHA_MODE_UNSPECIFIED },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(cases[i].picture, cases[i].options);

        CHECK_NEAR(conversion.out->alpha_mode, cases[i].mode, 0);
        finish(&conversion);
    }
#else
    check_skip("needs another build: this FFmpeg has no alpha mode tag");
#endif
}
