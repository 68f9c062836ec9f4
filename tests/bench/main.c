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
 * The benchmark of convert_cuda: its command line, and the order of its work.
 */

#include <getopt.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "libavutil/avutil.h"
#include "libavutil/log.h"

#include "batch_jobs.h"
#include "batches.h"
#include "families.h"
#include "grading.h"
#include "lib/check.h"
#include "measure.h"
#include "npp.h"
#include "pixels.h"
#include "report.h"
#include "startup.h"
#include "transfers.h"

#define USAGE                                                                                     \
    "usage: bench [OPTION...] [SECTION...]     all sections by default\n"                         \
    "       bench [OPTION...] job FORMAT WxH 'FILTER OPTIONS' [FORMAT WxH 'FILTER OPTIONS'...]\n" \
    "       bench [OPTION...] jobs FILE        one such job on each line, without quotes\n"       \
    "sections: convert resize hdr real sweep turns grading host changes memory startup\n"         \
    "          transfers batches\n"                                                               \
    "  --out DIR   also write bench.md, bench.svg, real.md, sweep.md and boxes.txt there\n"       \
    "  --only TEXT of the sections, only the jobs with that text in their names\n"                \
    "  --npp DIR   where NPP's libraries are\n"                                                   \
    "  --footage FILE  also time LUTs on the raw 4K p010le frame that begins it\n"                \
    "  --seed N    draw other real work, other pairs for the sweep, and other boxes\n"            \
    "  --no-check  do not compare pixels with the reference\n"                                    \
    "  --no-peers  leave out NPP, scale_cuda and transpose_cuda\n"                                \
    "  --smoke     tiny pictures and few launches, to test this program\n"                        \
    "Wrong pixels and failed jobs make the exit status 1; missed targets do not.\n"

#define SMOKE_SHRINK     40
#define SMOKE_SWEEP_JOBS 12

/** Those before REAL are charted. */
enum {
    CONVERT,
    RESIZE,
    HDR,
    REAL,
    SWEEP,
    TURNED,
    GRADING,
    HOST,
    CHANGES,
    MEMORY,
    AD_HOC,
    STARTUP,
    TRANSFERS,
    BATCHES,
    NB_SECTIONS
};

static void add_cold_jobs(JobList *list)
{
    add_one_job_of_each_kind(list);
    add_one_job_of_each_family(list);
    add_one_batch_of_each_kind(list);
}

static const struct {
    const char *name, *title;
    void (*add_jobs)(JobList *list);
    void (*report)(FILE *out, const JobList *list);
    int extras;
} sections[NB_SECTIONS] = {
    [CONVERT]   = { "convert", "Conversions", add_convert_jobs, report_times, MEASURE_PIXELS },
    [RESIZE]    = { "resize", "Resizing", add_resize_jobs, report_times, MEASURE_PIXELS },
    [HDR]       = { "hdr", "Tone mapping", add_hdr_jobs, report_times, MEASURE_PIXELS },
    [REAL]      = { "real", "Real work", add_real_jobs, report_real_work, MEASURE_SAMPLED_PIXELS },
    [SWEEP]     = { "sweep", "Every format", add_sweep_jobs, report_sweep, MEASURE_SAMPLED_PIXELS },
    [TURNED]    = { "turns", "Turns", add_turn_jobs, report_turns, MEASURE_PIXELS },
    [GRADING]   = { "grading", "LUTs, Bayer, XYZ and blue noise", add_grading_jobs, report_times,
                    MEASURE_PIXELS },
    [HOST]      = { "host", "Host time a frame", add_one_job_of_each_kind, report_host_time,
                    MEASURE_EMPTY_GRAPH },
    [CHANGES]   = { "changes", "New values with every frame", add_changing_jobs, report_changes,
                    MEASURE_EMPTY_GRAPH },
    [MEMORY]    = { "memory", "GPU memory", add_one_job_of_each_kind, report_memory },
    [AD_HOC]    = { "job", "Jobs", NULL, report_times, MEASURE_PIXELS },
    [STARTUP]   = { "startup", "Start-up with no driver cache", add_cold_jobs, report_cold_starts },
    [TRANSFERS] = { "transfers", "Downloads and uploads", add_transfer_jobs, report_transfers },
    [BATCHES]   = { "batches", "Batches", add_batch_jobs, report_batches, MEASURE_PIXELS },
};

static const Method published_method = { (size_t)2 << 30, MAX_SLOTS, 7, 60, 1 << 19 };
static const Method smoke_method     = { 8 << 20, 2, 1, 2, 1 };

static JobList lists[NB_SECTIONS];
static const char *out_folder, *npp_folder, *only;
static int no_check, no_peers, smoke;

__attribute__((noreturn)) static void usage(void)
{
    fputs(USAGE, stderr);
    exit(2);
}

static void parse_options(int argc, char **argv)
{
    // clang-format off
    static const struct option options[] = {
        { "out", required_argument, NULL, 'o' },
        { "npp", required_argument, NULL, 'n' },
        { "footage", required_argument, NULL, 'f' },
        { "only", required_argument, NULL, 'j' },
        { "no-check", no_argument, &no_check, 1 },
        { "no-peers", no_argument, &no_peers, 1 },
        { "smoke", no_argument, &smoke, 1 },
        { "seed", required_argument, NULL, 's' },
        { 0 },
    };
    // clang-format on
    int option;

    while ((option = getopt_long(argc, argv, "", options, NULL)) != -1) {
        if (option == 'o')
            out_folder = optarg;
        else if (option == 'n')
            npp_folder = optarg;
        else if (option == 'f')
            set_footage(optarg);
        else if (option == 'j')
            only = optarg;
        else if (option == 's')
            setenv("TEST_SEED", optarg, 1);
        else if (option)
            usage();
    }
}

static void keep_jobs_named(JobList *list, const char *text)
{
    int kept = 0;

    for (int i = 0; i < list->count; i++)
        if (strstr(job_name(&list->jobs[i]), text))
            list->jobs[kept++] = list->jobs[i];
    list->count = kept;
}

static void select_section(int section)
{
    JobList *list = &lists[section];

    if (section == NB_SECTIONS || !sections[section].add_jobs || list->count)
        usage();
    sections[section].add_jobs(list);
    if (smoke && section == SWEEP)
        list->count = SMOKE_SWEEP_JOBS;
    if (only)
        keep_jobs_named(list, only);
    for (Job *job = list->jobs; job < list->jobs + list->count; job++) {
        if (no_peers) {
            job->scale_cuda[0]  = 0;
            job->transpose_cuda = NULL;
        }
        if (smoke)
            shrink_job(job, SMOKE_SHRINK);
    }
}

static void select_jobs(int count, char **words)
{
    for (int section = 0; !count && section < NB_SECTIONS; section++)
        if (sections[section].add_jobs)
            select_section(section);

    if (count > 1 && count % 3 == 1 && !strcmp(words[0], "job")) {
        for (int i = 1; i < count; i += 3)
            add_job(&lists[AD_HOC], words[i], words[i + 1], words[i + 2]);
    } else if (count == 2 && !strcmp(words[0], "jobs")) {
        add_jobs_from_file(&lists[AD_HOC], words[1]);
    } else {
        for (int i = 0; i < count; i++) {
            int section = 0;

            while (section < NB_SECTIONS && strcmp(words[i], sections[section].name) != 0)
                section++;
            select_section(section);
        }
    }
}

static void report_heading(FILE *out, const char *npp_version)
{
    fprintf(out,
            "# convert_cuda on %s\n\nFFmpeg %s, NPP %s. Median of %d runs of %d frames, rotating "
            "through %zu MiB. Seed %ld.\n",
            gpu.name, av_version_info(), npp_version ? npp_version : "not used", gpu.method.runs,
            gpu.method.launches, gpu.method.rotated_bytes >> 20,
            number_from_environment("TEST_SEED", 0));
}

static void report_section(FILE *out, int section)
{
    fprintf(out, "\n## %s\n\n", sections[section].title);
    sections[section].report(out, &lists[section]);
    fflush(out);
}

static FILE *create_file(const char *name)
{
    char path[4096];
    FILE *file;

    snprintf(path, sizeof(path), "%s/%s", out_folder, name);
    file = fopen(path, "w");
    if (!file)
        FAIL("cannot write %s", path);
    return file;
}

static void write_details(void)
{
    FILE *file;

    if (lists[CONVERT].count || lists[RESIZE].count || lists[HDR].count) {
        file = create_file("bench.svg");
        draw_chart(file, lists, REAL);
        CHECK(!fclose(file));
    }
    if (lists[BATCHES].count) {
        file = create_file("boxes.txt");
        write_boxes(file);
        CHECK(!fclose(file));
    }
    for (int section = REAL; section <= SWEEP; section++) {
        char name[16];

        if (!lists[section].count)
            continue;
        snprintf(name, sizeof(name), "%s.md", sections[section].name);
        file = create_file(name);
        report_times(file, &lists[section]);
        CHECK(!fclose(file));
    }
}

/** Returns whether every job worked. */
static int run_section(int section)
{
    const int extras    = sections[section].extras & (no_check ? MEASURE_EMPTY_GRAPH : ~0);
    const JobList *list = &lists[section];
    int worked          = 1;

    for (int i = 0; section != STARTUP && i < list->count; i++) {
        gpu.task = job_name(&list->jobs[i]);
        if (section == TRANSFERS)
            measure_transfer(&list->jobs[i]);
        else if (section == BATCHES)
            measure_batch(&list->jobs[i], extras & MEASURE_PIXELS);
        else
            measure_job(&list->jobs[i], extras);
    }
    finish_checking_pixels();
    for (int i = 0; i < list->count; i++)
        worked &= !list->jobs[i].failed && list->jobs[i].pixels != PIXELS_WRONG;
    return worked;
}

int main(int argc, char **argv)
{
    const double began = host_clock();
    const char *npp_version;
    FILE *markdown;
    int worked = 1;

    parse_options(argc, argv);
    select_jobs(argc - optind, argv + optind);
    markdown = out_folder ? create_file("bench.md") : NULL;
    av_log_set_level(AV_LOG_ERROR);
    // Keep the reference's planes on the heap: faulting them in afresh would double its time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 1 << 30);

    setenv("CUDA_CACHE_MAXSIZE", "4000000000", 0);
    start_caching_scale_cuda(lists, STARTUP);
    if (lists[STARTUP].count)
        measure_cold_starts(&lists[STARTUP]);
    cache_kernels(lists, STARTUP);

    gpu_open();
    gpu_prepare_timing(smoke ? &smoke_method : &published_method);
    npp_version = !no_peers && (lists[CONVERT].count || lists[REAL].count || lists[GRADING].count ||
                                lists[BATCHES].count)
                      ? npp_load(npp_folder)
                      : NULL;
    report_heading(stdout, npp_version);
    if (markdown)
        report_heading(markdown, npp_version);
    for (int section = 0; section < NB_SECTIONS; section++) {
        if (!lists[section].count)
            continue;
        fprintf(stderr, "\n[%.1f s] %s\n", (host_clock() - began) / 1e6, sections[section].name);
        worked &= run_section(section);
        report_section(stdout, section);
        if (markdown)
            report_section(markdown, section);
    }
    if (markdown) {
        CHECK(!fclose(markdown));
        write_details();
    }
    gpu_close();
    return !worked;
}
