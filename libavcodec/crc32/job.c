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

#include <inttypes.h>

#include "libavutil/frame.h"
#include "libavutil/hwcontext.h"
#include "libavutil/imgutils.h"
#include "libavutil/pixdesc.h"

#include "job.h"

/** Why the packet's bytes cannot be taken for a live AVFrame, or NULL. */
static const char *distrust(const AVPacket *pkt)
{
    const AVFrame *frame = (const AVFrame *)pkt->data;

    if (!(pkt->flags & AV_PKT_FLAG_TRUSTED))
        return "lacks AV_PKT_FLAG_TRUSTED";
    /* The flag survives any filter. But one that writes copies the encoder's read-only packet
     * first, and a picture's extended_data still points into the original. */
    if (!pkt->buf || pkt->data != pkt->buf->data || pkt->size < (int)sizeof(*frame) ||
        frame->extended_data != frame->data)
        return "was copied or altered; put crc32 before the filter that did it";
    return NULL;
}

static int locate_planes(CRC32Message *message, const AVFrame *frame, enum AVPixelFormat format)
{
    const AVPixFmtDescriptor *desc = av_pix_fmt_desc_get(format);
    int row_bytes[4];

    if (av_image_get_buffer_size(format, frame->width, frame->height, 1) < 0 ||
        av_image_fill_linesizes(row_bytes, format, frame->width) < 0)
        return AVERROR(EINVAL);
    if (desc->flags & AV_PIX_FMT_FLAG_PAL)
        row_bytes[1] = AVPALETTE_SIZE;

    for (int i = 0; i < CRC32_MAX_PLANES && row_bytes[i]; i++) {
        const int shift   = i == 1 || i == 2 ? desc->log2_chroma_h : 0;
        const int palette = i == 1 && desc->flags & AV_PIX_FMT_FLAG_PAL;
        const int rows    = palette ? 1 : AV_CEIL_RSHIFT(frame->height, shift);

        if (!frame->data[i])
            return AVERROR(EINVAL);
        message->planes[i] =
            (CRC32Plane){ (uintptr_t)frame->data[i], frame->linesize[i], row_bytes[i], rows };
        message->size += (uint64_t)row_bytes[i] * rows;
    }
    return 0;
}

static int locate_frame(CRC32Job *job, void *log)
{
    const AVFrame *frame = (const AVFrame *)job->packet->data;
    const char *reason   = distrust(job->packet);
    enum AVPixelFormat format;
    int ret;

    if (reason) {
        av_log(log, AV_LOG_ERROR, "Packet %" PRId64 " wraps a frame, but %s.\n", job->index,
               reason);
        return AVERROR(EPERM);
    }
    format = frame->format;
    if (format == AV_PIX_FMT_CUDA && frame->hw_frames_ctx) {
        const AVHWFramesContext *frames = (const AVHWFramesContext *)frame->hw_frames_ctx->data;

        job->device = frames->device_ref;
        job->mapped = frame->buf[0] && !frame->buf[0]->size; // NVDEC gives it no memory of its own
        format      = frames->sw_format;
    }
    ret = locate_planes(&job->message, frame, format);
    if (ret < 0)
        av_log(log, AV_LOG_ERROR,
               "Packet %" PRId64 " is not a picture in host or CUDA memory (%dx%d, %s).\n",
               job->index, frame->width, frame->height,
               (const char *)av_x_if_null(av_get_pix_fmt_name(format), "no format"));
    return ret;
}

int ff_crc32_job_locate(CRC32Job *job, int wrapped, void *log)
{
    const AVPacket *pkt = job->packet;

    if (wrapped)
        return locate_frame(job, log);
    job->message = (CRC32Message){
        .planes = { { .address = (uintptr_t)pkt->data, .row_bytes = pkt->size, .rows = 1 } },
        .size   = pkt->size,
    };
    return 0;
}
