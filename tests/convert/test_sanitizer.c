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
 * A small sample of every kind of launch, short enough for compute-sanitizer.
 */

#include "harness_batch.h"

TEST(sanitizer_sample)
{
    static const char *const cases[][2] = {
        { "nv12 322x74", "rgb24" },
        { "nv12 67x9 layout=awkward seed=1", "bgra" },
        { "nv12 1x1 layout=awkward", "rgbf32le:gain=255" },
        { "nv12 131x18 layout=aligned", "rgbaf32le" },
        { "p010le 131x17", "gbrpf32le:tensor=1:mean=0.5:std=0.25" },
        { "bgr0 322x73", "nv12:align_w=16:align_h=64:chroma_filter=box:out_chroma_loc=center" },
        { "rgb24 133x11 layout=awkward seed=2", "yuv420p" },
        { "nv12 322x73", "yuv420p" },
        { "rgb48be 45x5 layout=awkward seed=3", "bgr48le" },
        { "yuyv422 77x13 interlaced=1", "p010le:chroma_filter=lanczos" },
        { "yuv410p 77x13 layout=awkward seed=4", "y210le:chroma_filter=bicubic" },
        { "rgb565be 77x5", "xv30le" },
        { "yuva420p10le 77x13", "rgbaf16le:out_alpha_mode=premultiplied" },
        { "gbrapf32be 77x5 layout=awkward seed=5", "ya8:tensor=1" },
        { "nv12 150x21", "nv12:crop_w=133:crop_h=11:crop_x=5:crop_y=3" },
        { "nv12 640x144", "nv12:320:72" },
        { "p010le 333x77 layout=awkward seed=6", "nv12:111:26:interp_algo=lanczos" },
        { "rgb24 41x19 interlaced=1", "yuv420p:301:72" },
        { "nv12 320x180", "gbrpf32le:96:96:letterbox=1:tensor=1" },
        { "nv12 1920x270", "rgb24:4:3" },
        { "gray 3x2000 layout=awkward seed=7", "yuv422p:200:6" },
        { "nv12 150x21", "rgb24:tensor=1:crop_w=141:crop_x=3" },
        { "bgr0 1400x300", "nv12:20:10" },
        { "nv12 320x180", "gbrpf32le:64:64:crop_w=201" AS_IF_MOVING },
        { "nv12 1920x270", "nv12:6:4:crop_w=1501" AS_IF_MOVING },
        { "nv12 320x180", "rgb24:64:64:subpixel=1:crop_x=118.7:crop_w=201.3" AS_IF_MOVING },
        { "p010le 900x200 " HDR10, "nv12:90:50:" TO_SDR ":crop_w=801" AS_IF_MOVING },
        { "nv12 322x38", "p010le:out_transfer=smpte2084:out_primaries=bt2020" },
        { "p010le 322x38 " HDR10, "nv12:" TO_SDR },
        { "p010le 322x74 layout=awkward seed=8 " HLG, "nv12:161:37:" TO_SDR },
        { "p010le 900x200 " HDR10, "rgb24:5:3:" TO_SDR },
        { "gbrpf32le 67x9 transfer=linear",
          "p010le:out_transfer=smpte2084:out_primaries=bt2020:out_color_matrix=ictcp" },
        { "p010le 322x38 rpu=5 rpu_seed=3", "nv12:peak_source=measure:" TO_SDR },
        { "p010le 323x75 layout=awkward rpu=8 " HLG, "nv12:161:37:dolby_vision=1:" TO_SDR },
        { "p010le 323x75 layout=awkward " HDR10,
          "nv12:crop_x=131:crop_w=99:tonemap=bt2390:peak_source=measure:" TO_SDR },
        { "nv12 328x76", "nv12:rotate=90" },
        { "nv12 328x76", "nv12:rotate=180" },
        { "p010le 131x67 layout=awkward seed=9", "p010le:rotate=270" },
        { "nv12 322x74", "rgb24:rotate=90" },
        { "rgb24 133x11 layout=awkward seed=10", "bgra:hflip=1" },
        { "bgr0 132x68", "bgr0:rotate=90:vflip=1" },
        { "yuyv422 77x14 interlaced=1", "nv12:vflip=1" },
        { "nv12 640x144", "nv12:72:320:rotate=90" },
        { "nv12 333x77 layout=awkward seed=11", "nv12:111:26:rotate=180" },
        { "nv12 320x180", "gbrpf32le:96:96:rotate=270:letterbox=1:tensor=1" },
        { "nv12 1920x270", "rgb24:3:4:rotate=90" },
        { "nv12 320x180", "gbrpf32le:64:64:rotate=90:crop_h=201" AS_IF_MOVING },
        { "p010le 322x38 " HDR10, "nv12:rotate=90:" TO_SDR },
        { "p010le 322x74 layout=awkward seed=12 " HLG, "nv12:37:161:rotate=270:" TO_SDR },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_case(cases[i][0], cases[i][1]);
}

TEST(batch_sanitizer_sample)
{
    static const char *const cases[][2] = {
        { "nv12 322x74", "gbrpf32le:72:40:element=float16:interp_algo=bilinear:mean=0.5" },
        { "nv12 67x21 layout=tight plain=1", "rgb24:13:9:letterbox=1:align_h=4" },
        { "p010le 67x45 layout=flipped seed=1", "rgba:12:10:element=bfloat16:rotate=90" },
        { "bgr24 1x1 layout=awkward plain=1", "gray:5:3" },
        { "yuyv422 77x14 layout=awkward interlaced=1", "gbrp:16:20:vflip=1" },
        { "nv12 1024x300 layout=awkward seed=2", "gbrpf32le:4:3:interp_algo=lanczos" },
        { "p010le 67x21 rpu=5", "rgb24:12:10:dither=none:" TO_SDR },
    };

    for (int i = 0; i < COUNT(cases); i++)
        check_batch(cases[i][0], cases[i][1], strstr(cases[i][0], "1024") ? 4 : 24);
    check_whole_sources("nv12 480x270", "gbrpf32le:160:160:letterbox=1");
    check_whole_sources("p010le 200x90 " HDR10, "rgb24:84:60:dither=none:" TO_SDR);
}
