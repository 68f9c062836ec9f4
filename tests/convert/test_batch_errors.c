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
 * Batches: what is refused, with which error and message, and how the structs may grow.
 */

#include "harness_batch.h"

/** A call that is right until a test spoils it. */
typedef struct Fixture {
    Converter converter;
    Items items;
    Call call;
    AVConvertCUDABatch batch;
    AVConvertCUDASource sources[2]; ///< a frame and plain pointers
} Fixture;

static void restore(Fixture *f)
{
    memcpy(f->sources, f->items.sources, sizeof(f->sources));
    f->batch         = f->call.batch;
    f->batch.sources = f->sources;
}

static void set_up(Fixture *f, const char *options, int way)
{
    *f = (Fixture){ open_converter(options) };
    add_source(&f->items, "nv12 32x16");
    add_source(&f->items, "nv12 32x16 plain=1 seed=1");
    for (int i = 0; i < 4; i++)
        add_item(&f->items, i / 2, (float)i, 1, 20, 12.5F);
    f->call = prepare_call(&f->converter, &f->items, way);
    restore(f);
}

/** The context must have come through all refusals. */
static void tear_down(Fixture *f)
{
    CHECK_OK(run_call(&f->call));
    check_call(&f->call);
    free_call(&f->call);
    free_items(&f->items);
    close_converter(&f->converter);
}

static void check_error(int status, int expected, const char *words)
{
    if (status >= 0 || (expected && status != expected)) {
        report_failure("the result is '%s', not '%s'", av_err2str(status), av_err2str(expected));
    } else if (!log_count(AV_LOG_ERROR, words)) {
        report_failure("no error names '%s'", words);
        log_print();
    }
}

static void check_refused(Fixture *f, const char *change, int expected, const char *words)
{
    set_current_case(change, f->converter.options);
    log_clear();
    check_error(av_convert_cuda_batch(f->converter.ctx, &f->batch, NULL), expected, words);
    restore(f);
}

/** Makes a change to the fixture f, for one call. An error of 0 is any. */
#define REFUSED(change, error, words) ((change), check_refused(&f, #change, error, words))
#define INVALID(change, words)        REFUSED(change, AVERROR(EINVAL), words)

TEST(batch_refuses_options_by_name)
{
    static const char *const cases[][2] = {
        { "rgb24:8:8:crop_w=4", "crop_w" },
        { "rgb24:8:8:crop_h=4", "crop_h" },
        { "rgb24:8:8:crop_x=0", "crop_x" },
        { "rgb24:8:8:crop_y=0", "crop_y" },
        { "rgb24:8:8:force_original_aspect_ratio=decrease", "force_original_aspect_ratio" },
        { "rgb24:8:8:force_divisible_by=2", "force_divisible_by" },
        { "rgb24:8:8:reset_sar=1", "reset_sar" },
        { "rgb24:8:8:passthrough=0", "passthrough" },
        { "rgb24:8:8:passthrough=1", "passthrough" },
        { "rgb24:8:8:out_chroma_loc=left", "out_chroma_loc" },
        { "rgb24:8:8:tensor=0", "tensor" },
        { "rgb24:8:8:subpixel=0", "subpixel" },
        { "rgb24:8:8:peak_source=measure", "peak_source" },
        { NULL, "w" },
        { "", "w" },
        { "rgb24", "w" },
        { "rgb24:8", "h" },
        { "rgb24:iw/2:8", "w" },
        { "rgb24:8:-1", "h" },
        { "rgb24:0:8", "w" },
        { "rgb24:16385:8", "w" },
        { "rgb24:s=8x8:w=8", "w" },
        { "rgb24:16384:8:align_w=5", "align_w" },
        { "224:224", "format" },
        { "nv12:8:8", "format" },
        { "yuv444p:8:8", "format" },
        { "rgb48le:8:8", "format" },
        { "rgb565le:8:8", "format" },
        { "pal8:8:8", "format" },
        { "rgb24:8:8:layout=chwn", "layout" },
        { "rgb24:8:8:element=int8", "element" },
        { "rgb24:8:8:mean=0.5", "mean" },
        { "gbrpf32le:8:8:element=uint8:gain=255", "gain" },
        { "gbrpf32le:8:8:std=0", "std" },
        { "rgb24:8:8:rotate=45", "rotate" },
        { "rgb24:8:8:hue=nan", "hue" },
        { "rgb24:8:8:pad_color=nonsense", "pad_color" },
        { "rgb24:8:8:nonsense=1", "nonsense" },
    };

    for (int i = 0; i < COUNT(cases); i++) {
        AVConvertCUDA *ctx = (AVConvertCUDA *)&ctx;
        int status;

        set_current_case("a batch", cases[i][0] ? cases[i][0] : "NULL");
        log_clear();
        status = av_convert_cuda_alloc(&ctx, shared_device(), cases[i][0]);
        check_error(status, 0, cases[i][1]);
        CHECK(status >= 0 || !ctx);
        av_convert_cuda_free(&ctx);
    }
}

TEST(batch_refuses_bad_arguments_from_the_host)
{
    Fixture f;

    set_up(&f, "gbrpf32le:8:4", HOST_INDICES);
    INVALID(f.batch.sources = NULL, "sources");
    INVALID(f.batch.nb_sources = 0, "nb_sources");
    INVALID(f.batch.nb_sources = -1, "nb_sources");
    INVALID(f.batch.nb_sources = AV_CONVERT_CUDA_MAX_SOURCES + 1, "nb_sources");
    INVALID(f.batch.nb_items = -1, "nb_items");
    INVALID((f.batch.nb_items = AV_CONVERT_CUDA_MAX_ITEMS + 1, f.batch.output_size = 1 << 30),
            "nb_items");
    INVALID((f.batch.nb_items = 3, f.batch.source_indices = NULL), "nb_items");
    INVALID(f.batch.box_stride = 18, "box_stride");
    INVALID(f.batch.box_stride = 12, "box_stride");
    INVALID(f.batch.box_stride = (1 << 30) + 4, "box_stride");
    INVALID(f.batch.output = 0, "output");
    INVALID(f.batch.output += 8, "output");
    INVALID(f.batch.output_size -= 1, "output_size");
    INVALID(f.batch.output_size = 0, "output_size");
    INVALID(f.batch.device_placements += 2, "device_placements");
    INVALID((f.batch.device_source_indices = f.batch.output, f.batch.source_indices = NULL),
            "device_source_indices");
    tear_down(&f);
}

TEST(batch_refuses_bad_arguments_from_the_device)
{
    AVConvertCUDAPlacement placements[4];
    Fixture f;

    set_up(&f, "gbrpf32le:7:3", DEVICE_BOXES | DEVICE_INDICES);
    INVALID(f.batch.boxes = f.call.boxes, "device_boxes");
    INVALID(f.batch.device_boxes += 2, "device_boxes");
    INVALID(f.batch.box_stride = 17, "box_stride");
    INVALID(f.batch.source_indices = f.call.indices, "device_source_indices");
    INVALID(f.batch.device_source_indices += 1, "device_source_indices");
    INVALID(f.batch.placements = placements, "placements");
    INVALID(f.batch.output += 2, "output");
    tear_down(&f);
}

TEST(batch_refuses_bad_plain_sources)
{
    Fixture f;

    set_up(&f, "rgb24:8:4", HOST_BOXES);
    INVALID(f.sources[1].format = NULL, "format");
    INVALID(f.sources[1].format = "nv13", "nv13");
    REFUSED(f.sources[1].format = "pal8", AVERROR(ENOSYS), "pal8");
    REFUSED(f.sources[1].format = "cuda", 0, "cuda");
    INVALID(f.sources[1].width = 0, "");
    INVALID(f.sources[1].height = -1, "");
    REFUSED(f.sources[1].height = INT32_MAX, 0, "");
    INVALID(f.sources[1].data[0] = 0, "");
    INVALID(f.sources[1].data[1] = 0, "");
    INVALID(f.sources[1].pitch[0] = 31, "pitch");
    INVALID(f.sources[1].pitch[1] = -31, "pitch");
    REFUSED(f.sources[1].matrix = AVCOL_SPC_SMPTE2085, 0, "in_color_matrix");
    tear_down(&f);
}

TEST(batch_refuses_bad_frames)
{
    AVFrame *host = picture("nv12 32x16"), *foreign, *overcropped;
    AVBufferRef *other;
    Fixture f;

    set_up(&f, "rgb24:8:4", HOST_BOXES);
    CHECK_OK(av_hwdevice_ctx_create(&other, AV_HWDEVICE_TYPE_CUDA, NULL, NULL, 0));
    foreign     = upload(other, host, "");
    overcropped = av_frame_clone(f.sources->frame);
    CHECK(overcropped);
    overcropped->crop_left = overcropped->crop_right = 16;
    INVALID(f.sources->frame = host, "CUDA");
    INVALID(f.sources->frame = foreign, "context");
    INVALID(f.sources->frame = overcropped, "crop");
    av_frame_free(&host);
    av_frame_free(&foreign);
    av_frame_free(&overcropped);
    av_buffer_unref(&other);
    tear_down(&f);
}

TEST(batch_refuses_what_it_cannot_convert)
{
    Items others = { 0 };
    Fixture f;

    set_up(&f, "rgba:2:1:rotate=90:out_alpha_mode=premultiplied", HOST_BOXES);
    add_source(&others, "yuva420p 32x16");
    /* These are too large only after their turn, and then only by one. */
    add_source(&others, TEXT("nv12 %dx2", AV_CONVERT_CUDA_MAX_REDUCTION + 1));
    add_source(&others, TEXT("nv12 2x%d", 2 * AV_CONVERT_CUDA_MAX_REDUCTION + 1));
    REFUSED(f.sources[1] = others.sources[0], AVERROR(ENOSYS), "out_alpha_mode");
    INVALID((f.sources[1] = others.sources[1], f.batch.boxes = NULL), "256");
    INVALID((f.sources[1] = others.sources[2], f.batch.boxes = NULL), "256");
    free_items(&others);
    tear_down(&f);
}

TEST(batch_judges_a_reduction_by_the_boxes_that_it_sees)
{
    Converter converter = open_converter("gray:2:2");
    Items items         = { 0 };

    add_source(&items, "gray 600x4");
    add_item(&items, 0, 550, 0, 590, 4);
    add_item(&items, 0, 0, 0, INFINITY, 4);
    check_items(&converter, &items, HOST_BOXES);
    for (int way = DEVICE_BOXES; way >= HOST_BOXES; way--) {
        Call call = prepare_call(&converter, &items, way);

        log_clear();
        check_error(run_call(&call), AVERROR(EINVAL), "256");
        CHECK(output_is_untouched(&call));
        free_call(&call);
        add_item(&items, 0, 0, 0, 2 * AV_CONVERT_CUDA_MAX_REDUCTION + 1, 4);
    }
    free_items(&items);
    close_converter(&converter);
}

/* Even with no letterbox an item may be empty, and the gray of its padding needs the matrix. */
TEST(batch_refuses_padding_in_an_unknown_matrix)
{
    Fixture f;

    set_up(&f, "gray:4:4:pad_color=red", HOST_BOXES);
    INVALID(f.sources[1].matrix = AVCOL_SPC_CHROMA_DERIVED_CL, "matrix");
    tear_down(&f);
}

TEST(batch_structs_can_grow)
{
    struct {
        AVConvertCUDABatch known;
        uint8_t later[16];
    } batch = { 0 };
    struct {
        AVConvertCUDASource known;
        uint8_t later[24];
    } sources[2] = { 0 };
    Fixture f;

    set_up(&f, "rgb24:8:4", HOST_BOXES);
    INVALID(f.batch.struct_size = 0, "struct_size");
    INVALID(f.batch.struct_size -= 8, "struct_size");
    INVALID(f.sources[0].struct_size = f.sources[1].struct_size = 0, "struct_size");
    INVALID(f.sources[0].struct_size -= 8, "struct_size");
    INVALID(f.sources[1].struct_size += 8, "struct_size");

    batch.known             = f.batch;
    batch.known.struct_size = sizeof(batch);
    batch.known.sources     = &sources->known;
    for (int i = 0; i < COUNT(sources); i++) {
        sources[i].known             = f.sources[i];
        sources[i].known.struct_size = sizeof(*sources);
    }
    CHECK_OK(av_convert_cuda_batch(f.converter.ctx, &batch.known, NULL));
    check_call(&f.call);
    for (int i = 0; i < 2; i++) {
        uint8_t *last = i ? &batch.later[15] : &sources[1].later[23];

        *last = 1;
        log_clear();
        check_error(av_convert_cuda_batch(f.converter.ctx, &batch.known, NULL), AVERROR(ENOSYS),
                    "");
        *last = 0;
    }
    tear_down(&f);
}

/* Bindings spell these out, so no release may move a field. */
TEST(batch_structs_keep_their_layout)
{
    if (sizeof(void *) != 8)
        check_skip("needs another build: the sizes are those of 64-bit pointers");
    CHECK_EQUAL(sizeof(AVConvertCUDAPlacement), 32);
    CHECK_EQUAL(offsetof(AVConvertCUDASource, data), 24);
    CHECK_EQUAL(offsetof(AVConvertCUDASource, width), 72);
    CHECK_EQUAL(offsetof(AVConvertCUDASource, aspect_den), 108);
    CHECK_EQUAL(offsetof(AVConvertCUDABatch, boxes), 24);
    CHECK_EQUAL(offsetof(AVConvertCUDABatch, output), 64);
    CHECK_EQUAL(offsetof(AVConvertCUDABatch, device_placements), 88);
}
