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

#include <math.h>
#include <stdlib.h>

#include "libavutil/mem.h"
#include "libavutil/pixdesc.h"

#include "lib/check.h"
#include "report.h"

#define MAX_REAL_MEAN   1.8
#define MAX_SWEEP_MEAN  1.25
#define MAX_HOST_TIME   6.0
#define MAX_CHANGE_TIME 15.0
#define MAX_OWN_BYTES   1000000
#define MAX_COLD_START  0.3
#define WORST_JOBS      10

const char *job_name(const Job *job)
{
    static char name[sizeof(job->options) + 64];

    if (job->name)
        return job->name;
    snprintf(name, sizeof(name), "%s → %s", av_get_pix_fmt_name(job->format), job->options);
    return name;
}

int job_has_target(const Job *job)
{
    return job->max_copies || job->min_speedup || job->max_time;
}

const char *verdict(int met)
{
    return met ? "met" : "**missed**";
}

static double copies(const Job *job)
{
    return job->failed ? INFINITY : job->filter.gpu / job->copy.gpu;
}

/** Returns 0, with the row finished, if the job has no results. */
static int start_row(FILE *out, const Job *job)
{
    fputs("| ", out);
    for (const char *c = job_name(job); *c; c++)
        fprintf(out, "%s%c", *c == '|' ? "\\" : "", *c);
    fprintf(out, " | %dx%d |%s", job->width, job->height, job->failed ? " **failed** |\n" : "");
    return !job->failed;
}

static void print_time(FILE *out, Timing timing)
{
    if (timing.gpu)
        fprintf(out, " %.1f%s", timing.gpu, timing.host_bound ? " (host-bound)" : "");
    fputs(" |", out);
}

static int is_slow(const Job *job)
{
    return job->failed || (copies(job) > job->max_copies && job->filter.gpu > job->fast_enough);
}

/** Infinite if no peer was timed. */
static double speedup(const Job *job)
{
    const double peers[] = { job->npp.gpu, job->scale.gpu, job->transpose.gpu };
    double best          = INFINITY;

    for (int i = 0; i < FF_ARRAY_ELEMS(peers); i++)
        if (peers[i])
            best = fmin(best, peers[i]);
    return best / job->filter.gpu;
}

static void print_target(FILE *out, const Job *job)
{
    if (job->fast_enough)
        fprintf(out, " ≤ %g µs or", job->fast_enough);
    if (job->max_copies)
        fprintf(out, " ≤ %g × copy: %s.", job->max_copies, verdict(!is_slow(job)));
    if (job->min_speedup && isfinite(speedup(job)))
        fprintf(out, " ≥ %g × peer's speed: %s (%.1f).", job->min_speedup,
                verdict(speedup(job) >= job->min_speedup), speedup(job));
    if (job->max_unturned)
        fprintf(
            out, " ≤ %g × no turn: %s (%.2f).", job->max_unturned,
            verdict(job->unturned.gpu && job->filter.gpu <= job->max_unturned * job->unturned.gpu),
            job->filter.gpu / job->unturned.gpu);
    if (job->max_time)
        fprintf(out, " ≤ %g µs: %s.", job->max_time, verdict(job->filter.gpu <= job->max_time));
    if (job->max_host_time)
        fprintf(out, " Host ≤ %g µs: %s.", job->max_host_time,
                verdict(job->filter.host <= job->max_host_time));
    fputs(" |", out);
}

/** `others` names the two columns that each row has a time for, besides the copy's. */
static void start_times(FILE *out, const char *others)
{
    fprintf(out,
            "| job | input | convert_cuda, µs | copy, µs | × copy | %s | target | pixels |\n"
            "|---|---|--:|--:|--:|--:|--:|---|---|\n",
            others);
}

static void print_times(FILE *out, const Job *job, Timing first, Timing second)
{
    static const char *const pixels[] = { "", "right", "**wrong**" };

    if (!start_row(out, job))
        return;
    print_time(out, job->filter);
    print_time(out, job->copy);
    fprintf(out, " %.2f |", copies(job));
    print_time(out, first);
    print_time(out, second);
    print_target(out, job);
    fprintf(out, " %s |\n", pixels[job->pixels]);
}

void report_times(FILE *out, const JobList *list)
{
    start_times(out, "NPP, µs | scale_cuda, µs");
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++)
        print_times(out, job, job->npp, job->scale);
}

void report_turns(FILE *out, const JobList *list)
{
    start_times(out, "transpose_cuda, µs | no turn, µs");
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++)
        print_times(out, job, job->transpose, job->unturned);
}

void report_batches(FILE *out, const JobList *list)
{
    fputs("Times are for one call. Sources are nv12 and floats are normalised NCHW, unless a row "
          "says otherwise. NPP resizes packed RGB bytes to the same: bilinear, with no "
          "anti-aliasing and no padding.\n\n",
          out);
    start_times(out, "host, µs | NPP, µs");
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++)
        print_times(out, job, (Timing){ job->filter.host }, job->npp);
}

static int compare_worst_first(const void *first, const void *second)
{
    const Job *a = first, *b = second;
    const int wrong = (b->pixels == PIXELS_WRONG) - (a->pixels == PIXELS_WRONG);
    const int slow  = is_slow(b) - is_slow(a);

    return wrong ? wrong : slow ? slow : FFDIFFSIGN(copies(b), copies(a));
}

static void report_worst(FILE *out, const JobList *list)
{
    JobList worst = { av_memdup(list->jobs, list->count * sizeof(Job)),
                      FFMIN(list->count, WORST_JOBS) };

    CHECK(worst.jobs);
    qsort(worst.jobs, list->count, sizeof(Job), compare_worst_first);
    fputs("\nThe worst:\n\n", out);
    report_times(out, &worst);
    av_free(worst.jobs);
}

typedef struct Summary {
    double mean, worst; ///< multiples of the copy; the mean is geometric
    int right, slow, with_peer, beaten;
} Summary;

static Summary summarise(const Job *jobs, int count)
{
    Summary summary = { 0 };
    double log_sum  = 0;

    for (const Job *job = jobs; job < jobs + count; job++) {
        log_sum += log(copies(job));
        summary.worst = fmax(summary.worst, copies(job));
        summary.right += job->pixels == PIXELS_RIGHT;
        summary.slow += is_slow(job);
        summary.with_peer += isfinite(speedup(job));
        summary.beaten += speedup(job) < 1;
    }
    summary.mean = exp(log_sum / count);
    return summary;
}

/** Leaves the table open. */
static Summary report_summary(FILE *out, const JobList *list, double max_mean)
{
    const Summary all = summarise(list->jobs, list->count);

    fprintf(out, "| | result | target |\n|---|--:|---|\n");
    fprintf(out, "| jobs | %d | |\n| checked and right | %d | |\n", list->count, all.right);
    fprintf(out, "| geometric mean, × copy | %.2f | ≤ %g: %s |\n", all.mean, max_mean,
            verdict(all.mean <= max_mean));
    fprintf(out, "| above %g × copy", list->jobs->max_copies);
    if (list->jobs->fast_enough)
        fprintf(out, " and %g µs", list->jobs->fast_enough);
    fprintf(out, " | %d | none: %s |\n", all.slow, verdict(!all.slow));
    return all;
}

void report_sweep(FILE *out, const JobList *list)
{
    report_summary(out, list, MAX_SWEEP_MEAN);
    report_worst(out, list);
}

void report_real_work(FILE *out, const JobList *list)
{
    const Summary all = report_summary(out, list, MAX_REAL_MEAN);

    fprintf(out, "| slower than a peer, of %d that have one | %d | none: %s |\n", all.with_peer,
            all.beaten, verdict(!all.beaten));
    fputs("\n| family | jobs | geometric mean, × copy | worst, × copy |\n|---|--:|--:|--:|\n", out);
    for (int first = 0, end = 0; first < list->count; first = end) {
        Summary family;

        while (end < list->count && list->jobs[end].family == list->jobs[first].family)
            end++;
        family = summarise(list->jobs + first, end - first);
        fprintf(out, "| %s | %d | %.2f | %.2f |\n", list->jobs[first].family, end - first,
                family.mean, family.worst);
    }
    report_worst(out, list);
}

void report_host_time(FILE *out, const JobList *list)
{
    fprintf(out,
            "| job | input | whole graph, µs | empty graph, µs | the filter, µs "
            "| a bare launch, µs | ≤ %g µs |\n|---|---|--:|--:|--:|--:|---|\n",
            MAX_HOST_TIME);
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++) {
        const double own = job->filter.host - job->empty_graph.host;

        if (start_row(out, job))
            fprintf(out, " %.1f | %.1f | %.1f | %.1f | %s |\n", job->filter.host,
                    job->empty_graph.host, own, job->copy.host, verdict(own <= MAX_HOST_TIME));
    }
}

void report_changes(FILE *out, const JobList *list)
{
    fputs("| job | input | host, µs | GPU, µs | later compiles | waits | uploads | target |\n"
          "|---|---|--:|--:|--:|--:|--:|---|\n",
          out);
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++) {
        const double own = job->filter.host - job->empty_graph.host;

        if (!start_row(out, job))
            continue;
        fprintf(out, " %.1f |", own);
        print_time(out, job->filter);
        fprintf(out, " %ld | %ld | %ld | host ≤ %g µs, ≤ %d compiles, no waits: %s.", job->compiles,
                job->waits, job->uploads, MAX_CHANGE_TIME, job->max_compiles,
                verdict(own <= MAX_CHANGE_TIME && job->compiles <= job->max_compiles &&
                        !job->waits && (!job->uploads || job->change == CHANGE_RPU)));
        print_target(out, job);
        fputc('\n', out);
    }
}

void report_memory(FILE *out, const JobList *list)
{
    fprintf(out,
            "| job | input | allocated besides frames, bytes | taken by the driver, bytes "
            "| ≤ %g MB allocated |\n|---|---|--:|--:|---|\n",
            MAX_OWN_BYTES / 1e6);
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++)
        if (start_row(out, job))
            fprintf(out, " %zu | %ld | %s |\n", job->own_bytes, job->driver_bytes,
                    verdict(job->own_bytes <= MAX_OWN_BYTES));
}

void report_cold_starts(FILE *out, const JobList *list)
{
    fprintf(out,
            "| job | input | convert_cuda, s | scale_cuda, s | ≤ %g s |\n|---|---|--:|--:|---|\n",
            MAX_COLD_START);
    for (const Job *job = list->jobs; job < list->jobs + list->count; job++) {
        if (!start_row(out, job))
            continue;
        fprintf(out, " %.2f |", job->cold_start);
        if (job->scale_cold_start)
            fprintf(out, " %.2f", job->scale_cold_start);
        // The target is the filter's.
        fprintf(out, " | %s |\n",
                job->batch.nb_sources ? "" : verdict(job->cold_start <= MAX_COLD_START));
    }
}
