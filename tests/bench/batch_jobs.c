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

#include "batch_jobs.h"
#include "convert/harness.h"

#define MAX_BOXES_TIME       35
#define MAX_LETTERBOX_COPIES 1.5
#define MAX_CALL_TIME        15

#define LEAST_BOX_SIDE    40
#define GREATEST_BOX_SIDE 400

#define NORMALISED ":mean=0.485|0.456|0.406:std=0.229|0.224|0.225"
#define BILINEAR   ":interp_algo=bilinear"
#define HALVES     "element=float16" NORMALISED
#define FLOATS     "element=float32" NORMALISED
#define LETTERBOX  ":letterbox=1"

static const BatchShape boxes  = { .side = 224, .nb_sources = 1, .nb_boxes = 64 };
static const BatchShape frames = { .side = 640, .nb_sources = 16 };

static Job *add_batch(JobList *list, const char *name, const char *format, const char *size,
                      BatchShape shape, const char *options)
{
    Job *job = add_job(list, format, size, options);

    job->name          = name;
    job->batch         = shape;
    job->with_npp      = batch_items(job) > 1; // NPP refuses a batch of one
    job->max_host_time = MAX_CALL_TIME;
    return job;
}

static Job *add_1080p_batch(JobList *list, const char *name, BatchShape shape, const char *options)
{
    return add_batch(list, name, "nv12", "1920x1080", shape, options);
}

static Job *add_plain_boxes(JobList *list)
{
    return add_1080p_batch(list, "64 boxes → 224x224 float16, bilinear", boxes, HALVES BILINEAR);
}

static Job *add_plain_frames(JobList *list)
{
    return add_1080p_batch(list, "16 frames → 640x640 float16, letterboxed, bilinear", frames,
                           HALVES LETTERBOX BILINEAR);
}

static void add_box_jobs(JobList *list)
{
    BatchShape on_gpu = boxes, few = boxes, turned = boxes;

    on_gpu.boxes_on_gpu = 1;
    few.nb_boxes        = 8;
    turned.is_turned    = 1;

    add_plain_boxes(list)->max_time = MAX_BOXES_TIME;
    add_1080p_batch(list, "64 boxes in GPU memory → 224x224 float16, bilinear", on_gpu,
                    HALVES BILINEAR)
        ->max_time = MAX_BOXES_TIME;
    add_1080p_batch(list, "64 boxes → 224x224 float16, bicubic", boxes, HALVES);
    add_1080p_batch(list, "64 boxes → 224x224 NHWC uint8, bilinear", boxes,
                    "layout=nhwc:element=uint8" BILINEAR);
    add_1080p_batch(list, "8 boxes → 224x224 float16, bilinear", few, HALVES BILINEAR);
    add_1080p_batch(list, "64 boxes, rotate=90 → 224x224 float16, bilinear", turned,
                    HALVES BILINEAR ":rotate=90")
        ->with_npp = 0;
    add_batch(list, "64 boxes of PQ p010le → 224x224 SDR float16, bilinear", "p010le", "3840x2160",
              boxes, HALVES BILINEAR ":" TO_SDR)
        ->with_npp = 0;
}

static void add_whole_frame_jobs(JobList *list)
{
    const BatchShape cameras = { .side = 640, .nb_sources = 16, .is_mixed = 1 };
    const BatchShape clip    = { .side = 224, .nb_sources = 16 };
    const BatchShape single  = { .side = 224, .nb_sources = 1 };

    add_plain_frames(list)->max_copies = MAX_LETTERBOX_COPIES;
    add_1080p_batch(list, "16 frames → 640x640 float32, letterboxed, bilinear", frames,
                    FLOATS LETTERBOX BILINEAR)
        ->max_copies = MAX_LETTERBOX_COPIES;
    add_1080p_batch(list, "16 frames → 640x640 float32, letterboxed, bicubic", frames,
                    FLOATS LETTERBOX)
        ->max_copies = MAX_LETTERBOX_COPIES;
    add_batch(list, "16 cameras, 480p to 4K → 640x640 float16, letterboxed, bilinear", "nv12",
              "3840x2160", cameras, HALVES LETTERBOX BILINEAR);
    add_1080p_batch(list, "a clip of 16 frames → 224x224 float16, bilinear", clip, HALVES BILINEAR);
    add_batch(list, "one frame → 224x224 float16, bilinear", "nv12", "3840x2160", single,
              HALVES BILINEAR);
}

void add_batch_jobs(JobList *list)
{
    add_box_jobs(list);
    add_whole_frame_jobs(list);
}

void add_one_batch_of_each_kind(JobList *list)
{
    add_plain_boxes(list);
    add_plain_frames(list);
}

int batch_items(const Job *job)
{
    return job->batch.nb_boxes ? job->batch.nb_boxes : job->batch.nb_sources;
}

int batch_source_of(const Job *job, int item)
{
    return item * job->batch.nb_sources / batch_items(job);
}

static int shrunk(const Job *job, int length)
{
    return job->shrunk_by ? length / job->shrunk_by : length;
}

int batch_side(const Job *job)
{
    // A shrunk slot can still be stored four elements at a time, as a real one is.
    return FFALIGN(shrunk(job, job->batch.side), 4);
}

void describe_batch_source(AVFrame *frame, const Job *job, int source)
{
    static const struct {
        int width, height;
        enum AVColorSpace matrix;
    } cameras[] = {
        { 854, 480, AVCOL_SPC_SMPTE170M }, { 1920, 1080, AVCOL_SPC_BT709 },
        { 1280, 720, AVCOL_SPC_BT709 },    { 2560, 1440, AVCOL_SPC_BT709 },
        { 640, 480, AVCOL_SPC_SMPTE170M }, { 1920, 1080, AVCOL_SPC_BT709 },
        { 1280, 720, AVCOL_SPC_BT709 },    { 3840, 2160, AVCOL_SPC_BT709 },
    };

    frame->width               = job->width;
    frame->height              = job->height;
    frame->sample_aspect_ratio = (AVRational){ 1, 1 };
    frame->color_range         = AVCOL_RANGE_MPEG;
    frame->colorspace          = AVCOL_SPC_BT709;
    if (job->batch.is_mixed) {
        frame->width      = shrunk(job, cameras[source % COUNT(cameras)].width);
        frame->height     = shrunk(job, cameras[source % COUNT(cameras)].height);
        frame->colorspace = cameras[source % COUNT(cameras)].matrix;
    } else if (job->format == AV_PIX_FMT_P010LE) {
        frame->colorspace      = AVCOL_SPC_BT2020_NCL;
        frame->color_primaries = AVCOL_PRI_BT2020;
        frame->color_trc       = AVCOL_TRC_SMPTE2084;
    }
}

RefRect batch_box(const Job *job, int item)
{
    Random random = random_for_case("boxes", item);
    RefRect box;

    box.w = shrunk(job, random_int(&random, LEAST_BOX_SIDE, GREATEST_BOX_SIDE));
    box.h = shrunk(job, random_int(&random, LEAST_BOX_SIDE, GREATEST_BOX_SIDE));
    box.x = random_int(&random, 0, (job->batch.is_turned ? job->height : job->width) - box.w);
    box.y = random_int(&random, 0, (job->batch.is_turned ? job->width : job->height) - box.h);
    return box;
}

void write_boxes(FILE *out)
{
    const Job job = { .width = 1920, .height = 1080 };

    for (int item = 0; item < MAX_BATCH_ITEMS; item++) {
        const RefRect box = batch_box(&job, item);

        fprintf(out, "%d %d %d %d\n", box.x, box.y, box.x + box.w, box.y + box.h);
    }
}
