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
 * What is measured, and the targets.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avstring.h"
#include "libavutil/parseutils.h"
#include "libavutil/pixdesc.h"

#include "convert/harness.h"
#include "job.h"

#define SIZE_1080P "1920x1080"
#define SIZE_4K    "3840x2160"
#define SIZE_8K    "7680x4320"

#define PERCEPTUAL_TIME 45

#define LETTERBOX "gbrpf32le:w=640:h=640:letterbox=1:mean=0.485|0.456|0.406:std=0.229|0.224|0.225"
#define PQ_TO_SDR ":in_color_matrix=bt2020:in_primaries=bt2020:in_transfer=smpte2084:" TO_SDR

Job *add_job(JobList *list, const char *format, const char *size, const char *options)
{
    Job *job;

    list->jobs = realloc(list->jobs, (list->count + 1) * sizeof(*job));
    CHECK(list->jobs);
    job  = &list->jobs[list->count++];
    *job = (Job){ .format = av_get_pix_fmt(format) };
    if (job->format == AV_PIX_FMT_NONE)
        FAIL("%s is not a pixel format", format);
    if (av_parse_video_size(&job->width, &job->height, size) < 0)
        FAIL("%s is not a size", size);
    if (av_strlcpy(job->options, options, sizeof(job->options)) >= sizeof(job->options))
        FAIL("the options are too long: %s", options);
    return job;
}

void add_jobs_from_file(JobList *list, const char *path)
{
    FILE *file = fopen(path, "r");
    char line[1024], format[32], size[32], options[1024];

    if (!file)
        FAIL("cannot read %s", path);
    while (fgets(line, sizeof(line), file)) {
        const int fields = sscanf(line, "%31s %31s %1023[^\r\n]", format, size, options);

        if (fields < 1 || format[0] == '#')
            continue;
        if (fields < 3)
            FAIL("%s: expected FORMAT WxH OPTIONS, not %s", path, line);
        add_job(list, format, size, options);
    }
    fclose(file);
}

/** Overrides an option that is a number of pixels by a share of it, rounded down to at least
 * `least`. */
static void shrink_option(Job *job, const char *key, int divisor, int least)
{
    const char *option = strstr(job->options, key);
    char *end;
    const long value = option ? strtol(option + strlen(key), &end, 10) : 0;

    if (option && (!*end || *end == ':'))
        av_strlcatf(job->options, sizeof(job->options), "%s%ld", key,
                    FFMAX(value / divisor, least));
}

void shrink_job(Job *job, int divisor)
{
    job->shrunk_by = divisor;
    job->width /= divisor;
    job->height /= divisor;
    shrink_option(job, ":w=", divisor, 2);
    shrink_option(job, ":h=", divisor, 2);
    shrink_option(job, ":crop_w=", divisor, 1);
    shrink_option(job, ":crop_h=", divisor, 1);
    shrink_option(job, ":crop_x=", divisor, 0);
    shrink_option(job, ":crop_y=", divisor, 0);
}

static void set_scale_cuda(Job *job, const char *options)
{
    av_strlcpy(job->scale_cuda, options ? options : "", sizeof(job->scale_cuda));
}

void add_convert_jobs(JobList *list)
{
    static const char *const sizes[] = { SIZE_4K, SIZE_1080P, SIZE_8K };
    static const struct {
        const char *from, *to, *scale_cuda;
    } pairs[] = {
        { "nv12", "rgb24" },
        { "nv12", "rgba" },
        { "nv12", "rgbf32le" },
        { "nv12", "rgbaf32le" },
        { "nv12", "gbrpf32le" },
        { "p010le", "rgb48le" },
        { "bgr0", "nv12" },
        { "rgba", "yuv420p" },
        { "rgb24", "nv12" },
        // Its default kernel gives the same picture more slowly.
        { "nv12", "yuv420p", "format=yuv420p:interp_algo=nearest" },
    };

    for (int size = 0; size < FF_ARRAY_ELEMS(sizes); size++) {
        for (int i = 0; i < FF_ARRAY_ELEMS(pairs); i++) {
            Job *job = add_job(list, pairs[i].from, sizes[size], pairs[i].to);

            set_scale_cuda(job, pairs[i].scale_cuda);
            job->with_npp = 1;
            if (!strcmp(sizes[size], SIZE_4K)) {
                job->max_copies  = 1.08;
                job->min_speedup = 1;
            }
        }
    }
}

static Job *add_named_job(JobList *list, const char *name, const char *format, const char *size,
                          const char *options)
{
    Job *job = add_job(list, format, size, options);

    job->name = name;
    return job;
}

static Job *add_letterbox_job(JobList *list)
{
    return add_named_job(list, "nv12 → 640x640 gbrpf32le, letterboxed, normalised", "nv12",
                         SIZE_1080P, LETTERBOX);
}

static Job *add_tone_mapping_job(JobList *list)
{
    return add_named_job(list, "PQ p010le → BT.709 nv12", "p010le", SIZE_4K, "nv12" PQ_TO_SDR);
}

void add_resize_jobs(JobList *list)
{
    // Both filters take these options.
    static const struct {
        const char *name, *format, *size, *options;
    } resizes[] = {
        { "nv12 → 1080p nv12, bicubic", "nv12", SIZE_4K,
          "format=nv12:w=1920:h=1080:interp_algo=bicubic" },
        { "p010le → 1080p nv12, bicubic", "p010le", SIZE_4K,
          "format=nv12:w=1920:h=1080:interp_algo=bicubic" },
        { "nv12 → 720p nv12, Lanczos", "nv12", SIZE_4K,
          "format=nv12:w=1280:h=720:interp_algo=lanczos" },
        { "nv12 → 4K nv12, bicubic", "nv12", SIZE_1080P,
          "format=nv12:w=3840:h=2160:interp_algo=bicubic" },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(resizes); i++) {
        Job *job = add_named_job(list, resizes[i].name, resizes[i].format, resizes[i].size,
                                 resizes[i].options);

        set_scale_cuda(job, resizes[i].options);
        job->min_speedup = 3;
        job->max_copies  = i ? 0 : 1.5;
    }
    add_letterbox_job(list)->max_copies = 3;
}

void add_hdr_jobs(JobList *list)
{
    static const struct {
        const char *name, *options;
        int rpu_profile;
        double max_time;
    } jobs[] = {
        { "PQ p010le → 1080p BT.709 nv12", ":w=1920:h=1080" },
        { "PQ p010le → BT.709 nv12, measured", ":peak_source=measure", 0, PERCEPTUAL_TIME + 12 },
        { "Dolby Vision 5 → BT.709 nv12", "", 5, 60 },
        { "Dolby Vision 8.4 → BT.709 nv12, with MMR", ":dolby_vision=1", 8, 60 },
        { "PQ p010le → BT.709 nv12, bt2390", ":tonemap=bt2390", 0, 35 },
        { "PQ p010le → 1080p BT.709 nv12, bt2390", ":w=1920:h=1080:tonemap=bt2390", 0, 28 },
    };

    add_tone_mapping_job(list)->max_time = PERCEPTUAL_TIME;
    for (int i = 0; i < FF_ARRAY_ELEMS(jobs); i++) {
        Job *job = add_named_job(list, jobs[i].name, "p010le", SIZE_4K, "nv12" PQ_TO_SDR);

        av_strlcat(job->options, jobs[i].options, sizeof(job->options));
        job->rpu_profile = jobs[i].rpu_profile;
        job->max_time    = jobs[i].max_time;
    }
}

void add_turn_jobs(JobList *list)
{
    static const struct {
        const char *format, *options, *transpose_cuda;
        double max_copies, min_speedup;
    } turns[] = {
        { "nv12", "nv12:rotate=90", "dir=clock", 1.3, 1 },
        { "nv12", "nv12:rotate=270", "dir=cclock", 1.3, 1 },
        { "nv12", "nv12:rotate=180", "dir=reversal", 1.1 },
        { "nv12", "nv12:hflip=1", "dir=hflip", 1.1 },
        { "nv12", "nv12:vflip=1", "dir=vflip", 1.1 },
        { "p010le", "p010le:rotate=90", "dir=clock" },
        { "bgr0", "bgr0:rotate=90", "dir=clock" },
        { "nv12", "rgb24:rotate=90" },
    };
    static const struct {
        const char *name, *format, *size, *options;
    } resizes[] = {
        { "nv12 → 1080x1920 nv12, rotate=90", "nv12", SIZE_4K, "nv12:rotate=90:w=1080:h=1920" },
        { "nv12 → 720x1280 nv12, rotate=90", "nv12", SIZE_1080P, "nv12:rotate=90:w=720:h=1280" },
        { "nv12 → 360x640 rgb24, rotate=90", "nv12", SIZE_4K, "rgb24:rotate=90:w=360:h=640" },
        { "PQ p010le → 1080x1920 BT.709 nv12, rotate=90", "p010le", SIZE_4K,
          "nv12:rotate=90:w=1080:h=1920" PQ_TO_SDR },
    };
    const int has_peer = !!avfilter_get_by_name("transpose_cuda");

    for (int i = 0; i < FF_ARRAY_ELEMS(turns); i++) {
        Job *job = add_job(list, turns[i].format, SIZE_4K, turns[i].options);

        job->transpose_cuda = has_peer ? turns[i].transpose_cuda : NULL;
        job->max_copies     = turns[i].max_copies;
        job->min_speedup    = turns[i].min_speedup;
    }
    for (int i = 0; i < FF_ARRAY_ELEMS(resizes); i++)
        add_named_job(list, resizes[i].name, resizes[i].format, resizes[i].size, resizes[i].options)
            ->max_unturned = 1.2;
}

void add_one_job_of_each_kind(JobList *list)
{
    set_scale_cuda(add_job(list, "nv12", SIZE_4K, "yuv420p"), "format=yuv420p");
    add_job(list, "nv12", SIZE_4K, "rgb24");
    add_job(list, "bgr0", SIZE_4K, "nv12");
    add_named_job(list, "nv12 → 1080p nv12", "nv12", SIZE_4K, "nv12:w=1920:h=1080");
    add_letterbox_job(list);
    add_tone_mapping_job(list);
}

void add_changing_jobs(JobList *list)
{
    Job *zoom, *dolby;

    // This ratio needs tables, which are what would make planning again dear.
    add_named_job(list, "nv12 → 1366x768 nv12, a hue command", "nv12", SIZE_4K, "nv12:w=1366:h=768")
        ->change = CHANGE_HUE;
    add_named_job(list, "PQ p010le → 1366x768 BT.709 nv12, a hue command", "p010le", SIZE_4K,
                  "nv12:w=1366:h=768" PQ_TO_SDR)
        ->change = CHANGE_HUE;
    add_named_job(list, "PQ p010le → 1366x768 BT.709 nv12, a new MaxCLL", "p010le", SIZE_4K,
                  "nv12:w=1366:h=768" PQ_TO_SDR)
        ->change = CHANGE_PEAK;
    dolby = add_named_job(list, "Dolby Vision 5 → 1366x768 BT.709 nv12, a new RPU", "p010le",
                          SIZE_4K, "nv12:w=1366:h=768:" TO_SDR);
    dolby->change      = CHANGE_RPU;
    dolby->rpu_profile = 5;

    zoom =
        add_named_job(list, "nv12 → 224x224 gbrpf32le, a new crop size", "nv12", SIZE_1080P,
                      "gbrpf32le:w=224:h=224:tensor=1"
                      ":crop_w=iw*(0.05+0.95*mod(n*0.618,1)):crop_h=ih*(0.05+0.95*mod(n*0.414,1))");
    zoom->max_compiles = 3;
    zoom->max_time     = 15;
}

void add_sweep_jobs(JobList *list)
{
    const int count = format_count();
    Random random   = random_for_case("sweep", 0);
    const char *names[AV_PIX_FMT_NB];

    for (int i = 0; i < count; i++) {
        const int other = random_int(&random, 0, i);

        names[i] = format_at(i)->name;
        FFSWAP(const char *, names[i], names[other]);
    }
    // Each format goes to the next in the shuffled circle, so it is read once and written once.
    for (int i = 0; i < count; i++)
        add_job(list, names[i], SIZE_4K, names[(i + 1) % count])->max_copies = 2;
}
