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

#include <unistd.h>

#include "libavutil/file.h"
#include "libavutil/imgutils.h"

#include "convert/harness.h"
#include "grading.h"
#include "ring.h"

#define SIZE_4K "3840x2160"

static const struct {
    int curve_size, cube_size;
    const char *on_footage, *on_noise;
} luts[] = {
    { 0, 33, "p010le footage → 33-point LUT → nv12", "p010le noise → 33-point LUT → nv12" },
    { 0, 65, "p010le footage → 65-point LUT → nv12", "p010le noise → 65-point LUT → nv12" },
    { 4096, 0, "p010le footage → 1D LUT → nv12", "p010le noise → 1D LUT → nv12" },
};

static char folder[] = "/tmp/bench-luts-XXXXXX";
static pid_t folder_owner; ///< the benchmark's children exit too
static uint8_t *footage;
static size_t footage_bytes;

#define LUT_PATH(n) TEXT("%s/%d.cube", folder, n)

void set_footage(const char *path)
{
    CHECK_OK(av_file_map(path, &footage, &footage_bytes, 0, NULL));
}

void upload_footage(AVFrame *frame)
{
    AVFrame host = { .format = frame_sw_format(frame),
                     .width  = frame->width,
                     .height = frame->height };

    if (av_image_fill_arrays(host.data, host.linesize, footage, host.format, host.width,
                             host.height, 1) > footage_bytes)
        FAIL("the footage is shorter than one %dx%d frame", host.width, host.height);
    CHECK_OK(av_hwframe_transfer_data(frame, &host, 0));
}

static void remove_luts(void)
{
    if (getpid() != folder_owner)
        return;
    for (int n = 0; n < COUNT(luts); n++)
        unlink(LUT_PATH(n));
    rmdir(folder);
}

static void add_lut_jobs(JobList *list)
{
    CHECK(mkdtemp(folder) && !atexit(remove_luts));
    folder_owner = getpid();
    for (int n = 0; n < COUNT(luts); n++) {
        const char *options =
            TEXT("nv12:in_color_matrix=bt709:lut=%s",
                 write_lut(LUT_PATH(n), luts[n].curve_size, luts[n].cube_size, ""));

        if (footage) {
            Job *job = add_job(list, "p010le", SIZE_4K, options);

            job->name       = luts[n].on_footage;
            job->on_footage = 1;
            job->max_copies = n ? 0 : 2.5;
        }
        add_job(list, "p010le", SIZE_4K, options)->name = luts[n].on_noise;
    }
}

void add_grading_jobs(JobList *list)
{
    static const char *const others[][2] = {
        { "bayer_rggb8", "rgb24:demosaic=bilinear" },
        { "bayer_rggb8", "nv12" },
        { "bayer_rggb8", "rgb24:crop_x=1:crop_y=1:crop_w=3836:crop_h=2158" },
        { "bayer_rggb8", "nv12:w=1920:h=1080" },
        { "bayer_rggb16le", "rgb48le" },
        { "bayer_rggb16le",
          "nv12:black_level=4096:white_balance=2|1|1.5:in_transfer=linear:out_transfer=bt709" },
        { "xyz12le", "nv12" },
        { "p010le", "nv12:dither=ordered" },
        { "p010le", "nv12:dither=blue" },
    };
    Job *mosaic;

    add_lut_jobs(list);
    mosaic              = add_job(list, "bayer_rggb8", SIZE_4K, "rgb24");
    mosaic->with_npp    = 1;
    mosaic->max_copies  = 1.3;
    mosaic->min_speedup = 1;
    for (int i = 0; i < COUNT(others); i++)
        add_job(list, others[i][0], SIZE_4K, others[i][1]);
}
