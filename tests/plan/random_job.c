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
 * Seeded jobs at the sizes of real pictures, which would be too slow to run on the stand-in.
 */

#include "support.h"

#define ADD(...) av_strlcatf(job, TEXT_SIZE, __VA_ARGS__)

static const char *const formats[] = {
    "nv12",      "nv12",         "p010le",   "yuv420p",   "yuv422p10le", "yuv444p16be",
    "yuv410p",   "yuv411p",      "yuv440p",  "yuyv422",   "y210le",      "vuya",
    "yuva420p",  "yuva422p10le", "rgb24",    "bgr0",      "rgba",        "rgb565le",
    "x2rgb10le", "rgba64be",     "gbrp",     "gbrpf32le", "rgbf32le",    "gbrapf32le",
    "rgbaf16le", "gray",         "gray16le", "ya8",
};

static const int usual_sizes[][2] = {
    { 16, 16 },     { 224, 224 },   { 640, 360 },   { 720, 480 },   { 1280, 720 },  { 1366, 768 },
    { 1080, 1920 }, { 1920, 1080 }, { 2560, 1440 }, { 3840, 2160 }, { 4096, 1716 }, { 7680, 4320 },
};

static const char *const filters[] = { "nearest", "box", "bilinear", "bicubic", "lanczos" };
static const char *const sitings[] = { "left", "center", "topleft", "bottom" };

static const char *const colours[] = {
    "",
    "",
    ":in_color_matrix=bt709:out_color_matrix=bt601:out_range=pc",
    ":hue=20:saturation=5",
    ":in_alpha_mode=premultiplied:out_alpha_mode=straight",
    ":out_alpha_mode=premultiplied",
    ":out_transfer=linear",
    ":in_color_matrix=bt2020c:out_color_matrix=bt709",
    ":in_transfer=hlg:out_transfer=pq",
    (":in_transfer=pq:in_primaries=bt2020:" TO_SDR),
    (":in_transfer=hlg:peak_source=measure:" TO_SDR),
};

/** Mostly a usual size, else any up to 1000 a side, or a sliver up to the longest side. */
static void pick_size(int size[2], Random *random)
{
    const int *usual = PICK(random, usual_sizes);
    const int kind   = random_int(random, 0, 9);
    const int along  = random_int(random, 0, 1);

    for (int i = 0; i < 2; i++)
        size[i] = kind < 6 ? usual[i]
                           : random_int(random, 1,
                                        kind < 9     ? 1000
                                        : i == along ? CONVERT_MAX_SIZE
                                                     : 20);
}

char *random_job(char job[TEXT_SIZE], Random *random)
{
    const int crops   = one_in(random, 4);
    const int degrees = one_in(random, 5) ? 90 * random_int(random, 1, 3) : 0;
    int in[2], crop[2], corner[2], out[2];

    pick_size(in, random);
    for (int i = 0; i < 2; i++) {
        const int upright = in[degrees % 180 ? !i : i];

        out[i] = crop[i] = crops ? random_int(random, 1, upright) : upright;
        corner[i]        = random_int(random, 0, upright - crop[i]);
    }
    if (one_in(random, 2))
        pick_size(out, random);

    // One number to a call, since the order of a function's arguments is the compiler's choice.
    job[0] = 0;
    ADD("%s %dx%d %dx%d ", PICK(random, formats), in[0], in[1], out[0], out[1]);
    ADD("format=%s", PICK(random, formats));
    ADD("%s", PICK(random, colours));
    if (degrees)
        ADD(":rotate=%d", degrees);
    ADD("%s", one_in(random, 12) ? ":hflip=1" : "");
    ADD("%s", one_in(random, 12) ? ":vflip=1" : "");
    if (crops)
        ADD(":crop_w=%d:crop_h=%d:crop_x=%d:crop_y=%d", crop[0], crop[1], corner[0], corner[1]);
    if (one_in(random, 2))
        ADD(":interp_algo=%s", PICK(random, filters));
    if (one_in(random, 4))
        ADD(":chroma_filter=%s", PICK(random, filters));
    if (one_in(random, 4))
        ADD(":in_chroma_loc=%s", PICK(random, sitings));
    if (one_in(random, 4))
        ADD(":out_chroma_loc=%s", PICK(random, sitings));
    ADD("%s", one_in(random, 6) ? ":interl=1" : "");
    ADD("%s", one_in(random, 8) ? ":antialias=0" : "");
    ADD("%s", one_in(random, 8) ? ":letterbox=1" : "");
    ADD("%s", one_in(random, 8) ? ":align_w=64:align_h=16" : "");
    return job;
}
