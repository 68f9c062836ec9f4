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
 * Packets in host memory: sums, order, what is held back, flushing and metadata.
 */

#include <stdlib.h>
#include <string.h>

#include "libavcodec/defs.h"
#include "libavutil/dict.h"

#include "reference.h"
#include "stream.h"

static Stream stream;

/** Packets that follow each other in the returned data. */
static uint8_t *add_packets(int algorithm, int count, int size)
{
    uint8_t *data = random_bytes((size_t)count * size);

    for (size_t i = 0; i < count; i++)
        stream_add_bytes(&stream, algorithm, data + i * size, size);
    return data;
}

static Outcome run_listed(const char *options)
{
    char chain[256];
    Outcome outcome;

    snprintf(chain, sizeof(chain), "crc32=list:overwrite=1:%s", options);
    outcome = stream_run_chain(&stream, chain);
    CHECK_EQUAL(outcome.errors, 0);
    CHECK_EQUAL(stream_check_list(&stream, "list"), stream.count);
    return outcome;
}

TEST_SHARDS(packets_random_lengths, NB_REFERENCES)
{
    static const char *const batches[NB_REFERENCES] = { "auto", "1", "7", "4096" };
    uint8_t *data                                   = random_bytes(32 << 20);
    size_t total                                    = 0;
    char text[128];

    random_seed(shard);
    for (int i = 0; i < 400; i++) {
        const int size = i == 200 ? (9 << 20) + 1 : (int)random_below(1 << random_below(19));

        stream_add_bytes(&stream, shard, data + total, size);
        total += size;
    }
    snprintf(text, sizeof(text), "algo=%s:batch=%s:threads=%d", references[shard].name,
             batches[shard], shard);
    run_listed(text);
    snprintf(text, sizeof(text), "\n#total: 400 packets, %zu bytes, crc %08x\n", total,
             reference_crc(shard, data, total));
    CHECK_TEXT(read_text("list"), text);
    stream_free(&stream);
    free(data);
}

/* The stand-in would need minutes for the largest, so there it only goes round all buffers. */
TEST(packets_largest)
{
    const int size = check_on_gpu() ? INT_MAX - AV_INPUT_BUFFER_PADDING_SIZE - 1 : (41 << 20) + 3;
    uint8_t *data  = random_bytes(size);

    stream_add_bytes(&stream, 0, data, 5);
    stream_add(&stream, packet_over(data, size, 1), size, cpu_crc(data, size));
    stream_add_bytes(&stream, 0, data, 7);
    run_listed("batch=auto");
    stream_free(&stream);
    free(data);
}

TEST(packets_none)
{
    run_listed("algo=mpeg2");
    CHECK_TEXT(read_text("list"), "#total: 0 packets, 0 bytes, crc ffffffff\n");
}

TEST(packets_held_by_count)
{
    uint8_t *data = add_packets(0, MAX_PACKETS, 20);

    for (int i = 0; i < stream.count; i++)
        stream.packets[i]->dts = stream.packets[i]->pts = AV_NOPTS_VALUE;
    CHECK_EQUAL(run_listed("batch=auto").most_held, 1023);
    CHECK_EQUAL(run_listed("batch=4096").most_held, 4095);
    while (stream.count > 50)
        av_packet_free(&stream.packets[--stream.count]);
    CHECK_EQUAL(run_listed("batch=1").most_held, 0);
    CHECK_EQUAL(run_listed("batch=2").most_held, 1);
    CHECK_EQUAL(run_listed("batch=9").most_held, 8);
    stream_free(&stream);
    free(data);
}

TEST(packets_held_by_time)
{
    uint8_t *data = add_packets(0, 900, 20);

    CHECK_EQUAL(run_listed("batch=auto").most_held, 8 * 25);
    stream_free(&stream);
    free(data);
}

TEST(packets_of_a_live_source_are_not_held)
{
    uint8_t *data = add_packets(0, 300, 20);

    microseconds_between_packets = 20000;
    CHECK_EQUAL(run_listed("batch=auto").most_held, 0);
    CHECK_EQUAL(run_listed("batch=9").most_held, 8);
    stream_free(&stream);
    free(data);
}

TEST(packets_held_at_the_start)
{
    uint8_t *data = add_packets(0, 10, 20);

    CHECK(run_listed("batch=auto").most_held <= 5);
    stream_free(&stream);
    free(data);
}

TEST(packets_held_by_bytes)
{
    uint8_t *data = add_packets(0, 13, 3 << 20);

    CHECK(run_listed("batch=4096").most_bytes_held < 32 << 20);
    stream_free(&stream);
    free(data);
}

TEST(packets_of_subtitles_are_not_held)
{
    uint8_t *data = add_packets(0, 5, 20);
    AVBSFContext *bsf;

    CHECK_OK(av_bsf_list_parse_str("crc32=list", &bsf));
    bsf->par_in->codec_type = AVMEDIA_TYPE_SUBTITLE;
    CHECK_OK(av_bsf_init(bsf));
    CHECK_EQUAL(stream_run(&stream, bsf).most_held, 0);
    av_bsf_free(&bsf);
    stream_free(&stream);
    free(data);
}

TEST(packets_in_a_chain)
{
    uint8_t *data = add_packets(0, 40, 1000);

    CHECK_EQUAL(stream_run_chain(&stream, "crc32=a:batch=7,null,crc32=b:batch=3").errors, 0);
    CHECK_EQUAL(stream_check_list(&stream, "a"), 40);
    CHECK_EQUAL(stream_check_list(&stream, "b"), 40);
    stream_free(&stream);
    free(data);
}

/* Leaves some packets in flight and some not yet launched. */
static void send_and_abandon(AVBSFContext *bsf)
{
    for (int i = 0; i < 7; i++) {
        AVPacket *pkt = av_packet_clone(stream.packets[i]);

        CHECK_OK(av_bsf_send_packet(bsf, pkt));
        CHECK_EQUAL(av_bsf_receive_packet(bsf, pkt), AVERROR(EAGAIN));
        av_packet_free(&pkt);
    }
}

TEST(packets_flushed_or_closed_while_held)
{
    uint8_t *data = add_packets(0, 20, 50000);
    AVBSFContext *bsf;

    run_listed("batch=1");
    bsf = filter_open("crc32=verify=list:batch=10");
    for (int pass = 0; pass < 2; pass++) {
        send_and_abandon(bsf);
        av_bsf_flush(bsf);
        CHECK_EQUAL(av_buffer_get_ref_count(stream.packets[0]->buf), 1);
        CHECK_EQUAL(stream_run(&stream, bsf).errors, 0);
        av_bsf_flush(bsf);
    }
    send_and_abandon(bsf);
    log_capture();
    av_bsf_free(&bsf);
    CHECK_TEXT(log_text(), "the last 7 packets were not passed on");
    for (int i = 0; i < stream.count; i++)
        CHECK_EQUAL(av_buffer_get_ref_count(stream.packets[i]->buf), 1);
    stream_free(&stream);
    free(data);
}

TEST(packets_metadata)
{
    static const char existing[] = "title\0kept";
    AVBSFContext *bsf            = filter_open("crc32=list:metadata=1:batch=1");
    AVPacket *packets[] = { packet_over((const uint8_t *)"123456789", 9, 0), av_packet_alloc() };

    // The second has side data alone.
    for (int i = 0; i < 2; i++) {
        uint8_t *data =
            av_packet_new_side_data(packets[i], AV_PKT_DATA_STRINGS_METADATA, sizeof(existing));
        AVDictionary *strings = NULL;
        size_t size;

        memcpy(data, existing, sizeof(existing));
        CHECK_OK(av_bsf_send_packet(bsf, packets[i]));
        CHECK_OK(av_bsf_receive_packet(bsf, packets[i]));
        data = av_packet_get_side_data(packets[i], AV_PKT_DATA_STRINGS_METADATA, &size);
        CHECK_OK(av_packet_unpack_dictionary(data, size, &strings));
        CHECK_EQUAL(av_dict_count(strings), 2);
        CHECK_TEXT(av_dict_get(strings, "title", NULL, 0)->value, "kept");
        CHECK_TEXT(av_dict_get(strings, "lavc.crc32", NULL, 0)->value, i ? "00000000" : "cbf43926");
        av_dict_free(&strings);
        av_packet_free(&packets[i]);
    }
    av_bsf_free(&bsf);
}
