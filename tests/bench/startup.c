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

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "libavutil/cpu.h"
#include "libavutil/log.h"

#include "batches.h"
#include "ring.h"
#include "lib/check.h"
#include "startup.h"

/** Each worker opens a context, which costs as much as compiling a few kernels. */
#define JOBS_PER_WORKER 3
#define MAX_WORKERS     16

/** Returns 0 in the child, with the device open. */
static pid_t start_child(int cached)
{
    pid_t child;

    fflush(NULL);
    child = fork();
    CHECK(child >= 0);
    if (!child) {
        if (cached) // the parent will meet the same errors, and report them
            av_log_set_level(AV_LOG_QUIET);
        else
            setenv("CUDA_CACHE_DISABLE", "1", 1);
        gpu_open();
    }
    return child;
}

static void end_child(void)
{
    gpu_close();
    exit(0);
}

/** Returns the seconds that it took, or 0 on failure. */
static double filter_first_frame(const Job *job, const char *filter, const char *options)
{
    Ring ring;
    int ret = ring_prepare(&ring, job);
    double began, seconds;

    gpu_wait();
    began = host_clock();
    if (ret >= 0)
        ret = ring_start(&ring, filter, options);
    gpu_wait();
    seconds = (host_clock() - began) / 1e6;
    ring_free(&ring);
    return ret < 0 ? 0 : seconds;
}

static pid_t start_cold(double *seconds, Job *job, const char *filter, const char *options)
{
    const pid_t child = start_child(0);

    if (!child) {
        *seconds = job->batch.nb_sources ? time_first_batch(job)
                                         : filter_first_frame(job, filter, options);
        end_child();
    }
    return child;
}

void measure_cold_starts(JobList *list)
{
    struct Result {
        double filter, scale;
        pid_t scale_child;
    } * results;
    const size_t size = list->count * sizeof(*results);

    results = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    CHECK(results != MAP_FAILED);
    for (int i = 0; i < list->count; i++) {
        Job *job = &list->jobs[i];

        // It outlasts all of ours together, so it gets another core meanwhile.
        if (*job->scale_cuda)
            results[i].scale_child =
                start_cold(&results[i].scale, job, "scale_cuda", job->scale_cuda);
        waitpid(start_cold(&results[i].filter, job, "convert_cuda", job->options), NULL, 0);
    }
    for (int i = 0; i < list->count; i++) {
        if (results[i].scale_child)
            waitpid(results[i].scale_child, NULL, 0);
        list->jobs[i].cold_start       = results[i].filter;
        list->jobs[i].scale_cold_start = results[i].scale;
        list->jobs[i].failed           = !results[i].filter;
    }
    munmap(results, size);
}

/** Counts through all the lists; NULL after the last job. */
static const Job *nth_job(const JobList *lists, int nb_lists, int n)
{
    for (int i = 0; i < nb_lists; n -= lists[i++].count)
        if (n < lists[i].count)
            return &lists[i].jobs[n];
    return NULL;
}

void start_caching_scale_cuda(const JobList *lists, int nb_lists)
{
    const Job *job;
    int n = 0;

    while ((job = nth_job(lists, nb_lists, n)) && !*job->scale_cuda)
        n++;
    if (job && !start_child(1)) {
        filter_first_frame(job, "scale_cuda", job->scale_cuda);
        end_child();
    }
}

void cache_kernels(const JobList *lists, int nb_lists)
{
    int total = 0, workers;
    const Job *job;

    for (int i = 0; i < nb_lists; i++)
        total += lists[i].count;
    workers = FFMIN3(total / JOBS_PER_WORKER, av_cpu_count(), MAX_WORKERS);
    for (int worker = 0; workers > 1 && worker < workers; worker++) {
        if (start_child(1))
            continue;
        for (int n = worker; (job = nth_job(lists, nb_lists, n)); n += workers)
            filter_first_frame(job, "convert_cuda", job->options);
        end_child();
    }
    while (wait(NULL) > 0)
        continue;
}
