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
 * A double-precision model of docs/arithmetic.md and of the filter's defaults. It shares no code
 * with the filter, and the reference*.c files need only libavutil. Frames are in host memory.
 */

#ifndef TESTS_CONVERT_REFERENCE_H
#define TESTS_CONVERT_REFERENCE_H

#include <stddef.h>

#include "libavutil/dovi_meta.h"
#include "libavutil/frame.h"
#include "libavutil/pixdesc.h"
#include "libavutil/version.h"

#define HAVE_ALPHA_MODE (LIBAVUTIL_VERSION_MAJOR >= 60)

enum RefKernel {
    REF_NEAREST,
    REF_BOX,
    REF_BILINEAR,
    REF_BICUBIC,
    REF_LANCZOS
};
enum RefCurve {
    REF_NO_CURVE,
    REF_CLIP,
    REF_BT2390,
    REF_HABLE,
    REF_REINHARD,
    REF_MOBIUS,
    REF_PERCEPTUAL
};

/** An orientation is a set of these. The transposition comes first. */
enum RefTurn {
    REF_TRANSPOSE = 1,
    REF_HFLIP     = 2,
    REF_VFLIP     = 4
};

/** After a number of a crop, this changes nothing, but makes the filter expect the crop to move. */
#define AS_IF_MOVING "+0*n"

typedef struct RefRect {
    int x, y, w, h;
} RefRect;

/** A rectangle whose edges may have fractions. */
typedef struct RefBox {
    double x, y, w, h;
} RefBox;

/** How far a crop's edges lie inside its whole pixels. Index 0 is horizontal. */
typedef struct RefInset {
    double start[2], end[2];
} RefInset;

/** What a batch makes of 32-bit floats. */
enum RefNarrowing {
    REF_NOT_NARROWED,
    REF_TO_HALF,
    REF_TO_BFLOAT
};

/** How Bayer input is read. */
typedef struct RefSensor {
    int bilinear, clips;
    double black_level, white_balance[3];
} RefSensor;

typedef struct RefLut RefLut;

/** One side of a conversion, with every default filled in. */
typedef struct RefSide {
    const AVPixFmtDescriptor *desc;
    int width, height;
    RefRect picture; ///< the crop of the input, as it is stored; what is not padding in the output
    RefInset inset;  ///< zeros unless subpixel is set
    int subpixel;    ///< it has a crop that keeps its fractions
    int turn;        ///< what makes it upright, so 0 for the output
    int matrix;      ///< AVCOL_SPC_RGB for RGB formats
    int range, chroma_loc, primaries, transfer, premultiplied;
    int was_straight; ///< the model itself has premultiplied it
    RefSensor sensor;
} RefSide;

typedef struct RefJob {
    RefSide in, out;
    int chroma_kernel, kernel, antialias, interlaced;
    int dither, clamp, curve;
    double peak, average; ///< nits; the average is 0 if it is unknown
    int measures;         ///< those two are for reference_measure() to fill in
    double linear_white;
    int xyz_white;             ///< the primaries whose white is neutral in XYZ
    const RefLut *lut;         ///< or NULL. It lasts as long as the process.
    const AVDOVIMetadata *rpu; ///< if it is applied. It belongs to the frame.
    double gain[3], mean[3], std[3];
    double hue, saturation, contrast, brightness;
    uint8_t pad_rgba[4];
    enum RefNarrowing narrowing;
    int unjudged_top, unjudged_bottom; ///< rows to leave out, when the frames are strips of others
    int unjudged_bits; ///< leave out the unused bits, which a frame that is handed on keeps
} RefJob;

/**
 * Works out what the filter must do to a frame when nothing downstream makes demands. Of the frame
 * only format, size, tags and side data are read. Sizes and crops must be plain numbers.
 *
 * @return 0, or AVERROR(EINVAL) for an option, a value or a tag that the model does not know
 */
int reference_plan(RefJob *job, const AVFrame *in, const char *options);
/** The same for any frame of a stream, whose output format and size were fixed by its first. */
int reference_plan_in_stream(RefJob *job, const AVFrame *first, const AVFrame *in,
                             const char *options);

/** What measuring remembers of earlier frames, as PQ signals. It starts as zeros. */
typedef struct RefScene {
    double peak, mean; ///< smoothed
    double last_peak, last_mean, last_deviation;
} RefScene;

/** Adds a frame to the scene, and gives the job its peak and average, if it measures. */
void reference_measure(RefJob *job, RefScene *scene, const AVFrame *in);

/**
 * Checks the format, the size, every sample and every unused bit of out, to the documented
 * accuracy. If the job's output picture is empty, all must be padding.
 *
 * @return 0 if out is right; else -1, with the worst sample described in report
 */
int reference_check(const RefJob *job, const AVFrame *in, const AVFrame *out, char *report,
                    size_t report_size);

/** The samples of one component: integer codes, or the values of floats. Free data with free(). */
typedef struct RefPlane {
    int w, h;
    double *data;
} RefPlane;

/** A plane of zeros. Aborts without memory. */
RefPlane reference_new_plane(int w, int h);
/** The descriptor of how samples are stored: for a Bayer format, that of gray. */
const AVPixFmtDescriptor *reference_stored_as(enum AVPixelFormat format);
/** Components are numbered as in that. */
RefPlane reference_blank_component(const AVFrame *frame, int component);
RefPlane reference_read(const AVFrame *frame, int component);
/** The bits that the component occupies must be zero beforehand. */
void reference_write(AVFrame *frame, int component, RefPlane plane);
/** A zeroed frame. Aborts without memory. */
AVFrame *reference_new_frame(enum AVPixelFormat format, int width, int height);

/** Where an edge of a subpixel crop lies: on the nearest 2^-24 of a pixel. */
double reference_round_edge(double edge);
double reference_from_half(uint32_t bits);

/** 0, 1 or 2, for a site of a Bayer format that is red, green or blue. */
int reference_site_colour(const AVPixFmtDescriptor *desc, int x, int y);

/** Bayer and XYZ count as RGB too. */
int reference_is_rgb(const AVPixFmtDescriptor *desc);
int reference_is_bayer(const AVPixFmtDescriptor *desc);
int reference_is_xyz(const AVPixFmtDescriptor *desc);
int reference_is_gray(const AVPixFmtDescriptor *desc);
int reference_is_yuv(const AVPixFmtDescriptor *desc);
int reference_is_float(const AVPixFmtDescriptor *desc);
int reference_is_yuvj(const AVPixFmtDescriptor *desc);
int reference_has_alpha(const AVPixFmtDescriptor *desc);
int reference_is_subsampled(const AVPixFmtDescriptor *desc);

#endif /* TESTS_CONVERT_REFERENCE_H */
