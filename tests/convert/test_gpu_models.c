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
 * Plans follow the GPU's shared memory and its number of multiprocessors. Results must not.
 */

#include "harness_cuda.h"
#include "harness_standin.h"

#define SHARDS 2
#define CASES  16

#define ATTRIBUTE_MULTIPROCESSOR_SHARED_BYTES 81
#define ATTRIBUTE_MAX_SHARED_BYTES            97

/** 228, 100 and 64 KiB of shared memory, with few multiprocessors and as an H100, A10 and T4. */
static const Setup gpus[] = {
    { "source", 90, 1 },  { "source", 90, 132 }, { "source", 86, 2 },
    { "source", 86, 72 }, { "source", 75, 3 },   { "source", 75, 40 },
};

static int device_attribute(int attribute)
{
    const AVCUDADeviceContext *cuda = cuda_of_device(shared_device());
    int value;

    CHECK_CUDA(cuda->internal->cuda_dl->cuDeviceGetAttribute(&value, attribute,
                                                             cuda->internal->cuda_device));
    return value;
}

TEST(gpu_models_report_their_limits)
{
    static const struct {
        int sm, block_kib, multiprocessor_kib;
    } models[] = { { 90, 227, 228 }, { 86, 99, 100 }, { 75, 64, 64 }, { 30, 48, 48 } };

    for (int i = 0; i < COUNT(models); i++) {
        use_setup((Setup){ "source", models[i].sm, 7 + i });
        CHECK_EQUAL(device_attribute(ATTRIBUTE_MAX_SHARED_BYTES), models[i].block_kib << 10);
        CHECK_EQUAL(device_attribute(ATTRIBUTE_MULTIPROCESSOR_SHARED_BYTES),
                    models[i].multiprocessor_kib << 10);
        CHECK_EQUAL(device_attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT), 7 + i);
    }
}

/* With few multiprocessors, these are large enough for tiles that take all the memory they may. */
TEST(gpu_models_with_large_tiles)
{
    check_on_setups(gpus, COUNT(gpus), "nv12 768x256", "nv12:384:128", 0);
    check_on_setups(gpus, COUNT(gpus), "bgr0 700x300", "yuv420p:233:97:interp_algo=lanczos", 0);
    check_on_setups(gpus, COUNT(gpus), "nv12 1920x270", "rgb24:4:3", 0);
    check_on_setups(gpus, COUNT(gpus), "p010le 512x192 " HDR10, "nv12:256:96:dither=none:" TO_SDR,
                    1);
    check_on_setups(gpus, COUNT(gpus), "p010le 900x200 " HLG, "nv12:10:6:dither=none:" TO_SDR, 1);
}

TEST_SHARDS(gpu_models_with_random_cases, SHARDS)
{
    for (int n = shard; n < CASES; n += SHARDS) {
        const int resizes = n % 8 < 6, converts_light = n % 3 == 0;
        Random random                = random_for_case("gpu_models", n);
        const AVPixFmtDescriptor *in = random_format(&random), *out = random_format(&random);
        const int w = random_int(&random, 100, 400), h = random_int(&random, 40, 140);
        Case c = case_of_size(random, in, out, w, h);

        case_maybe_turn(&c, 4);
        if (resizes)
            case_add_geometry(&c);
        if (converts_light)
            case_add_tone_mapping(&c);
        case_add_sample_options(&c);
        check_on_setups(gpus, COUNT(gpus), c.picture, c.options, converts_light);
    }
}
