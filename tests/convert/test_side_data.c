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
 * Which side data comes out. What the input link carries is on both link and frames, or on neither.
 */

#include "harness.h"

#define SIZE " 16x8 "

TEST(side_data_that_stays_true)
{
    static const struct {
        const char *options;
        int keeps_colour, keeps_size;
    } cases[] = {
        { "yuv420p10le", 1, 1 },
        { "out_color_matrix=bt709:out_range=pc", 1, 1 },
        { "out_transfer=smpte2084:out_primaries=bt2020", 1, 1 },
        { "w=8:h=4", 1, 0 },
        { "crop_w=8", 1, 0 },
        { "rotate=90", 1, 0 },
        { "rotate=90:w=16:h=8", 1, 0 },
        { "rotate=180", 1, 0 },
        { "hflip=1", 1, 0 },
        { "vflip=1", 1, 0 },
        { "rotate=auto", 1, 1 },
        { "rotate=180:hflip=1:vflip=1", 1, 1 },
        { "out_transfer=bt709", 0, 1 },
        { "out_primaries=bt709", 0, 1 },
    };
    const char *description = "p010le" SIZE HDR10 " cll=900 mastering=1000";

    for (int i = 0; i < COUNT(cases); i++) {
        AVFrame *host = picture(description);
        Conversion conversion;

        CHECK(av_frame_new_side_data(host, AV_FRAME_DATA_PANSCAN, 64));
        CHECK(av_frame_new_side_data(host, AV_FRAME_DATA_A53_CC, 3));
        CHECK_OK(av_dict_set(&host->metadata, "title", "kept", 0));
        host->pts  = 77;
        conversion = start_graph(host, description, TEXT("convert_cuda=%s", cases[i].options));
        check_side_data(&conversion, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL, cases[i].keeps_colour);
        check_side_data(&conversion, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
                        cases[i].keeps_colour);
        check_side_data(&conversion, AV_FRAME_DATA_PANSCAN, cases[i].keeps_size);
        check_side_data(&conversion, AV_FRAME_DATA_A53_CC, 1);
        CHECK(av_dict_get(conversion.out->metadata, "title", NULL, 0));
        CHECK_EQUAL(conversion.out->pts, 77);
        finish(&conversion);
    }
}

#if HAVE_LINK_SIDE_DATA

#define HDR_METADATA " cll=900 mastering=1000"

/** Starts with a frame, and so a link, that has one more type of side data. */
static Conversion start_with(enum AVFrameSideDataType type, const char *description,
                             const char *options)
{
    AVFrame *host               = picture(description);
    const AVFrameSideData *data = av_frame_new_side_data(host, type, 64);

    CHECK(data);
    memset(data->data, 0, data->size);
    return start_graph(host, description, TEXT("convert_cuda=%s", options));
}

/* A link has no transfer tag, so the options alone must decide, whatever the frames turn out to be.
 */
TEST(hdr_metadata_on_link_and_frames)
{
    static const struct {
        const char *tags, *options;
        int kept;
    } cases[] = {
        { HLG, "out_transfer=pq", 1 },     { HDR10, "out_transfer=pq", 1 },
        { HLG, "yuv420p10le", 1 },         { HDR10, "out_transfer=hlg", 0 },
        { HDR10, "out_transfer=srgb", 0 }, { HLG, TO_SDR, 0 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion =
            start(TEXT("p010le" SIZE "%s" HDR_METADATA, cases[i].tags), cases[i].options);

        check_side_data(&conversion, AV_FRAME_DATA_CONTENT_LIGHT_LEVEL, cases[i].kept);
        check_side_data(&conversion, AV_FRAME_DATA_MASTERING_DISPLAY_METADATA, cases[i].kept);
        finish(&conversion);
    }
}

TEST(link_and_frames_agree_on_any_light)
{
    static const char *const tags[]    = { HDR10, HLG, "primaries=bt709 transfer=bt709", "" };
    static const char *const options[] = {
        "yuv420p10le",
        "out_transfer=pq",
        "out_transfer=hlg",
        "out_transfer=bt709",
        "out_primaries=bt709",
        "out_primaries=bt2020",
        "in_transfer=hlg:out_transfer=pq",
        TO_SDR,
    };
    static const enum AVFrameSideDataType types[] = {
        AV_FRAME_DATA_CONTENT_LIGHT_LEVEL,
        AV_FRAME_DATA_MASTERING_DISPLAY_METADATA,
        AV_FRAME_DATA_ICC_PROFILE,
        AV_FRAME_DATA_AMBIENT_VIEWING_ENVIRONMENT,
    };

    for (int n = 0; n < COUNT(tags) * COUNT(options); n++) {
        const char *description = TEXT("p010le" SIZE "%s", tags[n % COUNT(tags)]);

        for (int t = 0; t < COUNT(types); t++) {
            Conversion conversion = start_with(types[t], description, options[n / COUNT(tags)]);

            check_side_data(&conversion, types[t],
                            !!av_frame_get_side_data(conversion.out, types[t]));
            finish(&conversion);
        }
    }
}

TEST(other_colour_side_data_goes_if_light_is_asked_for)
{
    static const struct {
        const char *tags, *options;
        int kept;
    } cases[] = {
        { "primaries=bt709 transfer=bt709", "yuv420p10le:out_range=pc", 1 },
        { "primaries=bt709 transfer=bt709", "out_transfer=bt709", 0 },
        { "primaries=bt709 transfer=bt709", "out_primaries=bt709", 0 },
        { "primaries=bt709 transfer=bt709", "out_transfer=linear", 0 },
        { HLG HDR_METADATA, "out_transfer=pq", 0 },
        { HDR10 HDR_METADATA, "out_transfer=pq", 0 },
        { HDR10 HDR_METADATA, "yuv420p10le", 1 },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start_with(
            AV_FRAME_DATA_ICC_PROFILE, TEXT("p010le" SIZE "%s", cases[i].tags), cases[i].options);

        check_side_data(&conversion, AV_FRAME_DATA_ICC_PROFILE, cases[i].kept);
        finish(&conversion);
    }
}

/* Each of these crops starts as the whole frame, so the first frame alone would keep the data. */
TEST(moving_crops_drop_size_side_data)
{
    static const char *const crops[] = { "crop_w=iw-n", "crop_h=ih-t", "crop_x=t" };

    for (int i = 0; i < COUNT(crops); i++) {
        Conversion conversion =
            start_with(AV_FRAME_DATA_SPHERICAL, "nv12" SIZE "pts=0", TEXT("w=16:h=8:%s", crops[i]));

        check_side_data(&conversion, AV_FRAME_DATA_SPHERICAL, 0);
        finish(&conversion);
    }
}

#endif /* HAVE_LINK_SIDE_DATA */
