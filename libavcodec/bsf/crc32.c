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
 * CRC-32 of each packet, or of each wrapped frame, on a CUDA device.
 *
 * An error never stands in for a packet. It is returned once, and the next call goes on with
 * the packet that it was about, so a caller that carries on loses nothing and cannot loop.
 */

#include <inttypes.h>

#include "libavutil/dict.h"
#include "libavutil/mem.h"
#include "libavutil/opt.h"

#include "libavcodec/bsf.h"
#include "libavcodec/bsf_internal.h"
#include "libavcodec/crc32/queue.h"
#include "libavcodec/crc32/stage.h"
#include "libavcodec/crc32/verify.h"
#include "libavcodec/crc32/writer.h"

typedef struct CRC32Context {
    const AVClass *class;
    int algorithm, metadata, keep_going;

    CRC32Queue queue;
    CRC32Writer writer;
    CRC32Verifier verifier;

    int reported;  ///< the next packet has been listed and checked
    int postponed; ///< the first error that keep_going has held back
} CRC32Context;

static int first_error(int first, int second)
{
    return first < 0 ? first : second;
}

/** Adds to the packet's strings, which new side data would otherwise replace. */
static int attach_metadata(const CRC32Job *job)
{
    AVDictionary *strings = NULL;
    size_t size;
    uint8_t *data = av_packet_get_side_data(job->packet, AV_PKT_DATA_STRINGS_METADATA, &size);
    int ret       = av_packet_unpack_dictionary(data, size, &strings);
    char crc[9];

    snprintf(crc, sizeof(crc), "%08" PRIx32, job->crc);
    if (ret >= 0)
        ret = av_dict_set(&strings, "lavc.crc32", crc, 0);
    if (ret >= 0) {
        data = av_packet_pack_dictionary(strings, &size);
        ret  = data ? av_packet_add_side_data(job->packet, AV_PKT_DATA_STRINGS_METADATA, data, size)
                    : AVERROR(ENOMEM);
        if (ret < 0)
            av_free(data);
    }
    av_dict_free(&strings);
    return ret;
}

static int report(AVBSFContext *ctx, const CRC32Job *job)
{
    CRC32Context *s = ctx->priv_data;
    int ret         = job->error;

    if (ret < 0)
        av_log(ctx, AV_LOG_ERROR, "Packet %" PRId64 " has no sum.\n", job->index);
    else if (s->metadata && (ret = attach_metadata(job)) < 0)
        av_log(ctx, AV_LOG_ERROR, "Cannot attach metadata to packet %" PRId64 ".\n", job->index);
    ret = first_error(ret, ff_crc32_writer_add(&s->writer, job));
    ret = first_error(ret, ff_crc32_verifier_check(&s->verifier, job));
    s->writer.damaged |= s->verifier.faults > 0;
    return ret;
}

/** What to return now for a status. */
static int postpone(CRC32Context *s, int status)
{
    if (!s->keep_going)
        return status;
    s->postponed = first_error(s->postponed, status);
    return 0;
}

static int end_stream(CRC32Context *s)
{
    const int verdict = ff_crc32_verifier_end(&s->verifier);
    const int earlier = s->postponed;

    s->postponed = 0;
    s->writer.damaged |= s->verifier.faults > 0;
    return first_error(first_error(earlier, ff_crc32_writer_end(&s->writer)), verdict);
}

static int crc32_filter(AVBSFContext *ctx, AVPacket *pkt)
{
    CRC32Context *s = ctx->priv_data;
    CRC32Job *job;
    int ret = ff_crc32_queue_peek(&s->queue, &job);

    if (ret == AVERROR_EOF)
        return first_error(end_stream(s), ret);
    if (ret < 0)
        return first_error(postpone(s, ff_crc32_writer_flush(&s->writer)), ret);

    if (!s->reported) {
        s->reported = 1;
        ret         = postpone(s, report(ctx, job));
        if (ret < 0)
            return ret;
    }
    s->reported = 0;
    ff_crc32_queue_pop(&s->queue, pkt);
    return 0;
}

static void crc32_flush(AVBSFContext *ctx)
{
    CRC32Context *s = ctx->priv_data;

    ff_crc32_queue_discard(&s->queue);
    ff_crc32_verifier_restart(&s->verifier);
    s->reported = 0;
}

static av_cold int crc32_init(AVBSFContext *ctx)
{
    CRC32Context *s                 = ctx->priv_data;
    const CRC32Algorithm *algorithm = &ff_crc32_algorithms[s->algorithm];
    int ret;

    if ((ret = ff_crc32_verifier_open(&s->verifier, algorithm, ctx)) < 0 ||
        (ret = ff_crc32_queue_init(&s->queue, ctx, algorithm)) < 0)
        return ret;
    return ff_crc32_writer_open(&s->writer, algorithm, ctx->time_base_in, ctx);
}

static av_cold void crc32_close(AVBSFContext *ctx)
{
    CRC32Context *s = ctx->priv_data;

    ff_crc32_queue_uninit(&s->queue);
    ff_crc32_writer_close(&s->writer);
    ff_crc32_verifier_close(&s->verifier);
}

#define OFFSET(x) offsetof(CRC32Context, x)
#define FLAGS                                                                         \
    (AV_OPT_FLAG_VIDEO_PARAM | AV_OPT_FLAG_AUDIO_PARAM | AV_OPT_FLAG_SUBTITLE_PARAM | \
     AV_OPT_FLAG_BSF_PARAM)

// clang-format off
static const AVOption crc32_options[] = {
    { "file",       "write the list to this file, or - for standard output, instead of the log", OFFSET(writer.path), AV_OPT_TYPE_STRING, { .str = NULL }, 0, 0, FLAGS },
    { "overwrite",  "replace an existing list, once the new one is complete", OFFSET(writer.overwrite), AV_OPT_TYPE_BOOL, { .i64 = 0 }, 0, 1, FLAGS },
    { "algo",       "CRC algorithm", OFFSET(algorithm), AV_OPT_TYPE_INT, { .i64 = AV_CRC32_ZLIB }, 0, CRC32_NB_ALGORITHMS - 1, FLAGS, .unit = "algo" },
        { "crc32",  "as in zlib and framehash", 0, AV_OPT_TYPE_CONST, { .i64 = AV_CRC32_ZLIB },       0, 0, FLAGS, .unit = "algo" },
        { "crc32c", "Castagnoli",               0, AV_OPT_TYPE_CONST, { .i64 = AV_CRC32_CASTAGNOLI }, 0, 0, FLAGS, .unit = "algo" },
        { "mpeg2",  "as in MPEG-2 sections",    0, AV_OPT_TYPE_CONST, { .i64 = AV_CRC32_MPEG2 },      0, 0, FLAGS, .unit = "algo" },
        { "bzip2",  "as in bzip2",              0, AV_OPT_TYPE_CONST, { .i64 = AV_CRC32_BZIP2 },      0, 0, FLAGS, .unit = "algo" },
    { "verify",     "compare with this list, or with the output of framehash", OFFSET(verifier.path), AV_OPT_TYPE_STRING, { .str = NULL }, 0, 0, FLAGS },
    { "stream",     "stream to use from the output of framehash", OFFSET(verifier.stream), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, INT_MAX, FLAGS },
    { "keep_going", "log errors at once, but fail only at the end of the stream", OFFSET(keep_going), AV_OPT_TYPE_BOOL, { .i64 = 0 }, 0, 1, FLAGS },
    { "metadata",   "attach lavc.crc32 to each packet", OFFSET(metadata), AV_OPT_TYPE_BOOL, { .i64 = 0 }, 0, 1, FLAGS },
    { "device",     "CUDA device for packets in host memory", OFFSET(queue.device), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, INT_MAX, FLAGS },
    { "batch",      "most packets held back; 1 adds no delay", OFFSET(queue.batch), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, CRC32_MAX_BATCH, FLAGS, .unit = "auto" },
    { "threads",    "threads that copy packets for the upload", OFFSET(queue.threads), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, CRC32_MAX_THREADS, FLAGS, .unit = "auto" },
        { "auto",   "choose automatically", 0, AV_OPT_TYPE_CONST, { .i64 = 0 }, 0, 0, FLAGS, .unit = "auto" },
    { "run_complete", "set by the caller: whether the stream has ended as it was meant to", OFFSET(writer.run_complete), AV_OPT_TYPE_BOOL, { .i64 = -1 }, -1, 1, AV_OPT_FLAG_RUNTIME_PARAM },
    { NULL }
};
// clang-format on

static const AVClass crc32_class = {
    .class_name = "crc32",
    .item_name  = av_default_item_name,
    .option     = crc32_options,
    .version    = LIBAVUTIL_VERSION_INT,
};

const FFBitStreamFilter ff_crc32_bsf = {
    .p.name         = "crc32",
    .p.priv_class   = &crc32_class,
    .priv_data_size = sizeof(CRC32Context),
    .init           = crc32_init,
    .filter         = crc32_filter,
    .flush          = crc32_flush,
    .close          = crc32_close,
};
