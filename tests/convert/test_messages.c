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
 * Errors that name their cause, options that are idle, and warnings that come once.
 */

#include "harness.h"
#include "standin/standin.h"

#define NV12 "nv12 32x16"

TEST(errors_name_the_option)
{
    static const char *const cases[][3] = {
        { NV12, "224:224", "format" },
        { NV12, "format=0", "format" },
        { NV12, "guess_matrix=3", "guess_matrix" },
        { NV12, "linear_white=0", "linear_white" },
        { NV12, "format=rgb25", "format" },
        { NV12, "format=cuda", "cuda" },
        { NV12, "rgb24:gain=255", "gain" },
        { NV12, "rgb24:mean=0.5", "mean" },
        { NV12, "nv12:std=2", "std" },
        { NV12, "gbrpf32le:std=0", "std" },
        { NV12, "gbrpf32le:std=1|0|1", "std" },
        { NV12, "gbrpf32le:mean=1|2", "mean" },
        { NV12, "gbrpf32le:mean=1|2|3|4", "mean" },
        { NV12, "gbrpf32le:mean=red", "mean" },
        { NV12, "gbrpf32le:gain=inf", "gain" },
        { NV12, "gbrpf32le:gain=1e300", "gain" },
        { NV12, "gbrpf32le:mean=nan", "mean" },
        { NV12, "hue=nan", "hue" },
        { NV12, "saturation=nan", "saturation" },
        { NV12, "contrast=inf", "contrast" },
        { NV12, "brightness=1.5", "brightness" },
        { NV12, "peak=nan", "peak" },
        { NV12, "peak=-1", "peak" },
        { NV12, "tensor=1", "tensor" },
        { NV12, "yuvj420p:out_range=tv", "out_range" },
        { NV12, "crop_w=33", "crop_w" },
        { NV12, "crop_h=0", "crop_h" },
        { NV12, "crop_w=8:crop_x=25", "crop_x" },
        { NV12, "crop_h=8:crop_y=-1", "crop_y" },
        { NV12, "crop_x=nonsense", "crop_x" },
        { NV12, "crop_w=0/0", "crop_w" },
        { NV12, "w=16385", "w" },
        { NV12, "h=1e12", "h" },
        { NV12, "w=16384:h=16384", "w" },
        { NV12, "w=16384:align_w=5", "align_w" },
        { NV12, "align_h=0", "align_h" },
        { NV12, "rotate=45", "rotate" },
        { NV12, "rotate=360", "rotate" },
        { NV12, "rotate=sideways", "rotate" },
        { NV12, "rotate=nan", "rotate" },
        { NV12, "rotate=90:crop_w=17", "crop_w" },
        { NV12, "rotate=90:crop_h=8:crop_y=25", "crop_y" },
        { NV12, "s=16x8:w=16", "w" },
        { NV12, "size=16x8:h=8", "h" },
        { NV12, "nv12:16x8:8", "h" },
        { NV12, "s=huge", "huge" },
        { NV12, "s=16385x8", "16384" },
        { NV12, "flags=sharp", "flags" },
        { NV12, "flags=lanczos+sharp", "flags" },
        { NV12, "pad_color=nonsense", "pad_color" },
        { NV12, "chroma_filter=sharp", "chroma_filter" },
        { NV12, "out_color_matrix=ictcp", "out_color_matrix" },
        { NV12, "out_color_matrix=gbr", "out_color_matrix" },
        { NV12 " transfer=log100", "out_transfer=bt709", "in_transfer" },
        { NV12 " matrix=smpte2085", "rgb24", "in_color_matrix" },
        { "gray 16385x1", "w=8:h=8", "16384" },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_refusal(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(a_wrong_angle_is_told_the_right_ones)
{
    static const char *const angles[] = { "45", "1", "-1", "360", "PI/2" };
    static const char *const valid[]  = { "90", "180", "270", "auto" };

    for (int i = 0; i < COUNT(angles); i++)
        for (int v = 0; v < COUNT(valid); v++)
            check_refusal(NV12, TEXT("rotate=%s", angles[i]), valid[v]);
}

TEST(huge_frames_are_refused_at_configuration)
{
    /* The first is 2 GiB exactly, and the last only with its padding. */
    static const char *const cases[] = {
        "rgbaf32le:16384:8192",
        "gbrpf32le:16384:12000",
        "gbrapf32le:16384:8192:tensor=1",
        "rgbaf32le:16384:8000:align_h=8192",
    };
    __typeof__(standin_count_calls) *count_calls =
        check_on_gpu() ? NULL : STANDIN(standin_count_calls);
    AVFrame *host = picture(NV12), *in = upload(shared_device(), host, NV12);

    for (int i = 0; i < COUNT(cases); i++) {
        const long allocations = count_calls ? count_calls("cuMemAlloc") : 0;
        Graph graph;

        set_current_case(NV12, cases[i]);
        log_clear();
        CHECK_NEAR(graph_open(&graph, in, TEXT("convert_cuda=%s", cases[i])) < 0, 1, 0);
        CHECK_NEAR(log_count(AV_LOG_ERROR, "2 GiB"), 1, 0);
        if (count_calls)
            CHECK_NEAR(count_calls("cuMemAlloc"), allocations, 0);
        graph_close(&graph);
    }
    av_frame_free(&in);
    av_frame_free(&host);
}

TEST(refused_formats)
{
    static const char *const uploadable[] = { "uyyvyy411" };

    for (const AVPixFmtDescriptor *desc = NULL; (desc = av_pix_fmt_desc_next(desc));)
        if (!format_is_supported(desc))
            check_refusal(NV12, desc->name, desc->name);
    for (int i = 0; i < COUNT(uploadable); i++) {
        check_refusal(TEXT("%s 32x16", uploadable[i]), "nv12", uploadable[i]);
        /* The way out is a conversion on the CPU. */
        CHECK_NEAR(log_count(AV_LOG_ERROR, "format"), 1, 0);
    }
}

TEST(idle_options_are_accepted)
{
    static const char *const cases[][2] = {
        { NV12, "rgb24:tonemap=hable:peak=600" },
        { NV12, "rgb24:interp_algo=lanczos:antialias=0" },
        { NV12, "rgb24:rotate=auto:flags=lanczos" },
        { NV12, "rgb24:display_rotation=90" },
        { NV12, "gbrpf32le:dither=ordered" },
        { NV12, "rgb24:clamp=1:pad_color=red:out_chroma_loc=top:out_alpha_mode=premultiplied" },
        { NV12, "rgb24:gain=1:mean=0:std=1" },
        { "rgb24 32x16", "bgr24:in_color_matrix=bt709:out_color_matrix=bt2020:chroma_filter=box" },
        { NV12 " matrix=bt709", "rgb24:out_primaries=bt709:out_transfer=bt709" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        check_case(cases[i][0], cases[i][1]);
        CHECK_NEAR(log_count(AV_LOG_WARNING, ""), 0, 0);
    }
}

TEST(values_of_the_scale_filters)
{
    static const char *const cases[][2] = {
        { "in_color_matrix=1:out_color_matrix=9:in_range=2:out_range=1",
          "in_color_matrix=bt709:out_color_matrix=bt2020:in_range=pc:out_range=tv" },
        { "in_color_matrix=smpte170m:out_color_matrix=bt470:in_range=jpeg:out_range=limited",
          "in_range=full:out_range=mpeg" },
        { "in_color_matrix=auto:in_range=unknown:out_range=auto:in_chroma_loc=unknown", "" },
        { "in_chroma_loc=2:out_chroma_loc=3", "in_chroma_loc=center:out_chroma_loc=topleft" },
        { "in_transfer=srgb:out_transfer=gamma22:out_primaries=jedec-p22",
          "in_transfer=iec61966-2-1:out_transfer=bt470m:out_primaries=ebu3213" },
        { "in_transfer=xvycc:out_transfer=5:out_primaries=9",
          "in_transfer=iec61966-2-4:out_transfer=gamma28:out_primaries=bt2020" },
        { "format=same:w=20:h=10", "w=20:h=10" },
        { "none:20:10", "w=20:h=10" },
        { "w=20:h=10:interp_algo=1", "w=20:h=10:interp_algo=nearest" },
        { "w=20:h=10:interp_algo=2", "w=20:h=10:interp_algo=bilinear" },
        { "w=20:h=10:interp_algo=3", "w=20:h=10:interp_algo=bicubic" },
        { "w=20:h=10:interp_algo=4", "w=20:h=10:interp_algo=lanczos" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(NV12, cases[i][0]);

        check_result(&conversion, cases[i][1]);
        finish(&conversion);
    }
}

TEST(warnings_come_once)
{
    static const struct {
        const char *picture, *options, *words; ///< no words: no warning
    } cases[] = {
        { "nv12 1280x720 flat=128", "rgb24:32:18", "in_color_matrix" },
        { "nv12 1280x720 flat=128", "rgb24:32:18:in_color_matrix=bt709" },
        { "nv12 720x576 flat=128", "rgb24:32:18" },
        { "p010le 32x16 " HDR10, "nv12", "out_transfer" },
        { "p010le 32x16 " HLG, "rgb24", "out_transfer" },
        { "p010le 32x16 " HDR10, "yuv420p10le" },
        { "p010le 32x16 " HDR10, "nv12:" TO_SDR },
        { "p010le 32x16 cll=65535 " HDR10, "nv12:" TO_SDR, "65535" },
        { NV12 " interlaced=1", "rotate=90", "interlaced" },
        { NV12 " interlaced=1", "rotate=180" },
        { NV12, "rotate=90" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        Conversion conversion = start(cases[i].picture, cases[i].options);
        const int messages    = log_count(AV_LOG_VERBOSE, "");

        feed(&conversion, cases[i].picture);
        CHECK_NEAR(log_count(AV_LOG_VERBOSE, ""), messages, 0);
        CHECK_NEAR(log_count(AV_LOG_WARNING, cases[i].words ? cases[i].words : ""),
                   !!cases[i].words, 0);
        finish(&conversion);
    }
}

TEST(guesses_are_logged_once)
{
    static const char *const options[] = { "in_color_matrix", "in_range", "in_chroma_loc" };
    Conversion conversion              = start(NV12, "rgb24");

    feed(&conversion, NV12 " matrix=bt709 range=pc loc=top");
    feed(&conversion, NV12);
    for (int i = 0; i < COUNT(options); i++)
        CHECK_NEAR(log_count(AV_LOG_VERBOSE, options[i]), 1, 0);
    finish(&conversion);
}
