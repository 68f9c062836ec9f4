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
 * Sources and seeded boxes for batches.
 */

#include <float.h>

#include "libavutil/mem.h"

#include "harness_batch.h"

static int code_point(int tag, int unspecified)
{
    return tag == unspecified ? 0 : tag;
}

static void describe_plainly(AVConvertCUDASource *source, const AVFrame *host, const AVFrame *frame,
                             const char *description)
{
    const char *clockwise = picture_key(description, "display");

    for (int p = 0; p < av_pix_fmt_count_planes(host->format); p++) {
        source->data[p]  = (uintptr_t)frame->data[p];
        source->pitch[p] = frame->linesize[p];
    }
    source->format           = av_get_pix_fmt_name(host->format);
    source->width            = host->width;
    source->height           = host->height;
    source->matrix           = code_point(host->colorspace, AVCOL_SPC_UNSPECIFIED);
    source->primaries        = code_point(host->color_primaries, AVCOL_PRI_UNSPECIFIED);
    source->transfer         = code_point(host->color_trc, AVCOL_TRC_UNSPECIFIED);
    source->range            = host->color_range;
    source->chroma_location  = host->chroma_location;
    source->display_rotation = clockwise ? -(int)strtol(clockwise, NULL, 10) : 0;
    source->aspect_num       = host->sample_aspect_ratio.num;
    source->aspect_den       = source->aspect_num ? host->sample_aspect_ratio.den : 0;
}

void add_painted_source(Items *items, AVFrame *host, const char *description)
{
    const int n    = items->nb_sources++;
    AVFrame *frame = upload(shared_device(), host, description);

    CHECK(n < MAX_PICTURES);
    items->pictures[n].description = av_strdup(description);
    items->pictures[n].host        = host;
    items->pictures[n].frame       = frame;
    items->sources[n]              = (AVConvertCUDASource){ sizeof(*items->sources) };
    if (picture_key(description, "plain"))
        describe_plainly(&items->sources[n], host, frame, description);
    else
        items->sources[n].frame = frame;
}

void add_source(Items *items, const char *description)
{
    add_painted_source(items, picture(description), description);
}

void add_item(Items *items, int source, float left, float top, float right, float bottom)
{
    const Item item = { source, { left, top, right, bottom } };

    CHECK(
        av_dynarray2_add((void **)&items->list, &items->count, sizeof(item), (const void *)&item));
}

/** Draws the two edges of one axis, with something of the side between them. */
static void draw_span(Random *random, int side, double *from, double *to)
{
    const double a = random_real(random, 0, side), b = random_real(random, 0, side);
    const double tiny = exp2(random_real(random, -14, 0));

    *from = fmin(a, b);
    *to   = fmax(a, b);
    switch (random_int(random, 0, 11)) {
    case 0: // whole pixels
        *from = floor(*from);
        *to   = ceil(*to);
        break;
    case 1: // quarters, which give ties
        *from = floor(4 * *from) / 4;
        *to   = ceil(4 * *to) / 4;
        break;
    case 2:
        *to = *from + tiny;
        break;
    case 3: // tiny, across the edge of a pixel
        *from = round(a) - tiny * b / side;
        *to   = *from + tiny;
        break;
    case 4: // one row or column
        *from = floor(a);
        *to   = *from + 1;
        break;
    case 5:
        *from = one_in(random, 2) ? -b : -1e30;
        break;
    case 6:
        *to = one_in(random, 2) ? side + b : FLT_MAX;
        break;
    case 7:
        *from = one_in(random, 2) ? 0 : -3e9;
        *to   = one_in(random, 2) ? side : 5e9;
        break;
    default:
        break;
    }
}

/** Leaves nothing of the box. */
static void spoil(Random *random, RefRect picture, double box[4])
{
    static const double not_finite[] = { NAN, -NAN, INFINITY, -INFINITY };
    const int axis = random_int(random, 0, 1), edge = random_int(random, 0, 3);

    switch (random_int(random, 0, 5)) {
    case 0:
        box[axis + 2] = box[axis];
        break;
    case 1:
        FFSWAP(double, box[axis], box[axis + 2]);
        break;
    case 2:
        box[axis]     = axis ? picture.h : picture.w;
        box[axis + 2] = box[axis] + 9;
        break;
    case 3:
        box[axis]     = -9;
        box[axis + 2] = 0;
        break;
    default:
        box[edge] = PICK(random, not_finite);
    }
}

/** No edge is left halfway between two that can be kept, where rounding may go either way. */
static float on_grid(double edge)
{
    return (float)reference_round_edge(edge);
}

void add_random_items(Items *items, const Converter *converter, Random *random, int count)
{
    for (int source = 0; source < items->nb_sources; source++) {
        const RefRect picture = upright_picture(converter, items->pictures[source].host);

        for (int n = 0; n < count; n++) {
            double box[4];

            draw_span(random, picture.w, &box[0], &box[2]);
            draw_span(random, picture.h, &box[1], &box[3]);
            if (one_in(random, 7))
                spoil(random, picture, box);
            add_item(items, source, on_grid(box[0]), on_grid(box[1]), on_grid(box[2]),
                     on_grid(box[3]));
        }
    }
}

void shuffle_items(Items *items, Random *random)
{
    for (int i = items->count - 1; i > 0; i--) {
        const int other = random_int(random, 0, i);

        FFSWAP(Item, items->list[i], items->list[other]);
    }
}

void free_items(Items *items)
{
    for (int i = 0; i < items->nb_sources; i++) {
        av_freep(&items->pictures[i].description);
        av_frame_free(&items->pictures[i].host);
        av_frame_free(&items->pictures[i].frame);
    }
    av_freep(&items->list);
    items->nb_sources = items->count = 0;
}
