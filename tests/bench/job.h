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
 * A job is one conversion, with its peers, its targets and, once it has run, its results.
 */

#ifndef TESTS_BENCH_JOB_H
#define TESTS_BENCH_JOB_H

#include "libavutil/pixfmt.h"

#include "gpu.h"

enum Pixels {
    PIXELS_UNCHECKED,
    PIXELS_RIGHT,
    PIXELS_WRONG
};

/** What is new with every frame after the first. */
enum Change {
    CHANGE_NOTHING,
    CHANGE_HUE,  ///< by filter command
    CHANGE_PEAK, ///< the content light level in the frame's side data
    CHANGE_RPU   ///< Dolby Vision's curves, and its level 1
};

/** What a job of the batch API has besides. The job's size is that of its largest source. */
typedef struct BatchShape {
    int side; ///< of a slot
    int nb_sources;
    int is_mixed; ///< the sources are cameras of several sizes and matrices
    int nb_boxes; ///< 0 takes each source whole
    int boxes_on_gpu;
    int is_turned; ///< the options have a quarter turn
} BatchShape;

typedef struct Job {
    enum AVPixelFormat format;
    int width, height;
    char options[512];          ///< of convert_cuda
    const char *name;           ///< NULL names the job by its format and options
    const char *family;         ///< of real work
    char scale_cuda[512];       ///< the options that make that filter do the same, if it can
    const char *transpose_cuda; ///< likewise, or NULL
    int with_npp;
    int on_footage; ///< and not on random data
    enum Change change;
    int rpu_profile; ///< of the Dolby Vision that its frames have, or 0
    BatchShape batch;
    int shrunk_by; ///< the divisor of shrink_job(), or 0

    /* Targets; zero is none. */
    double max_copies;
    double fast_enough;   ///< µs within which any multiple of the copy will do
    int max_compiles;     ///< after the first frame
    double min_speedup;   ///< over every peer
    double max_unturned;  ///< multiples of the time of the same resize without its quarter turn
    double min_rate;      ///< of a transfer, in GB/s
    double max_time;      ///< in µs, on an H100
    double max_host_time; ///< in µs a call

    int failed;
    enum Pixels pixels;
    Timing filter, copy, npp, scale, transpose, unturned, empty_graph;
    size_t own_bytes;                    ///< allocated by the filter, besides frames
    long driver_bytes;                   ///< taken by the driver for it
    long compiles, waits, uploads;       ///< after the first frame; see Gpu
    double cold_start, scale_cold_start; ///< seconds
} Job;

typedef struct JobList {
    Job *jobs;
    int count;
} JobList;

/** Adds the job that the three strings describe, or says what is wrong with them and exits. */
Job *add_job(JobList *list, const char *format, const char *size, const char *options);
/** Adds each line of the form "FORMAT WxH OPTIONS"; blank lines and # comments are skipped. */
void add_jobs_from_file(JobList *list, const char *path);
/** Divides the size of the input, and the sizes and positions that named options give as numbers.
 */
void shrink_job(Job *job, int divisor);

/* The published jobs. */
void add_convert_jobs(JobList *list);
void add_resize_jobs(JobList *list);
void add_hdr_jobs(JobList *list);
void add_turn_jobs(JobList *list);
void add_sweep_jobs(JobList *list);
void add_one_job_of_each_kind(JobList *list);
void add_changing_jobs(JobList *list);

#endif /* TESTS_BENCH_JOB_H */
