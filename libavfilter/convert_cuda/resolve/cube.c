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

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "libavutil/avassert.h"
#include "libavutil/avstring.h"
#include "libavutil/error.h"
#include "libavutil/file_open.h"
#include "libavutil/log.h"
#include "libavutil/macros.h"
#include "libavutil/mem.h"

#include "cube.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define BLANKS          " \t\f\v"
#define MAX_LINE        512 ///< bytes, less a comment or a title

enum Keyword {
    CURVE_SIZE,
    CUBE_SIZE,
    CURVE_RANGE,
    CUBE_RANGE,
    DOMAIN_MIN,
    DOMAIN_MAX,
    NB_KEYWORDS
};

static const struct {
    const char *name;
    int nb_numbers;
    double unstated[3];
    int largest_size; ///< if it states a size
} keywords[NB_KEYWORDS] = {
    [CURVE_SIZE]  = { "LUT_1D_SIZE", 1, { 0 }, CONVERT_MAX_CURVE_SIZE },
    [CUBE_SIZE]   = { "LUT_3D_SIZE", 1, { 0 }, CONVERT_MAX_CUBE_SIZE },
    [CURVE_RANGE] = { "LUT_1D_INPUT_RANGE", 2, { 0, 1 } },
    [CUBE_RANGE]  = { "LUT_3D_INPUT_RANGE", 2, { 0, 1 } },
    [DOMAIN_MIN]  = { "DOMAIN_MIN", 3, { 0, 0, 0 } },
    [DOMAIN_MAX]  = { "DOMAIN_MAX", 3, { 1, 1, 1 } },
};

typedef struct Reader {
    FILE *file;
    const char *path;
    void *log;
    int64_t line_number;
    char line[MAX_LINE];

    double stated[NB_KEYWORDS][3];
    int64_t stated_on[NB_KEYWORDS]; ///< its line, or 0
    ConvertLut *lut;                ///< from the first row on
    int nb_rows, rows_read;
} Reader;

static av_printf_format(3, 4) int reject(const Reader *r, int64_t line, const char *format, ...)
{
    char reason[256];
    va_list args;

    va_start(args, format);
    vsnprintf(reason, sizeof(reason), format, args);
    va_end(args);
    // The cause may be a byte that does not show, such as a no-break space.
    for (char *c = reason; *c; c++)
        *c = av_isgraph(*c) || *c == ' ' ? *c : '?';
    av_log(r->log, AV_LOG_ERROR, "%s, line %" PRId64 ": %s.\n", r->path, line, reason);
    return AVERROR_INVALIDDATA;
}

/** Leaves out a comment, and the text of a title. @return 1, 0 at the end, or an AVERROR */
static int read_line(Reader *r)
{
    int length = 0, is_kept = 1, c = getc(r->file);

    if (c == EOF && !ferror(r->file))
        return 0;
    for (r->line_number++; c != EOF && c != '\n' && c != '\r'; c = getc(r->file)) {
        if (!c)
            return reject(r, r->line_number, "not ASCII or UTF-8 text");
        // Windows programs print infinity as 1.#INF.
        if (!(is_kept &= c != '#' || (length && r->line[length - 1] == '.')))
            continue;
        if (length == MAX_LINE - 1)
            return reject(r, r->line_number, "longer than %d bytes", length);
        r->line[length++] = (char)c;
        is_kept           = c != '"';
    }
    r->line[length] = 0;
    if (c == '\r' && (c = getc(r->file)) != '\n' && c != EOF)
        ungetc(c, r->file);
    return ferror(r->file) ? reject(r, r->line_number, "%s", av_err2str(AVERROR(errno))) : 1;
}

/** Unlike strtod(), av_sscanf() is the same in every locale. */
static int is_number(const char *word, double *number)
{
    int length;

    return av_sscanf(word, "%lf%n", number, &length) == 1 && !word[length] &&
           fabs(*number) <= FLT_MAX;
}

/** Reads the words of a line from `word` on, which must be that many numbers. */
static int read_numbers(const Reader *r, double *numbers, int count, const char *word, char **rest)
{
    int found = 0;

    for (; word; word = av_strtok(NULL, BLANKS, rest), found++)
        if (found < count && !is_number(word, &numbers[found]))
            return reject(r, r->line_number, "'%.40s' is not a finite number%s", word,
                          strchr(word, ',') ? ". Use decimal points, and spaces between numbers"
                                            : "");
    return found == count ? 0
                          : reject(r, r->line_number, "it has %d number%s, and needs %d", found,
                                   found == 1 ? "" : "s", count);
}

static int read_keyword(Reader *r, enum Keyword k, char **rest)
{
    const char *name  = keywords[k].name;
    const int largest = keywords[k].largest_size;
    double *numbers   = r->stated[k];
    int ret;

    if (r->lut)
        return reject(r, r->line_number, "%s must come before the table", name);
    if (r->stated_on[k])
        return reject(r, r->line_number, "%s was on line %" PRId64 " already", name,
                      r->stated_on[k]);
    r->stated_on[k] = r->line_number;
    ret = read_numbers(r, numbers, keywords[k].nb_numbers, av_strtok(NULL, BLANKS, rest), rest);
    if (ret >= 0 && largest && (*numbers < 2 || *numbers > largest || *numbers != floor(*numbers)))
        return reject(r, r->line_number, "%s must be a whole number from 2 to %d", name, largest);
    return ret;
}

static int differs_from_unstated(const Reader *r, enum Keyword k)
{
    for (int i = 0; i < keywords[k].nb_numbers; i++)
        if (r->stated[k][i] != keywords[k].unstated[i])
            return 1;
    return 0;
}

/**
 * Adobe's domain is that of the first table. Writers that mix the dialects leave the one that they
 * do not use at 0..1.
 */
static int settle_domain(const Reader *r, ConvertDomain *domain, enum Keyword range, int is_first)
{
    const int by_domain =
        is_first && (differs_from_unstated(r, DOMAIN_MIN) || differs_from_unstated(r, DOMAIN_MAX));
    const int64_t line =
        by_domain ? FFMAX(r->stated_on[DOMAIN_MIN], r->stated_on[DOMAIN_MAX]) : r->stated_on[range];

    for (int c = 0; c < 3; c++) {
        const double low   = by_domain ? r->stated[DOMAIN_MIN][c] : r->stated[range][0];
        const double high  = by_domain ? r->stated[DOMAIN_MAX][c] : r->stated[range][1];
        const double scale = high > low ? 1 / (high - low) : INFINITY;

        if (differs_from_unstated(r, range) &&
            (low != r->stated[range][0] || high != r->stated[range][1]))
            return reject(r, line, "the domain contradicts %s", keywords[range].name);
        if (scale > FLT_MAX)
            return reject(r, line, "the end of a domain or range must lie above its start");
        domain->scale[c]  = (float)scale;
        domain->offset[c] = (float)(-low * scale);
    }
    return 0;
}

static int begin_table(Reader *r)
{
    const int curve = (int)r->stated[CURVE_SIZE][0], cube = (int)r->stated[CUBE_SIZE][0];
    ConvertLutValues domains = { 0 };
    int ret;

    if (!curve && !cube)
        return reject(r, r->line_number,
                      "LUT_3D_SIZE or LUT_1D_SIZE must come before the table. The lut3d filter "
                      "reads other kinds of file");
    if ((curve && (ret = settle_domain(r, &domains.curve, CURVE_RANGE, 1)) < 0) ||
        (cube && (ret = settle_domain(r, &domains.cube, CUBE_RANGE, !curve)) < 0))
        return ret;
    if (!(r->lut = ff_convert_alloc_lut(curve, cube)))
        return AVERROR(ENOMEM);
    r->lut->values = domains;
    r->nb_rows     = convert_lut_rows(&r->lut->shape);
    return 0;
}

static int read_row(Reader *r, const char *word, char **rest)
{
    double rgb[3] = { 0 };
    int ret;

    if ((!r->lut && (ret = begin_table(r)) < 0) || (ret = read_numbers(r, rgb, 3, word, rest)) < 0)
        return ret;
    av_assert0(r->lut);
    if (r->rows_read == r->nb_rows)
        return reject(r, r->line_number, "the table has more rows than the %d of its size",
                      r->nb_rows);
    for (int c = 0; c < 3; c++)
        r->lut->rows[r->rows_read][c] = (float)rgb[c];
    r->rows_read++;
    return 0;
}

static int parse_line(Reader *r)
{
    const int mark = av_strstart(r->line, BYTE_ORDER_MARK, NULL) ? sizeof(BYTE_ORDER_MARK) - 1 : 0;
    char *rest, *word = av_strtok(r->line + mark, BLANKS, &rest);

    if (!word || av_stristart(word, "TITLE", NULL))
        return 0;
    for (int k = 0; k < NB_KEYWORDS; k++)
        if (!av_strcasecmp(word, keywords[k].name))
            return read_keyword(r, k, &rest);
    if (r->lut || av_isdigit(*word) || strchr("+-.", *word))
        return read_row(r, word, &rest);
    return reject(r, r->line_number, "'%.40s' is not a supported keyword of .cube files", word);
}

static int read_file(Reader *r)
{
    int ret;

    for (int k = 0; k < NB_KEYWORDS; k++)
        memcpy(r->stated[k], keywords[k].unstated, sizeof(r->stated[k]));
    while ((ret = read_line(r)) > 0)
        if ((ret = parse_line(r)) < 0)
            return ret;
    if (ret < 0)
        return ret;
    if (!r->lut)
        return reject(r, FFMAX(r->line_number, 1), "the file ends, and has no table");
    if (r->rows_read < r->nb_rows)
        return reject(r, r->line_number, "the file ends after %d of the table's %d rows",
                      r->rows_read, r->nb_rows);
    ff_convert_complete_lut(r->lut);
    return 0;
}

int ff_convert_read_cube(ConvertLut **lut, const char *path, void *log)
{
    Reader r = { avpriv_fopen_utf8(path, "rb"), path, log };
    int ret;

    *lut = NULL;
    if (!r.file) {
        ret = AVERROR(errno);
        av_log(log, AV_LOG_ERROR, "Cannot open the LUT '%s': %s.\n", path, av_err2str(ret));
        return ret;
    }
    if ((ret = read_file(&r)) < 0)
        av_freep(&r.lut);
    fclose(r.file);
    *lut = r.lut;
    return ret;
}
