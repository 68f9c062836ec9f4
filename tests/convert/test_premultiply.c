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
 * From straight to premultiplied alpha with a resize: colour is multiplied before it is resampled.
 */

#include "harness.h"

#define PREMULTIPLY "out_alpha_mode=premultiplied:dither=none"

static double red_and_clear_green(int component, int x, int y)
{
    static const double columns[2][4] = { { 255, 0, 0, 255 }, { 0, 255, 0, 0 } };

    return columns[x & 1][component];
}

TEST(premultiplying_comes_before_resizing)
{
    AVFrame *frame = picture("rgba 16x8");

    paint(frame, red_and_clear_green);
    frame = convert(frame, "rgba:8:4:interp_algo=box:" PREMULTIPLY);
    check_flat(frame, "128,0,0,128", 0);
    av_frame_free(&frame);
}

TEST(brightness_leaves_transparent_pixels_black)
{
    static const char *const inputs[] = { "rgba 16x8 flat=90,90,90,0",
                                          "yuva420p 16x8 flat=90,90,90,0" };

    for (int i = 0; i < COUNT(inputs); i++) {
        AVFrame *frame = convert(picture(inputs[i]), "rgba:8:4:brightness=0.5:" PREMULTIPLY);

        check_flat(frame, "0,0,0,0", 0);
        av_frame_free(&frame);
    }
}

TEST_SHARDS(premultiplied_resizes, 5)
{
    static const char *const cases[][2] = {
        { "rgba 131x40", "rgba:50:17" },
        { "bgra 31x14 layout=awkward", "rgba64le:70:33" },
        { "rgba 131x40", "yuva420p:131:20" },
        { "rgba 131x40", "rgb24:50:17" },
        { "gbrapf32le 131x40", "gbrapf32le:50:17" },
        { "ya16le 131x40", "ya16le:50:40" },
        { "yuva444p 131x40 range=pc", "vuya:50:17" },
        { "yuva444p 131x40 matrix=gbr", "rgba:50:17" },
        { "yuva420p 131x41", "yuva420p16le:50:17" },
        { "yuva420p 131x40 loc=topleft", "rgba:64:64:letterbox=1:pad_color=orange@0.5" },
        { "yuva420p 131x40 interlaced=1", "yuva422p:50:18:chroma_filter=bilinear" },
        { "yuva422p10le 131x40", "rgba:40:12:crop_w=99:crop_h=31:crop_x=5:crop_y=3" },
        { "yuva420p 1500x40", "rgba:9:3" },
        { "rgba 131x40", "rgba:50:17:hue=40:saturation=0.7:contrast=0.8:brightness=0.1" },
        { "yuva420p 131x40", "yuva420p:50:17:hue=40:contrast=0.8:brightness=0.1" },
        { "yuva420p 131x40 interlaced=1", "rgba:50:18:crop_h=30:crop_y=3" },
        { "rgba 131x40 least_alpha=0.6", "rgba:50:17:out_transfer=srgb" },
        { "yuva420p10le 131x40 least_alpha=0.6 " HDR10, "yuva420p:50:17:" TO_SDR },
#if HAVE_ALPHA_MODE
        { "rgba 131x40 alpha=straight", "bgra:50:17" },
#endif
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_case(cases[i][0],
                   TEXT("%s:interp_algo=%s:" PREMULTIPLY, cases[i][1], kernel_names[shard]));
}

/* The model's one step, held to two filters that each take half of it. */
TEST(premultiplied_resize_is_two_conversions)
{
    static const char *const cases[][3] = {
        { "rgba 131x40", "gbrapf32le", "rgba:50:17" },
        { "rgba 131x40", "gbrapf32le", "yuva420p:50:17:hue=40" },
        { "yuva420p 131x41", "yuva444p16le", "yuva420p:50:17" },
        { "yuva420p 131x40 interlaced=1", "yuva444p16le", "rgba:150:50" },
    };
    const char *both = "chroma_filter=bilinear:" PREMULTIPLY;

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion =
            start(cases[i][0], TEXT("%s:%s,convert_cuda=%s:in_alpha_mode=premultiplied:%s",
                                    cases[i][1], both, cases[i][2], both));

        check_result(&conversion, TEXT("%s:%s", cases[i][2], both));
        finish(&conversion);
    }
}

/** Noise that is transparent in places. There it has the given value in each colour component. */
static AVFrame *picture_with_holes(const char *description, int hidden)
{
    AVFrame *noise = picture(description);
    AVFrame *frame = reference_new_frame(noise->format, noise->width, noise->height);

    CHECK_OK(av_frame_copy_props(frame, noise));
    for (int c = 0; c < 4; c++) {
        const RefPlane plane = reference_read(noise, c);

        for (int i = 0; i < plane.w * plane.h; i++)
            if (i % plane.w % 7 < 3 || i / plane.w % 5 == 0)
                plane.data[i] = c == 3 ? 0 : hidden;
        reference_write(frame, c, plane);
        free(plane.data);
    }
    av_frame_free(&noise);
    return frame;
}

TEST(transparent_colour_has_no_effect)
{
    static const char *const inputs[] = { "rgba 60x30", "yuva444p 60x30" };
    static const char *const jobs[]   = {
          "rgba:25:11",
          "yuva420p:90:44:interp_algo=lanczos",
          "rgba:25:11:hue=40:saturation=1.3:contrast=0.8:brightness=0.1",
          "rgba:25:11:out_transfer=linear",
          ("yuva420p:25:11:in_transfer=pq:in_primaries=bt2020:brightness=0.1:" TO_SDR),
    };

    for (int i = 0; i < COUNT(inputs); i++) {
        for (int j = 0; j < COUNT(jobs); j++) {
            const char *options = TEXT("%s:" PREMULTIPLY, jobs[j]);
            AVFrame *dark       = convert(picture_with_holes(inputs[i], 20), options);
            AVFrame *bright     = convert(picture_with_holes(inputs[i], 230), options);

            if (!same_samples(dark, bright))
                report_failure("the colour of transparent pixels shows");
            av_frame_free(&dark);
            av_frame_free(&bright);
        }
    }
}
