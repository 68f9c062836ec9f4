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
 * The table of accuracy: how far each sample of an output frame may be from its exact value.
 */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "libavutil/avstring.h"
#include "libavutil/common.h"
#include "libavutil/imgutils.h"

#include "reference_internal.h"

#define CODE_TOLERANCE  0.55
#define FLOAT_TOLERANCE 2e-6
#define LIGHT_BITS      10
#define DITHER_REACH    0.5

/** How the values of one component are stored. */
typedef struct Storage {
    int depth, is_float, clamp, dither, light;
    double offset, scale;
    enum RefNarrowing narrowing;
} Storage;

typedef struct Worst {
    long count;
    double excess, got, want, tolerance;
    int component, x, y;
} Worst;

static Storage describe_storage(const RefJob *job, int component)
{
    const int channel = ref_channel(job->out.desc, component);

    Storage storage = {
        .depth     = job->out.desc->comp[component].depth,
        .is_float  = reference_is_float(job->out.desc),
        .clamp     = job->clamp,
        .dither    = job->dither,
        .light     = channel != ALPHA && ref_converts_light(job),
        .narrowing = job->narrowing,
    };

    ref_code_scale(&job->out, component, &storage.offset, &storage.scale);
    if (storage.is_float && channel == ALPHA) {
        const int one_gain = job->gain[0] == job->gain[1] && job->gain[0] == job->gain[2];

        storage.scale = one_gain ? job->gain[0] : 1;
    } else if (storage.is_float) {
        storage.scale  = job->gain[channel] / job->std[channel];
        storage.offset = -job->mean[channel] / job->std[channel];
    }
    return storage;
}

/** In stored units. */
static double tolerance(const Storage *storage, double value, double slack)
{
    const double scale = fabs(storage->scale), size = fmax(fabs(value), 1);
    double plain = CODE_TOLERANCE, light_code = ldexp(1, FFMAX(storage->depth - LIGHT_BITS, 0));

    if (storage->is_float || storage->depth > 16)
        plain = FLOAT_TOLERANCE * size * scale;
    if (storage->is_float)
        light_code = size * scale / ((1 << LIGHT_BITS) - 1);
    return fmax(storage->light ? light_code : 0, plain + slack * scale) +
           (storage->dither && !storage->is_float ? DITHER_REACH : 0);
}

static double round_to_float(const Storage *storage, double value)
{
    if (storage->narrowing == REF_TO_BFLOAT)
        return ref_round_to_bfloat((float)value);
    return storage->depth == 16 || storage->narrowing == REF_TO_HALF ? ref_round_to_half(value)
                                                                     : (float)value;
}

/** Returns by how many tolerances got is outside what is allowed, so 0 if it is right. */
static double judge(const Storage *storage, double value, double slack, Worst *sample)
{
    double low, high;

    if (storage->is_float && storage->clamp)
        value = av_clipd(value, 0, 1);
    sample->want = storage->offset + storage->scale * value;
    if (!storage->is_float) {
        sample->want = av_clipd(sample->want, 0, ldexp(1, storage->depth) - 1);
        value        = 0;
    }
    sample->tolerance = tolerance(storage, value, slack);
    low               = sample->want - sample->tolerance;
    high              = sample->want + sample->tolerance;
    if (storage->is_float) {
        low  = round_to_float(storage, low);
        high = round_to_float(storage, high);
    }
    if (sample->got >= low && sample->got <= high)
        return 0;
    return isnan(sample->got) ? INFINITY : fabs(sample->got - sample->want) / sample->tolerance;
}

static void check_component(const RefJob *job, const RefExpected *expected, double pad,
                            RefPlane got, int component, Worst *worst)
{
    const RefGrid grid    = ref_grid(&job->out, ref_channel(job->out.desc, component));
    const RefRect rect    = ref_grid_samples(&grid);
    const Storage storage = describe_storage(job, component);

    for (int y = job->unjudged_top / grid.step[1]; y < got.h - job->unjudged_bottom / grid.step[1];
         y++) {
        for (int x = 0; x < got.w; x++) {
            const int inside = expected->value.data && x >= rect.x && x < rect.x + rect.w &&
                               y >= rect.y && y < rect.y + rect.h;
            const size_t i = inside ? (size_t)(y - rect.y) * rect.w + x - rect.x : 0;
            Worst sample   = {
                  .got = got.data[(size_t)y * got.w + x], .component = component, .x = x, .y = y
            };

            sample.excess =
                judge(&storage, inside ? expected->value.data[i] : pad,
                      inside && expected->slack.data ? expected->slack.data[i] : 0, &sample);
            if (sample.excess == 0)
                continue;
            sample.count = ++worst->count;
            if (!(sample.excess <= worst->excess))
                *worst = sample;
        }
    }
}

/** Listed here because the descriptors omit some of them and misplace others. */
static void set_unused_fields(AVFrame *frame, const AVPixFmtDescriptor *desc)
{
    static const struct {
        const char *name;
        int offset, bytes;
        uint32_t bits;
    } fields[] = {
        { "0rgb", 0, 1, 0xFF },       { "0bgr", 0, 1, 0xFF }, { "rgb0", 3, 1, 0xFF },
        { "bgr0", 3, 1, 0xFF },       { "vuyx", 3, 1, 0xFF }, { "x2", 0, 4, 0xC0000000 },
        { "xv30", 0, 4, 0xC0000000 }, { "v30x", 0, 4, 3 },    { "xv36", 6, 2, 0xFFF0 },
        { "xv48", 6, 2, 0xFFFF },
    };
    const int big_endian = !!(desc->flags & AV_PIX_FMT_FLAG_BE);

    for (int i = 0; i < FF_ARRAY_ELEMS(fields); i++) {
        const int bytes = fields[i].bytes;

        for (ptrdiff_t y = 0; av_strstart(desc->name, fields[i].name, NULL) && y < frame->height;
             y++) {
            uint8_t *field = frame->data[0] + y * frame->linesize[0] + fields[i].offset;

            for (int x = 0; x < frame->width; x++, field += desc->comp[0].step)
                for (int b = 0; b < bytes; b++)
                    field[big_endian ? bytes - 1 - b : b] |= fields[i].bits >> 8 * b;
        }
    }
}

/** Packed 4:2:2 of odd width ends with a copy of the last luma sample. */
static void set_spare_luma(AVFrame *frame, const AVPixFmtDescriptor *desc)
{
    if (!desc->log2_chroma_w || desc->flags & AV_PIX_FMT_FLAG_PLANAR || !(frame->width & 1))
        return;
    for (int y = 0; y < frame->height; y++) {
        uint32_t last;

        av_read_image_line2(&last, (const uint8_t **)frame->data, frame->linesize, desc,
                            frame->width - 1, y, 0, 1, 0, 4);
        av_write_image_line2(&last, frame->data, frame->linesize, desc, frame->width, y, 0, 1, 4);
    }
}

/** repacked holds out's samples as libavutil packs them, so any difference is in unused bits. */
static int check_unused_bits(const AVFrame *out, AVFrame *repacked, char *report, size_t size)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(out->format);

    set_unused_fields(repacked, desc);
    set_spare_luma(repacked, desc);
    for (int p = 0; p < av_pix_fmt_count_planes(out->format); p++) {
        const int rows  = AV_CEIL_RSHIFT(out->height, p == 1 || p == 2 ? desc->log2_chroma_h : 0);
        const int bytes = av_image_get_linesize(out->format, out->width, p);

        for (ptrdiff_t y = 0; y < rows; y++) {
            const uint8_t *got  = out->data[p] + y * out->linesize[p];
            const uint8_t *want = repacked->data[p] + y * repacked->linesize[p];

            for (int x = 0; x < bytes; x++) {
                if (got[x] != want[x]) {
                    snprintf(report, size,
                             "unused bits: plane %d, row %td, byte %d is 0x%02x, not 0x%02x", p, y,
                             x, got[x], want[x]);
                    return -1;
                }
            }
        }
    }
    return 0;
}

int reference_check(const RefJob *job, const AVFrame *in, const AVFrame *out, char *report,
                    size_t report_size)
{
    const RefSide *side     = &job->out;
    RefExpected expected[4] = { 0 };
    Worst worst             = { 0 };
    AVFrame *repacked;
    double pad[4];
    int ret = -1;

    if (av_pix_fmt_desc_get(out->format) != side->desc || out->width != side->width ||
        out->height != side->height) {
        snprintf(report, report_size, "the output is %s %dx%d, not %s %dx%d",
                 av_get_pix_fmt_name(out->format), out->width, out->height, side->desc->name,
                 side->width, side->height);
        return -1;
    }

    if (side->picture.w)
        ref_convert(job, in, expected);
    ref_pad_pixel(job, pad);
    repacked = reference_new_frame(out->format, out->width, out->height);
    for (int component = 0; component < side->desc->nb_components; component++) {
        const int channel  = ref_channel(side->desc, component);
        const RefPlane got = reference_read(out, component);

        check_component(job, &expected[channel], pad[channel], got, component, &worst);
        reference_write(repacked, component, got);
        free(got.data);
    }

    if (worst.count)
        snprintf(report, report_size,
                 "%ld samples are wrong; component %d at %d,%d is %.9g, not %.9g within %.3g",
                 worst.count, worst.component, worst.x, worst.y, worst.got, worst.want,
                 worst.tolerance);
    else
        ret = job->unjudged_bits ? 0 : check_unused_bits(out, repacked, report, report_size);
    av_frame_free(&repacked);
    for (int c = 0; c < 4; c++) {
        free(expected[c].value.data);
        free(expected[c].slack.data);
    }
    return ret;
}
