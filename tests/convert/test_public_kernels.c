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
 * The recipes that replace four public kernels, each against that kernel's own arithmetic.
 */

#include "libavutil/common.h"

#include "harness.h"

#define W 118
#define H 38

typedef struct Planes {
    RefPlane of[4];
} Planes;

/** What a kernel makes of the input for one output sample. */
typedef double Formula(const Planes *in, int component, int x, int y);

static int at(const Planes *in, int component, int x, int y)
{
    const RefPlane *plane = &in->of[component];

    return x < plane->w && y < plane->h ? (int)plane->data[y * plane->w + x] : 0;
}

static void check_recipe(AVFrame *host, const char *options, Formula *formula, double tolerance)
{
    Planes in = { 0 };
    AVFrame *out;

    for (int c = 0; c < 3; c++)
        in.of[c] = reference_read(host, c);
    out = convert(host, options);
    for (int c = 0; c < av_pix_fmt_desc_get(out->format)->nb_components; c++) {
        const RefPlane got = reference_read(out, c);
        double worst       = 0;

        for (int i = 0; i < got.w * got.h; i++)
            worst = fmax(worst, fabs(got.data[i] - formula(&in, c, i % got.w, i / got.w)));
        CHECK_NEAR(worst, 0, tolerance);
        free(got.data);
    }
    for (int c = 0; c < 3; c++)
        free(in.of[c].data);
    av_frame_free(&out);
}

static double remote_desktop(const Planes *in, int component, int x, int y)
{
    static const int weights[3][3] = { { 54, 183, 18 }, { -29, -99, 128 }, { 128, -116, -12 } };
    int sum                        = 0;

    for (int c = 0; c < 3; c++) {
        const int block = at(in, c, 2 * x, 2 * y) + at(in, c, 2 * x + 1, 2 * y) +
                          at(in, c, 2 * x, 2 * y + 1) + at(in, c, 2 * x + 1, 2 * y + 1);

        sum += weights[component][c] * (component ? block / 4 : at(in, c, x, y));
    }
    return (sum >> 8) + (component ? 128 : 0);
}

TEST(gnome_remote_desktop)
{
    const char *recipe = "nv12:out_color_matrix=bt709:out_range=pc:out_chroma_loc=center:"
                         "chroma_filter=box:align_w=16:align_h=64";

    check_recipe(picture(TEXT("bgr0 %dx%d", W, H)), recipe, remote_desktop, 2);
    check_case(TEXT("bgr0 %dx%d", W + 1, H + 1), recipe);
}

static double unchanged(const Planes *in, int component, int x, int y)
{
    return at(in, component, x, y);
}

TEST(gstreamer_nvjpeg)
{
    check_recipe(picture(TEXT("nv12 %dx%d", W, H)), "yuv420p", unchanged, 0);
    check_recipe(picture(TEXT("nv16 %dx%d", W, H)), "yuv422p", unchanged, 0);
    check_recipe(picture(TEXT("nv24 %dx%d", W, H)), "yuv444p", unchanged, 0);
}

static double jetson(const Planes *in, int component, int x, int y)
{
    static const double weights[3][2] = { { 0, 1.402 }, { -0.344, -0.714 }, { 1.772, 0 } };
    const int above = y / 2, below = FFMIN((y + 1) / 2, H / 2 - 1);
    double value = at(in, 0, x, y);

    if (component >= 3)
        return 255;
    for (int c = 1; c < 3; c++)
        value += weights[component][c - 1] *
                 ((at(in, c, x / 2, above) + at(in, c, x / 2, below)) / 2.0 - 128);
    return av_clipd(value * 255 / 256, 0, 255);
}

static double chroma_constant_along_rows(int component, int x, int y)
{
    Random random = { (uint64_t)component << 32 | y << 16 | (component ? 0 : x) };

    return random_int(&random, 0, 255);
}

TEST(jetson_utils)
{
    static const char *const formats[] = { "rgb24", "rgba", "rgbf32le:gain=255",
                                           "rgbaf32le:gain=255" };

    for (int i = 0; i < COUNT(formats); i++) {
        AVFrame *host = picture(TEXT("nv12 %dx%d", W, H));

        paint(host, chroma_constant_along_rows);
        check_recipe(host,
                     TEXT("%s:in_color_matrix=bt601:in_range=pc:in_chroma_loc=topleft", formats[i]),
                     jetson, 3);
    }
}

static double rdp_encoder(const Planes *in, int component, int x, int y)
{
    static const int weights[3][3] = { { 66, 129, 25 }, { -38, -74, 112 }, { 112, -94, -18 } };
    const int step                 = component ? 2 : 1;
    int sum                        = 128;

    CHECK(component < 3);
    for (int c = 0; c < 3; c++)
        sum += weights[component][c] * at(in, c, step * x, step * y);
    return (sum >> 8) + (component ? 128 : 16);
}

TEST(rdp_server)
{
    check_recipe(
        picture(TEXT("rgba %dx%d", W, H)),
        "yuv420p:out_color_matrix=bt601:out_range=tv:out_chroma_loc=topleft:chroma_filter=nearest",
        rdp_encoder, 1);
}
