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
 * CUDA frames as the patched libavutil makes and moves them, and as NVENC expects them.
 */

#include "harness.h"
#include "standin/standin.h"

TEST(transfers_keep_odd_sizes)
{
    for (int n = 0; n < format_count(); n++) {
        const char *description = TEXT("%s 13x7 seed=%d", format_at(n)->name, n);
        AVFrame *host = picture(description), *frame = av_frame_alloc();
        AVFrame *back = reference_new_frame(host->format, host->width, host->height);
        AVBufferRef *frames =
            new_frames_context(shared_device(), host->format, host->width, host->height);

        set_current_case(description, "");
        CHECK_OK(av_hwframe_get_buffer(frames, frame, 0));
        CHECK_OK(av_hwframe_transfer_data(frame, host, 0));
        CHECK_OK(av_hwframe_transfer_data(back, frame, 0));
        if (!same_samples(host, back))
            report_failure("samples were lost");
        av_frame_free(&host);
        av_frame_free(&frame);
        av_frame_free(&back);
        av_buffer_unref(&frames);
    }
}

TEST(transfers_return_errors)
{
    static const char *const rules[] = { "cuMemcpy2D:1", "cuMemcpy2D:2", "cuStreamSynchronize:1" };
    __typeof__(standin_fail) *fail   = STANDIN(standin_fail);
    AVFrame *host = picture("nv12 16x8"), *frame = upload(shared_device(), host, "");

    for (int i = 0; i < COUNT(rules); i++) {
        fail(rules[i]);
        CHECK(av_hwframe_transfer_data(host, frame, 0) < 0);
        CHECK_EQUAL(fail(NULL), 1);
    }
    av_frame_free(&host);
    av_frame_free(&frame);
}

/* NVENC is told data[0], linesize[0] and the size of the frames context, and infers the rest. */
static void check_nvenc_layout(const AVFrame *out)
{
    const AVHWFramesContext *frames = (const AVHWFramesContext *)out->hw_frames_ctx->data;
    const int yv12                  = frames->sw_format == AV_PIX_FMT_YUV420P;
    const ptrdiff_t pitch = out->linesize[0], luma = pitch * frames->height;
    const ptrdiff_t offsets[4] = { 0, yv12 ? luma + luma / 4 : luma, yv12 ? luma : 2 * luma };

    CHECK_NEAR(frames->width, out->width, 0);
    CHECK_NEAR(frames->height, out->height, 0);
    CHECK_NEAR(pitch % 4, 0, 0);
    for (int p = 1; p < 4 && out->data[p]; p++) {
        CHECK_NEAR(out->data[p] - out->data[0], offsets[p], 0);
        CHECK_NEAR(out->linesize[p] << yv12, pitch, 0);
    }
}

TEST(layout_that_nvenc_assumes)
{
    static const char *const formats[] = {
        "yuv420p",     "nv12", "p010le", "p016le",    "nv16", "p210le",   "yuv444p",
        "yuv444p16le", "bgr0", "rgba",   "x2rgb10le", "gbrp", "gbrp16le",
    };

    for (int i = 0; i < COUNT(formats); i++) {
        Conversion conversion = start("rgb24 522x22", formats[i]);
        const uint8_t *first  = conversion.out->data[0];

        check_nvenc_layout(conversion.out);
        /* It registers at most 64 addresses, so buffers must come round again. */
        feed(&conversion, "rgb24 522x22");
        CHECK(conversion.out->data[0] == first);
        finish(&conversion);
    }
}
