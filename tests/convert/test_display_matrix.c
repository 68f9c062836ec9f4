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
 * rotate=auto: the turn that each display matrix asks for, and what becomes of the matrix.
 */

#include "harness.h"

#define NV12 "nv12 40x22"

/** With the filters that ffmpeg inserts for each, in our options. */
static const struct {
    int degrees, mirrored;
    const char *same_as;
} matrices[] = {
    { 0, 0, "rotate=0" },            // none
    { 0, 1, "hflip=1" },             // hflip
    { 180, 0, "rotate=180" },        // hflip,vflip
    { 180, 1, "vflip=1" },           // vflip
    { 90, 0, "rotate=90" },          // transpose=clock
    { 90, 1, "rotate=270:vflip=1" }, // transpose=cclock_flip
    { -90, 0, "rotate=270" },        // transpose=cclock
    { -90, 1, "rotate=90:vflip=1" }, // transpose=clock_flip
};

static char *describe(char text[TEXT_SIZE], int n)
{
    return append(text, NV12 " display=%d%s", matrices[n].degrees,
                  matrices[n].mirrored ? " mirrored=1" : "");
}
#define PICTURE(n) describe((char[TEXT_SIZE]){ 0 }, n)

/** Where links have no side data, an option has to announce the turn. */
#define AUTO(degrees) \
    (HAVE_LINK_SIDE_DATA ? "rotate=auto" : TEXT("rotate=auto:display_rotation=%d", degrees))

TEST(auto_follows_every_display_matrix)
{
    for (int n = 0; n < COUNT(matrices); n++) {
        const char *options   = TEXT("rgb24:%s", AUTO(matrices[n].degrees));
        Conversion conversion = start(PICTURE(n), options);

        check_result(&conversion, TEXT("rgb24:%s", matrices[n].same_as));
        check_result(&conversion, options);
        check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 0);
        CHECK_NEAR(av_buffersink_get_w(conversion.graph.sink), conversion.out->width, 0);
        CHECK_NEAR(av_buffersink_get_h(conversion.graph.sink), conversion.out->height, 0);
        CHECK_NEAR(!!av_frame_get_side_data(conversion.in, AV_FRAME_DATA_DISPLAYMATRIX), 1, 0);
        CHECK_NEAR(log_count(AV_LOG_WARNING, ""), 0, 0);
        finish(&conversion);
    }
}

TEST(flips_and_crops_follow_the_display_matrix)
{
    for (int n = 0; n < COUNT(matrices); n++) {
        const char *automatic = AUTO(matrices[n].degrees);

        check_case(PICTURE(n), TEXT("yuv420p:%s:hflip=1", automatic));
        check_case(PICTURE(n),
                   TEXT("rgb24:%s:vflip=1:crop_w=15:crop_h=12:crop_x=1:crop_y=3", automatic));
    }
}

/* No sample changes, but the matrix must still go. */
TEST(a_flip_that_undoes_the_display_matrix)
{
    Conversion conversion = start(NV12 " display=0 mirrored=1", "rotate=auto:hflip=1");

    CHECK(same_samples(conversion.host_in, conversion.host_out));
    check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 0);
    finish(&conversion);
}

TEST(auto_turns_the_aspect_and_drops_size_side_data)
{
    const char *description = NV12 " display=90 sar=4:3";
    AVFrame *host           = picture(description);
    Conversion conversion;

    CHECK(av_frame_new_side_data(host, AV_FRAME_DATA_PANSCAN, 64));
    conversion = start_graph(host, description, TEXT("convert_cuda=%s", AUTO(90)));
    CHECK_NEAR(av_q2d(conversion.out->sample_aspect_ratio), 0.75, 1e-9);
    CHECK_NEAR(av_q2d(av_buffersink_get_sample_aspect_ratio(conversion.graph.sink)), 0.75, 1e-9);
    check_side_data(&conversion, AV_FRAME_DATA_PANSCAN, 0);
    finish(&conversion);
}

TEST(auto_rounds_to_whole_degrees_as_ffmpeg_does)
{
    Conversion conversion = start(NV12 " display=90.3", AUTO(90));

    check_result(&conversion, "rotate=90");
    finish(&conversion);
}

TEST(auto_leaves_other_angles_with_one_warning)
{
    static const int angles[] = { 45, 88, -135 };

    for (int i = 0; i < COUNT(angles); i++) {
        const char *description = TEXT(NV12 " display=%d", angles[i]);
        Conversion conversion   = start(description, "rgb24:rotate=auto:hflip=1");

        feed(&conversion, description);
        check_result(&conversion, "rgb24:hflip=1");
        check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 1);
        CHECK_NEAR(log_count(AV_LOG_WARNING, ""), 1, 0);
        finish(&conversion);
    }
}

TEST(an_explicit_turn_leaves_the_display_matrix)
{
    for (int turn = 0; turn < TURNS; turn++) {
        Conversion conversion = start(NV12 " display=90", TEXT("rgb24:%s", turn_options[turn]));
        const AVFrameSideData *in =
            av_frame_get_side_data(conversion.in, AV_FRAME_DATA_DISPLAYMATRIX);
        const AVFrameSideData *out =
            av_frame_get_side_data(conversion.out, AV_FRAME_DATA_DISPLAYMATRIX);

        check_result(&conversion, TEXT("rgb24:%s", turn_options[turn]));
        check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 1);
        CHECK(in && out && !memcmp(in->data, out->data, in->size));
        finish(&conversion);
    }
}

/* The link keeps its size, so a frame that lies the other way is resized to it. */
TEST(display_matrix_changes_in_mid_stream)
{
    static const char *const fits[] = { "letterbox=0", "letterbox=1" };

    for (int i = 0; i < COUNT(fits); i++) {
        Conversion conversion = start(NV12 " display=90", TEXT("rgb24:%s:%s", fits[i], AUTO(90)));

        for (int n = 0; n < COUNT(matrices); n++) {
            set_current_case(PICTURE(n), fits[i]);
            feed(&conversion, PICTURE(n));
            check_result(&conversion, TEXT("rgb24:22:40:%s:%s", fits[i], matrices[n].same_as));
            check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 0);
        }
        finish(&conversion);
    }
}

/** Opens a link that has no display matrix, as is every link of FFmpeg 7.1. */
static Conversion open_plain_link(const char *options)
{
    Conversion conversion;

    CHECK_OK(open_conversion(&conversion, NULL, NV12, TEXT("convert_cuda=%s", options)));
    return conversion;
}

TEST(display_rotation_announces_the_turn)
{
    for (int n = 0; n < COUNT(matrices); n++) {
        Conversion conversion =
            open_plain_link(TEXT("rgb24:rotate=auto:display_rotation=%d", matrices[n].degrees));

        feed(&conversion, PICTURE(n));
        check_result(&conversion, TEXT("rgb24:%s", matrices[n].same_as));
        check_side_data(&conversion, AV_FRAME_DATA_DISPLAYMATRIX, 0);
        finish(&conversion);
    }
}

TEST(only_a_quarter_turn_has_to_be_announced)
{
    for (int n = 0; n < COUNT(matrices); n++) {
        Conversion conversion = open_plain_link("rgb24:rotate=auto");

        if (matrices[n].degrees % 180) {
            load_frame(&conversion, NULL, PICTURE(n));
            CHECK(graph_run(&conversion.graph, conversion.in, &conversion.out) < 0);
            CHECK_EQUAL(log_count(AV_LOG_ERROR, "display_rotation"), 1);
        } else {
            feed(&conversion, PICTURE(n));
            check_result(&conversion, TEXT("rgb24:%s", matrices[n].same_as));
        }
        finish(&conversion);
    }
}
