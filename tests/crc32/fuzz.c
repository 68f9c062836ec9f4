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
 * Seeded fuzzing of lists and option strings. FUZZ_SECONDS makes each test run that long, and
 * TEST_SEED picks other cases.
 */

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "libavcodec/crc32/list/reader.h"
#include "libavutil/avstring.h"
#include "libavutil/mem.h"

#include "stream.h"

#define MAX_TEXT    16384
#define PICK(array) ((array)[random_below(FF_ARRAY_ELEMS(array))])

static Stream stream;

static long from_environment(const char *name)
{
    const char *text = getenv(name);

    return text ? strtol(text, NULL, 10) : 0;
}

/** Runs a case at least `count` times. Each says whether its input was accepted. */
static void fuzz(int (*run_case)(void), long count)
{
    const time_t end = time(NULL) + from_environment("FUZZ_SECONDS");
    long cases = 0, accepted = 0;

    random_seed(from_environment("TEST_SEED"));
    for (; cases < count || time(NULL) < end; cases++) {
        const long blocks = heap_blocks();

        log_capture();
        accepted += run_case();
        CHECK_EQUAL(heap_blocks(), blocks);
    }
    printf("%ld cases, %ld accepted\n", cases, accepted);
    CHECK(accepted > cases / 20 && accepted < cases - cases / 20);
}

static size_t mutate(char text[MAX_TEXT], size_t size)
{
    static const char *const words[] = {
        "\n",
        "\r",
        "\r\n",
        ",",
        ":",
        "#",
        " ",
        "\t",
        "-",
        "0",
        "7",
        "0x",
        "%s%n",
        "\xEF\xBB\xBF",
        "\xFF",
        "99999999999999999999",
        "#total:\n",
        "#tb 0:\n",
        "#version: 9\n",
        "#stream: 1, v:0\n",
        "#stream: 99999999999, a:2147483648\n",
        "#extradata: 7 bytes, crc\n",
        "#extradata 1,\n",
        "#failed: has no sum\n",
        "#end: incomplete\n",
        "999999999999999999",
        "#hash: CRC32\n",
        "#format: frame checksums\n",
        "5,0,0,0,0,00000000\n",
    };
    const size_t at     = random_below(size + 1);
    const char *word    = PICK(words);
    const size_t length = strlen(word), cut = random_below(size - at + 1) % 30;

    switch (random_below(8)) {
    case 0:
        return at;
    case 1:
        text[at] = (char)random_below(256);
        return size;
    case 2:
    case 3:
        memmove(text + at, text + at + cut, size - at - cut);
        return size - cut;
    default:
        for (uint32_t n = random_below(50) ? 1 : 5000; n && size + length < MAX_TEXT; n--) {
            memmove(text + at + length, text + at, size - at);
            // NOLINTNEXTLINE(bugprone-not-null-terminated-result): the text has a size instead
            memcpy(text + at, word, length);
            size += length;
        }
        return size;
    }
}

static size_t make_list(char text[MAX_TEXT])
{
    static const char *const seeds[] = {
        "#format: crc32 list\n#version: 1\n#algorithm: crc32\n#tb: 1/25\n0, 0, 0, 1, 1, e8b7be43\n"
        "1, 1, 1, 1, 1, 71beeff9\n#total: 2 packets\n2, 2, 2, 1, 1, 06b9df6f\n#total: 3 packets\n",
        "#format: frame checksums\n#version: 2\n#hash: CRC32\n#tb 0: 1/25\n0, 0, 0, 1, 1, "
        "e8b7be43\n"
        "1, 0, 0, 9, 4, 00000000, S=1, 8, 12345678\n0, 1, 1, 1, 1, 71beeff9\n0, 2, 2, 1, 1, "
        "06b9df6f\n",
        "#format: crc32 list\n#version: 2\n#algorithm: crc32\n\n#stream: 0, v:0, h264\n"
        "#extradata: 9 bytes, crc cbf43926\n0, 0, 0, 1, 2, 9e83486d\n1, 1, 1, 1, 1, 06b9df6f\n"
        "#total: 2 packets\n\n#stream: 1, a:0, flac\n0, 0, 0, 1, 1, 71beeff9\n\n#end: complete\n",
    };
    size_t size = av_strlcpy(text, PICK(seeds), MAX_TEXT);

    for (uint32_t n = random_below(4); n; n--)
        size = mutate(text, size);
    return size;
}

static int contains(const char *text, size_t size, const char *word)
{
    for (size_t i = 0; i + strlen(word) <= size; i++)
        if (!av_strncasecmp(text + i, word, strlen(word)))
            return 1;
    return 0;
}

static void check_not_made_up(const char *text, size_t size, uint32_t crc)
{
    char digits[9];

    snprintf(digits, sizeof(digits), "%08x", crc);
    CHECK(contains(text, size, digits));
}

static int read_list_case(void)
{
    char text[MAX_TEXT] = { 0 };
    const size_t size   = make_list(text);
    FILE *file          = fmemopen(text, FFMAX(size, 1), "r");
    CRC32Contents list  = { 0 };
    int ret;

    CHECK(file);
    ret = ff_crc32_read_list(&list, file, "list", ff_crc32_algorithms, NULL);
    CHECK_EQUAL(log_errors(), ret < 0);
    for (int n = 0; n < list.nb_sections; n++) {
        const CRC32Section *section = &list.sections[n];

        for (int i = 0; i < section->nb_entries; i++)
            if (section->entries[i].size != CRC32_NO_SUM)
                check_not_made_up(text, size, section->entries[i].crc);
        for (int i = 0; i < section->nb_extradata; i++)
            check_not_made_up(text, size, section->extradata[i].digest.crc);
    }
    ff_crc32_contents_free(&list);
    fclose(file);
    return ret >= 0;
}

TEST(fuzz_lists)
{
    fuzz(read_list_case, 30000);
}

/* Every value is a name within the test's own folder, whichever option it lands on. */
static void add_option(char *chain, size_t size)
{
    static const char *const likely[] = {
        "file=out",   "file=list",  "verify=list", "overwrite=1", "algo=crc32", "algo=mpeg2",
        "batch=1",    "batch=2",    "batch=auto",  "threads=64",  "stream=1",   "keep_going=1",
        "metadata=1", "device=cpu", "extradata=0", "stream=auto",
    };
    static const char *const keys[] = {
        "file=",  "verify=",  "overwrite=", "algo=",    "stream=", "",
        "batch=", "threads=", "device=",    "nothing=", "="
    };
    static const char *const values[] = { "",           "0",    "-1",   "3",   "4096", "4097",
                                          "2147483648", "1e30", "nan",  "0.5", "max",  "'",
                                          "\\",         ".",    "%s%n", "list" };

    if (random_below(4))
        av_strlcat(chain, PICK(likely), size);
    else
        av_strlcatf(chain, size, "%s%s", PICK(keys), PICK(values));
}

static int options_case(void)
{
    char text[MAX_TEXT] = { 0 }, chain[1024] = "crc32=";
    const size_t size = make_list(text);
    FILE *file        = fopen("list", "wb");
    AVBSFContext *bsf;

    CHECK(file && fwrite(text, 1, size, file) == size && !fclose(file));
    unlink("out");
    for (uint32_t n = 1 + random_below(4); n; n--) {
        add_option(chain, sizeof(chain));
        av_strlcat(chain, n == 1 ? "" : random_below(10) ? ":" : ",crc32=", sizeof(chain));
    }
    if (filter_try_open(&bsf, chain, AV_CODEC_ID_H264, AV_PIX_FMT_NONE) < 0)
        return 0;
    for (uint32_t passes = 1 + random_below(2); passes; passes--) {
        const int errors = stream_run(&stream, bsf).errors;

        CHECK(!errors || log_errors());
        av_bsf_flush(bsf);
    }
    av_bsf_free(&bsf);
    return 1;
}

TEST(fuzz_options)
{
    for (int i = 0; i < 3; i++)
        stream_add_bytes(&stream, 0, (const uint8_t *)"abc" + i, 1);
    // On a GPU, each case that opens makes a context.
    fuzz(options_case, check_on_gpu() ? 20 : 150);
    stream_free(&stream);
}
