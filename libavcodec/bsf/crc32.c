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
 * CRC-32 of each packet, or of each wrapped frame, on a CUDA device or on the CPU.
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
#include "libavcodec/crc32/errors.h"
#include "libavcodec/crc32/filter.h"
#include "libavcodec/crc32/stage.h"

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

static CRC32Record record_of(const CRC32Context *s, const CRC32Job *job)
{
    const AVPacket *pkt = job->packet;
    size_t size;
    const uint8_t *extradata = av_packet_get_side_data(pkt, AV_PKT_DATA_NEW_EXTRADATA, &size);

    return (CRC32Record){
        .index         = job->index,
        .dts           = pkt->dts,
        .pts           = pkt->pts,
        .duration      = pkt->duration,
        .pos           = pkt->pos,
        .digest        = { job->message.size, job->crc },
        .has_sum       = job->error >= 0,
        .new_extradata = ff_crc32_cpu_digest(&s->cpu, extradata, size),
    };
}

static int report(AVBSFContext *ctx, const CRC32Job *job)
{
    CRC32Context *s          = ctx->priv_data;
    const CRC32Record record = record_of(s, job);
    int ret                  = job->error, verdict;

    if (ret < 0)
        ff_crc32_log_fault(&s->stream, &record, "Packet %" PRId64 " has no sum", job->index);
    else if (s->metadata && (ret = attach_metadata(job)) < 0)
        av_log(ctx, AV_LOG_ERROR, "Cannot attach metadata to packet %" PRId64 ".\n", job->index);
    ret     = ff_crc32_first_error(ret, ff_crc32_writer_add(&s->writer, &record));
    verdict = ff_crc32_verifier_check(&s->verifier, &record);
    s->writer.damaged |= verdict < 0;
    return ff_crc32_first_error(ret, verdict);
}

/** What to return now for a status. */
static int postpone(CRC32Context *s, int status)
{
    s->failure = ff_crc32_first_error(s->failure, status);
    if (!s->keep_going)
        return status;
    s->postponed = ff_crc32_first_error(s->postponed, status);
    return 0;
}

static int take_error(int *held)
{
    const int ret = *held;

    *held = 0;
    return ret;
}

static int end_stream(CRC32Context *s)
{
    const int verdict = ff_crc32_verifier_end(&s->verifier);
    int ret;

    s->writer.damaged |= verdict < 0 || s->verifier.matcher.faults;
    ret = postpone(s, ff_crc32_first_error(ff_crc32_writer_end(&s->writer), verdict));
    if (!s->stream.run)
        return ff_crc32_first_error(ret, take_error(&s->postponed));
    // An error now would stop the other streams too. The run has it, but might loop for ever.
    s->overdue = ff_crc32_first_error(s->overdue, take_error(&s->postponed));
    return ret;
}

static int crc32_filter(AVBSFContext *ctx, AVPacket *pkt)
{
    CRC32Context *s = ctx->priv_data;
    CRC32Job *job;
    int ret;

    if (s->is_withdrawn)
        return AVERROR_EOF;
    if (!s->writer.book)
        return AVERROR(EINVAL); // its run has finished
    ret = ff_crc32_queue_peek(&s->queue, &job);
    if (ret == AVERROR_EOF)
        return ff_crc32_first_error(end_stream(s), ret);
    if (ret < 0)
        return ff_crc32_first_error(postpone(s, ff_crc32_writer_flush(&s->writer)), ret);

    if (s->overdue)
        return take_error(&s->overdue);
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

static av_cold void describe_stream(CRC32Context *s, AVBSFContext *ctx)
{
    const AVCodecParameters *par = ctx->par_in;

    if (!s->stream.run)
        s->stream.type = par->codec_type;
    s->stream.log       = ctx;
    s->stream.codec     = avcodec_get_name(par->codec_id);
    s->stream.time_base = ctx->time_base_in;
    s->stream.is_pcm    = av_get_exact_bits_per_sample(par->codec_id) > 0;
    s->stream.extradata = ff_crc32_cpu_digest(&s->cpu, par->extradata, par->extradata_size);
}

static av_cold int crc32_init(AVBSFContext *ctx)
{
    CRC32Context *s                 = ctx->priv_data;
    const CRC32Algorithm *algorithm = &ff_crc32_algorithms[s->algorithm];
    int ret                         = ff_crc32_cpu_init(&s->cpu, algorithm), log_level;

    if (ret < 0)
        return ret;
    describe_stream(s, ctx);
    if ((ret = ff_crc32_verifier_open(&s->verifier, &s->stream, algorithm)) < 0)
        return ret;
    // The lines of several streams, mixed in the log, would only bury the verdict.
    log_level = ff_crc32_verifier_has_company(&s->verifier) ? AV_LOG_VERBOSE : AV_LOG_INFO;
    if ((ret = ff_crc32_queue_init(&s->queue, ctx, &s->cpu)) < 0 ||
        (ret = ff_crc32_writer_open(&s->writer, &s->stream, algorithm, log_level)) < 0)
        ff_crc32_verifier_abandon(&s->verifier);
    return ret;
}

static av_cold void crc32_close(AVBSFContext *ctx)
{
    CRC32Context *s = ctx->priv_data;

    ff_crc32_unlink(s);
    ff_crc32_queue_uninit(&s->queue);
    s->writer.damaged |=
        ff_crc32_verifier_close(&s->verifier, NULL) < 0 || s->verifier.matcher.faults;
    ff_crc32_writer_close(&s->writer);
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
    { "stream",     "verify against just this stream of the list", OFFSET(verifier.number), AV_OPT_TYPE_INT, { .i64 = -1 }, -1, INT_MAX, FLAGS, .unit = "stream" },
        { "auto",   "match streams by type and order", 0, AV_OPT_TYPE_CONST, { .i64 = -1 }, 0, 0, FLAGS, .unit = "stream" },
    { "extradata",  "verify extradata and attachments too", OFFSET(verifier.checks_extradata), AV_OPT_TYPE_BOOL, { .i64 = 1 }, 0, 1, FLAGS },
    { "keep_going", "log errors at once, but fail only at the end", OFFSET(keep_going), AV_OPT_TYPE_BOOL, { .i64 = 0 }, 0, 1, FLAGS },
    { "metadata",   "attach lavc.crc32 to each packet", OFFSET(metadata), AV_OPT_TYPE_BOOL, { .i64 = 0 }, 0, 1, FLAGS },
    { "device",     "CUDA device for packets in host memory", OFFSET(queue.device), AV_OPT_TYPE_INT, { .i64 = 0 }, CRC32_DEVICE_CPU, INT_MAX, FLAGS, .unit = "device" },
        { "cpu",    "use no GPU", 0, AV_OPT_TYPE_CONST, { .i64 = CRC32_DEVICE_CPU }, 0, 0, FLAGS, .unit = "device" },
    { "batch",      "most packets held back; 1 adds no delay", OFFSET(queue.batch), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, CRC32_MAX_BATCH, FLAGS, .unit = "auto" },
    { "threads",    "threads that copy packets for the upload", OFFSET(queue.threads), AV_OPT_TYPE_INT, { .i64 = 0 }, 0, CRC32_MAX_THREADS, FLAGS, .unit = "auto" },
        { "auto",   "choose automatically", 0, AV_OPT_TYPE_CONST, { .i64 = 0 }, 0, 0, FLAGS, .unit = "auto" },
    { "run_complete", "set by the caller: whether the stream has ended as it was meant to", OFFSET(writer.run_complete), AV_OPT_TYPE_BOOL, { .i64 = -1 }, -1, 1, AV_OPT_FLAG_RUNTIME_PARAM },
    { NULL }
};
// clang-format on

const AVClass ff_crc32_class = {
    .class_name = "crc32",
    .item_name  = av_default_item_name,
    .option     = crc32_options,
    .version    = LIBAVUTIL_VERSION_INT,
};

const FFBitStreamFilter ff_crc32_bsf = {
    .p.name         = "crc32",
    .p.priv_class   = &ff_crc32_class,
    .priv_data_size = sizeof(CRC32Context),
    .init           = crc32_init,
    .filter         = crc32_filter,
    .flush          = crc32_flush,
    .close          = crc32_close,
};
