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
 * The verify option: what it reads, and how it names differences.
 */

#include <string.h>

#include "libavutil/avstring.h"

#include "stream.h"

#define OURS      "#format: crc32 list\n#version: 1\n#algorithm: crc32\n"
#define MANY      "#format: crc32 list\n#version: 2\n#algorithm: crc32\n"
#define FRAMEHASH "#format: frame checksums\n#version: 2\n#hash: CRC32\n"
#define ROW       "0, 0, 0, 1, 9, cbf43926\n"

static Stream stream;

/** A packet for each letter. */
static void spell(const char *letters)
{
    stream_free(&stream);
    for (const char *letter = letters; *letter; letter++)
        stream_add_bytes(&stream, 0, (const uint8_t *)letter, 1);
}

static Outcome compare(const char *listed, const char *actual, const char *chain)
{
    Outcome outcome;

    remove("list");
    spell(listed);
    stream_run_chain(&stream, "crc32=list");
    spell(actual);
    log_capture();
    outcome = stream_run_chain(&stream, chain);
    stream_free(&stream);
    return outcome;
}

TEST(verify_names_each_difference_once)
{
    static const struct {
        const char *listed, *actual;
        int errors, first_error_at;
        const char *message;
    } cases[] = {
        { "abcdef", "abcdef", 0, 0, "All 6 packets match list." },
        { "abcdefg", "afcdefg", 1, 1, "Packet 1 was changed, and none is missing" },
        { "abcdefg..h", "a..defg..h", 1, 1, "Each packet from 1 to 2 was changed, and none is" },
        { "abcdefg..h", "a...efg..h", 2, 1, "Each packet from 1 to 3 was changed, and none is" },
        { "abcdefg.h", "a.cd.fg.h", 2, 1, "Packet 4 was changed, and none is missing" },
        { "abcdefgh", "adeh", 2, 1, "Each packet from 5 to 6 of the list is missing." },
        { "xay", "xby", 1, 1,
          "Packet 1 differs: it has 1 bytes and crc 71beeff9, the list has 1 bytes and crc "
          "e8b7be43." },
        { "abcdef", "abdef", 1, 2, "Packet 2 of the list is missing." },
        { "abcdef", "def", 1, 0, "Each packet from 0 to 2 of the list is missing." },
        { "abcdef", "abcd", 1, 4, "Each packet from 4 to 5 of the list is missing." },
        { "abcdef", "abxcdef", 1, 2, "Packet 2 is extra." },
        { "abcdef", "abbcdef", 1, 2, "Packet 2 is extra." },
        { "abcdef", "axybcdef", 2, 1, "Each packet from 1 to 2 is extra." },
        { "abc", "abca", 1, 3, "Packet 3 is extra: it has 1 bytes and crc e8b7be43" },
        { "abcde", "acbde", 2, 1, "Each packet from 1 to 2 was changed, and none is missing" },
        { "aaaaaa", "aaxaaa", 1, 2, "Packet 2 differs" },
        { "aaaaaa", "aaaaa", 1, 5, "Packet 5 of the list is missing." },
        { "", "a", 1, 0, "Packet 0 is extra" },
        { "a", "", 1, 0, "Packet 0 of the list is missing." },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        const Outcome outcome = compare(cases[i].listed, cases[i].actual, "crc32=verify=list");

        CHECK_TEXT(log_text(), cases[i].message);
        CHECK_EQUAL(outcome.errors, cases[i].errors);
        CHECK_EQUAL(outcome.first_error_at, cases[i].first_error_at);
    }
}

/** Packets a, b, c..., each with new extradata where `changes` has a letter. */
static Outcome run_with_extradata(const char *changes, const char *chain)
{
    spell("abcdef");
    for (int i = 0; changes[i]; i++)
        if (changes[i] != '.')
            *av_packet_new_side_data(stream.packets[i], AV_PKT_DATA_NEW_EXTRADATA, 1) = changes[i];
    log_capture();
    return stream_run_chain(&stream, chain);
}

TEST(verify_wants_each_change_of_extradata_in_its_place)
{
    static const char *const wrong[] = { "X", "X..Z", "X.Y", "X...Y", "X..Y.X", "Y..X", "...Y" };

    run_with_extradata("X..Y", "crc32=list");
    CHECK_EQUAL(run_with_extradata("X..Y", "crc32=verify=list").errors, 0);
    CHECK_EQUAL(run_with_extradata("XX.YYY", "crc32=verify=list").errors, 0);
    for (int i = 0; i < FF_ARRAY_ELEMS(wrong); i++) {
        CHECK_EQUAL(run_with_extradata(wrong[i], "crc32=verify=list:extradata=0").errors, 0);
        CHECK(run_with_extradata(wrong[i], "crc32=verify=list").errors);
        CHECK_TEXT(log_text(), "The extradata differs");
    }
    stream_free(&stream);
}

TEST(verify_can_keep_going)
{
    const Outcome outcome = compare("abcdef", "axcdyf", "crc32=verify=list:keep_going=1:batch=2");

    CHECK_EQUAL(outcome.errors, 1);
    CHECK_EQUAL(outcome.first_error_at, 6);
    CHECK_TEXT(log_text(), "Packet 1 differs");
    CHECK_TEXT(log_text(), "Packet 4 differs");
}

TEST(verify_compares_sizes)
{
    stream_add_bytes(&stream, 0, (const uint8_t *)"123456789", 9);
    write_text("list", OURS "0, 0, 0, 1, 10, cbf43926\n");
    log_capture();
    CHECK_EQUAL(stream_run_chain(&stream, "crc32=verify=list").errors, 1);
    stream_free(&stream);
}

/** A packet for each word. */
static void cut(const char *words)
{
    stream_free(&stream);
    for (int size; *words; words += size + (words[size] == ' ')) {
        size = (int)strcspn(words, " ");
        stream_add_bytes(&stream, 0, (const uint8_t *)words, size);
    }
}

TEST(verify_joins_packets_that_are_cut_differently)
{
    static const struct {
        const char *listed, *actual, *message;
        int fails;
    } cases[] = {
        { "ab cd ef", "abc def", "All 2 packets match list. They are cut differently" },
        { "abcdef", "a b c d e f", "All 6 packets match list. They are cut differently" },
        { "ab cd ef gh", "ab c def gh", "They are cut differently" },
        { "ab  cd", "ab cd", "All 2 packets match list.\n" },
        { "ab cd", " ab   cd", "All 2 packets match list.\n" },
        { "ab cd ef", "abc dxf", "Packets 0 to 1 are cut differently from the list, and their", 1 },
        { "ab cd ef", "def abc", "their join differs", 1 },
        { "ab cd ef", "abc de", "failed verification", 1 },
        { "ab cd ef", "abc defg", "failed verification", 1 },
        { "ab cd ef", "a bcd", "Packet 2 of the list is missing", 1 },
        { "ab cd", "a bcd e", "Packet 2 is extra", 1 },
        { "ab cde fg hij", "ab fg hij", "Packet 1 of the list is missing", 1 },
    };

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        remove("list");
        cut(cases[i].listed);
        stream_run_chain(&stream, "crc32=list");
        cut(cases[i].actual);
        log_capture();
        CHECK_EQUAL(stream_run_chain(&stream, "crc32=verify=list").errors > 0, cases[i].fails);
        CHECK_TEXT(log_text(), cases[i].message);
        CHECK_TEXT(log_text(), cases[i].fails ? "list FAILED" : "list passed");
    }
    stream_free(&stream);
}

static void cut_at_random(const uint8_t *data, int size)
{
    const int longest = 1 + (int)random_below(12);

    stream_free(&stream);
    for (int at = 0, part; at < size; at += part) {
        part = (int)random_below(longest + 1);
        part = FFMIN(part, size - at);
        stream_add_bytes(&stream, 0, data + at, part);
    }
}

/* With only two byte values, packets are often twins of others, which must fool nothing. */
TEST(verify_passes_just_when_the_joined_bytes_are_the_same)
{
    for (int i = 0; i < 3000; i++) {
        uint8_t listed[64], actual[64];
        const int size = 2 + (int)random_below(60), at = (int)random_below(size);
        const int actual_size = size + (i % 4 == 2) - (i % 4 == 3);

        for (int n = 0; n < sizeof(listed); n++)
            listed[n] = actual[n] = random_below(i % 3 ? 2 : 256);
        actual[at] ^= i % 4 == 1;
        remove("list");
        cut_at_random(listed, size);
        stream_run_chain(&stream, "crc32=list:device=cpu");
        cut_at_random(actual, actual_size);
        log_capture();
        if (!stream_run_chain(&stream, "crc32=verify=list:device=cpu").errors != !(i % 4))
            FAIL("case %d:\n%s\n%s", i, read_text("list"), log_text());
    }
    stream_free(&stream);
}

#define ROW_A "0, 0, 0, 1, 1, e8b7be43\n"
#define ROW_B "1, 0, 0, 1, 1, 71beeff9\n"

static Outcome compare_with_text(const char *list, const char *actual)
{
    Outcome outcome;

    write_text("list", list);
    spell(actual);
    log_capture();
    outcome = stream_run_chain(&stream, "crc32=verify=list");
    stream_free(&stream);
    return outcome;
}

TEST(verify_keeps_its_place_at_a_packet_with_no_sum)
{
    static const char list[] =
        OURS "#failed: packet 0 has no sum\n" ROW_B "#total: 2 packets, 1 without a sum\n";

    CHECK_EQUAL(compare_with_text(list, "ab").errors, 1);
    CHECK_TEXT(log_text(), "Packet 0 cannot be checked");
    CHECK(!strstr(log_text(), "extra") && !strstr(log_text(), "edited"));
}

TEST(verify_checks_the_total)
{
    static const struct {
        const char *total;
        int wrong;
    } cases[] = {
        { "#total: 2 packets, 2 bytes, crc 9e83486d\n", 0 },
        { "# TOTAL : 2  PACKETS, 2 BYTES, CRC  0X9E83486D\n", 0 },
        { "#total: 3 packets, 2 bytes, crc 9e83486d\n", 1 },
        { "#total: 2 packets, 2 bytes, crc 9e83486e\n", 1 },
    };
    char list[256];

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        snprintf(list, sizeof(list), OURS ROW_A ROW_B "%s", cases[i].total);
        CHECK_EQUAL(compare_with_text(list, "ab").errors, 0);
        CHECK_EQUAL(!!strstr(log_text(), "line 6: the total does not agree"), cases[i].wrong);
        CHECK(!strstr(log_text(), "cut short"));
    }
    // Only a real total ends a pass, where the stream may end too.
    CHECK_EQUAL(compare_with_text(OURS ROW_A "# total: checked to here\n" ROW_B, "a").errors, 1);
    CHECK_TEXT(log_text(), "Packet 1 of the list is missing");
}

/* File systems give the inode of a deleted file to the next new one. */
TEST(verify_list_may_be_deleted_while_in_use)
{
    AVBSFContext *verifier, *writer;

    write_text("list", OURS ROW);
    verifier = filter_open("crc32=verify=list");
    CHECK(!remove("list"));
    writer = filter_open("crc32=new");
    av_bsf_free(&writer);
    av_bsf_free(&verifier);
}

TEST(verify_reads_lists_as_people_keep_them)
{
    static const char *const lists[] = {
        OURS ROW,
        "\xEF\xBB\xBF" OURS ROW,
        "#format: crc32 list\r\n#version: 1\r\n#algorithm: crc32\r\n0, 0, 0, 1, 9, cbf43926\r\n",
        "#format: crc32 list\r#version: 1\r#algorithm: crc32\r0, 0, 0, 1, 9, cbf43926\r",
        "#FORMAT: CRC32 LIST\n#VERSION: 1\n#ALGORITHM: CRC32\n0, 0, 0, 1, 9, CBF43926\n",
        OURS "0,0,0,1,9,0xcbf43926",
        "\n  # format :  crc32 list \n#algorithm:crc32\n \t\n  0 , 0,\t0 , 1 ,  9 , 0XCBF43926  "
        "\n\n",
        "# reel 4, checked: twice\n" OURS "#a-later-field: 7\n" ROW "# the end\n",
        OURS ROW "# Hash: see reel.sha256\n# format: mkv\n# version: final\n# failed: once\n",
        OURS "0, -9223372036854775808, 77, 5, 9, cbf43926\n",
        MANY "#stream: 0, v:0, h264\n" ROW "#end: complete\n",
        "\xEF\xBB\xBF" MANY "\r\n # STREAM : 0 ,V:0\r\n# stream: the good one\r\n" ROW
        "#END: COMPLETE",
        FRAMEHASH "1, 0, 0, 1, 3, 00000000\n0, 0, 0, 1, 9, cbf43926, S=1, 10, 12345678\n",
    };

    stream_add_bytes(&stream, 0, (const uint8_t *)"123456789", 9);
    for (int i = 0; i < FF_ARRAY_ELEMS(lists); i++) {
        write_text("list", lists[i]);
        log_capture();
        CHECK_EQUAL(stream_run_chain(&stream, "crc32=verify=list").errors, 0);
        CHECK_TEXT(log_text(), "All 1 packets match");
    }
    stream_free(&stream);
}

TEST(verify_names_the_line_it_cannot_read)
{
    static const char *const cases[][2] = {
        { "", "line 1: the file ends with no header" },
        { ROW, "line 1: no header" },
        { "#tb 0: 1/25\n0, 0, 0, 1, 9, 0x091e01de\n", "framecrc writes Adler-32" },
        { "#format: frame checksums\n#hash: MD5\n", "line 2: the list has MD5 sums" },
        { "#format: crc32 list\n#algorithm: bzip2\n", "has bzip2 sums, but algo is crc32" },
        { "#format: crc32 list\n#version: 3\n", "line 2: list version '3' is unknown" },
        { MANY, "the list ends before its first stream" },
        { MANY ROW, "line 4: a line such as '#stream: 0, v:0' must come first" },
        { MANY "#stream: 0, video\n", "line 4: a specifier such as v:0 must follow" },
        { MANY "#stream: 0, v:0\n#stream: 0, a:0\n", "line 5: an earlier stream has the same" },
        { MANY "#stream: 0, v:0\n#stream: 1, v:0\n", "line 5: an earlier stream has the same" },
        { MANY "#stream: 0, a:0\n" ROW, "list has no stream 0 of this type" },
        { "#format: other\n", "line 1: unknown format 'other'" },
        { OURS ROW OURS, "line 5: a second list begins" },
        { OURS ROW ROW, "line 5: packet 0 comes after packet 0" },
        { OURS "\r\n\r0, 0, 0, 1, 9\n", "line 6: expected 6 values between commas, found 5" },
        { OURS "0; 0; 0; 1; 9; cbf43926\n", "line 4: expected 6 values between commas, found 1" },
        { OURS "0, 0, 0, 1, 9, cbf43", "line 4: 'cbf43' is not a sum" },
        { OURS "0, 0, 0, 1, 9, 1cbf43926\n", "'1cbf43926' is not a sum" },
        { OURS "0, 0, 0, 1, 1,009, cbf43926\n", "'009' is not a sum" },
        { OURS "0, 0, 0, 1, -9, cbf43926\n", "'-9' is not a size" },
        { OURS "0, 0, 0, 1, 99999999999999999999, cbf43926\n", "is not a size" },
        { OURS "0, 0, 0, 1, 9,\xC2\xA0"
               "cbf43926\n",
          "'??"
          "cbf43926' is not a sum" },
        { "```\n" OURS, "line 1: no header names the format and algorithm before '```'" },
        { OURS "x, 0, 0, 1, 9, cbf43926\n", "'x' is not an index" },
        { FRAMEHASH "1, 0, 0, 1, 9, cbf43926\n", "list has no stream 0" },
    };
    AVBSFContext *bsf;

    for (int i = 0; i < FF_ARRAY_ELEMS(cases); i++) {
        write_text("list", cases[i][0]);
        log_capture();
        CHECK(filter_try_open(&bsf, "crc32=verify=list", AV_CODEC_ID_H264, AV_PIX_FMT_NONE) < 0);
        CHECK_TEXT(log_text(), cases[i][1]);
    }
}
