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
 * When overwrite replaces a list for an application. test-overwrite.sh has the ffmpeg program.
 */

#include <string.h>
#include <unistd.h>

#include "libavutil/opt.h"

#include "stream.h"

#define OLD_LIST "#format: crc32 list\n#version: 1\n#algorithm: bzip2\n"
#define DRAFT    "list.crc32-draft"

static Stream stream;

static AVBSFContext *open_over(const char *old_text)
{
    write_text("list", old_text);
    log_capture();
    stream_add_bytes(&stream, 0, (const uint8_t *)"123456789", 9);
    return filter_open("crc32=list:overwrite=1:batch=1");
}

static void close_filter(AVBSFContext **bsf)
{
    av_bsf_free(bsf);
    stream_free(&stream);
    CHECK(access(DRAFT, F_OK) < 0);
}

static void check_kept(const char *old_text)
{
    CHECK(!strcmp(read_text("list"), old_text));
    CHECK_TEXT(log_text(), "'list' is left as it was");
}

/* A list is renamed over, and an empty file is copied into. */
TEST_SHARDS(overwrite_at_the_end_of_the_stream, 2)
{
    AVBSFContext *bsf = open_over(shard ? OLD_LIST : ""), *second;

    CHECK_EQUAL(stream_run(&stream, bsf).errors, 0);
    CHECK_EQUAL(stream_check_list(&stream, "list"), 1);
    CHECK(filter_try_open(&second, "crc32=list:overwrite=1", AV_CODEC_ID_H264, AV_PIX_FMT_NONE) <
          0);
    CHECK_TEXT(log_text(), "already the list");

    av_bsf_flush(bsf);
    CHECK_EQUAL(stream_run(&stream, bsf).errors, 0);
    close_filter(&bsf);
    CHECK_TEXT(read_text("list"), "#total: 1 packets");
    CHECK_TEXT(read_text("list"), "#total: 2 packets");
}

TEST_SHARDS(overwrite_not_before_the_end, 2)
{
    const char *old_text = shard ? OLD_LIST : "";
    AVBSFContext *bsf    = open_over(old_text);
    AVPacket *pkt        = av_packet_clone(stream.packets[0]);

    CHECK_OK(av_bsf_send_packet(bsf, pkt));
    CHECK_OK(av_bsf_receive_packet(bsf, pkt));
    av_packet_free(&pkt);
    close_filter(&bsf);
    check_kept(old_text);
}

TEST_SHARDS(overwrite_on_the_word_of_the_caller, 2)
{
    AVBSFContext *bsf = open_over(OLD_LIST);

    CHECK_OK(av_opt_set_int(bsf, "run_complete", 0, AV_OPT_SEARCH_CHILDREN));
    CHECK_EQUAL(stream_run(&stream, bsf).errors, 0);
    CHECK(!strcmp(read_text("list"), OLD_LIST));
    CHECK_OK(av_opt_set_int(bsf, "run_complete", shard, AV_OPT_SEARCH_CHILDREN));
    close_filter(&bsf);
    if (shard)
        CHECK_TEXT(read_text("list"), "#total: 1 packets, 9 bytes, crc cbf43926");
    else
        check_kept(OLD_LIST);
}

TEST(overwrite_spares_a_file_that_took_the_name)
{
    AVBSFContext *bsf = open_over(OLD_LIST);

    CHECK(!unlink("list"));
    write_text("list", "a film");
    CHECK_EQUAL(stream_run(&stream, bsf).errors, 1);
    av_bsf_free(&bsf);
    CHECK(!strcmp(read_text("list"), "a film"));
    CHECK_EQUAL(stream_check_list(&stream, DRAFT), 1);
    stream_free(&stream);
}
