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
 * docs/formats.md lists exactly the formats that are tested. GEN=1 rewrites its table.
 */

#include "libavutil/bprint.h"
#include "libavutil/file.h"

#include "harness.h"

#define HEADER "| model | formats |\n|---|---|\n"

static const char *const models[] = {
    "YUV 4:2:0",   "YUV 4:2:2",   "YUV 4:4:4", "YUV 4:4:0", "YUV 4:1:1",       "YUV 4:1:0",
    "RGB, packed", "RGB, planar", "gray",      "XYZ",       "Bayer, as input",
};

static const char *model_of(const AVPixFmtDescriptor *desc, char name[TEXT_SIZE])
{
    const int across = 4 >> desc->log2_chroma_w;

    if (reference_is_yuv(desc))
        return append(name, "YUV 4:%d:%d", across, desc->log2_chroma_h ? 0 : across);
    if (reference_is_xyz(desc) || reference_is_bayer(desc))
        return reference_is_xyz(desc) ? "XYZ" : "Bayer, as input";
    if (reference_is_gray(desc))
        return "gray";
    return desc->flags & AV_PIX_FMT_FLAG_PLANAR ? "RGB, planar" : "RGB, packed";
}

/** Returns how many formats the row stands for. */
static int print_row(AVBPrint *table, const char *model)
{
    int count = 0;

    av_bprintf(table, "| %s |", model);
    for (int depth = 1; depth <= 32; depth++) {
        for (const AVPixFmtDescriptor *desc = NULL; (desc = av_pix_fmt_desc_next(desc));) {
            const enum AVPixelFormat twin =
                av_pix_fmt_swap_endianness(av_pix_fmt_desc_get_id(desc));
            const int paired =
                twin != AV_PIX_FMT_NONE && format_is_supported(av_pix_fmt_desc_get(twin));

            if (!format_is_supported(desc) || desc->comp[0].depth != depth ||
                strcmp(model_of(desc, TEXT("%s", "")), model) != 0)
                continue;
            count++;
            if (!paired || !(desc->flags & AV_PIX_FMT_FLAG_BE))
                av_bprintf(table, " `%.*s`%s", (int)strlen(desc->name) - 2 * paired, desc->name,
                           paired ? "†" : "");
        }
    }
    av_bprintf(table, " |\n");
    return count;
}

TEST(format_table)
{
    const char *path = TEXT("%s/../docs/formats.md", getenv("TESTS_ROOT"));
    const char *begin, *end;
    AVBPrint page, wanted;
    int count = 0, supported = 0;
    uint8_t *data;
    size_t size;

    if (LIBAVUTIL_VERSION_MAJOR != 61)
        check_skip("needs another build: the table is FFmpeg 9.0's");
    av_bprint_init(&page, 0, AV_BPRINT_SIZE_UNLIMITED);
    av_bprint_init(&wanted, 0, AV_BPRINT_SIZE_UNLIMITED);
    CHECK_OK(av_file_map(path, &data, &size, 0, NULL));
    av_bprint_append_data(&page, (const char *)data, size);
    av_file_unmap(data, size);
    CHECK((begin = strstr(page.str, HEADER)) && (end = strstr(begin, "\n\n")));

    av_bprintf(&wanted, "%.*s" HEADER, (int)(begin - page.str), page.str);
    for (int i = 0; i < COUNT(models); i++)
        count += print_row(&wanted, models[i]);
    av_bprintf(&wanted, "%s", end + 1);
    for (const AVPixFmtDescriptor *desc = NULL; (desc = av_pix_fmt_desc_next(desc));)
        supported += format_is_supported(desc);
    CHECK_EQUAL(count, supported);
    CHECK(strstr(page.str, TEXT(" %d formats", count)));

    if (number_from_environment("GEN", 0)) {
        FILE *file = fopen(path, "w");

        CHECK(file && fputs(wanted.str, file) >= 0 && !fclose(file));
    } else if (strcmp(page.str, wanted.str) != 0) {
        FAIL("%s is out of date; run this test with GEN=1", path);
    }
    av_bprint_finalize(&page, NULL);
    av_bprint_finalize(&wanted, NULL);
}
