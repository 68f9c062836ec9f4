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
 * .cube files as people save them, damaged, and fuzzed. $FUZZ_SECONDS makes the last run that long.
 */

#include <locale.h>

#include "libavutil/mem.h"
#include "libavutil/time.h"

#include "harness.h"

#define PICTURE "gbrpf32le 16x4"
#define ROWS    "0 0 0\n1 0 0.25\n0 0.75 0\n1 1 0\n0 0 1\n1 -0.5 1\n0 1 1\n1 1 1.5\n"
#define CLEAN   "LUT_3D_SIZE 2\nDOMAIN_MIN 0.25 0.25 0.25\nDOMAIN_MAX 2 2 2\n" ROWS

static void write_bytes(const char *path, const char *data, size_t size)
{
    FILE *file = fopen(path, "wb");

    CHECK(file && fwrite(data, 1, size, file) == size && !fclose(file));
}

static void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

static void check_reads_as_clean(const char *text)
{
    AVFrame *clean, *other;

    write_text("clean.cube", CLEAN);
    write_text("other.cube", text);
    clean = convert(picture(PICTURE), "lut=clean.cube");
    other = convert(picture(PICTURE), "lut=other.cube");
    if (!same_samples(clean, other))
        report_failure("another picture from:\n%s", text);
    av_frame_free(&clean);
    av_frame_free(&other);
}

static char *with_line_ends(const char *text, const char *ending)
{
    char *result = av_strireplace(text, "\n", ending);

    CHECK(result);
    return result;
}

TEST(cube_as_people_save_it)
{
    static const char *const texts[] = {
        "\xEF\xBB\xBF" CLEAN,
        "\xEF\xBB\xBF# A comment\n\nTITLE \"Caf\xE9 #2, \"LUT_1D_SIZE 4\"\"\n" CLEAN
        "\n\n# The end",
        "TITLE untitled\nDOMAIN_MAX 2 2 2\nDOMAIN_MIN .25 .25 .25\nlut_3d_size 2\n" ROWS,
        "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.25 2\n" ROWS,
        "LUT_3D_INPUT_RANGE 0.0 1.0\nLUT_1D_INPUT_RANGE 0 4\n" CLEAN,
        "LUT_3D_INPUT_RANGE 0.25 2\n" CLEAN,
        "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.25 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n" ROWS,
        " LUT_3D_SIZE\t2 # points\nLUT_3D_INPUT_RANGE 2.5e-1  +2.\n"
        "0\t0\t0 \n\t1 0 25E-2#red\n\n0 .75 0\n1.000000000000000000000000 1e0 0\n0 0 1\n"
        "1 -5.0e-001 1\n0 1 1\n1 1 1.5",
    };
    static const char *const endings[] = { "\n", "\r\n", "\r", "\r\r\n" };
    char *long_title                   = av_asprintf("TITLE \"%9000s\"\n#%9000s\n" CLEAN, "", "");

    for (int i = 0; i < COUNT(texts) * COUNT(endings); i++) {
        char *text = with_line_ends(texts[i % COUNT(texts)], endings[i / COUNT(texts)]);

        check_reads_as_clean(text);
        av_free(text);
    }
    check_reads_as_clean(long_title);
    av_free(long_title);
    check_case(PICTURE, "lut=clean.cube");
}

TEST(cube_in_a_locale_with_decimal_commas)
{
    AVFrame *before, *after;

    write_text("clean.cube", CLEAN);
    before = convert(picture(PICTURE), "lut=clean.cube");
    write_text("charmap", "<code_set_name> ASCII\nCHARMAP\n<U002C> \\x2c\nEND CHARMAP\n");
    write_text("source", "LC_NUMERIC\ndecimal_point \"<U002C>\"\nthousands_sep \"\"\ngrouping -1\n"
                         "END LC_NUMERIC\n");
    // It warns of all that the source lacks, and so its status says nothing.
    CHECK(system("localedef -c -f ./charmap -i ./source ./commas 2>/dev/null") >=
          0); // NOLINT(cert-env33-c)
    setenv("LOCPATH", ".", 1);
    if (!setlocale(LC_NUMERIC, "commas"))
        check_skip("needs localedef");
    CHECK(strtod("0,5", NULL) == 0.5);
    after = convert(picture(PICTURE), "lut=clean.cube");
    CHECK(same_samples(before, after));
    av_frame_free(&before);
    av_frame_free(&after);
}

static void check_file_is_refused(const char *place, const char *words)
{
    Conversion conversion;

    CHECK(open_conversion(&conversion, NULL, PICTURE, "convert_cuda=lut=bad.cube") < 0);
    if (!log_count(AV_LOG_ERROR, place) || !log_count(AV_LOG_ERROR, words)) {
        report_failure("no error has '%s' and '%s'", place, words);
        log_print();
    }
    finish(&conversion);
}

TEST(cube_damage_names_the_line)
{
    static const struct {
        const char *text;
        int line;
        const char *words;
    } files[] = {
        { "", 1, "no table" },
        { "# Nothing\nLUT_3D_SIZE 2\n", 2, "no table" },
        { "\n" ROWS, 2, "LUT_3D_SIZE" },
        { "LUT_3D_SIZE 1\n0 0 0\n", 1, "2 to 256" },
        { "LUT_3D_SIZE 257\n0 0 0\n", 1, "2 to 256" },
        { "LUT_3D_SIZE 4294967298\n" ROWS, 1, "2 to 256" },
        { "LUT_3D_SIZE 2.5\n" ROWS, 1, "whole" },
        { "LUT_1D_SIZE 65537\n0 0 0\n", 1, "2 to 65536" },
        { "LUT_3D_SIZE\n" ROWS, 1, "needs 1" },
        { "LUT_3D_SIZE 256\n0 0 0\n", 2, "16777216" },
        { "LUT_3D_SIZE 3\n" ROWS, 9, "after 8" },
        { CLEAN "0 0 0\n", 12, "more rows" },
        { CLEAN "LUT_1D_SIZE 2\n", 12, "before the table" },
        { "LUT_3D_SIZE 2\n" CLEAN, 2, "already" },
        { "LUT_1D_SIZE 2\n0 0 0\n1 1\n", 3, "needs 3" },
        { "LUT_1D_SIZE 2\n0 0 0 0\n1 1 1\n", 2, "needs 3" },
        { "LUT_1D_SIZE 2\n0 0 0\n0,5 1 1\n", 3, "decimal points" },
        { "LUT_1D_SIZE 2\n0 0 0\n1 1 1e\n", 3, "number" },
        { "LUT_1D_SIZE 2\n0 0 0\nnan 1 1\n", 3, "finite" },
        { "LUT_1D_SIZE 2\n0 0 0\n1 1 1e39\n", 3, "finite" },
        { "LUT_1D_SIZE 2\n0 0 0\n1 1 1.#INF00\n", 3, "finite" },
        { "0 64 128 192 256\n0 0 0\n", 1, "lut3d" },
        { "LUT_1D_SIZE 2\n0\xC2\xA0"
          "0 0\n1 1 1\n",
          2, "0??0" },
        { "LUT_3D_SIZE 2\nDOMAIN_MAX 1 0 1\n" ROWS, 2, "above" },
        { "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 1e-45\n" ROWS, 2, "above" },
        { "LUT_3D_INPUT_RANGE 0 3\n" CLEAN, 4, "contradicts" },
        { "LUT_IN_VIDEO_RANGE\n" CLEAN, 1, "LUT_IN_VIDEO_RANGE" },
        { "<!DOCTYPE html>\n", 1, "keyword" },
    };

    for (int i = 0; i < 2 * COUNT(files); i++) {
        char *text = with_line_ends(files[i / 2].text, i % 2 ? "\r\n" : "\n");

        write_text("bad.cube", text);
        check_file_is_refused(TEXT("bad.cube, line %d", files[i / 2].line), files[i / 2].words);
        av_free(text);
    }
    write_bytes("bad.cube", "\xFF\xFEL\0U\0T\0", 8);
    check_file_is_refused("line 1", "UTF-8");
    write_text("bad.cube", TEXT("LUT_1D_SIZE 2\n%0600d 0 0\n", 0));
    check_file_is_refused("line 2", "longer");
    check_refusal(PICTURE, "lut=missing.cube", "missing.cube");
    check_refusal(PICTURE, "lut=.", "directory");
}

static void mutate(char text[TEXT_SIZE], Random *random)
{
    // clang-format off
    static const char *const pieces[] = {
        "", "\n", "\r", " ", "#", "\"", "-", ".", "e", "e-400", "e38", "0", "9", "0x1p", "inf", "\xEF\xBB\xBF",
        "LUT_1D_SIZE 2\n0 0 0\n", "LUT_3D_INPUT_RANGE ", "DOMAIN_MIN -3e38 0 0\n", "TITLE", "3e38 -3e38 1\n",
    };
    // clang-format on
    const int length = (int)strlen(text), at = random_int(random, 0, length);
    const int dropped = random_int(random, 0, FFMIN(length - at, 6));
    const char *piece =
        one_in(random, 4) ? TEXT("%c", random_int(random, 1, 255)) : PICK(random, pieces);

    av_strlcpy(text, TEXT("%.*s%s%s", at, text, piece, text + at + dropped), TEXT_SIZE);
}

TEST(cube_fuzz)
{
    const int64_t end =
        av_gettime_relative() + 1000000 * number_from_environment("FUZZ_SECONDS", 0);
    int n = 0, accepted = 0;

    for (; n < (check_on_gpu() ? 300 : 3000) || av_gettime_relative() < end; n++) {
        Random random = random_for_case("cube", n);
        char *text    = TEXT("%s", n % 2 ? CLEAN : "LUT_1D_SIZE 8\nLUT_1D_INPUT_RANGE -1 2\n" ROWS);

        for (int i = random_int(&random, 1, 3); i > 0; i--)
            mutate(text, &random);
        write_text("fuzz.cube", text);
        if (runs(PICTURE, "convert_cuda=lut=fuzz.cube"))
            accepted++;
        else if (log_count(AV_LOG_ERROR, "fuzz.cube, line") != 1)
            FAIL("no line was named in:\n%s", text);
    }
    CHECK(accepted > n / 100 && accepted < n / 2);
}
