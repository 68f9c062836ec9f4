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
 * The specialised PTX that a GPU would be given, run by the stand-in's interpreter.
 */

#include "harness_batch.h"
#include "harness_standin.h"
#include "standin/standin.h"

#define MODEL_CASES  96
#define SOURCE_CASES 48

/** A shard for each. From sm_90 a kernel is launched early, and begins with griddepcontrol.wait. */
static const int targets[] = { 90, 75 };

/** These reach every kernel whatever the seed. A new kernel needs a line here. */
static const struct {
    const char *picture, *options;
    int converts_light;
} fixed_cases[] = {
    { "nv12 150x21", "rgb24" },
    { "bgr0 133x11 layout=awkward", "nv12" },
    { "nv12 131x9", "rgbaf32le" },
    { "nv12 77x13", "rgb24:chroma_filter=bicubic" },
    { "nv12 160x48", "nv12:80:24" },
    { "p010le 133x47 layout=awkward", "rgbaf16le:50:61:interp_algo=lanczos" },
    { "nv12 1920x70", "rgb24:4:3" },
    { "nv12 150x21", "gbrp:tensor=1:crop_w=141:crop_x=3" },
    { "bgr0 300x70", "nv12:64:30" },
    { "nv12 150x47", "rgb24:40:50:crop_w=101" AS_IF_MOVING },
    { "nv12 1920x70", "nv12:6:4:interp_algo=lanczos:crop_w=1501" AS_IF_MOVING },
    { "nv12 150x47", "rgb24:40:20:subpixel=1:crop_x=3.3:crop_w=100.9" AS_IF_MOVING },
    { "nv12 152x72", "nv12:rotate=90" },
    { "nv12 152x20", "nv12:rotate=180" },
    { "nv12 77x37 layout=awkward", "rgb24:rotate=270" },
    { "yuyv422 77x14 interlaced=1", "nv12:vflip=1" },
    { "nv12 160x48", "nv12:24:80:rotate=90" },
    { "bgr0 133x47 layout=awkward", "nv12:50:30:hflip=1" },
    { "nv12 1920x70", "rgb24:3:4:rotate=270" },
    { "nv12 150x47", "rgb24:40:50:rotate=90:crop_h=101" AS_IF_MOVING },
    { "p010le 150x22 " HDR10, "nv12:dither=none:" TO_SDR, 1 },
    { "p010le 150x38 " HLG, "nv12:19:75:rotate=90:dither=none:" TO_SDR, 1 },
    { "p010le 150x38 " HLG, "nv12:75:19:dither=none:" TO_SDR, 1 },
    { "p010le 150x22 rpu=5 rpu_seed=3", "nv12:dither=none:peak_source=measure:" TO_SDR, 1 },
    { "p010le 150x38 rpu=8 " HLG, "p010le:75:19:dolby_vision=1:out_transfer=pq", 1 },
    { "bayer_grbg8 150x21", "rgb24:black_level=16:white_balance=2|1|1.5" },
    { "bayer_bggr16be 77x22 layout=awkward", "nv12:dither=blue:crop_x=1:crop_w=70" },
    { "bayer_rggb16le 80x24", "gbrpf32le:30:20:demosaic=bilinear" },
    { "p010le 150x22", "nv12:lut=shaped.cube" },
    { "rgba 70x22", "yuva420p:33:15:lut=shaped.cube:dither=blue" },
};

static const char *const batch_cases[][2] = {
    { "nv12 67x45", "gbrpf32le:12:10:element=float16:interp_algo=bilinear:mean=0.5:std=0.25" },
    { "bgr0 67x45 layout=awkward plain=1", "bgr24:13:9:letterbox=1:rotate=90" },
    { "yuyv422 600x20 interlaced=1", "rgba:4:6:element=bfloat16:interp_algo=lanczos" },
    { "p010le 40x22 rpu=5", "gbrp:8:6:dither=none:interp_algo=box:" TO_SDR },
};

static Case random_case(const char *test, int n, int converts_light)
{
    Case c = case_of_random_formats(test, n);

    case_maybe_turn(&c, 3);
    if (one_in(&c.random, 2))
        case_add_geometry(&c);
    if (converts_light)
        case_add_tone_mapping(&c);
    case_add_sample_options(&c);
    return c;
}

/** The list is of all that is built from cuda/. The kernels of crc32 have a test of their own. */
static void check_every_kernel_ran(int target)
{
    long early = 0;
    int count  = 0;

    for (const StandinKernel *kernel = STANDIN(standin_kernels)(); kernel; kernel = kernel->next) {
        if (!av_strstart(kernel->file, "cuda/", NULL) ||
            av_strstart(kernel->file, "cuda/crc32/", NULL))
            continue;
        if (!kernel->interpreted)
            FAIL("no case reached %s; add one to fixed_cases", kernel->name);
        early += kernel->interpreted_early;
        count++;
    }
    CHECK(count > 0);
    CHECK_EQUAL(early > 0, target >= 90);
}

TEST_SHARDS(ptx_of_every_kernel_matches_the_model, COUNT(targets))
{
    use_setup((Setup){ "ptx", targets[shard], 2 });
    write_lut("shaped.cube", 16, 5, "LUT_3D_INPUT_RANGE -0.1 1.1\n");
    for (int i = 0; i < COUNT(fixed_cases); i++)
        check_case(fixed_cases[i].picture, fixed_cases[i].options);
    for (int i = 0; i < COUNT(batch_cases); i++)
        check_batch(batch_cases[i][0], batch_cases[i][1], 6);
    check_whole_sources("nv12 72x44", "gbrp:24:20:letterbox=1");
    check_every_kernel_ran(targets[shard]);

    for (int n = 0; n < MODEL_CASES; n++) {
        const Case c = random_case(TEXT("ptx_model_%d", shard), n, n % 3 == 0);

        check_case(c.picture, c.options);
    }
}

TEST_SHARDS(ptx_gives_the_bytes_of_the_source, COUNT(targets))
{
    const Setup setups[] = { { "source", targets[shard], 2 }, { "ptx", targets[shard], 2 } };
    long interpreted     = 0;

    write_lut("shaped.cube", 16, 5, "");
    for (int i = 0; i < COUNT(fixed_cases); i++)
        if (!fixed_cases[i].converts_light)
            check_on_setups(setups, COUNT(setups), fixed_cases[i].picture, fixed_cases[i].options,
                            0);
    for (int n = 0; n < SOURCE_CASES; n++) {
        const Case c = random_case(TEXT("ptx_source_%d", shard), n, 0);

        check_on_setups(setups, COUNT(setups), c.picture, c.options, 0);
    }
    for (const StandinKernel *kernel = STANDIN(standin_kernels)(); kernel; kernel = kernel->next)
        interpreted += kernel->interpreted;
    CHECK(interpreted >= SOURCE_CASES);
}
