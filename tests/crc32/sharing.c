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
 * Several filters in one application: what they share on a GPU, and one list for them all.
 */

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "libavcodec/crc32_run.h"

#include "standin/standin.h"
#include "stream.h"

#define NB_STREAMS 16

static Stream streams[NB_STREAMS];
static AVBSFContext *filters[NB_STREAMS];
static uint8_t *data;

static void fill_streams(int packets, int longest)
{
    data = random_bytes(longest + packets);
    for (Stream *s = streams; s < streams + NB_STREAMS; s++) {
        for (int i = 0; i < packets; i++) {
            const int size = 1 + (int)random_below(longest);

            stream_add(s, packet_over(data + i, size, i), size, cpu_crc(data + i, size));
        }
    }
}

static void free_streams(void)
{
    for (int i = 0; i < NB_STREAMS; i++)
        stream_free(&streams[i]);
    free(data);
}

static void open_filters(int count, const char *chain)
{
    for (int i = 0; i < count; i++)
        filters[i] = filter_open(chain);
}

static void close_filters(void)
{
    for (int i = 0; i < NB_STREAMS; i++)
        av_bsf_free(&filters[i]);
}

/** Sends a stream's packet, or with the index after the last its end. Returns how many errors came.
 */
static int send_packet(int stream, int index)
{
    AVPacket *pkt = index < streams[stream].count ? av_packet_clone(streams[stream].packets[index])
                                                  : av_packet_alloc();
    int errors    = 0, ret;

    CHECK_OK(av_bsf_send_packet(filters[stream], pkt));
    while ((ret = av_bsf_receive_packet(filters[stream], pkt)) != AVERROR(EAGAIN) &&
           ret != AVERROR_EOF) {
        errors += ret < 0;
        av_packet_unref(pkt);
    }
    av_packet_free(&pkt);
    return errors;
}

/** On one thread, so that each filter is left with batches in flight while the others need room. */
static int run_in_turns(int count)
{
    int errors = 0;

    for (int index = 0; index <= streams->count; index++)
        for (int i = 0; i < count; i++)
            errors += send_packet(i, index);
    return errors;
}

static void *run_stream(void *stream)
{
    for (int index = 0; index <= streams->count; index++)
        CHECK_EQUAL(send_packet((int)((Stream *)stream - streams), index), 0);
    return NULL;
}

static void run_in_threads(void)
{
    pthread_t threads[NB_STREAMS];

    for (int i = 0; i < NB_STREAMS; i++)
        CHECK(!pthread_create(&threads[i], NULL, run_stream, &streams[i]));
    for (int i = 0; i < NB_STREAMS; i++)
        CHECK(!pthread_join(threads[i], NULL));
}

static void check_list(const char *path)
{
    const char *line = read_text(path);
    Row row;

    for (int n = 0; n < NB_STREAMS; n++) {
        char heading[64];

        snprintf(heading, sizeof(heading), "#stream: %d, v:%d, h264\n", n, n);
        CHECK((line = strstr(line, heading)));
        for (int i = 0; i < streams[n].count; i++) {
            do
                line = strchr(line, '\n') + 1;
            while (*line == '#');
            CHECK(parse_row(&row, line));
            CHECK_EQUAL(row.size, streams[n].sizes[i]);
            CHECK_EQUAL(row.crc, streams[n].crcs[i]);
        }
    }
    CHECK_TEXT(line, "\n#end: complete\n");
}

TEST(sharing_one_context_and_one_pool)
{
    long (*count_calls)(const char *) = STANDIN(standin_count_calls);

    fill_streams(12, 3000);
    open_filters(NB_STREAMS, "crc32=list:batch=4");
    CHECK_EQUAL(run_in_turns(NB_STREAMS), 0);
    CHECK_EQUAL(count_calls("cuCtxCreate"), 1);
    CHECK_EQUAL(count_calls("cuModuleLoad"), 1);
    CHECK(count_calls("cuMemHostAlloc") <= 4);
    CHECK(STANDIN(standin_device_bytes)() <= 65 << 20);
    close_filters();
    check_list("list");
    free_streams();
}

TEST(sharing_gives_one_list_whatever_the_timing)
{
    char *in_turns;

    // Only a GPU is quick enough for packets that keep the copying threads busy.
    fill_streams(30, check_on_gpu() ? 6 << 20 : 40000);
    open_filters(NB_STREAMS, "crc32=in-turns");
    CHECK_EQUAL(run_in_turns(NB_STREAMS), 0);
    close_filters();
    check_list("in-turns");
    in_turns = strdup(read_text("in-turns"));

    open_filters(NB_STREAMS, "crc32=in-threads:verify=in-turns");
    run_in_threads();
    close_filters();
    CHECK(!strcmp(read_text("in-threads"), in_turns));
    free(in_turns);
    free_streams();
}

TEST(sharing_misses_a_stream_that_never_comes)
{
    fill_streams(3, 100);
    open_filters(3, "crc32=list:device=cpu");
    CHECK_EQUAL(run_in_turns(3), 0);
    close_filters();

    log_capture();
    open_filters(2, "crc32=verify=list:device=cpu");
    CHECK_EQUAL(run_in_turns(2), 1);
    close_filters();
    CHECK_TEXT(log_text(), "Stream 2 (v:2) of list is missing");
    CHECK_TEXT(log_text(), "Verification against list FAILED");
    free_streams();
}

TEST(sharing_refuses_a_latecomer)
{
    AVBSFContext *late;

    fill_streams(3, 100);
    open_filters(1, "crc32=list:device=cpu");
    CHECK_EQUAL(send_packet(0, 0), 0);
    log_capture();
    CHECK(filter_try_open(&late, "crc32=list:device=cpu", AV_CODEC_ID_H264, AV_PIX_FMT_NONE) < 0);
    CHECK_TEXT(log_text(), "which has begun without this one");
    close_filters();
    free_streams();
}

/** The filters open last to first. Returns what the run does. */
static int run_as_job(const char *chain, int flags)
{
    AVCRC32Run *run = NULL;
    int ret;

    for (int i = NB_STREAMS - 1; i >= 0; i--) {
        CHECK_OK(av_bsf_list_parse_str(chain, &filters[i]));
        CHECK_EQUAL(av_crc32_run_add(&run, filters[i], NULL, AVMEDIA_TYPE_VIDEO, i, i, 0), 1);
        CHECK_OK(filter_try_init(&filters[i], AV_CODEC_ID_H264, AV_PIX_FMT_NONE));
    }
    log_capture();
    CHECK_EQUAL(run_in_turns(NB_STREAMS), 0);
    ret = av_crc32_run_finish(&run, NULL, flags);
    CHECK(!run);
    close_filters();
    return ret;
}

TEST(sharing_through_a_run)
{
    fill_streams(3, 100);
    CHECK_OK(run_as_job("null,crc32=list:device=cpu", 0));
    check_list("list");
    CHECK_OK(run_as_job("crc32=verify=list:device=cpu", 0));

    CHECK_OK(run_as_job("crc32=short:device=cpu", AV_CRC32_RUN_CUT_SHORT));
    CHECK_TEXT(read_text("short"), "#end: incomplete");

    streams[5].packets[1]->data++;
    CHECK_EQUAL(run_as_job("crc32=verify=list:keep_going=1:device=cpu", 0), AVERROR_INVALIDDATA);
    CHECK_TEXT(log_text(), "Stream 5 (v:5) at 0.040 s: Packet 1 differs");
    free_streams();
}

TEST_SHARDS(cpu_gives_the_same_sums, 4)
{
    static const char *const algorithms[] = { "crc32", "crc32c", "mpeg2", "bzip2" };
    Device device                         = device_open();
    char chain[64];

    snprintf(chain, sizeof(chain), "crc32=list:overwrite=1:device=cpu:algo=%s", algorithms[shard]);
    data = random_bytes(5000);
    for (int i = 0; i < 300; i++)
        stream_add_bytes(&streams[0], shard, data + i, i < 200 ? i : (int)random_below(4000));
    for (int i = 0; i < 2; i++) {
        stream_add_frame(&streams[1 + i], shard, i ? device.ref : NULL, AV_PIX_FMT_NV12, 46, 30);
        stream_add_frame(&streams[1 + i], shard, i ? device.ref : NULL, AV_PIX_FMT_YUV420P, 34, 18);
    }
    for (int i = 0; i < 3; i++) {
        CHECK_EQUAL(stream_run_chain(&streams[i], chain).errors, 0);
        CHECK_EQUAL(stream_check_list(&streams[i], "list"), streams[i].count);
    }
    free_streams();
    device_close(&device);
}
