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

#include "convert/harness.h"
#include "families.h"

#define JOBS_PER_FAMILY 8
#define MAX_COPIES      3
#define FAST_ENOUGH     8 ///< µs, whatever the copy takes

#define IS_BT709 ":in_color_matrix=bt709"
#define IS_PQ    ":in_color_matrix=bt2020:in_primaries=bt2020:in_transfer=pq"
#define IS_HLG   ":in_color_matrix=bt2020:in_primaries=bt2020:in_transfer=hlg"
#define TO_PQ    ":out_primaries=bt2020:out_transfer=pq"
#define TO_HLG   ":out_primaries=bt2020:out_transfer=hlg"

typedef struct Size {
    int w, h;
} Size;

/** A job as it is drawn. No expression draws twice, so every compiler draws the same jobs. */
typedef struct Draw {
    Random random;
    const char *from, *to;
    Size size;
    char options[sizeof(((Job *)0)->options)]; ///< those after the format
    int suits_scale_cuda;
} Draw;

// clang-format off
/** Television, then cinema, then phones. The commonest are there more than once. */
static const Size videos[] = {
    { 854, 480 }, { 1280, 720 }, { 1280, 720 }, { 1920, 1080 }, { 1920, 1080 }, { 1920, 1080 },
    { 2560, 1440 }, { 3840, 2160 }, { 3840, 2160 }, { 3840, 2160 }, { 7680, 4320 },
    { 1920, 800 }, { 2048, 858 }, { 3840, 1600 }, { 4096, 1716 }, { 4096, 2160 },
    { 720, 1280 }, { 1080, 1920 }, { 2160, 3840 },
};
static const Size screens[] = {
    { 1366, 768 }, { 1920, 1080 }, { 1920, 1080 }, { 1920, 1200 }, { 2560, 1440 }, { 2560, 1600 },
    { 2880, 1800 }, { 3440, 1440 }, { 3840, 2160 }, { 3840, 2160 }, { 5120, 2880 }, { 1170, 2532 },
};
// clang-format on

#define ONE_OF(draw, ...) PICK(&(draw)->random, ((const char *const[]){ __VA_ARGS__ }))
#define NUMBER(draw, ...) PICK(&(draw)->random, ((const int[]){ __VA_ARGS__ }))
#define ADD(draw, ...)    av_strlcatf((draw)->options, sizeof((draw)->options), __VA_ARGS__)

static int short_side(Size size)
{
    return FFMIN(size.w, size.h);
}

static int even(double length)
{
    return FFMAX(2 * (int)lrint(length / 2), 2);
}

/** Keeps the shape. */
static void resize_by(Draw *draw, double factor)
{
    ADD(draw, ":w=%d:h=%d", even(draw->size.w * factor), even(draw->size.h * factor));
}

/** A rung is named by its height at 16:9, and other shapes get the same long side. */
static double factor_for_rung(const Draw *draw, int rung)
{
    return (double)even(rung * 16 / 9.0) / FFMAX(draw->size.w, draw->size.h);
}

static void reduce_to_rung(Draw *draw, int lowest)
{
    for (;;) {
        const int rung = NUMBER(draw, 2160, 1440, 1080, 1080, 720, 720, 540, 480, 360, 240);

        if (rung >= lowest && factor_for_rung(draw, rung) < 1) {
            resize_by(draw, factor_for_rung(draw, rung));
            return;
        }
    }
}

static void choose_kernel(Draw *draw)
{
    ADD(draw, ":interp_algo=%s", ONE_OF(draw, "bicubic", "bicubic", "lanczos", "bilinear"));
}

static void draw_video(Draw *draw, int least_side)
{
    do
        draw->size = PICK(&draw->random, videos);
    while (short_side(draw->size) < least_side);
}

static void ladder(Draw *draw)
{
    draw->from = ONE_OF(draw, "nv12", "nv12", "p010le", "yuv420p");
    draw->to   = one_in(&draw->random, 2) ? draw->from : "nv12";
    reduce_to_rung(draw, 0);
    choose_kernel(draw);
    draw->suits_scale_cuda = 1;
}

static void thumbnail(Draw *draw)
{
    const int side = NUMBER(draw, 320, 256, 160, 128, 96, 64, 32, 16);

    draw->from = ONE_OF(draw, "nv12", "nv12", "p010le");
    draw->to   = ONE_OF(draw, "nv12", "yuv420p", "rgb24", side > 32 ? "yuvj420p" : "gray");
    if (side > 32)
        resize_by(draw, (double)side / FFMAX(draw->size.w, draw->size.h));
    else
        ADD(draw, ":w=%d:h=%d", side, side);
    choose_kernel(draw);
    draw->suits_scale_cuda = !strcmp(draw->to, "nv12") || !strcmp(draw->to, "yuv420p");
}

static void enlargement(Draw *draw)
{
    int rung;

    do {
        draw_video(draw, 0);
        rung = NUMBER(draw, 720, 1080, 1080, 1440, 2160, 2160, 4320);
    } while (factor_for_rung(draw, rung) < 1.1 || factor_for_rung(draw, rung) > 4.5);
    draw->from = ONE_OF(draw, "nv12", "nv12", "p010le");
    draw->to   = one_in(&draw->random, 4) ? "bgra" : draw->from;
    resize_by(draw, factor_for_rung(draw, rung));
    choose_kernel(draw);
    draw->suits_scale_cuda = draw->to == draw->from;
}

static void screen(Draw *draw)
{
    draw->size = PICK(&draw->random, screens);
    draw->from = ONE_OF(draw, "bgr0", "bgr0", "bgra", "rgb24", "x2rgb10le");
    draw->to   = ONE_OF(draw, "nv12", "nv12", "nv12", "yuv420p", "yuv444p", "p010le");
    ADD(draw, ":out_color_matrix=bt709");
}

static void resized_screen(Draw *draw)
{
    screen(draw);
    reduce_to_rung(draw, 720);
}

static void tensor(Draw *draw)
{
    const int side  = NUMBER(draw, 224, 224, 256, 299, 384, 512, 640, 640, 1024);
    const int shape = random_int(&draw->random, 0, 2);

    draw->to = ONE_OF(draw, "gbrpf32le", "gbrpf32le", "rgbf32le", "rgb24",
                      av_get_pix_fmt("gbrpf16le") == AV_PIX_FMT_NONE ? "rgbaf16le" : "gbrpf16le");
    ADD(draw, ":w=%d:h=%d:tensor=1", side, side);
    ADD(draw, ":interp_algo=%s", ONE_OF(draw, "bilinear", "bicubic"));
    if (shape == 1)
        ADD(draw, ":letterbox=1");
    if (shape == 2)
        ADD(draw, ":crop_w=%d:crop_h=%d", short_side(draw->size) * 7 / 8,
            short_side(draw->size) * 7 / 8);
    if (strcmp(draw->to, "rgb24") != 0)
        ADD(draw, ":mean=0.485|0.456|0.406:std=0.229|0.224|0.225");
}

static void unaligned(Draw *draw)
{
    const int left = random_int(&draw->random, 0, draw->size.w / 16) | 1;
    const int top  = random_int(&draw->random, 0, draw->size.h / 16);

    if (one_in(&draw->random, 3)) {
        draw->size.w -= NUMBER(draw, 1, 2, 3);
        draw->to = ONE_OF(draw, "rgb24", "rgb24", "gbrpf32le", "gbrp", "rgba");
        ADD(draw, ":tensor=1");
        return;
    }
    draw->from = ONE_OF(draw, "nv12", "nv12", "p010le", "bgr0");
    draw->to   = ONE_OF(draw, draw->from, "nv12", "rgb24");
    ADD(draw, ":crop_w=%d:crop_h=%d:crop_x=%d:crop_y=%d", draw->size.w - 2 * left,
        draw->size.h - 2 * top, left + NUMBER(draw, -1, 0, 0), top);
}

static void fields_and_chroma(Draw *draw)
{
    static const Size broadcasts[] = { { 720, 480 }, { 720, 576 }, { 1440, 1080 }, { 1920, 1080 } };
    static const char *const pairs[][2] = {
        { "nv12", "rgb24" },     { "nv12", "uyvy422" },       { "uyvy422", "nv12" },
        { "p010le", "rgb48le" }, { "yuv422p10le", "p010le" }, { "bgr0", "nv12" },
    };
    const char *const *pair = PICK(&draw->random, pairs);

    draw->from = pair[0];
    draw->to   = pair[1];
    if (one_in(&draw->random, 2)) {
        ADD(draw, ":chroma_filter=%s", ONE_OF(draw, "bicubic", "lanczos"));
        return;
    }
    draw->size = PICK(&draw->random, broadcasts);
    ADD(draw, ":interl=1");
    if (draw->size.h == 1080 && one_in(&draw->random, 2))
        ADD(draw, ":w=720:h=%d", NUMBER(draw, 480, 576));
}

static void matrix_change(Draw *draw)
{
    draw->from = ONE_OF(draw, "nv12", "nv12", "yuv420p", "p010le");
    draw->to   = draw->from;
    ADD(draw, "%s",
        ONE_OF(draw, ":in_color_matrix=bt601:out_color_matrix=bt709",
               IS_BT709 ":out_color_matrix=bt601:out_range=pc",
               ":in_color_matrix=bt2020:out_color_matrix=bt709"));
    if (one_in(&draw->random, 3))
        reduce_to_rung(draw, 0);
}

static void hdr_to_sdr(Draw *draw)
{
    draw_video(draw, 800);
    draw->from = "p010le";
    draw->to   = ONE_OF(draw, "nv12", "nv12", "nv12", "p010le", "rgb24");
    ADD(draw, "%s:" TO_SDR, ONE_OF(draw, IS_PQ, IS_PQ, IS_HLG));
    ADD(draw, "%s", ONE_OF(draw, "", "", ":tonemap=bt2390", ":tonemap=hable"));
}

static void resized_hdr_to_sdr(Draw *draw)
{
    hdr_to_sdr(draw);
    reduce_to_rung(draw, 360);
}

static void sdr_to_hdr(Draw *draw)
{
    draw->to = "p010le";
    ADD(draw, IS_BT709 "%s", ONE_OF(draw, TO_PQ, TO_HLG));
    if (!one_in(&draw->random, 2))
        return;
    if (factor_for_rung(draw, 2160) > 1.1)
        resize_by(draw, factor_for_rung(draw, short_side(draw->size) < 800 ? 1080 : 2160));
    else
        reduce_to_rung(draw, 1080);
}

static void hlg_to_pq(Draw *draw)
{
    draw_video(draw, 800);
    draw->from = draw->to = "p010le";
    ADD(draw, IS_HLG TO_PQ);
    if (one_in(&draw->random, 4))
        reduce_to_rung(draw, 720);
}

static void scrgb(Draw *draw)
{
    const int way = random_int(&draw->random, 0, 2);

    if (way == 0) {
        draw_video(draw, 800);
        draw->from = "p010le";
        draw->to   = "rgbaf16le";
        ADD(draw, IS_PQ ":out_primaries=bt709:out_transfer=linear");
        return;
    }
    draw->size = PICK(&draw->random, screens);
    draw->from = "rgbaf16le";
    draw->to   = way == 1 ? "p010le" : "nv12";
    ADD(draw, ":in_transfer=linear%s", way == 1 ? TO_PQ : ":" TO_SDR ":tonemap=bt2390");
    if (one_in(&draw->random, 3))
        reduce_to_rung(draw, 720);
}

/* Phones store most pictures on their side, so quarter turns are there more than once. */
static void turn(Draw *draw)
{
    static const Size phones[] = { { 1280, 720 },  { 1920, 1080 }, { 1920, 1080 }, { 1920, 1440 },
                                   { 3840, 2160 }, { 3840, 2160 }, { 4032, 3024 }, { 1080, 1920 } };
    const int degrees          = NUMBER(draw, 90, 90, 90, 270, 270, 180, 0);
    Size stored;

    draw->size = stored = PICK(&draw->random, phones);
    draw->from          = ONE_OF(draw, "nv12", "nv12", "nv12", "p010le", "yuv420p");
    draw->to            = ONE_OF(draw, draw->from, draw->from, "nv12", "rgb24", "bgra");
    ADD(draw, ":rotate=%d", degrees);
    if (!degrees || one_in(&draw->random, 4))
        ADD(draw, ":%s=1", ONE_OF(draw, "hflip", "vflip"));
    if (degrees % 180)
        draw->size = (Size){ stored.h, stored.w };
    if (one_in(&draw->random, 2))
        reduce_to_rung(draw, 360);
    draw->size = stored;
}

static const struct {
    const char *name;
    void (*draw)(Draw *draw);
} families[] = {
    { "ladder rungs", ladder },
    { "thumbnails", thumbnail },
    { "enlargements", enlargement },
    { "screens", screen },
    { "screens, resized", resized_screen },
    { "tensors", tensor },
    { "odd crops and rows", unaligned },
    { "fields and long chroma filters", fields_and_chroma },
    { "matrix changes", matrix_change },
    { "HDR to SDR", hdr_to_sdr },
    { "HDR to SDR, resized", resized_hdr_to_sdr },
    { "SDR to HDR", sdr_to_hdr },
    { "HLG to PQ", hlg_to_pq },
    { "scRGB", scrgb },
    { "turns", turn },
};

static Job *draw_job(JobList *list, int family, int n)
{
    Draw draw = { random_for_case(families[family].name, n), "nv12" };
    char size[32], options[sizeof(draw.options) + 32];
    Job *job;

    draw_video(&draw, 0);
    families[family].draw(&draw);
    snprintf(size, sizeof(size), "%dx%d", draw.size.w, draw.size.h);
    snprintf(options, sizeof(options), "format=%s%s", draw.to, draw.options);

    job              = add_job(list, draw.from, size, options);
    job->family      = families[family].name;
    job->max_copies  = MAX_COPIES;
    job->fast_enough = FAST_ENOUGH;
    job->min_speedup = 1;
    job->with_npp    = families[family].draw == screen;
    if (draw.suits_scale_cuda)
        av_strlcpy(job->scale_cuda, options, sizeof(job->scale_cuda));
    return job;
}

void add_real_jobs(JobList *list)
{
    for (int family = 0; family < COUNT(families); family++)
        for (int n = 0; n < JOBS_PER_FAMILY; n++)
            draw_job(list, family, n);
}

void add_one_job_of_each_family(JobList *list)
{
    for (int family = 0; family < COUNT(families); family++) {
        Job *job = draw_job(list, family, 0);

        job->name          = job->family;
        job->scale_cuda[0] = 0;
    }
}
