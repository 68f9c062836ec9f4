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
 * Batches: from CUDA frames, and boxes in them, to a model's input.
 *
 * One call converts N items into consecutive slots of the caller's GPU memory. An item is a box in
 * one of the call's sources. Its slot gets what the convert_cuda filter gives for that box with
 * subpixel=1 and tensor=1, within the filter's accuracy. No filter graph is needed.
 *
 * @code
 * av_convert_cuda_alloc(&ctx, device, "gbrpf32le:224:224:mean=0.5:std=0.25");
 *
 * AVConvertCUDASource source = { sizeof(source), frame };
 * AVConvertCUDABatch batch   = { sizeof(batch), &source, .nb_sources = 1, .nb_items = 32,
 *                                .device_boxes = detections, .box_stride = 6 * sizeof(float),
 *                                .output = tensor, .output_size = tensor_bytes };
 * av_convert_cuda_batch(ctx, &batch, stream);
 * @endcode
 *
 * Device addresses are CUdeviceptr values and streams are CUstream (or cudaStream_t) values,
 * spelled so that this header needs none of CUDA's.
 *
 * @par Ownership
 * A call keeps no pointer and no reference. All that it reads in host memory, frames included, has
 * been read when it returns. GPU memory is read and written later, in the stream's order, and must
 * stay allocated and otherwise unchanged until then.
 *
 * @par Streams
 * Work is queued on the stream that the call is given, and on no other. FFmpeg writes frames on the
 * stream of their device, AVCUDADeviceContext.stream, and reuses their memory there. If the two are
 * the same stream, a frame may be freed as soon as the call returns. If not, the caller orders
 * them, with events, both before and after the call.
 *
 * @par Threads
 * A context serves one thread at a time, which may use it with any streams. Contexts share nothing,
 * so any number can work at once, on the same frames too. A call leaves the thread's current CUDA
 * context as it found it.
 *
 * @par First calls, and CUDA graphs
 * The first source of each kind compiles kernels, which can take seconds until the driver has them
 * in its cache, and may allocate and wait for the stream. A kind is a pixel format with its colour
 * tags as given or guessed, its rotation, and whether fields are kept apart and Dolby Vision is
 * applied. After that no call compiles, allocates or waits, whatever its sizes, pitches, boxes and
 * counts, so it can be captured in a CUDA graph. The graph holds the addresses and the host's boxes
 * as they were, reads device_boxes anew at each launch, and is valid while the context lives.
 *
 * There is one exception. A frame whose Dolby Vision is applied sends its curves through a buffer
 * of the context. Such calls cannot be captured, and must not overlap on different streams.
 *
 * @par Errors
 * Each error but AVERROR(ENOMEM) is logged with av_log(), with its cause. AVERROR(EINVAL) is a bad
 * argument, option or colour tag. AVERROR(ENOSYS) is a pixel format or a use that is not supported,
 * and AVERROR_EXTERNAL a failure of the driver. After an error, any of the batch's slots may have
 * been written, and the context can be used again.
 *
 * @par How the structs grow
 * Zero a struct, set struct_size to its sizeof, and then set the fields that are needed: 0 is the
 * default of each. Later releases add fields only at the end, and accept every size that was ever
 * released. A larger struct than the library knows is accepted if the rest of it is zero, and is
 * otherwise AVERROR(ENOSYS). The structs have no padding.
 */

#ifndef AVFILTER_CONVERT_CUDA_H
#define AVFILTER_CONVERT_CUDA_H

#include <stdint.h>

#include "libavutil/buffer.h"

struct AVFrame;
struct CUstream_st;

/* The limits of one call. Later releases may raise them. */
#define AV_CONVERT_CUDA_MAX_ITEMS   16384
#define AV_CONVERT_CUDA_MAX_SOURCES 1024
/** A box's side over the same side of a slot. A box in GPU memory counts as its whole source. */
#define AV_CONVERT_CUDA_MAX_REDUCTION 256

typedef struct AVConvertCUDA AVConvertCUDA;

/**
 * Make a context. It compiles nothing yet.
 *
 * The options are the filter's, with its positional format:w:h, and without the escaping that a
 * graph's description needs. These differ:
 *
 * - w and h, or s, must be given, as numbers.
 * - format is RGB in any order or gray, with or without alpha, of bytes or of floats; gbrpf32le
 *   by default. It gives the channels, and the defaults of the next two. Planar formats are in the
 *   order RGBA.
 * - layout is nchw or nhwc. So bgr24:layout=nchw gives planes of B, G and R.
 * - element is uint8, float16, bfloat16 or float32.
 * - Options with no meaning here are refused by name: crop_*, force_*, reset_sar, passthrough,
 *   out_chroma_loc, those of Bayer input, tensor=0, subpixel=0 and peak_source=measure.
 *
 * @param ctx     receives the context, or NULL on failure
 * @param device  a CUDA AVHWDeviceContext, of which the context takes a reference of its own. NULL
 *                means the thread's current CUDA context, which must then outlive this one.
 * @return 0, AVERROR(ENOSYS) if libavfilter was built without convert_cuda, or another negative
 *         error code
 */
int av_convert_cuda_alloc(AVConvertCUDA **ctx, AVBufferRef *device, const char *options);

/** Free the context and set the pointer to NULL. Work queued with it must have finished. */
void av_convert_cuda_free(AVConvertCUDA **ctx);

enum AVConvertCUDALayout {
    AV_CONVERT_CUDA_NCHW = 0,
    AV_CONVERT_CUDA_NHWC = 1,
};

enum AVConvertCUDAElement {
    AV_CONVERT_CUDA_UINT8    = 0,
    AV_CONVERT_CUDA_FLOAT16  = 1,
    AV_CONVERT_CUDA_BFLOAT16 = 2,
    AV_CONVERT_CUDA_FLOAT32  = 3,
};

enum AVConvertCUDAProperty {
    AV_CONVERT_CUDA_WIDTH      = 0, ///< of a slot, with the padding of align_w
    AV_CONVERT_CUDA_HEIGHT     = 1,
    AV_CONVERT_CUDA_CHANNELS   = 2,
    AV_CONVERT_CUDA_LAYOUT     = 3, ///< an AVConvertCUDALayout
    AV_CONVERT_CUDA_ELEMENT    = 4, ///< an AVConvertCUDAElement
    AV_CONVERT_CUDA_SLOT_BYTES = 5, ///< slots have no gaps, within or between them
};

/** @return what the options made of that property, or AVERROR(EINVAL) for an unknown one */
int64_t av_convert_cuda_query(const AVConvertCUDA *ctx, enum AVConvertCUDAProperty property);

/** A picture in the memory of the context's GPU, in any format that the filter reads. */
typedef struct AVConvertCUDASource {
    uint64_t struct_size; ///< the same for all sources of an array

    /**
     * An AV_PIX_FMT_CUDA frame of the same CUDA context. Its tags, side data, pixel aspect and crop
     * fields are read as the filter reads them. If it is set, the fields below are ignored.
     */
    const struct AVFrame *frame;

    const char *format; ///< the name of a pixel format, such as "nv12" or "bgr24"
    uint64_t data[4];   ///< the device address of each plane's top row, with any alignment
    int32_t pitch[4];   ///< in bytes, from one row to the next; may be negative
    int32_t width, height;

    /* Code points of H.273, as in libavutil's enums. 0 is unknown, and is guessed as in the filter.
     * An in_ option overrides each. */
    int32_t matrix;          ///< 1 is BT.709, 6 BT.601 and 9 BT.2020
    int32_t primaries;       ///< 1 is BT.709 and 9 BT.2020
    int32_t transfer;        ///< 1 is BT.709, 16 PQ and 18 HLG
    int32_t range;           ///< an AVColorRange: 1 is limited and 2 full
    int32_t chroma_location; ///< an AVChromaLocation: 1 is left and 2 centred

    int32_t display_rotation;       ///< for rotate=auto: degrees anticlockwise, as ffprobe prints
    int32_t aspect_num, aspect_den; ///< the shape of a pixel, for letterbox; 0 is square
} AVConvertCUDASource;

/**
 * What became of an item. The point (x, y) of its slot shows the point of its source at
 * box[0] + (x - picture[0]) * (box[2] - box[0]) / (picture[2] - picture[0]), and likewise down.
 * The box is in the upright picture, so for a whole source it tells that picture's size.
 * All is 0 for an item of nothing but padding. This struct never grows.
 */
typedef struct AVConvertCUDAPlacement {
    float box[4];       ///< left, top, right and bottom, as clipped to the source
    int32_t picture[4]; ///< where that lies in the slot; padding is outside
} AVConvertCUDAPlacement;

/**
 * A box is four floats: left, top, right and bottom, in pixels, where pixel i covers i to i + 1.
 * Fractions count, to the nearest 2^-24. Boxes speak of the upright picture: after a frame's crop
 * fields, rotate and the flips.
 *
 * A box is clipped to its source, and what is left fills the slot, or is letterboxed in it. If
 * nothing is left, or the box is reversed or not finite, the whole slot is pad_color. No values can
 * cause an access outside the source. 0, 0, FLT_MAX, FLT_MAX is the whole of any source.
 */
typedef struct AVConvertCUDABatch {
    uint64_t struct_size;

    /** They may differ in size, format and tags. */
    const AVConvertCUDASource *sources;
    int32_t nb_sources; ///< 1 to AV_CONVERT_CUDA_MAX_SOURCES
    int32_t nb_items;   ///< up to AV_CONVERT_CUDA_MAX_ITEMS; with 0, no other field is read

    /** Each item's box. Set at most one of these two. With neither, items are whole sources. */
    const float *boxes;
    uint64_t device_boxes; ///< a multiple of 4; read on the GPU, after earlier work on the stream
    uint64_t box_stride;   ///< in bytes: a multiple of 4, from 16 to 2^30; 0 means 16

    /**
     * Each item's index in sources. Set at most one of these two. With neither, nb_items must be a
     * multiple of nb_sources, and each source in turn has an equal run of the items. An index that
     * names no source, such as -1, gives padding.
     */
    const int32_t *source_indices;
    uint64_t device_source_indices; ///< a multiple of 4; it needs device_boxes

    /**
     * The device address of the first slot: a multiple of 16, or of the largest power of two that
     * divides a slot's bytes. Any slot of an allocation will do.
     */
    uint64_t output;
    uint64_t output_size; ///< the bytes there, at least nb_items slots; only those are written

    /** If set, it has nb_items placements when the call returns. It cannot go with device_boxes. */
    AVConvertCUDAPlacement *placements;
    uint64_t device_placements; ///< if set, a multiple of 4, where the GPU writes the same
} AVConvertCUDABatch;

/**
 * Queue a batch on a stream. This does not wait.
 *
 * Up to 16 sources of one kind share a launch, unless their HDR metadata differs. A launch takes
 * 80 items, or any number if it has all the sources, with device_boxes and no source_indices.
 *
 * If a context's first call has no boxes and sources of one size, it also compiles a kernel for
 * just that, which is faster. Whole sources of that kind and size then have launches of their
 * own, and their last bit may differ from that of the same picture given as a box.
 *
 * @param stream  a stream of the context's CUDA context; NULL is its default stream
 * @return 0 or a negative error code
 */
int av_convert_cuda_batch(AVConvertCUDA *ctx, const AVConvertCUDABatch *batch,
                          struct CUstream_st *stream);

#endif /* AVFILTER_CONVERT_CUDA_H */
