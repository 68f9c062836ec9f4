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

#include "libavfilter/convert_cuda.h"
#include "libavutil/imgutils.h"
#include "libavutil/mem.h"

#include "batch_ring.h"
#include "batches.h"
#include "convert/harness.h"
#include "npp.h"
#include "pixels.h"

#define CHECKED_ITEMS 4
#define CHANNELS      3

/** The model has no tensors, so it is shown each slot as an opaque picture in such a format. */
static const struct {
    enum AVPixelFormat format;
    int bytes;
    uint32_t opaque;
} elements[] = {
    [AV_CONVERT_CUDA_UINT8]   = { AV_PIX_FMT_RGBA, 1, 0xFF },
    [AV_CONVERT_CUDA_FLOAT16] = { AV_PIX_FMT_RGBAF16LE, 2, 0x3C00 },
    [AV_CONVERT_CUDA_FLOAT32] = { AV_PIX_FMT_RGBAF32LE, 4, 0x3F800000 },
};

typedef struct Run {
    Job *job;
    AVConvertCUDA *ctx;
    int element;
    size_t slot_bytes;
    AVConvertCUDABatch batch; ///< all but the sources and the output
    float boxes[MAX_BATCH_ITEMS][4];
    BatchRing ring;
    RefJob plans[MAX_BATCH_ITEMS];
} Run;

static void set_boxes(Run *run)
{
    const BatchShape *shape = &run->job->batch;

    for (int item = 0; item < shape->nb_boxes; item++) {
        const RefRect box = batch_box(run->job, item);

        memcpy(run->boxes[item], (float[]){ box.x, box.y, box.x + box.w, box.y + box.h },
               sizeof(run->boxes[item]));
    }
    // Every call reads the same ones, since a detector would have left them in L2.
    if (shape->boxes_on_gpu)
        run->batch.device_boxes = gpu_upload(run->boxes, sizeof(run->boxes));
    else if (shape->nb_boxes)
        run->batch.boxes = run->boxes[0];
}

static int open_run(Run *run, Job *job)
{
    const int side = batch_side(job);
    char options[sizeof(job->options) + 32];
    int ret;

    *run = (Run){ job };
    snprintf(options, sizeof(options), "w=%d:h=%d:%s", side, side, job->options);
    if ((ret = av_convert_cuda_alloc(&run->ctx, gpu.device, options)) < 0)
        return ret;
    run->element    = av_convert_cuda_query(run->ctx, AV_CONVERT_CUDA_ELEMENT);
    run->slot_bytes = av_convert_cuda_query(run->ctx, AV_CONVERT_CUDA_SLOT_BYTES);
    run->batch      = (AVConvertCUDABatch){ .struct_size = sizeof(run->batch),
                                            .nb_sources  = job->batch.nb_sources,
                                            .nb_items    = batch_items(job),
                                            .output_size = batch_items(job) * run->slot_bytes };
    set_boxes(run);
    batch_ring_fill(&run->ring, job, job->format, run->batch.output_size);
    return 0;
}

static void close_run(Run *run)
{
    batch_ring_free(&run->ring);
    if (run->batch.device_boxes)
        gpu_free(run->batch.device_boxes);
    av_convert_cuda_free(&run->ctx);
}

/** Filling in the structs counts as host time, since every caller has to. */
static int call_batch(void *opaque)
{
    Run *run                 = opaque;
    const BatchBuffers *call = &run->ring.calls[batch_ring_advance(&run->ring)];
    AVConvertCUDABatch batch = run->batch;
    AVConvertCUDASource sources[MAX_BATCH_SOURCES];

    for (int i = 0; i < batch.nb_sources; i++)
        sources[i] = (AVConvertCUDASource){ sizeof(*sources), call->frames[i] };
    batch.sources = sources;
    batch.output  = call->output;
    return av_convert_cuda_batch(run->ctx, &batch, gpu.stream);
}

static const AVFrame *last_source(const Run *run, int item)
{
    return run->ring.calls[run->ring.last_call].frames[batch_source_of(run->job, item)];
}

/** Plans an item as the filter's job of the same crop. */
static void plan_item(Run *run, int item)
{
    Job single            = *run->job;
    AVDictionary *options = NULL;
    char *text;

    CHECK_OK(av_dict_parse_string(&options, single.options, "=", ":", 0));
    CHECK_OK(av_dict_set(&options, "layout", NULL, 0));
    CHECK_OK(av_dict_set(&options, "element", NULL, 0));
    CHECK_OK(av_dict_get_string(options, &text, '=', ':'));
    snprintf(single.options, sizeof(single.options), "%s:%d:%d:%s",
             av_get_pix_fmt_name(elements[run->element].format), batch_side(&single),
             batch_side(&single), text);
    av_dict_free(&options);
    av_free(text);
    if (single.batch.nb_boxes) {
        const RefRect box = batch_box(&single, item);

        av_strlcatf(single.options, sizeof(single.options),
                    ":crop_x=%d:crop_y=%d:crop_w=%d:crop_h=%d", box.x, box.y, box.w, box.h);
    }
    CHECK_OK(plan_reference(&run->plans[item], &single, last_source(run, item)));
}

/** Boxes overlap, so a source counts for no more than its whole picture. */
static size_t bytes_moved(const Run *run)
{
    size_t read[MAX_BATCH_SOURCES] = { 0 }, bytes = run->batch.output_size;

    for (int item = 0; item < run->batch.nb_items; item++) {
        const RefSide *in = &run->plans[item].in;
        const size_t box =
            av_image_get_buffer_size(run->job->format, in->picture.w, in->picture.h, 1);
        const size_t whole = av_image_get_buffer_size(run->job->format, in->width, in->height, 1);
        size_t *so_far     = &read[batch_source_of(run->job, item)];
        const size_t more  = FFMIN(box, whole - *so_far);

        *so_far += more;
        bytes += more;
    }
    return bytes;
}

static AVFrame *download_slot(const Run *run, int item)
{
    const int side = batch_side(run->job), bytes = elements[run->element].bytes;
    const int planar =
        av_convert_cuda_query(run->ctx, AV_CONVERT_CUDA_LAYOUT) == AV_CONVERT_CUDA_NCHW;
    AVFrame *picture = reference_new_frame(elements[run->element].format, side, side);
    uint8_t *slot    = av_malloc(run->slot_bytes);

    CHECK(slot);
    gpu_download(slot, run->ring.calls[run->ring.last_call].output + item * run->slot_bytes,
                 run->slot_bytes);
    for (int y = 0; y < side; y++) {
        uint8_t *to = picture->data[0] + y * picture->linesize[0];

        for (int pixel = y * side; pixel < (y + 1) * side; pixel++) {
            for (int c = 0; c < CHANNELS; c++, to += bytes)
                memcpy(to, slot + bytes * (planar ? c * side * side + pixel : pixel * CHANNELS + c),
                       bytes);
            for (int b = 0; b < bytes; b++)
                *to++ = elements[run->element].opaque >> 8 * b;
        }
    }
    av_free(slot);
    return picture;
}

/** The first, the last, and some between. */
static void start_checking_items(Run *run)
{
    const int count = FFMIN(run->batch.nb_items, CHECKED_ITEMS);

    for (int i = 0; i < count; i++) {
        const int item = i * (run->batch.nb_items - 1) / FFMAX(count - 1, 1);

        start_checking_item(run->job, item, &run->plans[item], last_source(run, item),
                            download_slot(run, item));
    }
}

void measure_batch(Job *job, int check_pixels)
{
    size_t bytes;
    Run run;

    // The first call compiles, so it is made before the stream is held.
    job->failed = open_run(&run, job) < 0 || call_batch(&run) < 0 ||
                  gpu_time(&job->filter, call_batch, &run) < 0;
    if (job->failed) {
        close_run(&run);
        return;
    }
    for (int item = 0; item < run.batch.nb_items; item++)
        plan_item(&run, item);
    bytes = bytes_moved(&run);
    if (check_pixels)
        start_checking_items(&run);
    close_run(&run);

    job->copy = gpu_time_copy(bytes);
    // Host time is measured, so the peer and the next job get a quiet host.
    finish_checking_pixels();
    if (job->with_npp)
        npp_time_batch(&job->npp, job, run.plans);
}

double time_first_batch(Job *job)
{
    double began, seconds;
    Run run;
    int ret = open_run(&run, job);

    gpu_wait();
    began = host_clock();
    if (ret >= 0)
        ret = call_batch(&run);
    gpu_wait();
    seconds = (host_clock() - began) / 1e6;
    close_run(&run);
    return ret < 0 ? 0 : seconds;
}
