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
 * Random cases. No call draws twice in one expression, so every compiler makes the same ones.
 */

#include "harness.h"

const char *const kernel_names[5]   = { "nearest", "box", "bilinear", "bicubic", "lanczos" };
const char *const location_names[6] = {
    "left", "center", "topleft", "top", "bottomleft", "bottom"
};
const char *const curve_names[7] = { "none",     "clip",   "bt2390",    "hable",
                                     "reinhard", "mobius", "perceptual" };

const char *const turn_options[TURNS] = {
    "rotate=0",  "hflip=1",    "vflip=1",           "rotate=180",
    "rotate=90", "rotate=270", "rotate=90:hflip=1", "rotate=90:vflip=1",
};

static const char *const matrices[] = {
    "bt709", "bt470bg", "bt2020nc", "fcc", "smpte240m", "ycgco"
};
static const char *const ranges[] = { "tv", "pc" };
/* Tags go by libavutil's names, and options have more. */
static const char *const matrix_options[] = { "bt709",     "bt601",  "bt470",    "bt470bg",
                                              "smpte170m", "bt2020", "bt2020nc", "fcc",
                                              "smpte240m", "ycgco" };
static const char *const range_options[]  = { "tv", "pc", "limited", "full", "mpeg", "jpeg" };

/** Mostly small, sometimes tiny, and sometimes several blocks long. */
static int random_length(Random *random, int block)
{
    if (one_in(random, 5))
        return random_int(random, 1, 4);
    return one_in(random, 4) ? random_int(random, block, 2 * block)
                             : random_int(random, 5, block / 3);
}

Case case_of_size(Random random, const AVPixFmtDescriptor *in, const AVPixFmtDescriptor *out, int w,
                  int h)
{
    static const char *const layouts[] = { "pool", "pool", "aligned", "awkward", "awkward" };
    Case c                             = { random, in, out, w, h };

    append(c.picture, "%s %dx%d layout=%s", in->name, c.w, c.h, PICK(&c.random, layouts));
    append(c.picture, " seed=%d", random_int(&c.random, 0, 9999));
    /* A frame that is handed on keeps the junk in its unused bits. */
    append(c.options, "%s%s", out->name, in == out ? ":passthrough=0" : "");
    return c;
}

Case case_begin(Random random, const AVPixFmtDescriptor *in, const AVPixFmtDescriptor *out)
{
    const int w = random_length(&random, 300);
    const int h = random_length(&random, 70);

    return case_of_size(random, in, out, w, h);
}

Case case_of_random_formats(const char *test, int n)
{
    Random random                = random_for_case(test, n);
    const AVPixFmtDescriptor *in = random_format(&random), *out = random_format(&random);

    return case_begin(random, in, out);
}

/** Adds the option one time in n. */
#define MAYBE(c, n, ...) \
    (one_in(&(c)->random, n) ? (void)append((c)->options, __VA_ARGS__) : (void)0)
#define MAYBE_TAG(c, n, ...) \
    (one_in(&(c)->random, n) ? (void)append((c)->picture, __VA_ARGS__) : (void)0)

static int has_choice_of_range(const AVPixFmtDescriptor *desc)
{
    return !reference_is_yuvj(desc) && !reference_is_float(desc) && !reference_is_bayer(desc);
}

static void add_colour(Case *c)
{
    Random *random = &c->random;

    if (reference_is_yuv(c->in))
        MAYBE_TAG(c, 2, " matrix=%s", PICK(random, matrices));
    if (has_choice_of_range(c->in)) {
        MAYBE_TAG(c, 2, " range=%s", PICK(random, ranges));
        MAYBE(c, 5, ":in_range=%s", PICK(random, range_options));
    }
    MAYBE(c, 5, ":in_color_matrix=%s", PICK(random, matrix_options));
    MAYBE(c, 2, ":out_color_matrix=%s", PICK(random, matrix_options));
    if (has_choice_of_range(c->out))
        MAYBE(c, 3, ":out_range=%s", PICK(random, range_options));
}

static void add_chroma(Case *c)
{
    Random *random = &c->random;

    if (reference_is_subsampled(c->in)) {
        MAYBE_TAG(c, 2, " loc=%s", PICK(random, location_names));
        MAYBE(c, 5, ":in_chroma_loc=%s", PICK(random, location_names));
    }
    MAYBE(c, 2, ":out_chroma_loc=%s", PICK(random, location_names));
    MAYBE(c, 2, ":chroma_filter=%s", PICK(random, kernel_names));
    MAYBE_TAG(c, 6, " interlaced=1");
    MAYBE(c, 8, ":interl=%d", random_int(random, 0, 1));
}

static void add_alpha(Case *c)
{
    if (!reference_has_alpha(c->in) || !reference_has_alpha(c->out))
        return;
    if (one_in(&c->random, 3))
        append(c->options, ":in_alpha_mode=premultiplied");
    MAYBE(c, 2, ":out_alpha_mode=%s", one_in(&c->random, 2) ? "straight" : "premultiplied");
    /*
     * Dividing by a resampled alpha near 0 has no accurate answer. Premultiplied input can need
     * that, and so can light or a LUT on the way to premultiplied output. Faint alpha has its own
     * tests.
     */
    if (strstr(c->options, "in_alpha_mode") ||
        (strstr(c->options, "premultiplied") &&
         (strstr(c->options, "out_transfer") || strstr(c->options, "lut="))))
        append(c->picture, " least_alpha=0.6");
}

static void add_padding_colour(Case *c)
{
    MAYBE(c, 2, ":pad_color=0x%06X", random_bits(&c->random) >> 8);
}

static void add_storage(Case *c)
{
    Random *random = &c->random;

    /* Dither hides half a code, so most cases go without. */
    append(c->options, ":dither=%s",
           !one_in(random, 4)  ? "none"
           : one_in(random, 2) ? "auto"
           : c->w % 2          ? "ordered"
                               : "blue");
    if (one_in(random, 5)) {
        append(c->options, ":align_w=%d", random_int(random, 1, 33));
        append(c->options, ":align_h=%d", random_int(random, 1, 17));
        add_padding_colour(c);
    }
    if (!reference_is_yuv(c->out))
        MAYBE(c, 5, ":tensor=1");
    if (reference_is_float(c->out)) {
        const int rgb = reference_is_rgb(c->out);

        MAYBE(c, 3, ":clamp=%d", random_int(random, 0, 1));
        MAYBE(c, 3, ":gain=%s", rgb && one_in(random, 2) ? "255|2|0.5" : "255");
        MAYBE(c, 3, ":mean=%s", rgb ? "0.485|0.456|0.406" : "0.5");
        MAYBE(c, 3, ":std=%s", rgb ? "0.229|0.224|0.225" : "0.25");
    }
}

static void add_controls(Case *c)
{
    Random *random = &c->random;

    append(c->options, ":hue=%d", random_int(random, -180, 180));
    MAYBE(c, 2, ":saturation=%.2f", random_real(random, 0, 1.5));
    MAYBE(c, 2, ":contrast=%.2f", random_real(random, 0.2, 1.5));
    MAYBE(c, 2, ":brightness=%.2f", random_real(random, -0.5, 0.5));
}

void case_add_sample_options(Case *c)
{
    add_colour(c);
    add_chroma(c);
    add_alpha(c);
    add_storage(c);
    if (one_in(&c->random, 6))
        add_controls(c);
}

void case_add_lut(Case *c)
{
    static const struct {
        int curve_size, cube_size;
        const char *header;
    } luts[] = {
        { 0, 2, "" },
        { 0, 17, "" },
        { 0, 33, "" },
        { 0, 5, "DOMAIN_MIN -0.25 0 0.125\nDOMAIN_MAX 1 1.5 0.75\n" },
        { 1024, 0, "" },
        { 7, 0, "DOMAIN_MIN 0.1 0 -1\nDOMAIN_MAX 1 2 3\n" },
        { 64, 9, "LUT_1D_INPUT_RANGE -0.1 1.2\nLUT_3D_INPUT_RANGE -0.05 0.95\n" },
    };
    const int n = random_int(&c->random, 0, COUNT(luts) - 1);

    append(
        c->options, ":lut=%s",
        write_lut(TEXT("case-%d.cube", n), luts[n].curve_size, luts[n].cube_size, luts[n].header));
}

void case_add_turn(Case *c, int turn)
{
    append(c->options, ":%s", turn_options[turn]);
    if (turn >= FIRST_QUARTER_TURN)
        FFSWAP(int, c->w, c->h);
}

void case_maybe_turn(Case *c, int n)
{
    if (one_in(&c->random, n))
        case_add_turn(c, random_int(&c->random, 1, TURNS - 1));
}

static int random_target(Random *random, int length)
{
    switch (random_int(random, 0, 5)) {
    case 0:
        return length;
    case 1:
        return FFMAX(length / 2, 1);
    case 2:
        return random_int(random, 1, 8);
    case 3:
        return length + random_int(random, 1, 80);
    default:
        return random_int(random, (length + 3) / 4, length);
    }
}

static int add_crop(Case *c, const char *size_key, const char *place_key, int length)
{
    const int size = random_int(&c->random, (length + 3) / 4, length);

    append(c->options, ":crop_%s=%d:crop_%s=%d", size_key, size, place_key,
           random_int(&c->random, 0, length - size));
    return size;
}

void case_add_geometry(Case *c)
{
    Random *random = &c->random;
    int w = c->w, h = c->h;

    if (one_in(random, 3)) {
        w = add_crop(c, "w", "x", w);
        h = add_crop(c, "h", "y", h);
        MAYBE(c, 2, AS_IF_MOVING);
        if (one_in(random, 3))
            return;
    }
    append(c->options, ":w=%d", random_target(random, w));
    append(c->options, ":h=%d", random_target(random, h));
    append(c->options, ":interp_algo=%s", PICK(random, kernel_names));
    MAYBE(c, 6, ":antialias=0");
    if (one_in(random, 4)) {
        append(c->options, ":letterbox=1");
        MAYBE_TAG(c, 2, " sar=%d:9", random_int(random, 6, 16));
        add_padding_colour(c);
    }
}

void case_add_the_rest(Case *c, int n)
{
    case_maybe_turn(c, n);
    if (one_in(&c->random, 2))
        case_add_geometry(c);
    case_add_sample_options(c);
}
