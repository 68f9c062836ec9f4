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
 * Host frames: making them from a description, and looking at their samples.
 */

#include "libavutil/ambient_viewing_environment.h"
#include "libavutil/display.h"
#include "libavutil/mastering_display_metadata.h"

#include "harness.h"

const char *picture_key(const char *description, const char *key)
{
    const char *found = strstr(description, TEXT(" %s=", key));

    return found ? found + strlen(key) + 2 : NULL;
}

/** Reads numbers with any one character between them, and repeats the last. */
static void read_numbers(const char *text, double *values, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;

        values[i] = strtod(text, &end);
        if (*end && *end != ' ')
            text = end + 1;
    }
}

static int key_numbers(const char *description, const char *key, double *values, int count)
{
    const char *text = picture_key(description, key);

    if (text)
        read_numbers(text, values, count);
    return !!text;
}

#define SET_TAG(field, key, name_of)                            \
    do {                                                        \
        const char *text = picture_key(description, key);       \
        int value        = 0;                                   \
        for (; text && !is_word(text, name_of(value)); value++) \
            CHECK(value < 64);                                  \
        if (text)                                               \
            (field) = value;                                    \
    } while (0)

static int is_word(const char *text, const char *word)
{
    return word && av_strstart(text, word, &text) && (!*text || *text == ' ');
}

static void set_tags(AVFrame *frame, const char *description)
{
    SET_TAG(frame->colorspace, "matrix", av_color_space_name);
    SET_TAG(frame->color_range, "range", av_color_range_name);
    SET_TAG(frame->chroma_location, "loc", av_chroma_location_name);
    SET_TAG(frame->color_primaries, "primaries", av_color_primaries_name);
    SET_TAG(frame->color_trc, "transfer", av_color_transfer_name);
#if HAVE_ALPHA_MODE
    SET_TAG(frame->alpha_mode, "alpha", av_alpha_mode_name);
#endif
}

static void set_properties(AVFrame *frame, const char *description)
{
    double v[4];

    if (picture_key(description, "interlaced"))
        frame->flags |= AV_FRAME_FLAG_INTERLACED | AV_FRAME_FLAG_TOP_FIELD_FIRST;
    if (key_numbers(description, "pts", v, 1))
        frame->pts = (int64_t)v[0];
    if (key_numbers(description, "sar", v, 2))
        frame->sample_aspect_ratio = (AVRational){ (int)v[0], (int)v[1] };
    if (key_numbers(description, "crop", v, 4)) {
        frame->crop_left   = (size_t)v[0];
        frame->crop_top    = (size_t)v[1];
        frame->crop_right  = (size_t)v[2];
        frame->crop_bottom = (size_t)v[3];
    }
    if (key_numbers(description, "display", v, 1)) {
        const AVFrameSideData *matrix =
            av_frame_new_side_data(frame, AV_FRAME_DATA_DISPLAYMATRIX, 9 * sizeof(int32_t));

        CHECK(matrix);
        av_display_rotation_set((int32_t *)matrix->data, v[0]);
        av_display_matrix_flip((int32_t *)matrix->data, !!picture_key(description, "mirrored"), 0);
    }
    if (key_numbers(description, "cll", v, 1)) {
        AVContentLightMetadata *content = av_content_light_metadata_create_side_data(frame);

        CHECK(content);
        content->MaxCLL = (unsigned)v[0];
    }
    if (key_numbers(description, "mastering", v, 1)) {
        AVMasteringDisplayMetadata *display = av_mastering_display_metadata_create_side_data(frame);

        CHECK(display);
        display->has_luminance = 1;
        display->max_luminance = (AVRational){ (int)v[0], 1 };
    }
}

static void set_dynamic_metadata(AVFrame *frame, const char *description)
{
    double v[2], seed = 0;

    key_numbers(description, "rpu_seed", &seed, 1);
    if (key_numbers(description, "rpu", v, 1)) {
        AVDOVIMetadata *rpu = attach_rpu(frame, (int)v[0], (int)seed);

        CHECK(av_frame_new_side_data(frame, AV_FRAME_DATA_DOVI_RPU_BUFFER, 1));
        if (key_numbers(description, "level1", v, 2))
            set_level_1(rpu, v[0], v[1]);
    }
    if (key_numbers(description, "hdr10plus", v, 2))
        attach_hdr10_plus(frame, v[0], v[1]);
    if (picture_key(description, "ambient"))
        CHECK(av_ambient_viewing_environment_create_side_data(frame));
}

/** Covers every code, or floats somewhat outside 0..1, and often hits the two ends. */
static double noise(Random *random, const AVFrame *frame, int component, double level,
                    double least_alpha)
{
    const AVPixFmtDescriptor *desc = reference_stored_as(frame->format);
    const int is_float = reference_is_float(desc), depth = desc->comp[component].depth;
    const int alpha    = reference_has_alpha(desc) && component == desc->nb_components - 1;
    const int chroma   = reference_is_yuv(desc) && component;
    const double black = chroma ? 0.5 : reference_is_yuv(desc) ? 1.0 / 16 : 0;
    double value       = random_real(random, is_float ? -0.125 : 0, is_float ? 1.125 : 1);

    if (one_in(random, 16))
        value = one_in(random, 2);
    value = alpha ? least_alpha + (1 - least_alpha) * value : black + (value - black) * level;
    return is_float ? value : fmin(floor(ldexp(value, depth)), ldexp(1, depth) - 1);
}

static double all_ones(int component, int x, int y)
{
    return UINT32_MAX;
}

static void add_junk(AVFrame *frame, Random *random)
{
    AVFrame *used = reference_new_frame(frame->format, frame->width, frame->height);

    paint(used, all_ones);
    // Plane by plane: where a plane lies in its buffer depends on the buffer's alignment.
    for (int p = 0; p < av_pix_fmt_count_planes(frame->format); p++) {
        const size_t rows = plane_rows(reference_stored_as(frame->format), p, frame->height);

        for (size_t i = 0; i < rows * frame->linesize[p]; i++)
            frame->data[p][i] |= random_bits(random) & ~used->data[p][i];
    }
    av_frame_free(&used);
}

AVFrame *picture(const char *description)
{
    const int name_length           = (int)strcspn(description, " ");
    const enum AVPixelFormat format = av_get_pix_fmt(TEXT("%.*s", name_length, description));
    const AVPixFmtDescriptor *desc  = reference_stored_as(format);
    double size[2], flat[4], seed = 0, level = 1, least_alpha = 0;
    const int is_flat = key_numbers(description, "flat", flat, 4);
    AVFrame *frame;
    Random random;

    CHECK(desc);
    read_numbers(description + name_length, size, 2);
    key_numbers(description, "seed", &seed, 1);
    key_numbers(description, "level", &level, 1);
    key_numbers(description, "least_alpha", &least_alpha, 1);
    random = (Random){ (uint64_t)seed };
    frame  = reference_new_frame(format, (int)size[0], (int)size[1]);
    set_tags(frame, description);
    set_properties(frame, description);
    set_dynamic_metadata(frame, description);

    for (int c = 0; c < desc->nb_components; c++) {
        const RefPlane plane = reference_blank_component(frame, c);

        for (size_t i = 0; i < (size_t)plane.w * plane.h; i++)
            plane.data[i] = is_flat ? flat[c] : noise(&random, frame, c, level, least_alpha);
        reference_write(frame, c, plane);
        free(plane.data);
    }
    if (!reference_is_float(desc))
        add_junk(frame, &random);
    return frame;
}

void paint(AVFrame *frame, Painter *painter)
{
    const AVPixFmtDescriptor *desc = reference_stored_as(frame->format);

    memset(frame->buf[0]->data, 0, frame->buf[0]->size);
    for (int c = 0; c < desc->nb_components; c++) {
        const RefPlane plane = reference_blank_component(frame, c);
        const double top     = ldexp(1, desc->comp[c].depth) - 1;

        for (int y = 0; y < plane.h; y++) {
            for (int x = 0; x < plane.w; x++) {
                const double value = painter(c, x, y);

                plane.data[(size_t)y * plane.w + x] =
                    reference_is_float(desc) ? value : fmin(value, top);
            }
        }
        reference_write(frame, c, plane);
        free(plane.data);
    }
}

double sample(const AVFrame *frame, int component, int x, int y)
{
    const RefPlane plane = reference_read(frame, component);
    double value;

    CHECK(x < plane.w && y < plane.h);
    value = plane.data[(size_t)y * plane.w + x];
    free(plane.data);
    return value;
}

Spread spread(const AVFrame *frame, int component)
{
    const RefPlane plane = reference_read(frame, component);
    const size_t count   = (size_t)plane.w * plane.h;
    Spread result        = { INFINITY, 0, -INFINITY };

    for (size_t i = 0; i < count; i++) {
        result.least    = fmin(result.least, plane.data[i]);
        result.greatest = fmax(result.greatest, plane.data[i]);
        result.mean += plane.data[i];
    }
    result.mean /= (double)count;
    free(plane.data);
    return result;
}

void check_flat(const AVFrame *frame, const char *expected, double tolerance)
{
    double values[4];

    read_numbers(expected, values, COUNT(values));
    for (int c = 0; c < reference_stored_as(frame->format)->nb_components; c++) {
        const Spread found = spread(frame, c);

        if (!(found.least >= values[c] - tolerance && found.greatest <= values[c] + tolerance))
            report_failure("component %d is %g..%g, not %g", c, found.least, found.greatest,
                           values[c]);
    }
}

int same_samples(const AVFrame *a, const AVFrame *b)
{
    const int components = reference_stored_as(a->format)->nb_components;
    int same             = components == reference_stored_as(b->format)->nb_components;

    for (int c = 0; same && c < components; c++) {
        const RefPlane p = reference_read(a, c), q = reference_read(b, c);

        same = p.w == q.w && p.h == q.h && !memcmp(p.data, q.data, sizeof(double) * p.w * p.h);
        free(p.data);
        free(q.data);
    }
    return same;
}
