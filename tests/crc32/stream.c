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
#include <string.h>

#include "libavcodec/avcodec.h"
#include "libavutil/imgutils.h"

#include "reference.h"
#include "stream.h"

static char messages[1 << 16];
static int nb_errors;

int microseconds_between_packets;
static int64_t now;

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for a replacement
int64_t __wrap_av_gettime_relative(void)
{
    return now;
}

void stream_add(Stream *s, AVPacket *pkt, int64_t size, uint32_t crc)
{
    CHECK(s->count < MAX_PACKETS);
    s->packets[s->count] = pkt;
    s->sizes[s->count]   = size;
    s->crcs[s->count++]  = crc;
}

void stream_add_bytes(Stream *s, int algorithm, const uint8_t *data, int size)
{
    stream_add(s, packet_over(data, size, s->count), size, reference_crc(algorithm, data, size));
}

static AVPacket *wrap(const AVFrame *frame)
{
    AVCodecContext *encoder =
        avcodec_alloc_context3(avcodec_find_encoder_by_name("wrapped_avframe"));
    AVPacket *pkt = av_packet_alloc();

    CHECK(encoder && pkt);
    encoder->time_base = (AVRational){ 1, 25 };
    encoder->pix_fmt   = AV_PIX_FMT_GRAY8; // the encoder does not look
    encoder->width = encoder->height = 1;
    CHECK_OK(avcodec_open2(encoder, NULL, NULL));
    CHECK_OK(avcodec_send_frame(encoder, frame));
    CHECK_OK(avcodec_receive_packet(encoder, pkt));
    avcodec_free_context(&encoder);
    pkt->flags |= AV_PKT_FLAG_TRUSTED;
    return pkt;
}

static AVFrame *upload(AVFrame *frame, AVBufferRef *device)
{
    AVBufferRef *pool = av_hwframe_ctx_alloc(device);
    AVFrame *uploaded = av_frame_alloc();
    AVHWFramesContext *frames;

    CHECK(pool && uploaded);
    frames            = (AVHWFramesContext *)pool->data;
    frames->format    = AV_PIX_FMT_CUDA;
    frames->sw_format = frame->format;
    // Larger than the picture, as a decoder's pool is
    frames->width  = frame->width + 4;
    frames->height = frame->height + 4;
    CHECK_OK(av_hwframe_ctx_init(pool));
    CHECK_OK(av_hwframe_get_buffer(pool, uploaded, 0));
    CHECK_OK(av_hwframe_transfer_data(uploaded, frame, 0));
    uploaded->width  = frame->width;
    uploaded->height = frame->height;
    av_buffer_unref(&pool);
    av_frame_free(&frame);
    return uploaded;
}

AVFrame *stream_add_frame(Stream *s, int algorithm, AVBufferRef *device, enum AVPixelFormat format,
                          int width, int height)
{
    const int size  = av_image_get_buffer_size(format, width, height, 1);
    uint8_t *packed = malloc(size);
    AVFrame *frame  = av_frame_alloc();

    CHECK(frame && packed);
    frame->format = format;
    frame->width  = width;
    frame->height = height;
    CHECK_OK(av_frame_get_buffer(frame, 0));
    random_fill(frame->buf[0]->data, frame->buf[0]->size);
    CHECK_OK(av_image_copy_to_buffer(packed, size, (const uint8_t *const *)frame->data,
                                     frame->linesize, format, width, height, 1));
    if (device)
        frame = upload(frame, device);
    frame->pts = s->count;
    stream_add(s, wrap(frame), size, reference_crc(algorithm, packed, size));
    av_frame_free(&frame);
    free(packed);
    return (AVFrame *)s->packets[s->count - 1]->data;
}

void stream_free(Stream *s)
{
    while (s->count)
        av_packet_free(&s->packets[--s->count]);
}

static void check_unchanged(const AVPacket *out, const AVPacket *in)
{
    CHECK(out->data == in->data);
    CHECK_EQUAL(out->size, in->size);
    CHECK_EQUAL(out->pts, in->pts);
    CHECK_EQUAL(out->dts, in->dts);
    CHECK_EQUAL(out->duration, in->duration);
    CHECK_EQUAL(out->flags, in->flags);
}

Outcome stream_run(const Stream *s, AVBSFContext *bsf)
{
    static AVPacket pkt; // not allocated, since allocations may be made to fail
    Outcome outcome = { 0 };
    int64_t held    = 0;
    int received    = 0, ret;

    for (int sent = 0; sent <= s->count; sent++) {
        if (sent < s->count) {
            while (av_packet_ref(&pkt, s->packets[sent]) < 0)
                av_log(NULL, AV_LOG_ERROR, "The test's own allocation failed.\n");
            held += s->sizes[sent];
        }
        now += microseconds_between_packets;
        CHECK_OK(av_bsf_send_packet(bsf, sent < s->count ? &pkt : NULL));
        while ((ret = av_bsf_receive_packet(bsf, &pkt)) !=
               (sent < s->count ? AVERROR(EAGAIN) : AVERROR_EOF)) {
            if (ret < 0) {
                if (!outcome.errors++)
                    outcome.first_error_at = received;
                CHECK(outcome.errors <= s->count + 2);
                continue;
            }
            CHECK(received < FFMIN(sent + 1, s->count));
            held -= s->sizes[received];
            check_unchanged(&pkt, s->packets[received++]);
            av_packet_unref(&pkt);
        }
        outcome.most_held       = FFMAX(outcome.most_held, FFMIN(sent + 1, s->count) - received);
        outcome.most_bytes_held = FFMAX(outcome.most_bytes_held, held);
    }
    CHECK_EQUAL(received, s->count);
    CHECK_EQUAL(av_bsf_receive_packet(bsf, &pkt), AVERROR_EOF);
    return outcome;
}

Outcome stream_run_chain(const Stream *s, const char *chain)
{
    const AVPacket *first = s->packets[0];
    const int wrapped     = s->count && first->flags & AV_PKT_FLAG_TRUSTED;
    AVBSFContext *bsf;
    Outcome outcome;

    CHECK_OK(filter_try_open(&bsf, chain, wrapped ? AV_CODEC_ID_WRAPPED_AVFRAME : AV_CODEC_ID_H264,
                             wrapped ? ((const AVFrame *)first->data)->format : AV_PIX_FMT_NONE));
    outcome = stream_run(s, bsf);
    av_bsf_free(&bsf);
    return outcome;
}

int stream_check_list(const Stream *s, const char *path)
{
    FILE *file = fopen(path, "r");
    int count = 0, next = 0;
    char line[256];
    Row row;

    CHECK(file);
    while (fgets(line, sizeof(line), file)) {
        if (*line == '#' || !strchr(line, '\n'))
            continue;
        CHECK(parse_row(&row, line) && row.index >= next && row.index < s->count);
        if (row.size != s->sizes[row.index] || row.crc != s->crcs[row.index])
            FAIL("expected %lld bytes and %08x: %s", (long long)s->sizes[row.index],
                 s->crcs[row.index], line);
        CHECK_EQUAL(row.dts, s->packets[row.index]->dts);
        CHECK_EQUAL(row.pts, s->packets[row.index]->pts);
        CHECK_EQUAL(row.duration, s->packets[row.index]->duration);
        next = (int)row.index + 1;
        count++;
    }
    fclose(file);
    return count;
}

const char *read_text(const char *path)
{
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");

    CHECK(file);
    text[fread(text, 1, sizeof(text) - 1, file)] = 0;
    fclose(file);
    return text;
}

void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "wb");

    CHECK(file && fputs(text, file) >= 0 && !fclose(file));
}

static void keep_message(void *context, int level, const char *format, va_list args)
{
    size_t used;

    if (level > AV_LOG_INFO)
        return;
    used = strlen(messages);
    vsnprintf(messages + used, sizeof(messages) - used, format, args);
    nb_errors += level <= AV_LOG_ERROR;
}

void log_capture(void)
{
    av_log_set_callback(keep_message);
    messages[0] = 0;
    nb_errors   = 0;
}

const char *log_text(void)
{
    return messages;
}

int log_errors(void)
{
    return nb_errors;
}
