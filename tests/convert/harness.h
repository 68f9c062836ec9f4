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
 * What the tests of convert_cuda are written with. They see the filter only through libavfilter.
 */

#ifndef TESTS_CONVERT_HARNESS_H
#define TESTS_CONVERT_HARNESS_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "libavfilter/avfilter.h"
#include "libavfilter/buffersink.h"
#include "libavutil/avstring.h"
#include "libavutil/hwcontext.h"

#include "lib/check.h"
#include "reference.h"

#define HAVE_LINK_SIDE_DATA (LIBAVUTIL_VERSION_MAJOR >= 60)

#define COUNT(array)   ((int)FF_ARRAY_ELEMS(array))
#define TEXT_SIZE      768
#define PRINTF_LIKE(n) __attribute__((format(printf, n, (n) + 1)))

/* The tags of two kinds of HDR picture, and the options that make them SDR. */
#define HDR10  "matrix=bt2020nc range=tv loc=topleft primaries=bt2020 transfer=smpte2084"
#define HLG    "matrix=bt2020nc range=tv primaries=bt2020 transfer=arib-std-b67"
#define TO_SDR "out_primaries=bt709:out_transfer=bt709"

/* harness_report.c */

/** Formats into a buffer that lasts to the end of the enclosing block. */
#define TEXT(...) append((char[TEXT_SIZE]){ 0 }, __VA_ARGS__)
PRINTF_LIKE(2) char *append(char text[TEXT_SIZE], const char *format, ...);

/** Both fail the test when it ends, so that one run shows every mismatch. */
PRINTF_LIKE(1) void report_failure(const char *format, ...);
#define CHECK_NEAR(actual, expected, tolerance) \
    check_near(__FILE__, __LINE__, #actual, actual, expected, tolerance)
void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance);
int failure_count(void);
/** Names what is running, for the report of a failure or an abort. */
void set_current_case(const char *description, const char *filters);
void print_current_case(void);

/* harness_random.c */

typedef struct Random {
    uint64_t state;
} Random;

/** The generator of a test's nth case. $TEST_SEED gives every test other cases. */
Random random_for_case(const char *test, int n);
uint32_t random_bits(Random *random);
/** From low to high, both included. */
int random_int(Random *random, int low, int high);
double random_real(Random *random, double low, double high);
/** True one time in n. */
int one_in(Random *random, int n);
#define PICK(random, array) ((array)[random_int(random, 0, COUNT(array) - 1)])
long number_from_environment(const char *name, long fallback);

/* harness_formats.c */

/** Whether the filter is documented to take the format. */
int format_is_supported(const AVPixFmtDescriptor *desc);
/** These three leave out Bayer and XYZ, which not every option or other format suits. */
int format_count(void);
/** The formats, repeating for ever. */
const AVPixFmtDescriptor *format_at(int n);
const AVPixFmtDescriptor *random_format(Random *random);
int plane_rows(const AVPixFmtDescriptor *desc, int plane, int height);

/* harness_hdr.c */

/** As the PQ signal. */
double pq_of_nits(double nits);
/**
 * Gives a frame Dolby Vision of profile 5, 7 or 8, for a base layer of 10 bits. With the seed 0 the
 * curves have the kinds that real streams have: luma in 8 pieces, and chroma in one, which in
 * profile 8 is of the third order of MMR. Other seeds draw any kinds; odd ones may jump at their
 * pivots.
 */
AVDOVIMetadata *attach_rpu(AVFrame *frame, int profile, int seed);
void set_level_1(AVDOVIMetadata *rpu, double peak, double average);
void attach_hdr10_plus(AVFrame *frame, double peak, double average);

/* harness_lut.c */

/**
 * Writes a .cube file, and returns its path. The model reads each path only once.
 * @param header  lines that follow the sizes, of which one may be 0
 */
const char *write_lut(const char *path, int curve_size, int cube_size, const char *header);

/* harness_picture.c */

/**
 * A host frame from "FORMAT WxH [KEY=VALUE...]". Bits that hold no sample are junk.
 *
 * Tags: matrix, range, loc, primaries, transfer, alpha (by libavutil's names), interlaced=1,
 * sar=N:D, crop=LEFT,TOP,RIGHT,BOTTOM, pts in 1/25 s, and the peaks cll and mastering in nits.
 * HDR side data: rpu=5, 8 or 7, and rpu_seed=N for attach_rpu(); level1=PEAK,AVERAGE in that, and
 * hdr10plus=PEAK,AVERAGE, in nits; ambient=1.
 * A display matrix: display=DEGREES, clockwise, and with mirrored=1 a horizontal flip after that.
 * Samples: noise from seed=N, times level=X about black, with alpha from least_alpha=X up; or
 * flat=A,B,C,D in stored units. The keys layout and padding are for upload().
 */
AVFrame *picture(const char *description);
/** The value of a key, up to the next space; or NULL. */
const char *picture_key(const char *description, const char *key);

typedef double Painter(int component, int x, int y);
/** Replaces all samples, and zeroes the other bits. */
void paint(AVFrame *frame, Painter *painter);
double sample(const AVFrame *frame, int component, int x, int y);
/** The least, mean and greatest sample of a component. */
typedef struct Spread {
    double least, mean, greatest;
} Spread;
Spread spread(const AVFrame *frame, int component);
/** Checks that each component has one value throughout; expected lists them with commas. */
void check_flat(const AVFrame *frame, const char *expected, double tolerance);
/** Compares values, so the formats may differ. */
int same_samples(const AVFrame *a, const AVFrame *b);

/* harness_device.c */

/** The one device of this process. */
AVBufferRef *shared_device(void);
void release_shared_device(void);
AVBufferRef *new_frames_context(AVBufferRef *device, enum AVPixelFormat format, int w, int h);

/**
 * Copies a host frame to a device, with junk around its rows. The description's layout is
 * - pool: FFmpeg's own, the default;
 * - aligned: each plane on its own, with pointer and pitch some multiple of 16;
 * - tight: aligned, but the allocation ends with the last sample;
 * - awkward: any pointer and pitch, and the allocation ends with the last sample;
 * - flipped: awkward, with negative pitches.
 * With padding=BYTE the junk is that byte.
 */
AVFrame *upload(AVBufferRef *device, const AVFrame *host, const char *description);
/** Takes the frame's tags along. It does not depend on the patched transfer code. */
AVFrame *download(const AVFrame *frame);
/** Whether all the memory behind a frame from upload() is as it was left. */
int upload_is_intact(const AVFrame *frame);
/** Fills the frame that a pool will hand out next with a known byte, and returns its address. */
const uint8_t *prime_pool(AVBufferRef *frames);
/** Whether that byte is still everywhere outside the picture. */
int padding_is_intact(const AVFrame *frame);

/* harness_graph.c */

typedef struct Graph {
    AVFilterGraph *graph;
    AVFilterContext *source, *sink;
    AVFilterGraphSegment *segment;
} Graph;

/** buffer -> filters -> buffersink, set up for frames like first. Close it even after an error. */
int graph_open(Graph *graph, const AVFrame *first, const char *filters);
/** The two halves of graph_open(). No code of the filters runs in the first. */
int graph_parse(Graph *graph, const AVFrame *first, const char *filters);
int graph_start(Graph *graph);
/** Sends one frame and takes one. */
int graph_run(Graph *graph, const AVFrame *in, AVFrame **out);
void graph_close(Graph *graph);

/* harness_heap.c */

/** How many blocks of host memory FFmpeg and the test hold. */
long heap_blocks(void);
/** Makes FFmpeg's nth allocation from now fail; 0 none. Returns whether the last order struck. */
int heap_fail(long n);

/* harness_log.c */

void log_capture(void);
void log_clear(void);
/** Counts what convert_cuda logged at that level or a graver one, with those whole words in it. */
int log_count(int level, const char *text);
/** The same for all that anything logged. */
int log_count_any(int level, const char *text);
void log_print(void);

/* harness_conversion.c */

/** A conversion in progress. Any error in these functions fails the test. */
typedef struct Conversion {
    Graph graph;
    AVFrame *host_in, *in, *out, *host_out;
} Conversion;

/** Whether the filters get a frame like that through. For cases that should not. */
int runs(const char *description, const char *filters);
/** Checks that those options of convert_cuda fail, with an error that has those words. */
void check_refusal(const char *description, const char *options, const char *words);
/** The first half of start_graph(): it sends no frame, and returns an error. Finish it anyway. */
int open_conversion(Conversion *conversion, AVFrame *host, const char *description,
                    const char *filters);
/** Opens filters, and runs host through them. Takes host over; NULL means picture(description). */
Conversion start_graph(AVFrame *host, const char *description, const char *filters);
/** The same with the options of one convert_cuda. */
Conversion start(const char *description, const char *options);
/** Runs one more picture through. */
void feed(Conversion *conversion, const char *description);
/** The same with host, which it takes over. */
void feed_frame(Conversion *conversion, AVFrame *host, const char *description);
/** The first half of feed_frame(): it drops the last frames, and sets only host_in and in. */
void load_frame(Conversion *conversion, AVFrame *host, const char *description);
void finish(Conversion *conversion);
/** Converts host, which it frees, and returns the result on the host. */
AVFrame *convert(AVFrame *host, const char *options);

/** Sends a filter command to convert_cuda, and returns its status. */
int command_filter(const Conversion *conversion, const char *name, const char *value);

/** Holds the samples and tags of out to the reference. Both frames are on the host. */
void check_job(const RefJob *job, const AVFrame *in, const AVFrame *out);
/** Holds the last frame to the reference under those options, as if it were the first. */
void check_result(const Conversion *conversion, const char *options);
/** Checks whether the last frame has that side data, and the output link too where links can. */
void check_side_data(const Conversion *conversion, enum AVFrameSideDataType type, int kept);
/** Runs a whole case so, and checks that nothing but the output picture was written. */
void check_case(const char *description, const char *options);

/* harness_case.c */

/** A random case under construction. */
typedef struct Case {
    Random random;
    const AVPixFmtDescriptor *in, *out;
    int w, h; ///< of the upright input
    char picture[TEXT_SIZE], options[TEXT_SIZE];
} Case;

extern const char *const kernel_names[5], *const location_names[6], *const curve_names[7];

/** Options for the eight orientations: the identity, three mirrorings, and four quarter turns. */
#define TURNS              8
#define FIRST_QUARTER_TURN 4
extern const char *const turn_options[TURNS];

/** Starts with a random layout and content. */
Case case_of_size(Random random, const AVPixFmtDescriptor *in, const AVPixFmtDescriptor *out, int w,
                  int h);
/** The same with a random size, up to 600x140. */
Case case_begin(Random random, const AVPixFmtDescriptor *in, const AVPixFmtDescriptor *out);
/** The same for a test's nth case, between any two formats. */
Case case_of_random_formats(const char *test, int n);
/** Adds tags and options of matrix, range, chroma, alpha, storage and the picture controls. */
void case_add_sample_options(Case *c);
/** Adds one of several LUTs, which it writes. Call it before case_add_sample_options(). */
void case_add_lut(Case *c);
/** Adds one of turn_options. Call it before case_add_geometry(). */
void case_add_turn(Case *c, int turn);
/** The same, one time in n, for any but the identity. */
void case_maybe_turn(Case *c, int n);
/** Adds a crop, a resize or both. */
void case_add_geometry(Case *c);
/** Adds a turn one time in n, geometry half of the time, and the sample options. */
void case_add_the_rest(Case *c, int n);

#endif /* TESTS_CONVERT_HARNESS_H */
