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
 * Seeded bit flips and truncations of whole files, verified by the ffmpeg program. libavformat and
 * MD5 judge whether each has changed a packet or extradata.
 */

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "libavformat/avformat.h"
#include "libavutil/file.h"
#include "libavutil/md5.h"

#include "stream.h"

#define CASES_A_FILE 340
#define MAX_STREAMS  8

/* FFmpeg 7.1 finds no key frame in FFV1 from MXF. */
#if LIBAVFORMAT_VERSION_MAJOR < 62
#define COPY "-c copy -copyinkf"
#else
#define COPY "-c copy"
#endif

typedef struct Contents {
    struct {
        uint8_t packets[16], extradata[16];
    } streams[AVMEDIA_TYPE_NB][MAX_STREAMS];
} Contents;

static void digest_stream(AVFormatContext *file, const AVStream *stream, struct AVMD5 *packets,
                          Contents *contents)
{
    const AVCodecParameters *par = stream->codecpar;
    int ordinal                  = 0;

    if (par->codec_type < 0)
        return;
    for (int i = 0; i < stream->index; i++)
        ordinal += file->streams[i]->codecpar->codec_type == par->codec_type;
    av_md5_final(packets, contents->streams[par->codec_type][ordinal].packets);
    if (par->extradata_size)
        av_md5_sum(contents->streams[par->codec_type][ordinal].extradata, par->extradata,
                   par->extradata_size);
}

/** What cannot be read is left zero. */
static Contents read_contents(const char *path)
{
    AVPacket *pkt         = av_packet_alloc();
    AVFormatContext *file = NULL;
    Contents contents     = { 0 };
    struct AVMD5 *sums[MAX_STREAMS];

    for (int i = 0; i < MAX_STREAMS; i++)
        av_md5_init(sums[i] = av_md5_alloc());
    if (avformat_open_input(&file, path, NULL, NULL) >= 0 &&
        avformat_find_stream_info(file, NULL) >= 0) {
        CHECK(file->nb_streams <= MAX_STREAMS);
        for (; av_read_frame(file, pkt) >= 0; av_packet_unref(pkt))
            if (pkt->size)
                av_md5_update(sums[pkt->stream_index], pkt->data, pkt->size);
        for (int i = 0; i < file->nb_streams; i++)
            digest_stream(file, file->streams[i], sums[i], &contents);
    }
    for (int i = 0; i < MAX_STREAMS; i++)
        av_free(sums[i]);
    avformat_close_input(&file);
    av_packet_free(&pkt);
    return contents;
}

static int exit_status(const char *command)
{
    const int status = system(command); // NOLINT(cert-env33-c)

    CHECK(WIFEXITED(status));
    return WEXITSTATUS(status);
}

/** On the CPU, since a GPU takes most of a second to start each time. */
static int run_ffmpeg(const char *path, const char *options)
{
    char command[256];

    snprintf(command, sizeof(command),
             "exec \"$TEST_BIN/ffmpeg\" -nostdin -v error -i %s -map 0 " COPY " "
             "-bsf crc32=device=cpu:%s -f null - 2>log",
             path, options);
    return exit_status(command);
}

/** Every fourth case is a truncation. */
static size_t write_damaged(const char *path, uint8_t *data, size_t size, int n)
{
    const size_t at = random_below(size);
    const int bit   = n % 4 ? 1 << random_below(8) : 0;
    FILE *file      = fopen(path, "wb");

    data[at] ^= bit;
    CHECK(file && fwrite(data, 1, bit ? size : at, file) == (bit ? size : at) && !fclose(file));
    data[at] ^= bit;
    return at;
}

TEST_SHARDS(damage_is_never_passed, 3)
{
    static const char *const paths[] = { "film.mkv", "film.mov", "film.mxf" };
    const char *path = paths[shard], *seed = getenv("TEST_SEED");
    int changed = 0, passed = 0;
    Contents intact;
    uint8_t *data;
    size_t size;

    CHECK_EQUAL(exit_status("\"$TESTS_ROOT/crc32/make-films\""), 0);
    CHECK_EQUAL(run_ffmpeg(path, "file=list"), 0);
    CHECK_EQUAL(run_ffmpeg(path, "verify=list"), 0);
    intact = read_contents(path);
    CHECK_OK(av_file_map(path, &data, &size, 0, NULL));
    CHECK(!rename(path, "intact"));
    av_log_set_level(AV_LOG_QUIET);
    random_seed(seed ? strtol(seed, NULL, 10) : 0);

    for (int n = 0; n < CASES_A_FILE; n++) {
        const size_t at         = write_damaged(path, data, size, n);
        const Contents contents = read_contents(path);
        const int status        = run_ffmpeg(path, "verify=list");
        const int is_changed    = memcmp(&contents, &intact, sizeof(intact)) != 0;

        if (is_changed && (!status || !*read_text("log")))
            FAIL("case %d, at byte %zu, exits with %d:\n%s", n, at, status, read_text("log"));
        changed += is_changed;
        passed += !status;
    }
    printf("%s: %d of %d cases changed a packet or extradata, and %d passed\n", path, changed,
           CASES_A_FILE, passed);
    CHECK(changed > CASES_A_FILE / 3 && passed > 0);
    av_file_unmap(data, size);
}
